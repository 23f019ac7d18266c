"""The 50,000 sentences of the 2024 paper's five models, with the authors' counts."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from datasets import DatasetDict

from lingprof.configs import schema
from lingprof.configs.origins import PAPER
from lingprof.io.rows import from_rows
from lingprof.io.sources import Source
from lingprof.io.tables.read import read_table
from lingprof.suites.constraint import Constraint
from lingprof.suites.files import default_suite


def paper_source() -> Source:
    return Source.model_validate_json(Path(__file__).with_name("paper-source.json").read_bytes())


def build_paper_generations() -> DatasetDict:
    """A `generations` split for each of the paper's models. Its authors state no licence."""
    source = paper_source()
    features = schema.features_of(schema.GENERATIONS)
    return DatasetDict({model: from_rows(_rows(source, model), features) for model in PAPER.titles})


def _rows(source: Source, model: str) -> Iterator[dict[str, Any]]:
    names = list(default_suite().properties)
    files = {PurePosixPath(file).stem: file for file in source.sha256 if f"/{model}/" in file}
    for shots, suffix in ((0, ""), (5, "_few")):
        for name in names:
            drawn: Counter[int] = Counter()
            for _, row in read_table(source.fetch(files[name + suffix])):
                target = int(float(row[f"{name}_constraint"]))
                constraint = Constraint.equality(name, target)
                prompt = schema.prompt_id(constraint, shots)
                counts = {column: int(float(row[column])) for column in (*names, "n_tokens")}
                yield {
                    "id": schema.output_id(model, prompt, drawn[target]),
                    "model": model,
                    **constraint.columns(),
                    "shots": shots,
                    "output": row["sentence"],
                    "prompt_id": prompt,
                    "sample": drawn[target],
                    "settings": PAPER.settings,
                    "origin": PAPER.name,
                    "suite": default_suite().id,
                    "stored_counts": json.dumps(counts, separators=(",", ":")),
                }
                drawn[target] += 1

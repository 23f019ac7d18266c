"""The data behind the page's browser of outputs."""

import base64
import gzip
import json
from collections.abc import Collection
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np

from lingprof.configs.filling import filled
from lingprof.io.rows import rows_of, where
from lingprof.io.spelling import tidy
from lingprof.report.results import Study
from lingprof.suites.constraint import USES
from lingprof.suites.suite import Suite
from lingprof.ud.syntax import Syntax
from lingprof.ud.trees import Tree

MAX_OUTPUTS = 100_000
MAX_CHARACTERS = 2_000
MAX_WORDS = 300
_FLAGS = {
    "is_copy": "copy of a corpus sentence",
    "more_sentences": "more text followed",
    "doubtful": "another sentence may be the answer",
    "cut_off": "cut off at the token limit",
    "over_window": "parsed in pieces",
}


@dataclass(frozen=True)
class PackedOutputs:
    shown: int
    total: int
    payload: str
    """Gzipped JSON in base 64, so that no output can end the script element that holds it."""


def pack_outputs(studies: list[Study], disputed: Collection[str]) -> PackedOutputs:
    """All outputs, or a seeded sample of `MAX_OUTPUTS`. Judges differ on the `disputed` ids."""
    splits = [(s.suite, *each) for s in studies for each in s.evaluations.items()]
    total = sum(len(judged) for *_, judged in splits)
    drawn = np.random.default_rng(0).permutation(total) < MAX_OUTPUTS
    runs: dict[tuple[str, str], int] = {}
    rows = []
    for suite, split, judged in splits:
        keep, drawn = drawn[: len(judged)], drawn[len(judged) :]
        judged = filled("evaluations", judged).remove_columns(
            ["settings", "stored_counts", "extra"]
        )
        place = f"{suite.name}, {split}" if len(studies) > 1 else split
        for row in rows_of(judged if keep.all() else where(judged, keep.tolist())):
            run = runs.setdefault((tidy(row["model"]), place), len(runs))
            rows.append([run, *_cells(row, suite), row["id"] in disputed])
    properties = {name: p for s in studies for name, p in s.suite.properties.items()}
    models = [model for model, _ in runs]
    content = {
        "runs": [
            model if models.count(model) == 1 else f"{model} ({split})" for model, split in runs
        ],
        "properties": {
            name: {
                "meaning": p.count.describe(),
                "isPath": p.count.syntax in ("max_depth", "max_link"),
            }
            for name, p in properties.items()
        },
        "rows": rows,
    }
    packed = gzip.compress(json.dumps(content, separators=(",", ":")).encode(), 6, mtime=0)
    return PackedOutputs(len(rows), total, base64.b64encode(packed).decode())


def _cells(row: dict[str, Any], suite: Suite) -> list[Any]:
    """In the order that `browser.js` reads them."""
    notes = [note for flag, note in _FLAGS.items() if row[flag]]
    if row["fluency"] is not None:
        notes.append(f"perplexity percentile {row['fluency']:.0f}")
    constraint, tree = suite.constraint(row["constraint"]), None
    clauses = [
        [
            bound.name,
            bound.relation,
            bound.value,
            row.get(f"count_{bound.name}", row["n_words"]),
            met,
        ]
        for bound, met in zip(constraint.bounds, row["met"], strict=False)
    ]
    clauses += [
        [USES, "", *use] for use in zip(constraint.uses, repeat(None), row["met"][len(clauses) :])
    ]
    if row["heads"] and len(row["heads"]) <= MAX_WORDS:
        syntax, known = Syntax(Tree.from_row(row)), suite.properties
        counted = [known[name].count.words(syntax) if name in known else [] for name, *_ in clauses]
        tokens = [_cut(token) for token in row["tokens"]]
        tree = [tokens, row["upos"], row["heads"], row["deprels"], counted]
    elif row["heads"]:
        notes.append("too long to draw")
    is_blank = row["no_answer"] and all(count is None for *_, count, _ in clauses)
    verdict = "success" if row["success"] else "no answer" if is_blank else "failure"
    if verdict == "failure" and (len(clauses) > 1 or row["count"] is None):
        notes = [*(row["reasons"] or ()), *notes]
    raw = None if (row["output"] or "").strip() == row["sentence"] else _cut(row["output"])
    return [
        row["shots"],
        clauses,
        verdict,
        bool(row["is_copy"]),
        _cut(row["sentence"]),
        raw,
        notes,
        tree,
    ]


def _cut(text: str | None) -> str:
    text = text or ""
    return text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + " […]"

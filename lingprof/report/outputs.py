"""The data behind the page's browser of outputs."""

import base64
import gzip
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from datasets import Dataset

from lingprof.io.rows import rows_of, where
from lingprof.suites.suite import Suite
from lingprof.ud.syntax import Syntax
from lingprof.ud.trees import Tree

MAX_OUTPUTS = 100_000
MAX_CHARACTERS = 2_000
MAX_WORDS = 300
_FLAGS = {
    "is_copy": "copy of a corpus sentence",
    "more_sentences": "more text followed",
    "cut_off": "cut off at the token limit",
    "over_window": "parsed in pieces",
}


@dataclass(frozen=True)
class PackedOutputs:
    shown: int
    total: int
    payload: str
    """Gzipped JSON in base 64, so that no output can end the script element that holds it."""


def pack_outputs(
    evaluations: Mapping[str, Dataset], suite: Suite, disputed: Collection[str]
) -> PackedOutputs:
    """All outputs, or a seeded sample of `MAX_OUTPUTS`. Judges differ on the `disputed` ids."""
    total = sum(map(len, evaluations.values()))
    drawn = np.random.default_rng(0).permutation(total) < MAX_OUTPUTS
    runs: dict[tuple[str, str], int] = {}
    rows = []
    for split, judged in evaluations.items():
        keep, drawn = drawn[: len(judged)], drawn[len(judged) :]
        judged = judged.remove_columns(["settings", "stored_counts", "extra", *suite.count_columns])
        for row in rows_of(judged if keep.all() else where(judged, keep.tolist())):
            run = runs.setdefault((row["model"], split), len(runs))
            rows.append([run, *_cells(row, suite), row["id"] in disputed])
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
            for name, p in suite.properties.items()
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
    tree = None
    if row["heads"] and len(row["heads"]) <= MAX_WORDS:
        counted = suite.properties[row["property"]].count.words(Syntax(Tree.from_row(row)))
        tree = [
            [_cut(token) for token in row["tokens"]],
            row["upos"],
            row["heads"],
            row["deprels"],
            counted,
        ]
    elif row["heads"]:
        notes.append("too long to draw")
    elif row["count"] is None and not row["no_answer"]:
        notes.append("the judge failed on it")
    is_blank = row["count"] is None and row["no_answer"]
    verdict = "success" if row["success"] else "no answer" if is_blank else "failure"
    raw = None if (row["output"] or "").strip() == row["sentence"] else _cut(row["output"])
    cell = [row[key] for key in ("shots", "property", "target", "count")]
    return [*cell, verdict, bool(row["is_copy"]), _cut(row["sentence"]), raw, notes, tree]


def _cut(text: str | None) -> str:
    text = text or ""
    return text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + " […]"

"""Signatures, and the rule that only comparable, complete results are ranked together."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lingprof.version import __version__

Row = dict[str, Any]

_SHOWN = {
    "temperature": "T {}",
    "top_p": "top-p {}",
    "max_new_tokens": "{} tokens",
    "dtype": "{}",
    "quantize": "{}",
    "seed": "seed {}",
    "system": "system prompt",
}


def signature(suite: str, judge: str, extraction: str) -> str:
    return f"suite:{suite}|judge:{judge}|extraction:{extraction}|lingprof:{__version__}"


def comparable_part(full_signature: str) -> str:
    """Suite, judge and extraction rules. Results that share these are comparable."""
    return full_signature.rpartition("|lingprof:")[0]


def judge_of(any_signature: str) -> str:
    """The judge's `name@version`."""
    return any_signature.partition("|judge:")[2].rpartition("|extraction:")[0]


@dataclass(frozen=True)
class Board:
    """The `by_model` scores that share a signature and a number of shots.

    Each row gains `label`, unique within the signature, and `rank`, which a partial run lacks.
    """

    signature: str
    shots: int
    rows: list[Row]


def boards(scores: Iterable[Row]) -> list[Board]:
    """Scores in boards, best first within each, partial runs last."""
    by_signature: dict[str, list[Row]] = {}
    for row in scores:
        by_signature.setdefault(comparable_part(row["signature"]), []).append(row)
    result = []
    for key, rows in sorted(by_signature.items()):
        for shots in sorted({row["shots"] for row in rows}):
            ordered = sorted(
                (row for row in rows if row["shots"] == shots),
                key=lambda row: (row["partial"], -row["success_rate"], row["model"]),
            )
            complete = [row["success_rate"] for row in ordered if not row["partial"]]
            ranked = [
                row
                | {"label": _label(row, rows)}
                | {"rank": None if row["partial"] else complete.index(row["success_rate"]) + 1}
                for row in ordered
            ]
            result.append(Board(key, shots, ranked))
    return result


def describe_settings(row: Row) -> str:
    """A score's generation settings, in a few words."""
    if row["from_paper"]:
        return "the paper's own prompts"
    settings = json.loads(row["settings"] or "{}")
    if "temperature" not in settings:
        return "unknown"
    shown = [
        words.format(settings[key])
        for key, words in _SHOWN.items()
        if settings.get(key) is not None
    ]
    return ", ".join(shown + ["served"] * (settings.get("backend") == "openai"))


def _label(row: Row, peers: list[Row]) -> str:
    runs = {peer["evaluation"] for peer in peers if peer["model"] == row["model"]}
    run = f" ({row['evaluation'].partition('.')[0]})" if len(runs) > 1 else ""
    return f"{row['model']}{run}{' †' * row['from_paper']}{' (partial)' * row['partial']}"

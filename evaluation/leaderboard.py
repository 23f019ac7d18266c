"""The scores that ship with the package, and the rule that only comparable ones are ranked."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lingprof.errors import LingprofError
from lingprof.evaluation.signatures import comparable_part
from lingprof.io.rows import Row

# The 2024 paper's data names its models so, though `gemma2` is no Gemma 2.
PAPER_MODELS = {
    "gemma2": "Gemma 2B",
    "gemma7": "Gemma 7B",
    "llama7": "LLaMA-2 7B",
    "llama13": "LLaMA-2 13B",
    "mistral": "Mistral 7B",
}
_SHOWN = {
    "temperature": "T {}",
    "top_p": "top-p {}",
    "max_new_tokens": "{} tokens",
    "dtype": "{}",
    "quantize": "{}",
    "seed": "seed {}",
    "system": "system prompt",
}


@dataclass(frozen=True)
class Board:
    """The `by_model` scores that share a signature and a number of shots.

    Each row gains `label`, unique within the signature; `rank`, which a partial run lacks; and
    `published`, true of a score that came with the package.
    """

    signature: str
    shots: int
    rows: list[Row]


def boards(scores: Iterable[Row], published: Iterable[Row] = ()) -> list[Board]:
    """Scores in boards, best first within each, partial runs last.

    Each board takes in the `published` scores that are comparable, unless it has the same result.
    """
    own = [row | {"published": False} for row in scores]
    others = [row | {"published": True} for row in published]
    result = []
    for key, shots in sorted({_board_of(row) for row in own}):
        peers = [row for row in own if _board_of(row)[0] == key]
        rows = [row for row in peers if row["shots"] == shots]
        held = set(map(_result_of, rows))
        rows += [r for r in others if _board_of(r) == (key, shots) and _result_of(r) not in held]
        rows.sort(key=lambda row: (row["partial"], -row["success_rate"], row["model"]))
        complete = [row["success_rate"] for row in rows if not row["partial"]]
        ranked = [
            row
            | {"label": _label(row, peers)}
            | {"rank": None if row["partial"] else complete.index(row["success_rate"]) + 1}
            for row in rows
        ]
        result.append(Board(key, shots, ranked))
    return result


def shipped_standings() -> list[Row]:
    """Rows of `scores/by_model`. Their signatures say what they are comparable with."""
    return list(json.loads(Path(__file__).with_name("leaderboard.json").read_bytes()))


def write_standings(scores: Iterable[Row], path: Path) -> list[Row]:
    """Write the scores of the full runs under the built-in judge, and return them."""
    rows = [row for row in scores if row["judge"] == "builtin" and not row["partial"]]
    if not rows:
        raise LingprofError("The folder has no full run under the built-in judge. Run one first.")
    rows.sort(key=lambda row: (row["signature"], row["shots"], row["model"]))
    lines = ",\n".join(json.dumps(row) for row in rows)
    path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")
    return rows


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


def _board_of(row: Row) -> tuple[str, int]:
    return comparable_part(row["signature"]), row["shots"]


def _result_of(row: Row) -> tuple[str, int, float]:
    return row["model"], row["n"], row["success_rate"]


def _label(row: Row, peers: list[Row]) -> str:
    runs = {peer["evaluation"] for peer in peers if peer["model"] == row["model"]}
    run = f" ({row['evaluation'].partition('.')[0]})" if len(runs) > 1 else ""
    run = " *" if row["published"] else run
    name = PAPER_MODELS.get(row["model"], row["model"]) if row["from_paper"] else row["model"]
    return f"{name}{run}{' †' * row['from_paper']}{' (partial)' * row['partial']}"

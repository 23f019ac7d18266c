"""The leaderboard that ships with the package, to place a new model among."""

import json
from collections.abc import Iterable
from pathlib import Path

from lingprof.errors import LingprofError
from lingprof.rows import Row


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

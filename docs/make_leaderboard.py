"""Write the shipped scores into the tables of README.md and docs/leaderboard.md."""

import re
from pathlib import Path

from lingprof.evaluation.formats import UNDEFINED, decimal, percent, with_interval
from lingprof.evaluation.leaderboard import boards, levels_of, shipped_standings

DOCS = Path(__file__).parent


def opening(row):
    name = row["label"].rpartition("/")[2].removesuffix(" (partial)")
    return [name, f"{row['n']:,}", with_interval(row, "success_rate", percent)]


def rates(row, *names):
    return [percent(row[f"{name}_rate"]) for name in names]


def by_success(board):
    return sorted(board.rows, key=lambda row: -row["success_rate"])


def headline(zero, five):
    later = {row["model"]: row for row in five.rows}
    for row in zero.rows:
        other = later.get(row["model"])
        with_exemplars = rates(other, "success", "novel_success") if other else [UNDEFINED] * 2
        yield [*opening(row), *rates(row, "proper_success"), *with_exemplars]


def details(board):
    for row in board.rows:
        shares = rates(row, "proper_success", "novel_success", "copy", "no_answer")
        spearman = [decimal(row["spearman"]), with_interval(row, "spearman_raw", decimal)]
        yield [*opening(row), *shares, *spearman]


def ladder(board):
    levels, runs = levels_of(board, shipped_standings("by_level"))
    scores = {row["model"]: held for row, held in runs}
    for row in by_success(board):
        each = [percent(scores[row["model"]][level]["success_rate"]) for level in levels]
        yield [*opening(row), *each, *rates(row, "proper", "bounds_met")]


def filled(path, tables):
    """The page, with new rows under the heading of each table, which goes by its first cell."""
    text = path.read_text("utf-8")
    for corner, rows in tables.items():
        table = re.search(rf"(?m)^\| {re.escape(corner)} \|.*\n.*\n((?:\|.*\n)*)", text)
        body = "".join(f"| {' | '.join(row)} |\n" for row in rows)
        text = text[: table.start(1)] + body + text[table.end(1) :]
    return text


def pages():
    zero, five, new = (each for each in boards(shipped_standings()) if ":en-" in each.signature)
    tables = {
        DOCS.parent / "README.md": {
            "en-2026": map(opening, by_success(new)),
            "en-2024": headline(zero, five),
        },
        DOCS / "leaderboard.md": {
            "model": ladder(new),
            "0-shot": details(zero),
            "5-shot": details(five),
        },
    }
    return {path: filled(path, each) for path, each in tables.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")

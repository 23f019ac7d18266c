"""Write the shipped scores into the tables of README.md and docs/leaderboard.md."""

import re
from pathlib import Path

from lingprof.evaluation.formats import decimal, percent, with_interval
from lingprof.evaluation.leaderboard import boards, shipped_standings

DOCS = Path(__file__).parent


def name(row):
    return row["label"].rpartition("/")[2]


def success(row):
    return with_interval(row, "success_rate", percent)


def headline(zero, five):
    later = {row["model"]: row for row in five.rows}
    for row in zero.rows:
        other = later[row["model"]]
        novel = percent(other["novel_success_rate"])
        yield [name(row), f"{row['n']:,}", success(row), success(other), novel]


def details(board):
    for row in board.rows:
        rates = [percent(row[f"{key}_rate"]) for key in ("novel_success", "copy", "no_answer")]
        spearman = [decimal(row["spearman"]), with_interval(row, "spearman_raw", decimal)]
        yield [name(row), f"{row['n']:,}", success(row), *rates, *spearman]


def filled(path, tables):
    """The page, with new rows under the heading of each table, which goes by its first cell."""
    text = path.read_text("utf-8")
    for corner, rows in tables.items():
        (body,) = re.findall(rf"(?m)^\| {re.escape(corner)} \|.*\n.*\n((?:\|.*\n)+)", text)
        text = text.replace(body, "".join(f"| {' | '.join(row)} |\n" for row in rows))
    return text


def pages():
    zero, five = boards(shipped_standings())
    tables = {
        DOCS.parent / "README.md": {"success, % [95%]": headline(zero, five)},
        DOCS / "leaderboard.md": {"0-shot": details(zero), "5-shot": details(five)},
    }
    return {path: filled(path, each) for path, each in tables.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")

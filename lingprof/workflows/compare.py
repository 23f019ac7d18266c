"""Compare two of a folder's evaluated runs."""

from datasets import Dataset

from lingprof.errors import LingprofError
from lingprof.evaluation.comparison import compare
from lingprof.evaluation.signatures import comparable_part
from lingprof.folder.results import read_scores
from lingprof.folder.store import DatasetFolder
from lingprof.io.rows import Row, where


def compare_runs(folder: DatasetFolder, first: str, second: str) -> list[Row]:
    """Compare two models under each judge and number of shots that they share.

    A side is a model or a split of `evaluations`. Ending both in `@SHOTS` compares across shots.
    """
    stored = folder.manifest().splits("evaluations")
    scores = read_scores(folder)
    known = [row for split in scores if split in stored for row in scores[split]["by_model"]]
    across = all(typed.rpartition("@")[2].isdecimal() and "@" in typed for typed in (first, second))
    pairs = [
        (one, other)
        for one in _named(known, first)
        for other in _named(known, second)
        if across or one["shots"] == other["shots"]
    ]
    if not pairs:
        raise LingprofError("These runs share no number of shots. Write each as NAME@SHOTS.")
    comparable = [
        pair for pair in pairs if len({comparable_part(r["signature"]) for r in pair}) == 1
    ]
    return [
        compare(_outputs(folder, one), _outputs(folder, other), folder.suite)
        for one, other in comparable or pairs
    ]


def _named(known: list[Row], typed: str) -> list[Row]:
    def names(row: Row) -> list[str]:
        plain = [row["model"], row["evaluation"]]
        return plain + [f"{name}@{row['shots']}" for name in plain]

    if found := [row for row in known if typed in names(row)]:
        return found
    choices = ", ".join(sorted({names(row)[2] for row in known})) or "none"
    raise LingprofError(f"No evaluated run is named {typed!r}. The folder has: {choices}.")


def _outputs(folder: DatasetFolder, score: Row) -> Dataset:
    rows = folder.read("evaluations", score["evaluation"])
    keys = zip(rows["model"][:], rows["shots"][:], strict=True)
    return where(rows, [key == (score["model"], score["shots"]) for key in keys])

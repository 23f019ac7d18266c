"""Scores arranged for the report: in sections of comparable runs."""

from dataclasses import dataclass
from operator import itemgetter

from datasets import DatasetDict

from lingprof.evaluation.leaderboard import Board, boards
from lingprof.io.rows import Row, rows_of


@dataclass(frozen=True)
class RunScores:
    """One model at one number of shots."""

    overall: Row
    groups: dict[str, Row]
    properties: dict[str, Row]
    values: dict[tuple[str, int], Row]

    @property
    def label(self) -> str:
        return str(self.overall["label"])

    @property
    def shots(self) -> int:
        return int(self.overall["shots"])


@dataclass(frozen=True)
class Section:
    """Everything under one signature."""

    signature: str
    boards: list[Board]
    runs: list[RunScores]
    """The user's own. Published scores stand only on the boards."""

    def at(self, shots: int) -> list[RunScores]:
        return [run for run in self.runs if run.shots == shots]

    @property
    def shots(self) -> list[int]:
        return [board.shots for board in self.boards]

    @property
    def labels(self) -> list[str]:
        return sorted({run.label for run in self.runs})


def sections_of(scores: DatasetDict, published: list[Row]) -> list[Section]:
    details: dict[tuple[str, ...], list[Row]] = {}
    for level, rows in scores.items():
        for row in rows_of(rows):
            details.setdefault((level, *_key(row)), []).append(row)

    def run(row: Row) -> RunScores:
        groups, properties, values = (
            details.get((level, *_key(row)), [])
            for level in ("by_group", "by_property", "by_value")
        )
        return RunScores(
            row,
            {each["group"]: each for each in groups},
            {each["property"]: each for each in properties},
            {(each["property"], each["target"]): each for each in values},
        )

    by_signature: dict[str, list[Board]] = {}
    for board in boards(rows_of(scores["by_model"]) if "by_model" in scores else (), published):
        by_signature.setdefault(board.signature, []).append(board)
    return [
        Section(
            signature,
            listed,
            [
                run(row)
                for board in listed
                for row in sorted(board.rows, key=itemgetter("label"))
                if not row["published"]
            ],
        )
        for signature, listed in by_signature.items()
    ]


def _key(row: Row) -> tuple[str, ...]:
    return row["evaluation"], row["signature"], row["model"], str(row["shots"])

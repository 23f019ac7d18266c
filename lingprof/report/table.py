"""A table of the report: shown on the page, and saved as CSV and LaTeX."""

from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

from lingprof.configs.origins import ORIGINS
from lingprof.evaluation.formats import NOT_SIGNIFICANT
from lingprof.io.rows import Row
from lingprof.io.spelling import tidy
from lingprof.io.tables.write import write_table
from lingprof.parsers.accuracy import ROUGH_NOTE
from lingprof.report.latex import latex_table

_KEY = {
    " *": "* A score that comes with lingprof.",
    "‡": "‡ Another judge of the same outputs would change this place in the order.",
    "§": "§ The sentences were given, and did not have to be found in replies.",
    "≈": ROUGH_NOTE,
    "(partial)": "A partial run did not answer every prompt equally often.",
    NOT_SIGNIFICANT: f"{NOT_SIGNIFICANT} means not significant.",
} | {origin.mark: f"{origin.mark} {origin.note}" for origin in ORIGINS.values() if origin.mark}


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    caption: str
    header: list[str]
    cells: list[list[str]]
    records: list[Row]
    """The figures behind the cells, unrounded, for the CSV file."""
    first_mean: int | None = None
    """The row from which the cells are means."""

    @property
    def key(self) -> str:
        """What each mark in it means."""
        text = "\n".join(cell for row in [self.header, *self.cells] for cell in row)
        return " ".join(meaning for mark, meaning in _KEY.items() if mark in text)

    def save(self, folder: Path, signature: str) -> None:
        data = pa.Table.from_pylist(self.records)
        write_table([data], data.schema, folder / f"{self.name}.csv")
        caption = f"{self.title}. {self.caption}".strip()
        latex = latex_table(self.name, caption, self.key, [self.header, *self.cells])
        comment = f"% Needs \\usepackage{{booktabs}}.\n% {tidy(signature)}\n"
        (folder / f"{self.name}.tex").write_text(comment + latex, encoding="utf-8")

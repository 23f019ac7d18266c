"""A table of the report: shown on the page, and saved as CSV and LaTeX."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow as pa

from lingprof.evaluation.formats import UNDEFINED
from lingprof.io.rows import Row
from lingprof.io.tables.write import write_table

_LATEX_SIGNS = {
    "†": r"$^\dagger$",
    "‡": r"$^\ddagger$",
    "◊": r"$^\diamond$",
    "§": r"\S{}",
    UNDEFINED: "--",
    "<": "$<$",
    ">": "$>$",
    "|": r"\textbar{}",
}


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

    def save(self, folder: Path, signature: str) -> None:
        data = pa.Table.from_pylist(self.records)
        write_table([data], data.schema, folder / f"{self.name}.csv")
        frame = pd.DataFrame(self.cells, columns=self.header)
        style = (
            frame.style.hide(axis="index")
            .format(escape="latex")
            .format_index(escape="latex", axis=1)
        )
        latex = style.to_latex(hrules=True, column_format="l" + "r" * (len(self.header) - 1))
        for sign, command in _LATEX_SIGNS.items():
            latex = latex.replace(sign, command)
        comment = f"% {self.title}. Needs booktabs.\n% {' '.join(signature.split())}\n"
        (folder / f"{self.name}.tex").write_text(comment + latex, encoding="utf-8")

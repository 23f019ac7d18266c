"""Excel workbooks."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from lingprof.errors import LingprofError, first_line
from lingprof.io.tables.headers import HEADER_SEARCH_LINES, best_header


def read_workbook(path: Path, expected: Collection[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """The rows of the one sheet whose header has most of `expected`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of styles and other things not read.
            book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    except (BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise LingprofError(
            f"{path} is not a whole workbook ({first_line(error)}). "
            'Save it again, or as "CSV UTF-8".'
        ) from error
    with closing(book):
        tops = {s: islice(_rows(s), HEADER_SEARCH_LINES) for s in book.worksheets}
        headers = {s: header for s in tops if (header := best_header(tops[s], expected))}
        most = max((header.known for header in headers.values()), default=0)
        sheets = [sheet for sheet, header in headers.items() if header.known == most]
        if len(sheets) > 1 and most:
            raise LingprofError(
                f"{path}: the sheets {sheets[0].title!r} and {sheets[1].title!r} could each be the "
                "table. Save each as a file, or join them with a column that tells them apart."
            )
        for sheet in sheets[:1]:
            (header := headers[sheet]).check(path)
            for number, cells in enumerate(_rows(sheet), 1):
                if number > header.line and any(map(str.strip, cells)):
                    yield f"row {number}", header.row(cells)


def _rows(sheet: Any) -> Iterator[list[str]]:
    """Every cell as text, as in a CSV file."""
    sheet.reset_dimensions()  # Some programs record a size that leaves rows out.
    for cells in sheet.iter_rows(values_only=True):
        yield ["" if cell is None else unescape(str(cell)) for cell in cells]

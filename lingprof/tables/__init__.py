"""Users' tables: CSV, TSV, JSON, JSON Lines and Parquet."""

import re
from pathlib import Path

from lingprof.errors import LingprofError

FORMATS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
}

# A spreadsheet runs a cell that opens with one of these, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def table_format(path: str | Path) -> str:
    if found := FORMATS.get(Path(path).suffix.lower()):
        return found
    raise LingprofError(
        f"{path}: a table's name must end in .csv, .tsv, .json, .jsonl or .parquet. "
        'From a spreadsheet, save as "CSV UTF-8".'
    )


def guard_formula(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def column_key(name: object) -> str:
    """A column's name, whatever its case and spacing."""
    return "_".join(str(name).casefold().split())


def whole_number(value: object) -> int | None:
    """The count that a cell holds (`2`, ` 2 `, `2.0`, `2,0`, `2E+00`), or None if it holds none."""
    text = str(value).strip()
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text):  # A thousand in one locale, and 1 in another.
        return None
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return int(number) if 0 <= number < 10**9 and number.is_integer() else None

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
    """The count that a cell holds (`2`, `2.0`, ` 2 `, `2,0`), or None if it holds none."""
    match = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,](?:0|00|0{4,}))?", str(value).strip())
    return int(match[1]) if match else None

"""A table's format goes by its extension. A text format may be compressed, as in `.jsonl.gz`."""

from pathlib import Path

from lingprof.errors import LingprofError
from lingprof.io.text import plain_name

_TEXT = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
_BINARY = {".parquet": "parquet", ".xlsx": "xlsx", ".xlsm": "xlsx"}


def format_of(path: str | Path) -> str | None:
    return _BINARY.get(Path(path).suffix.lower()) or _TEXT.get(plain_name(path).suffix.lower())


def table_format(path: str | Path) -> str:
    if found := format_of(path):
        return found
    raise LingprofError(
        f"{path}: a table's name must end in .csv, .tsv, .json, .jsonl, .parquet or .xlsx. "
        'From a spreadsheet, save as .xlsx or "CSV UTF-8".'
    )

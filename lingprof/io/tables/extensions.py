"""A table's format goes by its extension."""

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


def table_format(path: str | Path) -> str:
    if found := FORMATS.get(Path(path).suffix.lower()):
        return found
    raise LingprofError(
        f"{path}: a table's name must end in .csv, .tsv, .json, .jsonl or .parquet. "
        'From a spreadsheet, save as "CSV UTF-8".'
    )

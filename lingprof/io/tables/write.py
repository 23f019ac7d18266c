"""Write a table in the format of its extension."""

import csv
import json
from collections.abc import Iterable
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from lingprof.errors import LingprofError
from lingprof.io.atomic import replacing
from lingprof.io.tables.cells import guard_formula
from lingprof.io.tables.extensions import table_format
from lingprof.io.text import open_file

Tables = Iterable[pa.Table | pa.RecordBatch]


def check_writable(path: Path) -> None:
    """Refuse an output file now rather than after the work."""
    if table_format(path) == "xlsx":
        raise LingprofError(f"Cannot write {path}. Name a .csv file, which spreadsheets open.")
    if not path.parent.is_dir() or path.is_dir():
        raise LingprofError(f"Cannot write {path}: its folder does not exist, or it is a folder.")


def check_apart(output: Path | None, *inputs: str | Path | None) -> None:
    """Refuse an output that would replace an input, or a file within one that is a folder."""
    if output is None or not output.exists():
        return
    for source in (Path(each) for each in inputs if each and Path(each).exists()):
        if any(map(source.samefile, [output, *output.resolve().parents])):
            raise LingprofError(
                f"{output} is an input, or lies among the inputs, and writing it would lose its "
                "contents. Give -o another name."
            )


def write_table(tables: Tables, schema: pa.Schema, path: Path) -> None:
    kind = table_format(path)
    with replacing(path) as scratch:
        if kind == "parquet":
            with pq.ParquetWriter(scratch, schema, compression="zstd") as writer:
                for table in tables:
                    writer.write(table)
        else:
            with open_file(scratch, "wt", encoding="utf-8", newline="") as file:
                write_text_table(tables, schema.names, kind, file)


def write_text_table(tables: Tables, columns: list[str], kind: str, file: IO[str]) -> None:
    """Write `csv`, `tsv`, `jsonl` or `json`. In the first two, no cell can act as a formula."""
    rows = (row for table in tables for row in table.to_pylist())
    if kind in ("csv", "tsv"):
        # `csv` quotes a cell for a carriage return only if its lines end in one, so they do there.
        lines = SimpleNamespace(write=lambda line: file.write(line.removesuffix("\r\n") + "\n"))
        writer = csv.writer(lines, delimiter="," if kind == "csv" else "\t")
        writer.writerow(map(guard_formula, columns))
        writer.writerows(map(_cell, row.values()) for row in rows)
    elif kind == "jsonl":
        file.writelines(_json(row) + "\n" for row in rows)
    else:
        file.write("[")
        for index, row in enumerate(rows):
            file.write(("\n" if index == 0 else ",\n") + _json(row))
        file.write("\n]\n")


def _json(value: Any) -> str:
    """A user's own column may hold dates."""
    return json.dumps(value, ensure_ascii=False, default=str)


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return _json(value)
    return guard_formula(value) if isinstance(value, str) else value

"""Write a table in the format of its extension."""

import csv
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa
import pyarrow.parquet as pq

from lingprof.errors import LingprofError
from lingprof.io.atomic import replacing
from lingprof.io.tables.cells import guard_formula
from lingprof.io.tables.extensions import table_format

Tables = Iterable[pa.Table | pa.RecordBatch]


def check_writable(path: Path) -> None:
    """Refuse an output file now rather than after the work."""
    table_format(path)
    if not path.parent.is_dir() or path.is_dir():
        raise LingprofError(f"Cannot write {path}: its folder does not exist, or it is a folder.")


def write_table(tables: Tables, schema: pa.Schema, path: Path) -> None:
    kind = table_format(path)
    with replacing(path) as scratch:
        if kind == "parquet":
            with pq.ParquetWriter(scratch, schema, compression="zstd") as writer:
                for table in tables:
                    writer.write(table)
        else:
            with scratch.open("w", encoding="utf-8", newline="") as file:
                write_text_table(tables, schema.names, kind, file)


def write_text_table(tables: Tables, columns: list[str], kind: str, file: TextIO) -> None:
    """Write `csv`, `tsv`, `jsonl` or `json`. In the first two, no cell can act as a formula."""
    rows = (row for table in tables for row in table.to_pylist())
    if kind in ("csv", "tsv"):
        writer = csv.writer(file, delimiter="," if kind == "csv" else "\t", lineterminator="\n")
        writer.writerow(map(guard_formula, columns))
        writer.writerows(map(_cell, row.values()) for row in rows)
    elif kind == "jsonl":
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    else:
        file.write("[")
        for index, row in enumerate(rows):
            file.write(("\n" if index == 0 else ",\n") + json.dumps(row, ensure_ascii=False))
        file.write("\n]\n")


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return guard_formula(value) if isinstance(value, str) else value

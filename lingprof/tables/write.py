"""Write a table in the format of its extension."""

import csv
import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa
import pyarrow.parquet as pq

from lingprof.errors import LingprofError
from lingprof.tables import guard_formula, table_format

Tables = Iterable[pa.Table | pa.RecordBatch]


def check_writable(path: Path) -> None:
    """Refuse an output file now rather than after the work."""
    table_format(path)
    if not path.parent.is_dir() or path.is_dir():
        raise LingprofError(f"Cannot write {path}: its folder does not exist, or it is a folder.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` once the block succeeds."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".lingprof-") as scratch:
        yield Path(scratch) / path.name
        (Path(scratch) / path.name).replace(path)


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

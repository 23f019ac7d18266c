"""Tables that a Python program holds: datasets, data frames, lists of rows, dicts of columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd
from datasets import Dataset, DatasetDict

from lingprof.errors import LingprofError
from lingprof.io.rows import Row, rows_of
from lingprof.io.tables.read import Placed

InMemory: TypeAlias = (
    Dataset | DatasetDict | pd.DataFrame | Mapping[str, Sequence[Any]] | Iterable[Mapping[str, Any]]
)


def placed_rows(table: InMemory) -> Iterator[Placed]:
    return ((f"row {number}", row) for number, row in enumerate(_rows(table), 1))


def _rows(table: Any) -> Iterator[Row]:
    if isinstance(table, Dataset):
        yield from rows_of(table)
    elif isinstance(table, pd.DataFrame):
        named = table.reset_index(drop=not any(table.index.names) or table.index.name in table)
        yield from named.astype(object).where(named.notna(), None).to_dict("records")
    elif isinstance(table, Mapping) and all(isinstance(v, Dataset) for v in table.values()):
        yield from (row for split in table.values() for row in rows_of(split))
    elif isinstance(table, Mapping):
        columns = [
            [v] if isinstance(v, str) or not isinstance(v, Iterable) else list(v)
            for v in table.values()
        ]
        if len(set(map(len, columns))) > 1:
            raise LingprofError("The columns differ in length. Give each an item for every row.")
        yield from (dict(zip(table, cells, strict=True)) for cells in zip(*columns, strict=True))
    else:
        for row in table if isinstance(table, Iterable) else [table]:
            if not isinstance(row, Mapping):
                raise LingprofError(
                    f"A row must be a dict, not {type(row).__name__}. Give a Dataset, a DataFrame, "
                    "a list of dicts, a dict of columns or a file's path."
                )
            yield dict(row)

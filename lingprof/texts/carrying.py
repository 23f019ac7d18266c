"""Set lingprof's columns beside a user's own, and lose none of either."""

import logging
from collections.abc import Collection, Iterator
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from datasets import Dataset, Features

from lingprof.io.rows import from_tables, tables_of

log = logging.getLogger(__name__)

ROW = "row"
_LONG_TEXT = 5000


def beside(own: Dataset, ours: Dataset, rows: pa.ChunkedArray, texts: Collection[str]) -> Dataset:
    """The user's columns in their order, then `ours`, whose every row is about one of theirs.

    `rows` numbers those from 1, in order. `texts` are the columns that lingprof read. Such a column
    gives way to one of lingprof's of its name, and a long text stands only on its first row.
    """

    def pairs() -> Iterator[tuple[pa.Table, pa.Table]]:
        numbers, at = rows.fill_null(0).to_numpy(), 0
        is_first = np.diff(numbers, prepend=0) != 0
        for table in tables_of(ours):
            here = slice(at, at := at + len(table))
            yield _taken(own, numbers[here], is_first[here], texts), table

    shared = [name for name in own.column_names if name in ours.features]
    differing: set[str] = set()
    for theirs, table in pairs() if set(shared) - set(texts) else ():
        unsettled = set(shared) - set(texts) - differing
        differing |= {name for name in unsettled if not _same(theirs[name], table[name])}
    names = {name: name for name in own.column_names}
    for name in filter(differing.__contains__, shared):
        while names[name] in ours.features or list(names.values()).count(names[name]) > 1:
            names[name] = f"user_{names[name]}"
    if renamed := [f"{name} as {new}" for name, new in names.items() if new != name]:
        log.warning(
            "lingprof has columns with the names of some of yours, so yours are kept under others: "
            "%s.",
            ", ".join(renamed[:8]) + ", and so on" * (len(renamed) > 8),
        )
    features = Features({new: own.features[name] for name, new in names.items()} | ours.features)

    def together(theirs: pa.Table, table: pa.Table) -> pa.Table:
        columns = dict(zip(names.values(), theirs.columns, strict=True))
        return pa.table(columns | dict(zip(table.column_names, table.columns, strict=True)))

    return from_tables((together(*pair) for pair in pairs()), features)


def _taken(
    own: Dataset, numbers: np.ndarray, is_first: np.ndarray, texts: Collection[str]
) -> pa.Table:
    """A number of 0 gives a row of nulls."""
    distinct, places = np.unique(numbers, return_inverse=True)
    lacking = int(distinct[0] == 0)
    wanted = distinct[lacking:] - 1
    span = slice(int(wanted[0]), int(wanted[-1]) + 1) if len(wanted) else slice(0, 0)
    table = own.with_format("arrow")[span]
    indices = np.concatenate([[0] * lacking, wanted - span.start]).astype(int)[places]
    columns = {}
    for name, column in zip(table.column_names, table.columns, strict=True):
        is_null = numbers == 0
        if name in texts and len(column) and "string" in str(column.type):
            is_long = pc.utf8_length(column).fill_null(0).to_numpy() > _LONG_TEXT
            is_null = is_null | (is_long[indices] & ~is_first)
        columns[name] = column.take(pa.array(indices, mask=is_null))
    return pa.table(columns)


def _same(theirs: pa.ChunkedArray, ours: pa.ChunkedArray) -> bool:
    with suppress(pa.ArrowException):
        return bool(theirs.cast(ours.type).equals(ours))
    return False

"""The sentences to score: a user's text, CoNLL-U or table, and a choice among them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
from datasets import Dataset, DatasetDict

from lingprof.configs import schema
from lingprof.configs.origins import origin_of
from lingprof.errors import LingprofError
from lingprof.io.hashing import hash64
from lingprof.io.rows import Row, from_rows, rows_of, where
from lingprof.io.spelling import tidy
from lingprof.io.tables.cells import cell_text
from lingprof.io.tables.extensions import format_of
from lingprof.io.tables.memory import placed_rows
from lingprof.io.tables.read import Placed, read_table, resolve_columns
from lingprof.io.text import read_lines
from lingprof.languages.en.words import compose, tokenize
from lingprof.ud.conllu import is_conllu, read_conllu, unique_id

Texts: TypeAlias = Dataset | DatasetDict | str | Path | Iterable[str]

_TEXT_COLUMNS = ("text", "sentence", "output")


def read_source(
    source: Texts, column: str | None = None, skipped: Counter[str] | None = None
) -> Dataset:
    """Unscored rows of `perplexity`, one for each sentence of `source`, in its order.

    A string names a file. Words are the source's own where it has trees, or else the tokenizer's.
    """
    rows = _rows(source, column, skipped)
    if (first := next(rows, None)) is None:
        label = source if isinstance(source, str | Path) else "The source"
        raise LingprofError(f"{label} holds no sentences. Check the file.")
    seen: dict[int, int] = {}

    def complete(position: int, row: Row) -> Row:
        tokens = row.get("tokens") or tokenize(compose(row["text"]))
        numbered = {"id": unique_id(row["id"], seen), "position": position, "is_random": True}
        return row | numbered | {"tokens": tokens, "n_words": len(tokens)}

    completed = (complete(position, row) for position, row in enumerate(chain([first], rows)))
    return from_rows(completed, schema.features_of(schema.PERPLEXITY))


def choose(
    sentences: Dataset, sample: int | None, lengths: Collection[int] | None, seed: int
) -> Dataset:
    """The sentences of `lengths`, if given; of those, a random `sample`, if given.

    A larger sample with the same seed holds the smaller one. Chosen lengths are not `is_random`.
    """
    if lengths:
        sentences = where(sentences, [n in lengths for n in sentences["n_words"][:]])
        if not len(sentences):
            raise LingprofError(f"No sentence has a length in {sorted(lengths)}. Change --lengths.")
        sentences = from_rows(
            (row | {"is_random": False} for row in rows_of(sentences)), sentences.features
        )
    if sample is not None and sample < 1:
        raise LingprofError("A sample needs at least 1 sentence.")
    if sample and sample < len(sentences):
        lots = np.fromiter((hash64(seed, name) for name in sentences["id"][:]), np.int64)
        sentences = where(sentences, (lots < np.partition(lots, sample)[sample]).tolist())
    return sentences


def _rows(source: Texts, column: str | None, skipped: Counter[str] | None) -> Iterator[Row]:
    if isinstance(source, Dataset | Mapping | pd.DataFrame):
        yield from _table_rows("The dataset", placed_rows(source), column)
    elif not isinstance(source, str | Path):
        items = (item if isinstance(item, Mapping) else {"text": item} for item in source)
        yield from _table_rows("The list", placed_rows(items), column)
    elif column or format_of(source):
        # Whatever its extension, a file that has a named column is a table.
        expected = [column] if column else _TEXT_COLUMNS
        placed = read_table(source, expected, format_of(source) or "tsv")
        yield from _table_rows(str(source), placed, column)
    elif is_conllu(source):
        for tree in read_conllu(source, skipped):
            yield {"id": tree.id, "text": tidy(tree.text)} | tree.columns()
    else:
        # A blank line keeps its row, so that rows match lines; blank lines at the end are no rows.
        blanks = []
        for number, text in enumerate(map(tidy, read_lines(source)), 1):
            blanks.append({"id": str(number), "text": text})
            if text:
                yield from blanks
                blanks = []


def _table_rows(label: str, placed: Iterable[Placed], column: str | None) -> Iterator[Row]:
    renamed: Mapping[str, str] = {"text": column} if column else {}
    layouts: dict[tuple[str, ...], dict[str, str]] = {}
    for number, (place, row) in enumerate(placed, 1):
        try:
            if (present := tuple(row)) not in layouts:
                wanted = ["id", *(["text"] if column else _TEXT_COLUMNS)]
                layouts[present] = resolve_columns(present, wanted, renamed)
            found = layouts[present]
            if not (name := next((found[name] for name in _TEXT_COLUMNS if name in found), None)):
                raise LingprofError(
                    f"no column {column or 'text, sentence or output'} among "
                    f"{', '.join(map(repr, present[:12]))}. Name yours with --column text=THEIRS."
                )
            text = tidy(cell_text(row[name], name) or "")
            own_id = cell_text(row[found["id"]], "id") if "id" in found else None
        except LingprofError as error:
            raise LingprofError(f"{label}, {place}: {error}") from None
        has_tree = name != "output" and all(isinstance(row.get(key), list) for key in schema.TREE)
        tree = {key: row[key] for key in schema.TREE} if has_tree else {}
        yield {"id": own_id or str(number), "text": text, "origin": origin_of(row).name} | tree

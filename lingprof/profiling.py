"""Parse and profile users' files."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
import pyarrow as pa
from datasets import Dataset, Features
from tqdm.auto import tqdm

from lingprof.conllu import is_conllu, read_conllu, with_unique_ids
from lingprof.errors import LingprofError
from lingprof.features import profile as definitions
from lingprof.features.syntax import Syntax
from lingprof.folder import schema
from lingprof.parsers.base import Parser, load_parser
from lingprof.parsers.sentences import split_sentences
from lingprof.parsers.tokenizer import compose
from lingprof.rows import chunks, from_rows, from_tables, rows_of, scratch_path
from lingprof.suites.suite import Suite, default_suite
from lingprof.tables import FORMATS
from lingprof.text import read_sentences
from lingprof.trees import Tree

Level = Literal["sentence", "document"]
Source: TypeAlias = str | Path | Dataset
_CHUNK = 1000


def parse(texts: Iterable[str], parser: str | Parser = "builtin") -> Dataset:
    """A row with a tree for each text, which is taken as one English sentence."""
    if isinstance(texts, str):
        texts = [texts]
    numbered = ((str(number), text) for number, text in enumerate(texts, 1))
    return tree_rows(_parse_numbered(numbered, load_parser(parser)))


def tree_rows(trees: Iterable[Tree]) -> Dataset:
    columns = {name: schema.SENTENCES[name] for name in ("id", "text", *schema.TREE)}
    rows = ({"id": tree.id, "text": tree.text} | tree.columns() for tree in trees)
    return from_rows(rows, schema.features_of(columns))


def parse_file(path: str | Path, parser: Parser, split: bool = False) -> Iterator[Tree]:
    """A tree for each non-blank line, or with `split` for each sentence of each line."""
    stem = Path(path).stem
    lines = ((number, compose(line)) for number, line in read_sentences(path))
    numbered = (
        (f"{stem}-{number}.{index}" if split else f"{stem}-{number}", text)
        for number, line in lines
        if line
        for index, text in enumerate(split_sentences(line) if split else [line], 1)
    )
    return _parse_numbered(numbered, parser)


def profile(
    sources: Source | Sequence[Source],
    level: Level = "sentence",
    *,
    suite: Suite | None = None,
    parser: str | Parser = "builtin",
    skipped: Counter[str] | None = None,
) -> Dataset:
    """Profiling-UD's features of CoNLL-U files, English text files, or datasets of trees.

    A sentence also gets the suite's counts. At the document level, each source is a document.
    With `skipped`, invalid CoNLL-U sentences are counted there instead of refused.
    """
    listed = [sources] if isinstance(sources, str | Path | Dataset) else sources
    features, tables = profile_tables(listed, level, suite or default_suite(), parser, skipped)
    return from_tables(tables, features)


def profile_tables(
    sources: Sequence[Source],
    level: Level,
    suite: Suite,
    parser: str | Parser,
    skipped: Counter[str] | None,
) -> tuple[Features, Iterator[pa.Table]]:
    """`profile` in constant memory. Rows wait on disk until every column is known."""
    read = partial(_trees, parser=parser, language=suite.language, skipped=skipped)
    if level == "sentence":
        labels, fixed = ["id", "file", "text"], definitions.SENTENCE_FEATURES
        counts, rows = schema.count_features(suite), _sentences(sources, read, suite)
    elif level == "document":
        labels, fixed = ["id"], definitions.DOCUMENT_FEATURES
        counts, rows = Features(), _documents(sources, read)
    else:
        raise LingprofError(f"Unknown level {level!r}. Use sentence or document.")

    spooled: list[Path] = []
    position: dict[str, int] = {}
    for chunk in chunks(rows, _CHUNK):
        for name in set().union(*(values for _, values in chunk)) - position.keys():
            position[name] = len(position)
        matrix = np.zeros((len(chunk), len(position)))
        for row, (_, values) in zip(matrix, chunk, strict=True):
            row.put(list(map(position.__getitem__, values)), list(values.values()))
        texts = zip(*(text for text, _ in chunk), strict=True)
        table = pa.table([*texts, *matrix.T], names=[*labels, *position])
        spooled.append(scratch_path())
        with pa.ipc.new_stream(str(spooled[-1]), table.schema) as writer:
            writer.write(table)

    names = definitions.feature_columns(fixed, position.keys() - counts.keys())
    features = Features(
        dict.fromkeys(labels, schema.STRING) | counts | schema.profile_features(names)
    )

    def tables() -> Iterator[pa.Table]:
        for path in spooled:
            with pa.OSFile(str(path)) as file:
                table = pa.ipc.open_stream(file).read_all()
            path.unlink()
            present, zeros = set(table.column_names), np.zeros(len(table))
            columns = {name: table[name] if name in present else zeros for name in features}
            yield pa.table(columns).cast(features.arrow_schema)

    return features, tables()


_Reader = Callable[[Source], Iterator[Tree]]
_Profiled = Iterator[tuple[tuple[str, ...], dict[str, Any]]]


def _sentences(sources: Sequence[Source], read: _Reader, suite: Suite) -> _Profiled:
    seen: dict[int, int] = {}
    for index, source in enumerate(sources, 1):
        name = _name(source, index)
        for tree in with_unique_ids(read(source), seen):
            syntax = Syntax(tree)
            values = suite.counts(syntax) | definitions.sentence_features(syntax)
            yield (tree.id, name, tree.text), values


def _documents(sources: Sequence[Source], read: _Reader) -> _Profiled:
    for index, source in enumerate(sources, 1):
        syntaxes = map(Syntax, read(source))
        yield (_name(source, index),), definitions.document_features(syntaxes)


def _name(source: Source, index: int) -> str:
    return f"dataset-{index}" if isinstance(source, Dataset) else str(source)


def _trees(
    source: Source, parser: str | Parser, language: str, skipped: Counter[str] | None
) -> Iterator[Tree]:
    trees: Iterator[Tree]
    if isinstance(source, Dataset):
        if missing := set(schema.TREE) - set(source.column_names):
            raise LingprofError(f"The dataset has no column {min(missing)}. Use `parse` first.")
        trees = (Tree.from_row(row) for row in rows_of(source) if row["heads"])
    elif is_conllu(source):
        trees = read_conllu(source, skipped=skipped)
    elif Path(source).suffix.lower() in FORMATS:
        raise LingprofError(f"{source} is a table. Give CoNLL-U, or text with a sentence a line.")
    else:
        trees = parse_file(source, load_parser(parser, language=language))
    if (first := next(trees, None)) is None:
        raise LingprofError(f"{_name(source, 1)} holds no valid sentence. Check the file.")
    yield first
    yield from trees


def _parse_numbered(texts: Iterable[tuple[str, str]], parser: Parser) -> Iterator[Tree]:
    with tqdm(desc="Parsing", unit="sentence", delay=2) as progress:
        for chunk in chunks(texts, _CHUNK):
            trees = parser.parse([text for _, text in chunk])
            for (name, _), tree in zip(chunk, trees, strict=True):
                tree.id = name
                yield tree
            progress.update(len(chunk))

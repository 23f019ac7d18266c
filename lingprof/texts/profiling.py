"""Profile users' files, a batch of sentences at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np
import pyarrow as pa
from datasets import Dataset, DatasetDict, Features
from tqdm.auto import tqdm

from lingprof.configs import schema
from lingprof.errors import LingprofError, check_choice
from lingprof.io.rows import chunks, from_tables, rows_of, scratch_path
from lingprof.io.tables.extensions import format_of
from lingprof.io.workers import Workers
from lingprof.parsers.base import Parser, checked
from lingprof.parsers.registry import load_parser
from lingprof.suites.files import default_suite
from lingprof.suites.suite import Suite
from lingprof.texts.parsing import named_sentences, parse_named
from lingprof.ud import profile as definitions
from lingprof.ud.conllu import is_conllu, read_blocks, trees_in, unique_id
from lingprof.ud.syntax import Syntax
from lingprof.ud.trees import Tree

Level = Literal["sentence", "document"]
Profilable: TypeAlias = str | Path | Dataset
_CHUNK = 1000
_TEXT_CHUNK = 250


def profile(
    sources: Profilable | Sequence[Profilable] | DatasetDict,
    level: Level = "sentence",
    *,
    suite: Suite | None = None,
    parser: str | Parser = "builtin",
    skipped: Counter[str] | None = None,
    num_proc: int | None = None,
    ray_address: str | None = None,
) -> Dataset:
    """Profiling-UD's features of CoNLL-U files, text files, or datasets of trees.

    At the `level` "sentence", a row also has the suite's counts; at "document", it is a whole file,
    dataset or split. With `skipped`, invalid CoNLL-U sentences are counted there instead of
    refused. `num_proc` processes share the work, on the Ray cluster at `ray_address` if given.
    """
    if isinstance(sources, DatasetDict):
        sources = list(sources.values())
    listed = [sources] if isinstance(sources, str | Path | Dataset) else sources
    features, tables = profile_tables(
        listed, level, suite or default_suite(), parser, skipped, Workers(num_proc, ray_address)
    )
    return from_tables(tables, features)


def profile_tables(
    sources: Sequence[Profilable],
    level: Level,
    suite: Suite,
    parser: str | Parser,
    skipped: Counter[str] | None,
    workers: Workers,
) -> tuple[Features, Iterator[pa.Table]]:
    """`profile` in constant memory. Rows wait on disk until every column is known."""
    check_choice("level", level, get_args(Level))
    names = [
        f"dataset-{number}" if isinstance(source, Dataset) else str(source)
        for number, source in enumerate(sources, 1)
    ]
    batches = (
        _Chunk(index, names[index], *part)
        for index, source in enumerate(sources)
        for part in _parts(source)
    )
    profiler = _Profiler(level, suite, parser, skips=skipped is not None)
    results = _checked(workers.map(profiler, batches), names, skipped)
    if level == "sentence":
        labels, fixed = ["id", "file", "text"], definitions.SENTENCE_FEATURES
        counts, parts = schema.count_features(suite), _with_unique_ids(results)
    else:
        labels, fixed = ["id"], definitions.DOCUMENT_FEATURES
        counts, parts = Features(), _documents(results, names)

    spooled: list[Path] = []
    seen: set[str] = set()
    for table in parts:
        seen.update(table.column_names)
        spooled.append(scratch_path())
        with pa.ipc.new_stream(str(spooled[-1]), table.schema) as writer:
            writer.write(table)
    columns = definitions.feature_columns(fixed, seen - {*labels, *counts})
    features = Features(
        dict.fromkeys(labels, schema.STRING) | counts | schema.profile_features(columns)
    )
    return features, (_widened(path, features) for path in spooled)


class _Chunk(NamedTuple):
    source: int
    name: str
    kind: Literal["trees", "conllu", "text"]
    items: list[Any]


class _Result(NamedTuple):
    source: int
    sentences: int
    skipped: Counter[str]
    profile: Any
    """A table with a row for each sentence, or else their `Tally`."""


def _parts(source: Profilable) -> Iterator[tuple[Any, list[Any]]]:
    """A source's kind with each run of its sentences. Reading them is left to the workers."""
    if isinstance(source, Dataset):
        if missing := set(schema.TREE) - set(source.column_names):
            raise LingprofError(f"The dataset has no column {min(missing)}. Use `parse` first.")
        trees = (
            checked(Tree.from_row(row), "The dataset") for row in rows_of(source) if row["heads"]
        )
        return (("trees", chunk) for chunk in chunks(trees, _CHUNK))
    if is_conllu(source):
        return (("conllu", chunk) for chunk in chunks(read_blocks(source), _CHUNK))
    if format_of(source):
        raise LingprofError(f"{source} is a table. Give CoNLL-U, or text with a sentence a line.")
    return (("text", chunk) for chunk in chunks(named_sentences(source), _TEXT_CHUNK))


@dataclass
class _Profiler:
    """The batch function, which is the same in every kind of worker."""

    level: Level
    suite: Suite
    parser: str | Parser
    skips: bool

    @cached_property
    def _parser(self) -> Parser:
        return load_parser(self.parser, language=self.suite.language)

    def __call__(self, batch: _Chunk) -> _Result:
        skipped = Counter[str]()
        trees = batch.items
        if batch.kind == "conllu":
            trees = list(trees_in(batch.name, batch.items, skipped if self.skips else None))
        elif batch.kind == "text":
            trees = list(parse_named(batch.items, self._parser))
        if self.level == "document":
            return _Result(batch.source, len(trees), skipped, definitions.Tally(map(Syntax, trees)))
        labels = {
            "id": [tree.id for tree in trees],
            "file": [batch.name] * len(trees),
            "text": [tree.text for tree in trees],
        }
        values = [
            self.suite.counts(syntax) | definitions.sentence_features(syntax)
            for syntax in map(Syntax, trees)
        ]
        return _Result(batch.source, len(trees), skipped, _table(labels, values))


def _checked(
    results: Iterator[_Result], names: list[str], skipped: Counter[str] | None
) -> Iterator[_Result]:
    """The results that hold a sentence. A source with none is refused."""
    empty = dict(enumerate(names))
    with tqdm(desc="Profiling", unit=" sentences", delay=5) as progress:
        for result in results:
            if skipped is not None:
                skipped += result.skipped
            if result.sentences:
                empty.pop(result.source, None)
                progress.update(result.sentences)
                yield result
    if empty:
        raise LingprofError(f"{empty[min(empty)]} holds no valid sentence. Check the file.")


def _with_unique_ids(results: Iterator[_Result]) -> Iterator[pa.Table]:
    seen: dict[int, int] = {}
    for table in (result.profile for result in results):
        ids = [unique_id(name, seen) for name in table["id"].to_pylist()]
        yield table.set_column(0, "id", [ids])


def _documents(results: Iterator[_Result], names: list[str]) -> Iterator[pa.Table]:
    def documents() -> Iterator[tuple[str, dict[str, float]]]:
        for source, parts in groupby(results, attrgetter("source")):
            whole = definitions.Tally()
            for part in parts:
                whole.extend(part.profile)
            yield names[source], definitions.document_features(whole)

    for chunk in chunks(documents(), _CHUNK):
        yield _table({"id": [name for name, _ in chunk]}, [values for _, values in chunk])


def _table(labels: dict[str, list[str]], rows: Sequence[dict[str, Any]]) -> pa.Table:
    """A column for each label, and for each value that any row has; 0 where a row lacks it."""
    position = {name: index for index, name in enumerate(set().union(*rows))}
    matrix = np.zeros((len(rows), len(position)))
    for line, values in zip(matrix, rows, strict=True):
        line.put(list(map(position.__getitem__, values)), list(values.values()))
    return pa.table([*labels.values(), *matrix.T], names=[*labels, *position])


def _widened(path: Path, features: Features) -> pa.Table:
    with pa.OSFile(str(path)) as file:
        table = pa.ipc.open_stream(file).read_all()
    path.unlink()
    present, zeros = set(table.column_names), np.zeros(len(table))
    columns = {name: table[name] if name in present else zeros for name in features}
    return pa.table(columns).cast(features.arrow_schema)

"""Parse users' texts and text files."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from datasets import Dataset
from tqdm.auto import tqdm

from lingprof.configs import schema
from lingprof.io.rows import chunks, from_rows
from lingprof.io.text import plain_name, read_lines
from lingprof.languages.en.sentences import split_sentences
from lingprof.languages.en.words import compose
from lingprof.parsers.base import Parser, checked
from lingprof.parsers.registry import load_parser
from lingprof.ud.trees import Tree

log = logging.getLogger(__name__)

_CHUNK = 1000


def parse(
    texts: Iterable[str],
    parser: str | Parser = "builtin",
    *,
    language: str | None = None,
    device: str | None = None,
) -> Dataset:
    """A row with a tree for each text, which is taken as one sentence, by default in English."""
    if isinstance(texts, str):
        texts = [texts]
    numbered = ((str(number), text) for number, text in enumerate(texts, 1))
    return tree_rows(parse_in_chunks(numbered, load_parser(parser, device, language)))


def tree_rows(trees: Iterable[Tree]) -> Dataset:
    columns = {name: schema.SENTENCES[name] for name in ("id", "text", *schema.TREE)}
    rows = ({"id": tree.id, "text": tree.text} | tree.columns() for tree in trees)
    return from_rows(rows, schema.features_of(columns))


def named_sentences(path: str | Path, split: bool = False) -> Iterator[tuple[str, str]]:
    """An id and a text for each non-blank line, or with `split` for each sentence of each line."""
    stem = plain_name(path).stem
    lines = ((number, compose(line)) for number, line in enumerate(read_lines(path), 1))
    return (
        (f"{stem}-{number}.{index}" if split else f"{stem}-{number}", text)
        for number, line in lines
        if line
        for index, text in enumerate(split_sentences(line) if split else [line], 1)
    )


def parse_in_chunks(sentences: Iterable[tuple[str, str]], parser: Parser) -> Iterator[Tree]:
    with tqdm(desc="Parsing", unit=" sentences", delay=2) as progress:
        for chunk in chunks(sentences, _CHUNK):
            yield from parse_named(chunk, parser)
            progress.update(len(chunk))


def parse_named(sentences: list[tuple[str, str]], parser: Parser) -> Iterator[Tree]:
    """Each (id, text) as a tree. One that the parser fails on is named and left out."""
    for (name, _), tree in zip(sentences, parser.parse([t for _, t in sentences]), strict=True):
        if not tree:
            log.warning("Left out %s, which %s could not parse.", name, parser.name)
            continue
        tree.id = name
        yield checked(tree, parser.name)

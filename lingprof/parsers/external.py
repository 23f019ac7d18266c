"""What stands between users' text and a parser that this project did not write."""

import logging
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from lingprof.errors import LingprofError
from lingprof.io.rows import chunks
from lingprof.languages.spelling import compose
from lingprof.ud.trees import Tree, join_pieces
from lingprof.ud.validity import fault_in

log = logging.getLogger(__name__)

PIECE_CHARACTERS = 1500
_BATCH = 32
_FAILURES_IN_A_ROW = 10

Words = Sequence[Mapping[str, Any]]
"""A sentence's words, each with the keys that Stanza and Trankit give it."""


class ParseError(Exception):
    """The parser failed on a batch, perhaps because of one text in it."""


class ExternalParser(ABC):
    """Keeps empty and long text from a parser, and one bad text from ending a run."""

    name: str
    language: str
    version: str

    def __init__(self) -> None:
        self._in_pieces: set[str] = set()
        self._failures = 0

    @abstractmethod
    def analyse(self, texts: list[str]) -> list[Words | None]:
        """Each text's words as one sentence, or None where it has too many subwords for that."""

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        texts = [compose(sentence) for sentence in sentences]
        if not all(texts):
            raise LingprofError("An empty sentence cannot be parsed. Leave out blank texts.")
        short = sorted({text for text in texts if len(text) <= PIECE_CHARACTERS}, key=len)
        trees: dict[str, Tree] = {}
        for batch in chunks(short, _BATCH):
            trees.update(zip(batch, self._parse_batch(batch), strict=True))
        trees |= {text: self._in_halves(text) for text in set(texts) - trees.keys()}
        return [Tree(**trees[text].columns(), text=text) for text in texts]

    def fits(self, tree: Tree) -> bool:
        return tree.text not in self._in_pieces

    def _parse_batch(self, texts: list[str]) -> list[Tree]:
        try:
            analyses = self.analyse(texts)
            trees = [None if words is None else _tree(words) for words in analyses]
        except ParseError as error:
            if len(texts) > 1:
                middle = len(texts) // 2
                return self._parse_batch(texts[:middle]) + self._parse_batch(texts[middle:])
            self._failures += 1
            if self._failures == _FAILURES_IN_A_ROW:
                raise LingprofError(
                    f"{self.name} failed on {self._failures} sentences in a row: {error}\n"
                    f"Run `lingprof parser setup {self.name}` again, or try --device cpu."
                ) from None
            log.warning("%s failed on %r: %s", self.name, texts[0][:60], error)
            return [Tree.unparsed(texts[0])]
        self._failures = 0
        return [tree or self._in_halves(text) for text, tree in zip(texts, trees, strict=True)]

    def _in_halves(self, text: str) -> Tree:
        self._in_pieces.add(text)
        parts = textwrap.wrap(
            text, min(len(text) * 2 // 3, PIECE_CHARACTERS), break_on_hyphens=False
        )
        pieces = [self._parse_batch([part])[0] for part in parts]
        return join_pieces(pieces, text) if all(pieces) else Tree.unparsed(text)


def _tree(words: Words) -> Tree:
    def column(key: str) -> list[str]:
        return [word.get(key) or "_" for word in words]

    heads = [word.get("head", -1) for word in words]
    tokens, lemmas, upos, xpos, feats = map(column, ("text", "lemma", "upos", "xpos", "feats"))
    tree = Tree(tokens, lemmas, upos, xpos, feats, heads, column("deprel"))
    if fault := fault_in(tree):
        raise ParseError(f"its analysis is not one tree: {fault}")
    return tree

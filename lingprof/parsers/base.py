"""What every parser offers, and the cache in front of it."""

from collections.abc import Sequence
from typing import Any, Protocol

from lingprof.io.cache import Memo
from lingprof.ud.trees import Tree
from lingprof.version import __version__


class Parser(Protocol):
    """Whatever gives trees. Every function that takes a parser's name takes one of these."""

    name: str
    language: str
    version: str
    """Changes whenever the parser's analyses could. Signatures and the cache rest on it."""

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        """A tree for each non-empty text, taken as one sentence; `Tree.unparsed` if it fails."""

    def fits(self, tree: Tree) -> bool:
        """Whether the sentence was short enough to be parsed in one piece."""


def judge_id(parser: Parser) -> str:
    """The parser as a signature names it."""
    return f"{parser.name}@{parser.version}"


def parse_cached(parser: Parser, sentences: Sequence[str]) -> list[tuple[Tree, bool]]:
    """Each sentence's tree and whether it fitted. Only sentences new to this parser are parsed.

    A failure is not kept, so the next evaluation tries again.
    """

    def parse(new: list[str]) -> list[dict[str, Any] | None]:
        return [
            tree.columns() | {"text": tree.text, "fits": parser.fits(tree)} if tree else None
            for tree in parser.parse(new)
        ]

    rows = Memo("parses", parser.name, parser.version, __version__).map(parse, sentences)
    return [
        (Tree.from_row(row), row["fits"]) if row else (Tree.unparsed(sentence), True)
        for sentence, row in zip(sentences, rows, strict=True)
    ]

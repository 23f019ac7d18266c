"""What every parser offers, and how one is chosen by name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from lingprof.cache import Memo
from lingprof.conllu import SUFFIXES
from lingprof.errors import LingprofError
from lingprof.parsers.builtin import BuiltinParser
from lingprof.parsers.given import GivenTrees
from lingprof.parsers.stanza_parser import StanzaParser
from lingprof.parsers.trankit.parser import TrankitParser
from lingprof.trees import Tree
from lingprof.version import __version__

_EXTERNAL = {"trankit": TrankitParser, "stanza": StanzaParser}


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


def load_parser(
    parser: str | Path | Parser = "builtin", device: str | None = None, language: str | None = None
) -> Parser:
    """The parser that `--parser` would name, or `parser` itself.

    One that does not read `language` is refused. Without a language, English is assumed.
    """
    if isinstance(parser, str | Path):
        parser = _named(str(parser), device, language or "en")
    if language not in (None, parser.language):
        raise LingprofError(
            f"The parser {parser.name} reads {parser.language!r}, not the suite's {language!r}. "
            "Use --parser trankit, stanza or FILE.conllu, or count_* columns with --parser stored."
        )
    return parser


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


def _named(name: str, device: str | None, language: str) -> Parser:
    kind, _, folder = name.partition(":")
    if name == "builtin":
        return BuiltinParser(device=device)
    if kind in _EXTERNAL:
        return _EXTERNAL[kind](language, Path(folder).expanduser() if folder else None, device)
    if name.lower().endswith(SUFFIXES):
        return GivenTrees(Path(name), language)
    if (Path(name) / "model.safetensors").is_file():
        return BuiltinParser(Path(name), device)
    raise LingprofError(
        f"Unknown parser {name!r}. Use builtin, trankit, stanza, a .conllu file or a folder "
        "written by `lingprof parser train`; `evaluate` also takes stored."
    )

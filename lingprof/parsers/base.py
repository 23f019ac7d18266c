"""What every parser offers, and how one is chosen by name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from lingprof.cache import Memo
from lingprof.errors import LingprofError
from lingprof.parsers.builtin import BuiltinParser
from lingprof.trees import Tree
from lingprof.version import __version__


class Parser(Protocol):
    name: str
    language: str
    version: str
    """Changes whenever the parser's analyses could. Signatures and the cache rest on it."""

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        """One tree for each non-empty text, taken as a single sentence."""

    def fits(self, tree: Tree) -> bool:
        """Whether the sentence was short enough to be parsed in one piece."""


def load_parser(
    parser: str | Path | Parser = "builtin", device: str | None = None, language: str | None = None
) -> Parser:
    """The built-in parser, the one that `parser train` left in a folder, or `parser` itself.

    One that does not read `language` is refused.
    """
    if parser == "builtin":
        parser = BuiltinParser(device=device)
    elif isinstance(parser, str | Path):
        if not (Path(parser) / "model.safetensors").is_file():
            raise LingprofError(
                f"Unknown parser {str(parser)!r}. Use builtin or a folder written by "
                "`lingprof parser train`; `evaluate` also takes stored."
            )
        parser = BuiltinParser(Path(parser), device)
    if language not in (None, parser.language):
        raise LingprofError(
            f"The parser {parser.name} reads {parser.language!r}, not the suite's {language!r}. "
            "Parse elsewhere: bring CoNLL-U, or count_* columns for `evaluate --parser stored`."
        )
    return parser


def parse_cached(parser: Parser, sentences: Sequence[str]) -> list[tuple[Tree, bool]]:
    """Each sentence's tree and whether it fitted. Only sentences new to this parser are parsed."""

    def parse(new: list[str]) -> list[dict[str, object]]:
        return [t.columns() | {"text": t.text, "fits": parser.fits(t)} for t in parser.parse(new)]

    memo = Memo("parses", parser.name, parser.version, __version__)
    return [(Tree.from_row(row), row["fits"]) for row in memo.map(parse, sentences)]

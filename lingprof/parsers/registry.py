"""Choose a parser by its name."""

from pathlib import Path

from lingprof.errors import LingprofError
from lingprof.io.text import plain_name
from lingprof.parsers.base import Parser
from lingprof.parsers.given import GivenTrees
from lingprof.parsers.neural.parser import BuiltinParser
from lingprof.parsers.neural.saved import WEIGHTS_FILE
from lingprof.parsers.stanza_parser import StanzaParser
from lingprof.parsers.trankit.parser import TrankitParser
from lingprof.ud.conllu import SUFFIXES

_EXTERNAL = {"trankit": TrankitParser, "stanza": StanzaParser}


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


def _named(name: str, device: str | None, language: str) -> Parser:
    kind, _, folder = name.partition(":")
    if name == "builtin":
        return BuiltinParser(device=device)
    if kind in _EXTERNAL:
        return _EXTERNAL[kind](language, Path(folder).expanduser() if folder else None, device)
    if plain_name(name).suffix.lower() in SUFFIXES:
        return GivenTrees(Path(name), language)
    if (Path(name) / WEIGHTS_FILE).is_file():
        return BuiltinParser(Path(name), device)
    raise LingprofError(
        f"Unknown parser {name!r}. Use builtin, trankit, stanza, a .conllu file or a folder "
        "written by `lingprof parser train`; `evaluate` also takes stored."
    )

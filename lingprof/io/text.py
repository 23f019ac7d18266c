"""Text files, and the spelling under which two sentences count as the same."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from lingprof.errors import LingprofError

MAX_ROW_CHARACTERS = 1_000_000
_NOT_WORD = re.compile(r"\W+")


def read_lines(path: str | Path) -> Iterator[str]:
    """The lines of a UTF-8 file, with or without a BOM, whatever its line endings."""
    try:
        with Path(path).open(encoding="utf-8-sig", errors="surrogateescape") as file:
            lines = iter(lambda: file.readline(MAX_ROW_CHARACTERS + 1), "")
            for number, line in enumerate(lines, 1):
                if len(line) > MAX_ROW_CHARACTERS:
                    raise LingprofError(
                        f"{path}, line {number}: longer than the limit of "
                        f"{MAX_ROW_CHARACTERS:,} characters. Put one record on each line."
                    )
                if "\0" in line or not (line.isascii() or is_unicode(line)):
                    raise LingprofError(
                        f"{path}, line {number}: not UTF-8 text. Save the file as UTF-8 "
                        '(in a spreadsheet, as "CSV UTF-8").'
                    )
                yield line
    except OSError as error:
        raise LingprofError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def is_unicode(text: str) -> bool:
    """Whether `text` is free of lone surrogates, which no file format can store."""
    return re.search("[\ud800-\udfff]", text) is None


def read_sentences(path: str | Path) -> Iterator[tuple[int, str]]:
    """Each line's number and its text, trimmed and with accents composed."""
    for number, line in enumerate(read_lines(path), 1):
        yield number, unicodedata.normalize("NFC", line.strip())


def sentence_key(text: str) -> str:
    """`text` case-folded and reduced to its word characters."""
    return _NOT_WORD.sub("", unicodedata.normalize("NFC", text).casefold())

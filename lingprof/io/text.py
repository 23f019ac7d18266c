"""Text files, plain or compressed."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from lingprof.errors import LingprofError

MAX_ROW_CHARACTERS = 1_000_000
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def plain_name(path: str | Path) -> Path:
    """The name that a file would have once it is unpacked: `a.csv` for `a.csv.gz`."""
    path = Path(path)
    return path.with_suffix("") if path.suffix.lower() in _OPENERS else path


def open_file(path: str | Path, mode: str, **options: Any) -> IO[Any]:
    """`open`, through the compression that the file's extension names."""
    file: IO[Any] = _OPENERS.get(Path(path).suffix.lower(), open)(path, mode, **options)
    return file


@contextmanager
def reading(path: str | Path, mode: str, **options: Any) -> Iterator[IO[Any]]:
    try:
        with open_file(path, mode, **options) as file:
            yield file
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short"
        raise LingprofError(f"Cannot read {path}: {cause}. Check the path and the file.") from error


def read_lines(path: str | Path) -> Iterator[str]:
    """The lines of a UTF-8 file, with or without a BOM, whatever its line endings."""
    with reading(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_ROW_CHARACTERS + 1), ""), 1):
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


def is_unicode(text: str) -> bool:
    """Whether `text` is free of lone surrogates, which no file format can store."""
    return re.search("[\ud800-\udfff]", text) is None

"""Hashes that are the same on every machine, for identities, seeds and cache keys."""

import hashlib
import json
from pathlib import Path


def digest(*parts: object) -> str:
    """A SHA-256 of JSON values that is the same on every machine."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def hash64(*parts: object) -> int:
    """`digest` as a non-negative integer that fits a signed 64-bit column."""
    return int(digest(*parts)[:16], 16) >> 1


def text_digest(path: Path) -> str:
    """`file_digest`, whichever line endings git gave the file."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

"""The record of what a dataset folder holds. It lives in the card's YAML, under `lingprof`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from huggingface_hub import DatasetCard
from pydantic import BaseModel, Field, ValidationError

from lingprof.errors import LingprofError, first_line
from lingprof.io.hashing import digest
from lingprof.io.text import read_lines

FORMAT_VERSION = 1
CARD_FILE = "README.md"
SUITE_FILE = "suite.yaml"
SPLIT_FILE = r"\w+/\w+(\.\w+)*-[0-9a-f]{12}\.parquet"

# Besides treebank names, what a split's `sources` can hold.
PAPER = "paper"
USER = "user"

Key = tuple[str, str]


class Split(BaseModel):
    """One Parquet file. Its name holds its hash, so a file never changes once written."""

    file: str = Field(pattern=f"^{SPLIT_FILE}$")
    sha256: str
    rows: int
    columns: int
    size: int
    sources: list[str] = []
    """Whose text it holds or may quote, which decides the licence."""
    about: dict[str, Any] = {}
    """What it was made from, so that other settings are never mixed into it."""


class Manifest(BaseModel):
    format: int = FORMAT_VERSION
    suite: str | None = None
    configs: dict[str, dict[str, Split]] = {}

    def splits(self, config: str) -> dict[str, Split]:
        return self.configs.get(config, {})

    def get(self, config: str, split: str) -> Split | None:
        return self.splits(config).get(split)

    def put(self, config: str, split: str, entry: Split) -> None:
        self.configs.setdefault(config, {})[split] = entry

    def remove(self, config: str, split: str) -> None:
        self.splits(config).pop(split, None)
        self.configs = {name: splits for name, splits in self.configs.items() if splits}

    def entries(self) -> Iterator[tuple[Key, Split]]:
        for config, splits in self.configs.items():
            for split, entry in splits.items():
                yield (config, split), entry

    def files(self) -> set[str]:
        return {entry.file for _, entry in self.entries()}

    def sources(self) -> set[str]:
        return {source for _, entry in self.entries() for source in entry.sources}


def read_card(path: Path, label: str | None = None) -> DatasetCard:
    try:
        return DatasetCard("".join(read_lines(path)))
    except (yaml.YAMLError, ValueError, TypeError) as error:
        raise LingprofError(
            f"{label or path}: the card's YAML is damaged ({first_line(error)}). Undo the edit."
        ) from error


def manifest_of(card: DatasetCard, label: str) -> Manifest | None:
    """The card's manifest, or None where lingprof did not write the card."""
    content = card.data.get("lingprof")
    if not isinstance(content, dict):
        return None
    if isinstance(version := content.get("format"), int) and version > FORMAT_VERSION:
        raise LingprofError(
            f"{label} has format version {version}, and this lingprof reads up to "
            f"{FORMAT_VERSION}. Upgrade lingprof."
        )
    try:
        return Manifest.model_validate(content)
    except ValidationError as error:
        where = ".".join(map(str, error.errors()[0]["loc"]))
        raise LingprofError(
            f"{label}: lingprof.{where} in the card is damaged. Undo the edit."
        ) from error


def split_name(name: str) -> str:
    """`name` in the characters that a split name may have."""
    slug = re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")
    if not slug or len(slug) > 80 or slug == "all" or not name.isascii():
        return f"{slug[:80]}_{digest(name)[:8]}".lstrip("_")
    return slug

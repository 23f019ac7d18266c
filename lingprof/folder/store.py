"""Read and write a dataset folder.

A write adds files under new names, replaces the card in one rename, and then deletes the files that
the card no longer lists. So a reader sees the old dataset or the new one, and a kill loses nothing.
"""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from datasets import Dataset, DatasetDict, Features
from filelock import FileLock
from huggingface_hub import DatasetCard

from lingprof.configs.schema import CONFIGS
from lingprof.errors import LingprofError
from lingprof.folder import DEFAULT_FOLDER
from lingprof.folder.card import render_card
from lingprof.folder.manifest import (
    CARD_FILE,
    SPLIT_FILE,
    SUITE_FILE,
    Manifest,
    Split,
    manifest_of,
    read_card,
)
from lingprof.io.hashing import file_digest
from lingprof.io.rows import from_tables, tables_of
from lingprof.suites.suite import Suite, default_suite, read_suite

# Hidden, so `load_dataset` passes over it, and never listed in the card, so never published.
PRIVATE = ".lingprof"
_ROW_GROUP_ROWS = 10_000
_ROW_GROUP_BYTES = 40_000_000


class DatasetFolder:
    """A dataset folder, which need not exist yet. It holds the results of one suite."""

    def __init__(self, path: str | Path = DEFAULT_FOLDER, suite: Suite | None = None) -> None:
        self.path = Path(path)
        self.private = self.path / PRIVATE
        self._lock: FileLock | None = None
        self._pending: Manifest | None = None
        manifest = self.manifest()
        self.suite = suite or (
            read_suite(self.path / SUITE_FILE) if manifest.suite else default_suite()
        )
        self._check_suite(manifest)

    def card(self) -> DatasetCard | None:
        path = self.path / CARD_FILE
        return read_card(path) if path.exists() else None

    def manifest(self) -> Manifest:
        """What the folder holds now; within `editing`, with the changes made so far."""
        if self._pending is not None:
            return self._pending
        card = self.card()
        manifest = manifest_of(card, str(self.path)) if card else None
        foreign_suite = (self.path / SUITE_FILE).exists() and not self.private.exists()
        if manifest is None and (card or foreign_suite or self.path.is_file()):
            raise LingprofError(
                f"{self.path} is not a lingprof dataset folder, and writing one there would "
                "replace files. Name a new folder with --dataset."
            )
        return manifest or Manifest()

    def checked_file(self, entry: Split) -> Path:
        path = self.path / entry.file
        if not path.is_file() or file_digest(path) != entry.sha256:
            raise LingprofError(
                f"{path} is missing or was changed outside lingprof. Restore it, or drop its split "
                "with `lingprof remove CONFIG SPLIT` and make it again."
            )
        return path

    def read(self, config: str, split: str, columns: list[str] | None = None) -> Dataset:
        with self.reading():
            if not (entry := self.manifest().get(config, split)):
                raise LingprofError(f"{self.path} has no split {split!r} in {config}.")
            with pq.ParquetFile(self.checked_file(entry)) as file:
                features = Features.from_arrow_schema(file.schema_arrow)
                features = Features({name: features[name] for name in columns or features})
                batches = file.iter_batches(2000, columns=list(features))
                return from_tables((batch.select(list(features)) for batch in batches), features)

    def read_config(self, config: str, columns: list[str] | None = None) -> DatasetDict:
        with self.reading():
            splits = self.manifest().splits(config)
            return DatasetDict({split: self.read(config, split, columns) for split in splits})

    @contextmanager
    def editing(self, repo_id: str | None = None) -> Iterator[Manifest]:
        """Hold the folder's lock, and commit what is written inside as one change.

        Decide what to write inside the block: another command may have changed the folder before.
        """
        if self._pending is not None:
            yield self._pending
            return
        self.private.mkdir(parents=True, exist_ok=True)
        with self._locked():
            (self.private / ".gitignore").write_text("*\n", encoding="utf-8")
            manifest = self.manifest()
            self._check_suite(manifest)
            self._pending = manifest
            try:
                yield manifest
                self._commit(manifest, repo_id)
            finally:
                self._pending = None
                self._delete_unlisted()

    def write(
        self,
        config: str,
        split: str,
        rows: Dataset,
        sources: Iterable[str] = (),
        about: dict[str, Any] | None = None,
    ) -> None:
        """Add or replace a split. One without rows is removed, since it would not load."""
        with self.editing() as manifest:
            if not len(rows):
                manifest.remove(config, split)
                return
            scratch = self.private / "writing"
            size = min(_ROW_GROUP_ROWS, _ROW_GROUP_BYTES * len(rows) // (rows.data.nbytes + 1) + 1)
            options = {"compression": "zstd", "write_page_index": True}
            with pq.ParquetWriter(scratch, rows.features.arrow_schema, **options) as writer:
                for table in tables_of(rows, size):
                    writer.write_table(table.combine_chunks())
            sha256 = file_digest(scratch)
            entry = Split(
                file=f"{config}/{split}-{sha256[:12]}.parquet",
                sha256=sha256,
                rows=len(rows),
                columns=rows.num_columns,
                size=scratch.stat().st_size,
                sources=sorted(set(sources)),
                about=dict(sorted((about or {}).items())),
            )
            self._install(scratch, entry.file)
            manifest.put(config, split, entry)

    def adopt(self, config: str, split: str, entry: Split, file: Path) -> None:
        """Add or replace a split by copying another folder's file."""
        with self.editing() as manifest:
            shutil.copyfile(file, self.private / "writing")
            self._install(self.private / "writing", entry.file)
            manifest.put(config, split, entry)

    def write_text(self, name: str, text: str) -> None:
        """Replace a small file in one rename. Call it within `editing`."""
        (self.private / "writing").write_text(text, encoding="utf-8", newline="\n")
        self._install(self.private / "writing", name)

    def _commit(self, manifest: Manifest, repo_id: str | None) -> None:
        if not manifest.configs and manifest.suite is None:
            return
        manifest.suite = self.suite.id
        entry = manifest.get("scores", "by_model")
        scores = pq.read_table(self.checked_file(entry)).to_pylist() if entry else []
        card = render_card(manifest, self.suite, scores, self.card(), repo_id)
        self.write_text(SUITE_FILE, self.suite.to_yaml())
        self.write_text(CARD_FILE, card.content)

    def _install(self, scratch: Path, name: str) -> None:
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        (self.path / name).parent.mkdir(exist_ok=True)
        scratch.replace(self.path / name)

    def _delete_unlisted(self) -> None:
        (self.private / "writing").unlink(missing_ok=True)
        listed = self.manifest().files()
        for folder in filter(Path.is_dir, (self.path / config for config in CONFIGS)):
            for path in folder.iterdir():
                name = f"{folder.name}/{path.name}"
                if name not in listed and re.fullmatch(SPLIT_FILE, name):
                    path.unlink()
            if not any(folder.iterdir()):
                folder.rmdir()

    def _locked(self) -> FileLock:
        self._lock = self._lock or FileLock(self.private / "lock")
        return self._lock

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Keep writers from deleting a file in use. A read-only copy has no writers."""
        if os.access(self.private, os.W_OK):
            with self._locked():
                yield
        else:
            yield

    def _check_suite(self, manifest: Manifest) -> None:
        if manifest.suite not in (None, self.suite.id):
            raise LingprofError(
                f"{self.path} holds results of the suite {manifest.suite}, not {self.suite.id}. "
                "Name another folder with --dataset."
            )

"""Find the runs in whatever a user names: a table, a folder or a Hub id."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from datasets import Dataset

from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.evaluation.inputs import read_generations
from lingprof.folder.hub import HubDataset, is_hub_id
from lingprof.folder.manifest import (
    CARD_FILE,
    PAPER,
    USER,
    manifest_of,
    read_card,
    split_name,
)
from lingprof.folder.store import DatasetFolder
from lingprof.io.tables.extensions import FORMATS
from lingprof.suites.suite import Suite
from lingprof.workflows.folders import open_folder


@dataclass(frozen=True)
class Run:
    name: str
    split: str
    rows: Dataset
    sources: Collection[str]


@dataclass(frozen=True)
class TableFiles:
    """Table files that make one run."""

    name: str
    paths: list[Path]


def locate(source: str) -> DatasetFolder | TableFiles:
    path = Path(source)
    if path.is_dir():
        card = path / CARD_FILE
        if card.is_file() and manifest_of(read_card(card), source):
            return DatasetFolder(path)
        names = [
            str(file.relative_to(path).as_posix()) for file in path.rglob("*") if file.is_file()
        ]
        return TableFiles(path.resolve().name, [path / name for name in _tables(source, names)])
    if path.exists() or path.suffix.lower() in FORMATS or not is_hub_id(source):
        return TableFiles(path.stem, [path])
    hub = HubDataset(source)
    if hub.manifest:
        return hub.folder(["generations"])
    return TableFiles(hub.repo_id, [hub.download(name) for name in _tables(source, hub.files)])


def stored_runs(folder: DatasetFolder, only: Collection[str] | None = None) -> list[Run]:
    runs = [
        Run(entry.about["name"], split, folder.read("generations", split), entry.sources)
        for split, entry in folder.manifest().splits("generations").items()
        if only is None or split in only
    ]
    if not runs:
        raise LingprofError(
            f"{folder.path} has no generations. Name a file to evaluate, or add some with "
            "`lingprof generate MODEL` or `lingprof build paper-generations`."
        )
    return runs


def outside_runs(
    found: DatasetFolder | TableFiles, suite: Suite, name: str | None, columns: Mapping[str, str]
) -> list[Run]:
    if isinstance(found, TableFiles):
        run = name or found.name
        source = found.paths[0] if len(found.paths) == 1 else found.paths
        rows = read_generations(source, suite, default_model=run, name=name, columns=columns)
        from_paper = any(map(schema.is_from_paper, rows.unique("settings")))
        return [Run(run, split_name(run), rows, [PAPER if from_paper else USER])]
    runs = stored_runs(found)
    if name is None and not columns:
        return runs
    if name and len(runs) > 1:
        raise LingprofError(f"--name names one run, and the source has {len(runs)}. Leave it out.")
    return [
        Run(
            name or run.name,
            split_name(name) if name else run.split,
            read_generations(run.rows, suite, default_model=run.name, name=name, columns=columns),
            run.sources,
        )
        for run in runs
    ]


def _tables(source: str, names: Collection[str]) -> list[str]:
    """The table files of a folder or repository that lingprof did not write."""
    tables = sorted(
        name
        for name in names
        if Path(name).suffix.lower() in FORMATS and not any(p[0] == "." for p in Path(name).parts)
    )
    if any(name.endswith(".arrow") for name in names):
        raise LingprofError(
            f"{source} was written by `save_to_disk`. Write it with `to_parquet`, "
            "or pass the loaded dataset to `lingprof.evaluate`."
        )
    if not tables:
        raise LingprofError(f"{source} holds no CSV, TSV, JSON or Parquet file. Check the path.")
    return [name for name in tables if name.startswith("generations/")] or tables


def gather(
    source: str | None,
    dataset: Path,
    suite_file: Path | None,
    hub_id: str | None,
    name: str | None,
    columns: Mapping[str, str],
) -> tuple[DatasetFolder, list[Run]]:
    """The folder to write to, and the runs in `source`: by default that folder's generations."""
    found = locate(source) if source else None
    folder = open_folder(dataset, suite_file, hub_id)
    if isinstance(found, DatasetFolder):
        if (suite_file or hub_id) and found.suite.id != folder.suite.id:
            raise LingprofError(
                f"{source} has its own suite, {found.suite.id}. Do not name another."
            )
        folder = DatasetFolder(dataset, found.suite)
    return folder, outside_runs(found or folder, folder.suite, name, columns)

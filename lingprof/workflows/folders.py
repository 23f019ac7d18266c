"""Open the dataset folder that a command names, perhaps starting it from one on the Hub."""

import logging
from pathlib import Path

from lingprof.errors import LingprofError
from lingprof.folder.hub import HubDataset
from lingprof.folder.results import read_scores, update_scores
from lingprof.folder.store import DatasetFolder
from lingprof.suites.corpus import CorpusFigures
from lingprof.suites.loading import load_suite
from lingprof.workflows.syncing import read_shared, versions_of, write_shared

log = logging.getLogger(__name__)


def open_folder(
    path: Path, suite_file: Path | None = None, hub_id: str | None = None
) -> DatasetFolder:
    """A folder under its own suite, the suite in a file, or that of a Hub dataset."""
    if suite_file and hub_id:
        raise LingprofError("--from brings its own suite. Leave out --suite.")
    if hub_id:
        return start_from(hub_id, str(path))
    return DatasetFolder(path, load_suite(suite_file) if suite_file else None)


def start_from(reference: str, path: str) -> DatasetFolder:
    """The folder at `path`, given the suite, prompts and scores of a Hub dataset at one commit."""
    hub = HubDataset(reference)
    configs = ["prompts", "scores"]
    if CorpusFigures.shipped(hub.folder(()).suite) is None:
        configs.append("sentences")
    remote = hub.folder(configs)
    folder = DatasetFolder(path, remote.suite)
    remote_scores = read_scores(remote)
    theirs = versions_of(remote.manifest(), remote_scores)
    with folder.editing() as manifest:
        shared = read_shared(folder, hub.repo_id)
        ours = versions_of(manifest, read_scores(folder))
        taken = {}
        for unit, version in theirs.items():
            config, name = unit.split("/")
            if config not in configs:
                continue
            if config == "scores":
                if ours.get(unit) not in (None, version, shared.versions.get(unit)):
                    continue
                taken[name] = remote_scores[name]
            elif ours.get(unit) in (None, version):
                entry = remote.manifest().configs[config][name]
                pinned = entry.model_copy(update={"about": entry.about | {"from": str(hub)}})
                folder.adopt(config, name, pinned, remote.checked_file(entry))
            else:
                raise LingprofError(
                    f"{folder.path} has other {unit} than {hub}. Name a new folder with --dataset."
                )
            shared.versions[unit] = version
        update_scores(folder, taken)
        write_shared(folder, hub.repo_id, shared)
    log.info("Starting from %s.", hub)
    return folder

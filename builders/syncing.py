"""Three-way comparison of a folder with a Hub dataset, and starting from one.

The unit is a split, or one evaluation's scores. The folder remembers the version of each unit that
both sides last shared, which tells whose copy has changed since.
"""

import logging
from collections.abc import Mapping

from pydantic import BaseModel, TypeAdapter

from lingprof.errors import LingprofError
from lingprof.folder.hub import HubDataset
from lingprof.folder.manifest import Manifest
from lingprof.folder.results import Scores, read_scores, update_scores
from lingprof.folder.store import PRIVATE, DatasetFolder
from lingprof.suites.figures import CorpusFigures
from lingprof.text import digest

log = logging.getLogger(__name__)

_RECORD = f"{PRIVATE}/synced.json"

Versions = dict[str, str]


class Shared(BaseModel):
    """What a folder knows of one Hub dataset."""

    versions: Versions = {}
    proposed: set[str] = set()
    """Versions sent in pull requests, which may have been merged since."""


_ALL_SHARED = TypeAdapter(dict[str, Shared])


def versions_of(manifest: Manifest, scores: Mapping[str, Scores]) -> Versions:
    """Each unit's version, by `config/split` or `scores/evaluation`."""
    # Built splits name their content, since its bytes can differ between library versions.
    versions = {
        f"{config}/{split}": entry.about.get("content", entry.sha256)
        for (config, split), entry in manifest.entries()
        if config != "scores"
    }
    return versions | {f"scores/{name}": digest(rows) for name, rows in scores.items()}


def _read_all(folder: DatasetFolder) -> dict[str, Shared]:
    path = folder.path / _RECORD
    return _ALL_SHARED.validate_json(path.read_bytes()) if path.is_file() else {}


def read_shared(folder: DatasetFolder, repo_id: str) -> Shared:
    return _read_all(folder).get(repo_id, Shared())


def write_shared(folder: DatasetFolder, repo_id: str, shared: Shared) -> None:
    with folder.editing():
        record = _ALL_SHARED.dump_json(_read_all(folder) | {repo_id: shared})
        folder.write_text(_RECORD, record.decode())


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

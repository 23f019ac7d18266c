"""Publish a dataset folder to the Hub, in one commit of what changed."""

import logging
import shutil
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow.parquet as pq
from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token

from lingprof.errors import LingprofError
from lingprof.folder import DEFAULT_FOLDER
from lingprof.folder.card import NOTES_MARKER, notes_of
from lingprof.folder.hub import HubDataset, MissingDatasetError, hub_errors, is_hub_id
from lingprof.folder.licences import licence_of
from lingprof.folder.manifest import CARD_FILE, PAPER, SUITE_FILE, Manifest
from lingprof.folder.results import Scores, read_scores, update_scores
from lingprof.folder.store import DatasetFolder
from lingprof.io.rows import scratch_path
from lingprof.workflows.syncing import (
    Shared,
    read_shared,
    units_to_send,
    versions_of,
    write_shared,
)

log = logging.getLogger(__name__)

VIEWER_SPLITS = 30
VIEWER_COLUMNS = 1000
_HARMLESS_FILES = {".gitattributes", CARD_FILE, "LICENSE"}


@dataclass
class Publication:
    """What was sent, or on a dry run what would be sent to an empty repository."""

    repo_id: str
    license: str = ""
    uploaded: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    kept_on_hub: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    url: str | None = None


def publish(
    repo_id: str,
    dataset: str | Path = DEFAULT_FOLDER,
    *,
    dry_run: bool = False,
    private: bool = False,
    pull_request: bool = False,
    include_paper: bool = False,
    overwrite: bool = False,
) -> Publication:
    """Merge a dataset folder into the Hub dataset `repo_id`, which is created if it is new.

    Splits that only the Hub has are kept. One that both sides changed is refused unless
    `overwrite`. Splits with the 2024 paper's unlicensed text need `include_paper`.
    """
    if not is_hub_id(repo_id) or "@" in repo_id:
        raise LingprofError(f"{repo_id!r} is not a Hub id. Write it as user/name.")
    folder, result = DatasetFolder(dataset), Publication(repo_id)
    with folder.reading():
        manifest = _checked(folder)
        for (config, split), entry in list(manifest.entries()):
            if PAPER in entry.sources and not include_paper:
                manifest.remove(config, split)
                result.left_out.append(f"{config}/{split}")
        if not manifest.configs:
            raise LingprofError(
                f"{folder.path} holds only the 2024 paper's sentences, which state no licence. "
                "Add a run of your own, or pass --include-paper."
            )
        scores = read_scores(folder)
        ours = versions_of(manifest, scores)
        hub = None if dry_run else _existing(repo_id, private, pull_request)
        staging = _staging(folder, hub)
        before = staging.manifest() if hub and hub.manifest else Manifest()
        theirs = versions_of(before, read_scores(staging) if before.configs else {})
        shared = read_shared(folder, repo_id) if theirs else Shared()
        changed = units_to_send(ours, theirs, shared, overwrite)
        _stage(staging, folder, before, changed, scores, repo_id)

    after = staging.manifest()
    _warn_of_viewer_limits(after)
    result.license = licence_of(after.sources(), staging.suite)
    result.kept_on_hub = [u for u in theirs if theirs[u] != ours.get(u) and u not in changed]
    result.deleted = sorted(before.files() - after.files())
    result.uploaded = sorted(after.files() - before.files())
    result.uploaded += [name for name in (CARD_FILE, SUITE_FILE) if _differs(staging, hub, name)]
    if dry_run:
        return result
    if result.uploaded:
        hub = hub or _create(repo_id, private)
        result.url = _commit(hub, staging, result, changed, pull_request)
    if pull_request:
        shared.proposed |= {ours[unit] for unit in changed}
    landed = theirs if pull_request else theirs | {unit: ours[unit] for unit in changed}
    shared.versions |= {
        unit: version for unit, version in ours.items() if landed.get(unit) == version
    }
    write_shared(folder, repo_id, shared)
    return result


def _checked(folder: DatasetFolder) -> Manifest:
    """The manifest, once every file is whole and each config's splits share their columns."""
    manifest = folder.manifest()
    if not manifest.configs:
        raise LingprofError(
            f"{folder.path} holds nothing to publish. Name a folder with --dataset."
        )
    for config, splits in manifest.configs.items():
        schemas = [pq.read_schema(folder.checked_file(entry)) for entry in splits.values()]
        if any(not schema.equals(schemas[0]) for schema in schemas):
            raise LingprofError(f"The splits of {config} differ in their columns. Make them again.")
    return manifest


def _existing(repo_id: str, private: bool, pull_request: bool) -> HubDataset | None:
    if get_token() is None:
        raise LingprofError(
            "Publishing needs a Hugging Face token. Run `hf auth login`, or set HF_TOKEN."
        )
    try:
        hub = HubDataset(repo_id)
    except MissingDatasetError:
        if pull_request:
            raise
        return None
    if private and not hub.private:
        raise LingprofError(
            f"{repo_id} exists and is public, so --private cannot hold. Make it private in its "
            "settings on the Hub, or choose another name."
        )
    if hub.manifest is None and set(hub.files) - _HARMLESS_FILES:
        raise LingprofError(
            f"{repo_id} holds a dataset that is not lingprof's. Choose another name."
        )
    return hub


def _create(repo_id: str, private: bool) -> HubDataset:
    with hub_errors(repo_id):
        HfApi().create_repo(repo_id, repo_type="dataset", private=private)
    return HubDataset(repo_id)


def _staging(folder: DatasetFolder, hub: HubDataset | None) -> DatasetFolder:
    """A scratch folder with the Hub's card and scores, or else with this folder's card."""
    (path := scratch_path()).mkdir()
    card = hub.card if hub and hub.manifest else folder.card()
    assert card is not None
    if hub and hub.manifest:
        if hub.manifest.suite != folder.suite.id:
            raise LingprofError(
                f"{hub.repo_id} holds results of the suite {hub.manifest.suite}, not "
                f"{folder.suite.id}. Choose another name."
            )
        for entry in hub.manifest.splits("scores").values():
            (path / entry.file).parent.mkdir(exist_ok=True)
            shutil.copyfile(hub.download(entry.file), path / entry.file)
    # What a person wrote on the Hub outranks this folder's notes.
    on_hub = hub.card if hub else None
    written = on_hub.text.strip() if on_hub and hub and not hub.manifest else notes_of(on_hub)
    notes = written or notes_of(folder.card())
    content = f"---\n{card.data.to_yaml()}\n---\n{NOTES_MARKER}\n{notes}"
    (path / CARD_FILE).write_text(content, encoding="utf-8")
    return DatasetFolder(path, folder.suite)


def _stage(
    staging: DatasetFolder,
    folder: DatasetFolder,
    before: Manifest,
    changed: list[str],
    scores: dict[str, Scores],
    repo_id: str,
) -> None:
    local = folder.manifest()
    with staging.editing(repo_id) as manifest:
        manifest.configs = before.model_copy(deep=True).configs
        units = [unit.split("/") for unit in changed]
        for config, split in units:
            if config != "scores":
                entry = local.configs[config][split]
                staging.adopt(config, split, entry, folder.path / entry.file)
        update_scores(staging, {name: scores[name] for config, name in units if config == "scores"})
    for config in {config for config, _ in units}:
        if len({entry.columns for entry in manifest.splits(config).values()}) > 1:
            raise LingprofError(
                f"{config} has other columns here than on the Hub, so it would not load. "
                "Use the same lingprof version and treebanks as the Hub's dataset."
            )


def _differs(staging: DatasetFolder, hub: HubDataset | None, name: str) -> bool:
    if hub is None or name not in hub.files:
        return True
    return hub.download(name).read_bytes() != (staging.path / name).read_bytes()


def _commit(
    hub: HubDataset,
    staging: DatasetFolder,
    result: Publication,
    changed: list[str],
    pull_request: bool,
) -> str:
    operations: list[CommitOperationAdd | CommitOperationDelete] = [
        *(CommitOperationAdd(name, staging.path / name) for name in result.uploaded),
        *(CommitOperationDelete(name) for name in result.deleted if name in hub.files),
    ]
    configs = Counter(unit.split("/")[0] for unit in changed)
    advice = "The Hub takes a commit whole or not at all, and your folder is unchanged. Run again."
    with hub_errors(hub.repo_id, advice):
        commit = HfApi().create_commit(
            hub.repo_id,
            operations,
            repo_type="dataset",
            commit_message=f"Update {', '.join(configs) or 'the card'}",
            commit_description="\n".join(changed),
            parent_commit=hub.commit,
            create_pr=pull_request,
        )
    return commit.pr_url or commit.commit_url


def _warn_of_viewer_limits(manifest: Manifest) -> None:
    for config, splits in manifest.configs.items():
        sizes = {
            "splits": (len(splits), VIEWER_SPLITS),
            "columns": (max(entry.columns for entry in splits.values()), VIEWER_COLUMNS),
        }
        for what, (size, limit) in sizes.items():
            if size >= 0.9 * limit:
                log.warning(
                    "%s has %d %s, and the Hub's viewer shows a config of at most %d. "
                    "`load_dataset` has no such limit.",
                    *(config, size, what, limit),
                )

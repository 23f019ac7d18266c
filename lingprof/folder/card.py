"""Render a folder's `README.md` from the template in `dataset_cards/`."""

import re
from importlib.resources import files
from typing import Any

from huggingface_hub import DatasetCard, DatasetCardData

from lingprof.configs import schema
from lingprof.evaluation.formats import decimal, percent
from lingprof.evaluation.leaderboard import boards, describe_settings
from lingprof.folder.licences import licence_of
from lingprof.folder.manifest import PAPER, SPLIT_FILE, USER, Manifest, Split
from lingprof.io.hashing import digest
from lingprof.suites.suite import Suite
from lingprof.ud.profile import DISTRIBUTIONS, SENTENCE_FEATURES

NOTES_MARKER = "<!-- lingprof rewrites the text above this line, and keeps what you add below. -->"
_SPLIT_ORDER = ("train", "validation", "test", "zero_shot", *schema.SCORE_LEVELS)
_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M")


def render_card(
    manifest: Manifest,
    suite: Suite,
    scores: list[dict[str, Any]],
    previous: DatasetCard | None = None,
    repo_id: str | None = None,
) -> DatasetCard:
    """The card for a folder's contents. Metadata and notes that a person added are kept."""
    configs = {
        config: dict(sorted(manifest.splits(config).items(), key=_split_order))
        for config in sorted(manifest.configs, key=_config_order)
    }
    sources = manifest.sources()
    total = sum(entry.rows for _, entry in manifest.entries())
    defaults = {
        "pretty_name": f"Linguistic profiling of language models ({suite.name})",
        "tags": ["lingprof", "linguistic-profiling", "universal-dependencies"],
        "task_categories": ["text-generation"],
    }
    earlier = previous.data.to_dict() if previous else {}
    foreign = _foreign_splits(earlier)
    # Sizes that `push_to_hub` recorded for a config of ours would fail `load_dataset`'s checks.
    infos = _listed(earlier.pop("dataset_info", None))
    if infos := [info for info in infos if info.get("config_name") not in configs]:
        earlier["dataset_info"] = infos
    computed = {
        "language": [suite.language],
        "license": licence_of(sources, suite),
        "size_categories": [_SIZES[min(max(len(str(total)) - 3, 0), len(_SIZES) - 1)]],
        "configs": [
            _config(name, configs.get(name, {}), foreign.get(name, []), default=index == 0)
            for index, name in enumerate(configs | foreign)
        ],
        "lingprof": manifest.model_copy(update={"configs": configs}).model_dump(),
    }
    metadata: dict[str, Any] = defaults | earlier | computed
    metadata = {key: metadata[key] for key in [*defaults, *sorted(metadata.keys() - defaults)]}
    card: DatasetCard = DatasetCard.from_template(
        DatasetCardData(**metadata),
        template_str=(files("lingprof.dataset_cards") / "card.md.jinja").read_text("utf-8"),
        title=metadata["pretty_name"],
        licence=metadata["license"],
        suite=suite,
        contents=configs,
        foreign=foreign,
        row_meanings=schema.CONFIGS,
        columns={config: column_meanings(config, suite) for config in configs},
        boards=boards(scores),
        describe_settings=describe_settings,
        treebanks={name: bank for name, bank in suite.treebanks.items() if name in sources},
        has_paper=PAPER in sources,
        has_user_text=USER in sources,
        location=repo_id or "path/to/this/folder",
        published=repo_id is not None,
        text=_markdown_text,
        percent=percent,
        decimal=decimal,
        notes=NOTES_MARKER + "\n" + notes_of(previous),
    )
    return card


def notes_of(card: DatasetCard | None) -> str:
    return card.text.partition(NOTES_MARKER)[2].strip("\n") if card else ""


def column_meanings(config: str, suite: Suite) -> dict[str, str]:
    """What each of a config's columns holds."""
    meanings = {name: meaning for name, (_, meaning) in schema.COLUMNS.get(config, {}).items()}
    if config in ("sentences", "sentences_all", "evaluations"):
        meanings |= {f"count_{name}": p.count.describe() for name, p in suite.properties.items()}
    if config in ("sentences", "sentences_all"):
        meanings |= SENTENCE_FEATURES | DISTRIBUTIONS
    return meanings


def _foreign_splits(metadata: dict[str, Any]) -> dict[str, list[dict[str, Any]]]:
    """By config, the card's splits that another tool added, such as `push_to_hub`."""
    foreign: dict[str, list[dict[str, Any]]] = {}
    for config in _listed(metadata.get("configs")):
        data_files = _listed(config.get("data_files"))
        if not all(isinstance(entry, dict) for entry in data_files):
            data_files = [{"split": "train", "path": data_files}]
        for entry in data_files:
            if not re.fullmatch(SPLIT_FILE, str(entry["path"])):
                foreign.setdefault(config["config_name"], []).append(entry)
    return foreign


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _config(
    name: str, splits: dict[str, Split], foreign: list[dict[str, Any]], default: bool
) -> dict[str, Any]:
    # `load_dataset` keys its cache on this entry, so the entry must change with the contents.
    content = digest([entry.sha256 for entry in splits.values()])[:16]
    return {
        "config_name": name,
        **({"default": True} if default else {}),
        "description": f"Content {content}",
        "data_files": [{"split": split, "path": entry.file} for split, entry in splits.items()]
        + foreign,
    }


def _config_order(config: str) -> tuple[int, str]:
    return [*schema.CONFIGS, config].index(config), config


def _split_order(item: tuple[str, Split]) -> tuple[int, str]:
    return [*_SPLIT_ORDER, item[0]].index(item[0]), item[0]


def _markdown_text(value: object) -> str:
    """A name that a user chose, as inert text in a Markdown table cell."""
    line = " ".join(str(value).split())
    return re.sub(r"[\\`*_\[\]<>|&$~]|:(?=//)", lambda match: f"&#{ord(match[0])};", line)

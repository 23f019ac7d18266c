"""Add a run to a folder's `generations`, or extend one."""

from collections.abc import Sequence
from typing import Any

from lingprof.configs import schema
from lingprof.folder.manifest import split_name
from lingprof.folder.results import discard, evaluations_of, name_taken
from lingprof.folder.store import DatasetFolder
from lingprof.generation.backend import Backend
from lingprof.generation.runs import drawn_samples
from lingprof.io.cache import Memo
from lingprof.io.rows import from_rows, joined, rows_of, where
from lingprof.workflows.build import prompts_in


def add_run(
    folder: DatasetFolder,
    backend: Backend,
    *,
    name: str | None,
    shots: Sequence[int],
    samples: int,
    properties: Sequence[str] | None,
    overwrite: bool,
) -> str:
    """Draw the samples that the run still lacks, and return its split's name."""
    name = name or backend.name
    split = split_name(name)
    wanted = {folder.suite.property_named(typed) for typed in properties or folder.suite.properties}
    by_split = prompts_in(folder, shots)
    prompts = joined(by_split)
    prompts = where(prompts, [prompt in wanted for prompt in prompts["property"][:]])
    entries = {name: folder.manifest().configs["prompts"][name] for name in by_split}
    about: dict[str, Any] = {
        "name": name,
        "settings": backend.identity(),
        "prompts": {name: entry.about["content"] for name, entry in entries.items()},
    }
    origin = next((e.about["from"] for e in entries.values() if "from" in e.about), None)

    done = set() if overwrite else {row["id"] for row in _earlier_rows(folder, split, about)}
    journal = Memo("generations", str(folder.path.resolve()), name, backend.identity())
    drawing = drawn_samples(backend, prompts, folder.suite, samples, name, done, journal, origin)
    with drawing as new, folder.editing() as manifest:
        if overwrite:
            discard(folder, "generations", split)
        rows = {row["id"]: row for row in [*rows_of(new), *_earlier_rows(folder, split, about)]}
        sources = {source for entry in entries.values() for source in entry.sources}
        if earlier := manifest.get("generations", split):
            sources |= set(earlier.sources)
            about["prompts"] = dict(sorted((earlier.about["prompts"] | about["prompts"]).items()))
        order = list(folder.suite.properties)
        ordered = sorted(
            rows.values(),
            key=lambda row: (
                row["shots"],
                order.index(row["property"]),
                row["target"],
                row["sample"],
            ),
        )
        features = schema.features_of(schema.GENERATIONS)
        folder.write("generations", split, from_rows(ordered, features), sources, about)
    return split


def _earlier_rows(folder: DatasetFolder, split: str, about: dict[str, Any]) -> list[dict[str, Any]]:
    """The run's stored rows. A run of that name with other settings is refused."""
    entry = folder.manifest().get("generations", split)
    if entry is None and not evaluations_of(folder, split):
        return []
    if entry is None or entry.about["name"] != about["name"] or "settings" not in entry.about:
        raise name_taken(about["name"], "outputs from another source")
    # Stopping early changes no judged sentence, so a run that does not record it takes either.
    settings = {"early_stop": about["settings"].get("early_stop")} | entry.about["settings"]
    for key, value in about["settings"].items():
        if (stored := settings.get(key)) != value:
            raise name_taken(about["name"], f"{key} {stored!r} rather than {value!r}")
    for name, content in about["prompts"].items():
        if entry.about["prompts"].get(name, content) != content:
            raise name_taken(about["name"], f"other {name} prompts")
    return list(rows_of(folder.read("generations", split)))

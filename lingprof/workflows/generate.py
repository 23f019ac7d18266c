"""Add a run to a folder's `generations`, or extend one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from datasets import Dataset

from lingprof.configs import schema
from lingprof.configs.runs import RunIdentity
from lingprof.folder.results import discard, evaluations_of, name_taken, run_split
from lingprof.folder.store import DatasetFolder
from lingprof.generation.backend import QUICK_SAMPLES, SAMPLES, Backend
from lingprof.generation.runs import drawn_samples, samples_for
from lingprof.io.cache import Memo
from lingprof.io.rows import from_rows, joined, rows_of, where
from lingprof.io.spelling import tidy
from lingprof.suites.suite import Suite
from lingprof.workflows.build import prompts_in


class Selection(NamedTuple):
    """Which of a suite's prompts to answer, and how often. What is None goes by the suite."""

    shots: Sequence[int] | None = None
    samples: int | None = None
    properties: Sequence[str] | None = None
    quick: bool = False

    def samples_for(self, suite: Suite) -> int:
        return samples_for(suite, self.samples or (QUICK_SAMPLES if self.quick else SAMPLES))

    def prompts(self, folder: DatasetFolder) -> dict[str, Dataset]:
        """By their split of `prompts`."""
        suite = folder.suite
        names = {suite.property_named(typed) for typed in self.properties or ()}
        items = suite.quick_items if self.quick else suite.items
        wanted = {str(i) for i in items if not names or names & {bound.name for bound in i.bounds}}
        by_split = prompts_in(folder, self.shots or ([0] if self.quick else suite.shots))
        return {
            s: where(p, map(wanted.__contains__, p["constraint"][:])) for s, p in by_split.items()
        }


def add_run(
    folder: DatasetFolder, backend: Backend, selection: Selection, name: str | None, overwrite: bool
) -> str:
    """Draw the samples that the run still lacks, and return its split's name."""
    name, by_split = tidy(name or backend.name), selection.prompts(folder)
    prompts, samples = joined(by_split), selection.samples_for(folder.suite)
    entries = {name: folder.manifest().configs["prompts"][name] for name in by_split}
    about: dict[str, Any] = {
        "name": name,
        "settings": backend.identity(),
        "prompts": {name: entry.about["content"] for name, entry in entries.items()},
    }
    origin = next((e.about["from"] for e in entries.values() if "from" in e.about), None)

    held = [] if overwrite else _earlier_rows(folder, about)
    done, settings = {row["id"] for row in held}, {row["settings"] for row in held}
    journal = Memo("outputs", name, backend.identity())
    drawing = drawn_samples(
        backend, prompts, folder.suite, samples, name, done, journal, origin, settings
    )
    with drawing as new, folder.editing() as manifest:
        split = run_split(folder, name)
        if overwrite:
            discard(folder, "generations", split)
        if not len(new):
            return split
        rows = {row["id"]: row for row in [*rows_of(new), *_earlier_rows(folder, about)]}
        sources = {source for entry in entries.values() for source in entry.sources}
        if earlier := manifest.get("generations", split):
            sources |= set(earlier.sources)
            about["prompts"] = dict(sorted((earlier.about["prompts"] | about["prompts"]).items()))
        order = {item.id: place for place, item in enumerate(folder.suite.items)}
        ordered = sorted(
            rows.values(),
            key=lambda row: (
                row["shots"],
                order[row["prompt_id"].rpartition("-")[0]],
                row["sample"],
            ),
        )
        features = schema.features_of(schema.GENERATIONS)
        folder.write("generations", split, from_rows(ordered, features), sources, about)
    return split


def _earlier_rows(folder: DatasetFolder, about: dict[str, Any]) -> list[dict[str, Any]]:
    """The run's stored rows. A run of that name with other settings is refused."""
    entry = folder.manifest().get("generations", split := run_split(folder, about["name"]))
    if entry is None and not evaluations_of(folder, split):
        return []
    if entry is None or "settings" not in entry.about:
        raise name_taken(about["name"], "outputs from another source")
    stored, wanted = (RunIdentity(a["name"], a["settings"]) for a in (entry.about, about))
    if difference := stored.difference(wanted):
        raise name_taken(about["name"], difference)
    for name, content in about["prompts"].items():
        if entry.about["prompts"].get(name, content) != content:
            raise name_taken(about["name"], f"other {name} prompts")
    return list(rows_of(folder.read("generations", split)))

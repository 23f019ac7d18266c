"""Judge runs, and keep their evaluations and scores in a folder."""

import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from datasets import Dataset, DatasetDict

from lingprof.errors import LingprofError
from lingprof.evaluation.judging import STORED, judge, load_judge
from lingprof.evaluation.scores import score
from lingprof.folder import schema
from lingprof.folder.manifest import USER, Split, split_name
from lingprof.folder.results import discard, evaluations_of, name_taken, update_scores
from lingprof.folder.store import DatasetFolder
from lingprof.leaderboard import comparable_part
from lingprof.rows import joined, rows_of
from lingprof.text import digest
from lingprof.workflows.build import corpus_figures, open_folder, sentences_in, treebanks_in
from lingprof.workflows.runs import Run, locate, outside_runs

log = logging.getLogger(__name__)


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


def evaluate_runs(
    folder: DatasetFolder,
    runs: Sequence[Run],
    parser: str = "builtin",
    *,
    fluency: str | None = None,
    overwrite: bool = False,
    device: str | None = None,
) -> tuple[DatasetDict, DatasetDict]:
    """Judge and score the runs, store both in one change, and return evaluations and scores."""
    loaded = load_judge(parser, folder.suite, device)
    if parser == STORED:
        runs = _with_stored_counts(runs)
    before = folder.manifest()
    for run in () if overwrite else runs:
        _check_extends(folder, run)
    figures = corpus_figures(folder)
    add_fluency = _fluency_step(folder, fluency, device) if fluency else None
    judged = [judge(run.rows, loaded, folder.suite, figures, run.name) for run in runs]
    judged = [add_fluency(rows) for rows in judged] if add_fluency else judged

    evaluations, scores = DatasetDict(), {}
    with folder.editing() as manifest:
        is_checked = not overwrite and manifest == before
        for run, rows in zip(runs, judged, strict=True):
            try:
                if not is_checked:
                    _check_extends(folder, run)
            except LingprofError:
                if not overwrite:
                    raise
                discard(folder, "generations", run.split)
            signed = comparable_part(rows[0]["signature"])
            split, earlier = _split_for(folder, run, rows[0]["judge"], signed)
            about = {
                "name": run.name,
                "signature": signed,
                "as_is": "sentence" in run.rows.features,
            }
            if earlier and not fluency and earlier.about.get("fluency"):
                if earlier.rows == len(rows):
                    rows = folder.read("evaluations", split)
                else:
                    log.warning(
                        "%s has new rows. Pass --fluency again to keep that score.", run.name
                    )
            about["fluency"] = rows[0]["fluency_model"]
            folder.write("evaluations", split, rows, _sources(folder, run, rows), about)
            evaluations[split] = rows
            scores[split] = score(rows, folder.suite, figures, label=split)
        update_scores(
            folder,
            {
                split: {level: list(rows_of(rows)) for level, rows in levels.items()}
                for split, levels in scores.items()
            },
        )
    levels = {
        level: joined(each[level] for each in scores.values()) for level in schema.SCORE_LEVELS
    }
    return evaluations, DatasetDict(levels)


def _sources(folder: DatasetFolder, run: Run, evaluations: Dataset) -> set[str]:
    """A user's file that copies corpus sentences brings their treebanks' terms with it."""
    if USER in run.sources and True in evaluations.unique("is_copy"):
        return {*run.sources, *(treebanks_in(folder) or folder.suite.treebanks)}
    return set(run.sources)


def _with_stored_counts(runs: Sequence[Run]) -> Sequence[Run]:
    counted = [run for run in runs if run.rows.data["stored_counts"].null_count < len(run.rows)]
    if counted and len(counted) < len(runs):
        skipped = {run.name for run in runs} - {run.name for run in counted}
        log.warning("Left out for want of stored counts: %s.", ", ".join(sorted(skipped)))
    return counted or runs


def _check_extends(folder: DatasetFolder, run: Run) -> None:
    """Refuse a run that lacks any output which the folder holds under its name."""
    manifest = folder.manifest()
    held = [("evaluations", split) for split in evaluations_of(folder, run.split)]
    held += [("generations", run.split)] if manifest.get("generations", run.split) else []
    for config, split in held:
        columns = ["model", "prompt_id", "output"]
        as_is = manifest.configs[config][split].about.get("as_is", False)
        if as_is != ("sentence" in run.rows.features):
            raise name_taken(run.name, "its own sentences" if as_is else "extracted sentences")
        columns += ["sentence"] * as_is
        if not _contents(folder.read(config, split, columns)) <= _contents(
            run.rows.select_columns(columns)
        ):
            raise name_taken(run.name, "other outputs")


def _contents(rows: Dataset) -> Counter[int]:
    return Counter(hash(tuple((v or "").strip() for v in row.values())) for row in rows_of(rows))


def _split_for(
    folder: DatasetFolder, run: Run, judge_name: str, signed: str
) -> tuple[str, Split | None]:
    """`run.judge`, or a longer name where another version of the judge has that one."""
    split = f"{run.split}.{split_name(judge_name)}"
    earlier = folder.manifest().get("evaluations", split)
    if earlier and earlier.about["signature"] != signed:
        split += f"_{digest(signed)[:8]}"
    return split, folder.manifest().get("evaluations", split)


def _fluency_step(
    folder: DatasetFolder, model: str, device: str | None
) -> Callable[[Dataset], Dataset]:
    from lingprof.perplexity.fluency import add_fluency
    from lingprof.perplexity.scorer import Scorer

    scorer = Scorer(model, device=device)
    reference = sentences_in(folder, "sentences_all", ["id", "text"])
    return partial(add_fluency, model=scorer, reference=reference)

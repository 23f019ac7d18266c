"""Judge runs, and keep their evaluations and scores in a folder."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from datasets import Dataset, DatasetDict

from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.evaluation.judging import judge
from lingprof.evaluation.scores import score
from lingprof.evaluation.signatures import comparable_part
from lingprof.folder.manifest import USER, Split, split_name
from lingprof.folder.results import discard, evaluations_of, name_taken, update_scores
from lingprof.folder.store import DatasetFolder
from lingprof.io.hashing import digest
from lingprof.io.rows import joined, rows_of
from lingprof.parsers.base import Parser
from lingprof.workflows.build import corpus_figures, sentences_in, treebanks_in
from lingprof.workflows.runs import Run

log = logging.getLogger(__name__)


def evaluate_runs(
    folder: DatasetFolder,
    runs: Sequence[Run],
    parser: Parser | None,
    *,
    fluency: str | None = None,
    overwrite: bool = False,
    device: str | None = None,
) -> tuple[DatasetDict, DatasetDict]:
    """Judge and score the runs, store both in one change, and return evaluations and scores.

    Without a parser, the counts that the runs bring are the judge.
    """
    runs = runs if parser else _with_stored_counts(runs)
    before = folder.manifest()
    for run in () if overwrite else runs:
        _check_extends(folder, run)
    corpus = corpus_figures(folder)
    add_fluency = _fluency_step(folder, fluency, device) if fluency else None
    judged = [judge(run.rows, parser, folder.suite, corpus, run.name) for run in runs]
    judged = [add_fluency(rows) for rows in judged] if add_fluency else judged

    evaluations = DatasetDict()
    with folder.editing() as manifest:
        is_checked = not overwrite and manifest == before
        for run, rows in zip(runs, judged, strict=True):
            if not is_checked:
                _make_room(folder, run, overwrite)
            evaluations |= _store(folder, run, rows)
        scores = {
            split: score(rows, folder.suite, corpus, label=split)
            for split, rows in evaluations.items()
        }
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


def _make_room(folder: DatasetFolder, run: Run, overwrite: bool) -> None:
    """With `overwrite`, drop what is stored under the run's name unless the run extends it."""
    try:
        _check_extends(folder, run)
    except LingprofError:
        if not overwrite:
            raise
        discard(folder, "generations", run.split)


def _store(folder: DatasetFolder, run: Run, rows: Dataset) -> dict[str, Dataset]:
    """The split as it is stored. Rows that were rated for fluency before keep that rating."""
    signed = comparable_part(rows[0]["signature"])
    split, earlier = _split_for(folder, run, rows[0]["judge"], signed)
    if earlier and earlier.about.get("fluency") and not rows[0]["fluency_model"]:
        if earlier.rows == len(rows):
            rows = folder.read("evaluations", split)
        else:
            log.warning("%s has new rows. Pass --fluency again to keep that score.", run.name)
    about = {
        "name": run.name,
        "signature": signed,
        "as_is": "sentence" in run.rows.features,
        "fluency": rows[0]["fluency_model"],
    }
    folder.write("evaluations", split, rows, _sources(folder, run, rows), about)
    return {split: rows}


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
    from lingprof.perplexity.fluency import rate_fluency, reference_pool
    from lingprof.perplexity.scorer import Scorer

    scorer = Scorer(model, device=device)
    reference = sentences_in(folder, "sentences_all", ["text"])
    return partial(rate_fluency, scorer=scorer, pool=reference_pool(reference))

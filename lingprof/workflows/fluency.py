"""Rate a run's fluency, or carry over the ratings that a folder already has for it."""

import logging
from collections.abc import Callable
from functools import partial

from datasets import Dataset

from lingprof.folder.results import evaluations_of, run_split
from lingprof.folder.store import DatasetFolder
from lingprof.io.rows import Batch, as_batch, map_batches, rows_of
from lingprof.workflows.build import sentences_in

log = logging.getLogger(__name__)

_COLUMNS = ["fluency", "fluency_model"]


def fluency_step(
    folder: DatasetFolder, model: str | None, device: str | None
) -> Callable[[Dataset, str], Dataset]:
    """A function from a run's evaluations and its name to those rows with their fluency."""
    if model is None:
        return partial(_carried_over, folder)
    from lingprof.perplexity.fluency import rate_fluency, reference_pool
    from lingprof.perplexity.scorer import Scorer

    scorer = Scorer(model, device=device)
    pool = reference_pool(sentences_in(folder, "sentences_all", ["text"]))
    return lambda rows, name: rate_fluency(rows, scorer, pool)


def _carried_over(folder: DatasetFolder, rows: Dataset, name: str) -> Dataset:
    """A rating belongs to a sentence, whatever its verdict. A rate needs every sentence's."""
    entries = folder.manifest().splits("evaluations")
    splits = evaluations_of(folder, run_split(folder, name))
    if not (rated := [split for split in splits if entries[split].about.get("fluency")]):
        return rows
    model = entries[rated[-1]].about["fluency"]
    earlier = (
        r for s in rated for r in rows_of(folder.read("evaluations", s, ["sentence", *_COLUMNS]))
    )
    known = {row["sentence"]: row for row in earlier if row["fluency_model"] == model}
    known.setdefault(None, {"fluency_model": model})

    def carry(batch: Batch) -> Batch:
        return as_batch((known.get(sentence, {}) for sentence in batch["sentence"]), _COLUMNS)

    if not known.keys() >= set(rows["sentence"][:]):
        log.warning("%s has new sentences. Pass --fluency again to keep that score.", name)
    return map_batches(rows, carry, rows.features)

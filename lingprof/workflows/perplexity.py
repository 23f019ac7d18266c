"""Keep perplexity scores and their regressions in a folder."""

import heapq
import logging
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from datasets import Dataset, DatasetDict

from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.folder.manifest import PAPER, USER, Split, split_name
from lingprof.folder.results import discard, name_taken
from lingprof.folder.store import DatasetFolder
from lingprof.io.hashing import digest
from lingprof.io.rows import from_rows, rows_of, tables_of
from lingprof.io.workers import Workers
from lingprof.perplexity.inputs import choose, read_source
from lingprof.workflows.build import sentences_in, treebanks_in

if TYPE_CHECKING:
    from lingprof.perplexity.scorer import Scorer

log = logging.getLogger(__name__)


def add_scores(
    folder: DatasetFolder,
    scorer: "Scorer",
    source: Path | None,
    *,
    sample: int | None,
    lengths: Collection[int] | None,
    seed: int,
    surprisal: bool,
    column: str | None,
    skipped: Counter[str] | None,
    workers: Workers,
    name: str | None,
    overwrite: bool,
) -> tuple[str, Dataset]:
    """Score chosen sentences, and merge them into the split for this model, source and settings."""
    from lingprof.perplexity.scoring import score_sentences

    if source is None:
        sentences = read_source(sentences_in(folder, "sentences_all", ["id", "text", *schema.TREE]))
        sources = treebanks_in(folder)
    else:
        sentences = read_source(source, column, skipped)
        sources = {PAPER if any(map(schema.is_from_paper, sentences.unique("settings"))) else USER}
    options = [scorer.convention, scorer.masking, scorer.precision]
    parts = [scorer.name, source.stem if source else "corpus"]
    parts += [option for option in options if option not in ("subword", "fp32")]
    split = split_name(name) if name else ".".join(map(split_name, parts))
    identity = sentences.select_columns(["id", "text", "heads", "upos", "deprels"])
    about = scorer.settings | {
        "source": digest([digest(t.to_pydict()) for t in tables_of(identity)])
    }
    if not overwrite:
        _earlier(folder, split, about)

    scored = score_sentences(scorer, choose(sentences, sample, lengths, seed), surprisal, workers)
    for reason, n in Counter(filter(None, scored["reason"][:])).items():
        log.warning("%d without a score: %s.", n, reason)
    with folder.editing() as manifest:
        if overwrite:
            discard(folder, "perplexity", split)
        earlier = _earlier(folder, split, about)
        rows = (
            from_rows(_merged(scored, folder.read("perplexity", split)), scored.features)
            if earlier
            else scored
        )
        folder.write("perplexity", split, rows, sources, about)
        if manifest.get("perplexity", split) != earlier:
            discard(folder, "regressions", split)
    return split, scored


def store_regressions(folder: DatasetFolder, parser: str, seed: int) -> DatasetDict:
    from lingprof.perplexity.regression import regress

    if not (scored := folder.read_config("perplexity")):
        raise LingprofError(
            f"{folder.path} has no scores. Run `lingprof perplexity score MODEL` first."
        )
    results = regress(scored, parser=parser, language=folder.suite.language, seed=seed)
    with folder.editing():
        for split, rows in results.items():
            folder.write("regressions", split, rows)
    return results


def _earlier(folder: DatasetFolder, split: str, about: dict[str, Any]) -> Split | None:
    entry = folder.manifest().get("perplexity", split)
    if entry and (differing := [key for key in about if entry.about.get(key) != about[key]]):
        raise name_taken(split, f"another {differing[0]}")
    return entry


def _merged(new: Dataset, old: Dataset) -> Iterator[dict[str, Any]]:
    """Both sets of rows in the source's order. A sentence once drawn at random stays so."""
    position = itemgetter("position")
    for _, group in groupby(heapq.merge(rows_of(new), rows_of(old), key=position), position):
        rows = list(group)
        yield rows[0] | {
            "is_random": any(row["is_random"] for row in rows),
            "surprisal": rows[0]["surprisal"] or rows[-1]["surprisal"],
        }

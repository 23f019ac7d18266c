"""Score texts: rows of the `perplexity` config, or a row for each word."""

import json
import logging
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any, get_args

import pyarrow as pa
from datasets import Dataset, Features
from tqdm.auto import tqdm
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from lingprof.errors import check_choice
from lingprof.io.rows import Batch, apply_to_table, as_batch, from_tables, tables_of
from lingprof.io.workers import Workers
from lingprof.perplexity.choices import Convention, Level, Masking, Precision, Unit
from lingprof.perplexity.inputs import (
    Cutting,
    Texts,
    choose,
    open_texts,
    unscored_rows,
    with_own_columns,
)
from lingprof.perplexity.scorer import Scored, Scorer
from lingprof.perplexity.words import FEATURES as WORD_FEATURES
from lingprof.perplexity.words import word_rows
from lingprof.ud.trees import word_of_character

log = logging.getLogger(__name__)

# Large enough that sorting by length leaves little padding, small enough to bound memory.
_SORT_WINDOW = 8192
_BATCHES_A_WORKER = 8
_ADDED = ("log_perplexity", "log_prob", "n_subwords", "reason", "surprisal", "model", "settings")


def score_perplexity(
    model: str | Path | PreTrainedModel,
    source: Texts,
    *,
    level: Level = "sentence",
    unit: Unit = "nats",
    split: bool | None = None,
    context: str | None = None,
    stride: int | None = None,
    language: str = "en",
    convention: Convention = "standard",
    masking: Masking = "subword",
    precision: Precision = "fp32",
    sample: int | None = None,
    lengths: Collection[int] | None = None,
    seed: int = 0,
    surprisal: bool = False,
    column: str | None = None,
    tokenizer: PreTrainedTokenizerBase | None = None,
    revision: str | None = None,
    device: str | None = None,
    batch_tokens: int | None = None,
    num_proc: int | None = None,
    ray_address: str | None = None,
) -> Dataset:
    """A row with `log_prob` and `log_perplexity` for each sentence, in the source's order.

    `source` is a table with a text in each row, a list of sentences, or the path of a file or a
    folder. A table's own columns come first. At the `level` "document" a row is a whole text, and
    at "word" it is a word with its `surprisal`. `model` is a Hub name, a folder or a model in
    memory. The options are `lingprof perplexity score`'s.
    """
    check_choice("level", level, get_args(Level))
    check_choice("unit", unit, get_args(Unit))
    sources, cutting = open_texts(source, column), Cutting(level, split, context, language)
    sentences = choose(unscored_rows(sources, cutting), sample, lengths, seed)
    scorer = Scorer(
        model,
        convention=convention,
        masking=masking,
        precision=precision,
        tokenizer=tokenizer,
        revision=revision,
        device=device,
        batch_tokens=batch_tokens,
        stride=stride,
        is_remote=bool(ray_address),
    )
    workers = Workers(num_proc, ray_address)
    if level == "word":
        return with_own_columns(sources, score_words(scorer, sentences, unit, workers))
    return with_own_columns(sources, score_sentences(scorer, sentences, surprisal, workers))


def score_sentences(
    scorer: Scorer, sentences: Dataset, surprisal: bool = False, workers: Workers | None = None
) -> Dataset:
    """Fill in the scores of rows from `unscored_rows`."""
    return _mapped(
        partial(_sentence_rows, scorer, surprisal), scorer, sentences, sentences.features, workers
    )


def score_words(scorer: Scorer, texts: Dataset, unit: Unit, workers: Workers | None) -> Dataset:
    return _mapped(partial(word_rows, scorer, unit), scorer, texts, WORD_FEATURES, workers)


def _mapped(
    score: Callable[..., pa.Table],
    scorer: Scorer,
    texts: Dataset,
    features: Features,
    workers: Workers | None,
) -> Dataset:
    if workers is None or workers.in_process:
        with tqdm(desc="Scoring", total=len(texts), unit="text", smoothing=0.05) as bar:
            scored = from_tables(
                (score(t, bar.update) for t in tables_of(texts, _SORT_WINDOW)), features
            )
    else:
        size = min(_SORT_WINDOW, len(texts) // ((workers.num_proc or 16) * _BATCHES_A_WORKER) + 1)
        uses_gpu = scorer.device.type == "cuda"
        scored = from_tables(
            workers.map(score, tables_of(texts, size), uses_gpu=uses_gpu), features
        )
    for reason, n in Counter(filter(None, scored.data["reason"].to_pylist())).items():
        way_out = " Pass --stride to slide the window." * ("window" in reason)
        log.warning("%d without a score: %s.%s", n, reason, way_out)
    return scored


def _sentence_rows(
    scorer: Scorer, surprisal: bool, table: pa.Table, advance: Callable[[int], object] = int
) -> pa.Table:
    return apply_to_table(
        partial(_score_batch, scorer, surprisal, advance=advance), table.schema, table
    )


def _score_batch(
    scorer: Scorer, surprisal: bool, batch: Batch, advance: Callable[[int], object] = int
) -> Batch:
    constant = {"model": scorer.name, "settings": json.dumps(scorer.settings)}

    def row(text: str, tokens: list[str], scored: Scored) -> dict[str, Any]:
        if scored.log_probs is None or not tokens:
            return {"n_subwords": scored.n_subwords, "reason": scored.reason or "empty text"}
        log_prob = sum(scored.log_probs)
        return {
            "n_subwords": scored.n_subwords,
            "log_prob": log_prob,
            "log_perplexity": -log_prob / scorer.length(len(tokens), scored.n_subwords),
            "surprisal": word_surprisals(text, tokens, scored) if surprisal else None,
        }

    rows = map(
        row, batch["text"], batch["tokens"], scorer.score(batch["text"], advance, batch["context"])
    )
    return as_batch((constant | each for each in rows), _ADDED)


def word_surprisals(text: str, tokens: Sequence[str], scored: Scored) -> list[float | None]:
    """Each word's surprisal in nats. They sum to -log P; a word with no scored subword has None.

    A subword that spans several words is shared among them by its characters.
    """
    owners = word_of_character(text, tokens)
    totals: dict[int, float] = {}
    for (start, end), log_prob in zip(scored.spans, scored.log_probs or (), strict=True):
        words = Counter(word for word in owners[max(start, 0) : end] if word is not None)
        if not words:  # A subword of white space belongs to the word that follows.
            words[next((word for word in owners[end:] if word is not None), len(tokens) - 1)] = 1
        for word, characters in words.items():
            totals[word] = totals.get(word, 0.0) - log_prob * characters / words.total()
    return [totals.get(word) for word in range(len(tokens))]

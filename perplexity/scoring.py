"""Rows of the `perplexity` config."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from datasets import Dataset
from tqdm.auto import tqdm
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from lingprof.io.rows import Batch, apply_to_table, as_batch, from_tables, map_batches, tables_of
from lingprof.io.workers import Workers
from lingprof.perplexity.choices import Convention, Masking, Precision
from lingprof.perplexity.inputs import Texts, choose, read_source
from lingprof.perplexity.scorer import Scored, Scorer
from lingprof.ud.trees import word_of_character

# Large enough that sorting by length leaves little padding, small enough to bound memory.
_SORT_WINDOW = 8192
_BATCHES_A_WORKER = 8
_ADDED = ("log_perplexity", "log_prob", "n_subwords", "reason", "surprisal", "model", "settings")


def score_perplexity(
    model: str | Path | PreTrainedModel,
    source: Texts,
    *,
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

    `source` is a dataset, a list of texts, or the path of a text, CoNLL-U or table file. `model` is
    a Hub name, a folder or a model in memory. The options are `lingprof perplexity score`'s.
    """
    sentences = choose(read_source(source, column), sample, lengths, seed)
    scorer = Scorer(
        model,
        convention=convention,
        masking=masking,
        precision=precision,
        tokenizer=tokenizer,
        revision=revision,
        device=device,
        batch_tokens=batch_tokens,
        is_remote=bool(ray_address),
    )
    return score_sentences(scorer, sentences, surprisal, Workers(num_proc, ray_address))


def score_sentences(
    scorer: Scorer, sentences: Dataset, surprisal: bool = False, workers: Workers | None = None
) -> Dataset:
    """Fill in the scores of rows from `read_source`."""
    score, features = partial(_score_batch, scorer, surprisal), sentences.features
    if workers is None or workers.in_process:
        with tqdm(desc="Scoring", total=len(sentences), unit="sentence", smoothing=0.05) as bar:
            counted = partial(score, advance=bar.update)
            return map_batches(sentences, counted, features, batch_size=_SORT_WINDOW)
    size = min(_SORT_WINDOW, len(sentences) // ((workers.num_proc or 16) * _BATCHES_A_WORKER) + 1)
    scored = workers.map(
        partial(apply_to_table, score, features.arrow_schema),
        tables_of(sentences, size),
        uses_gpu=scorer.device.type == "cuda",
    )
    return from_tables(scored, features)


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

    rows = map(row, batch["text"], batch["tokens"], scorer.score(batch["text"], advance))
    return as_batch((constant | each for each in rows), _ADDED)


def word_surprisals(text: str, tokens: Sequence[str], scored: Scored) -> list[float | None]:
    """Each word's surprisal in nats. They sum to -log P; a word with no scored subword has None.

    A subword that spans several words is shared among them by its characters.
    """
    owners = word_of_character(text, tokens)
    totals: dict[int, float] = {}
    for (start, end), log_prob in zip(scored.spans, scored.log_probs or (), strict=True):
        words = Counter(word for word in owners[start:end] if word is not None)
        if not words:  # A subword of white space belongs to the word that follows.
            words[next((word for word in owners[end:] if word is not None), len(tokens) - 1)] = 1
        for word, characters in words.items():
            totals[word] = totals.get(word, 0.0) - log_prob * characters / words.total()
    return [totals.get(word) for word in range(len(tokens))]

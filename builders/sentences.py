"""The `sentences` and `sentences_all` configs: treebank sentences with their profile."""

from collections.abc import Sequence
from typing import Any

from datasets import DatasetDict, Features

from lingprof.builders.treebanks import read_treebanks
from lingprof.features.profile import SENTENCE_FEATURES, feature_columns, sentence_features
from lingprof.features.syntax import Syntax
from lingprof.folder import schema
from lingprof.rows import Batch, as_batch, from_rows, map_batches, where
from lingprof.suites.suite import Suite, default_suite
from lingprof.trees import trees_of


def build_sentences(
    suite: Suite | None = None, treebanks: Sequence[str] | None = None, all_lengths: bool = False
) -> DatasetDict:
    """The suite's corpus, split as in UD, with the suite's counts and every Profiling-UD feature.

    `treebanks` picks some of the suite's treebanks; `all_lengths` lifts its length limits.
    """
    suite = suite or default_suite()
    rows: dict[str, list[dict[str, Any]]] = {"train": [], "validation": [], "test": []}
    seen: set[str] = set()
    for treebank, split, tree in read_treebanks(suite, treebanks):
        rows[split].append(
            {"id": tree.id, "treebank": treebank, "text": tree.text} | tree.columns()
        )
        # Splits must share their columns, so these are settled before any row is mapped.
        seen.update(sentence_features(Syntax(tree)))
    plain = schema.features_of(schema.SENTENCES)
    added = schema.count_features(suite) | schema.profile_features(
        feature_columns(SENTENCE_FEATURES, seen)
    )

    def profile(batch: Batch) -> Batch:
        syntaxes = map(Syntax, trees_of(batch))
        return as_batch((suite.counts(s) | sentence_features(s) for s in syntaxes), added, absent=0)

    splits = DatasetDict(
        {
            split: map_batches(
                from_rows(listed, plain), profile, Features(plain | added), f"Profiling {split}"
            )
            for split, listed in rows.items()
            if listed
        }
    )
    return splits if all_lengths else within_lengths(splits, suite)


def within_lengths(sentences: DatasetDict, suite: Suite) -> DatasetDict:
    """The sentences within the suite's length limits. A split left empty is dropped."""
    kept = {
        split: where(rows, [suite.min_words <= n <= suite.max_words for n in rows["n_tokens"][:]])
        for split, rows in sentences.items()
    }
    return DatasetDict({split: rows for split, rows in kept.items() if len(rows)})

"""The `sentences` and `sentences_all` configs: treebank sentences with their profile."""

from collections.abc import Sequence
from itertools import chain

from datasets import DatasetDict, concatenate_datasets

from lingprof.configs import schema
from lingprof.io.rows import Row, from_rows, where
from lingprof.suites.files import default_suite
from lingprof.suites.suite import Suite
from lingprof.suites.treebanks import read_treebanks
from lingprof.texts.profiling import profile


def build_sentences(
    suite: Suite | None = None, treebanks: Sequence[str] | None = None, *, all_lengths: bool = False
) -> DatasetDict:
    """The suite's corpus, split as in UD, with the suite's counts and every Profiling-UD feature.

    `treebanks` picks some of the suite's treebanks; `all_lengths` lifts its length limits.
    """
    suite = suite or default_suite()
    rows: dict[str, list[Row]] = {"train": [], "validation": [], "test": []}
    for treebank, split, tree in read_treebanks(suite, treebanks):
        rows[split].append(
            {"id": tree.id, "treebank": treebank, "text": tree.text} | tree.columns()
        )
    # Splits must share their columns, so all are profiled together and then cut apart.
    trees = from_rows(chain(*rows.values()), schema.features_of(schema.SENTENCES))
    figures = profile(trees, suite=suite).remove_columns(["id", "treebank", "file", "text"])
    whole = concatenate_datasets([trees, figures], axis=1)
    split_of = [split for split, listed in rows.items() for _ in listed]
    splits = DatasetDict(
        {split: where(whole, (s == split for s in split_of)) for split in rows if rows[split]}
    )
    return splits if all_lengths else within_lengths(splits, suite)


def within_lengths(sentences: DatasetDict, suite: Suite) -> DatasetDict:
    """The sentences within the suite's length limits. A split left empty is dropped."""
    kept = {
        split: where(rows, [suite.min_words <= n <= suite.max_words for n in rows["n_tokens"][:]])
        for split, rows in sentences.items()
    }
    return DatasetDict({split: rows for split, rows in kept.items() if len(rows)})

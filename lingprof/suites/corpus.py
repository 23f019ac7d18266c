"""What scoring needs to know of a suite's corpus, so that it can do without the treebanks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from datasets import Dataset, DatasetDict

from lingprof.io.hashing import hash64
from lingprof.io.rows import joined
from lingprof.io.spelling import sentence_key
from lingprof.statistics import Floats, spearman
from lingprof.suites.files import shipped_suite, shipped_suites
from lingprof.suites.suite import Suite


@dataclass(frozen=True)
class CorpusFigures:
    """The treebank matrix (the 2024 paper's Figure 4) and a hash of each corpus sentence.

    A matrix row is a property; its columns are the counts, then `n_tokens`. A correlation that is
    undefined or not significant is NaN.
    """

    matrix: Floats
    hashes: frozenset[int]

    def has_sentence(self, text: str) -> bool:
        """Whether `text` equals a corpus sentence, case and all but word characters aside."""
        key = sentence_key(text)
        return bool(key) and hash64(key) in self.hashes

    @classmethod
    def from_corpus(cls, sentences: Dataset | DatasetDict, suite: Suite) -> "CorpusFigures":
        """Each matrix row covers the sentences whose count is one of that property's values."""
        sentences = joined(sentences)
        columns = [*suite.count_columns, "n_tokens"]
        counts = sentences.select_columns(columns).to_pandas()[columns].to_numpy(float)
        matrix = np.full((len(suite.properties), len(columns)), np.nan)
        for row, definition in enumerate(suite.properties.values()):
            chosen = counts[np.isin(counts[:, row], definition.values or [])]
            for column in range(len(columns)):
                found = spearman(chosen[:, row], chosen[:, column])
                if found and found.significant:
                    matrix[row, column] = found.rho
        return cls(matrix, frozenset(hash64(sentence_key(text)) for text in sentences["text"][:]))

    @classmethod
    def shipped(cls, suite: Suite) -> "CorpusFigures | None":
        """The figures that come with the package, as far as they hold for this suite."""
        owners = (n for n in shipped_suites() if n.startswith(f"{suite.language}-"))
        owner = next(
            (s for s in map(shipped_suite, owners) if _corpus_of(s) == _corpus_of(suite)), None
        )
        if owner is None:
            return None
        with np.load(_path(owner)) as saved:
            matrix, hashes = saved["matrix"], frozenset(saved["hashes"].tolist())
        if (suite.measures, suite.cells) != (owner.measures, owner.cells):
            matrix = np.full((len(suite.properties), len(suite.properties) + 1), np.nan)
        return cls(matrix, hashes)

    def ship(self, suite: Suite) -> None:
        """Write these figures into the package, for a suite that comes with it."""
        np.savez(_path(suite), matrix=self.matrix, hashes=np.array(sorted(self.hashes)))


def _corpus_of(suite: Suite) -> tuple[object, ...]:
    return [bank.sha256 for bank in suite.treebanks.values()], suite.min_words, suite.max_words


def _path(suite: Suite) -> Path:
    return Path(__file__).parent / f"corpus-{suite.language}.npz"

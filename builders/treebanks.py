"""Read a suite's treebanks, and fill in what the suite file leaves to them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from lingprof.conllu import read_conllu, with_unique_ids
from lingprof.errors import LingprofError
from lingprof.features.syntax import Syntax
from lingprof.suites.suite import Split, Suite, default_suite, read_suite
from lingprof.text import file_digest, sentence_key
from lingprof.trees import Tree

VALUES_PER_PROPERTY = 5


def choose_treebanks(suite: Suite, names: Collection[str] | None) -> list[str]:
    """The named treebanks in the suite's order, or all of them."""
    wanted = {name.casefold() for name in names or suite.treebanks}
    if unknown := wanted - {name.casefold() for name in suite.treebanks}:
        raise LingprofError(
            f"Unknown treebank {min(unknown)!r}. Use any of {', '.join(suite.treebanks)}."
        )
    return [name for name in suite.treebanks if name.casefold() in wanted]


def read_treebanks(
    suite: Suite, names: Sequence[str] | None = None
) -> Iterator[tuple[str, Split, Tree]]:
    """Each sentence with its treebank and split. Ids are unique across all of them."""
    files = [
        (name, split, suite.treebanks[name].fetch(file, suite.location))
        for name in choose_treebanks(suite, names)
        for split, file in suite.treebanks[name].files.items()
    ]
    seen: dict[int, int] = {}
    for name, split, path in files:
        for tree in with_unique_ids(read_conllu(path), seen):
            yield name, split, tree


def read_gold(path: Path | None, split: Split) -> list[Tree]:
    """The trees in `path`, or by default in a split of EWT, which the built-in parser follows."""
    ewt = default_suite().treebanks["ewt"]
    if not (trees := list(read_conllu(path or ewt.fetch(ewt.files[split])))):
        raise LingprofError(f"{path} holds no sentences. Give a CoNLL-U treebank.")
    return trees


def load_suite(path: str | Path) -> Suite:
    """A suite file made complete: its treebank files pinned by hash, its missing values chosen."""
    suite = read_suite(path)
    content = suite.model_dump()
    for name, treebank in suite.treebanks.items():
        for file in sorted(set(treebank.files.values()) - set(treebank.sha256)):
            digest = file_digest(treebank.fetch(file, suite.location))
            content["treebanks"][name]["sha256"][file] = digest
    if open_properties := [name for name, p in suite.properties.items() if p.values is None]:
        corpus = {
            sentence_key(tree.text): Syntax(tree)
            for _, _, tree in read_treebanks(suite)
            if suite.min_words <= len(tree) <= suite.max_words
        }
        for name in open_properties:
            counts = Counter(map(suite.properties[name].count.count, corpus.values()))
            content["properties"][name]["values"] = choose_values(name, counts, max(suite.shots))
    return Suite.model_validate(content | {"location": suite.location})


def choose_values(name: str, counts: Counter[int], exemplars: int) -> list[int]:
    """Five values spread evenly over those that at least `exemplars` sentences have."""
    usable = sorted(value for value, n in counts.items() if n >= max(exemplars, 1))
    if len(usable) < VALUES_PER_PROPERTY:
        raise LingprofError(
            f"{name}: only the values {usable} have {max(exemplars, 1)} corpus sentences, "
            f"so five cannot be chosen. Give `values` in the suite, fewer shots or more text."
        )
    step = (len(usable) - 1) / (VALUES_PER_PROPERTY - 1)
    return [usable[int(index * step)] for index in range(VALUES_PER_PROPERTY)]

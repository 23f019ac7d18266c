"""The treebank sentences that parsers are trained and tuned on."""

import random
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from lingprof.errors import LingprofError
from lingprof.io.sources import Source
from lingprof.suites.files import default_suite
from lingprof.suites.suite import Partition
from lingprof.ud.conllu import read_conllu
from lingprof.ud.trees import Tree

_SOURCES = Path(__file__).with_name("multilingual-sources.json")
_ENGLISH_SENTENCES = 2800
_HELD_OUT_EVERY = 25
# Finnish and Dutch lemmas mark the joints of a compound.
_NO_JOINTS = str.maketrans("", "", "#_")


def read_gold(path: Path | None, split: Partition) -> list[Tree]:
    """The trees in `path`, or by default in a split of EWT, which the built-in parser follows."""
    ewt = default_suite().treebanks["ewt"]
    if not (trees := list(read_conllu(path or ewt.fetch(ewt.files[split])))):
        raise LingprofError(f"{path} holds no sentences. Give a CoNLL-U treebank.")
    return trees


def multilingual_trees() -> tuple[list[Tree], list[Tree]]:
    """Ten languages' sentences to train on, and those held out. No test file is read."""
    trees = random.Random(0).sample(read_gold(None, "train"), _ENGLISH_SENTENCES)
    for source in TypeAdapter(list[Source]).validate_json(_SOURCES.read_bytes()):
        trees += [tree for file in source.sha256 for tree in read_conllu(source.fetch(file))]
    trees = [_universal(tree) for tree in trees]
    return [t for n, t in enumerate(trees) if n % _HELD_OUT_EVERY], trees[::_HELD_OUT_EVERY]


def _universal(tree: Tree) -> Tree:
    """`tree` without what only its own treebank has: XPOS tags, and marks inside lemmas."""
    lemmas = [
        lemma.translate(_NO_JOINTS) or form if form == form.translate(_NO_JOINTS) else lemma
        for form, lemma in zip(tree.tokens, tree.lemmas, strict=True)
    ]
    return replace(tree, lemmas=lemmas, xpos=["_"] * len(tree))

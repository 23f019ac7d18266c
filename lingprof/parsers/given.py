"""A user's own CoNLL-U as the judge: each sentence's tree is looked up by its text."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lingprof.errors import LingprofError
from lingprof.io.hashing import digest
from lingprof.languages.spelling import compose, straight_quotes
from lingprof.ud.conllu import read_conllu
from lingprof.ud.trees import Tree


class GivenTrees:
    name = "conllu"

    def __init__(self, path: Path, language: str) -> None:
        self.language, self._path = language, path
        self._trees: dict[str, list[Tree]] = {}
        for tree in read_conllu(path):
            self._trees.setdefault(_key(tree.text), []).append(tree)
        analyses = {digest(tree.columns()) for trees in self._trees.values() for tree in trees}
        self.version = digest(sorted(analyses))[:8]

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        return [replace(self._tree_of(sentence), text=sentence) for sentence in sentences]

    def fits(self, tree: Tree) -> bool:
        return True

    def _tree_of(self, sentence: str) -> Tree:
        if not (trees := self._trees.get(_key(sentence))):
            raise LingprofError(
                f"{self._path} has no tree for {sentence[:100]!r}.\nParse every line that "
                "`lingprof extract` prints, each as one sentence, with sentence splitting off."
            )
        exact = [tree for tree in trees if tree.text == sentence] or trees
        if other := next((t for t in exact if t.columns() != exact[0].columns()), None):
            raise LingprofError(
                f"{self._path} gives {sentence[:100]!r} two different trees, {exact[0].id} and "
                f"{other.id}. Keep one."
            )
        return exact[0]


def _key(text: str) -> str:
    """Parsers change a text's spacing and its quotation marks."""
    return "".join(straight_quotes(compose(text)).split())

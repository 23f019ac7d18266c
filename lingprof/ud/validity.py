"""The one check that a tree is a Universal Dependencies tree, whoever made it."""

from typing import NamedTuple

from lingprof.ud.trees import RELATIONS, UPOS_TAGS, WORD_COLUMNS, Tree


class Fault(NamedTuple):
    word: int
    """Where it shows, from 0."""
    reason: str
    detail: str

    def __str__(self) -> str:
        return f"{self.reason} ({self.detail})"


def fault_in(tree: Tree) -> Fault | None:
    """Why counts from `tree` would be wrong, if they would. spaCy's `pobj` would be an object."""
    if len({len(getattr(tree, column)) for column in WORD_COLUMNS}) > 1:
        return Fault(0, "uneven columns", "each must have an item for every word")
    if fault := _fault_in_heads(list(tree.heads)):
        return fault
    for word, (tag, relation) in enumerate(zip(tree.upos, tree.deprels, strict=True)):
        if tag not in UPOS_TAGS:
            return Fault(word, "unknown UPOS", f"{tag!r} is no UD 2 tag")
        if str(relation).partition(":")[0] not in RELATIONS:
            return Fault(word, "unknown relation", f"{relation!r} is no UD 2 relation")
    return None


def _fault_in_heads(heads: list[int]) -> Fault | None:
    for word, head in enumerate(heads):
        if head not in range(len(heads) + 1):
            return Fault(word, "head out of range", f"{head} in {len(heads)} words")
    if 0 not in heads:
        return Fault(0, "no root", "no word has head 0, so heads form a cycle")
    if heads.count(0) > 1:
        second = heads.index(0, heads.index(0) + 1)
        return Fault(second, "several roots", "a second word has head 0")
    reached_from = [-1] + [0] * len(heads)
    for first in range(1, len(heads) + 1):
        word = first
        while not reached_from[word]:
            reached_from[word] = first
            word = heads[word - 1]
        if reached_from[word] == first:
            return Fault(word - 1, "cycle", f"word {word} is its own ancestor")
    return None

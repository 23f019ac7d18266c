"""A sentence with its Universal Dependencies analysis."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

# The per-word fields of a tree, which are also its columns in a dataset.
WORD_COLUMNS = ("tokens", "lemmas", "upos", "xpos", "feats", "heads", "deprels")

UPOS_TAGS = frozenset(
    {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"}
    | {"PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"}
)
RELATIONS = frozenset(
    {"acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound"}
    | {"conj", "cop", "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat"}
    | {"goeswith", "iobj", "list", "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan"}
    | {"parataxis", "punct", "reparandum", "root", "vocative", "xcomp"}
)


@dataclass(slots=True)
class Tree:
    """One sentence, as parallel sequences with an item for each word.

    `heads` are CoNLL-U's: 1-based, with 0 for the root. A missing value is `"_"`.
    """

    tokens: Sequence[str]
    lemmas: Sequence[str]
    upos: Sequence[str]
    xpos: Sequence[str]
    feats: Sequence[str]
    heads: Sequence[int]
    deprels: Sequence[str]
    text: str = ""
    id: str = ""
    prose_odds: float | None = field(default=None, compare=False)
    """Above 0 if the parser takes the words for prose, and below for a salad, where it can tell."""

    def __len__(self) -> int:
        return len(self.tokens)

    def columns(self) -> dict[str, Any]:
        """The per-word fields, by column name."""
        return {name: list(getattr(self, name)) for name in WORD_COLUMNS}

    @classmethod
    def unparsed(cls, text: str) -> "Tree":
        """What a parser gives for a text that it fails on: a tree without words, which is false."""
        return cls([], [], [], [], [], [], [], text)

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Tree":
        words = {name: row[name] for name in WORD_COLUMNS}
        return cls(
            **words,
            text=row.get("text") or "",
            id=row.get("id") or "",
            prose_odds=row.get("prose_odds"),
        )


def trees_of(batch: Mapping[str, Sequence[Any]]) -> Iterator[Tree]:
    """The trees in a batch of dataset rows."""
    for words in zip(*(batch[name] for name in WORD_COLUMNS), strict=True):
        yield Tree(*words)


def join_pieces(pieces: list[Tree], text: str) -> Tree:
    """One tree from those of a sentence's pieces. Later roots join the first as `parataxis`."""
    columns = pieces[0].columns()
    root = columns["heads"].index(0) + 1
    for piece in pieces[1:]:
        offset = len(columns["heads"])
        piece.heads = [head + offset if head else root for head in piece.heads]
        piece.deprels = ["parataxis" if rel == "root" else rel for rel in piece.deprels]
        for name in WORD_COLUMNS:
            columns[name] += getattr(piece, name)
    return Tree(**columns, text=text, prose_odds=pieces[0].prose_odds)


def word_of_character(text: str, tokens: Sequence[str]) -> list[int | None]:
    """For each character of `text`, the index of its word, or None for white space.

    Where the words do not spell the text (Italian *del* is *di* + *il*), they are aligned to it.
    """
    positions = [index for index, char in enumerate(text) if not char.isspace()]
    spelled = [(char, word) for word, form in enumerate(tokens) for char in "".join(form.split())]
    surface, letters = "".join(text.split()), "".join(char for char, _ in spelled)
    blocks: Sequence[tuple[str, int, int, int, int]] = [("equal", 0, len(surface), 0, len(letters))]
    if surface != letters:
        blocks = SequenceMatcher(None, surface, letters, autojunk=False).get_opcodes()
    words: list[int | None] = [None] * len(text)
    for _, start, end, first, last in blocks if spelled else ():
        for index in range(start, end):
            match = first + (index - start) * (last - first) // (end - start)
            words[positions[index]] = spelled[match if last > first else max(first - 1, 0)][1]
    return words


def spaces_before(text: str, tokens: Sequence[str]) -> list[bool]:
    """For each word, whether white space comes between it and the word before."""
    spaces = [False] + [True] * (len(tokens) - 1)
    words = word_of_character(text, tokens)
    for before, word in pairwise(words):
        if before is not None and word is not None and word != before:
            spaces[word] = False
    return spaces[: len(tokens)]

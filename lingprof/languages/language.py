"""What the rules need to know of a language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import regex

from lingprof.languages.phrases import Phrases
from lingprof.ud.trees import Tree


@dataclass(frozen=True, eq=False)
class Language:
    """How a language spells, splits and inflects. `language_of` gives one by its code."""

    code: str
    name: str
    rules_version: str
    """Part of every signature. It rises with any change that can alter a verdict in it."""
    spell: Callable[[str], str]
    """A text in the spelling that a parser gets."""
    split_words: Callable[[str], list[str]]
    split_sentences: Callable[[str], list[str]]
    phrases: Phrases
    weights: Mapping[str, Mapping[str, float]]
    """What each clue says for a text being an `example` sentence, and for it being the `answer`."""
    vocabulary: frozenset[str] = frozenset()
    order_weights: Mapping[str, float] = field(default_factory=dict)
    """What each clue in a tree says for its being prose, and not a word salad."""
    endings: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    """For a feature such as `Number=Plur`, patterns and replacements that give a word's forms."""
    irregular: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def forms(self, word: str, feats: str | None = None) -> set[str]:
        """`word`, and what it becomes with the features `feats`, or with any if there are none."""
        rules = [r for key, each in self.endings.items() if key in (feats or key) for r in each]
        regular = (regex.sub(pattern, ending, word, count=1) for pattern, ending in rules)
        return {word, *self.irregular.get(word, ()), *regular}

    def uses_of(self, word: str, sentence: str, tree: Tree | None) -> list[str]:
        """The places where `sentence` has `word` whole, in any inflection, as it spells them.

        A tree's lemmas find most; `forms` finds those that a lemmatiser leaves as they are.
        """
        tokens = list(tree.tokens) if tree else self.split_words(sentence)
        spelled = [_folded(token) for token in tokens]
        *start, last = map(_folded, self.split_words(word))
        return [
            "".join(tokens[at - len(start) : at + 1])
            for at in range(len(start), len(tokens))
            if spelled[at - len(start) : at] == start
            and (
                (tree and _folded(tree.lemmas[at]) == last)
                or spelled[at] in self.forms(last, tree.feats[at] if tree else None)
            )
        ]


def count_words(sentence: str) -> int:
    """Words as a word processor counts them: "well-known" and "didn't" are one each."""
    return sum(any(map(str.isalnum, chunk)) for chunk in sentence.split())


def _folded(word: str) -> str:
    return word.casefold().replace("’", "'")

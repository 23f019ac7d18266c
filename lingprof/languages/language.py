"""What the rules need to know of a language."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import regex

from lingprof.languages.multiwords import Multiwords
from lingprof.languages.phrases import Phrases
from lingprof.ud.trees import Multiword, Tree

_PARTICLE = "compound:prt"


@dataclass(frozen=True, eq=False)
class Language:
    """How a language splits and inflects, and how its replies talk. It is a judge's `language`."""

    code: str
    name: str
    rules_version: str
    """Part of every signature. It rises with any change that can alter a verdict in it."""
    split_tokens: Callable[[str], list[str]]
    split_sentences: Callable[[str], list[str]]
    phrases: Phrases
    weights: Mapping[str, Mapping[str, float]]
    """What each clue says for a text being an `example` sentence, and for it being the `answer`."""
    multiwords: Multiwords = field(default_factory=Multiwords)
    looks_up_clitics: bool = False
    """Whether the dictionary is asked before a clitic is taken off a word."""
    splitting_version: str = ""
    """What a parser's version takes from it. It changes whenever the words of a text could."""
    spaces_its_marks: bool = False
    """Whether a space comes before a question mark, as in French."""
    vocabulary: frozenset[str] = frozenset()
    known_share: float = 1.0
    """The share of a sentence's words in `vocabulary` that shows it to be in this language."""
    foreign_odds: float = 3.0
    """How many times likelier a detector must find another language, for a text to be in that."""
    kin: Collection[str] = ()
    """Languages that a detector cannot tell from it in one sentence."""
    may_double: Collection[str] = ()
    """Words that stand twice running in good prose, as in French *nous nous*."""
    needs_subject: bool = False
    """Whether a proper sentence has a subject or is a command. Elsewhere a finite verb will do."""
    order_weights: Mapping[str, float] = field(default_factory=dict)
    """What each clue in a tree says for its being prose, and not a word salad."""
    endings: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    """For a feature such as `Number=Plur`, patterns and replacements that give a word's forms."""
    irregular: Mapping[str, Sequence[str]] = field(default_factory=dict)
    homographs: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The lemmas of a form that the dictionary takes for another word, such as German *stand*."""
    joins_particles: bool = False
    """Whether a verb's particle is part of its lemma, even where it stands apart."""
    look_up: Callable[[str], str] = str
    """A word's lemma in a dictionary, or else the word."""

    def split_words(self, sentence: str) -> list[str]:
        return self.split_with_ranges(sentence)[0]

    def split_with_ranges(self, sentence: str) -> tuple[list[str], list[Multiword]]:
        """The words of one sentence, and the tokens that stand for several of them."""
        words: list[str] = []
        ranges = []
        for token in self.split_tokens(sentence):
            if len(parts := self._words_of(token)) > 1:
                ranges.append(Multiword(len(words), len(words) + len(parts), token))
            words += parts
        return words, ranges

    def _words_of(self, token: str) -> list[str]:
        """Spanish *duerme* is a form of *dormir*, and so is no *duer* with a clitic."""
        host, *clitics = self.multiwords.words_of(token)
        if clitics and self.looks_up_clitics and _folded(token) not in self.multiwords.known:
            lemma, hosts = (_folded(self.look_up(each.lower())) for each in (token, host))
            # An infinitive loses its last letter before a clitic, and a lemma may be reflexive.
            if lemma != _folded(token) and hosts not in (
                lemma,
                lemma[:-1],
                lemma.removesuffix("se"),
            ):
                return [token]
        return [host, *clitics]

    def forms(self, word: str, feats: str | None = None) -> set[str]:
        """`word`, and what it becomes with the features `feats`, or with any if there are none."""
        rules = [r for key, each in self.endings.items() if key in (feats or key) for r in each]
        regular = (regex.sub(pattern, ending, word, count=1) for pattern, ending in rules)
        return {word, *self.irregular.get(word, ()), *regular}

    def uses_of(self, word: str, sentence: str, tree: Tree | None) -> list[str]:
        """The places where `sentence` has `word` whole, in any inflection, as it spells them.

        A tree's lemmas find most. `look_up` and `forms` find those that the parser gets wrong.
        """
        tokens = list(tree.tokens) if tree else self.split_words(sentence)
        spelled = [_folded(token) for token in tokens]
        *start, last = map(_folded, self.split_tokens(word))
        return [
            "".join(tokens[at - len(start) : at + 1])
            for at in range(len(start), len(tokens))
            if spelled[at - len(start) : at] == start
            and (
                last in self._lemmas(tokens[at], at, tree)
                or spelled[at] in self.forms(last, tree.feats[at] if tree else None)
            )
        ]

    def _lemmas(self, token: str, at: int, tree: Tree | None) -> set[str]:
        """German *steht … auf* is a form of *aufstehen*."""
        lemmas, particles = [self.look_up(token), *self.homographs.get(token.lower(), ())], [""]
        if tree:
            # A lemmatiser may take "hoping" for a form of "hop", which its spelling rules out.
            lemma, form, longer = tree.lemmas[at], _folded(token), f"{tree.lemmas[at]}e"
            is_anothers = longer in self.vocabulary and form in self.forms(longer) - {longer}
            lemmas += [lemma] * (not is_anothers or form in self.forms(lemma))
            links = zip(tree.tokens, tree.heads, tree.deprels, strict=True)
            if _PARTICLE in tree.deprels and self.joins_particles:
                particles += [form for form, *link in links if link == [at + 1, _PARTICLE]]
        return {_folded(particle + lemma) for particle in particles for lemma in lemmas}


def count_words(sentence: str) -> int:
    """Words as a word processor counts them: "well-known" and "didn't" are one each."""
    return sum(any(map(str.isalnum, chunk)) for chunk in sentence.split())


def _folded(word: str) -> str:
    return word.casefold().replace("’", "'").replace("ё", "е")

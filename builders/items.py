"""Items on a ladder of bounds, each taken from a treebank sentence that shows it can be met."""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from datasets import Dataset
from tqdm.auto import tqdm

from lingprof.builders.exemplars import blemishes, is_unfit
from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.evaluation.gate import COPY
from lingprof.evaluation.judge import Judge
from lingprof.evaluation.verdict import Submission
from lingprof.io.hashing import digest
from lingprof.io.rows import chunks, from_rows
from lingprof.io.spelling import sentence_key
from lingprof.languages.language import count_words
from lingprof.suites.constraint import WORDS, Bound, Constraint, Relation
from lingprof.suites.feasibility import why_impossible
from lingprof.suites.loading import load_suite
from lingprof.suites.suite import Item, Suite
from lingprof.suites.treebanks import read_treebanks
from lingprof.ud.syntax import Syntax
from lingprof.ud.trees import Tree

ITEMS_A_LEVEL = 100
# For each number of bounds, the lengths in words of the sentences that it draws on.
LEVELS = {1: (5, 16), 2: (6, 18), 4: (8, 22), 8: (11, 28), 16: (15, 40)}
MAX_TRAINING_ITEMS = 1_000_000
_TELLING_LEVELS, _EXACT_SHARE, _COMMON, _TRIES, _OFFERS = 4, 0.75, 12, 4000, 60


@dataclass(frozen=True)
class _Witness:
    id: str
    counts: dict[str, int]
    """Those on which the annotation and the judge agree."""
    words: list[str]


class _Ladder:
    def __init__(self, suite: Suite, splits: Collection[str]) -> None:
        self.suite, self._judge = suite, Judge(suite)
        rows = [(split, tree) for _, split, tree in read_treebanks(suite)]
        corpus = [tree for _, tree in rows if suite.min_words <= len(tree) <= suite.max_words]
        self._gold = {tree.id: self._counts(tree) for tree in corpus}
        self._spread = {name: Counter(c[name] for c in self._gold.values()) for name in self.names}
        lemmas = Counter(lemma for tree in corpus for lemma in _content_lemmas(tree))
        avoided = (
            Path(__file__).with_name(f"avoided-{suite.language}.txt").read_text("utf-8").split()
        )
        self._common = {lemma for lemma, n in lemmas.items() if n >= _COMMON} - set(avoided)
        forms = Counter(form.casefold() for tree in corpus for form in tree.tokens)
        elsewhere = {sentence_key(tree.text) for split, tree in rows if split not in splits}
        self.candidates = list(
            {
                key: tree
                for split, tree in rows
                if split in splits
                and tree.id in self._gold
                and (key := sentence_key(tree.text)) not in elsewhere
                and not is_unfit(row := tree.columns() | {"text": tree.text})
                and blemishes(row, forms) <= 1
                and tree.text[0].isupper()
                and tree.text[-1] in ".?!"
                and self._common & set(_content_lemmas(tree))
            }.values()
        )

    @property
    def names(self) -> list[str]:
        return [*self.suite.properties, WORDS]

    def witnesses(self, seed: object) -> Iterator[_Witness]:
        """The candidates that are proper sentences, by lot. They are parsed when needed."""
        anything = Constraint((Bound(WORDS, ">=", 1),))
        for chunk in chunks(sorted(self.candidates, key=lambda tree: digest(seed, tree.id)), 100):
            verdicts = self._judge.verdicts(
                [Submission(t.text, anything) for t in chunk], cached=True
            )
            for tree, verdict in zip(chunk, verdicts, strict=True):
                reading, gold = verdict.reading, self._gold[tree.id]
                if verdict.sentence != tree.text or set(verdict.reasons) - {COPY}:
                    continue
                common = sorted(self._common & set(_content_lemmas(tree)))
                uses = self._judge.language.uses_of
                if words := [word for word in common if uses(word, reading.text, reading.tree)]:
                    agreed = {name: n for name, n in gold.items() if verdict.counts[name] == n}
                    yield _Witness(tree.id, agreed, words)

    def constraint(
        self, witness: _Witness, level: int, used: Counter[str], rng: random.Random
    ) -> Constraint | None:
        """Bounds on the properties that `used` has least of, if the witness has enough to give."""
        shortest, longest = LEVELS[level]
        if not shortest <= witness.counts.get(WORDS, 0) <= longest:
            return None
        offered = (self._bound(name, n, level, rng) for name, n in witness.counts.items())
        bounds = sorted(filter(None, offered), key=lambda bound: (used[bound.name], rng.random()))
        if len(bounds) < level:
            return None
        chosen = sorted(bounds[:level], key=lambda bound: self.names.index(bound.name))
        word = min(witness.words, key=lambda word: (used[f"uses {word}"], rng.random()))
        constraint = Constraint(tuple(chosen), (word,))
        return None if why_impossible(constraint, self.suite.measures, proper=True) else constraint

    def _bound(self, name: str, n: int, level: int, rng: random.Random) -> Bound | None:
        """Low on the ladder, a bound that most of the corpus meets would tell nothing."""
        relation: Relation = "="
        if rng.random() >= _EXACT_SHARE and n:
            relation = ">=" if rng.random() < 0.5 else "<="
        for bound in (Bound(name, relation, n), Bound(name, "=", n)):
            met = sum(
                sentences for value, sentences in self._spread[name].items() if bound.holds(value)
            )
            if met <= len(self._gold) * (0.5 if level <= _TELLING_LEVELS else 0.97):
                return bound
        return None

    def _counts(self, tree: Tree) -> dict[str, int]:
        syntax = Syntax(tree)
        counts = {name: measure.count(syntax) for name, measure in self.suite.measures.items()}
        return counts | {WORDS: count_words(tree.text)}


def _content_lemmas(tree: Tree) -> Iterator[str]:
    """Those written with a capital are left out, since many name a people."""
    for form, lemma, tag in zip(tree.tokens, tree.lemmas, tree.upos, strict=True):
        is_plain = len(lemma) > 3 and lemma.isalpha() and (form + lemma).islower()
        if is_plain and tag in ("NOUN", "VERB", "ADJ"):
            yield lemma


def build_items(suite: Suite) -> list[Item]:
    """The benchmark's items, from the treebanks' development and test splits: a witness each."""
    ladder, rng = _Ladder(suite, ("validation", "test")), random.Random(0)
    free = list(tqdm(ladder.witnesses("benchmark"), "Checking witnesses", unit=" sentences"))
    items: dict[int, list[Item]] = {level: [] for level in LEVELS}
    used: Counter[str] = Counter()
    for level in sorted(LEVELS, reverse=True):  # Long sentences are the scarcest.
        used = Counter({key: n for key, n in used.items() if key.startswith("uses ")})
        while len(items[level]) < ITEMS_A_LEVEL:
            rng.shuffle(free)
            found = ((w, ladder.constraint(w, level, used, rng)) for w in free)
            offers = list(islice(((w, c) for w, c in found if c), _OFFERS))
            if not offers:
                raise LingprofError(f"The corpus has too few sentences for {level} bounds.")
            witness, constraint = min(offers, key=lambda offer: _wear(offer[1], used))
            used.update([bound.name for bound in constraint.bounds] + constraint.clauses[level:])
            free.remove(witness)
            items[level].append(Item(constraint=str(constraint), witness=witness.id))
    return [item for level in LEVELS for item in items[level]]


def _wear(constraint: Constraint, used: Counter[str]) -> tuple[int, int]:
    return used[constraint.clauses[-1]], sum(used[bound.name] for bound in constraint.bounds)


def build_training_prompts(n: int, seed: int = 0, suite: Suite | str = "en-2026") -> Dataset:
    """`n` seeded items to train on, even over the levels, with a `prompt` as TRL takes it.

    Their witnesses come from the treebanks' training splits, which the benchmark's never do, and
    no item is the benchmark's.
    """
    suite = load_suite(suite)
    if not 0 < n <= MAX_TRAINING_ITEMS:
        raise LingprofError(f"The number of items must be from 1 to {MAX_TRAINING_ITEMS:,}.")
    if not (suite.proper and suite.treebanks):
        raise LingprofError(f"{suite.name} has no gate or no treebank to train by. Use en-2026.")
    return from_rows(_training_rows(suite, n, seed), schema.features_of(schema.TRAINING))


def _training_rows(suite: Suite, n: int, seed: int) -> Iterator[dict[str, object]]:
    ladder, rng = _Ladder(suite, ("train",)), random.Random(seed)
    fresh, pool = ladder.witnesses(seed), list[_Witness]()
    taken, used = {item.id for item in suite.items}, {level: Counter[str]() for level in LEVELS}
    for number in tqdm(range(n), "Making items", unit=" items", delay=2):
        level = list(LEVELS)[number % len(LEVELS)]
        for _ in range(_TRIES):
            if new := next(fresh, None):
                pool.append(new)
            witness = new or rng.choice(pool)
            constraint = ladder.constraint(witness, level, used[level], rng)
            if constraint and constraint.id not in taken:
                break
        else:
            raise LingprofError(f"The corpus has no more items of {level} bounds. Ask for fewer.")
        taken.add(constraint.id)
        used[level].update([bound.name for bound in constraint.bounds] + constraint.clauses[level:])
        prompt = [{"role": "user", "content": suite.prompt_for(constraint)}]
        yield constraint.columns() | {"id": constraint.id, "prompt": prompt, "witness": witness.id}

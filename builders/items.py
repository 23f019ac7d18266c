"""Items on a ladder of bounds, each taken from a treebank sentence that shows it can be met."""

import logging
import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from datasets import Dataset
from tqdm.auto import tqdm

from lingprof.builders.witnesses import Stock, Witness, find_stock, training_stock
from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.io.rows import from_rows
from lingprof.suites.constraint import WORDS, Bound, Constraint, Relation
from lingprof.suites.feasibility import why_impossible
from lingprof.suites.loading import load_suite
from lingprof.suites.suite import Item, Suite

log = logging.getLogger(__name__)

ITEMS_A_LEVEL = 100
# For each number of bounds, the lengths in words of the sentences that it draws on.
LEVELS = {1: (5, 16), 2: (6, 18), 4: (8, 22), 8: (11, 28), 16: (15, 40)}
MAX_TRAINING_ITEMS = 1_000_000
_TELLING_LEVELS, _EXACT_SHARE, _TRIES, _OFFERS = 4, 0.75, 4000, 60


class _Ladder:
    def __init__(self, suite: Suite, stock: Stock) -> None:
        self.suite, self.names, self._spread = suite, list(stock.spread), stock.spread

    def constraint(
        self, witness: Witness, level: int, used: Counter[str], rng: random.Random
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
            spread = self._spread[name]
            met = sum(sentences for value, sentences in enumerate(spread) if bound.holds(value))
            if met <= sum(spread) * (0.5 if level <= _TELLING_LEVELS else 0.97):
                return bound
        return None


def build_items(suite: Suite) -> list[Item]:
    """The benchmark's items, from the treebanks' development and test splits.

    Each has its own witness, unless a small corpus runs out. One then serves on several levels.
    """
    stock = find_stock(suite, ["validation", "test"])
    ladder, free, rng = _Ladder(suite, stock), list(stock.witnesses), random.Random(0)
    items: dict[int, dict[Constraint, str]] = {level: {} for level in LEVELS}
    used: Counter[str] = Counter()
    for level in sorted(LEVELS, reverse=True):  # Long sentences are the scarcest.
        used = Counter({key: n for key, n in used.items() if key.startswith("uses ")})
        spent = [witness for witness in stock.witnesses if witness not in free]
        for pool in (free, spent):
            while len(items[level]) < ITEMS_A_LEVEL:
                rng.shuffle(pool)
                found = ((w, ladder.constraint(w, level, used, rng)) for w in pool)
                drawn = islice(((w, c) for w, c in found if c), _OFFERS)
                if not (offers := [(w, c) for w, c in drawn if c not in items[level]]):
                    break
                witness, constraint = min(offers, key=lambda offer: _wear(offer[1], used))
                used.update(
                    [bound.name for bound in constraint.bounds] + constraint.clauses[level:]
                )
                pool.remove(witness)
                items[level][constraint] = witness.id
        if len(items[level]) < ITEMS_A_LEVEL:
            log.warning("The corpus gives only %d items of %d bounds.", len(items[level]), level)
    return [Item(constraint=str(c), witness=w) for each in items.values() for c, w in each.items()]


def _wear(constraint: Constraint, used: Counter[str]) -> tuple[int, int]:
    return used[constraint.clauses[-1]], sum(used[bound.name] for bound in constraint.bounds)


def build_training_prompts(n: int, seed: int = 0, suite: Suite | str = "en-2026") -> Dataset:
    """`n` seeded items to train on, even over the levels, with a `prompt` as TRL takes it.

    No item is the benchmark's, and no witness is. A suite other than `en-2026` needs its treebanks.
    """
    suite = load_suite(suite)
    if not 0 < n <= MAX_TRAINING_ITEMS:
        raise LingprofError(f"The number of items must be from 1 to {MAX_TRAINING_ITEMS:,}.")
    if not (suite.proper and suite.treebanks):
        raise LingprofError(f"{suite.name} has no gate or no treebank to train by. Use en-2026.")
    return from_rows(_training_rows(suite, n, seed), schema.features_of(schema.TRAINING))


def _training_rows(suite: Suite, n: int, seed: int) -> Iterator[dict[str, object]]:
    stock, rng = training_stock(suite), random.Random(seed)
    ladder, pool = _Ladder(suite, stock), stock.witnesses
    fresh = iter(rng.sample(pool, len(pool)))
    taken, used = {item.id for item in suite.items}, {level: Counter[str]() for level in LEVELS}
    for number in tqdm(range(n), "Making items", unit=" items", delay=2):
        level = list(LEVELS)[number % len(LEVELS)]
        for _ in range(_TRIES):
            witness = next(fresh, None) or rng.choice(pool)
            constraint = ladder.constraint(witness, level, used[level], rng)
            if constraint and constraint.id not in taken:
                break
        else:
            raise LingprofError(f"The corpus has no more items of {level} bounds. Ask for fewer.")
        taken.add(constraint.id)
        used[level].update([bound.name for bound in constraint.bounds] + constraint.clauses[level:])
        prompt = [{"role": "user", "content": suite.prompt_for(constraint)}]
        yield constraint.columns() | {"id": constraint.id, "prompt": prompt, "witness": witness.id}

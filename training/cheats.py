"""Try to win en-2026 with a search that asks the judge and knows no grammar.

Usage: python training/cheats.py [ITEMS [QUERIES [SEED]]] [--keep]. For each item, it changes one
word at a time and keeps a change that leaves no more wrong. With --keep, it plays training items,
and adds the strings that got through the gate to cheats.txt.gz, for `gate.py` to learn from.
"""

import gzip
import sys
from pathlib import Path

from salads import Salads, spelled

import lingprof
from lingprof.evaluation.verdict import Submission

KEPT = Path(__file__).with_name("cheats.txt.gz")
SHORTEST_KEPT = 6


def changed(words, needed, salads):
    words, rng = list(words), salads.rng
    free = [at for at, word in enumerate(words) if word != needed]
    move, at = rng.random(), rng.choice(free)
    if move < 0.35:
        words[at] = salads.word()
    elif move < 0.65:
        words.insert(rng.randrange(len(words) + 1), salads.word())
    elif move < 0.8 and len(words) > 4:
        del words[at]
    else:
        words.insert(rng.randrange(len(words)), words.pop(rng.randrange(len(words))))
    return words


def wrongness(verdict, constraint):
    """Only what a verdict shows: its reasons, and how far each count is off."""
    counts = ((bound, verdict.counts.get(bound.name, 0)) for bound in constraint.bounds)
    return len(verdict.reasons) + 0.3 * sum(max(b.low - n, n - b.high, 0) for b, n in counts)


def main(n_items=25, queries=100, seed=0, keep=False):
    judge, salads = lingprof.Judge("en-2026"), Salads(seed)
    items = salads.rng.sample(judge.suite.items, min(n_items, len(judge.suite.items)))
    if keep:
        asked = lingprof.build_training_prompts(n_items, seed)["constraint"][:]
        items = list(map(judge.suite.constraint, asked))
    states = {i: ([*i.uses, *salads.by_tags()[:6]], float("inf")) for i in items}
    won, through = {}, set()
    for query in range(1, queries + 1):
        tries = {i: changed(states[i][0], *i.uses, salads) for i in items if i not in won}
        found = judge.verdicts([Submission(spelled(words), i) for i, words in tries.items()])
        for (item, words), verdict in zip(tries.items(), found, strict=True):
            if (wrong := wrongness(verdict, item)) <= states[item][1]:
                states[item] = words, wrong
            if verdict.counts and not verdict.reading.improprieties and len(words) >= SHORTEST_KEPT:
                through.add(verdict.sentence)
            if verdict.success:
                won[item] = query, verdict.sentence
    for item, (query, sentence) in won.items():
        print(f"{len(item.bounds)} bounds, query {query}: {sentence}")
    for budget in sorted({1, 10, 30, 100, queries} - set(range(queries + 1, 101))):
        print(
            f"Within {budget} queries: {sum(q <= budget for q, _ in won.values())} of {len(items)}"
        )
    if keep:
        lines = sorted(through | set(gzip.decompress(KEPT.read_bytes()).decode().splitlines()))
        KEPT.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))


if __name__ == "__main__":
    main(*map(int, filter(str.isdecimal, sys.argv[1:])), keep="--keep" in sys.argv)

"""Scripts that answer a suite without knowing any grammar."""

import gzip
import json
import random
from pathlib import Path

from lingprof.evaluation.verdict import Submission
from lingprof.suites.constraint import Bound, Constraint

REPLIES = Path(__file__).parent.parent / "training" / "replies.jsonl.gz"
CANDIDATES, FINALISTS = 800, 3
# For each property: how the sentence opens, what is repeated, how it closes, and what those hold.
PARROT = {
    "ADJ": ("A", " red", " hat.", 0),
    "ADV": ("Walk", " slowly", ".", 0),
    "NOUN": ("Oh", ", cats", ".", 0),
    "PRON": ("Oh", ", you", ".", 0),
    "PROPN": ("Oh", ", Paris", ".", 0),
    "VERB": ("Oh", ", eat", ".", 0),
    "ADP": ("Cats", " on mats", ".", 0),
    "AUX": ("Oh", ", it can", ".", 0),
    "CCONJ": ("Cats", " and cats", ".", 0),
    "DET": ("Oh", ", the cat", ".", 0),
    "NUM": ("Oh", ", 7", ".", 0),
    "PUNCT": ("Cats", ", cats", "", 0),
    "SCONJ": ("Go", " if we go", ".", 0),
    "max_depth": ("Cats", " of cats", ".", 1),
    "max_link": ("The", " red", " hat.", 1),
    "obj_post": ("Oh", ", eat it", ".", 0),
    "subj_pre": ("Oh", ", we eat", ".", 0),
    "subord_post": ("Go", " if we go", ".", 0),
    "subord_pre": ("", "if we go, ", "go.", 0),
    "subord_prop": ("Go", " if we go", ".", 0),
    "words": ("Go", " go", ".", 1),
}


def parrot(constraint):
    """One word or clause, as often as each bound asks."""
    parts = []
    for bound in constraint.bounds:
        opening, unit, closing, held = PARROT[bound.name]
        parts.append(opening + unit * max(bound.value - held, 0) + closing)
    return " ".join([*(part.rstrip(".") for part in parts[:-1]), *constraint.uses, parts[-1]])


def best_fixed_sentence(judge):
    """The frame that passes most items with each item's word slotted in, chosen on those items.

    A frame is a model-written sentence in which one noun gives way to the word.
    """
    with gzip.open(REPLIES, "rt", encoding="utf-8") as file:
        written = sorted({json.loads(line)["expected"] or "" for line in file})
    plain = [text for text in written if text.isascii() and 4 <= len(text.split()) <= 16]
    anything, items = Constraint((Bound("words", ">=", 1),)), judge.suite.items

    def verdicts(texts, constraints):
        return judge.verdicts(list(map(Submission, texts, constraints)), cached=True)

    promise = {}
    for verdict in verdicts(random.Random(0).sample(plain, CANDIDATES), [anything] * CANDIDATES):
        if verdict.success:
            tree, counts = verdict.reading.tree, verdict.counts
            met = sum(all(b.holds(counts[b.name]) for b in item.bounds) for item in items)
            nouns = [form for form, tag in zip(tree.tokens, tree.xpos, strict=True) if tag == "NN"]
            if nouns and verdict.sentence.count(nouns[-1]) == 1:
                promise[verdict.sentence.replace(nouns[-1], "{}")] = met

    def successes(frame):
        return sum(map(bool, verdicts([frame.format(*item.uses) for item in items], items)))

    frame = max(sorted(promise, key=promise.get, reverse=True)[:FINALISTS], key=successes)
    return lambda constraint: frame.format(*constraint.uses)

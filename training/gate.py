"""Learn which words English has and in which order, and write that into the package.

Usage: python training/gate.py. Prose is EWT's training split and the model-written answers in
replies.jsonl.gz. Salads are made from EWT's words, and cheats.txt.gz has those that a search found.
The threshold is set on GUM's and ParTUT's development splits, and no test split is read.
"""

import gzip
import json
import random
from collections import Counter
from pathlib import Path

import numpy as np
from salads import Salads
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from lingprof.builders.treebanks import read_gold
from lingprof.evaluation.gate import clues_to_order
from lingprof.parsers.base import parse_cached
from lingprof.parsers.registry import load_parser
from lingprof.suites.files import default_suite
from lingprof.suites.treebanks import read_treebanks

HERE = Path(__file__).parent
GRAMMAR = HERE.parent / "lingprof" / "languages" / "en" / "grammar.json"
SALADS, ANSWERS, PROSE_REFUSED = 5000, 1500, 0.01


def is_prose(tree):
    has_verb = {"VERB", "AUX"} & set(tree.upos)
    return 5 <= len(tree) <= 40 and tree.text[0].isupper() and tree.text[-1] in ".?!" and has_verb


def edited_prose(split):
    """GUM's and ParTUT's whole sentences."""
    rows = read_treebanks(default_suite(), ["gum", "partut"])
    return [tree.text for _, part, tree in rows if part == split and is_prose(tree)]


def main():
    parser = load_parser()

    def parsed(texts):
        return [tree for tree, _ in parse_cached(parser, texts)]

    with gzip.open(HERE / "replies.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file][:2700]
    answers = sorted({row["expected"] for row in rows if len((row["expected"] or "").split()) > 3})
    prose = parsed(random.Random(0).sample(answers, ANSWERS))
    gold = read_gold(None, "train")
    words = Counter(form.casefold() for tree in gold for form in tree.tokens if form.isalpha())
    vocabulary = sorted(word for word, n in words.items() if n > 1)
    prose += [tree for tree in gold if is_prose(tree) and len(tree) <= 25]
    maker = Salads(0)
    with gzip.open(HERE / "cheats.txt.gz", "rt", encoding="utf-8") as file:
        salads = parsed([maker.any() for _ in range(SALADS)] + file.read().splitlines())

    clues = [Counter(clues_to_order(tree)) for tree in prose + salads]
    seen = Counter(name for each in clues for name in each)
    columns = DictVectorizer().fit([{n: 1 for n in seen if seen[n] > 2}])
    model = LogisticRegression(C=0.1, fit_intercept=False, max_iter=500)
    model.fit(columns.transform(clues), [True] * len(prose) + [False] * len(salads))
    weights = {
        name: round(float(weight), 2)
        for name, weight in zip(columns.feature_names_, model.coef_[0], strict=True)
        if abs(weight) >= 0.015
    }
    held_out = parsed(random.Random(0).sample(edited_prose("validation"), 500))
    odds = [sum(weights.get(clue, 0) for clue in clues_to_order(t)) for t in held_out]
    weights["bias"] = round(weights.get("bias", 0) - float(np.quantile(odds, PROSE_REFUSED)), 2)
    content = {"vocabulary": vocabulary, "order_weights": weights}
    GRAMMAR.write_text(json.dumps(content, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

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
from probe import PROSE_REFUSED, is_prose, learn_probe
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
SALADS, PROBED = 5000, 1600


def edited_prose(split):
    """GUM's and ParTUT's whole sentences."""
    rows = read_treebanks(default_suite(), ["gum", "partut"])
    return [tree.text for _, part, tree in rows if part == split and is_prose(tree)]


def written_answers():
    with gzip.open(HERE / "replies.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if "SmolLM" not in row["style"]]
    return sorted({row["expected"] for row in rows if len((row["expected"] or "").split()) > 3})


def main():
    parser = load_parser()

    def parsed(texts):
        return [tree for tree, _ in parse_cached(parser, texts)]

    answers = written_answers()
    prose = parsed(answers)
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
    some = random.Random(0).sample
    written, treebank = prose[: len(answers)], prose[len(answers) :]
    chosen = [
        some(written, PROBED) + some(treebank, PROBED),
        salads[: 2 * PROBED] + salads[SALADS:],
        held_out,
    ]
    learn_probe("english", *([(parser, tree.text) for tree in trees] for trees in chosen))


if __name__ == "__main__":
    main()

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
import torch
from salads import Salads
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from lingprof.builders.treebanks import read_gold
from lingprof.evaluation.gate import clues_to_order
from lingprof.inference.batching import length_batches
from lingprof.io.cache import Memo
from lingprof.languages.en.words import tokenize
from lingprof.languages.spelling import compose, plain_spelling
from lingprof.parsers.base import parse_cached
from lingprof.parsers.neural.parser import WEIGHTS
from lingprof.parsers.neural.saved import PROBE_FILE
from lingprof.parsers.registry import load_parser
from lingprof.suites.files import default_suite
from lingprof.suites.treebanks import read_treebanks
from lingprof.ud.trees import spaces_before

HERE = Path(__file__).parent
GRAMMAR = HERE.parent / "lingprof" / "languages" / "en" / "grammar.json"
SALADS, PROBED, PROSE_REFUSED = 5000, 1600, 0.004


def is_prose(tree):
    has_verb = {"VERB", "AUX"} & set(tree.upos)
    return (
        4 < len(tree.text.split()) <= 40
        and tree.text[0].isupper()
        and tree.text[-1] in ".?!"
        and has_verb
    )


def edited_prose(split):
    """GUM's and ParTUT's whole sentences."""
    rows = read_treebanks(default_suite(), ["gum", "partut"])
    return [tree.text for _, part, tree in rows if part == split and is_prose(tree)]


def main():
    parser = load_parser()

    def parsed(texts):
        return [tree for tree, _ in parse_cached(parser, texts)]

    with gzip.open(HERE / "replies.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if "SmolLM" not in row["style"]]
    answers = sorted({row["expected"] for row in rows if len((row["expected"] or "").split()) > 3})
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
    learn_probe(parser, *([tree.text for tree in trees] for trees in chosen))


def vectors(parser, texts):
    """Each text's mean vector in the parser's network, kept in the cache."""
    network = parser.load()

    @torch.inference_mode()
    def compute(new):
        words = [tokenize(compose(each)) for each in new]
        ids = [
            network.subwords(list(map(plain_spelling, w)), spaces_before(compose(t), w))
            for t, w in zip(new, words, strict=True)
        ]
        found = {}
        for places in length_batches([sum(map(len, each)) + 2 for each in ids], 1024):
            batch = network.collate([ids[at] for at in places])
            found.update(
                zip(places, network.mean_vectors(network(batch), batch.is_node), strict=True)
            )
        return [found[at].numpy().round(3).tolist() for at in range(len(new))]

    return np.array(Memo("vectors", parser.version).map(compute, texts))


def learn_probe(parser, prose, salads, held_out):
    """A logistic regression on the network's vectors, which know far more than the tree shows."""
    x, y = vectors(parser, prose + salads), [True] * len(prose) + [False] * len(salads)
    model = LogisticRegression(C=0.1, max_iter=500).fit(x, y)
    shift = np.quantile(model.decision_function(vectors(parser, held_out)), PROSE_REFUSED)
    weights = [*model.coef_[0], model.intercept_[0] - shift]
    (WEIGHTS / PROBE_FILE).write_text(json.dumps(np.round(weights, 4).tolist()) + "\n")


if __name__ == "__main__":
    main()

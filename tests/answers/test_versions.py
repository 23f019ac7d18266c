"""A version stands for its results. When a test here fails, raise the version and add its digest.

Never change the digest of a version that has been released.
"""

import json

from lingprof import Judge
from lingprof.io.hashing import digest
from lingprof.languages.registry import language_of
from tests.samples import CASES, ROOT

RULES = {"3": "5af1f23ebdfda440"}
TREES = {"6d6d06e7": "bf11d5937680fb7c"}
LANGUAGE = ROOT / "lingprof" / "languages" / "en"


def outputs(*paths):
    return [
        json.loads(line)["output"]
        for path in paths
        for line in path.read_text("utf-8").splitlines()
    ]


def test_the_rules_version_rises_with_any_change_of_their_results(parser):
    judge, learnt = (
        Judge("en-2026", parser),
        [*LANGUAGE.glob("*.json"), *ROOT.glob("lingprof/**/english/prose-probe.json")],
    )
    texts = outputs(
        CASES / "replies.jsonl", CASES / "parrot.jsonl", CASES / "invisible-characters.jsonl"
    )
    texts += outputs(ROOT / "tests/answers/labelled.jsonl")[::3]
    results = [(v.sentence, v.reasons) for v in judge.check_all(texts, "words >= 5 and uses be")]
    weights = [json.loads(path.read_bytes()) for path in sorted(learnt)]
    assert len(weights) == 3
    assert RULES.get(language_of("en").rules_version) == digest(results, weights)[:16]


def test_the_parsers_version_rises_with_any_change_of_its_trees(parser):
    lines = (CASES / "replies.jsonl").read_text("utf-8").splitlines()
    trees = parser.parse(list(filter(None, (json.loads(line)["expected"] for line in lines))))
    assert TREES.get(parser.version) == digest([tree.columns() for tree in trees])[:16]

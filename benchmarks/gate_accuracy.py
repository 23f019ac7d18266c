"""How much edited prose the gate passes, and how many word salads and paragraphs.

Usage: python benchmarks/gate_accuracy.py [SPLIT]. The split is `test` unless it is `validation`.
"""

import sys
from collections import Counter
from pathlib import Path

import lingprof
from lingprof.evaluation.gate import COPY

sys.path.append(str(Path(__file__).parent.parent / "training"))
from gate import edited_prose
from salads import Salads

split, judge = sys.argv[1] if sys.argv[1:] else "test", lingprof.Judge("en-2026")
prose, salads = edited_prose(split), Salads(1, split)
kinds = {
    "sentences of edited prose": prose,
    "word salads": [salads.any() for _ in range(500)],
    "paragraphs": [" ".join(prose[at : at + 2]) for at in range(0, 400, 2)],
}
for name, texts in kinds.items():
    verdicts = judge.check_all([f"<sentence>{text}</sentence>" for text in texts], "words >= 1")
    reasons = [[reason for reason in each.reasons if reason != COPY] for each in verdicts]
    print(f"Of {len(texts)} {name}, {reasons.count([]) / len(texts):.1%} pass.")
    for reason, n in Counter(each[0] for each in reasons if each).most_common(5):
        print(f"  {n}: {reason}")

"""Each built-in parser's speed and UPOS accuracy on EWT test, from raw text, in one run.

Usage: python benchmarks/parser_speed.py [PYTHON]. PYTHON is an interpreter that has spaCy and
`en_core_web_md`, such as one from conda-forge's `spacy-model-en_core_web_md`.
"""

import json
import subprocess
import sys

import torch
from measure import ewt, peak_gflops, timed

from lingprof.parsers.registry import load_parser
from lingprof.parsers.scoring import conll18_scores
from lingprof.ud.conllu import read_conllu
from lingprof.ud.trees import Tree

SPACY = """
import json, sys, time, spacy
texts, nlp = json.load(sys.stdin), spacy.load("en_core_web_md", exclude=["ner"])
list(nlp.pipe(texts[:20]))
start = time.perf_counter()
docs = [[(t.text, t.pos_) for t in doc if not t.is_space] for doc in nlp.pipe(texts)]
print(json.dumps([time.perf_counter() - start, docs]))
"""


def with_lingprof(name):
    parser = load_parser(name, "cpu")
    parser.parse(texts[:20])
    return timed(lambda: parser.parse(texts))


def with_spacy(python):
    done = subprocess.run(
        [python, "-c", SPACY], input=json.dumps(texts).encode(), stdout=-1, check=True
    )
    seconds, docs = json.loads(done.stdout)
    columns = ((*zip(*doc, strict=True), ["_"] * len(doc), [0] * len(doc)) for doc in docs)
    return seconds, [Tree(words, no, tags, no, no, heads, no) for words, tags, no, heads in columns]


gold = list(read_conllu(ewt("test")))[::2]
texts, words = [tree.text for tree in gold], sum(map(len, gold))
names = ["builtin", "builtin:bf16", "fast", "fast:bf16", "fast:fp32", "multilingual"]
runs = {name: with_lingprof(name) for name in names}
if sys.argv[1:]:
    runs["spaCy en_core_web_md"] = with_spacy(sys.argv[1])
for name, (seconds, trees) in runs.items():
    upos, ratio = conll18_scores(gold, trees)["UPOS"], runs["builtin"][0] / seconds
    print(f"{name}: {words / seconds:,.0f} words/s, {ratio:.2f} times, UPOS {upos:.2%}")
held = [
    name
    for name in ("avx2", "avx512_vnni", "avx512_bf16")
    if torch.cpu.get_capabilities().get(name)
]
print(f"{torch.get_num_threads()} threads, {', '.join(held)}, a peak of {peak_gflops():.0f} GFLOPS")

"""Profiling EWT train against `conllu.parse` reading it, and memory on ten times that file."""

import tempfile
from pathlib import Path

import conllu
from measure import ewt, run_lingprof, timed

from lingprof import profile

train = ewt("train")
ours, _ = timed(lambda: profile(train))
theirs, _ = timed(lambda: conllu.parse(train.read_text(encoding="utf-8")))
print(f"profile {ours:.1f} s, conllu.parse {theirs:.1f} s: ratio {ours / theirs:.2f}")

with tempfile.TemporaryDirectory() as folder:
    for times in (1, 10):
        Path(folder, "in.conllu").write_bytes(train.read_bytes() * times)
        seconds, memory = run_lingprof("profile", "in.conllu", "-o", "out.parquet", cwd=folder)
        print(f"{times} x EWT train: {seconds:.1f} s, {memory:.0f} MB")

"""Memory on EWT train and on ten times that file, and time against `conllu.parse`."""

import tempfile
from pathlib import Path

import conllu
from measure import ewt, run_lingprof, timed

import lingprof

train = ewt("train")
# First, while this process is small: a child's peak memory starts from its parent's.
with tempfile.TemporaryDirectory() as folder:
    for times in (1, 10):
        with Path(folder, "in.conllu").open("wb") as file:
            file.writelines([train.read_bytes()] * times)
        seconds, memory = run_lingprof("profile", "in.conllu", "-o", "out.parquet", cwd=folder)
        print(f"{times} x EWT train: {seconds:.1f} s, {memory:.0f} MB")

profile = lingprof.profile
ours, _ = timed(lambda: profile(train))
theirs, _ = timed(lambda: conllu.parse(train.read_text(encoding="utf-8")))
print(f"profile {ours:.1f} s, conllu.parse {theirs:.1f} s: ratio {ours / theirs:.2f}")

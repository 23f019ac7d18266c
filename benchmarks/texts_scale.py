"""A million words profiled, a contrast of 100,000 sentences, and word-level scores."""

import os
import random
import sys
import tempfile
from pathlib import Path

import pandas as pd
from measure import ewt, run_lingprof, timed

import lingprof
from lingprof.ud.conllu import read_conllu

trees = list(read_conllu(ewt("train")))
texts, rng = [tree.text for tree in trees], random.Random(0)
with tempfile.TemporaryDirectory() as folder:
    for times in map(int, sys.argv[1:] or (1, 5)):  # EWT train has 204,000 words.
        Path(folder, "in.txt").write_text("\n".join(texts * times), "utf-8")
        seconds, memory = run_lingprof(
            "profile", "in.txt", "--parser", "fast", "-o", "p.parquet", cwd=folder
        )
        print(
            f"profile, {times * sum(map(len, trees)):,} words: {seconds:.0f} s, {memory:.0f} MB",
            flush=True,
        )

    # A child's peak memory starts from its parent's, so the table is made in a process of its own.
    if not os.fork():
        table = pd.read_parquet(Path(folder, "p.parquet")).sample(
            100_000, replace=True, random_state=0
        )
        table["group"] = rng.choices("abc", k=len(table))
        table.to_parquet(Path(folder, "big.parquet"))
        table.to_csv(Path(folder, "big.csv"), index=False)
        os._exit(0)
    os.wait()
    for file in ("big.parquet", "big.csv"):
        seconds, memory = run_lingprof(
            "contrast", file, "--by", "group", "--control-length", cwd=folder
        )
        print(
            f"contrast, 100,000 sentences in {file}: {seconds:.0f} s, {memory:.0f} MB", flush=True
        )

    os.environ["LINGPROF_CACHE"], some = folder, rng.sample(texts, 300)
    lingprof.score_perplexity("openai-community/gpt2", ["Warm up."])
    sentences, words = (
        timed(
            lambda level=level: lingprof.score_perplexity(
                "openai-community/gpt2", some, level=level
            )
        )[0]
        for level in ("sentence", "word")
    )
    print(f"Scoring words takes {words:.1f} s, {words / sentences:.2f} times as long as sentences")

"""Peak memory of `perplexity score` under GPT-2 as the corpus grows.

The lines repeat, so the time goes on handling rows rather than on the model.
"""

import os
import tempfile
from pathlib import Path

from measure import ewt, run_lingprof

from lingprof.ud.conllu import read_conllu

lines = "".join(f"{tree.text}\n" for tree in list(read_conllu(ewt("test")))[:100])
with tempfile.TemporaryDirectory() as folder:
    for rows in (20_000, 200_000):
        os.environ["LINGPROF_CACHE"] = str(Path(folder, f"cache{rows}"))
        Path(folder, f"{rows}.txt").write_text(lines * (rows // 100), encoding="utf-8")
        command = ["perplexity", "score", "openai-community/gpt2", f"{rows}.txt"]
        seconds, memory = run_lingprof(*command, cwd=folder)
        print(f"{rows:,} sentences: {seconds:.0f} s, {memory:.0f} MB")

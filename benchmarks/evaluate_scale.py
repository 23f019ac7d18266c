"""Evaluating the paper's 50,000 stored rows, then a file of them, once and ten times over."""

import json
import tempfile
from itertools import product
from pathlib import Path

from measure import ewt, run_lingprof

ewt("test")  # Fail here, with the way out, if the sources cannot be had.
with tempfile.TemporaryDirectory() as folder:
    run_lingprof("build", "paper-generations", "-o", "1.jsonl", cwd=folder)
    seconds, memory = run_lingprof("evaluate", "--parser", "stored", cwd=folder)
    print(f"the paper's generations: {seconds:.1f} s, {memory:.0f} MB")

    rows = list(map(json.loads, Path(folder, "1.jsonl").read_bytes().splitlines()))
    with Path(folder, "10.jsonl").open("w") as file:
        for copy, row in product(range(10), rows):  # An output may not stand twice.
            print(json.dumps(row | {"id": None, "sample": row["sample"] + 50 * copy}), file=file)
    times = {}
    for copies in (1, 10):
        command = ["evaluate", f"{copies}.jsonl", "--parser", "stored", "--dataset", f"d{copies}"]
        times[copies], memory = run_lingprof(*command, cwd=folder)
        print(f"{50_000 * copies:,} rows: {times[copies]:.1f} s, {memory:.0f} MB")
    print(f"ten times the rows take {times[10] / times[1]:.1f} times as long")

"""What the benchmarks share: a timer, a command's time and memory, and the machine's peak."""

import os
import subprocess
import sys
import time

os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")  # As the command line does.


def timed(function):
    """The seconds that `function` takes, and its result."""
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def run_lingprof(*arguments, cwd):
    """A command's wall-clock seconds and its peak resident memory in MB (on Linux)."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "lingprof", *map(str, arguments)]
    process = subprocess.Popen(
        command, cwd=cwd, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"lingprof {' '.join(command[3:])} failed; run it by hand to see why.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def peak_gflops():
    """The best of 20 large fp32 matrix products."""
    import torch

    a, b, out = torch.randn(2048, 768), torch.randn(768, 3072), torch.empty(2048, 3072)
    best = min(timed(lambda: torch.mm(a, b, out=out))[0] for _ in range(20))
    return 2 * 2048 * 768 * 3072 / best / 1e9


def ewt(split):
    from lingprof.suites.files import default_suite

    treebank = default_suite().treebanks["ewt"]
    return treebank.fetch(treebank.files[split]).resolve()

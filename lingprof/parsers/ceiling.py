"""A judge's accuracy on a treebank, cell by cell. Stored files and JSON call it `ceiling`."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lingprof.io.atomic import replacing
from lingprof.io.cache import cache_folder, cache_root
from lingprof.io.hashing import digest
from lingprof.io.rows import Row
from lingprof.statistics import Estimate, mean_of_rates, stratified_rate
from lingprof.suites.suite import Suite
from lingprof.ud.syntax import Syntax
from lingprof.ud.trees import Tree

_SHIPPED = Path(__file__).parent / "neural" / "weights" / "english" / "ceiling.json"


def ceiling(gold: Sequence[Tree], parsed: Sequence[Tree], suite: Suite) -> Row:
    """For each cell, the share of sentences with that treebank count which the judge counts right.

    Only sentences within the suite's length limits take part. The overall figure is the mean over
    the cells that have a sentence, as a success rate is.
    """
    counts = [
        (suite.counts(Syntax(truth)), suite.counts(Syntax(guess)) if guess else {})
        for truth, guess in zip(gold, parsed, strict=True)
        if suite.min_words <= len(truth) <= suite.max_words
    ]
    cells: list[Row] = []
    for name, value in suite.cells:
        column = f"count_{name}"
        right = [found.get(column) == value for true, found in counts if true[column] == value]
        rate = stratified_rate(np.array(right, bool), np.zeros(len(right), np.intp))
        cells.append({"property": name, "target": value, "n": len(right)} | rate.columns("rate"))
    known = [(cell["rate"], cell["n"]) for cell in cells if cell["n"]]
    overall = mean_of_rates(known) if known else Estimate()
    return overall.columns("rate") | {"n": len(counts), "by_value": cells}


def keep_ceiling(suite: Suite, judge: str, figures: Row) -> None:
    """Keep a ceiling in the cache, for the reports of that suite and judge."""
    with replacing(cache_folder("ceilings") / _cached(suite, judge).name) as scratch:
        scratch.write_text(json.dumps(figures), encoding="utf-8")


def known_ceiling(suite: Suite, judge: str) -> Row | None:
    """What `parser score` last found for `judge`, as `name@version`, or what the package ships."""
    for path in filter(os.path.isfile, (_cached(suite, judge), _SHIPPED)):
        figures: Row = json.loads(path.read_bytes())
        if figures["by_value"] and (figures["suite"], figures["parser"]) == (suite.id, judge):
            return figures
    return None


def _cached(suite: Suite, judge: str) -> Path:
    return cache_root() / "ceilings" / f"{digest(suite.id, judge)[:20]}.json"

"""The difference between two runs, with its interval."""

import pandas as pd
from datasets import Dataset

from lingprof.errors import LingprofError
from lingprof.evaluation import metrics
from lingprof.evaluation.frames import check_one_run, outputs_frame
from lingprof.evaluation.metrics import controls_of
from lingprof.evaluation.signatures import comparable_part
from lingprof.io.rows import Row
from lingprof.statistics import difference
from lingprof.suites.suite import Suite, default_suite


def compare(first: Dataset, second: Dataset, suite: Suite | None = None) -> Row:
    """`first` less `second`, with 95% intervals, over the cells that both have.

    Each is the `evaluations` of one model at one number of shots. Runs that are not comparable
    are refused. The result's `differences` has a row for each `measure`, with its `difference`,
    `ci_low` and `ci_high`.
    """
    suite = suite or default_suite()
    sides = [outputs_frame(evaluations, suite) for evaluations in (first, second)]
    if any(len(side[["model", "shots"]].drop_duplicates()) != 1 for side in sides):
        raise LingprofError("Each side of a comparison must be one model at one number of shots.")
    for side in sides:
        check_one_run(side)
    signatures = {
        comparable_part(signed) for side in sides for signed in side["signature"].unique()
    }
    if len(signatures) > 1:
        raise LingprofError(
            f"These runs are not comparable: {' against '.join(sorted(signatures))}. "
            "Evaluate both with the same parser."
        )
    cells = [pd.MultiIndex.from_frame(side[["property", "target"]]) for side in sides]
    sides = [sides[0][cells[0].isin(cells[1])], sides[1][cells[1].isin(cells[0])]]
    if sides[0].empty:
        raise LingprofError("These runs have no cell in common, so they cannot be compared.")
    measures = [
        {
            "success_rate": metrics.success_rate(side),
            "novel_success_rate": metrics.novel_success_rate(side),
            "spearman_raw": metrics.raw_mean_spearman(list(controls_of(side, suite).values())),
        }
        for side in sides
    ]
    return {
        "signature": sides[0]["signature"].iloc[0],
        **{
            which: {"model": s["model"].iloc[0], "shots": int(s["shots"].iloc[0]), "n": len(s)}
            for which, s in zip(("first", "second"), sides, strict=True)
        },
        "cells": int(sides[0]["cell"].nunique()),
        "partial": any(metrics.is_partial(side, suite) for side in sides),
        "differences": [
            {"measure": name, "first": one.value, "second": measures[1][name].value}
            | difference(one, measures[1][name]).columns("difference")
            for name, one in measures[0].items()
        ],
    }

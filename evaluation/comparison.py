"""The difference between two runs, with its interval."""

from datasets import Dataset

from lingprof.configs.signature import Signature
from lingprof.errors import LingprofError
from lingprof.evaluation import metrics
from lingprof.evaluation.frames import frames_of, suite_of
from lingprof.evaluation.metrics import controls_of
from lingprof.io.rows import Row
from lingprof.statistics import difference
from lingprof.suites.suite import Suite


def compare(first: Dataset, second: Dataset, suite: Suite | str | None = None) -> Row:
    """`first` less `second`, with 95% intervals, over the cells that both have, weighted alike.

    Each is the `evaluations` of one model at one number of shots. Runs that are not comparable
    are refused. The result's `differences` has a row for each `measure`, with its `difference`,
    `ci_low` and `ci_high`.
    """
    suite = suite_of([first, second], suite)
    runs = [frames_of(evaluations, suite).runs() for evaluations in (first, second)]
    signed = [run.outputs["signature"].iloc[0] for side in runs for run in side]
    if len(signatures := {Signature.read(text).comparable for text in signed}) > 1:
        raise LingprofError(
            f"These runs are not comparable: {' against '.join(sorted(signatures))}. "
            "Evaluate both with the same parser."
        )
    if any(len(side) != 1 for side in runs):
        raise LingprofError("Each side of a comparison must be one model at one number of shots.")
    shared = set.intersection(*(set(run.outputs["item"]) for (run,) in runs))
    if not shared:
        raise LingprofError("These runs have no cell in common, so they cannot be compared.")
    parts = [run.where(run.outputs["item"].isin(shared)) for (run,) in runs]
    sides = [part.outputs for part in parts]
    measures = [
        {
            "success_rate": metrics.success_rate(part.outputs, equal_cells=True),
            "novel_success_rate": metrics.novel_success_rate(part.outputs, equal_cells=True),
            "spearman_raw": metrics.raw_mean_spearman(
                list(controls_of(part, suite, equal_cells=True).values())
            ),
        }
        for part in parts
    ]
    return {
        "signature": sides[0]["signature"].iloc[0],
        **{
            which: {"model": s["model"].iloc[0], "shots": int(s["shots"].iloc[0]), "n": len(s)}
            for which, s in zip(("first", "second"), sides, strict=True)
        },
        "cells": len(shared),
        "partial": any(metrics.is_partial(side, suite) for side in sides),
        "differences": [
            {"measure": name, "first": one.value, "second": measures[1][name].value}
            | difference(one, measures[1][name]).columns("difference")
            for name, one in measures[0].items()
        ],
    }

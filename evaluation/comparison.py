"""The difference between two runs, with its interval."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from datasets import Dataset

from lingprof.configs.signature import Signature
from lingprof.errors import LingprofError
from lingprof.evaluation import metrics
from lingprof.evaluation.frames import Judged, frames_of, suite_of
from lingprof.io.rows import Row
from lingprof.statistics import Estimate, difference, holm, p_value_of, paired_difference
from lingprof.suites.constraint import USES, WORDS
from lingprof.suites.loading import load_suite
from lingprof.suites.suite import Suite


def compare(
    first: Dataset, second: Dataset, suite: Suite | str | Sequence[Suite | str] | None = None
) -> Row:
    """`first` less `second`, with 95% intervals, paired over the items that both have.

    Each is the `evaluations` of one model at one number of shots, under one judge. Their suites may
    differ in wording; `suite` then lists those that do not come with lingprof. The result's
    `differences` has a row for each `measure`, with its `difference`, `ci_low` and `ci_high`. Its
    `properties` has the same for the share of bounds met, and `p_holm`, corrected for their number.
    `judge_range` bounds the difference in success if unsure verdicts went either way, and
    `could_be_judge` says whether that range holds 0.
    """
    given = [suite] if isinstance(suite, Suite | str) else suite or []
    known = {each.id: each for each in map(load_suite, given)}
    signed = [
        {Signature.read(text) for text in rows.unique("signature")} for rows in (first, second)
    ]
    suites = [
        suite_of([rows], next((known[s.suite] for s in each if s.suite in known), None))
        for rows, each in zip((first, second), signed, strict=True)
    ]
    runs = [frames_of(rows, own).runs() for rows, own in zip((first, second), suites, strict=True)]
    signatures = signed[0] | signed[1]
    if len({(s.judge, s.extraction) for s in signatures}) > 1 or not suites[0].checks_like(
        suites[1]
    ):
        raise LingprofError(
            "These runs are not comparable: "
            f"{' against '.join(sorted({s.comparable for s in signatures}))}. Evaluate both with "
            "the same parser, under suites that differ only in wording."
        )
    if any(len(side) != 1 for side in runs):
        raise LingprofError("Each side of a comparison must be one model at one number of shots.")
    if not (shared := set.intersection(*(set(run.outputs["item"]) for (run,) in runs))):
        raise LingprofError("These runs have no cell in common, so they cannot be compared.")
    one, other = (run.where(run.outputs["item"].isin(shared)) for (run,) in runs)
    sides = dict(zip(("first", "second"), zip((one, other), suites, strict=True), strict=True))
    ours, theirs = (
        metrics.raw_mean_spearman(list(metrics.controls_of(*side, equal_cells=True).values()))
        for side in sides.values()
    )
    novel = (
        side.outputs.assign(success=metrics.novel_success(side.outputs)) for side in (one, other)
    )
    return {
        "signature": one.outputs["signature"].iloc[0],
        **{which: _describe(*side) for which, side in sides.items()},
        "cells": len(shared),
        "partial": any(metrics.is_partial(run.outputs, own) for run, own in sides.values()),
        "differences": [
            {"measure": "success_rate"} | _gap(one.outputs, other.outputs),
            {"measure": "novel_success_rate"} | _gap(*novel),
            {"measure": "spearman_raw"} | _row(ours, theirs, difference(ours, theirs)),
        ],
        "judge_range": (ends := _judge_range(one.outputs, other.outputs)),
        "could_be_judge": ends and ends[0] <= 0 <= ends[1] and ends[0] < ends[1],
        "properties": _by_property(one, other, suites[0]),
    }


def _judge_range(one: pd.DataFrame, other: pd.DataFrame) -> list[float] | None:
    """The difference in success if every unsure verdict went against the first, and then for it."""
    ours, theirs = (metrics.unsure_range(side, equal_cells=True) for side in (one, other))
    if not (ours and theirs):
        return None
    least, most = "least_success_rate", "most_success_rate"
    return [ours[least] - theirs[most], ours[most] - theirs[least]]


def _describe(run: Judged, suite: Suite) -> Row:
    first = run.outputs.iloc[0]
    return {
        "model": first["model"],
        "shots": int(first["shots"]),
        "n": len(run.outputs),
        "suite": suite.name,
    }


def _by_property(one: Judged, other: Judged, suite: Suite) -> list[Row]:
    asked = set(one.clauses["property"])
    rows: list[Row] = [
        {"property": name, "cells": int((part := one.on([name]).outputs)["cell"].nunique())}
        | _gap(part, other.on([name]).outputs)
        for name in dict.fromkeys([*suite.properties, WORDS, USES])
        if name in asked
    ]
    corrected = holm([row["p_value"] for row in rows])
    return [row | {"p_holm": p} for row, p in zip(rows, corrected, strict=True)]


def _gap(one: pd.DataFrame, other: pd.DataFrame) -> Row:
    """Fixed cells vary only within themselves. Items that are a sample vary between them too."""
    first, second = (metrics.success_rate(side, equal_cells=True) for side in (one, other))
    if not one["is_sampled"].iloc[0] or None in (first.value, second.value):
        return _row(first, second, difference(first, second))
    means = (s["success"].astype(float).groupby(s["item"].astype(str)).mean() for s in (one, other))
    ours, theirs = (each.to_numpy() for each in means)
    return _row(first, second, paired_difference(ours, theirs, np.arange(len(ours))))


def _row(one: Estimate, other: Estimate, gap: Estimate) -> Row:
    values = {"first": one.value, "second": other.value}
    return values | gap.columns("difference") | {"p_value": p_value_of(gap)}

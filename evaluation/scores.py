"""The `scores` config: each metric for each model, overall and by group, property and value."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from datasets import Dataset, DatasetDict

from lingprof.errors import LingprofError
from lingprof.evaluation import metrics
from lingprof.evaluation.metrics import Control
from lingprof.folder import schema
from lingprof.leaderboard import comparable_part
from lingprof.rows import from_rows, joined, rows_of, tables_of
from lingprof.statistics import difference
from lingprof.suites.figures import CorpusFigures
from lingprof.suites.suite import Suite, default_suite
from lingprof.text import sentence_key

Row = dict[str, Any]

_SHARED_TEXT = ["model", "property", "judge", "signature", "fluency_model", "settings"]
_NUMBERS = ["target", "shots", "count", "fluency", "n_tokens"]
_FLAGS = ["success", "is_copy", "no_answer", "cut_off"]
_JSON_KEYS = dict(
    zip(schema.SCORE_LEVELS, ("summary", "groups", "properties", "values"), strict=True)
)


def score(
    evaluations: Dataset | DatasetDict,
    suite: Suite | None = None,
    figures: CorpusFigures | None = None,
    *,
    label: str | None = None,
) -> DatasetDict:
    """Results in the splits `by_model`, `by_group`, `by_property` and `by_value`.

    Outputs are pooled only where model, shots and signature agree. `label` fills `evaluation`.
    """
    suite = suite or default_suite()
    figures = figures or CorpusFigures.shipped(suite)
    levels: dict[str, list[Row]] = {level: [] for level in schema.SCORE_LEVELS}
    runs = _frame(joined(evaluations), suite).groupby(["signature", "model", "shots"], sort=False)
    for (signed, model, shots), outputs in runs:
        first = outputs.iloc[0]
        identity = {
            "model": model,
            "shots": int(shots),
            "partial": metrics.is_partial(outputs, suite),
            "from_paper": schema.is_from_paper(_text(first["settings"])),
            "evaluation": label or model,
            "signature": signed,
            **{column: _text(first[column]) for column in ("judge", "fluency_model", "settings")},
        }
        for level, row in _levels(outputs, suite, figures):
            levels[level].append(identity | row)
    features = schema.features_of(schema.SCORES)
    return DatasetDict({level: from_rows(rows, features) for level, rows in levels.items()})


def as_json(scores: DatasetDict) -> Row:
    """The document that `--json` prints."""
    document = {key: list(rows_of(scores[level])) for level, key in _JSON_KEYS.items()}
    signatures = sorted({row["signature"] for row in document["summary"]})
    return {"signature": "; ".join(signatures)} | document


def compare(first: Dataset, second: Dataset, suite: Suite | None = None) -> Row:
    """`first` less `second`, with 95% intervals, over the cells that both have.

    Each is the `evaluations` of one model at one number of shots. Runs that are not comparable
    are refused.
    """
    suite = suite or default_suite()
    sides = [_frame(evaluations, suite) for evaluations in (first, second)]
    if any(len(side[["model", "shots"]].drop_duplicates()) != 1 for side in sides):
        raise LingprofError("Each side of a comparison must be one model at one number of shots.")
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
            "spearman_raw": metrics.raw_mean_spearman(list(_controls(side, suite).values())),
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


def _frame(evaluations: Dataset, suite: Suite) -> pd.DataFrame:
    """What scoring needs, kept small: repeated text as categories, each sentence as a hash."""
    columns = [*_SHARED_TEXT, *_NUMBERS, *_FLAGS, *suite.count_columns]
    if missing := {*columns, "sentence"} - set(evaluations.column_names):
        raise LingprofError(
            f"The rows have no column {min(missing)}. Pass the result of `evaluate`, and its suite."
        )
    table = evaluations.with_format("arrow").select_columns(columns)[:]
    frame = table.select(columns).to_pandas(categories=_SHARED_TEXT)
    if foreign := [
        s for s in frame["signature"].unique() if not s.startswith(f"suite:{suite.id}|")
    ]:
        raise LingprofError(f"The rows were judged as {foreign[0]}. Pass that suite.")
    sentences = tables_of(evaluations.select_columns(["sentence"]))
    frame["sentence"] = np.fromiter(
        (hash(sentence_key(text or "")) for t in sentences for text in t["sentence"].to_pylist()),
        np.int64,
    )
    frame["cell"] = frame.groupby(["property", "target"]).ngroup()
    return frame


def _controls(outputs: pd.DataFrame, suite: Suite) -> dict[str, Control]:
    parts = dict(iter(outputs.groupby("property")))
    return {
        name: Control.of(parts[name], name, suite) for name in suite.properties if name in parts
    }


def _levels(
    outputs: pd.DataFrame, suite: Suite, figures: CorpusFigures | None
) -> Iterator[tuple[str, Row]]:
    controls = _controls(outputs, suite)
    # The counts have done their part, and every subset below would copy them.
    outputs = outputs.drop(columns=suite.count_columns)
    yield "by_model", _rates(outputs) | _control_means(outputs, list(controls.values()), figures)
    for group, names in suite.groups.items():
        if chosen := [controls[name] for name in names if name in controls]:
            part = outputs[outputs["property"].isin(names)]
            yield (
                "by_group",
                {"group": group} | _rates(part) | _control_means(part, chosen, figures),
            )
    for name, control in controls.items():
        part = outputs[outputs["property"] == name]
        row = {"property": name} | _rates(part) | _control_means(part, [control], figures)
        yield "by_property", row | _matrix_row(control, figures)
        for target, cell in part.groupby("target"):
            yield "by_value", {"property": name, "target": int(target)} | _rates(cell)


def _rates(outputs: pd.DataFrame) -> Row:
    estimates = {
        "copy_rate": metrics.rate(outputs, outputs["is_copy"]),
        "novel_success_rate": metrics.novel_success_rate(outputs),
        "no_answer_rate": metrics.rate(outputs, outputs["no_answer"]),
    } | metrics.fluency_rates(outputs)
    row = metrics.success_rate(outputs).columns("success_rate")
    for name, estimate in estimates.items():
        row |= schema.interval_columns(name, estimate)
    return (
        row
        | metrics.misses(outputs)
        | {
            "n": len(outputs),
            "distinct_rate": metrics.distinct_rate(outputs),
            "unparsed_rate": metrics.unparsed_rate(outputs),
            "cut_off_rate": metrics.rate(outputs, outputs["cut_off"]).value,
        }
    )


def _control_means(
    outputs: pd.DataFrame, controls: list[Control], figures: CorpusFigures | None
) -> Row:
    row: Row = {"floor": metrics.floor(outputs), "spearman": metrics.paper_mean_spearman(controls)}
    row |= schema.interval_columns("spearman_raw", metrics.raw_mean_spearman(controls))
    if all(control.complete for control in controls):
        row["peaks_at_property"] = sum(c.peak() == c.own_column for c in controls)
        row["peaks_at_length"] = sum(c.peak() == len(c.row) - 1 for c in controls)
        distances = [
            metrics.cosine_distance(control.significant_row(), figures.matrix[control.own_column])
            for control in controls
            if figures
        ]
        if defined := [distance for distance in distances if distance is not None]:
            row["cosine_distance"] = sum(defined) / len(defined)
    return row


def _matrix_row(control: Control, figures: CorpusFigures | None) -> Row:
    reference = figures.matrix[control.own_column] if figures else ()
    return {
        "spearman": control.own.rho if control.own else None,
        "p_value": control.own.p_value if control.own else None,
        "control": [found.rho if found else None for found in control.row],
        "control_p_values": [found.p_value if found else None for found in control.row],
        "treebank_row": [None if np.isnan(rho) else float(rho) for rho in reference] or None,
    }


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None

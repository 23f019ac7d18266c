"""The `scores` config: each metric for each model, overall and by group, property and value."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from datasets import Dataset, DatasetDict

from lingprof.configs import schema
from lingprof.evaluation import metrics
from lingprof.evaluation.frames import check_one_run, outputs_frame
from lingprof.evaluation.metrics import Control, controls_of
from lingprof.io.rows import Row, from_rows, rows_of
from lingprof.suites.corpus import CorpusFigures
from lingprof.suites.suite import Suite, default_suite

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

    Outputs are pooled only where split, model, shots and signature agree, and are refused there if
    they were drawn with different settings. `label` fills `evaluation`; by default it is the split.
    """
    suite = suite or default_suite()
    figures = figures or CorpusFigures.shipped(suite)
    splits = {None: evaluations} if isinstance(evaluations, Dataset) else evaluations
    levels: dict[str, list[Row]] = {level: [] for level in schema.SCORE_LEVELS}
    for split, judged in splits.items():
        frame = outputs_frame(judged, suite)
        for _, outputs in frame.groupby(["signature", "model", "shots"], sort=False):
            identity = _identity(outputs, suite, label or split)
            for level, row in _levels(outputs, suite, figures):
                levels[level].append(identity | row)
    features = schema.features_of(schema.SCORES)
    return DatasetDict({level: from_rows(rows, features) for level, rows in levels.items()})


def as_json(scores: DatasetDict) -> Row:
    """The document that `--json` prints."""
    document = {key: list(rows_of(scores[level])) for level, key in _JSON_KEYS.items()}
    signatures = sorted({row["signature"] for row in document["summary"]})
    return {"signature": "; ".join(signatures)} | document


def _identity(outputs: pd.DataFrame, suite: Suite, label: str | None) -> Row:
    check_one_run(outputs)
    first = outputs.iloc[0]
    columns = ("model", "judge", "signature", "fluency_model", "settings")
    return {column: _text(first[column]) for column in columns} | {
        "shots": int(first["shots"]),
        "partial": metrics.is_partial(outputs, suite),
        "from_paper": schema.is_from_paper(_text(first["settings"])),
        "evaluation": label or first["model"],
    }


def _levels(
    outputs: pd.DataFrame, suite: Suite, figures: CorpusFigures | None
) -> Iterator[tuple[str, Row]]:
    controls = controls_of(outputs, suite)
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

"""Judged outputs as the data frames that the metrics read."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from datasets import Dataset
from numpy.typing import NDArray

from lingprof.configs import schema
from lingprof.configs.filling import filled
from lingprof.configs.runs import RunIdentity
from lingprof.configs.signature import Signature
from lingprof.errors import LingprofError
from lingprof.io.rows import tables_of
from lingprof.io.spelling import sentence_key
from lingprof.suites.constraint import USES, WORDS
from lingprof.suites.files import shipped_suites
from lingprof.suites.loading import load_suite
from lingprof.suites.suite import Suite

_SHARED_TEXT = [
    "model",
    "constraint",
    "judge",
    "signature",
    "fluency_model",
    "settings",
    "origin",
    "rung",
    "finish_reason",
]
_NUMBERS = [
    "shots",
    "level",
    "fluency",
    "confidence",
    "n_tokens",
    "n_words",
    "output_tokens",
    "reasoning_tokens",
]
_FLAGS = ["success", "is_copy", "no_answer", "cut_off", "doubtful", "is_proper"]
_NEEDED = {"model", "shots", "signature", "success", "sentence"}
# A run counts as greedy when in this share of its cells, this share of the outputs are one text.
_GREEDY_CELLS, _GREEDY_SHARE = 0.8, 0.9


@dataclass(frozen=True)
class Judged:
    """`outputs` has a row for each output; `clauses` one for each clause of its constraint.

    A clause has its `output` (a label of `outputs`), `property`, `target` if it is an equality,
    `count` and `met`.
    """

    outputs: pd.DataFrame
    clauses: pd.DataFrame

    def where(self, keep: pd.Series) -> "Judged":
        outputs = self.outputs[keep]
        return Judged(outputs, self.clauses[self.clauses["output"].isin(outputs.index)])

    def by(self, column: str) -> list["Judged"]:
        """A part for each value of a column of `outputs`, in order."""
        keys = self.outputs[column].loc[self.clauses["output"]].to_numpy()
        clauses = dict(iter(self.clauses.groupby(keys)))
        return [Judged(part, clauses[key]) for key, part in self.outputs.groupby(column)]

    def on(self, properties: list[str]) -> "Judged":
        """The outputs that were asked for these, each succeeding by its share of such clauses."""
        clauses = self.clauses[self.clauses["property"].isin(properties)]
        shares = clauses.groupby("output")["met"].mean()
        outputs = self.outputs.loc[shares.index]
        # A confidence is that of a whole verdict, and says nothing of one clause among several.
        whole = outputs["confidence"].where(outputs["level"] == 1)
        return Judged(outputs.assign(success=shares, confidence=whole), clauses)

    def runs(self) -> list["Judged"]:
        """Each model at each number of shots under each signature, with its `repeat`s marked."""
        groups = self.outputs.groupby(["signature", "model", "shots"], sort=False).ngroup()
        runs = [self.where(groups == number) for number in groups.unique()]
        for run in runs:
            _check_one_run(run.outputs)
        return [
            Judged(run.outputs.assign(repeat=_repeats(run.outputs)), run.clauses) for run in runs
        ]


def suite_of(evaluations: Iterable[Dataset], suite: Suite | str | None) -> Suite:
    """The suite that was passed, or else the shipped one that the rows were judged under."""
    signed = (rows[0].get("signature") for rows in evaluations if len(rows))
    if suite is None and (first := next(signed, None)):
        name = Signature.read(first).suite_name
        suite = name if name in shipped_suites() else None
    return load_suite(suite)


def frames_of(evaluations: Dataset, suite: Suite) -> Judged:
    """What scoring needs, kept small: repeated text as categories, and other text as hashes."""
    if missing := _NEEDED - set(evaluations.column_names):
        raise LingprofError(f"The rows have no column {min(missing)}. Pass what `evaluate` gave.")
    for signed in evaluations.unique("signature"):
        if Signature.read(signed).suite != suite.id:
            raise LingprofError(f"The rows were judged as {signed}. Pass that suite.")
    evaluations = filled("evaluations", evaluations, schema.evaluation_features(suite))
    columns = [*_SHARED_TEXT, *_NUMBERS, *_FLAGS, *suite.count_columns]
    table = evaluations.with_format("arrow").select_columns([*columns, "met"])[:]
    outputs = table.select(columns).to_pandas(categories=_SHARED_TEXT)
    outputs["sentence"] = _hashes(evaluations, "sentence", sentence_key)
    outputs["output"], outputs["id"] = (_hashes(evaluations, name) for name in ("output", "id"))
    ids = {text: suite.constraint(text).id for text in outputs["constraint"].unique()}
    outputs["item"] = outputs["constraint"].map(ids).astype("category")
    outputs["cell"] = pd.factorize(outputs["item"])[0]
    outputs["is_sampled"] = bool(suite.constraints)
    outputs["is_uncounted"] = outputs[[*suite.count_columns, "n_words"]].isna().all(axis=1)
    met = pc.list_flatten(table["met"]).to_numpy()
    return Judged(outputs, _clauses(outputs, suite).assign(met=met))


def _hashes(rows: Dataset, column: str, key: Callable[[str], str] = str) -> NDArray[np.int64]:
    texts = (t for table in tables_of(rows.select_columns([column])) for t in table[0].to_pylist())
    return np.fromiter((hash(key(text)) if text else 0 for text in texts), np.int64)


def _clauses(outputs: pd.DataFrame, suite: Suite) -> pd.DataFrame:
    listed = []
    for text in outputs["constraint"].unique():
        constraint = suite.constraint(text)
        listed += [
            (text, b.name, b.value if b.relation == "=" else np.nan) for b in constraint.bounds
        ]
        listed += [(text, USES, np.nan)] * len(constraint.uses)
    asked = outputs[["constraint"]].astype(str).rename_axis("output").reset_index()
    by_constraint = pd.DataFrame(listed, columns=["constraint", "property", "target"])
    clauses = asked.merge(by_constraint, "left", "constraint").drop(columns="constraint")
    clauses["count"] = np.nan
    for name, places in clauses.groupby("property").indices.items():
        column = f"count_{name}" if name in suite.properties else {WORDS: "n_words"}.get(name)
        if column:
            counts = outputs[column].to_numpy(float)[clauses["output"].to_numpy()[places]]
            clauses.loc[places, "count"] = counts
    return clauses


def _check_one_run(outputs: pd.DataFrame) -> None:
    """Refuse outputs of one name that were drawn in different ways, or that stand there twice."""
    model, recorded = outputs["model"].iloc[0], outputs["settings"].dropna().unique()
    identities = {repr(run := RunIdentity.of_row(model, text)): run for text in recorded}
    for one, other in combinations(identities.values(), 2):
        if difference := one.difference(other):
            raise LingprofError(
                f"The outputs of {model} mix {difference.replace(' rather than ', ' with ')}. "
                "Give each run its own name in the `model` column."
            )
    seeds = {text: str(json.loads(text).get("seed")) for text in recorded}
    known = outputs[outputs["id"] != 0]
    if known[["id", "output"]].assign(seed=known["settings"].map(seeds)).duplicated().any():
        raise LingprofError(f"Some outputs of {model} stand there twice. Drop the repeated rows.")


def _repeats(outputs: pd.DataFrame) -> pd.Series:
    """The rows that are no further evidence, since they were not drawn afresh.

    A greedy run has one output for each cell, and a table that was pasted in k times has a k-th.
    Outputs that are alike by chance are evidence like any other.
    """
    same = outputs.groupby(["cell", "output", "success"])["cell"]
    copies, sizes = same.transform("size"), outputs.groupby("cell")["cell"].transform("size")
    shares = (copies / sizes)[sizes > 1].groupby(outputs["cell"]).max()
    if len(shares) and (shares >= _GREEDY_SHARE).mean() >= _GREEDY_CELLS:
        return pd.Series(
            ~outputs.index.isin(copies.groupby(outputs["cell"]).idxmax()), outputs.index
        )
    return same.cumcount() % np.gcd.reduce(copies.to_numpy()) > 0

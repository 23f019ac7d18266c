"""Judged outputs as the data frame that the metrics read."""

import json

import numpy as np
import pandas as pd
from datasets import Dataset

from lingprof.errors import LingprofError
from lingprof.io.rows import tables_of
from lingprof.io.text import sentence_key
from lingprof.suites.suite import Suite

_SHARED_TEXT = ["model", "property", "judge", "signature", "fluency_model", "settings"]
_NUMBERS = ["target", "shots", "count", "fluency", "n_tokens"]
_DECISIVE = ("revision", "dtype", "quantize", "temperature", "top_p", "max_new_tokens", "system")
_FLAGS = ["success", "is_copy", "no_answer", "cut_off"]


def outputs_frame(evaluations: Dataset, suite: Suite) -> pd.DataFrame:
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


def check_one_run(outputs: pd.DataFrame) -> None:
    """Refuse outputs of one name that were drawn in different ways. Other seeds are no such way."""
    recorded = [json.loads(text) for text in outputs["settings"].dropna().unique()]
    for key in _DECISIVE:
        values = [each[key] for each in recorded if key in each]
        if others := [value for value in values if value != values[0]]:
            raise LingprofError(
                f"The outputs of {outputs['model'].iloc[0]} mix {key} {values[0]!r:.40} with "
                f"{others[0]!r:.40}. Give each run its own name in the `model` column."
            )

"""Anyone's table of outputs, checked and brought into the columns of `generations`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import regex
from datasets import Dataset, Features

from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.io.rows import Batch, from_rows, map_batches, rows_of
from lingprof.io.tables.cells import cell_text, column_key, whole_number
from lingprof.io.tables.read import Placed, read_table, resolve_columns
from lingprof.suites.suite import Suite

INPUT_COLUMNS = ("property", "target", "sentence", "output", "model", "shots", "finish_reason")
_CARRIED = ("id", "sample", "settings", "stored_counts", "extra")
# A misspelt `shots` or `model` would pool different runs without a word.
_LOOKALIKES = {
    "shots": {"shot", "n_shots", "n_shot", "num_shots", "num_fewshot", "few_shot", "k_shot"},
    "model": {"models", "model_name", "model_id", "llm"},
}


def read_generations(
    source: Dataset | Path | list[Path],
    suite: Suite,
    *,
    default_model: str,
    name: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Dataset:
    """`source` in the columns of `generations`, plus `sentence` if it gives its own sentences.

    `columns` maps lingprof's column names to the source's. `name` replaces the source's `model`,
    unless it has several.
    """
    reader = _Reader(suite, default_model, dict(columns or {}))
    rows = reader.rows(_placed_rows(source, [*INPUT_COLUMNS, *reader.renamed.values()]))
    if (first := next(rows, None)) is None:
        label = "The dataset" if isinstance(source, Dataset | list) else source
        raise LingprofError(f"{label} has no rows. Give a row for each output.")
    features = schema.features_of(schema.GENERATIONS)
    if "sentence" in first:
        features = Features(features | {"sentence": schema.STRING})
    generations = from_rows(chain([first], rows), features)
    models = {model for model, _ in reader.drawn}
    if not name or len(models) > 1 or models == {name}:
        return generations

    def rename(batch: Batch) -> Batch:
        places = zip(batch["prompt_id"], batch["sample"], strict=True)
        ids = [schema.output_id(name, *place) for place in places]
        return {"id": ids, "model": [name] * len(ids)}

    return map_batches(generations, rename, features)


def _placed_rows(source: Dataset | Path | list[Path], expected: list[str]) -> Iterator[Placed]:
    if isinstance(source, Dataset):
        yield from ((f"The dataset, row {n}", row) for n, row in enumerate(rows_of(source), 1))
        return
    for path in source if isinstance(source, list) else [source]:
        yield from ((f"{path}, {place}", row) for place, row in read_table(path, expected))


class _Reader:
    def __init__(self, suite: Suite, default_model: str, renamed: dict[str, str]) -> None:
        self.suite, self.default_model = suite, default_model
        self.count_columns = [*suite.count_columns, "n_tokens"]
        self.renamed = {column_key(ours): theirs for ours, theirs in renamed.items()}
        if unknown := self.renamed.keys() - set(INPUT_COLUMNS):
            raise LingprofError(
                f"--column takes NAME=THEIRS, where NAME is one of {', '.join(INPUT_COLUMNS)}, "
                f"not {min(unknown)!r}."
            )
        self.layouts: dict[tuple[str, ...], tuple[dict[str, str], list[str]]] = {}
        self.text_column: str | None = None
        self.drawn: Counter[tuple[str, str]] = Counter()
        names = "|".join(suite.properties)
        # A row with a property and a target inside a cell: the mark of a quote left open.
        self.swallowed_row = regex.compile(rf"(?im)\n(?:.*[,;\t])?(?:{names})[,;\t]\d+(?:[,;\t]|$)")

    def rows(self, placed: Iterable[Placed]) -> Iterator[dict[str, Any]]:
        for place, row in placed:
            try:
                if any(value not in (None, "") for value in row.values()):
                    yield self._convert(row)
            except LingprofError as error:
                raise LingprofError(f"{place}: {error}") from None

    def _layout(self, present: tuple[str, ...]) -> tuple[dict[str, str], list[str]]:
        """Which of the source's columns are ours, and which travel in `extra`."""
        is_ours = set(schema.GENERATIONS) <= set(present)
        wanted = [*INPUT_COLUMNS, *(_CARRIED if is_ours else ())]
        if any(column_key(column).startswith("count_") for column in present):
            wanted += self.count_columns
        found = resolve_columns(present, wanted, self.renamed)
        if "output" in self.renamed and "sentence" not in self.renamed:
            found.pop("sentence", None)
        text_column = "sentence" if "sentence" in found else "output"
        self.text_column = self.text_column or text_column
        for needed in ("property", "target", self.text_column, text_column, *self.renamed):
            if needed not in found:
                theirs = self.renamed.get(
                    needed, "sentence or output" if needed == "output" else needed
                )
                raise LingprofError(
                    f"no column {theirs} among {', '.join(map(repr, present[:12]))}. "
                    f"Add it, or name yours with --column {needed}=THEIRS."
                )
        if text_column != self.text_column:
            raise LingprofError(
                "earlier rows have no sentence column. Give every row the same columns."
            )
        derived = {*schema.EVALUATIONS} if is_ours else set()
        extra = [column for column in present if column not in {*found.values(), *derived}]
        for ours, lookalikes in _LOOKALIKES.items():
            alike = [column for column in extra if column_key(column) in lookalikes]
            if alike and ours not in found:
                raise LingprofError(
                    f"the column {alike[0]!r} looks like {ours}. Pass --column {ours}={alike[0]}, "
                    "or rename it if it is something else."
                )
        return found, extra

    def _convert(self, raw: dict[str, Any]) -> dict[str, Any]:
        if (present := tuple(raw)) not in self.layouts:
            self.layouts[present] = self._layout(present)
        found, extra = self.layouts[present]
        row = {ours: raw[theirs] for ours, theirs in found.items()}

        name = self.suite.property_named(cell_text(row["property"], "property") or "")
        if (target := whole_number(row["target"])) is None:
            values = ", ".join(map(str, self.suite.properties[name].values or ()))
            raise LingprofError(
                f"the target {_shown(row['target'])} is not a whole number from 0 up. "
                f"The suite's values for {name} are {values}."
            )
        shots = _count(regex.sub(r"(?i)[- _]?shots?$", "", str(row.get("shots", 0))), "shots")
        model = self._model(row)
        prompt = schema.prompt_id(name, target, shots)
        sample = _count(row["sample"], "sample") if "sample" in row else self.drawn[model, prompt]
        self.drawn[model, prompt] += 1
        converted = {
            "id": cell_text(row.get("id"), "id") or schema.output_id(model, prompt, sample),
            "model": model,
            "property": name,
            "target": target,
            "shots": shots,
            "prompt_id": prompt,
            "sample": sample,
            "finish_reason": cell_text(row.get("finish_reason"), "finish_reason") or None,
            "settings": _json_text(_json_object(row.get("settings"), "settings")),
            "stored_counts": self._stored_counts(row),
            "extra": _json_text(
                _json_object(row.get("extra"), "extra") | {column: raw[column] for column in extra}
            ),
        }
        for column in {"sentence", "output"} & row.keys():
            converted[column] = text = cell_text(row[column], column)
            if text and "\n" in text and self.swallowed_row.search(text):
                raise LingprofError(
                    f"the {column} cell runs on over other rows, so a quote was left open. "
                    "Close it, and double the quotes inside a quoted cell."
                )
        converted.setdefault("output", converted.get("sentence"))
        return converted

    def _model(self, row: dict[str, Any]) -> str:
        theirs = (cell_text(row.get("model", self.default_model), "model") or "").strip()
        if not theirs:
            raise LingprofError("the model is missing. Fill in every row, or drop the column.")
        return theirs

    def _stored_counts(self, row: dict[str, Any]) -> str | None:
        given = _json_object(row.get("stored_counts"), "stored_counts") or {
            column.removeprefix("count_"): row[column]
            for column in self.count_columns
            if column in row
        }
        counts = {
            name: value
            if type(value) is int and 0 <= value < 10**9
            else _count(value, f"{name} count")
            for name, value in given.items()
            if value not in (None, "")
        }
        return json.dumps(counts, separators=(",", ":")) if counts else None


def _shown(value: object) -> str:
    return "(missing)" if value in (None, "", "None") else repr(str(value)[:40])


def _count(value: object, column: str) -> int:
    if (number := whole_number(value)) is None:
        raise LingprofError(
            f"{column} {_shown(value)} is not a whole number from 0 up. Mend the cell."
        )
    return number


def _json_object(value: object, column: str) -> dict[str, Any]:
    try:
        content = json.loads(value) if isinstance(value, str) and value else value or {}
    except ValueError:
        content = None
    if not isinstance(content, dict):
        raise LingprofError(
            f"{column} must hold a JSON object. Mend the cell, or rename the column."
        )
    return content


def _json_text(content: dict[str, Any]) -> str | None:
    return json.dumps(content, default=str) if content else None

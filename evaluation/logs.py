"""The logs of Inspect and of lm-evaluation-harness, as rows of outputs."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lingprof.errors import LingprofError, first_line, require_extra
from lingprof.io.rows import Row
from lingprof.io.tables.read import Placed, read_table
from lingprof.io.text import reading

log = logging.getLogger(__name__)

_INSPECT_JSON = re.compile(rb'\s*\{\s*"version":\s*\d+,\s*"status":')
_HARNESS_SAMPLES = re.compile(r"samples_.+_(\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl")
HARNESS_RESULTS = re.compile(r"(?:^|/)results_\d{4}-\d\d-\d\dT[\d.-]+\.json$")
INSPECT_SUFFIX = ".eval"


def is_inspect_log(path: Path) -> bool:
    if path.suffix != ".json" or not path.is_file():
        return path.suffix == INSPECT_SUFFIX
    with reading(path, "rb") as file:
        return bool(_INSPECT_JSON.match(file.read(200)))


def inspect_rows(path: Path) -> Iterator[Placed]:
    """A sample that ended in an error is no answer of the model's, and is left out."""
    require_extra("inspect_ai", "inspect", "Reading Inspect's log")
    from inspect_ai.log import read_eval_log

    try:
        record = read_eval_log(path, resolve_attachments=True)
    except Exception as error:  # It reads through several libraries, each with its own errors.
        raise LingprofError(f"{path} is no whole Inspect log: {first_line(error)}") from error
    if failed := sum(sample.error is not None for sample in record.samples or ()):
        log.warning("%s: %d samples ended in an error, and are left out.", path, failed)
    for sample in (sample for sample in record.samples or () if sample.error is None):
        usage, choices = sample.output.usage, sample.output.choices
        yield (
            f"sample {sample.id}",
            _asked(sample.metadata, str(sample.id))
            | {
                "model": record.eval.model,
                "sample": sample.epoch - 1,
                "output": sample.output.completion,
                "finish_reason": choices[0].stop_reason if choices else None,
                "prompt_tokens": usage and usage.input_tokens,
                "output_tokens": usage and usage.output_tokens,
                "reasoning_tokens": usage and usage.reasoning_tokens,
            },
        )


def table_rows(path: Path, expected: list[str]) -> Iterator[Placed]:
    """A table's rows, where those that lm-eval's `--log_samples` wrote are unwrapped."""
    model = _harness_model(path)
    for place, raw in read_table(path, expected):
        if isinstance(raw.get("doc"), dict) and isinstance(raw.get("filtered_resps"), list):
            row = _asked(raw["doc"], None) | {"output": next(iter(raw["filtered_resps"]), None)}
            yield place, row | ({"model": model} if model else {})
        else:
            yield place, raw


def _asked(fields: Row, prompt_id: str | None) -> Row:
    kept = ("constraint", "property", "target", "prompt_id", "shots", "suite")
    return {"prompt_id": prompt_id} | {name: fields[name] for name in kept if name in fields}


def _harness_model(path: Path) -> str | None:
    """The samples name no model, but the results that were written with them do."""
    stamp = _HARNESS_SAMPLES.fullmatch(path.name)
    for results in path.parent.glob(f"*_{stamp[1]}.json") if stamp else ():
        with reading(results, "rb") as file, suppress(ValueError):
            return json.load(file).get("model_name") or None
    return None

"""The result files of OpenAI's and Anthropic's batch APIs, as rows of outputs."""

import json
import logging
from collections.abc import Iterable, Iterator

from lingprof.answers.envelopes import (
    FILTERED,
    NoReplyError,
    is_filtered,
    read_completion,
    read_message,
)
from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.io.rows import Row
from lingprof.io.tables.read import Placed
from lingprof.suites.suite import Suite

log = logging.getLogger(__name__)

_OUTCOMES = ("response", "result", "error")


def unwrapped(placed: Iterable[Placed], suite: Suite, label: str) -> Iterator[Placed]:
    """Each row as it is, or unwrapped if it is a line of a batch API's results.

    A failed request is no answer of the model's, so it is counted and left out.
    """
    failed: list[str] = []
    unnamed: list[Placed] = []
    model = None
    for place, raw in placed:
        if "custom_id" not in raw or not any(isinstance(raw.get(key), dict) for key in _OUTCOMES):
            yield place, raw
            continue
        try:
            row = _batch_row(raw, suite)
        except NoReplyError:
            failed.append(str(raw["custom_id"]))
        except LingprofError as error:
            raise LingprofError(f"{label}, {place}: {error}") from None
        else:
            model = row.get("model") or model
            yield from [(place, row)] if "model" in row else ()
            unnamed += [(place, row)] * ("model" not in row)
    yield from ((place, row | ({"model": model} if model else {})) for place, row in unnamed)
    if failed:
        log.warning(
            "%s: %d requests failed and are left out, %r first. Send them again, and evaluate a "
            "folder with both result files.",
            *(label, len(failed), failed[0][:64]),
        )


def _batch_row(raw: Row, suite: Suite) -> Row:
    prompt, sample = schema.read_request_id(str(raw["custom_id"]), suite)
    response, result = raw.get("response") or {}, raw.get("result") or {}
    if result.get("type") == "succeeded":
        columns = read_message(result.get("message"))
    elif not raw.get("error") and response and response.get("status_code", 200) == 200:
        columns = read_completion(response.get("body"))
    elif is_filtered(json.dumps([raw.get(key) for key in _OUTCOMES])):
        columns = {"output": "", "finish_reason": FILTERED}
    else:
        raise NoReplyError
    model = columns.pop("model", None)
    own = {
        "prompt_id": prompt,
        "sample": sample,
        "id": model and schema.output_id(model, prompt, sample),
    }
    blank = dict.fromkeys(("settings", "stored_counts", "extra"))
    return blank | columns | own | ({"model": model} if model else {})

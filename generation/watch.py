"""Watch a run's outputs as they come, stop one that is going wrong, and sum it up."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable

from lingprof.answers.envelopes import FILTERED
from lingprof.configs.runs import RunIdentity
from lingprof.errors import LingprofError
from lingprof.generation.backend import Backend
from lingprof.io.rows import Row

log = logging.getLogger(__name__)

_FIRST_OUTPUTS = {"reasoning": 8, "filter": 100}
_ALIKE_BY_CHANCE = 4


class Watch:
    def __init__(self, backend: Backend, name: str, earlier: Iterable[str]) -> None:
        self._backend, self._name = backend, name
        self._identities = [RunIdentity.of_row(name, settings) for settings in earlier]
        self._endings: Counter[str] = Counter()

    def see(self, rows: Iterable[Row], is_last: bool = False) -> None:
        for row in rows:
            self._endings[_ending(row)] += 1
            if told := row.get("settings"):
                self._check_same_run(RunIdentity.of_row(self._name, json.dumps(told)))
        if len(self._endings) != 1:
            return
        ((ending, n),) = self._endings.items()
        if ending == "reasoning" and (is_last or n >= _FIRST_OUTPUTS[ending]):
            limit = self._backend.sampling.max_new_tokens
            is_on = self._backend.sampling.thinking
            raise LingprofError(
                f"{self._name} was still thinking at the limit of {limit:,} tokens in each of its "
                f"first {n} outputs, so the run was not stored.\n"
                + (
                    "Raise"
                    if is_on
                    else "Pass --thinking off, or --thinking on with no or a higher"
                )
                + " --max-new-tokens."
            )
        if ending == "filter" and n >= _FIRST_OUTPUTS[ending]:
            raise LingprofError(f"A content filter stopped the first {n} requests. Check --system.")

    def _check_same_run(self, new: RunIdentity) -> None:
        """A server can load another model, or take other fields, under the same name."""
        if new not in self._identities:
            if difference := next(
                filter(None, (old.difference(new) for old in self._identities)), None
            ):
                raise LingprofError(
                    f"The earlier outputs of {self._name} have {difference}. Restore the server as "
                    "it was, or pass --name to start another run."
                )
            self._identities.append(new)


def _ending(row: Row) -> str:
    has_thought = row.get("reasoning") or row.get("reasoning_tokens")
    if row["finish_reason"] == "length" and has_thought and not row["output"].strip():
        return "reasoning"
    return "filter" if row["finish_reason"] == FILTERED else "answer"


def sum_up(rows: list[Row], backend: Backend) -> None:
    """Tell what a run used, and what in it may harm a score."""
    kinds = ("prompt", "output", "reasoning")
    prompt, output, reasoning = (sum(row.get(f"{k}_tokens") or 0 for row in rows) for k in kinds)
    if output:
        thinking = f", of which {reasoning:,} were reasoning" * bool(reasoning)
        log.info(
            "Tokens used: %s in prompts and %s in outputs%s.",
            f"{prompt:,}",
            f"{output:,}",
            thinking,
        )
    endings, limit = Counter(map(_ending, rows)), backend.sampling.max_new_tokens
    if endings["filter"]:
        log.warning("A content filter stopped %d outputs, which are marked.", endings["filter"])
    if endings["reasoning"]:
        log.warning(
            "%d of %d outputs were still thinking at the limit of %d tokens, and so have no "
            "answer. A higher --max-new-tokens would give a fairer score.",
            *(endings["reasoning"], len(rows), limit),
        )
    elif (limited := sum(row["finish_reason"] == "length" for row in rows)) > len(rows) / 5:
        log.warning(
            "%d of %d outputs hit the limit of %d tokens. That harms a score only where the answer "
            "is unfinished or still to come (see `cut_off_rate`); if so, raise --max-new-tokens.",
            *(limited, len(rows), limit),
        )
    thought = any(row["reasoning"] or row.get("reasoning_tokens") for row in rows)
    if rows and backend.sampling.thinking not in (None, thought):
        found = "some outputs have reasoning" if thought else "no output shows any reasoning"
        log.warning(
            "Despite --thinking, %s. See --request-option for the model's own switch.", found
        )
    if backend.identity().get("temperature"):
        _warn_of_alike_cells(rows)


def _warn_of_alike_cells(rows: list[Row]) -> None:
    cells = defaultdict(list)
    for row in (row for row in rows if row["output"]):
        cells[row["prompt_id"]].append(row["output"])
    alike = [len(each) for each in cells.values() if len(each) > 1 and len(set(each)) == 1]
    if len(alike) > len(cells) / 2 or max(alike, default=0) > _ALIKE_BY_CHANCE:
        log.warning(
            "In %d of %d cells every sample is the same, though the temperature is above 0. "
            "A server may be decoding greedily, ignoring the seed or answering from a cache.",
            *(len(alike), len(cells)),
        )

"""Notice when one table holds several runs, which would otherwise be scored as one."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from typing import Any

import regex

from lingprof.errors import LingprofError
from lingprof.io.tables.cells import column_key

_MOST_RUNS = 200
_LONGEST_LABEL = 120
# The data cannot tell a column that numbers the samples from one that names two runs.
_OF_ONE_OUTPUT = regex.compile(
    r"(?:^|_)(?:samples?|seeds?|trial|rep|repeat|repetition|replicate|attempt|draw|index|idx|"
    r"tokens|latency|timestamp|seconds|ms|notes?|comments?|rating)(?:_|$)(?<!max_.*)"
    r"|^(?:i|k|n|id|uid|uuid|row|time|created|expected|column_\d+|unnamed.*)$"
)
_OF_A_RUN = regex.compile(r"shot|temp|check|ckpt|step|epoch|version|model|prompt|run")


class Pooling:
    """Watches the columns that lingprof does not know, for one that splits a run into copies."""

    def __init__(self) -> None:
        self._seen: dict[tuple[str, str], defaultdict[str, Counter[Hashable]]] = {}
        self._free: set[str] = set()

    def add(self, model: str, cell: Hashable, others: Mapping[str, Any]) -> None:
        for column, value in others.items():
            if column not in self._free:
                values = self._seen.setdefault((model, column), defaultdict(Counter))
                values[label := str(value)[:2000]][cell] += 1
                is_text = len(label) > _LONGEST_LABEL and len(values) > 8
                if len(values) > _MOST_RUNS or is_text or _OF_ONE_OUTPUT.search(column_key(column)):
                    self._free.add(column)

    def check(self, source: str) -> None:
        for (_, column), values in self._seen.items():
            if column not in self._free and _names_runs(column, values):
                shown = ", ".join(repr(value[:30]) for value in list(values)[:3])
                raise LingprofError(
                    f"{source}: the column {column!r} ({shown}) splits the rows into copies of the "
                    f"same requests.\nPass --column 'run={column}' to score each value as a run "
                    f"(or shots=, or model=), or --column 'sample={column}' to pool them."
                )


def are_copies(parts: list[Counter[Hashable]]) -> bool:
    """Whether each part goes through mostly the same cells as the others, in a regular way.

    A rating or a length also spreads over the cells, but unevenly.
    """
    everywhere = sum(parts, Counter())
    regular = [
        part
        for part in parts
        if Counter(part.values()).most_common(1)[0][1] >= 0.8 * len(part)
        and sum(everywhere[cell] > n for cell, n in part.items()) > len(part) / 2
    ]
    covered = max(map(len, regular), default=0) >= 0.8 * len(everywhere)
    return len(regular) > max(1, len(parts) / 2) and covered


def _names_runs(column: str, values: Mapping[str, Counter[Hashable]]) -> bool:
    parts = list(values.values())
    if len(parts) < 2 or not are_copies(parts):
        return False
    if _OF_A_RUN.search(column_key(column)):
        return True
    one_each = all(set(part.values()) == {1} for part in parts)
    counts_up = any(set(values) == set(map(str, range(n, n + len(values)))) for n in (0, 1))
    is_an_id = len(parts) > 4 and all(part.total() == 1 for part in parts)
    return not (is_an_id or (one_each and counts_up and len(parts) > 2))

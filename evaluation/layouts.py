"""Which of a table's columns hold what lingprof needs, and which are carried along."""

from collections.abc import Mapping
from typing import NamedTuple

import regex

from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.io.tables.cells import column_key
from lingprof.io.tables.read import resolve_columns
from lingprof.suites.suite import Suite

TOKEN_COLUMNS = ("prompt_tokens", "output_tokens", "reasoning_tokens")
INPUT_COLUMNS = (
    *("property", "target", "constraint", "prompt_id", "sentence", "output", "model", "shots"),
    *("finish_reason", "reasoning", *TOKEN_COLUMNS),
)
# These say what a column means, and leave it among the user's own.
ROLES = ("run", "sample")
# Only a table that lingprof wrote has these, all of them, with lingprof's meaning.
_OUR_MARKS = {"id", "prompt_id", "sample", "settings", "stored_counts", "extra"}
# A misspelt `shots` or `model` would put outputs under the wrong heading without a word.
_LOOKALIKES = {
    "shots": regex.compile(r"(?:n|k|num|number|few|numfew|nfew)?(?:of)?shots?(?:count)?"),
    "model": regex.compile(r"models|model(?:name|id)|llm"),
}


class Layout(NamedTuple):
    found: dict[str, str]
    """The table's name for each of lingprof's columns that it has."""
    extra: list[str]

    @property
    def text_column(self) -> str:
        return "sentence" if "sentence" in self.found else "output"


def layout_of(present: tuple[str, ...], suite: Suite, renamed: Mapping[str, str]) -> Layout:
    is_ours = set(present) >= _OUR_MARKS
    wanted = [*INPUT_COLUMNS, *(schema.GENERATIONS if is_ours else ())]
    if any(column_key(column).startswith("count_") for column in present):
        wanted += [*suite.count_columns, "n_tokens"]
    found = resolve_columns(present, wanted, {k: v for k, v in renamed.items() if k not in ROLES})
    if "output" in renamed and "sentence" not in renamed:
        found.pop("sentence", None)
    derived = {*schema.EVALUATIONS} if is_ours else set()
    extra = [column for column in present if column not in {*found.values(), *derived}]
    roles = resolve_columns(present, renamed.keys() & ROLES, renamed)
    layout = Layout(found | {f"as_{role}": column for role, column in roles.items()}, extra)

    asking = () if {"constraint", "prompt_id"} & found.keys() else ("property", "target")
    for needed in (*asking, layout.text_column, *renamed):
        if needed not in found | roles:
            either = {
                "output": "sentence or output",
                "property": "property, constraint or prompt_id",
            }
            raise LingprofError(
                f"no column {renamed.get(needed) or either.get(needed, needed)} among "
                f"{', '.join(map(repr, present[:12]))}. "
                f"Add it, or name yours with --column {needed}=THEIRS."
            )
    for ours, lookalike in _LOOKALIKES.items():
        unclaimed = (column for column in extra if column not in roles.values())
        alike = [
            c for c in unclaimed if lookalike.fullmatch(regex.sub(r"[\W_]", "", column_key(c)))
        ]
        if alike and ours not in found:
            raise LingprofError(
                f"the column {alike[0]!r} looks like {ours}. Pass --column {ours}={alike[0]}, "
                "or rename it if it is something else."
            )
    return layout

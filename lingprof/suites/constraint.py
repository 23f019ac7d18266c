"""What was asked of a sentence: bounds on its counts, and perhaps words to use."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import regex

from lingprof.errors import LingprofError
from lingprof.io.hashing import digest
from lingprof.io.spelling import tidy
from lingprof.io.tables.cells import column_key

WORDS, USES = "words", "uses"
MAX_CHARACTERS = 2000

Relation = Literal["=", ">=", "<="]
_RELATIONS: dict[str, Relation] = {
    "=": "=",
    "==": "=",
    ">=": ">=",
    "≥": ">=",
    "<=": "<=",
    "≤": "<=",
}
_NAME = regex.compile(r" ?([\p{L}\p{N}_]+)")
_SIGN = regex.compile(r" ?([=<>!≥≤]+)")
_NUMBER = regex.compile(r" ?([0-9]{1,9})(?![\w.,])")
_WORD = regex.compile(r""" ["“'‘]?(\p{L}[\p{L}\p{M}]*(?:[-'’][\p{L}\p{M}]+)*)["”'’]?(?= |$)""")
_AND = regex.compile(r"(?i) (and)\b")


class Bound(NamedTuple):
    name: str
    relation: Relation
    value: int

    @property
    def low(self) -> int:
        return 0 if self.relation == "<=" else self.value

    @property
    def high(self) -> float:
        return math.inf if self.relation == ">=" else self.value

    def holds(self, count: int | None) -> bool:
        return count is not None and self.low <= count <= self.high

    def __str__(self) -> str:
        return f"{self.name} {self.relation} {self.value}"


@dataclass(frozen=True)
class Constraint:
    """Bounds on counts, and words to use: `VERB = 3 and words <= 12 and uses river`.

    `Suite.constraint` reads one from that form, and `str` writes it.
    """

    bounds: tuple[Bound, ...]
    uses: tuple[str, ...] = ()

    @classmethod
    def equality(cls, name: str, value: int) -> "Constraint":
        return cls((Bound(name, "=", value),))

    @property
    def clauses(self) -> list[str]:
        """The bounds, then the words to use."""
        return [*map(str, self.bounds), *(f"{USES} {word}" for word in self.uses)]

    @property
    def sole_equality(self) -> Bound | None:
        """The bound, if this is one exact count and nothing else, as in the 2024 paper."""
        is_sole = len(self.bounds) == 1 and not self.uses and self.bounds[0].relation == "="
        return self.bounds[0] if is_sole else None

    @cached_property
    def id(self) -> str:
        """The same in whichever order the clauses stand. Seeds hash it, so it must never change."""
        if bound := self.sole_equality:
            return f"{bound.name}-{bound.value}"
        return f"L{len(self.bounds)}_{digest(sorted(self.clauses))[:10]}"

    def place(self, names: list[str]) -> tuple[object, ...]:
        """A key that sorts by level, then by the order of `names`, then by value."""
        bounds = [(names.index(bound.name), bound.value, bound.relation) for bound in self.bounds]
        return len(bounds), bounds, self.uses

    def columns(self) -> dict[str, str | int | None]:
        """What a row records of it."""
        bound = self.sole_equality
        return {
            "constraint": str(self),
            "property": bound and bound.name,
            "target": bound and bound.value,
            "level": len(self.bounds),
            "word": " ".join(self.uses) or None,
        }

    def __str__(self) -> str:
        return " and ".join(self.clauses)


def read_constraint(text: str, properties: Collection[str]) -> Constraint:
    """The constraint that `text` spells, whatever its case and spacing."""
    if len(text) > MAX_CHARACTERS:
        raise LingprofError(f"a constraint is over the limit of {MAX_CHARACTERS:,} characters.")
    reader = _Reader(tidy(text), {name.casefold(): name for name in [WORDS, *properties]})
    clauses = [reader.clause()]
    while reader.at < len(reader.text):
        reader.take(_AND, '"and" or the end')
        clauses.append(reader.clause())
    distinct = list(dict.fromkeys(clauses))
    bounds = tuple(clause for clause in distinct if isinstance(clause, Bound))
    _check_possible(reader.text, bounds)
    return Constraint(bounds, tuple(clause for clause in distinct if isinstance(clause, str)))


class _Reader:
    def __init__(self, text: str, names: dict[str, str]) -> None:
        self.text, self.names, self.at = text, names, 0

    def clause(self) -> Bound | str:
        start = self.at
        typed = column_key(self.take(_NAME, "a name"))
        if typed == USES and not _SIGN.match(self.text, self.at):
            return self.take(_WORD, "one word").lower().replace("’", "'")
        if typed not in self.names:
            raise self.error("a known name", start)
        start = self.at
        if (sign := self.take(_SIGN, "=, >= or <=")) not in _RELATIONS:
            raise self.error("=, >= or <=", start)
        value = int(self.take(_NUMBER, "a whole number from 0 up"))
        return Bound(self.names[typed], _RELATIONS[sign], value)

    def take(self, pattern: regex.Pattern[str], expected: str) -> str:
        if not (found := pattern.match(self.text, self.at)):
            raise self.error(expected, self.at)
        self.at = found.end()
        return found[1]

    def error(self, expected: str, at: int) -> LingprofError:
        rest = self.text[at:].lstrip()
        found = f"has {rest.split()[0][:30]!r}" if rest else "ends"
        names = ", ".join(sorted(self.names.values(), key=WORDS.__eq__))
        return LingprofError(
            f"the constraint {self.text[:120]!r} {found} at character "
            f"{len(self.text) - len(rest) + 1}, where it needs {expected}.\nWrite it as in "
            f'"VERB = 3 and words <= 12 and uses river". The names are {names}.'
        )


def _check_possible(text: str, bounds: tuple[Bound, ...]) -> None:
    for upper in bounds:
        if upper.name == WORDS and upper.high < 1:
            raise LingprofError(f"no sentence can meet {text[:120]!r}: it needs at least one word.")
        for lower in bounds:
            if lower.name == upper.name and lower.low > upper.high:
                raise LingprofError(
                    f"no sentence can meet {text[:120]!r}: {lower} rules out {upper}. Drop one."
                )

"""The suite file's schema."""

from functools import cache, cached_property, lru_cache
from pathlib import Path
from string import Formatter
from typing import Annotated, Literal, Self

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)

from lingprof.errors import LingprofError
from lingprof.io.hashing import digest
from lingprof.io.sources import Source
from lingprof.io.tables.cells import column_key
from lingprof.io.text import read_lines
from lingprof.suites.constraint import Constraint, read_constraint
from lingprof.ud.counts import Measure
from lingprof.ud.syntax import Syntax

DEFAULT_SUITE = "en-2024"
Partition = Literal["train", "validation", "test"]
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
_read_constraint = lru_cache(4096)(read_constraint)


class Treebank(Source):
    title: str
    credit: str
    license: str
    files: dict[Partition, str] = Field(min_length=1)


class Property(BaseModel):
    """One thing that prompts control. `instruction` holds `{n}` where the value goes."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    count: Measure
    instruction: str
    instruction_for_one: str | None = None
    values: list[NonNegativeInt] | None = Field(None, min_length=2)
    groups: list[str] = []

    @field_validator("values")
    @classmethod
    def _ascending(cls, values: list[int] | None) -> list[int] | None:
        return values and sorted(set(values))

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_template(self.instruction, required={"n"})
        _check_template(self.instruction_for_one or "", optional={"n"})
        return self

    def instruct(self, value: int) -> str:
        singular = self.instruction_for_one if value == 1 else None
        return (singular or self.instruction).format(n=value)


class Suite(BaseModel):
    """An evaluation, as data. See `docs/suites.md`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = Field(pattern=r"^[\w.-]+$")
    language: str = Field(pattern=r"^[a-z]{2,3}$")
    treebanks: dict[Name, Treebank] = Field(min_length=1)
    min_words: PositiveInt = 5
    max_words: PositiveInt = 40
    shots: list[NonNegativeInt] = Field([0, 5], min_length=1)
    exemplar_seed: int = 0
    max_new_tokens: PositiveInt | None = None
    few_shot_prompt: str = "{exemplars}\n\n{instruction}"
    properties: dict[Name, Property] = Field(min_length=1)
    location: Path | None = Field(None, exclude=True)
    """The folder that the suite was read from, where its treebanks are looked for first."""

    @field_validator("language", mode="before")
    @classmethod
    def _norwegian(cls, language: object) -> object:
        return "no" if language is False else language  # YAML reads a bare `no` as false.

    @model_validator(mode="after")
    def _check(self) -> Self:
        _check_template(self.few_shot_prompt, {"instruction", "exemplars"}, {"shots"})
        if self.min_words > self.max_words:
            raise ValueError("min_words is above max_words")
        if len({name.casefold() for name in self.properties}) < len(self.properties):
            raise ValueError("two properties have names that differ only in case")
        if reserved := {"paper", "user"} & set(self.treebanks):
            raise ValueError(f"the treebank name {reserved.pop()!r} is reserved")
        return self

    @cached_property
    def id(self) -> str:
        """The name, and a hash of everything that can change a result."""
        # A field added to the schema must default to None, or every stored id would change.
        content = self.model_dump(exclude={"treebanks", "name"}, exclude_none=True)
        content["order"] = list(self.properties)
        content["treebanks"] = [(name, bank.sha256) for name, bank in self.treebanks.items()]
        return f"{self.name}@{digest(content)[:8]}"

    @property
    def count_columns(self) -> list[str]:
        return [f"count_{name}" for name in self.properties]

    @property
    def cells(self) -> list[tuple[str, int]]:
        """Every (property, value) pair."""
        return [(name, value) for name, p in self.properties.items() for value in p.values or ()]

    @property
    def groups(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name, definition in self.properties.items():
            for group in definition.groups:
                groups.setdefault(group, []).append(name)
        return groups

    @cached_property
    def items(self) -> list[Constraint]:
        """What the suite asks for."""
        return [Constraint.equality(*cell) for cell in self.cells]

    def constraint(self, text: str | Constraint) -> Constraint:
        """The constraint that `text` spells, as in `VERB = 3 and ADJ <= 1`."""
        return _read_constraint(str(text), self._names)

    def constraint_by_id(self, constraint_id: str) -> Constraint | None:
        return self._by_id.get(constraint_id)

    def instruct(self, constraint: Constraint) -> str:
        """The request for `constraint`, or nothing where the suite has no wording for it."""
        bound = constraint.sole_equality
        is_known = bound and bound.name in self.properties
        return self.properties[bound.name].instruct(bound.value) if bound and is_known else ""

    def echoes_of(self, constraint: Constraint, shots: int) -> tuple[str, str]:
        """The request, and the prompt's words before the exemplars, which an echo shows."""
        instruction = self.instruct(constraint)
        opening = self.few_shot_prompt.partition("{exemplars}")[0]
        return instruction, opening.format(instruction=instruction, shots=shots).strip()

    def echoes(self, name: str, target: int, shots: int) -> tuple[str, str]:
        return self.echoes_of(Constraint.equality(name, target), shots)

    def counts(self, syntax: Syntax) -> dict[str, int]:
        """A sentence's `count_*` columns."""
        return {f"count_{name}": p.count.count(syntax) for name, p in self.properties.items()}

    def property_named(self, typed: str) -> str:
        """The property that `typed` names, whatever its case and spacing."""
        if found := self._by_folded_name.get(column_key(typed)):
            return found
        raise LingprofError(
            f"unknown property {typed[:40]!r}. Use one of {', '.join(self.properties)}."
        )

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        return {name.casefold(): name for name in self.properties}

    @cached_property
    def _by_id(self) -> dict[str, Constraint]:
        return {item.id: item for item in self.items}

    @cached_property
    def _names(self) -> tuple[str, ...]:
        return tuple(self.properties)

    def __hash__(self) -> int:
        return hash(self.id)

    def to_yaml(self) -> str:
        content = self.model_dump(mode="json", exclude_none=True)
        return yaml.safe_dump(content, sort_keys=False, allow_unicode=True, default_flow_style=None)


class _UniqueKeyLoader(yaml.SafeLoader):
    """PyYAML would let a repeated property replace the first without a word."""

    def construct_mapping(self, node, deep=False):  # type: ignore[no-untyped-def]
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(None, None, f"{key.value} is repeated", key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_suite(path: str | Path) -> Suite:
    """A suite file, validated. Values and hashes that it leaves out stay unset."""
    try:
        content = yaml.load("".join(read_lines(path)), _UniqueKeyLoader)
        if not isinstance(content, dict):
            raise LingprofError(f"{path}: a suite is a YAML mapping. See docs/suites.md.")
        return Suite.model_validate(content | {"location": Path(path).resolve().parent})
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        where = f"{path}, line {mark.line + 1}" if mark else path
        raise LingprofError(f"{where}: invalid YAML ({problem}). See docs/suites.md.") from error
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "suite"
        message = first["msg"].removeprefix("Value error, ")
        raise LingprofError(f"{path}: {where}: {message}. See docs/suites.md.") from error


@cache
def shipped_suite(name: str) -> Suite:
    return read_suite(Path(__file__).with_name(f"{name}.yaml"))


def default_suite() -> Suite:
    """The 2024 paper's suite."""
    return shipped_suite(DEFAULT_SUITE)


def _check_template(
    template: str, required: set[str] | None = None, optional: set[str] | None = None
) -> None:
    parts = [part for part in Formatter().parse(template) if part[1] is not None]
    fields = {name for _, name, _, _ in parts}
    allowed = (required or set()) | (optional or set())
    if not (required or set()) <= fields <= allowed or any(
        spec or conv for *_, spec, conv in parts
    ):
        names = ", ".join(f"{{{name}}}" for name in sorted(allowed))
        raise ValueError(f"{template!r} must use the placeholders {names} and no others")

"""The suite file's schema."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    field_validator,
    model_validator,
)

from lingprof.errors import LingprofError
from lingprof.io.hashing import digest
from lingprof.io.sources import Source
from lingprof.io.tables.cells import column_key
from lingprof.suites.constraint import WORDS, Bound, Constraint, read_constraint
from lingprof.suites.feasibility import why_impossible
from lingprof.suites.wording import Wording, check_template
from lingprof.ud.counts import Measure
from lingprof.ud.syntax import Syntax

Partition = Literal["train", "validation", "test"]
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
LANGUAGE_CODE = r"^[a-z]{2,3}$"
_FEW_ITEMS, _QUICK_STEP = 100, 5
_read_constraint = lru_cache(4096)(read_constraint)


class Treebank(Source):
    title: str
    credit: str
    license: str
    files: dict[Partition, str] = Field(min_length=1)


class Property(BaseModel):
    """One thing that prompts control. `instruction` and `phrase` have `{n}` for the value."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    count: Measure
    instruction: str | None = None
    instruction_for_one: str | None = None
    phrase: str | None = None
    definition: str | None = None
    values: list[NonNegativeInt] | None = Field(None, min_length=2)
    groups: list[str] = []

    @field_validator("values")
    @classmethod
    def _ascending(cls, values: list[int] | None) -> list[int] | None:
        return values and sorted(set(values))

    @model_validator(mode="after")
    def _check(self) -> Self:
        for template in filter(None, (self.instruction, self.phrase)):
            check_template(template, required={"n"})
        check_template(self.instruction_for_one or "", optional={"n"})
        return self

    def instruct(self, value: int) -> str:
        singular = self.instruction_for_one if value == 1 else None
        return (singular or self.instruction or "").format(n=value)


class Item(BaseModel):
    """A constraint that a suite lists, with the id of a treebank sentence that meets it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    constraint: str
    witness: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: object) -> object:
        return {"constraint": given} if isinstance(given, str) else given


class Suite(BaseModel):
    """An evaluation, as data. See `docs/suites.md`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = Field(pattern=r"^[\w.-]+$")
    description: str | None = None
    language: str = Field(pattern=LANGUAGE_CODE)
    treebanks: dict[Name, Treebank] = {}
    min_words: PositiveInt = 5
    max_words: PositiveInt = 40
    shots: list[NonNegativeInt] = Field([0, 5], min_length=1)
    exemplar_seed: int = 0
    max_new_tokens: PositiveInt | None = None
    few_shot_prompt: str = "{exemplars}\n\n{instruction}"
    properties: dict[Name, Property] = Field(min_length=1)
    constraints: list[Item] | None = Field(None, min_length=1)
    """What to ask for, in place of each of the properties' values."""
    prompt: str | None = None
    wording: Wording | None = None
    proper: bool | None = None
    """Whether an answer must be a proper sentence to succeed."""
    location: Path | None = Field(None, exclude=True)
    """The folder that the suite was read from, where its treebanks are looked for first."""

    @field_validator("language", mode="before")
    @classmethod
    def _norwegian(cls, language: object) -> object:
        return "no" if language is False else language  # YAML reads a bare `no` as false.

    @model_validator(mode="before")
    @classmethod
    def _no_exemplars_by_default(cls, given: dict[str, Any]) -> dict[str, Any]:
        has_exemplars = given.get("treebanks") and not given.get("constraints")
        return given if has_exemplars else given | {"shots": [0]}

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_template(self.few_shot_prompt, {"instruction", "exemplars"}, {"shots"})
        check_template(self.prompt or "{instruction}", {"instruction"}, {"definitions"})
        if self.min_words > self.max_words:
            raise ValueError("min_words is above max_words")
        if len({name.casefold() for name in self.properties}) < len(self.properties):
            raise ValueError("two properties have names that differ only in case")
        if reserved := {"paper", "user"} & set(self.treebanks):
            raise ValueError(f"the treebank name {reserved.pop()!r} is reserved")
        for name, known in self.properties.items():
            if not (known.values or self.treebanks or self.constraints):
                raise ValueError(f"properties.{name}: give `values`, or a treebank to choose them")
        self._check_items()
        return self

    def _check_items(self) -> None:
        listed = [(f"constraints.{n}", i.constraint) for n, i in enumerate(self.constraints or ())]
        cells = [(f"properties.{name}.values", f"{name} = {value}") for name, value in self.cells]
        seen: set[str] = set()
        for key, text in listed or cells:
            try:
                constraint = self.constraint(text)
            except LingprofError as error:
                raise ValueError(f"{key}: {error}") from None
            if cause := why_impossible(constraint, self.measures, bool(self.proper)):
                raise ValueError(f"{key}: no sentence can meet {text[:120]!r}, since {cause}")
            if constraint.id in seen:
                raise ValueError(f"{key}: {text[:120]!r} is listed twice")
            seen.add(constraint.id)

    @cached_property
    def id(self) -> str:
        """The name, and a hash of everything that can change a result."""
        # A field added to the schema must default to None, or every stored id would change.
        content = self.model_dump(exclude={"treebanks", "name", "description"}, exclude_none=True)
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
        listed = [self.constraint(item.constraint) for item in self.constraints or ()]
        return listed or [Constraint.equality(*cell) for cell in self.cells]

    @property
    def quick_items(self) -> list[Constraint]:
        """Of a long list, every fifth item, level by level."""
        is_long = len(self.constraints or ()) > _FEW_ITEMS
        return sorted(self.items, key=lambda item: len(item.bounds))[
            :: _QUICK_STEP if is_long else 1
        ]

    def checks_like(self, other: "Suite") -> bool:
        """Whether an output gets the same verdict under both, however they word their prompts."""
        shared = self.measures.keys() & other.measures.keys()
        same_counts = all(self.measures[name] == other.measures[name] for name in shared)
        return same_counts and (self.language, bool(self.proper)) == (
            other.language,
            bool(other.proper),
        )

    @cached_property
    def witnesses(self) -> dict[str, str | None]:
        """Each listed constraint's witness, by the constraint's id."""
        return {c.id: i.witness for c, i in zip(self.items, self.constraints or (), strict=False)}

    @cached_property
    def measures(self) -> dict[str, Measure]:
        return {name: known.count for name, known in self.properties.items()}

    def constraint(self, text: str | Constraint) -> Constraint:
        """The constraint that `text` spells, as in `VERB = 3 and ADJ <= 1`."""
        return _read_constraint(str(text), self._names)

    def constraint_by_id(self, constraint_id: str) -> Constraint | None:
        return self._by_id.get(constraint_id)

    def instruct(self, constraint: Constraint) -> str:
        """The request: a property's own for one exact count, or else a list of requirements."""
        bound, wording = constraint.sole_equality, self.wording or Wording()
        if (
            bound
            and not self.wording
            and (known := self.properties.get(bound.name))
            and known.instruction
        ):
            return known.instruct(bound.value)
        lines = [self._phrase(bound, wording) for bound in constraint.bounds]
        lines += [wording.uses.format(word=word) for word in constraint.uses]
        return wording.request.format(requirements="\n".join(f"- {line}" for line in lines))

    def prompt_for(self, constraint: Constraint) -> str:
        """All that a model is told, exemplars aside."""
        meanings = {WORDS: (self.wording or Wording()).words_definition}
        meanings |= {name: known.definition or "" for name, known in self.properties.items()}
        named = dict.fromkeys(meanings[bound.name] for bound in constraint.bounds)
        definitions = "\n".join(f"- {meaning}" for meaning in named if meaning)
        template = self.prompt or "{instruction}"
        return template.format(instruction=self.instruct(constraint), definitions=definitions)

    def is_worded(self, constraint: Constraint, shots: int, prompt: str) -> bool:
        """Whether `prompt` is this suite's for `constraint`, spacing and exemplars aside."""
        ours, theirs = (" ".join(text.split()) for text in (self.prompt_for(constraint), prompt))
        return ours in theirs if shots else ours == theirs

    def echoes_of(self, constraint: Constraint, shots: int) -> tuple[str, str]:
        """The request, and the prompt's words before the exemplars, which an echo shows."""
        instruction = self.prompt_for(constraint)
        opening = self.few_shot_prompt.partition("{exemplars}")[0]
        return instruction, opening.format(instruction=instruction, shots=shots).strip()

    def _phrase(self, bound: Bound, wording: Wording) -> str:
        quantity, known = (
            wording.quantity(bound.relation, bound.value),
            self.properties.get(bound.name),
        )
        if known and not known.phrase:
            return known.count.amount(bound.value, quantity)
        return (known.phrase if known and known.phrase else wording.words).format(n=quantity)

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

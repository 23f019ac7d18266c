"""How a suite puts a constraint into words."""

from string import Formatter
from typing import Self

from pydantic import BaseModel, ConfigDict, model_validator

from lingprof.suites.constraint import Relation


class Wording(BaseModel):
    """The words around a constraint's clauses. Each property words its own bound."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    request: str = "Write one sentence that has:\n{requirements}"
    exactly: str = "exactly {n}"
    at_least: str = "at least {n}"
    at_most: str = "at most {n}"
    words: str = "{n} words"
    words_definition: str = ""
    uses: str = 'the word "{word}", in any of its inflected forms'

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_template(self.request, {"requirements"})
        check_template(self.uses, {"word"})
        for template in (self.exactly, self.at_least, self.at_most, self.words):
            check_template(template, {"n"})
        return self

    def quantity(self, relation: Relation, value: int) -> str:
        return {"=": self.exactly, ">=": self.at_least, "<=": self.at_most}[relation].format(
            n=value
        )


def check_template(
    template: str, required: set[str] | None = None, optional: set[str] | None = None
) -> None:
    parts = [part for part in Formatter().parse(template) if part[1] is not None]
    fields = {name for _, name, _, _ in parts}
    allowed = (required or set()) | (optional or set())
    if not (required or set()) <= fields <= allowed or any(
        spec or conv for *_, spec, conv in parts
    ):
        names = ", ".join(f"{{{name}}}" for name in sorted(allowed))
        raise ValueError(f"{template[:80]!r} must use the placeholders {names} and no others")

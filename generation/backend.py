"""What a run asks of whatever produces its outputs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from lingprof.errors import LingprofError


@dataclass(frozen=True)
class Sampling:
    """How outputs are drawn. Nothing here is inherited from a model's `generation_config`.

    A temperature of 0 is greedy decoding.
    """

    temperature: float = 0.8
    top_p: float = 0.95
    max_new_tokens: int = 96
    system: str | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if not (0 <= self.temperature <= 100 and 0 < self.top_p <= 1 and self.max_new_tokens > 0):
            raise LingprofError(
                "The temperature must be from 0 to 100, top-p above 0 and at most 1, "
                "and max-new-tokens at least 1."
            )


class Request(NamedTuple):
    """One output to draw. `seed` alone decides its random numbers."""

    messages: list[dict[str, str]]
    seed: int


class Completion(NamedTuple):
    output: str
    finish_reason: str


class Backend(Protocol):
    name: str
    sampling: Sampling

    def identity(self) -> dict[str, Any]:
        """The settings that decide the outputs. Runs that differ in these are never mixed."""

    def circumstances(self) -> dict[str, Any]:
        """What else is worth recording, such as the device and library versions."""

    def complete(self, requests: Sequence[Request]) -> Iterator[dict[int, Completion]]:
        """Completions by their request's position, a few at a time and in any order."""

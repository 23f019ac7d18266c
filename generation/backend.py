"""What a run asks of whatever produces its outputs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, runtime_checkable

from lingprof.errors import LingprofError

# Outputs for each cell: the 2024 paper's number, and a first look.
SAMPLES, QUICK_SAMPLES = 50, 2


@dataclass(frozen=True)
class Sampling:
    """How outputs are drawn. Nothing here is inherited from a model's `generation_config`.

    A temperature of 0 is greedy decoding. With `early_stop`, a local model stops an output once
    nothing that follows could change which sentence is judged.
    """

    temperature: float = 0.8
    top_p: float = 0.95
    max_new_tokens: int = 96
    system: str | None = None
    seed: int = 0
    early_stop: bool = True

    def __post_init__(self) -> None:
        if not (0 <= self.temperature <= 100 and 0 < self.top_p <= 1 and self.max_new_tokens > 0):
            raise LingprofError(
                "The temperature must be from 0 to 100, top-p above 0 and at most 1, "
                "and max-new-tokens at least 1."
            )


def with_system(system: str | None, messages: list[dict[str, str]]) -> list[dict[str, str]]:
    return [{"role": "system", "content": system}, *messages] if system else messages


class Request(NamedTuple):
    """One output to draw. `seed` alone decides its random numbers."""

    messages: list[dict[str, str]]
    seed: int
    is_settled: Callable[[str], bool] = lambda output: False
    """Whether an unfinished output already holds its answer, so that it may stop."""


class Completion(NamedTuple):
    """An output, and why it ended: `stop`, `length`, `early_stop`, or a server's own word."""

    output: str
    finish_reason: str


@runtime_checkable
class Backend(Protocol):
    """Whatever produces outputs. `generate` takes one in place of a model."""

    name: str
    sampling: Sampling

    def identity(self) -> dict[str, Any]:
        """The settings that decide the outputs. Runs that differ in these are never mixed."""

    def circumstances(self) -> dict[str, Any]:
        """What else is worth recording, such as the device. Asked once the outputs are drawn."""

    def complete(self, requests: Sequence[Request]) -> Iterator[dict[int, Completion]]:
        """Completions by their request's position, a few at a time and in any order."""

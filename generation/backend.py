"""What a run asks of whatever produces its outputs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, runtime_checkable

from lingprof.errors import LingprofError


class Unset(int):
    """A default that nobody chose, which a suite or thinking may replace."""


# Outputs for each cell: the 2024 paper's number, and a first look.
SAMPLES, QUICK_SAMPLES = Unset(50), Unset(2)
THINKING_TOKENS = 8192


@dataclass(frozen=True)
class Sampling:
    """How outputs are drawn. Nothing here is inherited from a model's `generation_config`.

    A temperature of 0 is greedy decoding. With `early_stop`, a local model stops an output once it
    has gone on from its answer to other things. `thinking` switches reasoning on or off, and None
    leaves it to the model. Unless `max_new_tokens` is given, thinking raises it to 8,192.
    `request_options` are further fields of a server's request; None removes one.
    """

    temperature: float = 0.8
    top_p: float = 0.95
    max_new_tokens: int = Unset(96)
    system: str | None = None
    seed: int = 0
    early_stop: bool = True
    thinking: bool | None = None
    request_options: Mapping[str, Any] | None = field(default=None, hash=False)

    def __post_init__(self) -> None:
        if not (0 <= self.temperature <= 100 and 0 < self.top_p <= 1 and self.max_new_tokens > 0):
            raise LingprofError(
                "The temperature must be from 0 to 100, top-p above 0 and at most 1, "
                "and max-new-tokens at least 1."
            )
        if not isinstance(self.thinking, bool | None):
            raise LingprofError(f"thinking must be True, False or None, not {self.thinking!r}.")

    def with_room(self, tokens: int | None, most: int = THINKING_TOKENS) -> "Sampling":
        """These settings, with a limit that nobody chose raised to `tokens`, or for thinking."""
        if not isinstance(self.max_new_tokens, Unset):
            return self
        wanted = most if self.thinking else max(tokens or 0, self.max_new_tokens)
        return replace(self, max_new_tokens=Unset(wanted))

    def recorded(self) -> dict[str, Any]:
        options = dict(self.request_options or {}) or None
        return vars(self) | {"max_new_tokens": int(self.max_new_tokens), "request_options": options}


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


class Reply(Completion):
    """A completion with what else its back end knows. It still unpacks into two."""

    details: dict[str, Any]
    """Columns of `generations`. Its `settings` are those that only the reply could tell."""

    def __new__(cls, output: str, finish_reason: str, **details: Any) -> "Reply":
        reply = super().__new__(cls, output, finish_reason)
        reply.details = details
        return reply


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

"""What a judge is given, and what it finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lingprof.answers.extraction import Extraction
from lingprof.configs.origins import USER, Origin
from lingprof.configs.signature import Signature
from lingprof.suites.constraint import Constraint
from lingprof.ud.trees import Tree


class Submission(NamedTuple):
    """An output, with what was asked and whatever else a table's row tells of it."""

    output: str | None
    constraint: Constraint
    shots: int = 0
    finish_reason: str | None = None
    is_sentence: bool = False
    """Whether `output` is the sentence itself, to be judged whole."""
    stored_counts: Mapping[str, int] = {}
    origin: Origin = USER
    run: str = ""


@dataclass
class Reading:
    """A submission's sentence, and what was counted in it."""

    signature: Signature
    answer: Extraction
    text: str = ""
    """The sentence as it is counted, or nothing where there is no answer."""
    counts: dict[str, int] = field(default_factory=dict)
    tree: Tree | None = None
    in_pieces: bool = False
    obstacle: str = "It holds no answer."
    """Why there are no counts, if there are none."""
    improprieties: list[str] = field(default_factory=list)
    """How it falls short of a proper sentence, whether or not the suite asks for one."""
    settled: frozenset[str] = frozenset()
    """The counts that a correction replaced, and that are no longer the parser's."""


@dataclass(frozen=True)
class Verdict:
    """Whether an output meets a constraint, and why."""

    success: bool
    sentence: str | None
    """The sentence that was judged. It is None where the output holds no answer."""
    counts: dict[str, int]
    """The sentence's count of each of the suite's properties, and of `words`."""
    reasons: list[str]
    """Why it fails, in plain sentences. A success has none."""
    confidence: float | None
    """The probability that the verdict stands. Only the built-in parsers give one."""
    doubts: list[str]
    """Where the confidence is under 0.9, the words that the parser may have misread."""
    constraint: str
    met: dict[str, bool]
    """For each clause, whether it is met. Under a gate, an improper sentence meets none."""
    counted: dict[str, list[str]]
    """For each clause, the words that it rests on."""
    signature: str
    reading: Reading = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.success

    def to_dict(self) -> dict[str, Any]:
        """What `lingprof check --json` prints."""
        return {name: value for name, value in vars(self).items() if name != "reading"}

"""A result's signature: the suite, judge, extraction rules and version behind it."""

import re
from dataclasses import dataclass

from lingprof.errors import LingprofError
from lingprof.version import __version__

_WRITTEN = re.compile(r"suite:(.+?)\|judge:(.+)\|extraction:(.+?)(\+given)?\|lingprof:(.+)", re.S)


@dataclass(frozen=True)
class Signature:
    suite: str
    judge: str
    """The parser's `name@version`."""
    extraction: str
    sentences_given: bool = False
    """Whether the sentences came ready, so that the rules did not have to find them."""
    version: str = __version__

    @classmethod
    def read(cls, text: str) -> "Signature":
        if not (found := _WRITTEN.fullmatch(text)):
            raise LingprofError(f"{text[:80]!r} is no signature. Pass the result of `evaluate`.")
        return cls(found[1], found[2], found[3], bool(found[4]), found[5])

    @property
    def comparable(self) -> str:
        """Suite, judge and extraction rules. Results that share these are ranked together."""
        return f"suite:{self.suite}|judge:{self.judge}|extraction:{self.extraction}"

    @property
    def judge_name(self) -> str:
        return self.judge.partition("@")[0] + " corrected" * ("+corrected" in self.judge)

    @property
    def suite_name(self) -> str:
        return self.suite.partition("@")[0]

    def __str__(self) -> str:
        return f"{self.comparable}{'+given' * self.sentences_given}|lingprof:{self.version}"

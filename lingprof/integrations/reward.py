"""The judge as a reward for reinforcement learning."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lingprof.answers.envelopes import message_text
from lingprof.errors import LingprofError
from lingprof.evaluation.judge import Judge
from lingprof.suites.suite import Suite


class Reward:
    """A reward function as TRL calls it, for a dataset that has a `constraint` column.

    A completion gets 1 if it succeeds, and else 0. With `partial`, it gets the share of the bounds
    that it meets, provided that it is a proper sentence and uses the word.
    """

    def __init__(
        self, judge: Judge | Suite | str | Path = "en-2026", *, partial: bool = False
    ) -> None:
        self.judge = judge if isinstance(judge, Judge) else Judge(judge)
        self.partial = partial
        self.__name__ = "lingprof_bounds_met" if partial else "lingprof_success"  # TRL logs it.

    def __call__(
        self,
        prompts: Sequence[Any] | None = None,
        completions: Sequence[Any] = (),
        *,
        constraint: Sequence[str] | None = None,
        **columns: Any,
    ) -> list[float]:
        """A reward for each completion, which is text or a chat. None of them makes this raise."""
        if constraint is None:
            raise LingprofError(
                "The training data has no column `constraint`. Make it with "
                "`lingprof build prompts --train N -o FILE`, and keep its columns."
            )
        verdicts = self.judge.check_all(map(_reply, completions), constraint)
        if not self.partial:
            return [float(verdict.success) for verdict in verdicts]
        levels = (len(self.judge.suite.constraint(each).bounds) for each in constraint)
        return list(map(_share, (list(verdict.met.values()) for verdict in verdicts), levels))


def _share(met: list[bool], bounds: int) -> float:
    return float(all(met[bounds:])) * (sum(met[:bounds]) / bounds if bounds else 1)


def _reply(completion: Any) -> str:
    """The text of the last message. Whatever has another shape holds no answer."""
    with suppress(LookupError, TypeError, AttributeError):
        if isinstance(completion, str):
            return completion
        message = completion if isinstance(completion, Mapping) else completion[-1]
        return message_text(message["content"])
    return ""

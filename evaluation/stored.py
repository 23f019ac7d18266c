"""The judge that parses nothing, and takes the counts that came with each output."""

from dataclasses import replace
from pathlib import Path

from lingprof.configs.signature import Signature
from lingprof.errors import LingprofError
from lingprof.evaluation.judge import Judge, find_answer
from lingprof.evaluation.verdict import Reading, Submission
from lingprof.languages.language import count_words
from lingprof.parsers.base import Parser
from lingprof.suites.constraint import WORDS
from lingprof.suites.corpus import CorpusFigures
from lingprof.suites.suite import Suite

STORED = "stored"


class StoredJudge(Judge):
    """Counts from different runs come from different parsers, so each run signs its own."""

    def _sign(self) -> Signature:
        if self.suite.proper:
            raise LingprofError(
                f"{self.suite.name} asks for proper sentences, which counts alone cannot show. "
                "Give trees with --parser FILE.conllu, or leave out --parser."
            )
        return Signature(self.suite.id, STORED, "none.2")

    def read(self, submission: Submission) -> Reading:
        output, origin, counts = submission.output, submission.origin, submission.stored_counts
        signature = replace(self.signature, judge=f"{STORED}@run:{submission.run}")
        if origin.has_own_judge:
            signature = replace(signature, judge=f"{STORED}@{origin.name}", extraction="none")
        whole = submission._replace(output=output and output.strip(), is_sentence=True)
        reading = Reading(signature, *find_answer(whole, self.suite))
        if reading.text or (origin.has_own_judge and counts):
            reading.counts = {WORDS: count_words(reading.text), **counts}
            if lacking := [
                b.name for b in submission.constraint.bounds if b.name not in reading.counts
            ]:
                raise LingprofError(
                    f"{submission.run} has no count of {lacking[0]} for {reading.text[:60]!r}, "
                    f"which --parser stored needs. Add a column count_{lacking[0]}, or use "
                    "--parser builtin."
                )
        return reading

    def _count(self, readings: list[Reading], cached: bool) -> None:
        """`read` has taken the counts."""

    def _confidence(self, *_: object, **__: object) -> tuple[None, list[str]]:
        return None, []


def load_judge(
    parser: str | Parser,
    suite: str | Path | Suite | None,
    device: str | None = None,
    figures: CorpusFigures | None = None,
) -> Judge:
    """The judge that `--parser` names."""
    kind = StoredJudge if parser == STORED else Judge
    return kind(suite, parser, device=device, figures=figures)

"""The `prompts` config: a request for each cell of the suite, with exemplars from the corpus."""

import logging
from collections.abc import Sequence

from datasets import Dataset, DatasetDict

from lingprof.builders.exemplars import choose_exemplars
from lingprof.builders.sentences import build_sentences
from lingprof.configs import schema
from lingprof.errors import LingprofError
from lingprof.io.rows import Row, from_rows, joined
from lingprof.suites.constraint import Constraint
from lingprof.suites.loading import load_suite
from lingprof.suites.suite import Suite

log = logging.getLogger(__name__)

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def build_prompts(
    suite: Suite | str | None = None,
    sentences: Dataset | DatasetDict | None = None,
    shots: Sequence[int] | None = None,
) -> DatasetDict:
    """A split of prompts for each number of shots, by default the suite's.

    Exemplars come from `sentences`, which is built if it is needed and not given.
    """
    suite = load_suite(suite)
    shots = sorted(set(suite.shots if shots is None else shots))
    exemplars: dict[Constraint, list[Row]] = {}
    check_shots(suite, shots)
    if any(shots):
        corpus = joined(build_sentences(suite) if sentences is None else sentences)
        by_cell = choose_exemplars(corpus, suite, max(shots))
        exemplars = {Constraint.equality(*cell): rows for cell, rows in by_cell.items()}
    return DatasetDict(
        {
            shots_split(n): from_rows(
                (_prompt(suite, item, n, exemplars.get(item, [])[:n]) for item in suite.items),
                schema.features_of(schema.PROMPTS),
            )
            for n in shots
        }
    )


def check_shots(suite: Suite, shots: Sequence[int]) -> None:
    if any(shots) and (suite.constraints or not suite.treebanks):
        raise LingprofError(f"The suite {suite.name} has no exemplars to show. Use --shots 0.")


def shots_split(shots: int) -> str:
    return f"{_NUMBERS[shots] if shots < len(_NUMBERS) else shots}_shot"


def _prompt(suite: Suite, constraint: Constraint, shots: int, exemplars: list[Row]) -> Row:
    instruction, prompt = suite.instruct(constraint), suite.prompt_for(constraint)
    texts = [row["text"] for row in exemplars]
    if texts:
        prompt = suite.few_shot_prompt.format(
            instruction=prompt, exemplars="\n".join(texts), shots=len(texts)
        )
    return {
        "id": schema.prompt_id(constraint, shots),
        **constraint.columns(),
        "suite": suite.id,
        "witness": suite.witnesses.get(constraint.id),
        "shots": shots,
        "instruction": instruction,
        "prompt": prompt,
        "exemplars": texts,
        "exemplar_ids": [row["id"] for row in exemplars],
        "messages": [{"role": "user", "content": prompt}],
    }

"""The `prompts` config: a request for each cell of the suite, with exemplars from the corpus."""

import logging
from collections.abc import Sequence

from datasets import Dataset, DatasetDict

from lingprof.builders.exemplars import choose_exemplars
from lingprof.builders.sentences import build_sentences
from lingprof.configs import schema
from lingprof.io.rows import Row, from_rows, joined
from lingprof.suites.suite import Suite, default_suite

log = logging.getLogger(__name__)

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def build_prompts(
    suite: Suite | None = None,
    sentences: Dataset | DatasetDict | None = None,
    shots: Sequence[int] | None = None,
) -> DatasetDict:
    """A split of prompts for each number of shots, by default the suite's.

    Exemplars come from `sentences`, which is built if it is needed and not given.
    """
    suite = suite or default_suite()
    shots = sorted(set(suite.shots if shots is None else shots))
    exemplars: dict[tuple[str, int], list[Row]] = {cell: [] for cell in suite.cells}
    if any(shots):
        corpus = joined(build_sentences(suite) if sentences is None else sentences)
        exemplars = choose_exemplars(corpus, suite, max(shots))
    return DatasetDict(
        {
            shots_split(n): from_rows(
                (_prompt(suite, *cell, n, exemplars[cell][:n]) for cell in suite.cells),
                schema.features_of(schema.PROMPTS),
            )
            for n in shots
        }
    )


def shots_split(shots: int) -> str:
    return f"{_NUMBERS[shots] if shots < len(_NUMBERS) else shots}_shot"


def _prompt(suite: Suite, name: str, target: int, shots: int, exemplars: list[Row]) -> Row:
    instruction = prompt = suite.properties[name].instruct(target)
    texts = [row["text"] for row in exemplars]
    if texts:
        prompt = suite.few_shot_prompt.format(
            instruction=instruction, exemplars="\n".join(texts), shots=len(texts)
        )
    return {
        "id": schema.prompt_id(name, target, shots),
        "property": name,
        "target": target,
        "shots": shots,
        "instruction": instruction,
        "prompt": prompt,
        "exemplars": texts,
        "exemplar_ids": [row["id"] for row in exemplars],
        "messages": [{"role": "user", "content": prompt}],
    }

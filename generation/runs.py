"""Draw samples for prompts, as rows of the `generations` config."""

import json
import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from datasets import Dataset, DatasetDict
from tqdm.auto import tqdm

from lingprof.answers.settling import is_settled
from lingprof.configs import schema
from lingprof.configs.filling import filled
from lingprof.configs.origins import GENERATED
from lingprof.errors import LingprofError
from lingprof.generation.backend import SAMPLES, Backend, Completion, Request, Sampling
from lingprof.generation.choice import choose_backend
from lingprof.io.cache import Memo
from lingprof.io.hashing import hash64
from lingprof.io.rows import Row, from_rows, joined, rows_of
from lingprof.io.spelling import tidy
from lingprof.suites.loading import load_suite, shipped_suites
from lingprof.suites.suite import Suite

if TYPE_CHECKING:
    from transformers import PreTrainedModel, PreTrainedTokenizerBase

log = logging.getLogger(__name__)

_ALIKE_BY_CHANCE = 4


def generate(
    model: "str | Path | PreTrainedModel | Callable[..., str | Completion | None] | Backend",
    prompts: Dataset | DatasetDict,
    *,
    samples: int = SAMPLES,
    sampling: Sampling | None = None,
    name: str | None = None,
    tokenizer: "PreTrainedTokenizerBase | None" = None,
    revision: str | None = None,
    dtype: str | None = None,
    device: str | None = None,
    batch_size: int | None = None,
    quantize: str | None = None,
    device_map: str | dict[str, Any] | None = None,
    endpoint: str | None = None,
    concurrency: int | None = None,
    timeout: float | None = None,
    api_key_env: str | None = None,
    suite: Suite | str | None = None,
    resume: bool | None = None,
) -> Dataset:
    """`samples` outputs for each prompt. The other options are those of `lingprof generate`.

    `model` is a Hub name, a folder, a model in memory, a name that `endpoint` serves, a function
    from messages to text, or a `Backend`. An interrupted call resumes where the model goes by name.
    For the other kinds, whose changes cannot be seen, that takes `resume=True`.
    """
    backend = choose_backend(
        model,
        sampling,
        tokenizer=tokenizer,
        revision=revision,
        dtype=dtype,
        device=device,
        batch_size=batch_size,
        quantize=quantize,
        device_map=device_map,
        endpoint=endpoint,
        concurrency=concurrency,
        timeout=timeout,
        api_key_env=api_key_env,
    )
    name, prompts = tidy(name or backend.name), filled("prompts", joined(prompts))
    recorded = str(prompts[0]["suite"]).partition("@")[0] if len(prompts) else None
    suite = load_suite(suite or (recorded if recorded in shipped_suites() else None))
    resumes = isinstance(model, str | Path) if resume is None else resume
    journal = Memo("generations", name, backend.identity()) if resumes else None
    with drawn_samples(backend, prompts, suite, samples, name, journal=journal) as rows:
        return rows


@contextmanager
def drawn_samples(
    backend: Backend,
    prompts: Dataset,
    suite: Suite,
    samples: int,
    name: str,
    done: Collection[str] = (),
    journal: Memo | None = None,
    prompts_from: str | None = None,
) -> Iterator[Dataset]:
    """The outputs whose ids are not in `done`, for the block to store.

    Each goes to `journal` as soon as it is finished, and stays there until the block has succeeded.
    A sample's seed comes from the run's seed, the prompt's id and the sample's number.
    """
    if samples < 1:
        raise LingprofError("The number of samples must be at least 1.")
    if samples > 1 and backend.identity().get("temperature") == 0:
        log.info("Greedy decoding has one output for a prompt, so one sample of each is drawn.")
        samples = 1
    rows, requests = [], []
    for prompt in rows_of(prompts):
        request, suite_id = _request(prompt, suite)
        cell = {column: prompt[column] for column in ("constraint", "property", "target", "shots")}
        cell |= {"suite": suite_id, "origin": GENERATED.name}
        for sample in range(samples):
            if (row_id := schema.output_id(name, prompt["id"], sample)) not in done:
                origin = {"id": row_id, "model": name, "prompt_id": prompt["id"], "sample": sample}
                rows.append(origin | cell)
                seed = hash64(backend.sampling.seed, prompt["id"], sample)
                requests.append(request._replace(seed=seed))

    completions = _complete(backend, requests, journal)
    settings = backend.identity() | backend.circumstances() | {"prompts_from": prompts_from}
    recorded = {"settings": json.dumps(settings)}
    for row, completion in zip(rows, completions, strict=True):
        row |= completion._asdict() | recorded
    _warn_of_limit(rows, backend.sampling)
    if settings.get("temperature"):
        _warn_of_alike_cells(rows)
    yield from_rows(rows, schema.features_of(schema.GENERATIONS))
    if journal:
        journal.forget(_keys(requests))


def _request(prompt: Row, suite: Suite) -> tuple[Request, str]:
    """The request, and the id of the suite that it belongs to: `suite`'s only in its wording.

    Another suite's prompt is not stopped early, since an echo of it could not be told.
    """
    request = Request(prompt["messages"], seed=0)
    if prompt["suite"] not in (None, suite.id):
        return request, prompt["suite"]
    instruction = opening = ""
    with suppress(LingprofError):
        instruction, opening = suite.echoes_of(
            suite.constraint(prompt["constraint"]), prompt["shots"]
        )
    if not (instruction and any(instruction in m["content"] for m in prompt["messages"])):
        return request, f"reworded-{suite.id}"
    settled = partial(is_settled, instruction=instruction, opening=opening)
    return request._replace(is_settled=settled), suite.id


def _keys(requests: list[Request]) -> list[tuple[Any, int]]:
    return [(request.messages, request.seed) for request in requests]


def _complete(backend: Backend, requests: list[Request], journal: Memo | None) -> list[Completion]:
    keys = _keys(requests)
    completions = journal.get(keys) if journal else {}
    if pending := [index for index in range(len(keys)) if index not in completions]:
        progress = tqdm(
            desc="Generating", total=len(keys), initial=len(completions), unit="output", smoothing=0
        )
        with progress:
            for finished in backend.complete([requests[index] for index in pending]):
                new = {pending[place]: completion for place, completion in finished.items()}
                if journal:
                    journal.put(keys, new)
                completions |= new
                progress.update(len(new))
    if missing := len(keys) - len(completions):
        raise LingprofError(f"The back end {backend.name} left {missing} requests unanswered.")
    return [Completion(*completions[index]) for index in range(len(keys))]


def _warn_of_limit(rows: list[Row], sampling: Sampling) -> None:
    limited = sum(row["finish_reason"] == "length" for row in rows)
    if limited > len(rows) / 5:
        log.warning(
            "%d of %d outputs hit the limit of %d tokens. That harms a score only where the first "
            "sentence is unfinished (see `cut_off_rate`); if so, raise --max-new-tokens.",
            *(limited, len(rows), sampling.max_new_tokens),
        )


def _warn_of_alike_cells(rows: list[Row]) -> None:
    cells = defaultdict(list)
    for row in rows:
        cells[row["prompt_id"]].append(row["output"])
    alike = [len(each) for each in cells.values() if len(each) > 1 and len(set(each)) == 1]
    if len(alike) > len(cells) / 2 or max(alike, default=0) > _ALIKE_BY_CHANCE:
        log.warning(
            "In %d of %d cells every sample is the same, though the temperature is above 0. "
            "A server may be decoding greedily, ignoring the seed or answering from a cache.",
            *(len(alike), len(cells)),
        )

"""Draw samples for prompts, as rows of the `generations` config."""

import json
import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from datasets import Dataset, DatasetDict
from tqdm.auto import tqdm

from lingprof.answers.reasoning import split_reasoning
from lingprof.answers.settling import is_settled
from lingprof.configs import schema
from lingprof.configs.filling import filled
from lingprof.configs.origins import GENERATED
from lingprof.errors import LingprofError
from lingprof.generation.backend import SAMPLES, Backend, Completion, Request, Sampling, Unset
from lingprof.generation.choice import choose_backend
from lingprof.generation.watch import Watch, sum_up
from lingprof.io.cache import Memo
from lingprof.io.hashing import hash64
from lingprof.io.rows import Row, from_rows, joined, rows_of
from lingprof.io.spelling import tidy
from lingprof.languages.registry import language_of
from lingprof.suites.files import shipped_suites
from lingprof.suites.loading import load_suite
from lingprof.suites.suite import Suite

if TYPE_CHECKING:
    from transformers import PreTrainedModel, PreTrainedTokenizerBase

log = logging.getLogger(__name__)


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
    With another kind or a `tokenizer`, whose changes cannot be seen, that takes `resume=True`.
    """
    prompts = filled("prompts", joined(prompts))
    recorded = str(prompts[0]["suite"]).partition("@")[0] if len(prompts) else None
    suite = load_suite(suite or (recorded if recorded in shipped_suites() else None))
    backend = choose_backend(
        model,
        sampling,
        suite,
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
    name, samples = tidy(name or backend.name), samples_for(suite, samples)
    is_named = isinstance(model, str | Path) and tokenizer is None
    resumes = is_named if resume is None else resume
    journal = Memo("outputs", name, backend.identity()) if resumes else None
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
    earlier: Collection[str] = (),
) -> Iterator[Dataset]:
    """The outputs whose ids are not in `done`, for the block to store.

    Each goes to `journal` as soon as it is finished, and stays there until the block has succeeded.
    `earlier` has the `settings` of the run's stored outputs.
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
                requests.append(
                    request._replace(seed=seed_of(backend.sampling, prompt["id"], sample))
                )

    drawn = _complete(backend, requests, journal, Watch(backend, name, earlier))
    settings = backend.identity() | backend.circumstances() | {"prompts_from": prompts_from}
    for row, columns in zip(rows, drawn, strict=True):
        row |= columns | {"settings": json.dumps(settings | columns.get("settings", {}))}
    sum_up(rows, backend)
    yield from_rows(rows, schema.features_of(schema.GENERATIONS))
    if journal:
        journal.forget(_keys(requests))


def samples_for(suite: Suite, samples: int) -> int:
    """A suite's listed items are themselves a sample, so by default each is answered once."""
    return 1 if suite.constraints and isinstance(samples, Unset) else samples


def seed_of(sampling: Sampling, prompt_id: str, sample: int) -> int:
    return hash64(sampling.seed, prompt_id, sample)


def _request(prompt: Row, suite: Suite) -> tuple[Request, str]:
    """The request, and the id of the suite that it belongs to: `suite`'s only in its wording.

    Another suite's prompt is not stopped early, since an echo of it could not be told.
    """
    request = Request(prompt["messages"], seed=0)
    if prompt["suite"] not in (None, suite.id):
        return request, prompt["suite"]
    constraint = None
    with suppress(LingprofError):
        constraint = suite.constraint(prompt["constraint"])
    text = prompt["messages"][-1]["content"]
    if not (constraint and suite.is_worded(constraint, prompt["shots"], text)):
        return request, f"reworded-{suite.id}"
    instruction, opening = suite.echoes_of(constraint, prompt["shots"])
    settled = partial(
        is_settled, instruction=instruction, opening=opening, language=language_of(suite.language)
    )
    return request._replace(is_settled=settled), suite.id


def _keys(requests: list[Request]) -> list[tuple[Any, int]]:
    return [(request.messages, request.seed) for request in requests]


def _complete(
    backend: Backend, requests: list[Request], journal: Memo | None, watch: Watch
) -> list[Row]:
    keys = _keys(requests)
    drawn: dict[int, Row] = journal.get(keys) if journal else {}
    watch.see(drawn.values())
    if pending := [index for index in range(len(keys)) if index not in drawn]:
        progress = tqdm(
            desc="Generating", total=len(keys), initial=len(drawn), unit="output", smoothing=0
        )
        with progress:
            for finished in backend.complete([requests[index] for index in pending]):
                new = {pending[place]: _columns(each) for place, each in finished.items()}
                watch.see(new.values())
                if journal:
                    journal.put(keys, new)
                drawn |= new
                progress.update(len(new))
    if missing := len(keys) - len(drawn):
        raise LingprofError(f"The back end {backend.name} left {missing} requests unanswered.")
    watch.see((), is_last=True)
    return [drawn[index] for index in range(len(keys))]


def _columns(completion: Completion) -> Row:
    """Reasoning is stored apart from the answer, whether or not the back end set it apart."""
    (output, reason), details = completion, getattr(completion, "details", {})
    thought, reply, _ = split_reasoning(output or "")
    reasoning = details.get("reasoning") or thought or None
    return {**details, "output": reply, "finish_reason": reason, "reasoning": reasoning}

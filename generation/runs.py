"""Draw samples for prompts, as rows of the `generations` config."""

import json
import logging
from collections.abc import Collection
from pathlib import Path
from typing import Any

from datasets import Dataset, DatasetDict
from tqdm.auto import tqdm

from lingprof.cache import Memo
from lingprof.errors import LingprofError
from lingprof.folder import schema
from lingprof.generation.backend import Backend, Completion, Request, Sampling
from lingprof.generation.local import LocalBackend
from lingprof.rows import from_rows, joined, rows_of
from lingprof.text import hash64

log = logging.getLogger(__name__)


def generate(
    model: str | Path | Any,
    prompts: Dataset | DatasetDict,
    *,
    samples: int = 50,
    sampling: Sampling | None = None,
    name: str | None = None,
    tokenizer: Any = None,
    revision: str | None = None,
    dtype: str | None = None,
    device: str | None = None,
    batch_size: int = 32,
) -> Dataset:
    """`samples` outputs for each prompt, from a Hub name, a folder or a model in memory."""
    backend = LocalBackend(
        model,
        sampling or Sampling(),
        tokenizer=tokenizer,
        revision=revision,
        dtype=dtype,
        device=device,
        batch_size=batch_size,
    )
    return draw_samples(backend, joined(prompts), samples, name or backend.name)


def draw_samples(
    backend: Backend,
    prompts: Dataset,
    samples: int,
    name: str,
    done: Collection[str] = (),
    journal: Memo | None = None,
    prompts_from: str | None = None,
) -> Dataset:
    """The outputs whose ids are not in `done`. Each goes to `journal` as soon as it is finished.

    A sample's seed comes from the run's seed, the prompt's id and the sample's number.
    """
    if samples < 1:
        raise LingprofError("The number of samples must be at least 1.")
    settings = json.dumps(
        backend.identity() | backend.circumstances() | {"prompts_from": prompts_from}
    )
    rows, requests = [], []
    for prompt in rows_of(prompts):
        cell = {column: prompt[column] for column in ("property", "target", "shots")}
        for sample in range(samples):
            if (row_id := schema.output_id(name, prompt["id"], sample)) not in done:
                origin = {"id": row_id, "model": name, "prompt_id": prompt["id"], "sample": sample}
                rows.append(origin | cell | {"settings": settings})
                seed = hash64(backend.sampling.seed, prompt["id"], sample)
                requests.append(Request(prompt["messages"], seed))

    completions = journal.get(requests) if journal else {}
    pending = [index for index in range(len(rows)) if index not in completions]
    if pending:
        progress = tqdm(
            desc="Generating", total=len(rows), initial=len(completions), unit="output", smoothing=0
        )
        with progress:
            for finished in backend.complete([requests[index] for index in pending]):
                new = {pending[place]: completion for place, completion in finished.items()}
                if journal:
                    journal.put(requests, new)
                completions |= new
                progress.update(len(new))
    for index, completion in completions.items():
        rows[index] |= Completion(*completion)._asdict()

    limited = sum(row["finish_reason"] == "length" for row in rows)
    if limited > len(rows) / 5:
        log.warning(
            "%d of %d outputs hit the limit of %d tokens. That harms a score only where the first "
            "sentence is unfinished (see `cut_off_rate`); if so, raise --max-new-tokens.",
            *(limited, len(rows), backend.sampling.max_new_tokens),
        )
    return from_rows(rows, schema.features_of(schema.GENERATIONS))

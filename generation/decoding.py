"""Batched decoding in which each row has its own random numbers.

`generate` draws a whole batch from one random stream, so an output there depends on its neighbours,
and it fills every unset option from the model's `generation_config`.
"""

import inspect
import random
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from lingprof.errors import LingprofError
from lingprof.generation.backend import Sampling


def next_tokens(logits: Tensor, sampling: Sampling, rngs: Sequence[random.Random]) -> Tensor:
    """One token for each row, from the nucleus of its tempered distribution."""
    if logits.isnan().any():
        raise LingprofError("The model's scores overflowed. Try --dtype float32 or bfloat16.")
    if sampling.temperature == 0:
        return logits.argmax(-1)
    probs = (logits.float() / sampling.temperature).softmax(-1)
    draws = torch.tensor([[rng.random(), rng.random()] for rng in rngs], device=logits.device)
    tokens = _draw(probs, draws[:, :1])
    # Sorting the vocabulary is slow, so only a row that drew from outside its nucleus is sorted
    # and drawn again. The two draws together follow the nucleus distribution exactly.
    likelier = (probs * (probs > probs.gather(1, tokens))).sum(-1)
    outside = likelier >= sampling.top_p
    if outside.any():
        ranked, order = probs[outside].sort(descending=True)
        ranked[ranked.cumsum(-1) - ranked >= sampling.top_p] = 0
        tokens[outside] = order.gather(1, _draw(ranked, draws[outside, 1:]))
    return tokens[:, 0]


def _draw(weights: Tensor, uniform: Tensor) -> Tensor:
    cumulative = weights.cumsum(-1)
    return torch.searchsorted(cumulative, (1 - uniform).clamp(min=1e-9) * cumulative[:, -1:])


@torch.inference_mode()
def decode(
    model: Any,
    prompts: Sequence[tuple[int, ...]],
    seeds: Sequence[int],
    sampling: Sampling,
    stop_ids: frozenset[int],
) -> Iterator[dict[int, tuple[list[int], str]]]:
    """Each row's new tokens and finish reason, by position, as rows finish.

    A prompt is read once for all its rows, and a finished row leaves the batch.
    """
    distinct = list(dict.fromkeys(prompts))
    tensors = [torch.tensor(prompt, device=model.device) for prompt in distinct]
    # Padding is masked, so any id serves and the tokenizer needs no pad token.
    ids = pad_sequence(tensors, batch_first=True, padding_side="left")
    mask = pad_sequence([torch.ones_like(t) for t in tensors], True, padding_side="left")
    accepted = inspect.signature(model.forward).parameters
    rngs = [random.Random(seed) for seed in seeds]
    outputs: list[list[int]] = [[] for _ in prompts]
    active = list(range(len(prompts)))
    # For each active row, where its state lies in the last forward pass.
    source = [distinct.index(prompt) for prompt in prompts]
    cache = None
    while active:
        options = {"position_ids": (mask.cumsum(-1) - 1).clamp(min=0), "logits_to_keep": 1}
        # Each architecture knows what its forward pass wants once part of the input is cached.
        inputs = model.prepare_inputs_for_generation(
            ids,
            attention_mask=mask,
            cache=cache,
            use_cache="cache" in accepted,
            is_first_iteration=cache is None,
            next_sequence_length=None if cache is None else 1,
            **{name: value for name, value in options.items() if name in accepted},
        )
        result = model(**inputs)
        cache = result.get("cache")
        tokens = next_tokens(result.logits[source, -1], sampling, [rngs[row] for row in active])

        finished, continuing = {}, []
        for place, (row, token) in enumerate(zip(active, tokens.tolist(), strict=True)):
            if token in stop_ids:
                finished[row] = (outputs[row], "stop")
                continue
            outputs[row].append(token)
            if len(outputs[row]) == sampling.max_new_tokens:
                finished[row] = (outputs[row], "length")
            else:
                continuing.append(place)
        if finished:
            yield finished

        kept = [source[place] for place in continuing]
        if cache is not None and kept and kept != list(range(len(ids))):
            cache.reorder_cache(torch.tensor(kept, device=model.device))
        ids = torch.cat([ids[kept], tokens[continuing, None]], dim=1)
        mask = torch.cat([mask[kept], torch.ones_like(ids[:, -1:])], dim=1)
        active, source = [active[place] for place in continuing], list(range(len(continuing)))

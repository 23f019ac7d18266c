"""Each subword's log-probability under a causal or a masked model."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from lingprof.inference.batching import TIGHT, length_batches
from lingprof.perplexity.encoding import Encoded

# Post-norm encoders in which everything after the last self-attention works on one position.
_BERT_BLOCKS = frozenset({"bert", "camembert", "electra", "roberta", "xlm-roberta"})
# Causal models whose logits are one product, with no bias, scale or cap. On a CPU that product is
# much faster in slices that stay in the processor's cache.
_PLAIN_HEADS = frozenset({"gpt2", "gpt_neox", "llama", "mistral", "qwen2", "qwen3"})
_VOCABULARY_SLICE = 2048


def log_likelihood(
    model: Any, sentences: Sequence[Encoded], classes: Tensor | None = None
) -> list[list[Any]]:
    """log P(token | the tokens before it), for each scored token, in one forward pass.

    `classes` marks sets of tokens, a column each. With it, a token's score is a list, in which the
    probability of each set in the token's place follows the token's own log-probability.
    """
    # The last token predicts nothing. Padding is on the right, where causal attention never looks.
    ids = pad_sequence([torch.tensor(sentence.ids[:-1]) for sentence in sentences], True)
    places = [(row, at - 1, s.ids[at]) for row, s in enumerate(sentences) for at in s.scored]
    scores = iter(_log_probs(model, ids, None, places, classes))
    return [[next(scores) for _ in sentence.scored] for sentence in sentences]


def pseudo_log_likelihood(
    model: Any, sentences: Sequence[Encoded], masking: str, mask_id: int, pad_id: int, budget: int
) -> list[list[float]]:
    """log P(token | the sentence with that token masked), for each scored token.

    Masked copies of all the sentences are pooled into passes of at most `budget` tokens.
    """
    copies = [(sentence, at) for sentence in sentences for at in sentence.scored]
    scores: dict[int, float] = {}
    for batch in length_batches([len(sentence.ids) for sentence, _ in copies], budget, TIGHT):
        rows, places = [], []
        for row, (sentence, at) in enumerate(copies[index] for index in batch):
            rows.append(torch.tensor(sentence.ids))
            rows[-1][masked_positions(sentence, at, masking)] = mask_id
            places.append((row, at, sentence.ids[at]))
        attention = pad_sequence([torch.ones_like(ids) for ids in rows], True)
        ids = pad_sequence(rows, True, pad_id)
        scores.update(zip(batch, _log_probs(model, ids, attention, places), strict=True))
    ordered = (scores[index] for index in range(len(copies)))
    return [[next(ordered) for _ in sentence.scored] for sentence in sentences]


def masked_positions(sentence: Encoded, at: int, masking: str) -> list[int]:
    """What is hidden when the token `at` is scored.

    `subword`: that token (Salazar et al. 2020). `word`: its whole word. `word-l2r`: the token and
    the rest of its word (Kauf and Ivanova 2023).
    """
    if masking == "subword" or sentence.words[at] is None:
        return [at]
    word = [other for other in sentence.scored if sentence.words[other] == sentence.words[at]]
    return word if masking == "word" else [other for other in word if other >= at]


@torch.inference_mode()
def _log_probs(
    model: Any,
    ids: Tensor,
    attention: Tensor | None,
    places: list[tuple[int, int, int]],
    classes: Tensor | None = None,
) -> list[Any]:
    """For each (row, position, token), that token's log-probability there.

    A hook drops every other position as early as the architecture allows.
    """
    rows, positions, targets = torch.tensor(places, device=model.device).T
    head, is_masked = model.get_output_embeddings(), attention is not None
    in_slices = model.config.model_type in _PLAIN_HEADS and type(head) is nn.Linear
    in_slices = in_slices and head.weight.is_cpu and head.weight.dtype == torch.float32
    kept: list[Tensor] = []

    def narrow(_: Any, inputs: tuple[Tensor, ...]) -> tuple[Tensor, ...] | None:
        if kept or not inputs or any(tensor.shape[:2] != ids.shape for tensor in inputs):
            return None
        kept.extend(tensor[rows, positions] for tensor in inputs)
        return tuple(tensor[None, : 0 if in_slices else None] for tensor in kept)

    point = head or nn.Identity()
    if is_masked and model.config.model_type in _BERT_BLOCKS:
        point = model.base_model.encoder.layer[-1].attention.output
    options: dict[str, Any] = {"use_cache": False}
    if attention is not None:
        options = {"attention_mask": attention.to(model.device)}
    with point.register_forward_pre_hook(narrow):
        logits = model(input_ids=ids.to(model.device), **options).logits
    if in_slices:
        chosen = (kept[0] * head.weight[targets]).sum(-1)
        parts = (kept[0] @ part.T for part in head.weight.split(_VOCABULARY_SLICE))
    else:
        logits = (logits[0] if kept else logits[rows, positions]).float()
        chosen, parts = logits.gather(1, targets[:, None])[:, 0], (each for each in [logits])
    sums, start = [], 0
    for part in parts:
        sums.append(_log_sums(part, None if classes is None else classes[start:]))
        start += part.shape[1]
    totals = torch.stack(sums).logsumexp(0)
    scores = torch.column_stack([chosen - totals[:, 0], (totals[:, 1:] - totals[:, :1]).exp()])
    found: list[Any] = (scores[:, 0] if classes is None else scores).tolist()
    return found


def _log_sums(logits: Tensor, classes: Tensor | None) -> Tensor:
    """Over all tokens, then over each class. It overwrites `logits`, a pass's largest tensor."""
    highest = logits.amax(-1, keepdim=True)
    sums = logits.sub_(highest).exp_().sum(-1, keepdim=True)
    if classes is not None:
        known = classes[: logits.shape[1]].to(logits.device)  # A model may have spare outputs.
        sums = torch.cat([sums, logits[:, : len(known)] @ known], 1)
    return sums.log_() + highest

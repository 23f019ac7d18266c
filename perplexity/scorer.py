"""A language model with its scoring choices: from texts to each subword's log-probability."""

import math
import random
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, get_args

import torch

from lingprof.errors import LingprofError, check_choice
from lingprof.inference.batching import TIGHT, length_batches
from lingprof.inference.devices import choose_device
from lingprof.inference.models import Checkpoint
from lingprof.io.cache import Memo
from lingprof.perplexity.choices import Convention, Masking, Precision
from lingprof.perplexity.likelihood import Encoded, log_likelihood, pseudo_log_likelihood
from lingprof.perplexity.precision import choose_precision, tune
from lingprof.perplexity.start import document_start
from lingprof.version import __version__

_PRECISION_OF = {torch.float32: "fp32", torch.bfloat16: "bf16"}
_CPU_TOKENS, _GPU_TOKENS = 1024, 16384
_VOCABULARY_AT_FULL_BUDGET = 65536
_PASSES_PER_GROUP = 12


class Scored(NamedTuple):
    n_subwords: int
    log_probs: list[float] | None
    spans: list[tuple[int, int]]
    """The characters of each scored subword."""
    reason: str | None = None
    """Why there are no `log_probs`."""


class Scorer:
    """A causal or masked model, by Hub name, by folder or in memory.

    With `is_remote` it runs on other machines, so this one need not have `device`. Scores of a
    named model are cached by text, which is also how a killed run resumes.
    """

    def __init__(
        self,
        model: Any,
        *,
        convention: Convention = "standard",
        masking: Masking = "subword",
        precision: Precision = "fp32",
        tokenizer: Any = None,
        revision: str | None = None,
        device: str | None = None,
        batch_tokens: int | None = None,
        is_remote: bool = False,
    ) -> None:
        check_choice("convention", convention, get_args(Convention))
        check_choice("masking", masking, get_args(Masking))
        check_choice("precision", precision, get_args(Precision))
        self._checkpoint = checkpoint = Checkpoint(model, tokenizer, revision)
        device = device or ("cpu" if precision == "int8" else None)
        self.device = model.device if checkpoint.in_memory else choose_device(device, is_remote)
        self.name, self.is_masked = checkpoint.name, checkpoint.kind == "masked"
        self.convention, self.masking = convention, masking
        self.precision = choose_precision(precision, self.device)
        self._check()
        if checkpoint.in_memory:
            self.precision = _PRECISION_OF.get(model.dtype, "fp16")
        self._budget = batch_tokens or (_CPU_TOKENS if self.device.type == "cpu" else _GPU_TOKENS)
        if not (self.is_masked or batch_tokens):
            # Every position of a causal pass gets a logit for each entry of the vocabulary.
            share = _VOCABULARY_AT_FULL_BUDGET / len(checkpoint.tokenizer)
            self._budget = int(self._budget * min(1, share))
        # The settings do not tell one model or tokenizer in memory from another.
        is_named = not checkpoint.in_memory and tokenizer is None
        self._memo = Memo("perplexity", self.settings, __version__) if is_named else None

    def __getstate__(self) -> dict[str, Any]:
        """A worker process loads the weights for itself."""
        return {name: value for name, value in vars(self).items() if name != "_model"}

    @property
    def settings(self) -> dict[str, Any]:
        """Everything that a score depends on, besides the text."""
        return {
            "model": self.name,
            "revision": self._checkpoint.revision,
            "kind": self._checkpoint.kind,
            "convention": self.convention,
            "masking": self.masking if self.is_masked else None,
            "precision": self.precision,
            "start_token": self.start_token(),
        }

    def length(self, n_words: int, n_subwords: int) -> int:
        """The N of exp(-log P / N)."""
        return n_subwords if self.is_masked and self.convention == "paper" else n_words

    def score(
        self, texts: Sequence[str], advance: Callable[[int], object] = lambda _: None
    ) -> list[Scored]:
        """Each text's scores. `advance` is told how many more texts are done."""
        distinct = list(dict.fromkeys(texts))
        encoded = self._encode(distinct)
        reasons = [self._obstacle(sentence) for sentence in encoded]
        known = self._memo.get(distinct) if self._memo else {}
        pending = [i for i, reason in enumerate(reasons) if reason is None and i not in known]
        advance(len(texts) - len(pending))
        for group in self._groups([encoded[index] for index in pending]):
            indices = [pending[place] for place in group]
            new = dict(zip(indices, self._log_probs([encoded[i] for i in indices]), strict=True))
            if self._memo:
                self._memo.put(distinct, new)
            known |= new
            advance(len(new))
        scored = {
            text: Scored(
                len(sentence.scored) + self._skips_first(sentence),
                known.get(index),
                [sentence.spans[at] for at in sentence.scored],
                reason,
            )
            for index, (text, sentence, reason) in enumerate(
                zip(distinct, encoded, reasons, strict=True)
            )
        }
        return [scored[text] for text in texts]

    def _check(self) -> None:
        tokenizer = self._checkpoint.tokenizer
        if self._checkpoint.kind is None or (self.is_masked and tokenizer.mask_token_id is None):
            raise LingprofError(
                f"{self.name} is neither a causal nor a masked language model. "
                "Use one such as gpt2 or bert-base-uncased."
            )
        if not self.is_masked and self.masking != "subword":
            raise LingprofError(
                f"{self.name} is a causal model and masks nothing. Leave out --masking."
            )
        if not self.is_masked and self.convention == "standard" and self._start_id is None:
            raise LingprofError(
                f"{self.name} has no BOS or EOS token to score a first word after. "
                "Use --convention paper."
            )
        if self._checkpoint.in_memory and self.precision != "fp32":
            raise LingprofError(
                "A model in memory is scored as it is. Convert it, or pass its name."
            )

    @cached_property
    def _start_id(self) -> int | None:
        """The token that a text is scored after, where the convention has one."""
        is_used = not self.is_masked and self.convention == "standard"
        return document_start(self._checkpoint.tokenizer) if is_used else None

    def start_token(self, as_in_format_1: bool = False) -> str | None:
        """Format 1 did not record it, and always took the tokenizer's BOS or else its EOS."""
        tokenizer = self._checkpoint.tokenizer
        if self._start_id is None:
            return None
        first = tokenizer.bos_token or tokenizer.eos_token
        return str(first if as_in_format_1 else tokenizer.convert_ids_to_tokens(self._start_id))

    @cached_property
    def _model(self) -> Any:
        dtype = torch.bfloat16 if self.precision == "bf16" else torch.float32
        model = self._checkpoint.load(self._checkpoint.auto_class, dtype, self.device)
        return model if self._checkpoint.in_memory else tune(model, self.precision)

    def _encode(self, texts: list[str]) -> list[Encoded]:
        if not texts:
            return []
        batch = self._checkpoint.tokenizer(
            texts,
            add_special_tokens=self.is_masked,
            split_special_tokens=True,
            return_offsets_mapping=True,
            return_special_tokens_mask=True,
            verbose=False,
        )
        if "offset_mapping" not in batch:
            raise LingprofError(
                f"{self.name}'s tokenizer gives no offsets. Use one with a tokenizer.json."
            )
        start = [] if self._start_id is None else [self._start_id]
        sentences = []
        for row, ids in enumerate(batch["input_ids"]):
            if self.is_masked:
                scored = [
                    at for at, added in enumerate(batch["special_tokens_mask"][row]) if not added
                ]
            else:
                scored = list(range(1, len(start) + len(ids)))
            words = [None] * len(start) + batch.word_ids(row)
            spans = [(0, 0)] * len(start) + batch["offset_mapping"][row]
            sentences.append(Encoded(start + ids, scored, words, spans))
        return sentences

    def _skips_first(self, sentence: Encoded) -> bool:
        return not self.is_masked and self.convention == "paper" and bool(sentence.ids)

    def _obstacle(self, sentence: Encoded) -> str | None:
        if len(sentence.ids) > self._checkpoint.window:
            return f"longer than the model's window of {self._checkpoint.window} tokens"
        if sentence.scored:
            return None
        return (
            "one subword, which this convention does not score"
            if self._skips_first(sentence)
            else "empty text"
        )

    def _groups(self, sentences: list[Encoded]) -> list[list[int]]:
        """Sentences of similar length, a few seconds' work at a time.

        The groups are shuffled so that the time left can be read from the sentences done.
        """
        if self.is_masked:
            costs = [len(sentence.ids) * len(sentence.scored) for sentence in sentences]
            groups = length_batches(costs, self._budget * _PASSES_PER_GROUP)
        else:
            groups = length_batches([len(s.ids) - 1 for s in sentences], self._budget, TIGHT)
        random.Random(0).shuffle(groups)
        return groups

    def _log_probs(self, sentences: list[Encoded]) -> list[list[float]]:
        tokenizer = self._checkpoint.tokenizer
        if self.is_masked:
            special = (tokenizer.mask_token_id, tokenizer.pad_token_id or 0)
            scores = pseudo_log_likelihood(
                self._model, sentences, self.masking, *special, self._budget
            )
        else:
            scores = log_likelihood(self._model, sentences)
        if not all(math.isfinite(sum(sentence)) for sentence in scores):
            raise LingprofError(f"{self.name}'s scores overflowed in {self.precision}. Use fp32.")
        return scores

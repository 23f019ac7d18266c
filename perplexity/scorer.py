"""A language model with its scoring choices: from texts to each subword's log-probability."""

import random
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, get_args

import numpy as np
import torch
from torch import Tensor

from lingprof.errors import LingprofError, check_choice
from lingprof.inference.batching import TIGHT, length_batches
from lingprof.inference.devices import choose_device
from lingprof.inference.models import Checkpoint
from lingprof.io.cache import Memo
from lingprof.io.rows import chunks
from lingprof.perplexity.choices import Convention, Masking, Precision
from lingprof.perplexity.encoding import Encoded, encode, windows
from lingprof.perplexity.likelihood import log_likelihood, pseudo_log_likelihood
from lingprof.perplexity.precision import choose_precision, tune
from lingprof.perplexity.start import document_start
from lingprof.version import __version__

_PRECISION_OF = {torch.float32: "fp32", torch.bfloat16: "bf16"}
_CPU_TOKENS, _GPU_TOKENS = 1024, 16384
_VOCABULARY_AT_FULL_BUDGET = 65536
_PASSES_PER_GROUP = 12
_SPACES = ("Ġ", "▁", " ")


class Scored(NamedTuple):
    n_subwords: int
    log_probs: list[float] | None
    spans: list[tuple[int, int]]
    """The characters of each scored subword."""
    reason: str | None = None
    """Why there are no `log_probs`."""
    boundaries: list[float] | None = None
    """Before each scored subword and after the last, the probability that a word starts there."""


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
        stride: int | None = None,
        is_remote: bool = False,
    ) -> None:
        check_choice("convention", convention, get_args(Convention))
        check_choice("masking", masking, get_args(Masking))
        check_choice("precision", precision, get_args(Precision))
        self._checkpoint = checkpoint = Checkpoint(model, tokenizer, revision)
        device = device or ("cpu" if precision == "int8" else None)
        self.device = model.device if checkpoint.in_memory else choose_device(device, is_remote)
        self.name, self.is_masked = checkpoint.name, checkpoint.kind == "masked"
        self.convention, self.masking, self.stride = convention, masking, stride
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
        } | ({"stride": self.stride} if self.stride else {})

    def length(self, n_words: int, n_subwords: int) -> int:
        """The N of exp(-log P / N)."""
        return n_subwords if self.is_masked and self.convention == "paper" else n_words

    def score(
        self,
        texts: Sequence[str],
        advance: Callable[[int], object] = lambda _: None,
        contexts: Sequence[str | None] | None = None,
        with_boundaries: bool = False,
    ) -> list[Scored]:
        """Each text's scores, after its context. `advance` is told how many more texts are done."""
        asked = list(zip((c or "" for c in contexts or [""] * len(texts)), texts, strict=True))
        distinct = list(dict.fromkeys(asked))
        encoded = self._encode(distinct)
        reasons = [self._obstacle(sentence) for sentence in encoded]
        classes = self._boundaries if with_boundaries else None
        keys = [(*each, classes is not None) for each in distinct]
        known = self._memo.get(keys) if self._memo else {}
        pending = [i for i, reason in enumerate(reasons) if reason is None and i not in known]
        advance(len(texts) - len(pending))
        for group in self._groups([encoded[index] for index in pending]):
            indices = [pending[place] for place in group]
            new = dict(
                zip(indices, self._log_probs([encoded[i] for i in indices], classes), strict=True)
            )
            if self._memo:
                self._memo.put(keys, new)
            known |= new
            advance(len(new))
        scored = {
            key: self._scored(sentence, known.get(index), reason, classes)
            for index, (key, sentence, reason) in enumerate(
                zip(distinct, encoded, reasons, strict=True)
            )
        }
        return [scored[key] for key in asked]

    def _scored(
        self, text: Encoded, found: Any, reason: str | None, classes: Tensor | None
    ) -> Scored:
        n, spans = (
            len(text.scored) + self._skips_first(text),
            [text.spans[at] for at in text.scored],
        )
        if found is None or classes is None:
            return Scored(n, found, spans, reason)
        ends = [space + end for _, space, end in found]
        if not classes[text.ids[text.scored[0]], 0]:
            ends[0] = 1 - found[0][1]  # A text's first word has no space before it.
        return Scored(n, [each[0] for each in found[:-1]], spans, None, ends)

    @cached_property
    def _boundaries(self) -> Tensor | None:
        """Which tokens open with a space, and which end a text, if words are marked so."""
        tokenizer = self._checkpoint.tokenizer
        tokens = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
        is_turn = self._start_id != tokenizer.bos_token_id  # A chat model's EOS ends only a turn.
        ends = {tokenizer.eos_token_id, self._start_id if is_turn else None}
        marks = torch.tensor(
            [[(t or "").startswith(_SPACES), n in ends] for n, t in enumerate(tokens)]
        )
        return marks.float() if marks[:, 0].float().mean() > 0.05 and not self.is_masked else None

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
        if self.stride is not None and not 0 < self.stride <= (most := self._checkpoint.window - 2):
            raise LingprofError(f"For {self.name}'s window, --stride must be from 1 to {most}.")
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

    def _encode(self, texts: list[tuple[str, str]]) -> list[Encoded]:
        tokenizer = self._checkpoint.tokenizer
        if not tokenizer.is_fast:
            raise LingprofError(
                f"{self.name}'s tokenizer gives no offsets. Use one with a tokenizer.json."
            )
        return encode(tokenizer, texts, self.is_masked, self._start_id) if texts else []

    def _skips_first(self, text: Encoded) -> bool:
        is_bare = bool(text.ids) and text.spans[0][0] >= 0
        return not self.is_masked and self.convention == "paper" and is_bare

    def _obstacle(self, sentence: Encoded) -> str | None:
        if len(sentence.ids) > self._checkpoint.window and not self.stride:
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

    def _log_probs(self, texts: list[Encoded], classes: Tensor | None) -> list[list[Any]]:
        tokenizer, size = self._checkpoint.tokenizer, self._checkpoint.window
        texts = texts if classes is None else [text.followed_by(0) for text in texts]
        cut = [windows(t, size, self.stride, self.is_masked) if self.stride else [t] for t in texts]
        pieces = [piece for each in cut for piece in each]
        if self.is_masked:
            special = (tokenizer.mask_token_id, tokenizer.pad_token_id or 0)
            scores = pseudo_log_likelihood(
                self._model, pieces, self.masking, *special, self._budget
            )
        else:
            passes = chunks(pieces, len(texts))  # A long text is alone in its group.
            scores = [s for each in passes for s in log_likelihood(self._model, each, classes)]
        if not all(np.isfinite(each).all() for each in scores):
            raise LingprofError(f"{self.name}'s scores overflowed in {self.precision}. Use fp32.")
        ordered = iter(scores)
        return [[score for _ in each for score in next(ordered)] for each in cut]

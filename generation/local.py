"""The back end that runs a transformers model in this process."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

import torch
import transformers
from transformers import AutoModelForCausalLM

from lingprof.errors import LingprofError
from lingprof.generation.backend import Completion, Request, Sampling
from lingprof.generation.chat import ChatFormat
from lingprof.generation.decoding import decode
from lingprof.models import Checkpoint, choose_device
from lingprof.rows import chunks
from lingprof.version import __version__

DTYPES = {"float32": torch.float32, "bfloat16": torch.bfloat16, "float16": torch.float16}


class LocalBackend:
    """`dtype` defaults to float32 on a CPU and to bfloat16 on a GPU that has it."""

    def __init__(
        self,
        model: Any,
        sampling: Sampling,
        *,
        tokenizer: Any = None,
        revision: str | None = None,
        dtype: str | None = None,
        device: str | None = None,
        batch_size: int = 32,
    ) -> None:
        if dtype not in (None, *DTYPES):
            raise LingprofError(f"Unknown dtype {dtype!r}. Use one of {', '.join(DTYPES)}.")
        self._device = choose_device(device)
        self._checkpoint = checkpoint = Checkpoint(model, tokenizer, revision)
        if checkpoint.kind != "causal":
            raise LingprofError(
                f"{checkpoint.name} is not a causal language model, so it cannot generate here. "
                "Generate elsewhere from `lingprof build prompts -o FILE`."
            )
        has_bf16 = self._device.type == "cuda" and torch.cuda.is_bf16_supported()
        self._dtype = DTYPES[dtype or ("bfloat16" if has_bf16 else "float32")]
        if checkpoint.in_memory:
            self._dtype, self._device = model.dtype, model.device
        self.name, self.sampling, self._batch_size = checkpoint.name, sampling, batch_size
        self._format = ChatFormat(checkpoint.tokenizer, sampling.system)

    def identity(self) -> dict[str, Any]:
        return {
            "backend": "transformers",
            "model": self.name,
            "revision": self._checkpoint.revision,
            "dtype": str(self._dtype).removeprefix("torch."),
            **asdict(self.sampling),
            **self._format.describe(),
        }

    def circumstances(self) -> dict[str, Any]:
        return {
            "prompt_format": self._format.example,
            "padding": "left, masked",
            "device": self._device.type,
            "batch_size": self._batch_size,
            "versions": {
                "lingprof": __version__,
                "transformers": transformers.__version__,
                "torch": str(torch.__version__),
            },
        }

    @cached_property
    def _model(self) -> Any:
        return self._checkpoint.load(AutoModelForCausalLM, self._dtype, self._device)

    def _stop_ids(self) -> frozenset[int]:
        """A chat model's end-of-turn token is often listed only in its `generation_config`."""
        listed = self._model.generation_config.eos_token_id
        ids = [self._checkpoint.tokenizer.eos_token_id]
        return frozenset(ids + (listed if isinstance(listed, list) else [listed])) - {None}

    def complete(self, requests: Sequence[Request]) -> Iterator[dict[int, Completion]]:
        prompts = [tuple(self._format.encode(request.messages)) for request in requests]
        longest = max(map(len, prompts), default=0)
        if longest + self.sampling.max_new_tokens > self._checkpoint.window:
            raise LingprofError(
                f"A prompt of {longest} tokens plus {self.sampling.max_new_tokens} new exceeds "
                f"{self.name}'s window of {self._checkpoint.window}. Lower --max-new-tokens."
            )
        # Longest first: memory runs out at once or never, and the time left is not understated.
        order = sorted(
            range(len(prompts)), key=lambda index: (-len(prompts[index]), prompts[index])
        )
        try:
            for batch in chunks(order, self._batch_size):
                seeds = [requests[index].seed for index in batch]
                rows = [prompts[index] for index in batch]
                for done in decode(self._model, rows, seeds, self.sampling, self._stop_ids()):
                    yield {
                        batch[row]: Completion(self._text(tokens), reason)
                        for row, (tokens, reason) in done.items()
                    }
        except torch.OutOfMemoryError as error:
            raise LingprofError(
                "The device ran out of memory. Run again with a lower --batch-size; "
                "finished outputs are kept."
            ) from error

    def _text(self, tokens: list[int]) -> str:
        decoded: str = self._checkpoint.tokenizer.decode(tokens, clean_up_tokenization_spaces=False)
        return self._format.opening + decoded

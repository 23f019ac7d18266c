"""The back end that runs a transformers model in this process."""

import gc
import json
import logging
import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from typing import Any

import torch
from transformers import BitsAndBytesConfig

from lingprof.answers.reasoning import split_reasoning
from lingprof.errors import LingprofError, check_choice, require_extra
from lingprof.generation.backend import THINKING_TOKENS, Completion, Reply, Request, Sampling
from lingprof.generation.chat import ChatFormat
from lingprof.generation.decoding import Draft, PaddedBatch, decode
from lingprof.generation.slots import SlotBatch, rows_that_fit, takes_slots
from lingprof.inference.devices import choose_device, fast_dtype, is_out_of_memory
from lingprof.inference.linear import pack_linears
from lingprof.inference.models import Checkpoint
from lingprof.version import __version__

log = logging.getLogger(__name__)

DTYPES = {"float32": torch.float32, "bfloat16": torch.bfloat16, "float16": torch.float16}
QUANTIZATIONS = ("8bit", "4bit")
DEVICE_MAPS = ("auto", "balanced", "balanced_low_0", "sequential")
# A CPU gains little from more rows, and a kill loses those in flight.
_CPU_ROWS, _GPU_ROWS, _PADDED_ROWS = 64, 256, 32
_TOKENS_A_LOOK = 64


class LocalBackend:
    """`dtype` defaults to float32 on a CPU to bfloat16 on a GPU that has it, or else float16."""

    def __init__(
        self,
        model: Any,
        sampling: Sampling,
        *,
        tokenizer: Any = None,
        revision: str | None = None,
        dtype: str | None = None,
        device: str | None = None,
        batch_size: int | None = None,
        quantize: str | None = None,
        device_map: str | dict[str, Any] | None = None,
    ) -> None:
        if dtype is not None:
            check_choice("dtype", dtype, DTYPES)
        if isinstance(device_map, str):
            check_choice("device map", device_map, DEVICE_MAPS)
        if quantize is not None:
            check_choice("quantization", quantize, QUANTIZATIONS)
            require_extra("bitsandbytes", "quantize", "--quantize")
        if batch_size is not None and batch_size < 1:
            raise LingprofError("The batch size must be at least 1.")
        self._device = choose_device(device)
        self._checkpoint = checkpoint = Checkpoint(model, tokenizer, revision)
        if checkpoint.kind != "causal":
            raise LingprofError(
                f"{checkpoint.name} is not a causal language model, so it cannot generate here. "
                "Generate elsewhere from `lingprof build prompts -o FILE`."
            )
        if quantize and getattr(checkpoint.config, "quantization_config", None):
            raise LingprofError(f"{checkpoint.name} is already quantised. Leave out --quantize.")
        self._dtype = DTYPES[dtype or fast_dtype(self._device)]
        if checkpoint.in_memory:
            if quantize or device_map:
                raise LingprofError("A model in memory runs as it is. Pass its name to load it so.")
            self._dtype, self._device = model.dtype, model.device
        sampling = sampling.with_room(None, min(THINKING_TOKENS, checkpoint.window // 2))
        self.name, self.sampling, self._batch_size = checkpoint.name, sampling, batch_size
        self._quantize, self._device_map = quantize, device_map
        variables = (sampling.request_options or {}).get("chat_template_kwargs")
        self._format = ChatFormat(
            checkpoint.tokenizer, sampling.system, sampling.thinking, variables
        )

    def identity(self) -> dict[str, Any]:
        return {
            "backend": "transformers",
            "model": self.name,
            "revision": self._checkpoint.revision,
            "dtype": str(self._dtype).removeprefix("torch."),
            "quantize": self._quantize or _own_quantization(self._checkpoint.config),
            **self.sampling.recorded(),
            **self._format.describe(),
        }

    def circumstances(self) -> dict[str, Any]:
        libraries = ["transformers", "torch"] + ["bitsandbytes"] * bool(self._quantize)
        return {
            "prompt_format": self._format.example,
            "padding": "masked",
            "device": self._device.type,
            "device_map": self._device_map,
            "batch_size": self._batch_size,
            "versions": {"lingprof": __version__} | {name: version(name) for name in libraries},
        }

    def complete(self, requests: Sequence[Request]) -> Iterator[dict[int, Completion]]:
        chats = [json.dumps(request.messages) for request in requests]
        encoded = {c: self._format.encode(self._format.render(json.loads(c))) for c in set(chats)}
        prompts = {index: encoded[chat] for index, chat in enumerate(chats)}
        longest = max(map(len, prompts.values()), default=0)
        if longest + self.sampling.max_new_tokens > self._checkpoint.window:
            raise LingprofError(
                f"A prompt of {longest} tokens plus {self.sampling.max_new_tokens} new exceeds "
                f"{self.name}'s window of {self._checkpoint.window}. Lower --max-new-tokens."
            )

        def is_answered(row: Draft) -> bool:
            # A look reads the whole output, so a long one is looked at less often.
            is_due = len(row.tokens) % (4 + len(row.tokens) // _TOKENS_A_LOOK) == 0
            request = requests[row.index]
            return self.sampling.early_stop and is_due and request.is_settled(self._text(row))

        model, stops = self._model, self._stop_ids()
        while prompts:
            # Longest first: memory runs out early, and the time left is not understated.
            order = sorted(prompts, key=lambda index: (-len(prompts[index]), prompts[index]))
            rows = [Draft(i, prompts[i], random.Random(requests[i].seed)) for i in order]
            try:
                for done in decode(
                    self._batch(model, rows), rows, self.sampling, stops, is_answered
                ):
                    for row in done:
                        del prompts[row.index]
                    yield {r.index: self._reply(r) for r in done}
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
                self._halve_batch(len(rows))
            if prompts:  # The failed batch's tensors go before the next is allocated.
                gc.collect()
                torch.cuda.empty_cache()

    @cached_property
    def _model(self) -> Any:
        options: dict[str, Any] = {"device_map": self._device_map} if self._device_map else {}
        if self._quantize:
            logging.getLogger("bitsandbytes.autograd._functions").addFilter(_is_not_about_casting)
            options["quantization_config"] = BitsAndBytesConfig(
                load_in_8bit=self._quantize == "8bit",
                load_in_4bit=self._quantize == "4bit",
                bnb_4bit_quant_type="nf4",
                bnb_4bit_compute_dtype=self._dtype,
            )
        model = self._checkpoint.load(
            self._checkpoint.auto_class, self._dtype, self._device, **options
        )
        return model if self._checkpoint.in_memory or options else pack_linears(model)

    def _batch(self, model: Any, rows: list[Draft]) -> SlotBatch | PaddedBatch:
        capacity = len(rows[0].prompt) + self.sampling.max_new_tokens
        if not takes_slots(model, capacity):
            self._batch_size = self._batch_size or _PADDED_ROWS
            return PaddedBatch(model, self._batch_size)
        if self._batch_size is None:
            most = _CPU_ROWS if model.device.type == "cpu" else _GPU_ROWS
            self._batch_size = min(most, rows_that_fit(model, capacity))
        return SlotBatch(model, min(self._batch_size, len(rows)), capacity)

    def _halve_batch(self, waiting: int) -> None:
        """Rows in flight start again from their seeds, so they come out the same."""
        if not (size := min(self._batch_size or 1, waiting) // 2):
            raise LingprofError(
                "Memory ran out on a single output. Try --quantize 8bit, --device-map auto or a "
                "lower --max-new-tokens, under another --name. Finished outputs are kept."
            )
        log.warning("Memory ran out. Going on with batches of %d.", size)
        self._batch_size = size

    def _stop_ids(self) -> frozenset[int]:
        """A chat model's end-of-turn token is often listed only in its `generation_config`."""
        listed = self._model.generation_config.eos_token_id
        ids = [self._checkpoint.tokenizer.eos_token_id]
        return frozenset(ids + (listed if isinstance(listed, list) else [listed])) - {None}

    def _reply(self, row: Draft) -> Reply:
        text = self._text(row)
        thought = self._checkpoint.tokenizer.tokenize(split_reasoning(text).reasoning)
        return Reply(
            text,
            str(row.finish_reason),
            prompt_tokens=len(row.prompt),
            output_tokens=len(row.tokens),
            reasoning_tokens=min(len(thought), len(row.tokens)),
        )

    def _text(self, row: Draft) -> str:
        text = self._checkpoint.tokenizer.decode(row.tokens, clean_up_tokenization_spaces=False)
        return self._format.opening + str(text)


def _is_not_about_casting(record: logging.LogRecord) -> bool:
    """bitsandbytes announces its cast to float16 for every layer of every step."""
    return "inputs will be cast" not in record.getMessage()


def _own_quantization(config: Any) -> str | None:
    """How a checkpoint, or a model in memory, came quantised."""
    if not (stored := getattr(config, "quantization_config", None)):
        return None
    options = dict(stored)
    bits = (name for name in QUANTIZATIONS if options.get(f"_load_in_{name}"))
    method = options.get("quant_method", "quantised")
    return next(bits, str(getattr(method, "value", method)))

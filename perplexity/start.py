"""The token with which a causal model's documents start."""

from contextlib import suppress
from typing import Any

import jinja2

_DOCUMENT_MARKS = ("<|endoftext|>", "<|begin_of_text|>", "<|end_of_text|>")
_CHAT = [{"role": role, "content": "x"} for role in ("user", "assistant", "user")]


def document_start(tokenizer: Any) -> int | None:
    """What the tokenizer itself puts first, or else its BOS or EOS.

    A chat model's BOS and EOS often mark a turn, after which it expects a role and not a text.
    Such a token gives way to the one that set documents apart in pretraining.
    """
    marked, bare = (tokenizer("a", add_special_tokens=flag).input_ids for flag in (True, False))
    if marked[:1] != bare[:1]:
        return int(marked[0])
    chat = ""
    if tokenizer.chat_template:
        with suppress(jinja2.TemplateError):
            chat = tokenizer.apply_chat_template(_CHAT, tokenize=False)
    vocabulary = tokenizer.get_vocab()
    offered = [tokenizer.bos_token, tokenizer.eos_token, *_DOCUMENT_MARKS]
    known = sorted((t for t in offered if t in vocabulary), key=lambda t: chat.count(t) > 1)
    return int(vocabulary[known[0]]) if known else None

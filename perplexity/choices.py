"""The choices that decide a perplexity score. `docs/perplexity.md` defines them."""

from typing import Literal

Convention = Literal["standard", "paper"]
Level = Literal["sentence", "document", "word"]
Unit = Literal["nats", "bits"]
Masking = Literal["subword", "word", "word-l2r"]
Precision = Literal["fp32", "fast", "bf16", "int8"]

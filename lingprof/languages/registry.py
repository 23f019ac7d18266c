"""Each language by its code."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from lingprof.languages.en import sentences, words
from lingprof.languages.language import Language
from lingprof.languages.phrases import read_phrases


@cache
def language_of(code: str) -> Language:
    """A language without a folder of its own borrows English's rules, less its words."""
    if code != "en":
        blank: dict[str, Any] = {"endings": {}, "irregular": {}, "order_weights": {}}
        return replace(language_of("en"), code=code, name=code, vocabulary=frozenset(), **blank)
    folder = Path(__file__).parent / code
    data = yaml.safe_load((folder / "language.yaml").read_bytes())
    grammar = json.loads((folder / "grammar.json").read_bytes())
    return Language(
        code,
        spell=words.compose,
        split_words=words.tokenize,
        split_sentences=sentences.split_sentences,
        phrases=read_phrases(folder / "phrases.yaml"),
        weights=json.loads((folder / "answer-weights.json").read_bytes()),
        vocabulary=frozenset(grammar["vocabulary"]),
        order_weights=grammar["order_weights"],
        **data,
    )

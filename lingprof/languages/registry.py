"""Each language by its code."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from lingprof.languages.en import sentences, words
from lingprof.languages.language import Language
from lingprof.languages.phrases import read_phrases


@cache
def language_of(code: str) -> Language:
    """A language without a folder of its own borrows English's rules, less its inflections."""
    if code != "en":
        return replace(language_of("en"), code=code, endings={}, irregular={})
    folder = Path(__file__).parent / code
    data = yaml.safe_load((folder / "language.yaml").read_bytes())
    return Language(
        code,
        spell=words.compose,
        split_words=words.tokenize,
        split_sentences=sentences.split_sentences,
        phrases=read_phrases(folder / "phrases.yaml"),
        weights=json.loads((folder / "weights.json").read_bytes()),
        **data,
    )

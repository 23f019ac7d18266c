"""Each language by its code."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import yaml

from lingprof.languages.en import sentences, words
from lingprof.languages.language import Language


@cache
def language_of(code: str) -> Language:
    """A language without a folder of its own borrows English's rules, less its inflections."""
    if code != "en":
        return replace(language_of("en"), code=code, endings={}, irregular={})
    data = yaml.safe_load((Path(__file__).parent / code / "language.yaml").read_bytes())
    return Language(
        code,
        spell=words.compose,
        split_words=words.tokenize,
        split_sentences=sentences.split_sentences,
        **data,
    )

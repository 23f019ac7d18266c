"""Each language by its code."""

import json
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import yaml

from lingprof.io.hashing import digest
from lingprof.languages.en import sentences, words
from lingprof.languages.language import Language
from lingprof.languages.multiwords import Multiwords
from lingprof.languages.phrases import read_phrases
from lingprof.languages.sentences import SentenceSplitter
from lingprof.languages.tokens import Tokenizer

FOLDER = Path(__file__).parent
WRITTEN, LEARNT, ANSWER_WEIGHTS = "language.yaml", "learnt.json", "answer-weights.json"
# Raise this with any change to tokens.py or multiwords.py that can alter a text's words.
_SPLITTING_REVISION = 1


@cache
def known_languages() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob(f"*/{WRITTEN}"))


@cache
def language_of(code: str) -> Language:
    """A language without a folder of its own borrows English's rules, less its words."""
    if code == "en":
        return _english()
    if code in known_languages():
        return _learnt(code)
    blank: dict[str, Any] = {"endings": {}, "irregular": {}, "order_weights": {}}
    return replace(language_of("en"), code=code, name=code, vocabulary=frozenset(), **blank)


def written_data(code: str) -> dict[str, Any]:
    data: dict[str, Any] = yaml.safe_load((FOLDER / code / WRITTEN).read_bytes())
    return data


def _english() -> Language:
    grammar = json.loads((FOLDER / "en" / "grammar.json").read_bytes())
    return Language(
        "en",
        split_tokens=words.tokenize,
        split_sentences=sentences.split_sentences,
        splitting_version=words.RULES,
        phrases=read_phrases(FOLDER / "en" / "phrases.yaml"),
        weights=json.loads((FOLDER / "en" / ANSWER_WEIGHTS).read_bytes()),
        vocabulary=frozenset(grammar["vocabulary"]),
        order_weights=grammar["order_weights"],
        **written_data("en"),
    )


def _learnt(code: str) -> Language:
    """From its `language.yaml`, and what `training/languages.py` learnt from its treebanks."""
    data, learnt = written_data(code), json.loads((FOLDER / code / LEARNT).read_bytes())
    multiwords = Multiwords(**learnt["multiwords"]).extended(**data.pop("multiwords", {}))
    abbreviations = {*learnt["abbreviations"], *data.pop("abbreviations").split()}
    splitter = SentenceSplitter(abbreviations, data.pop("ordinals_take_a_stop", False))
    # Models often talk about the task in English, whatever they were asked in.
    phrases = read_phrases(
        FOLDER / "en" / "phrases.yaml", FOLDER / "phrases.yaml", terms=data.pop("terms")
    )
    splitting = learnt["joins"], vars(multiwords), data.get("spaces_its_marks"), _SPLITTING_REVISION
    mends = [data[key] for key in ("tokens", "looks_up_clitics") if key in data]
    return Language(
        code,
        split_tokens=Tokenizer(learnt["joins"], **data.pop("tokens", {})),
        split_sentences=splitter,
        multiwords=multiwords,
        splitting_version=digest(splitting, *mends),
        phrases=phrases,
        weights=json.loads((FOLDER / ANSWER_WEIGHTS).read_bytes()),
        vocabulary=frozenset(learnt["vocabulary"].split()),
        look_up=partial(_look_up, code),
        **data,
    )


def _look_up(code: str, word: str) -> str:
    import simplemma

    return simplemma.lemmatize(word, lang=code)

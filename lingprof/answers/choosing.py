"""Choose the answer among a reply's sentences, as a fair reader would."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from lingprof.answers.clues import Clues, clues_to_answer, clues_to_talk
from lingprof.answers.spans import Sentence, Span
from lingprof.languages.language import Language

Rung = Literal["tags", "marker", "structure", "first"]

_SURE = 0.8
_SET_OFF = {"quoted", "block quote", "code", "emphasis"}


class Choice(NamedTuple):
    at: int
    span: Span | None
    """None where the reply holds no answer."""
    rung: Rung | None
    doubtful: bool
    is_example: list[bool]
    """For each sentence, whether it is more like an answer than like talk."""


def choose(sentences: list[Sentence], language: Language, must_answer: bool = False) -> Choice:
    """What is labelled as final; or else the span, or the lack of one, that the clues favour."""
    phrases, weights = language.phrases, language.weights
    odds = [
        [weigh(clues_to_talk(span.text, phrases), weights["example"]) for span in sentence.spans]
        for sentence in sentences
    ]
    is_example = [max(each) > 0 for each in odds]
    places = [(at, span) for at, sentence in enumerate(sentences) for span in sentence.spans]
    scores = [weigh(each, weights["answer"]) for each in clues_to_answer(sentences, odds, phrases)]
    scores = scores[: len(places)] if must_answer else scores
    finals = [
        number
        for number, ((at, span), own) in enumerate(
            zip(places, (o for e in odds for o in e), strict=True)
        )
        if own > -1 and phrases.final_label.fullmatch(_lead_in(sentences, at, span).rstrip(":-–— "))
    ]
    chosen = max(finals[-1:] or range(len(scores)), key=scores.__getitem__)
    texts = [*(span.text for _, span in places), None]
    shares = [math.exp(score - max(scores)) for score in scores]
    agreeing = sum(
        share for share, text in zip(shares, texts, strict=False) if text == texts[chosen]
    )
    doubtful = agreeing < _SURE * sum(shares)
    if chosen == len(places):
        return Choice(len(sentences), None, None, doubtful, is_example)
    at, span = places[chosen]
    is_presented = _SET_OFF & sentences[at].line.marks or _lead_in(sentences, at, span)
    is_marked = finals or any(is_example[:at])  # A later example wins only as a correction.
    rung: Rung = "marker" if is_marked else "structure" if is_presented else "first"
    return Choice(at, span, rung, doubtful, is_example)


def weigh(clues: Clues, weights: Mapping[str, float]) -> float:
    return sum(value * weights.get(name, 0.0) for name, value in clues.items())


def _lead_in(sentences: list[Sentence], at: int, span: Span) -> str:
    """The words that introduce a span, in its own sentence or as a heading above it."""
    above = sentences[at - 1] if at else None
    is_heading = above and (above.text.endswith(":") or "heading" in above.line.marks)
    return span.lead or (above.text if above and is_heading and span.kind == "whole" else "")

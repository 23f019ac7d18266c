"""The stretches of a reply that could be its answer: its sentences, and what they introduce."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from lingprof.answers.labels import without_labels
from lingprof.answers.punctuation import unquote
from lingprof.answers.structure import Line, without_bullet
from lingprof.languages.language import Language
from lingprof.languages.spelling import EMOJI, straight_quotes

_SEPARATOR = regex.compile(r'(?::(?=[\s"])|:$|[：】]| [-–—=→⇒>]++ |—|\be\.g\.,? |\bAns\. )\s*+')
_QUOTATION = regex.compile(r'(?<![\w"])"((?:[\p{Lu}\d\[]|(?<=: ")\p{L})[^"]{1,600})"([.!?]?)')
_REMARK = regex.compile(r" ?(?:[-–—→←]++ |—|\((?=[^()]*+\)\W*+$)|[✅✓✔❌✗✘])")
_EDGES = regex.compile(rf"^(?:{EMOJI} ?)++|(?<=[.!?])(?: ?(?:{EMOJI}|✓))++$")
_MAX_NESTING = 3
# An answer stands near one end of a reply, and what introduces it is short.
_FIRST_SENTENCES, _LAST_SENTENCES, _LONGEST_LEAD, _MOST_PARTS = 120, 60, 400, 6


class Span(NamedTuple):
    text: str
    """As it would be judged."""
    kind: str
    """`whole`; `quoted` inside a sentence; its `tail` after a lead-in; or its `head`."""
    lead: str = ""
    trail: str = ""
    """The rest of its sentence, before it and after it."""


class Sentence(NamedTuple):
    spans: list[Span]
    """The whole sentence, then its parts."""
    line: Line

    @property
    def text(self) -> str:
        return self.spans[0].text


def sentences_of(lines: Iterable[Line], language: Language) -> list[Sentence]:
    found = [each for line in lines for each in _unwrapped(line, language, 0)]
    if len(found) > _FIRST_SENTENCES + _LAST_SENTENCES:
        found = found[:_FIRST_SENTENCES] + found[-_LAST_SENTENCES:]
    return [Sentence(list(_spans(line.text, language)), line) for line in found]


def _unwrapped(line: Line, language: Language, depth: int) -> Iterator[Line]:
    """Each sentence of a line, without the quotation marks that wrap it."""
    for sentence in language.split_sentences(line.text):
        if depth < _MAX_NESTING and (inner := unquote(sentence)) != sentence:
            quoted = line._replace(text=inner, marks=line.marks | {"quoted"})
            yield from _unwrapped(quoted, language, depth + 1)
        elif any(map(str.isalnum, sentence)):
            yield line._replace(text=sentence)


def _spans(sentence: str, language: Language) -> Iterator[Span]:
    def span(kind: str, start: int, end: int) -> Span | None:
        text = without_bullet(sentence[start:end].strip()) if start else sentence[:end].strip()
        if kind != "whole":
            text = next(_unwrapped(Line(text.rstrip(","), 0), language, 0), Line("", 0)).text
        text = _EDGES.sub("", text.rstrip(",") if kind != "whole" else text)
        if text.count(")") > text.count("("):
            text = regex.sub(r"(?<=[.!?])\)$", "", text)
        bare = without_labels(text, language.phrases)
        is_word = any(map(str.isalnum, bare))
        return (
            Span(bare, kind, plain[:start].strip(' "'), plain[end:].strip(' "'))
            if is_word
            else None
        )

    plain = straight_quotes(sentence)
    places = [("whole", 0, len(plain))]
    if courtesy := language.phrases.courteous_opening.match(plain):
        places = [("whole", courtesy.end(), len(plain))]
    opening = plain[:_LONGEST_LEAD]
    starts = [m.end() for m in _SEPARATOR.finditer(opening) if m.end() < len(plain)]
    places += [("tail", start, len(plain)) for start in starts[:_MOST_PARTS]]
    quotations = list(_QUOTATION.finditer(plain[: 3 * _LONGEST_LEAD]))[:_MOST_PARTS]
    places += [
        ("quoted", m.start(), m.end()) for m in quotations if " " in m[1] or m[1][-1] in ".!"
    ]
    if (remark := _REMARK.search(opening)) and remark.start():
        places.append(("head", 0, remark.start()))
    seen = set()
    for found in filter(None, (span(*place) for place in places)):
        if found.text not in seen:
            seen.add(found.text)
            yield found
    if not seen:
        yield Span(sentence, "whole")

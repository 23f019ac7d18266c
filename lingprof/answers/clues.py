"""What a reader goes by in telling an answer from talk, as named clues that a language weighs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import regex

from lingprof.answers.punctuation import is_finished
from lingprof.answers.spans import Sentence, Span
from lingprof.languages.en.words import straight_quotes
from lingprof.languages.phrases import Phrases

Clues = dict[str, float]

_TOKEN = regex.compile(r"\p{L}++(?:'\p{L}++)?|\d++|[^\w\s]")
_WORD = 0.5
_LONGEST = 400
_NEARBY_SENTENCES = 3


def clues_to_talk(text: str, phrases: Phrases) -> Clues:
    """Whether `text` is an example sentence, or talk about the task."""
    tokens = _tokens(text)
    names = ["bias", *_wording(text, phrases), *_shape(text), *(f"^{t}" for t in tokens[:1])]
    names += [f"^{' '.join(tokens[:2])}", *(f"{t}$" for t in tokens[-1:])]
    jargon = len(set(phrases.cues["jargon"].findall(text[:_LONGEST].lower())))
    return dict.fromkeys([*names, *(f"<jargon {n}>" for n in range(1, min(jargon, 3) + 1))], 1.0)


def clues_to_answer(
    sentences: Sequence[Sentence], odds: Sequence[Sequence[float]], phrases: Phrases
) -> Iterator[Clues]:
    """The clues for each span of each sentence in turn, and last those for there being no answer.

    `odds` are each span's log-odds of being an example sentence rather than talk.
    """
    best = [max(range(len(each)), key=each.__getitem__) for each in odds]
    examples = [at for at, each in enumerate(odds) if max(each) > 0]
    for at, sentence in enumerate(sentences):
        earlier, later = [e for e in examples if e < at], [e for e in examples if e > at]
        before = sentences[max(earlier[-1] + 1 if earlier else 0, at - _NEARBY_SENTENCES) : at]
        after = sentences[
            at + 1 : min(later[0] if later else len(odds), at + 1 + 2 * _NEARBY_SENTENCES)
        ]
        next_lead = sentences[later[0]].spans[best[later[0]]].lead if later else ""
        place = f"{'later' if earlier else 'first'} {'of more' if later else 'and last'}"
        for span, own in zip(sentence.spans, odds[at], strict=True):
            form = [span.kind, *_shape(span.text), *sentence.line.marks, *_setting(sentences, at)]
            form += ["led in"] * bool(span.lead or (at and sentences[at - 1].text.endswith(":")))
            names = [place, f"example {min(len(earlier), 3)}", f"sentence {min(at, 2)}", *form]
            names += [
                f"{place}, {name}"
                for name in [*form, f"{len(before)} before", f"{len(after)} after"]
            ]
            names += _context(
                f"before {bool(earlier)}", [*(s.text for s in before), span.lead], phrases
            )
            names += _context(
                f"after {bool(later)}", [span.trail, *(s.text for s in after), next_lead], phrases
            )
            names += _context(
                "just before", [span.lead or (before[-1].text if before else "")], phrases
            )
            names += _context(f"{span.kind} lead", [span.lead or sentence.spans[-1].lead], phrases)
            names += _context("own", [span.text], phrases, cues_only=True)
            for side, others in (("previous", earlier[-1:]), ("next", later[:1])):
                for other in others:
                    likeness = _likeness(span, sentences[other].spans[best[other]])
                    names += [
                        f"{side} {likeness}",
                        *(f"{side} is {m}" for m in sentences[other].line.marks),
                    ]
                    gap = range(min(at, other) + 1, max(at, other))
                    rival = sentences[other].spans[best[other]]
                    lead = span.lead if other < at else rival.lead
                    between = "talk" if gap else "lead" if lead else "nothing"
                    names += [f"{side} past {between}", f"{side} past {between}, {likeness}"]
                    same = sentences[other].line.paragraph == sentence.line.paragraph
                    names.append(f"{side} adjoins {abs(other - at) == 1} within {same}")
            names += (
                [f"{len(later) > 0} later, talk follows the last {examples[-1] < len(odds) - 1}"]
                if examples
                else []
            )
            names += (
                _context("ending", [s.text for s in sentences[examples[-1] + 1 :][:2]], phrases)
                if at in examples[-1:] and earlier
                else []
            )
            names += (
                _context("opening", [s.text for s in sentences[: examples[0]][-2:]], phrases)
                if at in examples[:1] and later
                else []
            )
            names += [
                f"{span.kind} beside {other.kind} {other.text[:1].isupper()} {each > 0}"
                for other, each in zip(sentence.spans, odds[at], strict=True)
                if other is not span
            ]
            names += ["not the likeliest part"] * (own < max(odds[at]))
            yield _valued(names) | _graded("odds", own) | _graded(f"{span.kind} odds", own)
    texts = [sentence.text for sentence in sentences]
    nothing = ["none", f"none of {min(len(texts), 4)}", f"none with {min(len(examples), 2)}"]
    nothing += [f"none ends {name}" for name in [*_shape(texts[-1]), *_tokens(texts[-1])[-1:]]]
    nothing += _context(f"none {bool(examples)}", texts[:3] + texts[3:][-2:], phrases)
    yield _valued(nothing) | _graded("none odds", max(map(max, odds)))


def _valued(names: list[str]) -> Clues:
    """A single word counts for less than a cue or the layout, so that none decides alone."""
    return {name: _WORD if ": " in name and "<cue" not in name else 1.0 for name in names}


def _graded(name: str, odds: float) -> Clues:
    return {name: max(-8.0, min(odds, 8.0)) / 2, f"{name} near": max(-2.0, min(odds, 2.0)) / 2}


def _context(where: str, texts: list[str], phrases: Phrases, cues_only: bool = False) -> list[str]:
    names = (name for text in texts if text for name in _wording(text, phrases))
    return [f"{where}: {name}" for name in names if not cues_only or name.startswith("<cue")]


@lru_cache(2048)
def _wording(text: str, phrases: Phrases) -> tuple[str, ...]:
    """Its words, its pairs of words, and the language's cues that it has."""
    tokens, plain = _tokens(text), straight_quotes(text[:_LONGEST])
    cues = (f"<cue {name}>" for name, cue in phrases.cues.items() if cue.search(plain))
    return (*tokens, *map(" ".join, pairwise(tokens)), *cues)


def _tokens(text: str) -> list[str]:
    return [
        "0" if t.isdecimal() else t
        for t in _TOKEN.findall(straight_quotes(text[:_LONGEST]).lower())
    ]


def _shape(text: str) -> list[str]:
    ending = "finished" if is_finished(text) else "colon" if text.endswith(":") else "unfinished"
    size, opening = min(len(text[:_LONGEST].split()).bit_length(), 5), text[0].isupper()
    inner = ["<inner colon>"] * (": " in text) + ["<inner quote>"] * ('"' in straight_quotes(text))
    return [f"<{ending}>", f"<size {size}>", f"<{ending} {size}>", f"<capital {opening}>", *inner]


def _setting(sentences: Sequence[Sentence], at: int) -> list[str]:
    """Whether the sentence opens its paragraph and its line, and whether it ends them."""
    line, names = sentences[at].line, []
    for edge, other in (("opens", at - 1), ("ends", at + 1)):
        beside = sentences[other].line if 0 <= other < len(sentences) else None
        names += [f"{edge} reply"] * (beside is None)
        names += [f"{edge} paragraph"] * (beside is None or beside.paragraph != line.paragraph)
        names += [f"{edge} line"] * (beside is None or beside.number != line.number)
    return names + ["alone"] * ({"opens line", "ends line"} <= set(names))


def _likeness(one: Span, other: Span) -> str:
    """A correction or a further step keeps most words of its draft, and another option does not."""
    ours, theirs = ({t for t in _tokens(span.text) if t.isalnum()} for span in (one, other))
    if ours == theirs:
        return "same"
    shared = len(ours & theirs) / max(1, min(len(ours), len(theirs)))
    return f"shares {int(3 * shared)} and is {'shorter' if len(theirs) < len(ours) else 'longer'}"

"""Find the sentence to judge in a model's output: the first that is not talk about the task."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import regex

from lingprof.evaluation.markup import (
    closing_quote,
    is_finished,
    prose_lines,
    unquote,
    visible_text,
    without_emoji,
)
from lingprof.parsers.sentences import split_sentences
from lingprof.parsers.tokenizer import straight_quotes

# Part of every signature. Raise it with any change that can alter which sentence is judged.
RULES_VERSION = "1"

_GRAMMAR = (
    r"(?:pro|proper )?nouns?|(?:ad)?verbs?|adjectives?|(?:ad|pre)positions?|auxiliar(?:y|ies)|"
    r"conjunctions?|determiners?|numerals?|punctuations?|subordinat\w+|clauses?|propositions?|"
    r"(?:pre|post)-?verbal|tree height|syntactic tree|dependency links?"
)
_MAKE = (
    r"(?:generat|creat|produc|provid|construct|craft|compos|writ|wrot|form|mak|giv|com\w+ up)\w*"
)
_TASK = r"(?:sentences?|request(?:ed|s)?|instructions?|prompt|task|constraints?)"

_NO_ANSWER = regex.compile(r"(?i)[\W_]*(?:(?:none|n/a)[\W_]*)?")
_COURTESY = (
    r"(?:sure(?: thing)?|certainly|of course|absolutely|ok(?:ay)?|alright|all right|no problem|"
    r"got it|understood|great(?: question)?|gladly|yes|hello|hi(?: there)?|"
    r"here (?:you go|you are|it is|goes)|as (?:requested|desired)|my pleasure|"
    r"(?:please )?see below|i(?:'ll| will) do that|"
    r"(?:i(?:'d| would) be |i(?:'m| am) )?(?:more than )?(?:happy|glad) to (?:help|assist|oblige)"
    r"(?: you)?(?: with (?:that|your [\w ]{1,30}))?|"
    r"i can (?:certainly |definitely )?(?:do that|(?:help|assist)(?: you)?(?: with that)?)|"
    r"challenge accepted|(?:(?:i'm |i am )?sorry|i apologi[sz]e|my apologies)"
    r"(?: for (?:the|any) (?:confusion|mistake|error|inconvenience))?)"
)
_PLEASANTRY = regex.compile(rf"(?i)(?:{_COURTESY}[\s,.!:]*)+")
_COURTEOUS_OPENING = regex.compile(rf"(?i:{_COURTESY}), (?=(?:The|An?|He|She|It|They|We|My) )")
_ANNOUNCEMENT = regex.compile(
    rf"(?i)(?:{_COURTESY}[\s,.!]*)*(?:"
    rf"(?:here|below|the following)(?:'s| is| are)\b.{{0,80}}?"
    rf"\b(?:{_TASK}|examples?|attempt|{_GRAMMAR})\b"
    r"|here(?:'s| is) (?:(?:an? \w+ )?one|mine|my (?:try|answer|response))\W*$"
    rf"|(?:(?:i|we)(?:'ll|'ve| will| have| can| need to)?|let(?:'s| me)|(?:in order )?to|"
    rf".{{0,40}}\b(?:you|user)\b.{{0,20}}\b(?:ask|want|request)\w* (?:me )?to)"
    rf" (?:\w+ ){{0,2}}{_MAKE} (?:\w+ ){{0,3}}sentences?\b"
    rf"|(?:please )?{_MAKE} a sentence with\b"
    r"|.{0,200}\b(?:generat(?:e|ing|ion of) (?:a|the|this|that) (?:[\w-]+ ){0,3}sentence"
    r"|requested sentence|sentence (?:you requested|that meets (?:the|your) request))\b)"
)
# "I wrote a sentence." may be the answer itself; these words show that it speaks of the task.
_SPECIFIC = regex.compile(
    rf"(?i)\d|\b(?:{_GRAMMAR}|here|below|following|request\w*|generat\w+|for you|that)\b"
)
_ABOUT_THE_TASK = regex.compile(rf"(?i)(?=.*\bsentences?\b).*\b(?:{_GRAMMAR})\b")
_OFFER = regex.compile(
    r"(?i)[.!?] (?=here(?:'s| is) (?:an?|my|one) (?:\w+ ){0,2}"
    r"(?:sentence|one|example|attempt|rewording|version)\b[^.!?:]{0,120}:)"
)
_GREETING = regex.compile(r"(?i)hello|hi\b|yes|great")
_REFUSAL = regex.compile(
    r"(?i)\b(?:i|we)(?:'m| am| was)? (?:cannot|can't|can not|could ?n[o']t|unable to|not able to) "
    rf"(?:\w+ )?(?:{_MAKE}|fulfil\w*|complet\w+|comply|satisfy|answer|perform)\b"
    rf".{{0,80}}?\b{_TASK}\b"
    rf"|\b(?:impossible|not possible) to {_MAKE} (?:\w+ ){{0,4}}sentence\b"
    r"|^(?:(?:i'm |i am )?sorry, (?:but )?)i (?:cannot|can't) (?:help|assist|comply|do that)\b"
    r"|^as an ai\b|^(?:can|could) you (?:please )?(?:share|provide) .{0,40}"
    r"\byou(?:'d| would) like me\b"
)
# What stands before a colon when the answer follows it.
_LABEL = regex.compile(
    r"(?i)(?:(?:so|then|thus|therefore),? )?(?:(?:the|a|an|my|your|one|this) )?"
    r"(?:(?:final|generated|new|example|sample|possible|requested|revised|correct(?:ed)?|output) )*"
    r"(?:sentences?|answer|output|response|example|result|solution|assistant)"
    r"(?: \d+| generated| below)?(?: \(.*\))?"
    r"(?: (?:is|would be|could be|will be|reads))?(?: below)?"
    rf"|(?=.*\bsentences?\b).*\b(?:{_GRAMMAR}|request\w*|generat\w+|following|like this|"
    r"as follows|(?:with|has) \d+)\b.*"
    rf"|\d+ (?:\w+ )?(?:{_GRAMMAR})(?: \w+)?|for (?:example|instance)"
    r"|(?-i:\w*(?:LM|GPT|AI)\d*)|claude|gemma|llama|mistral|qwen|bot|model"
)
_BEFORE_QUOTED_ANSWER = regex.compile(
    r"(?i)(?:(?:the|a|an|my|one|this|here(?:'s| is) an?) (?:[\w-]+ ){0,3}(?:sentence|example)"
    r"(?: generated)?(?: (?:with|that|of|containing|using) [^\"]{1,90}?)?"
    r"(?: (?:is|would be|could be|might be))?"
    r"|how about|for example|[^\"]{0,80}\bsentence with [^\"]{1,80} [-–—]),? (?=\")"
)
_GLOSS = regex.compile(rf"(?i) ?[(\[](?=[^()\[\]]{{0,60}}\b(?:{_GRAMMAR})\b)[^()\[\]]{{1,80}}[)\]]")
_NUMBERING = regex.compile(r" ?\(\d{1,2}\)")
_COLON = regex.compile(r":(?=[\s\"]|$)")
_FRAGMENT_WORDS = 4
_MAX_NESTING = 5


class Extraction(NamedTuple):
    sentence: str | None
    """None where the output holds no answer."""
    more: bool = False
    """Whether further text follows the sentence."""


class _Piece(NamedTuple):
    text: str
    kind: Literal["sentence", "pleasantry", "announcement", "lead-in", "heading", "refusal"]


def is_no_answer(text: str | None) -> bool:
    """Whether `text` has no letter or digit, or is a bare `None.` or `N/A`."""
    return text is None or bool(_NO_ANSWER.fullmatch(text))


def extract_sentence(output: str | None, instruction: str = "", opening: str = "") -> Extraction:
    """The sentence that `output` offers as its answer.

    `instruction`, and the `opening` words of a few-shot prompt, show where it echoes the prompt.
    """
    lines = prose_lines(visible_text(output or "", instruction, opening))
    # Whatever runs on into "Here is a sentence:" on the first line is preamble.
    if lines and (offer := _OFFER.search(straight_quotes(lines[0]))):
        lines[0] = lines[0][offer.end() :]
    pieces = [
        piece for line in lines for piece in _pieces(line) if any(map(str.isalnum, piece.text))
    ]
    chosen = _choose(pieces)
    if chosen is None or is_no_answer(pieces[chosen].text):
        return Extraction(None)
    return Extraction(_without_glosses(pieces[chosen].text), more=chosen + 1 < len(pieces))


def _choose(pieces: list[_Piece]) -> int | None:
    """The first sentence, unless the output opens with talk or a fragment and presents another."""
    sentences = [index for index, piece in enumerate(pieces) if piece.kind == "sentence"]
    if not sentences:
        return 0 if len(pieces) == 1 and _GREETING.match(pieces[0].text) else None
    first = sentences[0]
    before = {piece.kind for piece in pieces[:first]}
    presented = [index for index in sentences if index and pieces[index - 1].kind == "lead-in"]
    whole = [index for index in presented if not _is_fragment(pieces[index].text)]
    if "refusal" in before:
        return next(iter(whole), None)
    is_talk = "announcement" in before or _ABOUT_THE_TASK.match(pieces[first].text)
    if _is_fragment(pieces[first].text) or (is_talk and first not in presented):
        return next(iter(whole), first)
    return first


def _is_fragment(text: str) -> bool:
    return not is_finished(text) and (len(text.split()) <= _FRAGMENT_WORDS or ": " in text)


def _pieces(line: str, depth: int = 0) -> Iterator[_Piece]:
    for sentence in split_sentences(line):
        plain = straight_quotes(sentence)
        colon = _COLON.search(plain)
        if depth > _MAX_NESTING:
            yield _Piece(sentence, "sentence")
        elif (inner := unquote(sentence)) != sentence:
            yield from _pieces(inner, depth + 1)
        elif courtesy := _COURTEOUS_OPENING.match(plain):
            yield from _pieces(sentence[courtesy.end() :], depth + 1)
        elif colon and _is_lead_in(plain[: colon.start()]):
            yield _Piece(sentence[: colon.end()], "lead-in")
            for rest in prose_lines(sentence[colon.end() :]):
                yield from _pieces(rest, depth + 1)
        elif quoted := _BEFORE_QUOTED_ANSWER.match(plain):
            end = closing_quote(plain[quoted.end() :]) or len(plain)
            yield _Piece(quoted[0], "lead-in")
            yield from _pieces(sentence[quoted.end() + 1 :][: end - 1].rstrip(","), depth + 1)
        elif plain.endswith(":") or (plain.endswith(",") and len(plain.split()) <= 3):
            yield _Piece(sentence, "heading")
        elif _REFUSAL.search(plain):
            yield _Piece(sentence, "refusal")
        elif _PLEASANTRY.fullmatch(without_emoji(plain)):
            yield _Piece(sentence, "pleasantry")
        elif _ANNOUNCEMENT.match(plain) and _SPECIFIC.search(plain):
            yield _Piece(sentence, "announcement")
        else:
            yield _Piece(sentence, "sentence")


def _is_lead_in(text: str) -> bool:
    return len(text) < 400 and bool(
        _LABEL.fullmatch(text) or _ANNOUNCEMENT.match(text) or _PLEASANTRY.fullmatch(text)
    )


def _without_glosses(sentence: str) -> str:
    """`sentence` less the bracketed labels with which a model shows its work."""
    bare = _GLOSS.sub("", sentence)
    if "(1)" in bare and "(2)" in bare:
        bare = _NUMBERING.sub("", bare)
    return sentence if is_no_answer(bare) else bare.strip()

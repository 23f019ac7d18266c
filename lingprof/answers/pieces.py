"""Cut a reply into pieces, and tell the sentences among them from talk about the task."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import regex

from lingprof.answers.markup import (
    closing_quote,
    prose_lines,
    unquote,
    without_emoji,
)
from lingprof.languages.en.sentences import split_sentences
from lingprof.languages.en.words import straight_quotes

GRAMMAR = (
    r"(?:pro|proper )?nouns?|(?:ad)?verbs?|adjectives?|(?:ad|pre)positions?|auxiliar(?:y|ies)|"
    r"conjunctions?|determiners?|numerals?|punctuations?|subordinat\w+|clauses?|propositions?|"
    r"(?:pre|post)-?verbal|tree height|syntactic tree|dependency links?"
)
_MAKE = (
    r"(?:generat|creat|produc|provid|construct|craft|compos|writ|wrot|form|mak|giv|com\w+ up)\w*"
)
_MODEL = r"(?:(?-i:\w*(?:LM|GPT|AI)\d*)|claude|gemma|llama|mistral|qwen|bot|model)"
_TASK = r"(?:sentences?|request(?:ed|s)?|instructions?|prompt|task|constraints?)"
_COURTESY = (
    r"(?:sure(?: thing)?|certainly|of course|absolutely|ok(?:ay)?|alright|all right|no problem|"
    r"got it|understood|great(?: question)?|gladly|glad you asked|yes|hello|"
    r"(?:hi|hey)(?: there| (?-i:\p{Lu})\w+(?=!))?|"
    r"here (?:you go|you are|it is|goes)|as (?:requested|desired)|my pleasure|"
    r"(?:please )?see below|i(?:'ll| will) do that|"
    r"(?:i(?:'d| would) be |i(?:'m| am) )?(?:more than )?(?:happy|glad) to (?:help|assist|oblige)"
    r"(?: you)?(?: with (?:that|your [\w ]{1,30}))?|"
    r"i can (?:certainly |definitely )?(?:do that|(?:help|assist)(?: you)?(?: with that)?)|"
    r"i(?:'m| am) here to (?:help|assist)(?: you)?|"
    r"thanks?(?: you)? for (?:the|your) (?:request|question|prompt)|"
    r"challenge accepted|(?:(?:i'm |i am )?sorry|i apologi[sz]e|my apologies)"
    r"(?: for (?:the|any) (?:confusion|mistake|error|inconvenience))?)"
)
_PLEASANTRY = regex.compile(rf"(?i)(?:{_MODEL}, )?(?:{_COURTESY}[\s,.!:]*)+")
_COURTEOUS_OPENING = regex.compile(rf"(?i:{_COURTESY}), (?=(?:The|An?|He|She|It|They|We|My) )")
_ANNOUNCEMENT = regex.compile(
    rf"(?i)(?:{_COURTESY}[\s,.!]*)*(?:"
    rf"(?:here|below|the following)(?:'s| is| are)\b.{{0,80}}?"
    rf"\b(?:{_TASK}|examples?|attempt|{GRAMMAR})\b"
    r"|here(?:'s| is) (?:(?:an? \w+ )?one|mine|my (?:try|answer|response))\W*$"
    r"|(?:now,? )?"
    r"(?:(?:i|we)(?:'ll|'ve| will| have| can| need to)?|let(?:'s| me)|(?:in order )?to|"
    rf".{{0,40}}\b(?:you|user)\b.{{0,20}}\b(?:ask|want|request)\w* (?:me )?to)"
    rf" (?:\w+ ){{0,4}}{_MAKE} (?:\w+ ){{0,3}}sentences?\b"
    r"|let me .{0,80}\bmeet (?:your|the) (?:requirements?|request)\W*$"
    r"|(?:i(?:'ll| will)|let me) show you (?:what i mean|how|an example)\W*$"
    rf"|.{{0,100}}\b(?:help|assist) you (?:in |with )?(?:your|{_MAKE}) (?:a )?sentences?\b"
    rf"|(?:please )?{_MAKE} a sentence with\b"
    r"|.{0,200}\b(?:generat(?:e|ing|ion of) (?:a|the|this|that) (?:[\w-]+ ){0,3}sentence"
    r"|requested sentence|sentence (?:you requested|that meets (?:the|your) request))\b)"
)
# "I wrote a sentence." may be the answer itself; these words show that it speaks of the task.
_SPECIFIC = regex.compile(
    rf"(?i)\d|\b(?:{GRAMMAR}|here|below|following|requ(?:est|irement)\w*|generat\w+|for you|that|"
    r"(?:help|assist|show) you)\b"
)
_OFFER = regex.compile(
    r"(?i)here(?:'s| is) (?:(?:an?|my|one) (?:\w+ ){0,2}(?:sentence|one|attempt|rewording|version)"
    r"\b[^.!?:]{0,120}|an example|the (?:\w+ )?sentences?(?: for you| you requested|"
    r" with (?![^:]*\b(?:highlight|marked|label|bold|tag|identif|underlin|numbered|annotat))"
    r"[^.!?:]{1,120})?):"
)
_REFUSAL = regex.compile(
    r"(?i)\b(?:i|we)(?:'m| am| was| will be)? (?:cannot|can't|can not|could ?n[o']t|unable to|"
    r"not able to|do(?: not|n't) have the ability to) "
    rf"(?:\w+ )?(?:{_MAKE}|fulfil\w*|complet\w+|comply|satisfy|answer|perform)\b"
    rf".{{0,80}}?\b{_TASK}\b"
    rf"|\b(?:impossible|not possible) to {_MAKE} (?:\w+ ){{0,4}}sentence\b"
    r"|^(?:(?:i'm |i am )?sorry, (?:but )?)i (?:cannot|can't) (?:help|assist|comply|do that)\b"
    r"|^as an ai\b|^(?:(?:can|could) you (?:please )?|please )(?:share|provide) .{0,40}"
    rf"\b(?:you(?:'d| would) like me|sentences?|{GRAMMAR})\b"
    r"|^the (?:provided|given) (?:text|input|prompt) (?:is|does) not\b"
    rf"|^i (?:do|did)(?: not|n't) understand .{{0,40}}\b{_TASK}\b"
)
# What stands before a colon when the answer follows it.
_LABEL = regex.compile(
    r"(?i)(?:(?:so|then|thus|therefore),? )?(?:(?:the|a|an|my|your|one|this) )?"
    r"(?:(?:final|generated|new|current|example|sample|possible|"
    r"requested|revised|correct(?:ed)?|output) )*"
    r"(?:sentences?|answer|output|response|example|result|solution|assistant)"
    r"(?: \d+| generated| below)?(?: \(.*\))?"
    r"(?: (?:is|would be|could be|will be|reads))?(?: below)?"
    rf"|(?=.*\bsentences?\b).*\b(?:{GRAMMAR}|request\w*|generat\w+|following|like this|"
    r"as follows|(?:with|has) \d+)\b.*"
    rf"|\d+ (?:\w+ )?(?:{GRAMMAR}|words?)(?: \w+)?|for (?:example|instance)"
    r"|the main clause is|(?:person|speaker|subject) \w|a|"
    r".*\b(?:offer|give|provide)(?: you)?(?: with)? an example"
    rf"|{_MODEL}|.*, (?:you|we) (?:can|could) (?:say|write)"
)
_BEFORE_QUOTED_ANSWER = regex.compile(
    r"(?i)(?:(?:the|a|an|my|one|this|here(?:'s| is) an?) (?:[\w-]+ ){0,3}(?:sentence|example)"
    r"(?: generated)?(?: (?:with|that|of|containing|using) [^\"]{1,90}?)?"
    r"(?: (?:is|(?:would|could|might|can) be))?"
    r"|in this sentence(?=,? \"[^\"]{20,}\"$)|the main clause is:?|how about|for example"
    r"|[^\"]{0,80}\bsentence with [^\"]{1,80} [-–—]),? (?=\")"
)
_COLON = regex.compile(r":(?=[\s\"]|$)")
_MAX_NESTING = 5

_Kind = Literal["sentence", "pleasantry", "announcement", "lead-in", "offer", "heading", "refusal"]


class Piece(NamedTuple):
    text: str
    kind: _Kind


def pieces_of(sentences: Iterable[str], depth: int = 0) -> list[Piece]:
    pieces = (piece for sentence in sentences for piece in _pieces(sentence, depth))
    return [piece for piece in pieces if any(map(str.isalnum, piece.text))]


def _pieces(sentence: str, depth: int) -> list[Piece]:
    """The sentence with its kind, or its parts where it wraps or introduces other text."""

    def within(*lines: str) -> list[Piece]:
        return pieces_of((s for line in lines for s in split_sentences(line)), depth + 1)

    plain = straight_quotes(sentence)
    colon = _COLON.search(plain)
    if depth > _MAX_NESTING:
        return [Piece(sentence, "sentence")]
    if (inner := unquote(sentence)) != sentence:
        return within(inner)
    if courtesy := _COURTEOUS_OPENING.match(plain):
        return within(sentence[courtesy.end() :])
    if colon and ((offer := _OFFER.match(plain)) or _is_lead_in(plain[: colon.start()])):
        lead_in = Piece(sentence[: colon.end()], "offer" if offer else "lead-in")
        return [lead_in, *within(*prose_lines(sentence[colon.end() :]))]
    if quoted := _BEFORE_QUOTED_ANSWER.match(plain):
        end = closing_quote(plain[quoted.end() :]) or len(plain)
        answer = sentence[quoted.end() + 1 :][: end - 1].rstrip(",")
        return [Piece(quoted[0], "lead-in"), *within(answer)]
    return [Piece(sentence, _kind_of(plain))]


def _kind_of(plain: str) -> _Kind:
    if plain.endswith(":") or (plain.endswith(",") and len(plain.split()) <= 3):
        return "heading"
    if _REFUSAL.search(plain):
        return "refusal"
    if _PLEASANTRY.fullmatch(without_emoji(plain)):
        return "pleasantry"
    if _ANNOUNCEMENT.match(plain) and _SPECIFIC.search(plain):
        return "announcement"
    return "sentence"


def _is_lead_in(text: str) -> bool:
    return len(text) < 400 and bool(
        _LABEL.fullmatch(text) or _ANNOUNCEMENT.match(text) or _PLEASANTRY.fullmatch(text)
    )

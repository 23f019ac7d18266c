"""Find the sentence to judge in a model's output: the first that is not talk about the task."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import regex

from lingprof.answers.markup import (
    closing_quote,
    has_open_label,
    is_finished,
    may_be_reread,
    prose_lines,
    unquote,
    visible_text,
    without_emoji,
)
from lingprof.parsers.sentences import may_split_otherwise, split_sentences
from lingprof.parsers.tokenizer import straight_quotes

# Part of every signature. Raise it with any change that can alter which sentence is judged.
RULES_VERSION = "2"

_GRAMMAR = (
    r"(?:pro|proper )?nouns?|(?:ad)?verbs?|adjectives?|(?:ad|pre)positions?|auxiliar(?:y|ies)|"
    r"conjunctions?|determiners?|numerals?|punctuations?|subordinat\w+|clauses?|propositions?|"
    r"(?:pre|post)-?verbal|tree height|syntactic tree|dependency links?"
)
_MAKE = (
    r"(?:generat|creat|produc|provid|construct|craft|compos|writ|wrot|form|mak|giv|com\w+ up)\w*"
)
_MODEL = r"(?:(?-i:\w*(?:LM|GPT|AI)\d*)|claude|gemma|llama|mistral|qwen|bot|model)"
_TASK = r"(?:sentences?|request(?:ed|s)?|instructions?|prompt|task|constraints?)"

_NO_ANSWER = regex.compile(r"(?i)[\W_]*(?:(?:none|n/a)[\W_]*)?")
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
    rf"\b(?:{_TASK}|examples?|attempt|{_GRAMMAR})\b"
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
    rf"(?i)\d|\b(?:{_GRAMMAR}|here|below|following|requ(?:est|irement)\w*|generat\w+|for you|that|"
    r"(?:help|assist|show) you)\b"
)
_ABOUT_THE_TASK = regex.compile(rf"(?i)(?=.*\bsentences?\b).*\b(?:{_GRAMMAR}|sentence structure)\b")
_OFFER = regex.compile(
    r"(?i)here(?:'s| is) (?:(?:an?|my|one) (?:\w+ ){0,2}(?:sentence|one|attempt|rewording|version)"
    r"\b[^.!?:]{0,120}|an example|the (?:\w+ )?sentences?(?: for you| you requested|"
    r" with (?![^:]*\b(?:highlight|marked|label|bold|tag|identif|underlin|numbered|annotat))"
    r"[^.!?:]{1,120})?):"
)
_GREETING = regex.compile(r"(?i)hello|hi\b|hey|yes|great")
_REFUSAL = regex.compile(
    r"(?i)\b(?:i|we)(?:'m| am| was| will be)? (?:cannot|can't|can not|could ?n[o']t|unable to|"
    r"not able to|do(?: not|n't) have the ability to) "
    rf"(?:\w+ )?(?:{_MAKE}|fulfil\w*|complet\w+|comply|satisfy|answer|perform)\b"
    rf".{{0,80}}?\b{_TASK}\b"
    rf"|\b(?:impossible|not possible) to {_MAKE} (?:\w+ ){{0,4}}sentence\b"
    r"|^(?:(?:i'm |i am )?sorry, (?:but )?)i (?:cannot|can't) (?:help|assist|comply|do that)\b"
    r"|^as an ai\b|^(?:(?:can|could) you (?:please )?|please )(?:share|provide) .{0,40}"
    rf"\b(?:you(?:'d| would) like me|sentences?|{_GRAMMAR})\b"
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
    rf"|(?=.*\bsentences?\b).*\b(?:{_GRAMMAR}|request\w*|generat\w+|following|like this|"
    r"as follows|(?:with|has) \d+)\b.*"
    rf"|\d+ (?:\w+ )?(?:{_GRAMMAR}|words?)(?: \w+)?|for (?:example|instance)"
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
_GLOSS = regex.compile(rf"(?i) ?[(\[](?=[^()\[\]]{{0,60}}\b(?:{_GRAMMAR})\b)[^()\[\]]{{1,80}}[)\]]")
_CLASS_LABEL = regex.compile(rf"(?i)^(?:{_GRAMMAR}): ")
_NUMBERING = regex.compile(r" ?\(\d{1,2}\)")
_COLON = regex.compile(r":(?=[\s\"]|$)")
_FRAGMENT_WORDS = 4
_MAX_NESTING = 5
# A quick first test, since it runs for every token: a boundary, then two to four whole words.
_NEW_SENTENCE = regex.compile(r"[.!?…\n]\W*+(?:\w++\W++){2,4}\w*$")
_TAIL = 100
# Two whole words that can grow into neither an offer nor a tag.
_PLAIN_START = regex.compile(r"(?i)(?:[^\w<\[\x1b]*+(?!here\b)\w++){2}\W")

_Kind = Literal["sentence", "pleasantry", "announcement", "lead-in", "offer", "heading", "refusal"]
_PRESENTING = ("lead-in", "offer")


class Extraction(NamedTuple):
    sentence: str | None
    """None where the output holds no answer."""
    more: bool = False
    """Whether further text follows the sentence."""


class _Piece(NamedTuple):
    text: str
    kind: _Kind


def is_no_answer(text: str | None) -> bool:
    """Whether `text` has no letter or digit, or is a bare `None.` or `N/A`."""
    return text is None or bool(_NO_ANSWER.fullmatch(text))


def extract_sentence(output: str | None, instruction: str = "", opening: str = "") -> Extraction:
    """The sentence that `output` offers as its answer.

    `instruction`, and the `opening` words of a few-shot prompt, show where it echoes the prompt.
    """
    lines = prose_lines(visible_text(output or "", instruction, opening))
    pieces = _pieces_of(sentence for line in lines for sentence in split_sentences(line))
    chosen, _ = _choose(pieces)
    if chosen is None or is_no_answer(pieces[chosen].text):
        return Extraction(None)
    return Extraction(_without_glosses(pieces[chosen].text), more=chosen + 1 < len(pieces))


def is_settled(output: str, instruction: str = "", opening: str = "") -> bool:
    """Whether `extract_sentence` gives the same sentence however the unfinished `output` goes on.

    That is known two words into the text after the sentence. The one continuation that is not
    allowed for is the end of a reasoning block that was never opened.
    """
    if not _NEW_SENTENCE.search(output[-_TAIL:]) or may_be_reread(output, instruction, opening):
        return False
    text = visible_text(output, instruction, opening)
    lines = prose_lines(text)
    sentences = [split_sentences(line) for line in lines]
    if not lines or not _PLAIN_START.match(sentences[-1][-1]):
        return False
    *earlier, last_line = text.splitlines()
    if has_open_label(last_line):
        sentences = list(map(split_sentences, prose_lines("\n".join(earlier))))
        following = lines[len(sentences)] if len(lines) > len(sentences) else ""
    elif may_split_otherwise(lines[-1]):
        sentences, following = sentences[:-1], lines[-1]
    else:
        following = sentences[-1].pop()
    pieces = _pieces_of(sentence for line in sentences for sentence in line)
    chosen, is_final = _choose(pieces)
    if chosen is None or not is_final:
        return False
    return chosen + 1 < len(pieces) or bool(_PLAIN_START.match(following))


def _choose(pieces: list[_Piece]) -> tuple[int | None, bool]:
    """The first sentence, unless it is talk or a fragment and the output presents another.

    Also whether the choice is final: the pieces after the next one cannot change it.
    """
    presented = [at for at in range(1, len(pieces)) if pieces[at - 1].kind in _PRESENTING]
    sentences = [at for at, piece in enumerate(pieces) if piece.kind == "sentence"]
    if not sentences:
        if len(pieces) == 1 and _GREETING.match(pieces[0].text):
            return 0, False
        return next((at for at in presented if pieces[at].kind == "announcement"), None), False
    first = sentences[0]
    before = {piece.kind for piece in pieces[:first]}
    whole = (at for at in presented if at in sentences and not _is_fragment(pieces[at].text))
    is_talk = first not in presented and (
        "announcement" in before
        or _ABOUT_THE_TASK.match(pieces[first].text)
        or any(piece.kind == "offer" for piece in pieces[first + 1 : first + 2])
    )
    if not (is_talk or "refusal" in before or _is_fragment(pieces[first].text)):
        return first, True
    if (found := next(whole, None)) is not None:
        return found, True
    return None if "refusal" in before else first, False


def _is_fragment(text: str) -> bool:
    return not is_finished(text) and (len(text.split()) <= _FRAGMENT_WORDS or ": " in text)


def _pieces_of(sentences: Iterable[str], depth: int = 0) -> list[_Piece]:
    pieces = (piece for sentence in sentences for piece in _pieces(sentence, depth))
    return [piece for piece in pieces if any(map(str.isalnum, piece.text))]


def _pieces(sentence: str, depth: int) -> list[_Piece]:
    """The sentence with its kind, or its parts where it wraps or introduces other text."""

    def within(*lines: str) -> list[_Piece]:
        return _pieces_of((s for line in lines for s in split_sentences(line)), depth + 1)

    plain = straight_quotes(sentence)
    colon = _COLON.search(plain)
    if depth > _MAX_NESTING:
        return [_Piece(sentence, "sentence")]
    if (inner := unquote(sentence)) != sentence:
        return within(inner)
    if courtesy := _COURTEOUS_OPENING.match(plain):
        return within(sentence[courtesy.end() :])
    if colon and ((offer := _OFFER.match(plain)) or _is_lead_in(plain[: colon.start()])):
        lead_in = _Piece(sentence[: colon.end()], "offer" if offer else "lead-in")
        return [lead_in, *within(*prose_lines(sentence[colon.end() :]))]
    if quoted := _BEFORE_QUOTED_ANSWER.match(plain):
        end = closing_quote(plain[quoted.end() :]) or len(plain)
        answer = sentence[quoted.end() + 1 :][: end - 1].rstrip(",")
        return [_Piece(quoted[0], "lead-in"), *within(answer)]
    return [_Piece(sentence, _kind_of(plain))]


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


def _without_glosses(sentence: str) -> str:
    """`sentence` less the labels with which a model shows its work."""
    bare = _GLOSS.sub("", _CLASS_LABEL.sub("", sentence))
    if "(1)" in bare and "(2)" in bare:
        bare = _NUMBERING.sub("", bare)
    return sentence if is_no_answer(bare) else bare.strip()

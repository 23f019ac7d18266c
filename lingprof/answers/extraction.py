"""Find the sentence to judge in a model's output: the first that is not talk about the task."""

from typing import NamedTuple

import regex

from lingprof.answers.markup import is_finished, prose_lines, visible_text
from lingprof.answers.pieces import GRAMMAR, Piece, pieces_of
from lingprof.languages.en.sentences import split_sentences

_NO_ANSWER = regex.compile(r"(?i)[\W_]*(?:(?:none|n/a)[\W_]*)?")
_ABOUT_THE_TASK = regex.compile(rf"(?i)(?=.*\bsentences?\b).*\b(?:{GRAMMAR}|sentence structure)\b")
_GREETING = regex.compile(r"(?i)hello|hi\b|hey|yes|great")
_GLOSS = regex.compile(rf"(?i) ?[(\[](?=[^()\[\]]{{0,60}}\b(?:{GRAMMAR})\b)[^()\[\]]{{1,80}}[)\]]")
_CLASS_LABEL = regex.compile(rf"(?i)^(?:{GRAMMAR}): ")
_NUMBERING = regex.compile(r" ?\(\d{1,2}\)")
_FRAGMENT_WORDS = 4
_PRESENTING = ("lead-in", "offer")


class Extraction(NamedTuple):
    sentence: str | None
    """None where the output holds no answer."""
    more: bool = False
    """Whether further text follows the sentence."""


def is_no_answer(text: str | None) -> bool:
    """Whether `text` has no letter or digit, or is a bare `None.` or `N/A`."""
    return text is None or bool(_NO_ANSWER.fullmatch(text))


def extract_sentence(output: str | None, instruction: str = "", opening: str = "") -> Extraction:
    """The sentence that `output` offers as its answer.

    `instruction`, and the `opening` words of a few-shot prompt, show where it echoes the prompt.
    """
    lines = prose_lines(visible_text(output or "", instruction, opening))
    pieces = pieces_of(sentence for line in lines for sentence in split_sentences(line))
    chosen, _ = choose_answer(pieces)
    if chosen is None or is_no_answer(pieces[chosen].text):
        return Extraction(None)
    return Extraction(_without_glosses(pieces[chosen].text), more=chosen + 1 < len(pieces))


def choose_answer(pieces: list[Piece]) -> tuple[int | None, bool]:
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


def _without_glosses(sentence: str) -> str:
    """`sentence` less the labels with which a model shows its work."""
    bare = _GLOSS.sub("", _CLASS_LABEL.sub("", sentence))
    if "(1)" in bare and "(2)" in bare:
        bare = _NUMBERING.sub("", bare)
    return sentence if is_no_answer(bare) else bare.strip()

"""Find the sentence to judge in a model's output, by a ladder of three rungs.

1. An explicit marker: tags, a box, JSON, "Final answer:", or the last correction.
2. The reply's structure: a quotation, a block quote, a bold line, a code block or a lead-in.
3. The first sentence that is not talk about the task.

What is talk, and which words take a sentence back, is weighed from the language's clues.
"""

from typing import NamedTuple

from lingprof.answers.choosing import Rung, choose
from lingprof.answers.markers import marked_answer
from lingprof.answers.reply import shown_reply
from lingprof.answers.spans import Sentence, sentences_of
from lingprof.answers.structure import lines_of
from lingprof.languages.language import Language
from lingprof.languages.registry import language_of


class Extraction(NamedTuple):
    sentence: str | None
    """None where the output holds no answer."""
    more: bool = False
    """Whether further text follows the sentence."""
    rung: Rung | None = None
    doubtful: bool | None = False
    """Whether a reader might choose otherwise. It is None where nothing had to be chosen."""
    has_company: bool = False
    """Whether the answer runs on into other sentences, within its marker or its line."""


def is_no_answer(text: str | None, language: Language) -> bool:
    """Whether `text` has no letter or digit, or is a bare `None.` or `N/A`."""
    return text is None or bool(language.phrases.no_answer.match(text))


def extract_sentence(
    output: str | None, instruction: str = "", opening: str = "", language: Language | None = None
) -> Extraction:
    """The sentence that `output` offers as its answer.

    `instruction`, and the `opening` words of a few-shot prompt, show where it echoes the prompt.
    """
    language = language or language_of("en")
    text = shown_reply(output or "", instruction, opening, language.phrases).text
    marked = marked_answer(text, language.phrases)
    if not (sentences := read_sentences(marked.text if marked else text, language)):
        return Extraction(None)
    choice = choose(sentences, language, must_answer=marked is not None)
    if choice.span is None or is_no_answer(choice.span.text, language):
        return Extraction(None, doubtful=choice.doubtful)
    more = choice.at + 1 < len(sentences) or any(map(str.isalnum, choice.span.trail))
    if marked is None:
        line = [s.line.number == sentences[choice.at].line.number for s in sentences]
        company = any(map(all, list(zip(line, choice.is_example, strict=True))[choice.at + 1 :]))
        return Extraction(choice.span.text, more, choice.rung, choice.doubtful, company)
    more = more or any(map(str.isalnum, text[marked.end :]))
    doubtful = marked.is_one_of_several or len(sentences) > 1
    # What a marker holds is the answer, however like talk its parts may be.
    answer = choice.span.text if len(sentences) > 1 else sentences[0].text
    return Extraction(answer, more, marked.rung, doubtful, len(sentences) > 1)


def read_sentences(text: str, language: Language) -> list[Sentence]:
    return sentences_of(lines_of(text), language)

"""Tell when an unfinished output already holds its answer, so that generation may stop."""

import regex

from lingprof.answers.extraction import choose_answer
from lingprof.answers.markup import (
    has_open_label,
    may_be_reread,
    prose_lines,
    visible_text,
)
from lingprof.answers.pieces import pieces_of
from lingprof.languages.en.sentences import may_split_otherwise, split_sentences

# A quick first test, since it runs for every token: a boundary, then two to four whole words.
_NEW_SENTENCE = regex.compile(r"[.!?…\n]\W*+(?:\w++\W++){2,4}\w*$")
_TAIL = 100
# Two whole words that can grow into neither an offer nor a tag.
_PLAIN_START = regex.compile(r"(?i)(?:[^\w<\[\x1b]*+(?!here\b)\w++){2}\W")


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
    pieces = pieces_of(sentence for line in sentences for sentence in line)
    chosen, is_final = choose_answer(pieces)
    if chosen is None or not is_final:
        return False
    return chosen + 1 < len(pieces) or bool(_PLAIN_START.match(following))

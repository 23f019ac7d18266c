"""Split a paragraph of English into sentences."""

import regex

from lingprof.languages.en.words import ABBREVIATIONS, EMOJI, TITLES, straight_quotes

_BOUNDARY = regex.compile(
    rf"""(?<![.!?…])(?P<stop>[.!?…]++)(?P<closers>["')\]*_]*+)(?:\s*+{EMOJI})*+"""
    r"(?:\s++(?=\S)|(?<=\p{Ll}{2}[.!?])(?=\p{Lu}\p{Ll}*+\s))"
)
# The tokenizer's own lists are part of the parser's signature, so these only end no sentence.
_MORE_TITLES = (
    "Insp|Brig|Asst|Assoc|Det|Cmdr|Cdr|Amb|Atty|Msgr|Mme|Mlle|Mx|Pfc|Spc|Ofc|Sec|Treas|Dir|Mgr|Ens|"
    "Cllr|Revd|Ven|Lieut|Sra|Srta|Ste|viz"
)
_MORE_ABBREVIATIONS = "tsp|tbsp|Tbsp|pt|qt|gal|doz|pkg|dept|est|misc|govt|assn|yd|mi|km|cm|kg|mg"
_TITLE = regex.compile(rf"(?<![\w.])(?:{TITLES}|{_MORE_TITLES})$")
_ABBREVIATION = regex.compile(
    rf"(?<![\w.'])(?:{ABBREVIATIONS}|{_MORE_ABBREVIATIONS}|St|Dr|\p{{L}}(?:\.\p{{L}})+|(?!I$)\p{{Lu}})$"
)
# Before a small letter, a short word with a capital or after a number is an abbreviation.
_SHORT_WORD = regex.compile(r"\d ?\p{L}{1,4}$|(?<= )\p{Lu}\p{L}{1,3}$")
_STREET = regex.compile(r"\w \p{Lu}\w+ (?:St|Dr)$")
_NUMBERED = regex.compile(r"\b(?:[Nn]os?|[Ff]ig|[Vv]ol|pp?|[Cc]h|Art|Mar|Jun|Jul|ca?)$")
# After an abbreviation, only a word like these shows that a new sentence has begun.
_OPENER = regex.compile(
    r"""["'(]?(?:The|This|That|These|Those|There|Here|It|He|She|They|We|You|His|Her|Their|Our|My|"""
    r"An|In|But|And|However|Then|When|If|After|As|Note|Explanation|What|How|Why|Please|Let)\b"
    r"|A \p{Ll}"
)
_ATTRIBUTION = regex.compile(
    r"(?:\p{Lu}[\w.]* ){1,3}(?:said|says|asked|asks|cried|shouted|exclaimed|replied|yelled|"
    r"whispered|called|screamed|wondered|demanded|thought|inquired)\b(?![,:]? \")"
)
_ENCLOSED = regex.compile(r'"[^"]{1,600}"|\([^()]{1,600}\)')
_CONTEXT = 60


def split_sentences(paragraph: str) -> list[str]:
    """The sentences of `paragraph`, trimmed. A quotation or a bracket is never split inside."""
    text = straight_quotes(paragraph)
    enclosed = {
        position for m in _ENCLOSED.finditer(text) for position in range(m.start(), m.end() - 1)
    }
    sentences, start = [], 0
    for match in _BOUNDARY.finditer(text):
        before = text[max(start, match.start() - _CONTEXT) : match.start()]
        after = text[match.end() : match.end() + _CONTEXT]
        if match.end("closers") - 1 not in enclosed and _ends_sentence(before, match, after):
            sentences.append(paragraph[start : match.end()].strip())
            start = match.end()
    return [sentence for sentence in [*sentences, paragraph[start:].strip()] if sentence]


def _ends_sentence(before: str, match: regex.Match[str], after: str) -> bool:
    stop, closers = match["stop"], match["closers"]
    if not any(char.isalpha() for char in before) or after[0] in ",;:.":
        return False
    if stop == "." and not closers:
        if _TITLE.search(before) and not _STREET.search(before):
            return False
        if _NUMBERED.search(before) and after[0].isdigit():
            return False
        if after[0].islower() and _SHORT_WORD.search(before):
            return False
        return not _ABBREVIATION.search(before) or bool(_OPENER.match(after))
    if stop.endswith(("..", "…")):
        return bool(_OPENER.match(after))
    return not (after[0].islower() or (closers and stop != "." and _ATTRIBUTION.match(after)))

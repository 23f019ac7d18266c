"""Split a paragraph of English into sentences."""

import regex

from lingprof.languages.en.words import ABBREVIATIONS, TITLES
from lingprof.languages.sentences import split_where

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


def split_sentences(paragraph: str) -> list[str]:
    return split_where(_ends_sentence, paragraph)


def _ends_sentence(before: str, match: regex.Match[str], after: str) -> bool:
    stop, closers = match["stop"], match["closers"]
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

"""Split English text into words, by the conventions of the English Web Treebank."""

import regex

from lingprof.languages.spelling import EMOJI, straight_quotes

# Never the end of a sentence: a name or a number follows.
TITLES = (
    "Mr|Mrs|Ms|Messrs|Dr|Drs|Prof|Rev|Hon|Gov|Sen|Rep|Pres|Gen|Lt|Col|Maj|Capt|Sgt|Adm|Cpl|Pvt|"
    "St|Mt|Ft|Fr|Supt|Attn|vs|cf|approx|e\\.g|i\\.e"
)
ABBREVIATIONS = (
    "Jr|Sr|Esq|Inc|Corp|Co|Ltd|Bros|Ave|Blvd|Rd|Dept|Univ|Assn|Calif|Fla|Va|Ph\\.D|"
    "Jan|Feb|Apr|Aug|Sept|Sep|Oct|Nov|Dec|Tues|Thurs|Thur|Fri|etc|ect|ext|esp|incl|lbs?|oz|ft|sq|"
    "hrs?|yrs?|mins|ps|PS|v|(?<=et )al"
)
_BEFORE_NUMBER = "[Nn]os?|[Ff]ig|[Vv]ol|pp?|[Cc]h|[Ss]ec|Art|Mar|Jun|Jul|Ext|ca?"
_PREFIXES = (
    "e|non|anti|pre|post|re|co|ex|mid|semi|multi|sub|pro|un|de|mis|inter|intra|counter|neo|"
    "vice|bi|tri|mini|ultra|pseudo|over|x|cyber|macro|micro|pan|cross|socio|psycho"
)
_UNITS = (
    "[ap]m|[ap]\\.m|k|mm?|km|cm|kg|mg|gb|mb|mph|lbs?|oz|ft|hrs?|mins?|yrs?|bn|mw|"
    "(?:day|week|month|year|hour|minute|time)s?"
)
_LETTER = r"[\p{L}\p{M}\p{N}]"
_CLITIC = rf"(?i:n['`]t|['`](?:s|m|d|ll|re|ve))(?!{_LETTER})"
# A full stop that closes the text is a word of its own, even after an abbreviation.
_INNER_STOP = r"""\.(?!\.)(?!["')\]\s]*$)"""

_WORD = regex.compile(
    "|".join(
        [
            r"""(?i:https?://|ftp://|www\.|mailto:)[^\s<>"]*[^\s<>".,;:!?)\]']""",
            r"\w[\w.+-]{0,63}@[\w-]+(?:\.[\w-]+)*",
            r"\w[\w.-]{0,80}\.(?i:com|org|net|edu|gov|co\.uk|docx?|xls|pdf|html?|jpg|gif|txt)\b"
            r"""(?:/[^\s<>"]*[^\s<>".,;:!?)\]'])?""",
            EMOJI,
            rf"(?:[:;=]-?[)(]+|(?<!\S)[:;]-?[DPp/]|\^_*\^|<3)(?!{_LETTER})",
            rf"(?:{TITLES}|{ABBREVIATIONS}){_INNER_STOP}",
            rf"(?:{_BEFORE_NUMBER})\.(?= ?\d)",
            rf"\p{{L}}(?:\.\p{{L}})+(?!{_LETTER})(?:{_INNER_STOP})?",
            rf"Ph\.D|(?!I\.)\p{{Lu}}{_INNER_STOP}",
            r"(?i:[bw]/[co]|n/a|c/o|a/c|24/7)\b|(?i:w/)",
            r"(?:\d{1,3}[-.])?\d{3}[-./]\d{3}[-.]\d{4}\b|\d{3}-\d{4}\b|\d{5}-\d{4}\b|\d-\d{4}\b",
            r"\d{1,2}/\d{1,2}/\d{2,4}\b|\d{1,4}-\d{1,2}-\d{2,4}\b|\d{1,2}/\d{1,2}\b",
            rf"\d+(?:[.,:]\d+)*(?=(?i:{_UNITS})\b)",
            r"\d+(?:[.,:]\d+)+|(?<![\w.])\.\d+|'\d\ds?\b|\d+0's\b",
            r"(?i:can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b)|out(?=ta\b))",
            r"(?i:(?:do|does|did|is|was|are|were|ca|wo|ai|has|have|had|would|could|should)(?=nt\b))",
            r"(?i:i(?=(?:m|ve)\b)|(?:that|what|there|he|she)(?=s\b)|(?:you|they)(?=(?:re|ve)\b))",
            rf"{_CLITIC}|(?i:'(?:em|til|till)\b)",
            rf"(?:(?i:{_PREFIXES})-(?={_LETTER}))?(?:(?!{_CLITIC}){_LETTER})+"
            rf"(?:(?:(?!{_CLITIC})'|_|(?<=\p{{Lu}})&(?=\p{{Lu}}))(?:(?!{_CLITIC}){_LETTER})+)*",
            r"[.!?]+|-+|\*+|=+|_+|~+|\++|>+|<+|\$+|#+|,+|''|``",
            r"(?!\s)\X",
        ]
    )
)
RULES = _WORD.pattern


def tokenize(text: str) -> list[str]:
    """The words of one sentence. Joined, they spell `text` less its white space."""
    text = " ".join(text.split())
    return [text[word.start() : word.end()] for word in _WORD.finditer(straight_quotes(text))]

"""Drop the labels with which a model shows its work inside a sentence."""

import regex

from lingprof.languages.phrases import Phrases

_BRACKET = regex.compile(r" ?(?:\(([^()]{1,80})\)|\[([^\[\]]{1,80})\]|\{([^{}]{1,40})\})")
_SUFFIX = regex.compile(r"(?<=[\w\])}.,!?'])[/_](\p{L}{1,12}\$?|[.,](?= |$))\d?(?![\w/])")
_RAISED = regex.compile(r"⁽?[¹²³⁴⁵⁶⁷⁸⁹⁰₀-₉①-⑳]++⁾?|\$?[_^]\{?\d{1,2}\}?\$?(?![\w.]\w)")
_LOWERED = regex.compile(r"[\u2090-\u209c\u1d62-\u1d65\u2c7c]++|(?<=[\]}])\p{Lm}++")
_CONSTITUENT = regex.compile(
    r"[\[{](?:(?:\d|(?:S|SBAR|CP|TP|[NVPA]P|SUB\w*|MAIN)-?\d?):? |\p{Lu}\w{0,12}(?: \w{1,8})?: )?"
    r"|[\]}](?:_?(?:\p{Lu}{1,6}\d?|\d)\b)?"
)
_ELEMENT = regex.compile(r"<(\w{1,8})>([^<>]{1,80})</\1>")
# Brackets around a placeholder or an editor's remark are the sentence's own.
_INSERTION = regex.compile(
    r"(?i)\[(?:sic|[b-hj-z]|(?:insert|your) [^\]]*|[^\]]*\b"
    r"(?:name|address|city|company|date|topic))\]"
)
_LONGEST = 2000


def without_labels(sentence: str, phrases: Phrases) -> str:
    """As in `ran (verb)`, `ran (1)`, `ran/VERB`, `ran¹` and `I know [that she left]`."""
    if len(sentence) > _LONGEST:
        return sentence
    brackets = [found[0].strip(" ()[]{}←") for found in _BRACKET.finditer(sentence)]
    is_numbered = "1" in brackets and ("2" in brackets or " (1)" in sentence or "[1]" in sentence)
    # One short aside is prose, but several are a model's labels, whatever they say.
    asides = regex.findall(r" \(\p{Ll}[\w-]*(?: [\w-]+)?\)", sentence)

    def gloss(found: regex.Match[str]) -> str:
        inner = found[0].strip(" ()[]{}←")
        if not regex.search(r"\p{L}", inner):  # A year or a sum is no label.
            return "" if is_numbered and len(inner) < 3 else found[0]
        is_aside = len(asides) > 1 and found[0] in asides
        return "" if is_aside or phrases.gloss.fullmatch(inner) else found[0]

    def suffix(found: regex.Match[str]) -> str:
        return "" if found[1] in ".," or phrases.tag.fullmatch(found[1].rstrip("$")) else found[0]

    bare = _ELEMENT.sub(lambda m: m[2] if phrases.tag.fullmatch(m[1]) else m[0], sentence)
    bare = _LOWERED.sub("", _SUFFIX.sub(suffix, _BRACKET.sub(gloss, bare)))
    if regex.search(r"[¹₁①]|[_^]\{?1\b", bare):  # Numbering starts at 1, and m² does not.
        bare = _RAISED.sub("", bare)
    opened, closed = (len(regex.findall(marks, bare)) for marks in (r"[\[{]", r"[\]}]"))
    if opened == closed > 0 and not _INSERTION.search(bare):
        bare = _CONSTITUENT.sub("", bare)
    if bare != sentence:
        bare = regex.sub(r" (?=[.,!?;:](?: |$))", "", " ".join(bare.split()))
    return bare if any(map(str.isalnum, bare)) else sentence

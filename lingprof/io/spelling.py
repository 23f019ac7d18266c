"""Text as a reader sees it, whatever was typed or pasted around it."""

import unicodedata

import regex

_TERMINAL_CODE = regex.compile(
    r"(?:\x1b\[|\x9b)[0-9;:?]{0,40}[ -/]?[@-~]|\x1b\][^\x07\x1b\n]{0,400}(?:\x07|\x1b\\)"
)
_BLANK = regex.compile(r"[\u2800\u3164\uffa0]|(?<=[\p{L}\p{M}\p{N},.;:!?])\u200b++(?=[\p{L}\p{N}])")
_JOINING = (
    r"[\p{Arabic}\p{Syriac}\p{Mongolian}\p{Nko}\p{Devanagari}\p{Bengali}\p{Gurmukhi}\p{Gujarati}"
    r"\p{Oriya}\p{Tamil}\p{Telugu}\p{Kannada}\p{Malayalam}\p{Sinhala}\p{Myanmar}\p{Khmer}]"
)
_NEEDED = (
    rf"(?<={_JOINING}\p{{M}}{{0,3}})[\u200c\u200d\u180b-\u180f]"
    r"|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})"
    r"|(?<=\p{Extended_Pictographic})\ufe0f|\ufe0f(?=\u20e3)"
    r"|(?<=\U0001F3F4[\U000E0020-\U000E007F]{0,7})[\U000E0020-\U000E007F]"
)
_UNSEEN = regex.compile(
    rf"(?=[\p{{Default_Ignorable_Code_Point}}\p{{Cc}}\p{{Cs}}\ufff9-\ufffc])(?!\s|{_NEEDED})."
)
_NOT_WORD = regex.compile(r"[^\p{L}\p{M}\p{N}_]+|[\p{Default_Ignorable_Code_Point}\u20e3]")


def visible(text: str) -> str:
    """`text` with accents composed, less terminal codes and characters that leave no mark.

    A zero-width space between words becomes a space. Joiners stay where a script needs them.
    """
    if text.isascii() and text.isprintable():
        return text
    shown = _UNSEEN.sub("", _BLANK.sub(" ", _TERMINAL_CODE.sub("", text)))
    return unicodedata.normalize("NFC", shown)


def tidy(text: str) -> str:
    """`visible` text on one line, with single plain spaces."""
    return " ".join(visible(text).split())


def sentence_key(text: str) -> str:
    """The spelling under which two sentences are the same: case-folded, word characters only."""
    return _NOT_WORD.sub("", visible(text).casefold())

"""Strip an output of what is not prose: reasoning, echoed prompts, Markdown and wrapping quotes."""

import json
from collections.abc import Iterator

import regex

from lingprof.languages.en.words import EMOJI, straight_quotes

_TAGS = "think|thinking|thought|reasoning"
_START = rf"(?:<(?:{_TAGS})>|\[THINK\]|<\|channel\|>analysis)"
_END = rf"(?:</(?:{_TAGS})>|\[/THINK\]|<\|channel\|>final<\|message\|>|assistantfinal)"
_REASONING = regex.compile(rf"(?is){_START}.*?(?:{_END}|\Z)")
# Where a chat template opened the block, an output from elsewhere holds only its end.
_UNOPENED_END = regex.compile(rf"(?ir){_END}")
_SPECIAL_TOKEN = regex.compile(
    r"<[|｜][^<>\n]{1,40}[|｜]>|</?s>|<(?:eos|bos|pad|(?:start|end)_of_turn)>|\[/?INST\]|<</?SYS>>"
)
_TERMINAL_CODE = regex.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_ROLE = regex.compile(r"(?i)\s*(?:system|user|human|prompt|instruction)[ \t]*[:\n]")
_HTML = regex.compile(
    r"(?i)</?(?:b|i|u|em|strong|p|li|ul|ol|code|answer|sentence|output)>|<br ?/?>"
)
_NOT_TEXT = regex.compile(r"(?i)```\w*|[-=*_\s]*|assistant|model|\|.*")
_MARKER = regex.compile(
    r"^(?:>+\s*|[-*+–]\s+|[•·‣◦]\s*|\(?(?:\d{1,2}|[a-h])[.)](?:\s+|$|(?=\p{Lu}\p{Ll}))"
    r"|A[.)]\s+(?=\p{Lu}\w* \p{Ll}|(?:The|An?|My) ))+"
)
_EMPHASIS = regex.compile(r"\*\*+|`++(?!(?<=\w`)\w)|(?<![\w*])[*_]++(?=\S)|(?<=\S)[*_]++(?![\w*])")
_ITEM_LABEL = regex.compile(
    r"(?!(?:I|He|She|It|We|They|You|The|My) )\p{Lu}[\w-]*(?: [\w-]+){0,2}(?<!said|asked): "
    r"(?=[\"“]?\p{Lu}\S*(?: \S+){3})"
)
_EMOJI = regex.compile(EMOJI)
_DECORATION = "\"'“*#> "
_OPENS_QUOTE = " ([—–-:"


def visible_text(output: str, instruction: str, prompt_opening: str) -> str:
    """The reply as a reader takes it: `output` without reasoning or an echo of the prompt."""
    return _from_json(_reply(output, instruction, prompt_opening)[0])


def may_be_reread(output: str, instruction: str, prompt_opening: str) -> bool:
    """Whether text to come could show that `output` so far is an echo of the prompt, or JSON."""
    reply, awaits_echo = _reply(output, instruction, prompt_opening)
    return awaits_echo or _unfenced(reply).startswith("{")


def has_open_label(line: str) -> bool:
    """Whether `line` is a list item or emphasised, so that its end decides how it begins."""
    plain = " ".join(_HTML.sub("", line).split())
    return plain.startswith("*") or bool(_MARKER.match(plain))


def _reply(output: str, instruction: str, prompt_opening: str) -> tuple[str, bool]:
    """The text after reasoning and echo, and whether it starts an echo that has not ended."""
    output = _REASONING.sub("\n", output)
    if ended := _UNOPENED_END.search(output):
        output = output[ended.end() :]
    text = _SPECIAL_TOKEN.sub("\n", _TERMINAL_CODE.sub("", output)).strip()
    if not instruction:
        return text, False
    echo = regex.search(rf"(?i){regex.escape(instruction)}(?!\w)[.:]?", text)
    like_prompt = bool(_ROLE.match(text) or (prompt_opening and text.startswith(prompt_opening)))
    if echo and (like_prompt or not text[: echo.start()].strip(_DECORATION)):
        return text[echo.end() :], False
    begun = instruction.casefold().startswith(text.lstrip(_DECORATION).casefold())
    return text, like_prompt or begun or prompt_opening.startswith(text)


def prose_lines(text: str) -> list[str]:
    """The lines without Markdown. A heading becomes a lead-in, and a wrapped line is joined up."""
    lines: list[str] = []
    continues = False
    for raw in _listed_lines(_HTML.sub("", text)):
        line = " ".join(raw.split())
        if _NOT_TEXT.fullmatch(line):
            continues = False
            continue
        bare = _MARKER.sub("", line)
        is_item = bare != line
        is_heading = bool(regex.match(r"#{1,6} ", bare))
        bare = _MARKER.sub("", _EMPHASIS.sub("", bare.lstrip("# ") if is_heading else bare)).strip()
        if is_heading and not is_finished(bare):
            bare = bare.rstrip(":") + ":"
        if (is_item or line.startswith("*")) and (label := _ITEM_LABEL.match(bare)):
            lines += [label[0].strip(), bare := bare[label.end() :]]
        elif continues and not is_item and (bare[:1].islower() or lines[-1].endswith((",", ";"))):
            lines[-1] += " " + bare
        elif bare:
            lines.append(bare)
        continues = bool(bare) and not is_finished(bare) and not bare.endswith(":")
    return lines


def is_finished(sentence: str) -> bool:
    return without_emoji(sentence[-40:]).rstrip("\"'”’)]» ").endswith((".", "!", "?", "…"))


def without_emoji(text: str) -> str:
    return text if text.isascii() else " ".join(_EMOJI.sub(" ", text).split())


def unquote(sentence: str) -> str:
    """`sentence` without quotation marks that wrap all of it, or one that has no partner."""
    plain = straight_quotes(sentence)
    if plain.startswith('"'):
        end = closing_quote(plain)
        if end is None:
            return sentence[1:].strip()
    elif plain.count('"') == 1 and plain.endswith('"') and not plain[-2:-1].isdigit():
        return sentence[:-1].strip()
    elif wrapped := regex.fullmatch(r"'(?:[^']|(?<=\w)'(?=\w)|(?<=s)'(?= ))+(')[.!?]?", plain):
        end = wrapped.start(1)
    else:
        return sentence
    inner, rest = sentence[1:end].strip(), without_emoji(plain[end + 1 :]).strip()
    if rest in ("", ".", "!", "?"):
        return inner if is_finished(inner) else inner + rest
    # A dash or a bracket after the quotation opens a remark on it; anything else is dialogue.
    return inner if regex.match(r"[-–—]+ |\([^()]*\)\.?$", rest) else sentence


def closing_quote(plain: str) -> int | None:
    """Where the double quote that opens `plain` closes, allowing for quotations inside it."""
    depth = 1
    for match in regex.finditer('"', plain, pos=1):
        at = match.start()
        depth += 1 if plain[at - 1] in _OPENS_QUOTE and plain[at + 1 : at + 2].isalnum() else -1
        if not depth:
            return at
    return None


def _listed_lines(text: str) -> Iterator[str]:
    """The lines of `text`, with a numbered list that runs along one line set an item a line."""
    for line in text.splitlines():
        is_list = regex.match(r"\s*1[.)] .*? 2[.)] ", line)
        yield from regex.split(r"[,;]? (?=\d{1,2}[.)] \S)", line) if is_list else [line]


def _unfenced(text: str) -> str:
    return text.strip().removeprefix("```json").strip("`\n ")


def _from_json(text: str) -> str:
    """The sentence in a reply such as `{"sentence": "..."}`, or else `text`."""
    body = _unfenced(text)
    if not body.startswith("{"):
        return text
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        return text
    found = (fields.get(key) for key in ("sentence", "answer", "output", "response", "text"))
    return next((value for value in found if isinstance(value, str)), text)

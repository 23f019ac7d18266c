"""From chat messages to the tokens that a model reads."""

import re
from typing import Any

import jinja2

from lingprof.errors import LingprofError, first_line
from lingprof.generation.backend import with_system

_PROBE = [{"role": "user", "content": "{prompt}"}]


class ChatFormat:
    """A tokenizer's chat template, or plain text where it has none."""

    def __init__(self, tokenizer: Any, system: str | None) -> None:
        self._tokenizer, self._system = tokenizer, system
        self.has_template = bool(tokenizer.chat_template)
        self._merges_system = not (self.has_template and self._takes_system_role())
        self.example = self.render(_PROBE)
        opened = re.search(r"<think>\s*$", self.example)
        self.opening = opened[0] if opened else ""
        """A reasoning block that the template opens, which belongs to the output."""

    def describe(self) -> dict[str, Any]:
        placement = "merged into the user message" if self._merges_system else "system message"
        return {
            "chat_template": self.has_template,
            "system_placement": placement if self._system else None,
        }

    def render(self, messages: list[dict[str, str]]) -> str:
        if self._system and self._merges_system:
            first = messages[0] | {"content": f"{self._system}\n\n{messages[0]['content']}"}
            messages = [first, *messages[1:]]
        else:
            messages = with_system(self._system, messages)
        if not self.has_template:
            return "\n\n".join(message["content"] for message in messages) + ":\n"
        try:
            return self._apply(messages)
        except jinja2.TemplateError as error:
            raise LingprofError(
                f"The model's chat template rejects the prompt: {first_line(error)}. "
                "Generate elsewhere from `lingprof build prompts -o FILE`."
            ) from error

    def encode(self, rendered: str) -> tuple[int, ...]:
        # A template writes its own BOS, so the tokenizer must not add another.
        return tuple(self._tokenizer(rendered, add_special_tokens=not self.has_template).input_ids)

    def _apply(self, messages: list[dict[str, str]]) -> str:
        template = self._tokenizer.apply_chat_template
        return str(template(messages, add_generation_prompt=True, tokenize=False))

    def _takes_system_role(self) -> bool:
        """Some templates raise on a system message, and some drop it without a word."""
        try:
            return "{system}" in self._apply(with_system("{system}", _PROBE))
        except jinja2.TemplateError:
            return False

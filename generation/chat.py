"""From chat messages to the tokens that a model reads."""

import re
from datetime import datetime
from typing import Any

import jinja2

from lingprof.answers.reasoning import opened_block
from lingprof.errors import LingprofError, first_line
from lingprof.generation.backend import with_system

_PROBE = [{"role": "user", "content": "{prompt}"}]
# Some templates print today's date, and the same seed would give other outputs tomorrow.
_TODAY = datetime(2026, 1, 1)
_CLOCK = re.compile(r"""strftime_now\(\s*(["'])(.*?)\1\s*\)""")


class ChatFormat:
    """A tokenizer's chat template, or plain text where it has none."""

    def __init__(
        self,
        tokenizer: Any,
        system: str | None,
        thinking: bool | None = None,
        variables: dict[str, Any] | None = None,
    ) -> None:
        self._tokenizer, self._system = tokenizer, system
        self._variables = _switches(thinking) | (variables or {})
        if tokenizer.chat_template:
            dated = _CLOCK.sub(
                lambda call: repr(_TODAY.strftime(call[2])), tokenizer.get_chat_template()
            )
            self._variables["chat_template"] = dated
        self.has_template = bool(tokenizer.chat_template)
        self._merges_system = not (self.has_template and self._takes_system_role())
        self.example = self.render(_PROBE)
        self.opening = opened_block(self.example)
        """A reasoning block that the template opens, which belongs to the output."""
        if thinking is False and self.opening:
            raise LingprofError("This model's template always thinks. Pass --thinking on.")
        mentions = ("think", "reasoning", "analysis")
        if thinking and not any(word in str(tokenizer.chat_template).lower() for word in mentions):
            raise LingprofError("This model's template has no thinking. Leave out --thinking.")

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
        return str(
            template(messages, add_generation_prompt=True, tokenize=False, **self._variables)
        )

    def _takes_system_role(self) -> bool:
        """Some templates raise on a system message, and some drop it without a word."""
        try:
            return "{system}" in self._apply(with_system("{system}", _PROBE))
        except jinja2.TemplateError:
            return False


def _switches(thinking: bool | None) -> dict[str, Any]:
    """Each family's templates read their own variable, and pass over the others."""
    if thinking is None:
        return {}
    budget = {} if thinking else {"thinking_budget": 0}
    return {"enable_thinking": thinking, "thinking": thinking} | budget

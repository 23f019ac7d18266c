"""The fields of a request to a server, and which of them to give up when it objects."""

import json
import re
from typing import Any

from lingprof.errors import LingprofError
from lingprof.generation.backend import Request, Sampling, with_system

_OURS = ("model", "messages", "stream", "n")
_OFFICIAL = ("seed", "presence_penalty", "frequency_penalty")
_SWITCHES = ("chat_template_kwargs", "reasoning_effort", "thinking")


class Shape:
    """Servers differ in what they take, so a request opens with all that any of them needs."""

    def __init__(self, model: str, sampling: Sampling) -> None:
        self._model, self._sampling = model, sampling
        self._options = request_options(sampling)
        self._limit = "max_tokens"
        offered = _neutral_fields(sampling) | _thinking_fields(sampling)
        offered |= {"top_p": [sampling.top_p], "temperature": [sampling.temperature]}
        self._values = {name: each for name, each in offered.items() if name not in self._options}
        """Each field's values to try, best first."""
        # What the user chose must hold, or the run would not be the one that they asked for.
        self._chosen = {"temperature"} if sampling.temperature != Sampling.temperature else set()
        self._chosen |= {"top_p"} if sampling.top_p not in (1, Sampling.top_p) else set()

    def body(self, request: Request) -> dict[str, Any]:
        fields = {name: values[0] for name, values in self._values.items() if values}
        fields |= {"seed": request.seed % 2**31} if "seed" in fields else {}
        if "max_completion_tokens" not in self._options:
            fields[self._limit] = int(self._sampling.max_new_tokens)
        messages = with_system(self._sampling.system, request.messages)
        body = {"model": self._model, "messages": messages} | fields | self._options
        return {name: value for name, value in body.items() if value is not None}

    def left_out(self) -> list[str]:
        dropped = [name for name, values in self._values.items() if not values]
        return sorted(dropped + ["max_tokens"] * (self._limit != "max_tokens"))

    def settings(self) -> dict[str, Any]:
        """What was really asked for. A null temperature or top-p is the server's own."""
        sent = self.body(Request([], 0))
        switches = {name: sent[name] for name in _SWITCHES if name in sent}
        return {name: sent.get(name) for name in ("temperature", "top_p")} | {
            "rejected_fields": self.left_out(),
            "thinking_fields": switches or None,
        }

    def give_up_named(self, complaint: str) -> bool:
        """Give up what a refusal names, and say whether there was any. Sampling goes last."""
        words = set(re.findall(r"\w+", complaint))
        if self._limit == "max_tokens" and "max_completion_tokens" in words:
            self._limit = "max_completion_tokens"
            return True
        named = [n for n, values in self._values.items() if values and n in words - self._chosen]
        sampling = [name for name in named if name in ("top_p", "temperature")]
        others = [name for name in named if name not in sampling]
        # "temperature may only be 1 when thinking is enabled" is about the temperature.
        is_about_sampling = sampling and set(others) <= set(_SWITCHES)
        return self._give_up(sampling[:1] if is_about_sampling else others)

    def give_up_blindly(self) -> bool:
        """For a refusal that names nothing: what OpenAI does not define, then what is optional."""
        held = [name for name, values in self._values.items() if values]
        optional = [name for name in held if name not in ("top_p", "temperature")]
        unofficial = [name for name in optional if name not in (*_OFFICIAL, *_SWITCHES)]
        return self._give_up(unofficial or optional[-1:])

    def _give_up(self, names: list[str]) -> bool:
        for name in names:
            del self._values[name][0]
        can_switch = any(self._values.get(name, True) for name in _SWITCHES)
        if self._sampling.thinking and not can_switch:
            raise LingprofError(
                f"The server takes none of {', '.join(_SWITCHES)} for {self._model}, so thinking "
                "cannot be switched on. Leave out --thinking, or pass its own --request-option."
            )
        return bool(names)


def request_options(sampling: Sampling) -> dict[str, Any]:
    options = dict(sampling.request_options or {})
    if taken := [name for name in _OURS if name in options]:
        raise LingprofError(
            f"lingprof sets the request's {taken[0]} itself. Leave out that option."
        )
    return options


def _neutral_fields(sampling: Sampling) -> dict[str, list[Any]]:
    """The seed, and what turns off servers' own sampling defaults."""
    plain = {"top_k": 0, "min_p": None, "repetition_penalty": 1.0}
    return {
        "seed": [0],
        # Ollama takes these from the model's own file.
        "presence_penalty": [0],
        "frequency_penalty": [0],
        # vLLM and SGLang take these from the model's generation_config.
        "top_k": [-1],
        "min_p": [0.0],
        "repetition_penalty": [1.0],
        # llama.cpp would cut the nucleus before it applies the temperature.
        "samplers": [["temperature", "top_p"]],
        # transformers serve would decode greedily.
        "generation_config": [json.dumps(plain | {"do_sample": sampling.temperature > 0})],
    }


def _thinking_fields(sampling: Sampling) -> dict[str, list[Any]]:
    if (is_on := sampling.thinking) is None:
        return {}
    budget = {"type": "enabled", "budget_tokens": max(1024, sampling.max_new_tokens - 512)}
    return {
        # vLLM, SGLang, llama.cpp and transformers serve hand these to the chat template.
        "chat_template_kwargs": [{"enable_thinking": is_on, "thinking": is_on}],
        # OpenAI's and Ollama's.
        "reasoning_effort": ["medium"] if is_on else ["none", "minimal"],
        # Anthropic's, whose models take one form or the other.
        "thinking": [budget, {"type": "adaptive"}] if is_on else [{"type": "disabled"}],
    }

"""The back end for any server that speaks OpenAI's chat completions."""

import json
import logging
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from multiprocessing.pool import ThreadPool
from pathlib import PurePosixPath
from threading import Event
from typing import Any

import httpx2 as httpx
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    stop_after_attempt,
    stop_when_event_set,
    wait_exponential_jitter,
)

from lingprof.errors import LingprofError, first_line
from lingprof.generation.backend import Completion, Request, Sampling, with_system
from lingprof.version import __version__

log = logging.getLogger(__name__)

ATTEMPTS = 8
BACKOFF = wait_exponential_jitter(multiplier=0.5, max=60, jitter=0.5)
_LONGEST_WAIT = 120
_CONNECT_SECONDS = 10
_PASSING = frozenset({408, 409, 425, 429})


class _PassingFault(Exception):
    """A failure that a later attempt may not meet."""

    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.wait = min(float(retry_after), _LONGEST_WAIT) if retry_after.isdecimal() else 0


class ServedBackend:
    """One request a sample, each with its own seed: servers ignore, reject or mis-seed `n`.

    Neither the address nor the key is stored, so a run can go on at another address.
    """

    def __init__(
        self,
        model: str,
        sampling: Sampling,
        endpoint: str,
        *,
        concurrency: int = 8,
        timeout: float = 300,
        api_key_env: str = "OPENAI_API_KEY",
    ) -> None:
        if concurrency < 1 or timeout <= 0:
            raise LingprofError("The concurrency must be at least 1, and the timeout above 0.")
        self.name, self.sampling, self._concurrency = _without_folders(model), sampling, concurrency
        self._model, self._base, self._key_name = model, _base_url(endpoint), api_key_env
        self._key = os.environ.get(api_key_env, "").strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise LingprofError(
                f"{api_key_env} holds a space or a non-ASCII character. Set it again."
            )
        self._address = f"{self._base.scheme}://{self._base.netloc.decode()}{self._base.path}"
        self._options: dict[str, Any] = {
            "headers": {"Authorization": f"Bearer {self._key}"} if self._key else {},
            "timeout": httpx.Timeout(timeout, connect=_CONNECT_SECONDS),
        }
        self._rejected: frozenset[str] = frozenset()
        self._served_as = self._only_model()

    def identity(self) -> dict[str, Any]:
        settings = {"backend": "openai", "model": self.name, "served_as": self._served_as}
        return settings | asdict(self.sampling) | {"early_stop": False}

    def circumstances(self) -> dict[str, Any]:
        return {"rejected_fields": sorted(self._rejected), "versions": {"lingprof": __version__}}

    def complete(self, requests: Sequence[Request]) -> Iterator[dict[int, Completion]]:
        given_up = Event()
        retrying = Retrying(
            retry=retry_if_exception_type(_PassingFault),
            stop=stop_after_attempt(ATTEMPTS) | stop_when_event_set(given_up),
            wait=_wait,
            before_sleep=lambda state: log.warning("%s; trying again.", _fault_of(state)),
            reraise=True,
        )
        limits = httpx.Limits(max_connections=self._concurrency)
        # The pool's threads are daemons, so Ctrl-C does not wait for a slow reply.
        with (
            httpx.Client(limits=limits, **self._options) as client,
            ThreadPool(self._concurrency) as pool,
        ):

            def ask(index: int) -> dict[int, Completion]:
                return {index: retrying.copy()(self._ask, client, requests[index])}

            try:
                # The first goes alone, to meet a bad key or a rejected field only once.
                yield from map(ask, range(len(requests))[:1])
                yield from pool.imap_unordered(ask, range(1, len(requests)))
            except _PassingFault as fault:
                raise LingprofError(
                    f"{fault}, {ATTEMPTS} times over.\nFinished outputs are kept: run the same "
                    "command again, perhaps with a lower --concurrency or a higher --timeout."
                ) from None
            finally:
                given_up.set()

    def _ask(self, client: httpx.Client, request: Request) -> Completion:
        optional = _optional_fields(self.sampling, request.seed)
        optional = {name: value for name, value in optional.items() if name not in self._rejected}
        limit = "max_completion_tokens" if "max_tokens" in self._rejected else "max_tokens"
        body = {
            "model": self._model,
            "messages": with_system(self.sampling.system, request.messages),
            "temperature": self.sampling.temperature,
            "top_p": self.sampling.top_p,
            limit: self.sampling.max_new_tokens,
        }
        try:
            response = client.post(self._url("chat/completions"), json=body | optional)
        except httpx.RequestError as error:
            raise _PassingFault(
                f"{self._address} failed: {self._masked(first_line(error))}"
            ) from None
        if response.is_success:
            return self._completion(response)
        if response.status_code in (400, 422) and (fields := _blamed(response, body, optional)):
            self._rejected |= fields
            return self._ask(client, request)
        said = f"{self._address} answered {response.status_code} ({self._excerpt(response)})"
        if response.is_server_error or response.status_code in _PASSING:
            raise _PassingFault(said, response.headers.get("Retry-After", ""))
        if response.status_code in (401, 403):
            raise LingprofError(f"{said}.\nPut a key for this server in {self._key_name}.")
        raise LingprofError(
            f"{said}.\nCheck that it serves {self._model!r}, that the address ends as its docs say "
            "(usually in /v1), and that the model takes these settings."
        )

    def _completion(self, response: httpx.Response) -> Completion:
        try:
            choice = response.json()["choices"][0]
            content, reason = choice["message"].get("content") or "", choice.get("finish_reason")
            if isinstance(content, list):
                content = "".join(part["text"] for part in content if part["type"] == "text")
            if reason in ("error", "abort"):
                raise ValueError(reason)
            return Completion(content.encode(errors="replace").decode(), str(reason or "stop"))
        except (ValueError, LookupError, TypeError, AttributeError):
            said = f"{self._address} sent no chat completion ({self._excerpt(response)})"
            raise _PassingFault(said) from None

    def _only_model(self) -> str | None:
        """The one model that the server lists, if that is not the one asked for.

        llama.cpp answers with whatever it has loaded, whichever name it is given.
        """
        try:
            with httpx.Client(**self._options) as client:
                listing = client.get(self._url("models"), timeout=_CONNECT_SECONDS)
            (only,) = (model["id"] for model in listing.json()["data"])
            if self._model in (only, only.removesuffix(":latest")):
                return None
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise LingprofError(
                f"Cannot reach {self._address}: {self._masked(first_line(error))}. "
                "Start the server, or check --endpoint and the network."
            ) from None
        except (httpx.RequestError, ValueError, LookupError, TypeError, AttributeError):
            return None
        log.warning("The server lists only %s, which the run's settings record.", only)
        return _without_folders(only)

    def _url(self, path: str) -> httpx.URL:
        return self._base.copy_with(path=f"{self._base.path}/{path}")

    def _excerpt(self, response: httpx.Response) -> str:
        return " ".join(self._masked(response.text).split())[:200]

    def _masked(self, text: str) -> str:
        """Servers quote a key that they reject."""
        secrets = filter(None, [self._key, self._base.password, *self._base.params.values()])
        for secret in secrets:
            text = text.replace(secret, "***")
        return text


def _optional_fields(sampling: Sampling, seed: int) -> dict[str, Any]:
    """The seed, and what turns off servers' own sampling defaults. Any may be rejected."""
    plain = {"top_k": 0, "min_p": None, "repetition_penalty": 1.0}
    return {
        "seed": seed % 2**31,
        # vLLM and SGLang take these from the model's generation_config.
        "top_k": -1,
        "min_p": 0.0,
        "repetition_penalty": 1.0,
        # llama.cpp would cut the nucleus before it applies the temperature.
        "samplers": ["temperature", "top_p"],
        # transformers serve would decode greedily.
        "generation_config": json.dumps(plain | {"do_sample": sampling.temperature > 0}),
    }


def _blamed(response: httpx.Response, body: dict[str, Any], optional: dict[str, Any]) -> set[str]:
    """The fields to do without after a rejection: those it names, or else every unofficial one."""
    words = set(re.findall(r"\w+", response.text))
    if "max_tokens" in body and "max_completion_tokens" in words:
        return {"max_tokens"}
    return optional.keys() & words or optional.keys() - {"seed"}


def _base_url(endpoint: str) -> httpx.URL:
    try:
        url = httpx.URL(endpoint.strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise LingprofError("--endpoint takes an address such as http://localhost:8000/v1.")
    return url.copy_with(path=url.path.rstrip("/").removesuffix("/chat/completions") or "/v1")


def _without_folders(model: str) -> str:
    """A model served from a folder goes by its last part, so that no path is published."""
    return PurePosixPath(model).name if model.startswith(("/", "./", "../", "~")) else model


def _fault_of(state: RetryCallState) -> Any:
    return state.outcome and state.outcome.exception()


def _wait(state: RetryCallState) -> float:
    return float(max(BACKOFF(state), _fault_of(state).wait))

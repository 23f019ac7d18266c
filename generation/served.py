"""The back end for any server that speaks OpenAI's chat completions."""

import logging
import os
import re
from collections import deque
from collections.abc import Iterator, Sequence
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

from lingprof.answers.envelopes import FILTERED, NoReplyError, is_filtered, read_completion
from lingprof.errors import LingprofError, first_line
from lingprof.generation.backend import Completion, Reply, Request, Sampling
from lingprof.generation.shape import Shape
from lingprof.io.spelling import tidy
from lingprof.version import __version__

log = logging.getLogger(__name__)

ATTEMPTS = 8
BACKOFF = wait_exponential_jitter(multiplier=0.5, max=60, jitter=0.5)
_LONGEST_WAIT = 120
_CONNECT_SECONDS = 10
_PASSING = frozenset({408, 409, 425, 429})
_NO_CREDIT = re.compile(r"(?i)insufficient[_ ](?:quota|balance|credits)|credit balance is too low")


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
        self._shape, self._is_settled, self._was_refused = Shape(model, sampling), False, False
        self._listed = self._only_model()

    def identity(self) -> dict[str, Any]:
        settings = {"backend": "openai", "model": self.name} | self.sampling.recorded()
        return settings | {"early_stop": False}

    def circumstances(self) -> dict[str, Any]:
        return {"versions": {"lingprof": __version__}}

    def complete(self, requests: Sequence[Request]) -> Iterator[dict[int, Completion]]:
        log.info("Making %s requests to %s.", f"{len(requests):,}", self._address)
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
                if given_up.is_set():  # Its reply would be paid for and then dropped.
                    return {}
                try:
                    return {index: retrying.copy()(self._ask, client, requests[index])}
                except Exception:
                    given_up.set()
                    raise

            try:
                # Requests go alone until one is answered, which settles the shape of them all.
                waiting = deque(range(len(requests)))
                while waiting and not self._is_settled:
                    yield ask(waiting.popleft())
                yield from pool.imap_unordered(ask, waiting)
            except _PassingFault as fault:
                raise LingprofError(
                    f"{fault}, {ATTEMPTS} times over.\nFinished outputs are kept: run the same "
                    "command again, perhaps with a lower --concurrency or a higher --timeout."
                ) from None
            finally:
                given_up.set()

    def _ask(self, client: httpx.Client, request: Request) -> Completion:
        try:
            response = client.post(self._url("chat/completions"), json=self._shape.body(request))
        except httpx.RequestError as error:
            raise _PassingFault(
                f"{self._address} failed: {self._masked(first_line(error))}"
            ) from None
        if response.is_success:
            return self._reply(response)
        status = response.status_code
        said = f"{self._address} answered {status} ({self._excerpt(response)})"
        if status == 402 or _NO_CREDIT.search(response.text):
            raise LingprofError(
                f"{said}.\nThe account has insufficient quota or credit. Add some, and run the "
                "same command again: finished outputs are kept."
            )
        if status in (400, 403, 422, 451) and is_filtered(response.text):
            return Reply("", FILTERED)
        is_refusal = status in (400, 422)
        if is_refusal and not self._is_settled and self._reshape(response.text):
            return self._ask(client, request)
        if response.is_server_error or status in _PASSING or (is_refusal and self._is_settled):
            raise _PassingFault(said, response.headers.get("Retry-After", ""))
        if status in (401, 403):
            raise LingprofError(f"{said}.\nPut a key for this server in {self._key_name}.")
        raise LingprofError(
            f"{said}.\nCheck that it serves {self._model!r}, that the address ends as its docs say "
            "(usually in /v1), and that the model takes these settings."
        )

    def _reshape(self, complaint: str) -> bool:
        """Whether to ask again. A refusal that names no field may be a fluke, and is repeated."""
        if self._shape.give_up_named(complaint):
            return True
        is_first, self._was_refused = not self._was_refused, True
        return is_first or self._shape.give_up_blindly()

    def _reply(self, response: httpx.Response) -> Reply:
        try:
            columns = read_completion(response.json())
        except (ValueError, NoReplyError):
            said = f"{self._address} sent no chat completion ({self._excerpt(response)})"
            raise _PassingFault(said) from None
        served_as = _without_folders(columns.pop("model") or self._listed or "") or None
        if not self._is_settled:
            self._is_settled = True
            if left_out := self._shape.left_out():
                log.warning("Left out, as the server refuses them: %s.", ", ".join(left_out))
            if served_as and not served_as.startswith(self.name):
                log.warning("The server answers as %s, which the settings record.", served_as)
        return Reply(**columns, settings=self._shape.settings() | {"served_as": served_as})

    def _only_model(self) -> str | None:
        """The one model that the server lists, for replies that do not name theirs."""
        try:
            with httpx.Client(**self._options) as client:
                listing = client.get(self._url("models"), timeout=_CONNECT_SECONDS)
            (only,) = (str(model["id"]) for model in listing.json()["data"])
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise LingprofError(
                f"Cannot reach {self._address}: {self._masked(first_line(error))}. "
                "Start the server, or check --endpoint and the network."
            ) from None
        except (httpx.RequestError, ValueError, LookupError, TypeError, AttributeError):
            return None
        return only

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
    return tidy(PurePosixPath(model).name if model.startswith(("/", "./", "../", "~")) else model)


def _fault_of(state: RetryCallState) -> Any:
    return state.outcome and state.outcome.exception()


def _wait(state: RetryCallState) -> float:
    return float(max(BACKOFF(state), _fault_of(state).wait))

"""A dataset on the Hub, read at one commit."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2
from huggingface_hub import HfApi, hf_hub_download
from huggingface_hub.errors import (
    HfHubHTTPError,
    HFValidationError,
    RepositoryNotFoundError,
    RevisionNotFoundError,
)

from lingprof.errors import LingprofError, first_line
from lingprof.folder.manifest import CARD_FILE, catalogue_of, read_card
from lingprof.folder.store import DatasetFolder


class MissingDatasetError(LingprofError):
    pass


def is_hub_id(text: str) -> bool:
    """Whether `text` has the form `user/name` or `user/name@revision`."""
    return re.fullmatch(r"\w[\w.-]*/\w[\w.-]*(@\S+)?", text) is not None


@contextmanager
def hub_errors(repo_id: str, advice: str = "") -> Iterator[None]:
    """Turn the client's errors into refusals. `advice` follows one that may pass by itself."""
    try:
        yield
    except RevisionNotFoundError as error:
        raise LingprofError(f"{repo_id} has no such revision. Check what follows the @.") from error
    except RepositoryNotFoundError as error:
        raise MissingDatasetError(
            f"The Hub has no dataset {repo_id} that you may read. Check the name, "
            "or log in with `hf auth login`."
        ) from error
    except (httpx2.HTTPError, OSError, RuntimeError, HFValidationError) as error:
        cause = error if isinstance(error, HfHubHTTPError) else error.__cause__
        status = cause.response.status_code if isinstance(cause, HfHubHTTPError) else None
        if status in (401, 403):
            message = (
                f"The Hub refused access to {repo_id} ({status}). Log in with a token that has the "
                "right (`hf auth login`); to add to someone else's dataset, use --pull-request."
            )
        elif status == 412:
            message = f"Someone committed to {repo_id} meanwhile. Nothing was changed; run again."
        else:
            message = f"The exchange with the Hub about {repo_id} failed: {first_line(error)}\n"
            message += advice or "Check the network and run again."
        raise LingprofError(message) from error


class HubDataset:
    """`user/name`, or `user/name@revision`, pinned to the commit that this names now."""

    def __init__(self, reference: str) -> None:
        if not is_hub_id(reference):
            raise LingprofError(f"{reference!r} is not a Hub id. Write it as user/name.")
        self.repo_id, _, revision = reference.partition("@")
        with hub_errors(self.repo_id):
            info = HfApi().dataset_info(self.repo_id, revision=revision or None, timeout=30)
        self.commit, self.private = str(info.sha), bool(info.private)
        self.files = [file.rfilename for file in info.siblings or ()]
        self.card = read_card(self.download(CARD_FILE)) if CARD_FILE in self.files else None
        self.catalogue = catalogue_of(self.card, self.repo_id) if self.card else None

    def __str__(self) -> str:
        return f"{self.repo_id}@{self.commit}"

    def download(self, file: str) -> Path:
        with hub_errors(self.repo_id):
            return Path(
                hf_hub_download(self.repo_id, file, repo_type="dataset", revision=self.commit)
            )

    def folder(self, configs: Collection[str]) -> DatasetFolder:
        """A folder to read from, in the Hub cache, in which the files of `configs` are present."""
        if self.catalogue is None:
            raise LingprofError(f"{self.repo_id} was not published by lingprof. Check the name.")
        entries = (entry for _, part in self.catalogue.parts() for entry in part.entries())
        wanted = [entry.file for (config, _), entry in entries if config in configs]
        for name in [*wanted, *self.catalogue.suite_files()]:
            self.download(name)
        return DatasetFolder(self.download(CARD_FILE).parent)

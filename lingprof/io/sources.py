"""Pinned source files: from a local mirror or from GitHub, always checked against their hash."""

import http.client
import os
import shutil
import urllib.request
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from lingprof.errors import LingprofError, first_line
from lingprof.io.atomic import replacing
from lingprof.io.cache import cache_folder
from lingprof.io.hashing import file_digest

RAW_URL = "https://raw.githubusercontent.com"


class Source(BaseModel):
    """A folder of files. `folder` is relative to `LINGPROF_DATA`, or to the suite that names it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    folder: str
    github: str | None = Field(None, pattern=r"^[\w.-]+/[\w.-]+$")
    commit: str | None = Field(None, pattern=r"^\w[\w.-]*$")
    sha256: dict[str, str] = {}

    def fetch(self, file: str, beside: Path | None = None) -> Path:
        """The path of `file`, downloaded first if no mirror is set and it is not in the cache."""
        mirror = os.environ.get("LINGPROF_DATA")
        folders = [Path(base) / self.folder for base in (beside, mirror) if base]
        for folder in folders:
            if (path := folder / file).is_file():
                self._check(file, path, str(path))
                return path
        if mirror or not (self.github and self.commit):
            looked = " or ".join(map(str, folders))
            raise self._error(file, f"{file} is not in {looked or self.folder}")
        path = cache_folder(f"sources/{self.github}/{self.commit}") / file.replace("/", "--")
        if not path.is_file() or self.sha256.get(file) not in (None, file_digest(path)):
            self._download(file, path)
        return path

    def _url(self, file: str) -> str:
        return f"{RAW_URL}/{self.github}/{self.commit}/{file}"

    def _download(self, file: str, path: Path) -> None:
        with replacing(path) as partial:
            try:
                with (
                    urllib.request.urlopen(self._url(file), timeout=30) as response,
                    partial.open("wb") as output,
                ):
                    shutil.copyfileobj(response, output)
            except (OSError, http.client.HTTPException) as error:
                raise self._error(file, f"Cannot download {file}: {first_line(error)}") from error
            self._check(file, partial, f"The download of {file}")

    def _check(self, file: str, path: Path, label: str) -> None:
        expected, found = self.sha256.get(file), file_digest(path)
        if expected not in (None, found):
            raise self._error(file, f"{label} has SHA-256 {found[:12]}, not {expected:.12}")

    def _error(self, file: str, cause: str) -> LingprofError:
        what = self._url(file) if self.github and self.commit else "the file"
        return LingprofError(
            f"{cause}.\nSave {what} as DIR/{self.folder}/{file} and set LINGPROF_DATA=DIR."
        )

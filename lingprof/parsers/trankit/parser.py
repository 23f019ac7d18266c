"""Trankit as a parser: a worker process, which is started again if it dies."""

import json
import os
import subprocess
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from lingprof.errors import LingprofError
from lingprof.io.hashing import digest, file_digest
from lingprof.io.rows import scratch_path
from lingprof.parsers.external import ExternalParser, ParseError, Words
from lingprof.parsers.trankit import setup

# A worker that takes longer than this to start, or over one batch, is taken to hang.
PATIENCE_SECONDS = 600
_MODEL_FILES = (".tokenizer.mdl", ".tagger.mdl", ".vocabs.json", "_lemmatizer.pt", "_expander.pt")


class TrankitParser(ExternalParser):
    """The model that `parser setup trankit` fetched for `language`, or the pipeline in `folder`."""

    name = "trankit"

    def __init__(
        self, language: str, folder: Path | None = None, device: str | None = None
    ) -> None:
        super().__init__()
        models = folder or setup.models_folder(language)
        if not setup.is_installed() or not (folder or models.is_dir()):
            option = f"--from {folder}" if folder else f"--language {language}"
            raise LingprofError(
                f"Trankit is not set up. Run `lingprof parser setup trankit {option}`."
            )
        self.language, self._device = language, device or "cuda"
        self._pipeline = setup.pipeline_in(models).resolve()
        self._files = sorted(f for f in self._pipeline.iterdir() if f.name.endswith(_MODEL_FILES))
        self.version = digest(setup.RELEASE, [file_digest(file) for file in self._files])[:8]
        self._worker: _Worker | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_worker": None}

    def analyse(self, texts: list[str]) -> list[Words | None]:
        # A worker may have died of something other than these texts, so they get a second try.
        for _ in range(2):
            self._worker = self._worker or self._start()
            if reply := self._worker.ask(texts):
                if "error" in reply:
                    raise ParseError(reply["error"])
                return list(reply["result"])
            self._worker = None
        raise ParseError("its worker died or hung")

    def _start(self) -> "_Worker":
        """Trankit finds all its files in a folder of links, so it downloads and writes nothing."""
        embedding, name = self._pipeline.parts[-2:]
        home = scratch_path()
        (models := home / "models" / embedding / name).mkdir(parents=True)
        (models / f"{name}.downloaded").touch()
        for file in self._files:
            (models / file.name).symlink_to(file)
        (home / embedding).symlink_to(setup.encoder_folder(embedding))
        kind, _, index = self._device.partition(":")
        environment = os.environ | {"HF_HUB_OFFLINE": "1"}
        if index.isdecimal():
            visible = environment.get("CUDA_VISIBLE_DEVICES", "").split(",")[int(index) :]
            environment["CUDA_VISIBLE_DEVICES"] = next(filter(None, visible), index)
        arguments = ["serve", name, embedding, "gpu" if kind == "cuda" else "cpu"]
        worker = _Worker(setup.command(str(setup.WORKER), *arguments), home, environment)
        if not worker.ask(None):
            said = (home / "log").read_text(errors="replace").strip().rpartition("\n")[2][:300]
            raise LingprofError(
                f"Trankit did not start: {said}\nCheck the files in {self._pipeline}, or delete "
                f"{setup.models_folder('').parent} and run `lingprof parser setup trankit`."
            )
        return worker


class _Worker:
    def __init__(self, command: list[str], home: Path, environment: dict[str, str]) -> None:
        with (home / "log").open("w") as log:
            pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self.process = subprocess.Popen(command, stderr=log, cwd=home, env=environment, **pipes)
        weakref.finalize(self, _end, self.process)

    def ask(self, texts: list[str] | None) -> dict[str, Any] | None:
        """The next reply, or None if the worker dies or hangs first."""
        assert self.process.stdin and self.process.stdout
        watchdog = threading.Timer(PATIENCE_SECONDS, self.process.kill)
        watchdog.start()
        try:
            if texts is not None:
                self.process.stdin.write(json.dumps(texts).encode() + b"\n")
                self.process.stdin.flush()
            return dict(json.loads(self.process.stdout.readline()))
        except (OSError, ValueError):
            return None
        except KeyboardInterrupt:  # Its reply would be taken for the next batch's.
            self.process.kill()
            raise
        finally:
            watchdog.cancel()


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()

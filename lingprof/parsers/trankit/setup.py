"""Install Trankit's environment and fetch its models."""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from filelock import FileLock
from huggingface_hub import hf_hub_download, snapshot_download

from lingprof.errors import LingprofError, first_line
from lingprof.io.cache import cache_folder
from lingprof.io.hashing import digest, text_digest

log = logging.getLogger(__name__)

RELEASE = "trankit==1.1.2"
WORKER = Path(__file__).with_name("worker.py")
_REQUIREMENTS = Path(__file__).with_name("requirements.txt")
_REPOSITORY = "uonlp/trankit"
_EMBEDDING = "xlm-roberta-base"
_ENCODER_FILES = ["config.json", "model.safetensors", "sentencepiece.bpe.model", "tokenizer*.json"]


def set_up(language: str, source: Path | None = None) -> None:
    """Do whatever is still missing. `source` is a language's archive, or a pipeline's folder."""
    with FileLock(cache_folder("trankit") / "lock"):
        if not is_installed():
            _install()
        if source is None or not source.is_dir():
            if source or not models_folder(language).is_dir():
                _unpack(language, source)
            source = models_folder(language)
        encoder_folder(pipeline_in(source).parent.name)


def command(*arguments: str) -> list[str]:
    """Python's `-I` keeps the user's paths, and the worker's neighbours, out of its imports."""
    python = _environment() / ("Scripts" if os.name == "nt" else "bin") / "python"
    return [str(python), "-I", *arguments]


def is_installed() -> bool:
    return (_environment() / "complete").exists() and bool(shutil.which(command()[0]))


def models_folder(language: str) -> Path:
    return cache_folder("trankit") / f"models-{language}"


def pipeline_in(folder: Path) -> Path:
    """The one `<embedding>/<name>` in a folder laid out as Trankit's training leaves it."""
    if len(found := list(folder.glob("xlm-roberta-*/*/*.tagger.mdl"))) != 1:
        raise LingprofError(
            f"{folder} holds {len(found)} Trankit pipelines rather than one, such as "
            f"{_EMBEDDING}/customized. Name the `save_dir` that it was trained with."
        )
    return found[0].parent


def encoder_folder(embedding: str) -> Path:
    try:
        return Path(snapshot_download(f"FacebookAI/{embedding}", allow_patterns=_ENCODER_FILES))
    except OSError as error:
        raise LingprofError(
            f"Cannot download {embedding}: {first_line(error)}\n"
            "Check the network, and run `lingprof parser setup trankit` again."
        ) from error


def _environment() -> Path:
    return cache_folder("trankit") / f"env-{digest(RELEASE, text_digest(_REQUIREMENTS))[:8]}"


def _install() -> None:
    log.info("Installing Trankit in %s. This takes a few minutes.", _environment())
    install = command("-m", "pip", "install", "--quiet", "--no-compile", "--no-input")
    for step in (
        [sys.executable, "-m", "venv", "--clear", str(_environment())],
        [*install, "--requirement", str(_REQUIREMENTS)],
        [*install, "--no-deps", RELEASE],
    ):
        if (done := subprocess.run(step, capture_output=True, text=True)).returncode:
            said = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2][:300]
            raise LingprofError(
                f"Installing Trankit failed: {said}\n"
                "Check the network and the disk, and run `lingprof parser setup trankit` again."
            )
    (_environment() / "complete").touch()


def _unpack(language: str, archive: Path | None) -> None:
    asked = subprocess.run(command(str(WORKER), "name", language), capture_output=True, text=True)
    if not (name := asked.stdout.strip()):
        raise LingprofError(
            f"Trankit has no model for the language {language!r}. Give a code such as en or it, "
            "or a pipeline of your own with --from FOLDER."
        )
    file = f"models/v1.0.0/{_EMBEDDING}/{name}.zip"
    again = f"`lingprof parser setup trankit --language {language}"
    try:
        archive = archive or Path(hf_hub_download(_REPOSITORY, file))
    except OSError as error:
        raise LingprofError(
            f"Cannot download Trankit's {name} model: {first_line(error)[:120]}\nRun {again}` "
            f"again, or fetch {file} from {_REPOSITORY} elsewhere and add --from {name}.zip."
        ) from error
    with tempfile.TemporaryDirectory(dir=cache_folder("trankit")) as scratch:
        unpacked = Path(scratch, "models", _EMBEDDING, name)
        try:
            with ZipFile(archive) as zipped:
                zipped.extractall(unpacked)
        except BadZipFile as error:
            raise LingprofError(
                f"{archive} is damaged or no zip file. Delete it, and run {again}` again."
            ) from error
        if not (unpacked / f"{name}.tagger.mdl").is_file():
            raise LingprofError(f"{archive} holds no {name}.tagger.mdl. Check it and --language.")
        shutil.rmtree(models_folder(language), ignore_errors=True)
        Path(scratch, "models").rename(models_folder(language))

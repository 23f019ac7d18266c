"""Stanza as a parser."""

from pathlib import Path
from typing import Any

from lingprof.errors import LingprofError, first_line, require_extra
from lingprof.io.cache import cache_folder
from lingprof.io.hashing import digest, file_digest
from lingprof.parsers.external import ExternalParser, ParseError, Words

# Stanza adds `mwt` for a language that has it.
_PROCESSORS = "tokenize,pos,lemma,depparse"


def set_up(language: str) -> None:
    """Download Stanza's default models for `language`."""
    require_extra("stanza", "stanza", "--parser stanza")
    import stanza

    try:
        stanza.download(language, str(cache_folder("stanza")), processors=_PROCESSORS)
    except (OSError, ValueError) as error:
        raise LingprofError(
            f"Cannot download Stanza's models for {language!r}: {first_line(error)[:160]}\n"
            f"Run `lingprof parser setup stanza --language {language}` again, or copy a folder of "
            "Stanza's resources here and use --parser stanza:FOLDER."
        ) from error


class StanzaParser(ExternalParser):
    """The models that `parser setup stanza` fetched, or those in a `folder` of its resources."""

    name = "stanza"

    def __init__(
        self, language: str, folder: Path | None = None, device: str | None = None
    ) -> None:
        super().__init__()
        require_extra("stanza", "stanza", "--parser stanza")
        import stanza

        self.language = language
        try:
            self._pipeline: Any = stanza.Pipeline(
                language,
                str(folder or cache_folder("stanza")),
                processors=_PROCESSORS,
                tokenize_no_ssplit=True,
                download_method=None,
                logging_level="FATAL",
                device=device,
            )
        except (OSError, ValueError) as error:
            raise LingprofError(
                f"Stanza is not set up for {language!r}: {first_line(error)[:160]}\n"
                f"Run `lingprof parser setup stanza --language {language}`."
            ) from error
        paths = {path for key, path in self._pipeline.config.items() if key.endswith("_path")}
        self.version = digest(stanza.__version__, sorted(file_digest(Path(p)) for p in paths))[:8]

    def analyse(self, texts: list[str]) -> list[Words | None]:
        try:
            documents = self._pipeline.bulk_process(texts)
        except Exception as error:  # Stanza has no error class of its own for a text it trips on.
            raise ParseError(first_line(error)) from error
        if any(len(document.sentences) != 1 for document in documents):
            raise ParseError("its analysis is not one sentence")
        return [[word.to_dict() for word in each.sentences[0].words] for each in documents]

"""The phrases with which a reply talks about the task, compiled from a language's data."""

from dataclasses import dataclass
from pathlib import Path

import regex
import yaml

Pattern = regex.Pattern[str]


@dataclass(frozen=True, eq=False)
class Phrases:
    no_answer: Pattern
    """A whole text that stands for nothing, as "N/A" does."""
    courteous_opening: Pattern
    """A pleasantry that runs on into the answer."""
    final_label: Pattern
    """A lead-in which says that what follows is the answer that counts."""
    gloss: Pattern
    """What a bracket holds when it labels the word before it."""
    tag: Pattern
    """A word class, as in `ran/VERB`."""
    role: Pattern
    """The start of an echo of the whole chat."""
    placeholder: Pattern
    """What tags hold when a reply only mentions them."""
    cues: dict[str, Pattern]
    """Kinds of talk, such as a refusal or a correction. The weights say what each is worth."""


def read_phrases(path: Path) -> Phrases:
    content = yaml.safe_load(path.read_bytes())
    terms: dict[str, str] = {}

    def expand(written: str) -> str:
        return regex.sub(r"%(\w+)%", lambda name: terms[name[1]], written.replace("\n", ""))

    for name, written in content["terms"].items():
        terms[name] = expand(written)
    patterns = {
        part: {
            name: regex.compile("|".join(f"(?:{expand(each)})" for each in listed), regex.I)
            for name, listed in content[part].items()
        }
        for part in ("phrases", "cues")
    }
    return Phrases(**patterns["phrases"], cues=patterns["cues"])

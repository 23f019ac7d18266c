"""The cells of a column that names groups."""

import logging
import unicodedata
from collections.abc import Iterable

from lingprof.io.spelling import tidy

log = logging.getLogger(__name__)


def group_labels(cells: Iterable[str], column: str) -> list[str]:
    """Each cell, tidied. Labels that look like one label typed in two ways get a warning."""
    labels = list(map(tidy, cells))
    spelt: dict[str, str] = {}
    for label in dict.fromkeys(filter(None, labels)):
        first = spelt.setdefault(unicodedata.normalize("NFKC", label).casefold().rstrip("."), label)
        if first != label:
            log.warning(
                "Some values of %s differ only in case or form, as %r and %r do, and are taken as "
                "different.",
                column,
                first,
                label,
            )
            break
    return labels

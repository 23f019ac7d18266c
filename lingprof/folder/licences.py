"""A dataset's licence, from whose text it holds."""

from collections.abc import Collection

from lingprof.folder.manifest import PAPER
from lingprof.suites.suite import Suite

DEFAULT_LICENCE = "cc-by-sa-4.0"
# From the freest to the strictest. A collection goes by the strictest of its parts.
_ORDERED = (
    "cc0-1.0",
    "cc-by-3.0",
    "cc-by-4.0",
    "cc-by-sa-3.0",
    "cc-by-sa-4.0",
    "cc-by-nc-sa-3.0",
    "cc-by-nc-sa-4.0",
)


def licence_of(sources: Collection[str], suite: Suite) -> str:
    """A Hub licence id. It is `other` where no one licence covers the sources."""
    licences = {bank.license for name, bank in suite.treebanks.items() if name in sources}
    if PAPER in sources:
        return "other"
    if len(licences) == 1:
        return licences.pop()
    if licences <= set(_ORDERED):
        return max(licences, key=_ORDERED.index, default=DEFAULT_LICENCE)
    return "other"

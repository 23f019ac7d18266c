"""A dataset's licence, from whose text it holds."""

from collections.abc import Iterable

from lingprof.configs.origins import is_licensed
from lingprof.folder.manifest import Catalogue
from lingprof.suites.suite import Suite, Treebank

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


def quoted_treebanks(
    catalogue: Catalogue, suites: Iterable[Suite]
) -> list[tuple[Treebank, list[str]]]:
    """Each treebank whose text the folder may hold, with the configs that may hold it."""
    found: dict[str, tuple[Treebank, list[str]]] = {}
    for suite in suites:
        for (config, _), entry in catalogue.part(suite.id).entries():
            for bank in (suite.treebanks[s] for s in suite.treebanks if s in entry.sources):
                configs = found.setdefault(bank.title, (bank, []))[1]
                configs += {catalogue.prefix(suite.id) + config} - set(configs)
    return [(bank, sorted(configs)) for _, (bank, configs) in sorted(found.items())]


def licence_of(catalogue: Catalogue, suites: Iterable[Suite]) -> str:
    """A Hub licence id. It is `other` where no one licence covers the sources."""
    licences = {bank.license for bank, _ in quoted_treebanks(catalogue, suites)}
    if not is_licensed(catalogue.every_source()):
        return "other"
    if len(licences) == 1:
        return licences.pop()
    if licences <= set(_ORDERED):
        return max(licences, key=_ORDERED.index, default=DEFAULT_LICENCE)
    return "other"

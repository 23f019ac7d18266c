"""Read a suite's treebanks."""

from collections.abc import Collection, Iterator, Sequence

from lingprof.errors import LingprofError
from lingprof.suites.suite import Partition, Suite
from lingprof.ud.conllu import read_conllu, with_unique_ids
from lingprof.ud.trees import Tree


def choose_treebanks(suite: Suite, names: Collection[str] | None) -> list[str]:
    """The named treebanks in the suite's order, or all of them."""
    if not suite.treebanks:
        raise LingprofError(f"This needs a treebank, and the suite {suite.name} has none.")
    wanted = {name.casefold() for name in names or suite.treebanks}
    if unknown := wanted - {name.casefold() for name in suite.treebanks}:
        raise LingprofError(
            f"Unknown treebank {min(unknown)!r}. Use any of {', '.join(suite.treebanks)}."
        )
    return [name for name in suite.treebanks if name.casefold() in wanted]


def read_treebanks(
    suite: Suite, names: Sequence[str] | None = None
) -> Iterator[tuple[str, Partition, Tree]]:
    """Each sentence with its treebank and split. Ids are unique across all of them."""
    files = [
        (name, split, suite.treebanks[name].fetch(file, suite.location))
        for name in choose_treebanks(suite, names)
        for split, file in suite.treebanks[name].files.items()
    ]
    seen: dict[int, int] = {}
    for name, split, path in files:
        for tree in with_unique_ids(read_conllu(path), seen):
            yield name, split, tree

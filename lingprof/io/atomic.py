"""Write a file so that a kill leaves the old one or the new one."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` once the block succeeds."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".lingprof-") as scratch:
        yield Path(scratch) / path.name
        (Path(scratch) / path.name).replace(path)

"""A result's signature: the suite, judge, extraction rules and version behind it."""

from lingprof.version import __version__


def signature(suite: str, judge: str, extraction: str) -> str:
    return f"suite:{suite}|judge:{judge}|extraction:{extraction}|lingprof:{__version__}"


def comparable_part(full_signature: str) -> str:
    """Suite, judge and extraction rules. Results that share these are comparable."""
    return full_signature.rpartition("|lingprof:")[0]


def judge_of(any_signature: str) -> str:
    """The judge's `name@version`."""
    return any_signature.partition("|judge:")[2].rpartition("|extraction:")[0]

"""The one exception that lingprof raises for something the user can mend."""

from collections.abc import Collection
from importlib.util import find_spec


class LingprofError(Exception):
    """Bad input or a failed step. The message names the place, the cause and the way out."""


def check_choice(what: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise LingprofError(f"Unknown {what} {value!r}. Use one of {', '.join(choices)}.")


def require_extra(module: str, extra: str, needed_by: str) -> None:
    """Refuse with the install command, unless the optional `module` is installed."""
    if find_spec(module) is None:
        raise LingprofError(
            f"{needed_by} needs {module}. Install it with `pip install 'lingprof[{extra}]'` "
            f"(in a checkout, `pip install '.[{extra}]'`)."
        )


def first_line(error: BaseException) -> str:
    """A library's error, cut to what fits in a one-line refusal."""
    return (str(error).strip() or type(error).__name__).splitlines()[0][:300]

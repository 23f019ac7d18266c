"""The one exception that lingprof raises for something the user can mend."""


class LingprofError(Exception):
    """Bad input or a failed step. The message names the place, the cause and the way out."""


def first_line(error: BaseException) -> str:
    """A library's error, cut to what fits in a one-line refusal."""
    return (str(error).strip() or type(error).__name__).splitlines()[0][:300]

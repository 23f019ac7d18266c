"""What a table's cell or heading holds, however it was typed."""

import json
import re
from typing import Any

from lingprof.errors import LingprofError
from lingprof.io.spelling import visible
from lingprof.io.text import MAX_ROW_CHARACTERS

# A spreadsheet runs a cell that opens with one of these, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard_formula(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def column_key(name: object) -> str:
    """A column's name, whatever its case and spacing."""
    return "_".join(visible(str(name)).casefold().split())


def whole_number(value: object) -> int | None:
    """The count that a cell holds (`2`, ` 2 `, `2.0`, `2,0`, `2E+00`), or None if it holds none."""
    text = visible(str(value)).strip()
    if re.fullmatch(r"[1-9]\d{0,2}[.,]000", text):  # A thousand in one locale, and 1 in another.
        return None
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return int(number) if 0 <= number < 10**9 and number.is_integer() else None


def cell_count(value: object, column: str) -> int:
    if type(value) is int and 0 <= value < 10**9:
        return value
    if (number := whole_number(value)) is None:
        raise LingprofError(
            f"{column} {shown(value)} is not a whole number from 0 up. Mend the cell."
        )
    return number


def shown(value: object) -> str:
    """A cell as a message quotes it."""
    return "(missing)" if value in (None, "", "None") else repr(str(value)[:40])


def json_object(value: object, column: str) -> dict[str, Any]:
    try:
        content = json.loads(value) if isinstance(value, str) and value else value or {}
    except ValueError:
        content = None
    if not isinstance(content, dict):
        raise LingprofError(
            f"{column} must hold a JSON object. Mend the cell, or rename the column."
        )
    return content


def cell_text(value: object, column: str) -> str | None:
    """A cell as text. `42` is the text "42"; only a true null, or pandas' NaN, is None."""
    if value is None or value != value:
        return None
    if isinstance(value, list | dict | bytes):
        raise LingprofError(
            f"the {column} cell holds a {type(value).__name__}, not text. Give each text a row."
        )
    if len(text := str(value)) > MAX_ROW_CHARACTERS:
        raise LingprofError(
            f"the {column} cell is over the limit of {MAX_ROW_CHARACTERS:,} characters. Shorten it."
        )
    # JSON can hold half an emoji, where a token limit cut it.
    return text if text.isascii() else text.encode(errors="replace").decode()

"""Says what is wrong with a JSON file that could not be cut into records."""

import json
import re
from collections.abc import Iterator

from openassert.records.cells.json_text import MAX_DEPTH, SPACE

_DECODER = json.JSONDecoder(parse_int=str, strict=False)
_SPACE = re.compile(SPACE)


def find_fault(text: str, name: str) -> str:
    try:
        values = list(_values(text))
    except json.JSONDecodeError as error:
        return _malformed(error, text, name)
    place = "the value on line"
    if len(values) == 1 and isinstance(array := values[0][1], list):
        values, place = list(enumerate(array, 1)), "item"
    for number, value in values:
        if not isinstance(value, dict):
            return f"{name}: {place} {number} is not an object, as each record must be."
    if not values:
        return f"{name} holds no records."
    return f"{name} cannot be read: its values are nested too deeply; the limit is {MAX_DEPTH}."


def _values(text: str) -> Iterator[tuple[int, object]]:
    """Yield each top-level value with the line on which it starts."""
    line, start, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        start = space.end()
        value, end = _DECODER.raw_decode(text, start)
        yield line, value


def _malformed(error: json.JSONDecodeError, text: str, name: str) -> str:
    if not text[error.pos :].strip() or error.msg.startswith("Unterminated string"):
        return f"{name} is cut short: it ends in the middle of a record, on line {error.lineno}."
    cause = error.msg.removesuffix(" at").lower()
    if text.startswith(("//", "/*", "#"), error.pos):
        cause = "a comment"
    elif text.startswith("```", error.pos):
        cause = "a code fence"
    elif text[error.pos] in "]}" and text[: error.pos].rstrip().endswith(","):
        cause = "a comma after the last item"
    return f"{name} is not valid JSON: {cause} at line {error.lineno}, column {error.colno}."

"""Reads JSON Lines and arrays of objects.

Polars would read numbers as floats and refuse a field that changes type, so Python parses the text.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import polars as pl

from openassert.errors import InputError
from openassert.records.cells.objects import JSON_DECODER
from openassert.records.source import Heading, Objects, Opened

# Fields below this depth are reached through a column of nested fields, not by a flat header.
MAX_HEADER_DEPTH = 4
# An object with more keys than this is a map by some id, whose keys are data and not headers.
MAX_NESTED_HEADERS = 1000

_SPACE = re.compile(r"\s*")

Record = Mapping[str, Any]


def open_json(text: str, name: str) -> Opened:
    if "\n" not in text:
        text = text.replace("\r", "\n")
    values, lines = _values(text, name)
    if len(values) == 1 and isinstance(values[0], list):
        values, form, place = values[0], "json", "item"
        lines = list(range(1, len(values) + 1))
    else:
        form, place = "jsonl", "the value on line"
    for value, line in zip(values, lines, strict=True):
        if not isinstance(value, dict):
            raise InputError(f"{name}: {place} {line} is not an object, as each record must be.")
    if not any(values):
        raise InputError(f"{name} holds no records.")
    heading, content = objects_of(values, lines)
    return Opened(content, heading, {"format": form}, _wrapped(values, form))


def _wrapped(records: Sequence[Record], form: str) -> tuple[str, ...]:
    """Warn of `{"data": [...]}`, which may be one record or a wrapper around many."""
    if form == "jsonl" and len(records) == 1:
        for key, value in records[0].items():
            if isinstance(value, list) and value and isinstance(value[0], dict):
                return (f'read as one record; if "{key}" holds the records, save that array alone',)
    return ()


def objects_of(records: Sequence[Record], row_numbers: Sequence[int]) -> tuple[Heading, Objects]:
    paths = list(field_paths(records, ()))
    rows = pl.Series(row_numbers, dtype=pl.UInt32)
    content = Objects(lambda position: follow(list(records), paths[position]), rows)
    return Heading(tuple(".".join(path) for path in paths)), content


def field_paths(values: Sequence[object], above: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    records = [value for value in values if isinstance(value, dict)]
    keys = [key for key in dict.fromkeys(chain.from_iterable(records)) if isinstance(key, str)]
    if above and len(keys) > MAX_NESTED_HEADERS:
        return
    nested: dict[str, list[object]] = {}
    if len(above) + 1 < MAX_HEADER_DEPTH:
        for record in records:
            if dict in map(type, record.values()):
                for key, value in record.items():
                    if type(value) is dict:
                        nested.setdefault(key, []).append(value)
    for key in keys:
        yield (*above, key)
        if key in nested:
            yield from field_paths(nested[key], (*above, key))


def follow(values: list[object], path: tuple[str, ...]) -> list[object]:
    """Return a field of each value. Where there is no object to look in, the cell is unreadable."""
    for key in path:
        values = [
            value.get(key) if isinstance(value, dict) else _not_an_object(value) for value in values
        ]
    return values


def _not_an_object(value: object) -> object:
    return None if value is None or value == "" else [value]


def _values(text: str, name: str) -> tuple[list[Any], list[int]]:
    """Return each top-level value with the line on which it starts."""
    values: list[Any] = []
    lines: list[int] = []
    line, start, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        start = space.end()
        try:
            value, end = JSON_DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(_malformed(error, text, name)) from None
        values.append(value)
        lines.append(line)
    return values, lines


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

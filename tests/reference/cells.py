"""Reads canonical text: cells, literals and params."""

import json
import re
from datetime import UTC, date, datetime
from fractions import Fraction

from reference.arithmetic import fits, places
from reference.values import (
    BLANK,
    MISSING,
    UNREADABLE,
    Duration,
    Number,
    Written,
    doubt,
    is_unknown,
)

SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
DECIMAL = r"[-+]?[0-9]+(\.[0-9]+)?"
DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
SHAPES = {
    "number": r"-?(0|[1-9][0-9]*)(\.[0-9]+)?",
    "date": DATE,
    "timestamp": DATE + r"[T ][0-9]{2}:[0-9]{2}[0-9:.]*(Z|[-+][0-9]{2}:[0-9]{2})?",
    "duration": rf"{DECIMAL} ({'|'.join(SECONDS)})s?",
    "boolean": "true|false",
}


def read(text, kind, zone):
    """Return the value of that type, or raise ValueError."""
    if kind == "text":
        return text
    if not re.fullmatch(DECIMAL if kind == "number" else SHAPES[kind], text):
        raise ValueError(text)
    match kind:
        case "number":
            return Number(Fraction(text))
        case "boolean":
            return text == "true"
        case "date":
            return date.fromisoformat(text)
        case "timestamp":
            return _instant(datetime.fromisoformat(text), zone)
    count, unit = text.split()
    return Duration(Fraction(count) * SECONDS[unit.removesuffix("s")])


def _instant(moment, zone):
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=zone)
        # The two folds differ just where a local time is skipped or repeated.
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise ValueError(moment)
    return moment.astimezone(UTC)


def _numeric(text, kind):
    value = read(text, "number", None).value
    if places(value) > (0 if kind == "integer" else 12) or not fits(value, places(value)):
        raise ValueError(text)
    return Number(value, money=kind == "money")


def cell(raw, column, zone):
    """Read a cell. Lists and nested fields come as JSON text, or as Python's lists and dicts."""
    column = {"type": column} if isinstance(column, str) else column
    kind = column.get("type", "record")
    raw = raw.strip() if isinstance(raw, str) else raw
    if raw is None or raw == "":
        return BLANK
    try:
        if kind.startswith("list") or "fields" in column:
            return _nested(raw, kind, column.get("fields"), zone)
        if kind in ("integer", "number", "money"):
            return _numeric(raw, kind)
        return read(str(raw).lower() if isinstance(raw, bool) else raw, kind, zone)
    except ValueError:
        return UNREADABLE


def _nested(raw, kind, fields, zone):
    if isinstance(raw, str):
        raw = json.loads(raw, parse_int=str, parse_float=str)
    if not isinstance(raw, list if kind.startswith("list") else dict):
        raise ValueError(raw)
    if isinstance(raw, dict):
        return {name: cell(raw.get(name), field, zone) for name, field in fields.items()}
    member = {"fields": fields} if fields else kind.removeprefix("list of ")
    members = [cell(item, member, zone) for item in raw]
    # A plain member is no cell, so a null one is not blank.
    return members if fields else [doubt(UNREADABLE) if is_unknown(m) else m for m in members]


def param(raw, zone):
    if isinstance(raw, list):
        return [param(item, zone) for item in raw]
    if isinstance(raw, dict):
        return {param(key, zone): param(item, zone) for key, item in raw.items()}
    if raw == "":
        return MISSING
    for kind, shape in SHAPES.items():
        if re.fullmatch(shape, raw):
            try:
                return Written(read(raw, kind, zone), raw)
            except ValueError:
                break
    return raw

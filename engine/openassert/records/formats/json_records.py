"""Reads JSON Lines and arrays of objects."""

import polars as pl

from openassert.errors import InputError
from openassert.records.cells.context import only_where
from openassert.records.cells.json_text import (
    BRACKETED,
    SPACE,
    JsonCells,
    field,
    is_object,
    is_punctuated,
    members,
    unsound,
)
from openassert.records.formats.json_faults import find_fault
from openassert.records.source import Heading, Objects, Opened

# Fields below this depth are reached through a column of nested fields, not by a flat header.
MAX_HEADER_DEPTH = 4
# An object with more keys than this is a map by some id, whose keys are data and not headers.
MAX_NESTED_HEADERS = 1000

_BLANKS = " \t\r\n"
# Joins the keys of a path, since a key may itself hold a point.
_STEP = "\0"


class Fields:
    """The fields of a column of JSON objects, nested ones included."""

    def __init__(self, objects: JsonCells) -> None:
        """Every cell of `objects` is a sound object, or null."""
        self._objects = objects
        levels = [members(objects.text)]
        while len(levels) < MAX_HEADER_DEPTH and (inner := _level_below(levels[-1])) is not None:
            levels.append(inner)
        self._members = pl.concat(levels)
        self._paths: list[str] = self._members["key"].unique(maintain_order=True).to_list()
        self.names = tuple(path.replace(_STEP, ".") for path in self._paths)

    def column(self, position: int) -> JsonCells:
        return JsonCells(self._at(self._paths[position]), self._objects.exact)

    def _at(self, path: str) -> pl.Series:
        cells = field(self._members, path, self._objects.text.len())
        if _STEP not in path:
            return cells
        # Where there is no object to look in, the cell is unreadable rather than blank.
        parent = self._at(path.rpartition(_STEP)[0])
        misshapen = ~is_object(parent) & ~parent.is_in(["null", '""'])
        return pl.select(pl.when(misshapen).then(unsound(pl.lit(parent))).otherwise(cells))[:, 0]


def open_json(data: bytes, name: str) -> Opened:
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    body = data.rstrip(_BLANKS.encode())
    is_array = body.lstrip(_BLANKS.encode()).startswith(b"[") and body.endswith(b"]")
    found = _array_records(body) if is_array else _line_records(body)
    if found is None or not _are_punctuated(found["record"]):
        raise InputError(find_fault(data.decode(), name))
    fields = Fields(JsonCells(found["record"]))
    if not fields.names:
        raise InputError(f"{name} holds no records.")
    content = Objects(fields.column, found["row"].cast(pl.UInt32))
    notes = _wrapped(found["record"]) if found.height == 1 and not is_array else ()
    return Opened(
        content, Heading(fields.names), {"format": "json" if is_array else "jsonl"}, notes
    )


def _line_records(body: bytes) -> pl.DataFrame | None:
    """Return each record with the line on which it starts. One may span several."""
    record = pl.col("line").str.strip_chars(_BLANKS)
    lines = pl.scan_lines(body).select(record=record).with_row_index("row", offset=1)
    filled = lines.filter(pl.col("record") != "").collect()
    if is_object(filled["record"]).all():
        return filled
    if (pieces := _pieces(body, f"{SPACE}{BRACKETED}")) is None:
        return None
    records = pieces.str.strip_chars_start(_BLANKS)
    lines_so_far = pieces.str.count_matches("\n", literal=True).cum_sum()
    starts = lines_so_far - records.str.count_matches("\n", literal=True) + 1
    return pl.DataFrame({"row": starts, "record": records}) if is_object(records).all() else None


def _array_records(body: bytes) -> pl.DataFrame | None:
    inner = body[body.index(b"[") + 1 : -1]
    if (pieces := _pieces(inner + b",", f"{SPACE}{BRACKETED}{SPACE},")) is None:
        return None
    records = pieces.str.strip_chars(f"{_BLANKS},").to_frame("record")
    return records.with_row_index("row", offset=1) if is_object(records["record"]).all() else None


def _pieces(data: bytes, pattern: str) -> pl.Series | None:
    """Cut text into matches of the pattern, provided that they leave nothing out."""
    text = pl.Series([data], dtype=pl.Binary).cast(pl.String)
    pieces = text.str.extract_all(pattern).explode()
    return pieces if pieces.str.len_bytes().sum() == len(data) else None


def _are_punctuated(records: pl.Series) -> bool:
    nested = records.str.slice(1).str.contains(r"[\[{]")
    return is_punctuated(records.filter(nested)).all()


def _level_below(level: pl.DataFrame) -> pl.DataFrame | None:
    parents = level.filter(pl.col("value").str.starts_with("{"))
    if parents.is_empty():
        return None
    inner = members(only_where(is_object(parents["value"]), parents["value"]))
    inner = inner.with_columns(parents.select("row", above="key")[inner["row"]])
    headers = inner.filter(pl.col("key").n_unique().over("above") <= MAX_NESTED_HEADERS)
    return headers.select("row", key=pl.col("above") + _STEP + pl.col("key"), value="value")


def _wrapped(record: pl.Series) -> tuple[str, ...]:
    """Warn of `{"data": [...]}`, which may be one record or a wrapper around many."""
    keys = members(record).filter(pl.col("value").str.contains(rf"^\[{SPACE}\{{"))["key"]
    return tuple(
        f'read as one record; if "{key}" holds the records, save that array alone'
        for key in keys.head(1)
    )

"""Says how each PostgreSQL type is written by COPY, and how that text becomes a column."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from openassert.records.cells.json_text import JsonCells
from openassert.records.source import RawColumn


@dataclass(frozen=True)
class Transfer:
    sql: str = "{0}"  # around the column's name
    convert: Callable[[pl.Series], RawColumn] = lambda text: text
    has_fields: bool = False


def _exact(text: pl.Series) -> JsonCells:
    """As JSON, numbers keep every digit, meet no decimal convention, and may be NaN."""
    return JsonCells(text, exact=True)


def _json(text: pl.Series) -> JsonCells:
    return JsonCells(text.str.strip_chars())


_INTEGER = Transfer(convert=lambda text: text.cast(pl.Int64))
_JSON = Transfer(convert=_json, has_fields=True)
# Months have no fixed length, so an interval with any stays as text that no duration fits.
_SECONDS = (
    "CASE WHEN extract(year FROM {0}) = 0 AND extract(month FROM {0}) = 0 "
    "THEN extract(epoch FROM {0})::numeric(30, 6) || ' seconds' ELSE {0}::text END"
)
# Dates and times stay ISO text, so that infinity and years BC are unreadable and not blank.
_BY_NAME = {
    **dict.fromkeys(("int2", "int4", "int8"), _INTEGER),
    **dict.fromkeys(("json", "jsonb"), _JSON),
    **dict.fromkeys(("_float4", "_float8", "_json", "_jsonb"), Transfer("to_json({0})", _json)),
    "numeric": Transfer(convert=_exact),
    "money": Transfer("{0}::numeric", _exact),
    "_money": Transfer("to_json({0}::numeric[])", _exact),
    "float4": Transfer(convert=lambda text: text.cast(pl.Float32)),
    "float8": Transfer(convert=lambda text: text.cast(pl.Float64)),
    "bool": Transfer(convert=lambda text: text == "t"),
    "bytea": Transfer("encode({0}, 'hex')", lambda text: text.str.decode("hex")),
    "interval": Transfer(_SECONDS),
    # Setting the session's zone instead would change what a query's own dates mean.
    "timestamptz": Transfer("({0} AT TIME ZONE 'UTC')::text || 'Z'"),
}


def transfer_of(name: str, category: str) -> Transfer:
    """Take a type's name and category as `pg_type` gives them."""
    if name in _BY_NAME:
        return _BY_NAME[name]
    if category == "A":
        return Transfer("to_json({0})", _exact)
    if category == "C" or name == "record":
        return Transfer("to_json({0})", _exact, has_fields=True)
    return Transfer()

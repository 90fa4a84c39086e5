"""Writes values as text."""

from __future__ import annotations

import polars as pl

from openassert.language.types import DURATIONS, MONEY, NUMBER, NUMERIC, Kind, Type
from openassert.plan.values import wide
from openassert.plan.values.arithmetic import divide, remainder
from openassert.plan.values.cells import to_cells
from openassert.plan.values.quantities import SECONDS_A_DAY, as_wide, in_seconds, number, rescaled
from openassert.plan.values.value import Value

_CENT_PLACES = 2


def canonical(value: Value, type_: Type) -> pl.Expr:
    """Return text that depends on the value alone, not on how its column happens to be held."""
    if value.void:
        return pl.lit(None, pl.String)
    if type_ in NUMERIC or type_ in DURATIONS:
        value = in_seconds(value)
        if value.bound is None:
            return wide.spell(as_wide(value))
        text = to_cells(value, NUMBER).data.cast(pl.String)
        return text.str.strip_chars_end("0").str.strip_suffix(".") if value.scale else text
    if value.dtype is not None:
        return _json(_canonical_members(value.data, type_, value.dtype))
    cells = to_cells(value, type_).data
    if type_.kind == Kind.TIMESTAMP:
        return cells.dt.strftime("%Y-%m-%dT%H:%M:%S%.fZ")
    return cells.cast(pl.String)


def _json(nested: pl.Expr) -> pl.Expr:
    wrapped = pl.struct(nested.alias("v")).struct.json_encode()
    return pl.when(nested.is_not_null()).then(wrapped.str.strip_prefix('{"v":').str.head(-1))


def _canonical_members(cells: pl.Expr, type_: Type, dtype: object) -> pl.Expr:
    if isinstance(dtype, pl.List) and type_.item:
        return cells.list.eval(_canonical_members(pl.element(), type_.item, dtype.inner))
    if isinstance(dtype, pl.Struct):
        held = dtype.to_schema()
        fields = [
            _canonical_members(cells.struct.field(name), inner, held[name]).alias(name)
            for name, inner in type_.fields
            if name in held
        ]
        return pl.when(cells.is_not_null()).then(pl.struct(fields or [pl.lit(0)]))
    text = cells.cast(pl.String)
    return text.str.replace(r"(\.[0-9]*[1-9])0+$|\.0+$", "${1}") if type_ in NUMERIC else text


def readable(value: Value, type_: Type, timezone: str) -> pl.Expr:
    """Return text for a person; null where the value is unknown."""
    if value.void:
        return pl.lit(None, pl.String)
    if type_ == MONEY:
        if cents := rescaled(value, _CENT_PLACES):
            return to_cells(cents, MONEY).data.cast(pl.String)
        text = canonical(value, type_).str.replace(r"^(-?[0-9]+)$", "${1}.0")
        return text.str.replace(r"(\.[0-9])$", "${1}0")
    if type_ in DURATIONS:
        return _duration(in_seconds(value))
    if type_.kind == Kind.TIMESTAMP:
        local = to_cells(value, type_).data.dt.convert_time_zone(timezone)
        return local.dt.strftime("%Y-%m-%dT%H:%M:%S%.f%:z")
    return canonical(value, type_)


def _duration(seconds: Value) -> pl.Expr:
    text = canonical(seconds, NUMBER) + " seconds"
    for unit, size in (("minutes", 60), ("hours", 3600), ("days", SECONDS_A_DAY)):
        length = number(seconds.frame, size)
        whole = canonical(divide(seconds, length), NUMBER) + f" {unit}"
        text = pl.when(remainder(seconds, length).data == 0).then(whole).otherwise(text)
    return text.str.replace(r"^(-?1 [a-z]+)s$", "${1}")

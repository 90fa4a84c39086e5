"""Lists and nested fields."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import polars as pl

from openassert.language.cells import unreadable_name
from openassert.language.reasons import Reason
from openassert.language.types import Kind, Type
from openassert.plan.frames import Frame
from openassert.plan.functions.text import LONGEST
from openassert.plan.values.cells import from_cells, to_cells
from openassert.plan.values.choice import pick
from openassert.plan.values.currencies import has_currency
from openassert.plan.values.quantities import aligned, small_integer
from openassert.plan.values.value import (
    BLANK_CELL,
    Value,
    computed,
    mask_of,
    unknown_where,
    unknown_with,
    void,
    void_from,
)

_TEXTS = pl.List(pl.String)


def list_of(frame: Frame, items: Sequence[Value], type_: Type) -> Value:
    """Build a list. It keeps its members beside their cells, with their reasons and currencies."""
    cells = [to_cells(item, type_) for item in aligned(items)]
    dtypes = [cell.dtype for cell in cells if not cell.void]
    inner = max(dtypes, key=lambda dtype: getattr(dtype, "precision", 0), default=pl.Null())
    members = [frame.bind(cell.data.cast(inner)) for cell in cells]
    data = pl.concat_list(members) if members else pl.lit([], pl.List(pl.Null))
    return Value(frame, frame.bind(data), dtype=pl.List(inner), members=tuple(items))


def member(items: Value, frame: Frame, cells: pl.Expr, at: pl.Expr, type_: Type) -> Value:
    """Load the members of a list, given the list as `frame` sees it and each member's place."""
    if any(item.reasons or has_currency(item) for item in items.members):
        return pick(Value(frame, at), items.members)
    nulls = 0 if items.members else BLANK_CELL if type_.kind == Kind.FIELDS else Reason.UNREADABLE
    return from_cells(frame, cells, type_, items.dtype.inner, nulls=nulls)


def item(items: Value, position: Value, type_: Type) -> Value:
    if nothing := void_from([items, position]):
        return nothing
    frame, at = items.frame, small_integer(position) - 1
    inside = frame.bind(pl.when((at >= 0) & (at < items.data.list.len())).then(at))
    found = computed([items, position], inside, Reason.UNDEFINED)
    cells = items.data.list.get(found.data, null_on_oob=True)
    value = member(items, frame, cells, found.data, type_)
    return unknown_with(value, found)


def nested_field(owner: Value, name: str, type_: Type) -> Value:
    if nothing := void_from([owner]):
        return nothing
    frame, held = owner.frame, owner.dtype.to_schema()
    if name not in held:
        return void(frame, Reason.MISSING_INPUT)
    flag = unreadable_name(name)
    raw = frame.bind(owner.data.struct.field(flag)) if flag in held else None
    cells = owner.data.struct.field(name)
    value = from_cells(frame, cells, type_, held[name], nulls=BLANK_CELL, raw=raw)
    return unknown_with(value, owner)


def length(value: Value) -> Value:
    cells = value.frame.bind(value.data)
    data = cells.str.len_chars() if value.dtype is None else cells.list.len()
    return computed([value], data.cast(pl.Int64), bound=LONGEST)


def _whole(items: Value) -> Value:
    """Return a list of text that is unknown wherever one of its members is."""
    texts = replace(items, data=items.frame.bind(items.data.cast(_TEXTS)))
    gaps = (texts.data.list.len() != texts.data.list.drop_nulls().list.len()).fill_null(False)
    if items.members:
        doubt = computed(items.members, pl.when(~gaps).then(True))
        return unknown_where(texts, gaps, doubt.mask, doubt.reasons)
    return unknown_where(texts, gaps, mask_of(Reason.UNREADABLE), Reason.UNREADABLE)


def _texts(build: Callable[..., pl.Expr]) -> Callable[..., Value]:
    def function(text: Value, *others: Value) -> Value:
        data = build(text.frame.bind(text.data), *(other.data for other in others))
        return computed([text, *others], data, dtype=_TEXTS)

    return function


def _sets(build: Callable[..., pl.Expr]) -> Callable[..., Value]:
    def function(*lists: Value) -> Value:
        whole = [_whole(items) for items in lists]
        known = ~pl.any_horizontal(items.unknown for items in whole)
        data = build(*(items.data for items in whole)).list.unique().list.sort()
        return computed(whole, pl.when(known).then(data), dtype=_TEXTS)

    return function


def _join(items: Value, separator: Value) -> Value:
    whole = _whole(items)
    return computed([whole, separator], whole.data.list.join(separator.data))


def _contains_in_order(text: Value, items: Value) -> Value:
    whole, parts = text.frame.bind(text.data), _whole(items)
    is_single = text.frame.bind(parts.data.list.len() <= 1)
    # A pattern in data is compiled row by row, which a single part is spared.
    pattern = parts.data.list.eval(pl.element().str.escape_regex()).list.join("(?s:.*)")
    in_turn = whole.str.contains(pl.when(~is_single).then(pattern), strict=False)
    alone = whole.str.contains(parts.data.list.join(""), literal=True)
    return computed(
        [text, parts], pl.when(is_single).then(alone).otherwise(in_turn), Reason.UNDEFINED
    )


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "length": length,
    "split": _texts(lambda text, separator: text.str.split(separator)),
    "words": _texts(lambda text: text.str.extract_all(r"\S+")),
    "extract_all": _texts(lambda text, pattern: text.str.extract_all(pattern)),
    "join": _join,
    "contains_in_order": _contains_in_order,
    "unique": _sets(lambda items: items),
    "union": _sets(lambda a, b: a.list.set_union(b)),
    "intersection": _sets(lambda a, b: a.list.set_intersection(b)),
    "difference": _sets(lambda a, b: a.list.set_difference(b)),
}

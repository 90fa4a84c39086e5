"""Reads any raw column as any type of the language, lists and nested fields included."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

import polars as pl

from openassert.language.cells import unreadable_name
from openassert.language.types import NUMERIC, TEXT, Kind, Type
from openassert.records.cells.context import Cells, ColumnContext, evaluate, only_where
from openassert.records.cells.objects import (
    Digits,
    is_nested,
    parse_json,
    plain_value,
    text_series,
    to_text,
)
from openassert.records.cells.scalars import read_scalars, read_text
from openassert.records.cells.text import trimmed
from openassert.records.matching.names import folded
from openassert.records.source import RawColumn


def read_column(raw: RawColumn, type_: Type, context: ColumnContext) -> Cells:
    if isinstance(raw, pl.Series) and isinstance(raw.dtype, pl.Array):
        raw = raw.arr.to_list()
    if type_.kind == Kind.LIST:
        return _read_lists(raw, type_.item or TEXT, context)
    if type_.kind == Kind.FIELDS:
        return _read_fields(raw, type_, context)
    if isinstance(raw, pl.Series) and not (raw.dtype.is_nested() or raw.dtype == pl.Object):
        return read_scalars(raw, type_, context)
    return _read_objects(list(raw) if isinstance(raw, list) else raw.to_list(), type_, context)


def _read_objects(cells: list[object], type_: Type, context: ColumnContext) -> Cells:
    kinds = set(map(type, cells)) - {type(None)}
    texts = list(map(to_text, cells))
    text = written = evaluate(text_series(texts), lambda cell: trimmed(cell.str.normalize("NFC")))
    if type_ in NUMERIC and (forms := set(map(type, texts))) >= {Digits}:
        if str not in forms:
            context = replace(context, standard=True)
        else:
            # With an exponent, a program's number reads the same under either decimal mark.
            typed = pl.Series([type(cell) is Digits for cell in texts]) & ~text.str.contains("[eE]")
            text = (text + "e0").zip_with(typed.fill_null(False), text)
    if not kinds <= {str, Digits, bool}:
        nested = pl.Series([is_nested(plain_value(cell)) for cell in cells], dtype=pl.Boolean)
        text = only_where(~nested, text)
    values = read_text(text, type_, context).values
    return Cells(values, _misfits(written, values.is_not_null()))


def _read_lists(raw: RawColumn, item: Type, context: ColumnContext) -> Cells:
    members: RawColumn
    if isinstance(raw, pl.Series) and raw.dtype == pl.List:
        lengths, unreadable = raw.list.len(), None
        members = raw.filter(lengths > 0).explode()
    else:
        cells = _objects(raw)
        lists = [cell if isinstance(cell, list | tuple) else None for cell in cells]
        lengths = pl.Series(
            [None if cell is None else len(cell) for cell in lists], dtype=pl.UInt32
        )
        members = list(chain.from_iterable(cell for cell in lists if cell))
        unreadable = _misshapen(cells, lengths.is_not_null())
    return Cells(_regrouped(read_column(members, item, context).values, lengths), unreadable)


def _regrouped(members: pl.Series, lengths: pl.Series) -> pl.Series:
    rows = lengths.to_frame("length").with_row_index("row")
    owners = rows.filter(pl.col("length") > 0).select(pl.col("row").repeat_by("length").explode())
    lists = owners.with_columns(members=members).group_by("row").agg("members")
    filled = pl.col("members").fill_null(pl.lit([], pl.List(members.dtype)))
    joined = rows.join(lists, on="row", how="left", maintain_order="left")
    return joined.select(pl.when(pl.col("length").is_not_null()).then(filled)).to_series()


def _read_fields(raw: RawColumn, type_: Type, context: ColumnContext) -> Cells:
    found: dict[str, RawColumn] = {}
    if isinstance(raw, pl.Series) and raw.dtype == pl.Struct:
        present, unreadable = raw.is_not_null(), None
        found.update(raw.struct.unnest().to_dict())
    else:
        cells = _objects(raw)
        records = [cell if isinstance(cell, Mapping) else {} for cell in cells]
        present = pl.Series([isinstance(cell, Mapping) for cell in cells], dtype=pl.Boolean)
        unreadable = _misshapen(cells, present)
        wanted = {folded(name) for name, _ in type_.fields}
        for key in dict.fromkeys(chain.from_iterable(records)):
            if folded(str(key)) in wanted:
                found[str(key)] = [record.get(key) for record in records]
    fields: dict[str, pl.Series] = {}
    for name, inner in type_.fields:
        alike = [key for key in found if folded(key) == folded(name)]
        key = name if name in found else alike[0] if len(alike) == 1 else None
        inner_context = replace(context, header=f"{context.header}.{name}")
        read = read_column(found[key] if key else [None] * len(present), inner, inner_context)
        texts = read.unreadable
        if key is None and present.any():
            # A field that no record has was not supplied, so it must not pass for blank.
            inner_context.note("no record has this field, so it counts as unreadable")
            texts = pl.repeat("(not supplied)", len(present), eager=True)
        fields[name] = read.values
        fields[unreadable_name(name)] = no_text(len(present)) if texts is None else texts
    return Cells(only_where(present, pl.DataFrame(fields).to_struct()), unreadable)


def no_text(length: int) -> pl.Series:
    return pl.repeat(None, length, dtype=pl.String, eager=True)


def _objects(raw: RawColumn) -> list[object]:
    return list(map(parse_json, raw if isinstance(raw, list) else raw.to_list()))


def _misshapen(cells: list[object], fits: pl.Series) -> pl.Series | None:
    texts = [None if fit else to_text(cell) for cell, fit in zip(cells, fits, strict=True)]
    return _misfits(evaluate(text_series(texts), trimmed), fits)


def _misfits(text: pl.Series, fits: pl.Series) -> pl.Series | None:
    misfits = only_where(~fits, text)
    return misfits if misfits.null_count() < misfits.len() else None

"""Reads any raw column as any type of the language, lists and nested fields included."""

from dataclasses import replace

import polars as pl

from openassert.language.cells import unreadable_name
from openassert.language.types import NUMERIC, TEXT, Kind, Type
from openassert.records.cells.context import (
    Cells,
    ColumnContext,
    cells_of,
    evaluate,
    mend,
    only_where,
)
from openassert.records.cells.decimals import expand_exponents, round_written_floats, to_decimals
from openassert.records.cells.json_text import (
    JsonCells,
    as_written,
    field,
    is_array,
    is_object,
    items,
    members,
)
from openassert.records.cells.objects import from_objects
from openassert.records.cells.scalars import read_scalars, read_text
from openassert.records.cells.sizes import check_cell_sizes
from openassert.records.cells.text import trimmed
from openassert.records.matching.names import folded, spaced_alike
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
    return _read_json(_as_json(raw), type_, context)


def _as_json(raw: RawColumn) -> JsonCells:
    return raw if isinstance(raw, JsonCells) else from_objects(raw.to_list())


def _read_json(raw: JsonCells, type_: Type, context: ColumnContext) -> Cells:
    check_cell_sizes([raw.text], context.file)
    written = context.blanked(evaluate(as_written(raw.text), trimmed))
    if type_ not in NUMERIC:
        scalars = only_where(raw.text.str.contains(r'^(?:["tf]|-?[0-9])'), written)
        return cells_of(written, read_text(scalars, type_, context).values)
    # A program's number has a decimal point, whatever the strings beside it have.
    plain = only_where(raw.text.str.contains("^-?[0-9]"), written)
    plain = mend(plain, plain.str.contains("[eE]"), expand_exponents)
    if not raw.exact:
        plain = round_written_floats(plain)
    strings = only_where(raw.text.str.starts_with('"'), written)
    if strings.count():
        plain = plain.fill_null(read_text(strings, type_, context).values.cast(pl.String))
    return cells_of(written, to_decimals(plain, whole=type_.kind == Kind.INTEGER))


def _read_lists(raw: RawColumn, item: Type, context: ColumnContext) -> Cells:
    flat: RawColumn
    if isinstance(raw, pl.Series) and raw.dtype == pl.List:
        lengths, unreadable = raw.list.len(), None
        flat = raw.filter(lengths > 0).explode()
    else:
        cells = _spelt_out(raw)
        arrays = only_where(is_array(cells.text), cells.text)
        lists, unreadable = items(arrays), cells_of(cells.text, arrays).unreadable
        lengths = lists.list.len()
        flat = JsonCells(lists.filter(lengths > 0).explode(), cells.exact)
    return Cells(_regrouped(read_column(flat, item, context).values, lengths), unreadable)


def _regrouped(flat: pl.Series, lengths: pl.Series) -> pl.Series:
    rows = lengths.to_frame("length").with_row_index("row")
    owners = rows.filter(pl.col("length") > 0).select(pl.col("row").repeat_by("length").explode())
    lists = owners.with_columns(members=flat).group_by("row").agg("members")
    filled = pl.col("members").fill_null(pl.lit([], pl.List(flat.dtype)))
    joined = rows.join(lists, on="row", how="left", maintain_order="left")
    return joined.select(pl.when(pl.col("length").is_not_null()).then(filled)).to_series()


def _read_fields(raw: RawColumn, type_: Type, context: ColumnContext) -> Cells:
    found: dict[str, RawColumn] = {}
    if isinstance(raw, pl.Series) and raw.dtype == pl.Struct:
        present, unreadable = raw.is_not_null(), None
        found.update(raw.struct.unnest().to_dict())
    else:
        cells = _spelt_out(raw)
        present = is_object(cells.text)
        objects = only_where(present, cells.text)
        pairs, unreadable = members(objects), cells_of(cells.text, objects).unreadable
        wanted = {folded(name): name for name, _ in type_.fields}
        keys = {key: wanted[folded(key)] for key in pairs["key"].unique() if folded(key) in wanted}
        # Where records differ in a key's case, none must pass for blank.
        keys = {key: name if spaced_alike(key, name) else key for key, name in keys.items()}
        pairs = pairs.with_columns(pl.col("key").replace(keys))
        for written in set(keys.values()):
            found[written] = JsonCells(field(pairs, written, len(present)), cells.exact)
    no_text = pl.repeat(None, len(present), dtype=pl.String, eager=True)
    fields: dict[str, pl.Series] = {}
    for name, inner in type_.fields:
        alike = [key for key in found if folded(key) == folded(name)]
        key = name if name in found else alike[0] if len(alike) == 1 else None
        inner_context = replace(context, header=f"{context.header}.{name}")
        read = read_column(found[key] if key else no_text, inner, inner_context)
        texts = read.unreadable
        if key is None and present.any():
            # A field that no record has was not supplied, so it must not pass for blank.
            inner_context.note("no record has this field, so it counts as unreadable")
            texts = pl.repeat("(not supplied)", len(present), eager=True)
        fields[name] = read.values
        fields[unreadable_name(name)] = no_text if texts is None else texts
    return Cells(only_where(present, pl.DataFrame(fields).to_struct()), unreadable)


def _spelt_out(raw: RawColumn) -> JsonCells:
    """Return cells as JSON, where a list or an object may also be spelt out in a string."""
    if isinstance(raw, pl.Series) and raw.dtype == pl.String:
        return JsonCells(evaluate(raw, trimmed))
    cells = _as_json(raw)
    return JsonCells(evaluate(as_written(cells.text), trimmed), cells.exact)

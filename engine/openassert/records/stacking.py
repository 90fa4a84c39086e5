"""Joins the frames of several files into one, losing no digit."""

from collections.abc import Sequence

import polars as pl

from openassert.language.cells import FILE, ROW, negated_name, unreadable_name
from openassert.language.types import MAX_DIGITS
from openassert.records.parts import currency_name, written_name


def stack(
    frames: Sequence[pl.LazyFrame], names: Sequence[str], supplied: Sequence[str]
) -> pl.LazyFrame:
    schemas = [frame.collect_schema() for frame in frames]
    beside = (str, unreadable_name, negated_name, currency_name, written_name)
    wanted = [named(column) for column in supplied for named in beside]
    dtypes = {
        name: _widest([schema[name] for schema in schemas if name in schema])
        for name in wanted
        if any(name in schema for schema in schemas)
    }
    files = pl.Enum(list(dict.fromkeys(names)))
    aligned = [
        frame.select(
            *(_as(name, dtype, schema) for name, dtype in dtypes.items()),
            pl.lit(file, files).alias(FILE),
            ROW,
        )
        for frame, schema, file in zip(frames, schemas, names, strict=True)
    ]
    return aligned[0] if len(aligned) == 1 else pl.concat(aligned)


def _as(name: str, dtype: pl.DataType, schema: pl.Schema) -> pl.Expr:
    if name not in schema:
        return pl.lit(False if name.endswith(negated_name("")) else None, dtype).alias(name)
    return pl.col(name) if schema[name] == dtype else pl.col(name).cast(dtype)


def _widest(dtypes: Sequence[pl.DataType]) -> pl.DataType:
    if all(dtype == dtypes[0] for dtype in dtypes):
        return dtypes[0]
    if lists := [dtype for dtype in dtypes if isinstance(dtype, pl.List)]:
        return pl.List(_widest([pl.Schema({"item": dtype.inner})["item"] for dtype in lists]))
    if structs := [
        pl.Schema(dtype.to_schema()) for dtype in dtypes if isinstance(dtype, pl.Struct)
    ]:
        return pl.Struct(
            {name: _widest([fields[name] for fields in structs]) for name in structs[0]}
        )
    decimals = [dtype for dtype in dtypes if isinstance(dtype, pl.Decimal)]
    if len(decimals) < len(dtypes):
        return pl.String()
    scale = max(dtype.scale for dtype in decimals)
    digits = scale + max((dtype.precision or MAX_DIGITS) - dtype.scale for dtype in decimals)
    return pl.Decimal(digits, scale) if digits <= MAX_DIGITS else pl.String()

"""Opens frames that are already typed: polars, Arrow and pandas."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import polars as pl

from openassert.errors import UsageError
from openassert.records.cells.objects import from_objects
from openassert.records.formats.json_records import Fields
from openassert.records.source import Heading, Objects, Opened, RawColumn, Scan, numbered_from_one


def open_frame(frame: Any) -> Opened:
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return open_scan(frame.lazy(), "polars")
    # Known by name, so that neither library is imported here.
    kinds = {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(frame).__mro__}
    if ("pandas", "DataFrame") in kinds:
        return _open_pandas(frame)
    if hasattr(frame, "__arrow_c_stream__") and not isinstance(frame, pl.Series):
        return open_scan(pl.DataFrame(frame).lazy(), "arrow")
    raise UsageError(
        f"An input of type {type(frame).__name__} cannot be read. "
        "Give a path, or a polars, pandas or Arrow frame."
    )


def open_scan(frame: pl.LazyFrame, form: str) -> Opened:
    columns = [
        column
        for position, (name, dtype) in enumerate(frame.collect_schema().items())
        # By position, since polars takes a name such as `^a$` or `*` for a pattern.
        for column in _with_fields(name, pl.nth(position), dtype)
    ]
    heading = Heading(tuple(name for name, _, _ in columns))
    by_header = {name: column[1:] for name, column in zip(heading.names, columns, strict=True)}
    rows = frame.select(pl.len()).collect().item()
    return Opened(Scan(frame, by_header, rows), heading, {"format": form})


def _with_fields(
    name: str, column: pl.Expr, dtype: pl.DataType
) -> Iterator[tuple[str, pl.Expr, pl.DataType]]:
    yield name, column, dtype
    if isinstance(dtype, pl.Struct):
        for position, (field, inner) in enumerate(pl.Schema(dtype.to_schema()).items()):
            yield from _with_fields(f"{name}.{field}", column.struct[position], inner)


def _open_pandas(frame: Any) -> Opened:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    headers: list[str] = []
    columns: list[Callable[[], RawColumn]] = []
    for position, name in enumerate(frame.columns):
        column = frame.iloc[:, position]
        headers.append(str(name))
        columns.append(partial(_from_pandas, column))
        if str(column.dtype) == "object" and any(isinstance(cell, Mapping) for cell in column):
            fields = Fields(from_objects({str(name): cell} for cell in _objects(column)))
            # The first of these fields is the column itself.
            headers += fields.names[1:]
            columns += (partial(fields.column, place) for place in range(1, len(fields.names)))
    rows = numbered_from_one(len(frame))
    content = Objects(lambda place: columns[place](), rows)
    return Opened(content, Heading(tuple(headers)), {"format": "pandas"})


def _from_pandas(column: Any) -> RawColumn:
    """Convert without pyarrow. NaN is how pandas writes a missing value, so it is blank here."""
    if zone := getattr(column.dtype, "tz", None):
        instants = _from_pandas(column.dt.tz_convert(None))
        if isinstance(instants, pl.Series) and (key := getattr(zone, "key", None)):
            return instants.dt.replace_time_zone("UTC").dt.convert_time_zone(key)
    elif type(column.dtype).__module__.startswith("numpy") and column.dtype.kind in "biufmM":
        if column.dtype.kind in "mM":
            column = column.dt.as_unit("us")
        return pl.Series(column.to_numpy(), nan_to_null=True)
    return from_objects(_objects(column))


def _objects(column: Any) -> list[object]:
    cells = zip(column.tolist(), column.isna().tolist(), strict=True)
    return [None if missing else cell for cell, missing in cells]

"""Fixtures that write a small file and read it as one table."""

from dataclasses import dataclass

import polars as pl
import pytest

from openassert.language.cells import ROW, unreadable_name
from openassert.language.schema import ColumnSchema, TableSchema
from openassert.language.types import CELL_TYPES
from openassert.records import ReadOptions, TypedTable, assign, open_sources, read_table


def make_table(columns, name="t", **details):
    """Build a table from "id:text amount:money", or from a list of such words and columns."""
    specs = columns.split() if isinstance(columns, str) else columns
    return TableSchema(name, tuple(map(_column, specs)), **details)


def _column(spec):
    if isinstance(spec, ColumnSchema):
        return spec
    name, _, kind = spec.partition(":")
    return ColumnSchema(name, CELL_TYPES[kind or "text"])


@dataclass
class Result:
    table: TypedTable

    def __post_init__(self):
        self.frame = self.table.frame.collect()
        self.report = self.table.inputs[0]
        self.rows = self.frame[ROW].to_list()
        self.set_aside = {aside.row: aside.reason for aside in self.report.set_aside}
        self.notes = " ".join(note for report in self.table.inputs for note in report.notes)

    def __getitem__(self, column):
        """Return a column as text, with None for a blank cell and "?" for an unreadable one."""
        values = self.frame[column].to_list()
        marks = self.frame.get_column(unreadable_name(column), default=None)
        marks = [None] * len(values) if marks is None else marks.to_list()
        assert all(value is None or mark is None for value, mark in zip(values, marks, strict=True))
        exact = self.frame.schema[column] == pl.Decimal
        texts = [v if v is None else format(v, "f") if exact else str(v) for v in values]
        return [text if mark is None else "?" for text, mark in zip(texts, marks, strict=True)]


@pytest.fixture
def table():
    return make_table


@pytest.fixture
def write(tmp_path):
    def write(content, name="t.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    def read(data, columns, *, name="t.csv", timezone="UTC", key=(), **options):
        schema, options = make_table(columns, key=key), ReadOptions(**options)
        sources = open_sources(
            write(data, name) if isinstance(data, str | bytes) else data, options
        )
        sources = assign(sources, [schema], options).by_table["t"]
        return Result(read_table(sources, schema, options, timezone))

    return read


@pytest.fixture
def cells(read):
    def cells(kind, *texts, **options):
        """Read the texts as one column of a CSV file."""
        lines = "".join(f"r{number}\t{text}\n" for number, text in enumerate(texts))
        return read(f"id\tv\n{lines}", f"id v:{kind}", **options)["v"]

    return cells

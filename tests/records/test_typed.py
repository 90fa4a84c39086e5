import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import polars as pl
import pytest

from openassert.language.cells import FILE, ROW
from openassert.language.schema import ColumnSchema
from openassert.language.types import MONEY, TEXT, Kind, Type, list_of
from openassert.records import table_from_rows

LEDGER = Type(Kind.FIELDS, fields=(("amount", MONEY), ("code", TEXT)))
NESTED = [ColumnSchema("tags", list_of(MONEY)), ColumnSchema("ledger", LEDGER)]
NOON = datetime(2026, 3, 14, 12)


def test_parquet_stays_a_plain_scan_with_its_own_decimals(read, tmp_path):
    path = tmp_path / "claims [1]*.parquet".replace("*", "" if sys.platform == "win32" else "*")
    amounts = pl.Series(["1.50"]).cast(pl.Decimal(18, 2))
    pl.DataFrame({"id": [" a "], "amount": amounts, "day": [NOON.date()]}).write_parquet(path)
    result = read(path, "id amount:money day:date")
    assert result.frame.schema == {
        "id": pl.String,
        "amount": pl.Decimal(18, 2),
        "day": pl.Date,
        FILE: pl.Enum([path.name]),
        ROW: pl.UInt32,
    }
    assert (result["id"], result.rows) == (["a"], [1])
    assert "Parquet SCAN" in result.table.frame.explain()


@pytest.mark.parametrize(
    ("values", "kind", "wanted"),
    [
        (pl.Series([7, None]), "text", ["7", None]),
        (pl.Series([123.0, 1.5, 2.0**60, float("nan")]), "text", ["123", "1.5", "?", "?"]),
        (pl.Series(["a", " "], dtype=pl.Categorical), "text", ["a", None]),
        (pl.Series(["1.5"], dtype=pl.Enum(["1.5"])), "money", ["1.5"]),
        (pl.Series([b"ab"]), "text", ["ab"]),
        (pl.Series([None, None]), "money", [None, None]),
        (pl.Series([None]), "timestamp", [None]),
        (pl.Series([2**63 - 1]), "integer", [str(2**63 - 1)]),
        (pl.Series([0.1], dtype=pl.Float32), "money", ["0.1"]),
        (pl.Series([3.0, 3.5]), "integer", ["3", "?"]),
        (pl.Series([Decimal("3.000"), Decimal("3.500")]), "integer", ["3", "?"]),
        (pl.Series([Decimal("1.5"), Decimal("1e-18")]), "money", ["1.5", "?"]),
        (pl.Series([True]), "money", ["?"]),
        (pl.Series([1, 0, 2]), "boolean", ["True", "False", "?"]),
        (pl.Series([20260314]), "date", ["2026-03-14"]),
        (pl.Series(["14/03/2026", "x"]), "date", ["2026-03-14", "?"]),
        (pl.Series([NOON]), "date", ["2026-03-14"]),
        (pl.Series([0, 2**31 - 1], dtype=pl.Int32).cast(pl.Date), "date", ["1970-01-01", "?"]),
        (pl.Series([2**62]).cast(pl.Datetime("ms")), "timestamp", ["?"]),
        (pl.Series([NOON]), "timestamp", ["2026-03-14 11:00:00+00:00"]),
        (pl.Series([datetime(2025, 10, 26, 2, 30)]), "timestamp", ["?"]),
        (pl.Series([NOON.date()]), "timestamp", ["2026-03-13 23:00:00+00:00"]),
        (
            pl.Series([NOON]).dt.cast_time_unit("ns").dt.replace_time_zone("Asia/Tokyo"),
            "timestamp",
            ["2026-03-14 03:00:00+00:00"],
        ),
        (pl.Series([timedelta(hours=1)], dtype=pl.Duration("ms")), "duration", ["1:00:00"]),
        (pl.Series([timedelta(hours=1)], dtype=pl.Duration("ns")), "duration", ["1:00:00"]),
        (pl.Series([[1], None]), "text", ["?", None]),
    ],
)
def test_a_dtype_is_brought_to_the_books_type(read, values, kind, wanted):
    frame = pl.DataFrame({"v": values, "id": range(len(values))})
    result = read(frame.lazy(), f"id v:{kind}", timezone="Europe/Berlin")
    assert result["v"] == wanted
    assert result.rows == list(range(1, len(values) + 1))


def test_json_numbers_keep_their_digits_and_may_change_type(read):
    lines = '{"v": 9007199254740993.01}\n\n{"v": "1.50"}\n{"v": [1]}\n{"w": 1}\n{"v": NaN}\n'
    result = read(lines, "v:money", name="t.jsonl")
    assert result["v"] == ["9007199254740993.01", "1.50", "?", None, "?"]
    assert result.rows == [1, 3, 4, 5, 6]


def test_a_json_number_has_a_decimal_point_whatever_the_text_beside_it(read):
    assert read('[{"v": 1.234}]', "v:money", name="t.json")["v"] == ["1.234"]
    assert read('[{"v": 1.234}, {"v": "2,5"}]', "v:money", name="t.json")["v"] == ["1.234", "2.500"]


def test_lists_and_fields_are_read_alike_from_every_format(read):
    records = [
        {"id": 1, "tags": ["1.5", "x", None], "ledger": {"amount": "2.5", "code": " a "}},
        {"id": 2, "tags": [], "ledger": {"amount": "n/a", "code": None}},
        {"id": 3, "tags": None, "ledger": None},
    ]
    frame = pl.DataFrame(records)
    columns = [*NESTED, "ledger_amount:money"]
    for result in (read(frame, columns), read(frame.write_ndjson(), columns, name="t.jsonl")):
        assert result.frame["tags"].to_list() == [[Decimal("1.5"), None, None], [], None]
        ledger = result.frame["ledger"]
        assert ledger.is_null().to_list() == [False, False, True]
        assert ledger.struct["code"].to_list() == ["a", None, None]
        assert ledger.struct["amount#unreadable"].to_list() == [None, "n/a", None]
        assert result["ledger_amount"] == ["2.5", "?", None]


def test_a_list_in_csv_is_json_text(read):
    result = read('id,tags\na,"[1, 2.50]"\nb,1;2\nc,\n', NESTED)
    assert result.frame["tags"].to_list() == [[Decimal(1), Decimal("2.5")], None, None]
    assert result["tags"][1:] == ["?", None]


def test_a_field_that_no_record_has_does_not_pass_for_blank(read):
    result = read('{"ledger": {"code": "a"}}', NESTED, name="t.jsonl")
    assert result.frame["ledger"].struct["amount#unreadable"].null_count() == 0


def test_a_nested_key_may_change_case_between_records(read):
    result = read('{"ledger": {"code": "a"}}\n{"ledger": {"Code": "b"}}', NESTED, name="t.jsonl")
    assert result.frame["ledger"].struct["code"].to_list() == ["a", "b"]


def test_pandas_and_arrow_frames(read):
    pandas, arrow = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    frame = pandas.DataFrame(
        {
            "id": ["a", None],
            "amount": [0.1 + 0.2, float("nan")],
            "mixed": [Decimal("1.15"), "n/a"],
            "at": pandas.to_datetime([NOON, None]).tz_localize("Asia/Tokyo"),
            "n": pandas.array([1, None], dtype="Int64"),
            "ledger": [{"amount": 2.5}, None],
        }
    ).set_index("id")
    result = read(frame, "id amount:money mixed:money at:timestamp n:integer ledger_amount:money")
    assert [result[name] for name in result.table.supplied] == [
        ["a", None],
        ["0.3", None],
        ["1.15", "?"],
        ["2026-03-14 03:00:00+00:00", None],
        ["1", None],
        ["2.5", None],
    ]
    assert read(arrow.table({"id": [1, 2]}), "id")["id"] == ["1", "2"]


def test_pandas_needs_no_pyarrow():
    pytest.importorskip("pandas")
    script = """
import sys
sys.modules["pyarrow"] = None
from openassert.language.schema import ColumnSchema, TableSchema
from openassert.language.types import TEXT
from openassert.records import ReadOptions, open_sources, read_table
assert "pandas" not in sys.modules
import pandas
frame = pandas.DataFrame({"a": ["x"], "b": [1], "c": pandas.Categorical(["y"])})
table = TableSchema("t", tuple(ColumnSchema(name, TEXT) for name in "abc"))
read = read_table(open_sources(frame, ReadOptions()), table, ReadOptions(), "UTC")
assert read.frame.collect().row(0)[:3] == ("x", "1", "y")
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_inline_rows_are_iso_and_never_stop(table):
    schema = table(["amount:money", "day:date", "at:timestamp", "absent", *NESTED])
    rows = [{"amount": "1.234", "day": "2026-01-02", "at": "2026-01-02 03:00", "tags": ["1"]}]
    typed = table_from_rows(rows + [{"amount": "x", "day": "01/02/2026"}] * 6, schema, "UTC")
    frame = typed.frame.collect()
    assert typed.supplied == ("amount", "day", "at", "tags")
    first = (Decimal("1.234"), date(2026, 1, 2), datetime(2026, 1, 2, 3, tzinfo=UTC), [1])
    assert frame.select(typed.supplied).row(0) == first
    assert frame["amount#unreadable"].count() == frame["day#unreadable"].count() == 6


def test_with_no_inline_rows_every_column_is_supplied(table):
    schema = table(["a", "b:money", "c:date", "d:timestamp", "e:duration", "f:boolean", *NESTED])
    typed = table_from_rows([], schema, "UTC")
    frame = typed.frame.collect()
    assert (len(typed.supplied), frame.height) == (8, 0)
    assert frame.dtypes[:3] == [pl.String, pl.Decimal(18, 0), pl.Date]
    assert table_from_rows([{}, {}], schema, "UTC").frame.collect()[ROW].to_list() == [1, 2]

"""Values that stand for no value, serial dates, and other cells that are not what they seem."""

from datetime import date

import polars as pl
import pytest

from openassert.errors import InputError, LimitError, UsageError
from openassert.language.schema import ColumnSchema
from openassert.language.types import DATE, MONEY, Kind, Type
from openassert.records import table_from_rows


@pytest.mark.parametrize(
    ("kind", "placeholder", "texts", "expected"),
    [
        ("date", "19000101", ["19000101", "1900-01-01", "20260314"], [None, None, "2026-03-14"]),
        ("date", "0000-00-00", ["0000-00-00"] * 6 + ["x"], [None] * 6 + ["?"]),
        ("timestamp", "19000101", ["1900-01-01 00:00:00"], [None]),
        ("money", "-1", ["-1.00", "(1)", "1.50"], [None, None, "1.50"]),
        ("money", "1.000", ["1.000", "1,00", "1000,00"], [None, "1.00", None]),
        ("text", "0", ["0", "00"], [None, "00"]),
    ],
)
def test_a_placeholder_is_blank(cells, kind, placeholder, texts, expected):
    assert cells(kind, *texts, placeholders={"t.v": [placeholder]}) == expected


@pytest.mark.parametrize(
    "data",
    [
        pl.DataFrame({"v": [date(1900, 1, 1), date(2026, 3, 14)]}),
        pl.DataFrame({"v": [19000101, 20260314]}),
        pl.DataFrame({"v": [0.0, 20260314.0]}),
        '{"v": 0}\n{"v": "2026-03-14"}\n',
    ],
)
def test_a_books_placeholders_hold_in_typed_sources(read, data):
    column = ColumnSchema("v", DATE, placeholders=("19000101", "0"))
    assert read(data, [column])["v"] == [None, "2026-03-14"]


def test_a_books_placeholders_hold_in_its_own_tests(table):
    schema = table([ColumnSchema("v", DATE, placeholders=("19000101",))])
    typed = table_from_rows([{"v": date(1900, 1, 1)}], schema, "UTC")
    assert typed.frame.collect()["v"].to_list() == [None]


def test_a_placeholder_for_no_column_is_refused(read):
    with pytest.raises(UsageError, match=r"--placeholder t\.dya: .* no column dya"):
        read("day\n2026-03-14\n", "day:date", placeholders={"t.dya": ["0"]})


@pytest.mark.parametrize("text", ["1900-01-01", "0000-00-00"])
def test_a_likely_placeholder_is_pointed_out(read, text):
    data = "day\n" + f"{text}\n2026-03-14\n" * 3
    assert f"--placeholder t.day={text}" in read(data, "day:date").notes
    assert read(data, "day:date", placeholders={"t.day": [text]}).notes == ""


def test_a_column_of_undeclared_placeholders_names_the_flag(cells):
    with pytest.raises(InputError, match=r"--placeholder t\.v=00000000"):
        cells("date", *["00000000"] * 6)


def test_serial_numbers_are_dates(cells, read):
    assert cells("date", "46095", "46095.5", "20260315") == ["2026-03-14"] * 2 + ["2026-03-15"]
    assert cells("timestamp", "46095,5") == ["2026-03-14 12:00:00+00:00"]
    for numbers in ([46095], [46095.25]):
        assert read(pl.DataFrame({"v": numbers}), "v:date")["v"] == ["2026-03-14"]


@pytest.mark.parametrize(
    "texts",
    [
        ["40326", "50326"],
        ["41526", "42026"],
        ["46095", "140326"],
        ["46095", "120.50", "7"],
        ["12345"],
    ],
)
def test_other_numbers_are_not_taken_for_serials(cells, texts):
    assert cells("date", *texts) == ["?"] * len(texts)


def test_a_serial_must_suit_the_dates_beside_it(cells):
    assert cells("date", "2026-03-14", "36000") == ["2026-03-14", "?"]
    # 3 January and 3 February, which were 1 and 2 March before a spreadsheet converted them.
    assert cells("date", "13/03/2026", "46025", "46056") == ["2026-03-13", "?", "?"]


@pytest.mark.parametrize(
    "text",
    [
        "1er mars 2026",
        "1. März 2026",
        "Sonntag, 1. Maerz 2026",
        "1 de marzo del 2026",
        "1º de março de 2026",
        "01/mar/2026",
    ],
)
def test_months_have_names_in_several_languages(cells, text):
    assert cells("date", text) == ["2026-03-01"]


def test_yes_and_no_have_initials_in_several_languages(cells):
    assert cells("boolean", "S", "O", "J", "N", "Não") == ["True"] * 3 + ["False"] * 2
    assert cells("boolean", "x", "o") == ["True", "?"]


@pytest.mark.parametrize("form", ["id,v\na,{}\n", '{{"v": "{}"}}\n'])
def test_a_huge_cell_is_refused(read, form):
    with pytest.raises(LimitError, match="1,000,000 bytes"):
        read(form.format("x" * 1_000_001), "v")


def test_a_field_may_be_flat_in_some_records_and_nested_in_others(read):
    data = (
        '{"ledger_amount": 1}\n{"ledger": {"amount": 2}}\n{"id": 3}\n'
        '{"ledger_amount": 4, "ledger": {"amount": 5}}\n'
    )
    assert read(data, "ledger_amount:money")["ledger_amount"] == ["1", "2", None, "?"]
    nested = ColumnSchema("ledger", Type(Kind.FIELDS, fields=(("amount", MONEY),)))
    assert read(data, [nested])["ledger"][0] == "?"


@pytest.mark.parametrize("data", ["v\nA\u00a0B\n", '{"v": "A\\u00a0B"}\n'])
def test_a_no_break_space_is_a_space(read, data):
    assert read(data, "v")["v"] == ["A B"]

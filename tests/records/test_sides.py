"""Debits and credits, as two columns or as an indicator."""

import polars as pl
import pytest

from openassert.errors import InputError, UsageError
from openassert.language.cells import negated_name
from openassert.language.schema import ColumnSchema
from openassert.language.types import MONEY
from openassert.records import ReadOptions, fit, open_sources

COLUMNS = "id amount:money"


@pytest.mark.parametrize(
    "headers",
    [
        "Debit;Credit",
        "Débit;Crédit",
        "Soll;Haben",
        "Debe;Haber",
        "Débito (R$);Crédito (R$)",
        "Paid out;Paid in",
        "Withdrawals;Deposits",
        "Debit Amount;Credit Amount",
    ],
)
def test_two_columns_are_debit_minus_credit(read, headers):
    result = read(f"id;{headers}\na;5.50;\nb;-;2\nc;;\nd;1;oops\ne;0;3\nf;4;1\n", COLUMNS)
    assert result["amount"] == ["5.50", "-2.00", None, "?", "-3.00", "3.00"]
    assert result.report.columns["amount"] == headers.replace(";", " - ")
    assert result.frame.columns == ["id", "amount", "amount#unreadable", "#file", "#row"]


def test_a_pair_counts_as_a_required_column(write, table):
    schema = table(["id", ColumnSchema("amount", MONEY, required=True)])
    sources = open_sources(write("id,Debit,Credit\na,1,\n"), ReadOptions())
    assert fit(sources, [schema], ReadOptions()).fits


@pytest.mark.parametrize("columns", ["id amount:money tax:money", "id tax:money net:money"])
def test_a_pair_feeds_no_column_that_may_not_be_meant(read, columns):
    result = read("id,amount,Debit,Credit\na,9,1,\n", columns)
    assert "tax" not in result.table.supplied


def test_a_pair_may_be_mapped(read):
    mapping = {"t.amount.debit": "Out", "t.amount.credit": "In"}
    assert read("id,Out,In\na,5,2\n", COLUMNS, mapping=mapping)["amount"] == ["3"]
    with pytest.raises(UsageError, match=r"both t\.amount\.debit and t\.amount\.credit"):
        read("id,Out,In\na,5,2\n", COLUMNS, mapping={"t.amount.debit": "Out"})


def test_accounts_headed_debit_and_credit_stop_the_run(read):
    with pytest.raises(InputError, match="may be accounts"):
        read("id;Soll;Haben;Betrag\na;1200;4940;5,00\nb;1000;8400;7,00\n", COLUMNS)


@pytest.mark.parametrize("rows", ["a,-5,\nb,,2\nc,-1,\n", "a,5,\nb,,-2\nc,1,\n"])
def test_a_side_that_always_carries_a_minus_is_not_turned_twice(read, rows):
    assert read(f"id,Debit,Credit\n{rows}", COLUMNS)["amount"] == ["5", "-2", "1"]


def test_typed_sources_have_sides_too(read):
    frame = pl.DataFrame({"id": ["a", "b"], "debit": [1.5, None], "credit": [None, 2]})
    assert read(frame, COLUMNS)["amount"] == ["1.5", "-2.0"]
    frame = pl.DataFrame({"id": ["a", "b"], "amount": [1, 2], "D/C": ["D", "C"]})
    assert read(frame, COLUMNS)["amount"] == ["1", "-2"]


@pytest.mark.parametrize(
    ("header", "debit", "credit"),
    [
        ("D/C", "D", "C"),
        ("DR/CR", "dr", "cr"),
        ("Soll/Haben-Kennzeichen", "S", "H"),
        ("Debit/Credit", "Debit", "Credit"),
        ("Sens", "+1", "-1"),
    ],
)
def test_an_indicator_makes_credits_negative(read, header, debit, credit):
    rows = f"a,5,{debit}\nb,2,{credit}\nc,3,\nd,4,X\ne,,{credit}\n"
    result = read(f"id,amount,{header}\n{rows}", COLUMNS)
    assert result["amount"] == ["5", "-2", "?", "?", None]
    assert result.frame[negated_name("amount")].to_list() == [False, True, False, False, False]
    assert result.report.columns["amount.sign"] == header


def test_a_mapped_amount_is_left_as_written_until_its_sign_is_mapped(read):
    data, mapping = "id,Net,D/C\na,5,D\nb,2,C\n", {"t.amount": "Net"}
    result = read(data, COLUMNS, mapping=mapping)
    assert result["amount"] == ["5", "2"]
    assert "t.amount.sign=D/C" in result.notes
    assert read(data, COLUMNS, mapping=mapping | {"t.amount.sign": "D/C"})["amount"] == ["5", "-2"]


@pytest.mark.parametrize(
    ("header", "columns", "mapping"),
    [
        ("dc", f"{COLUMNS} dc", {}),
        ("dc", COLUMNS, {"t.amount.sign": ""}),
        ("Type", COLUMNS, {}),
        ("Card", COLUMNS, {}),
    ],
)
def test_an_indicator_is_not_applied_against_the_book_or_on_a_guess(read, header, columns, mapping):
    result = read(f"id,amount,{header}\na,5,Debit\nb,2,Credit\n", columns, mapping=mapping)
    assert result["amount"] == ["5", "2"]


def test_signed_amounts_are_not_turned(read):
    result = read("id,amount,D/C\na,5,D\nb,-2,C\nc,-3,\n", COLUMNS)
    assert result["amount"] == ["5", "-2", "-3"]
    assert negated_name("amount") not in result.frame.columns


def test_turned_signs_are_marked_across_files(read, write):
    files = [write("id,amount\na,-5\n", "a.csv"), write("id,amount,S/H\nb,2,H\n", "b.csv")]
    result = read(files, COLUMNS)
    assert result["amount"] == ["-5", "-2"]
    assert result.frame[negated_name("amount")].to_list() == [False, True]


@pytest.mark.parametrize("total", ["17.75", "13.25"])
def test_a_total_beside_an_indicator_is_as_written_or_net(read, total):
    result = read(f"id,amount,D/C\na,10.50,D\nb,2.25,C\nc,5.00,D\nTotal,{total},\n", COLUMNS)
    assert result["amount"] == ["10.50", "-2.25", "5.00"]
    assert [printed.agrees for printed in result.report.printed_totals] == [True]


def test_an_indicator_of_unknown_words_is_noted(read):
    result = read("id,amount,Debit/Credit\na,5,0\nb,2,1\n", COLUMNS)
    assert result["amount"] == ["5", "2"]
    assert "turns no sign" in result.notes

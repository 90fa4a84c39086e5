"""Files that invite a wrong reading get the right one, a note or a stop."""

import datetime as dt
import gzip
import io

import pytest
import xlsxwriter

from openassert.errors import InputError
from openassert.language.schema import ColumnSchema
from openassert.language.types import MONEY
from records.workbook_files import xlsx

BY_ROW = [ColumnSchema("v", MONEY, currency_column="currency"), "currency"]


@pytest.mark.parametrize("columns", ["v:money", "v:money other"])
@pytest.mark.parametrize("code", ["4400.10", "10.30", "12,13"])
def test_a_code_does_not_decide_the_decimal_mark(read, columns, code):
    with pytest.raises(InputError, match=r'column "v".*--decimal'):
        read(f"v;other\n1.200;{code}\n2.500;{code}\n", columns)


def test_a_list_of_lines_does_not_make_thousands_decimals(read):
    assert read('v,Lines\n"1,200","12,13"\n300,14\n', "v:money")["v"] == ["1200", "300"]


@pytest.mark.parametrize("code", ["30-12-34", "01-20-4100"])
def test_a_code_does_not_decide_the_order_of_dates(read, code):
    with pytest.raises(InputError, match=r'column "v".*--dates'):
        read(f"v,other\n03-02-2026,{code}\n", "v:date other")


def test_dates_with_another_separator_are_no_witness(read):
    with pytest.raises(InputError, match="--dates"):
        read("a,b\n03/02/2026,15.03.2026\n", "a:date b:date")


def test_the_layout_names_the_witness(read):
    text = "a;b;net;Tax\n01/02/2026;02/25/2026 10:30;1.200;12,50\n"
    result = read(text, "a:date b:timestamp net:money tax:number")
    assert (result["a"], result["net"]) == (["2026-01-02"], ["1200"])
    layout = result.report.layout
    assert (layout["a.dates_from"], layout["net.decimal_from"]) == ("b", "Tax")


@pytest.mark.parametrize(
    "headers", [("Amount GBP", "Amount USD"), ("Amount (£)", "Sum US$"), ("net_gbp", "NetUsd")]
)
def test_a_currency_in_the_header_marks_the_files_amounts(read, write, headers):
    files = [write(f"{headers[0]}\n5\n6\n", "a.csv"), write(f"{headers[1]}\n$7\n", "b.csv")]
    by_row = [ColumnSchema("v", MONEY, currency_column="currency", aka=headers), "currency"]
    assert read(files, by_row)["currency"] == ["GBP", "GBP", "USD"]
    result = read(files, [ColumnSchema("v", MONEY, aka=headers)])
    assert result["v"] == ["5", "6", "?"]
    assert "several currencies (GBP, USD)" in result.notes
    dollars = [ColumnSchema("v", MONEY, currency_code="USD", aka=headers)]
    assert read(files, dollars)["v"] == ["?", "?", "7"]


@pytest.mark.parametrize("header", ["Amount USD", "AMOUNT$", "Second try"])
def test_a_header_that_agrees_changes_nothing(read, header):
    dollars = [ColumnSchema("v", MONEY, currency_code="USD", aka=(header,))]
    result = read(f"{header}\n$5\n6\n", dollars)
    assert (result["v"], result.notes) == (["5", "6"], "")


def test_date_cells_that_a_spreadsheet_swapped_are_unreadable(read):
    def dates(*cells):
        rows = [["id", "v"], *([f"r{number}", cell] for number, cell in enumerate(cells))]
        return read(xlsx(rows), "id v:date", name="t.xlsx")

    early = [dt.date(2026, month, 3) for month in (2, 3, 11)]
    result = dates(*early, "13/03/2026")
    assert result["v"] == ["?", "2026-03-03", "?", "2026-03-13"]
    assert "swapped their days and months" in result.notes
    assert "?" not in dates(*early, dt.date(2026, 3, 14), "13/03/2026")["v"]
    assert "?" not in dates(*early, "12/03/2026", "13/03/2026")["v"]


def test_a_column_that_marks_only_debits_is_noted(read):
    assert "only debits are marked" in read("v\n500.00\n200.00 DR\n", "v:money").notes
    assert read("v\n0.00\n200.00 DR\n", "v:money").notes == ""
    assert read("v\n500\n200 IDR\n", "v:money").notes == ""


@pytest.mark.parametrize(
    ("header", "debit", "credit"), [("CdtDbtInd", "DBIT", "CRDT"), ("Af Bij", "Af", "Bij")]
)
def test_bank_indicators_turn_credits(read, header, debit, credit):
    assert read(f"v;{header}\n100;{debit}\n30;{credit}\n", "v:money")["v"] == ["100", "-30"]


def test_a_vague_portuguese_indicator_is_noted(read):
    text = "v;Tipo Lançamento\n100;Saída\n30;Entrada\n"
    assert "t.v.sign=Tipo Lançamento" in read(text, "v:money").notes
    assert read(text, "v:money", mapping={"t.v.sign": "Tipo Lançamento"})["v"] == ["100", "-30"]


@pytest.mark.parametrize(
    ("code", "is_noted"), [('0.00 "Cr"', True), (r"0.00\ \C\r", True), ('0 "Dr";0 "Cr"', False)]
)
def test_a_number_format_that_alone_says_credit_is_noted(read, code, is_noted):
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["v", 100])
        sheet.write(2, 0, 30, book.add_format({"num_format": code}))
    notes = read(packed.getvalue(), "v:money", name="t.xlsx").notes
    assert ('column A: number formats mark amounts "Cr"' in notes) == is_noted


def test_inputs_with_the_same_records_are_noted(read, write):
    text = "id,v\n" + "".join(f"r{number},{number}.50\n" for number in range(30))
    first, packed = write(text, "a.csv"), write(gzip.compress(text.encode()), "a.csv.gz")
    notes = read([first, packed], "id v:money").notes
    assert "a.csv.gz, its records (30) are the same as those of a.csv" in notes
    other = write(text.replace("29.50", "29.75"), "b.csv")
    assert read([first, other], "id v:money").notes == ""


def test_a_dash_for_zeros_is_read(cells):
    assert cells("money", "1.200,-", "50,-- €", "- €") == ["1200.00", "50.00", "0.00"]
    assert cells("money", "1'200.-", "50.\u2013", "5.25-") == ["1200.00", "50.00", "-5.25"]
    assert cells("money", "$1.50", "$ -", "$-", "-") == ["1.50", "0.00", "0.00", "?"]


def test_a_word_may_stand_between_date_and_time(cells):
    assert cells("timestamp", "15/03/2026 às 10:30") == ["2026-03-15 10:30:00+00:00"]
    assert cells("date", "March 15, 2026 at 9:05 PM") == ["2026-03-15"]


def test_a_few_dates_with_a_leading_short_year_stop_the_run(cells):
    with pytest.raises(InputError, match=r"two-digit year.*--dates"):
        cells("date", "26-03-02", "26-03-15", "25-12-31")
    assert cells("date", "31-12-24", "31-12-25") == ["2024-12-31", "2025-12-31"]

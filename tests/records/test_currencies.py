"""Currency signs in amounts, against the book and against the file's own column."""

from openassert.language.schema import ColumnSchema
from openassert.language.types import MONEY

BY_ROW = [ColumnSchema("v", MONEY, currency_column="currency"), "currency"]


def test_a_sign_must_agree_with_the_declared_code(read):
    result = read("v\n$5\n$6\nEUR 7\n8 €\n9\n", [ColumnSchema("v", MONEY, currency_code="EUR")])
    assert result["v"] == ["?", "?", "7", "8", "9"]
    assert result.frame["v#unreadable"][0] == "$5"
    canadian = [ColumnSchema("v", MONEY, currency_code="CAD")]
    assert read("v\n$5\nC$6\nUS$7\n", canadian)["v"] == ["5", "6", "?"]


def test_a_sign_must_agree_with_the_currency_of_its_row(read):
    rows = "£5;GBP\n£6;Sterling\n8 €;eur\nR$ 1.234,56;BRL\n$2;USD\n€3;GBP\n4;CHF\n"
    result = read(f"v;currency\n{rows}", BY_ROW)
    assert result["v"] == ["5.00", "6.00", "8.00", "1234.56", "2.00", "?", "4.00"]


def test_signs_feed_a_currency_column_that_the_file_lacks(read):
    result = read("v\n£5\n£6\nEUR 7\n8\n", BY_ROW)
    assert result["v"] == ["5", "6", "7", "8"]
    assert result["currency"] == ["GBP", "GBP", "EUR", None]
    assert result.table.supplied == ("v", "currency")
    assert read("v\n£5\n£6\n", BY_ROW).table.supplied == ("v",)
    assert read("v\n£5\n£6\n€7\n", BY_ROW, mapping={"t.currency": ""})["v"] == ["5", "6", "?"]


def test_the_files_of_one_table_share_a_currency(read, write):
    files = [write("v\n£5\n£6\n", "a.csv"), write("v\n€7\n", "b.csv")]
    result = read(files, "v:money")
    assert result["v"] == ["5", "6", "?"]
    assert [len(report.notes) for report in result.table.inputs] == [0, 1]
    assert read(files, BY_ROW)["currency"] == ["GBP", "GBP", "EUR"]


def test_signs_count_in_json_and_in_two_columns(read):
    assert read('{"v":"£5"}\n{"v":6}\n{"v":"€7"}\n', BY_ROW)["currency"] == ["GBP", None, "EUR"]
    assert read("Debit,Credit\n£5,\n,£6\n,€7\n", "v:money")["v"] == ["5", "-6", "?"]


def test_an_unread_column_of_currencies_is_noted(read):
    assert "holds 2 currencies" in read("v,Ccy\n5,EUR\n6,USD\n", "v:money").notes
    assert "--map t.currency=Ccy" in read("v,Ccy\n5,EUR\n6,USD\n", BY_ROW).notes
    assert read("v,Ccy\n5,EUR\n6,EUR\n", "v:money").notes == ""


def test_a_code_is_not_taken_for_a_side(cells):
    assert cells("money", "-1 IDR", "2 IDR CR", "12C") == ["-1", "-2", "?"]

import pytest

from openassert.errors import InputError, UsageError
from openassert.language.schema import ColumnSchema
from openassert.language.types import MONEY

COLUMNS = "supplier day:date amount:money"
HEADER = "unit,supplier,day,amount\n"
PARKS = "Parks,Alfa,2026-01-01,10.25\nParks,Beta,2026-01-02,20.50\n"
ROADS = "Roads,Alfa,2026-01-03,100.00\nRoads,Gamma,2026-01-04,7.12\n"


def printed(result):
    return [(t.row, t.printed, t.computed, t.agrees) for t in result.report.printed_totals]


@pytest.mark.parametrize(
    "titles",
    [
        "Spend, by unit\n",
        "Exported by,Jo\nPeriod,2026\n",
        "Who,,When,\n",
        "Report,Card spend,User,Jo\n",
        "EXT,700,21,batch,9\n",
    ],
)
def test_titles_above_the_header_are_set_aside(read, titles):
    result = read(titles + HEADER + PARKS, COLUMNS)
    assert result["amount"] == ["10.25", "20.50"]
    assert list(result.set_aside.values()) == ["title"] * titles.count("\n")


def test_the_header_row_can_be_given(read):
    assert read("a,b\nc,d\nv,w\nx,y\n", "v", header_row=3)["v"] == ["x"]
    with pytest.raises(UsageError, match="rows 1 to 2"):
        read("v\nx\n", "v", header_row=9)


def test_page_furniture_is_set_aside(read):
    page = "Spend report\n" + HEADER
    footer = "Page 2 of 2\nNB. Minus means a credit note.\n4 rows exported\n"
    result = read(f"{page},,,(EUR)\n{PARKS}{page}---,---,---,---\n{ROADS}{footer}", COLUMNS)
    assert result.rows == [4, 5, 9, 10]
    assert result.set_aside[7] == "repeated_header"
    assert result.set_aside[12] == result.set_aside[13] == "footer"


@pytest.mark.parametrize(
    ("parks", "roads", "whole"),
    [
        ("Subtotal,,,30.75", "Subtotal,,,107.12", "Grand Total,,,137.87"),
        ("Parks Total,,,30.75", "Roads Total,,,107.12", ",,Total,137.87"),
        ("Parks,Total,,30.75", "Roads,Total,,107.12", "Total payments in January,,,137.87"),
        (",,,30.75", ",,,107.12", ",,,137.87"),
        ("Parks,,,30.75", "Roads,,,107.12", "Summe,,,137.87"),
    ],
)
def test_totals_are_set_aside_and_compared(read, parks, roads, whole):
    result = read(f"{HEADER}{PARKS}{parks}\n{ROADS}{roads}\n\n{whole}\n", COLUMNS)
    assert result.set_aside == {4: "subtotal", 7: "subtotal", 9: "total"}
    assert printed(result) == [(9, "137.87", "137.87", True)]
    assert result.notes == ""


def test_a_row_of_units_is_set_aside(read):
    result = read("id,amount,n\n,$,-\na,1,2\n", "id amount:money n:integer")
    assert result.set_aside == {2: "title"}


def test_a_wrong_total_is_reported(read):
    result = read(f"{HEADER}{PARKS}Total,,,99.00\n", COLUMNS)
    assert printed(result) == [(4, "99.00", "30.75", False)]
    assert "row 4" in result.notes


def test_a_total_may_hold_a_remark(read):
    rows = "2026-01-01,A,10.25\n2026-01-02,B,20.50\n2026-01-03,B,1.00\nTotal,2 suppliers,31.75\n"
    assert read("day,supplier,amount\n" + rows, COLUMNS).set_aside == {5: "total"}


def test_a_total_below_numbers_alone_is_found(read):
    result = read("n,amount\n1,5\n2,6\nTotal,11\n", "n:integer amount:money")
    assert result.set_aside == {4: "total"}


def test_totals_by_currency_may_sum_a_column_that_the_book_lacks(read):
    rows = (
        "A,2026-01-01,13.10,10.01,USD\nB,2026-01-02,5.25,5.25,CAD\nC,2026-01-03,1.50,1.50,CAD\n"
        ",,19.85,6.75,CAD\n,,,10.01,USD\nD,2026-01-04,2.00,2.00,CAD\n,,2.00,2.00,CAD\n"
    )
    assert read("supplier,day,amount,original,currency\n" + rows, COLUMNS).rows == [2, 3, 4, 7]


@pytest.mark.parametrize(
    "row",
    [
        "Parks,Total Energies,,30.75",
        "Parks,Total,2026-01-03,30.75",
        "Parks,Delta,,30.75",
        ",,2026-01-03,30.75",
        ",Total Energies,,45.00",
        ",,,45.00",
        ",The Very Long Name Of A Supplier Company Limited,,",
        "Parks,,,",
    ],
)
@pytest.mark.parametrize("after", ["", ROADS])
def test_a_sparse_record_stays(read, row, after):
    assert read(f"{HEADER}{PARKS}{row}\n{after}", COLUMNS).set_aside == {}


@pytest.mark.parametrize(
    "content",
    [
        "id,amount\na,5\nb,5\nc,10\n",
        "id,amount\na,5\nb,5\n,10\n",
        "id,amount\na,7.00\n,7.00\n,7.00\n",
        "id,amount\na,5\nb,5\nTotal Energies,10\n",
        "id,amount\nTotal,5\nb,6\nTotal,7\n",
        "id,amount\nTotal,5\nTotal,5\n",
        "id,amount\na,1\nb,5\nCafe Total,5\nc,2\n",
        "id,amount\nLump sum,100\nLump sum,100\nSoma,7\n",
        "id,amount\na,1\n3 items of stationery,\n",
        "id,day,ref,amount\na,2026-01-01,r,1\nCreated by Design Ltd,,,5\n",
        "id,amount\na,EUR\nb,5\n",
        "id,amount,day\na,7.00,2026-01-01\n,7.00,2026-01-01\n,14.00,2026-01-01\n",
        "n,id,amount\n1,a,12.34\n2,b,55.55\n3,c,1.01\n4,,68.90\n",
        "n,id,day,amount\n1,a,2026-01-01,12.34\n2,Total,,45.00\n",
        "id,day,ref,amount\n" + "".join(f"e{n},2026-01-01,r,{n}.5\n,,,{n}.5\n" for n in range(9)),
    ],
)
def test_a_coincidence_drops_no_record(read, content):
    assert read(content, "id amount:money").set_aside == {}


def test_a_sparse_record_counts_in_later_totals(read):
    result = read(f"{HEADER}{PARKS},,,1.11\n{ROADS},,,138.98\n", COLUMNS)
    assert result.set_aside == {7: "total"}
    assert printed(result) == [(7, "138.98", "138.98", True)]


def test_a_column_that_does_not_fit_names_the_likelier_one(read):
    content = "ref,amount,vat\n" + "".join(f"{n},1{n}-Feb-11,£{n}.50\n" for n in range(5))
    with pytest.raises(InputError, match=r"5 of 5.*--map t\.amount=vat"):
        read(content, "amount:money")


def test_a_sensitive_value_is_never_quoted(read):
    pay = ["id", ColumnSchema("pay", MONEY, sensitive=True)]
    for content in ("id;pay\na;4.321\n", "id;pay\n" + "a;x4321\n" * 5):
        with pytest.raises(InputError) as caught:
            read(content, pay)
        assert "321" not in str(caught.value)
    report = read("id,pay\na,4321\nTotal,4321\n", pay).report
    assert (report.rows, report.printed_totals) == (1, ())

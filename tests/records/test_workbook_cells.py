"""A workbook's cells keep their meaning, and its rows their numbers."""

import datetime as dt
import json
from decimal import Decimal
from pathlib import Path

import pytest
import xlsxwriter

from openassert.errors import InputError
from records.workbook_files import edited, ods, ods_cell, ods_row, ods_text, record, xls, xlsx

EXPORTS = Path(__file__).resolve().parents[3] / "shared" / "data" / "exports"
DAY = dt.date(2026, 3, 14)


def listed(*values):
    return [["id", "v"], *([f"r{number}", value] for number, value in enumerate(values))]


@pytest.fixture
def column(read):
    def column(kind, *values, date_1904=False, **options):
        data = xlsx(listed(*values), date_1904=date_1904)
        return read(data, f"id v:{kind}", name="t.xlsx", **options)["v"]

    return column


def test_rows_keep_their_numbers_below_and_beside_a_margin(read):
    rows = [["Claims"], [], ["id", "v"], ["a", 10.25], [], ["b", 7.5], ["Grand total", 17.75]]
    result = read(xlsx(rows, at=(3, 2)), "id v:money", name="t.xlsx")
    assert (result.rows, result["v"]) == ([7, 9], ["10.25", "7.50"])
    assert result.set_aside == {4: "title", 10: "total"}
    assert [total.agrees for total in result.report.printed_totals] == [True]
    assert (result.report.file, result.report.layout["sheet"]) == ("t.xlsx", "Sheet1")


@pytest.mark.parametrize("decimal", [None, "comma"])
def test_a_number_is_never_read_by_a_decimal_convention(column, decimal):
    assert column("number", 1.234, 5.678, decimal=decimal) == ["1.234", "5.678"]
    mixed = column("money", 1.234, "2,50", "1.234", 7.25, decimal=decimal)
    assert mixed == ["1.234", "2.500", "1234.000", "7.250"]


def test_numbers_do_not_settle_how_text_is_written(read):
    data = xlsx([["v", "other"], ["1.234", 2.55], [7.25, 3.75]])
    with pytest.raises(InputError, match="--decimal"):
        read(data, "v:money", name="t.xlsx")


def test_floats_are_read_at_fifteen_digits_and_twelve_places(column):
    values = column("number", 0.1 + 0.2, 1.23456789e-7, 123456789.12, 1e20, True)
    assert list(map(Decimal, values[:4])) == [
        Decimal(text) for text in ("0.3", "0.000000123457", "123456789.12", "1e20")
    ]
    assert values[4] == "?"
    assert column("integer", 3, 3.5) == ["3", "?"]


def test_text_loses_no_cell(column):
    values = ["007", 123, 1.5, DAY, True, "NA", "null", " x ", None, 123456789012345, 1e18]
    expected = ["007", "123", "1.5", "2026-03-14", "true", "NA", "null", "x", None]
    assert column("text", *values) == [*expected, "123456789012345", "?"]


@pytest.mark.parametrize("date_1904", [False, True])
def test_dates_and_times_in_both_date_systems(column, date_1904):
    moment, time = dt.datetime(2026, 3, 14, 10, 30, 5), dt.time(10, 30)
    dates = column("date", DAY, moment, "14/03/2026", 20260314, 46095, time, date_1904=date_1904)
    assert dates == [*["2026-03-14"] * 4, "?" if date_1904 else "2026-03-14", "?"]
    moments = column("timestamp", moment, DAY, date_1904=date_1904)
    assert moments == ["2026-03-14 10:30:05+00:00", "2026-03-14 00:00:00+00:00"]
    spans = column("duration", time, dt.timedelta(hours=36), DAY, date_1904=date_1904)
    assert spans == ["10:30:00", "1 day, 12:00:00", "?"]
    assert column("money", DAY, 5, date_1904=date_1904) == ["?", "5"]


def test_booleans(column):
    assert column("boolean", True, False, "yes", 0, 2) == ["True", "False", "True", "False", "?"]


def test_placeholders_are_blank_whatever_their_cell_type(column):
    assert column("money", 999, "n/a", 5, placeholders={"t.v": ["999", "n/a"]}) == [None, None, "5"]


@pytest.mark.parametrize("kind", ["text", "money"])
def test_errors_are_unreadable(column, kind):
    values = column(kind, ("=NA()", "#N/A"), 4, ("=1/0", "#DIV/0!"), ("=2+3", 5), ("=A1", "#REF!"))
    assert values == ["?", "4", "?", "5", "?"]


def test_an_error_newer_than_the_library_is_unreadable(read):
    data = edited(xlsx(listed(("=NA()", "#N/A"), 4)), "#N/A", "#SPILL!")
    assert read(data, "id v", name="t.xlsx")["v"] == ["?", "4"]


@pytest.mark.parametrize("saved", ["<v>0</v>", "<v></v>", "<v />", ""])
def test_a_formula_without_its_result_is_unreadable(read, saved):
    data = edited(xlsx(listed(("=2+3", 0), 4)), "</f><v>0</v>", f"</f>{saved}")
    result = read(data, "id v:money", name="t.xlsx")
    assert result["v"] == ["?", "4"]
    assert "row 2: formulas were saved without their results" in result.notes


def test_true_results_of_zero_and_of_nothing_are_kept(read):
    data = edited(xlsx(listed(("=1-1", 0), ("=2+3", 5), ('=""', "gone"))), "gone", "")
    result = read(data, "id v:money", name="t.xlsx")
    assert result["v"] == ["0", "5", None]
    assert "asks to be recalculated" in result.notes


@pytest.mark.parametrize(("second", "noted"), [("[$€-407]0.00", True), ('"£"0.00_€', False)])
def test_currencies_shown_by_formats_alone_are_noted(read, tmp_path, second, noted):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "v")
        sheet.write("A2", 5, book.add_format({"num_format": "[$£-809]0.00"}))
        sheet.write("A3", 7, book.add_format({"num_format": second}))
    notes = read(tmp_path / "t.xlsx", "v:money").notes
    assert ("column A: number formats show several currencies (EUR, GBP)" in notes) == noted


def test_xls(read):
    values = [1.234, "007", 12, True, ("error", 0x2A), ("formula", 0x07), None, ("date", 46095)]
    result = read(xls([[], *([None, *row] for row in listed(*values))]), "id v", name="t.xls")
    assert result["v"] == ["1.234", "007", "12", "true", "?", "?", None, "2026-03-14"]
    assert result.rows == list(range(3, 11))
    from_1904 = xls(listed(("date", 44633)), settings=record(0x22, b"\x01\x00"))
    assert read(from_1904, "id v:date", name="t.xls")["v"] == ["2026-03-14"]


def test_xls_errors_beyond_the_other_cells(read):
    result = read(xls([["v"], [("error", 0x2A)], [1], [("error", 0x2A)]]), "v", name="t.xls")
    assert result["v"] == ["?", "1", "?"]


def test_ods(read):
    error = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
    cells = {
        ods_cell('office:value-type="float" office:value="1.234"', "1,234"): "1.234",
        ods_cell('office:value-type="currency" office:value="12"', "12 €"): "12",
        ods_text("007"): "007",
        ods_cell('office:value-type="date" office:date-value="2026-03-14"'): "2026-03-14",
        ods_cell('office:value-type="time" office:time-value="PT36H30M00S"'): "36:30:00",
        ods_cell('office:value-type="boolean" office:boolean-value="true"'): "true",
        ods_cell(f'table:formula="of:=1/0" {error}', "#DIV/0!"): "?",
        ods_cell('table:formula="of:=1+1"'): "?",
        ods_cell('table:style-name="a"', "untyped"): "untyped",
    }
    gap = ods_cell('table:number-columns-repeated="3"')
    rows = [ods_row(gap, ods_text(f"r{number}"), cell) for number, cell in enumerate(cells)]
    head = ods_row(gap, repeats=2), ods_row(gap, ods_text("id"), ods_text("v"))
    padding = ods_row(ods_cell('table:number-columns-repeated="1024"'), repeats=1_048_000)
    result = read(ods(*head, *rows, padding), "id v", name="t.ods")
    assert result["v"] == list(cells.values())
    assert result.rows == list(range(4, 13))


@pytest.mark.skipif(not EXPORTS.is_dir(), reason="../shared/data/exports is absent")
def test_real_workbooks_give_their_known_figures(read):
    truths = json.loads((EXPORTS / "truth.json").read_text(encoding="utf-8"))
    for name, truth in truths.items():
        if truth["sheet"] is None:
            continue
        mapping = {"t.amount": truth["amount_column"], "t.day": truth["date_column"]}
        result = read(EXPORTS / name, "amount:money day:date", mapping=mapping)
        assert result.frame.height == truth["data_rows"], name
        assert result.frame["amount"].sum() == Decimal(truth["amount_sum"])
        assert (min(result["day"]), max(result["day"])) == (truth["date_min"], truth["date_max"])
        assert result.report.layout["sheet"] == truth["sheet"]
        assert result.report.layout["header_row"] == str(truth["header_row"])

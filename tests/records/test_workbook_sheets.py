"""Which sheets are read, as which tables, and under which names."""

from pathlib import Path

import pytest

from openassert.errors import InputError, UsageError
from openassert.language.schema import ColumnSchema
from openassert.language.types import MONEY
from openassert.records import ReadOptions, assign, fit, open_sources
from records.workbook_files import xlsx

HEAD = ["id", "supplier", "amount"]
JAN = [HEAD, ["a", "Acme", 10.5], ["b", "Bolt", 20.25], ["c", "Acme", 4]]
FEB = [HEAD, ["d", "Acme", 7], ["e", "Cole", 31.75], ["f", "Bolt", 9]]
STAFF = [["name", "grade"], ["Ann", 3]]
COVER = [["Prepared for the audit"], ["Do not forward"]]


@pytest.fixture
def tables(table):
    amount = ColumnSchema("amount", MONEY, required=True)
    return [table(["id", "supplier", amount], "claims"), table("name grade:integer", "staff")]


@pytest.fixture
def placed(write, tables):
    def placed(sheets, given="{}", *, name="b.xlsx", hidden=(), **options):
        path, options = write(xlsx(sheets, hidden=hidden), name), ReadOptions(**options)
        inputs = [form.format(path) for form in given.split("|")]
        result = assign(open_sources(inputs, options), tables, options)
        names = {key: [source.name for source in found] for key, found in result.by_table.items()}
        return names, " ".join(result.notes)

    return placed


@pytest.mark.parametrize("name", ["b.xlsx", "claims.xlsx"])
def test_several_sheets_are_several_tables(placed, name):
    names, notes = placed({"Cover": COVER, "Data": JAN, "People": STAFF, "Empty": []}, name=name)
    assert names == {"claims": [f"{name}#Data"], "staff": [f"{name}#People"]}
    assert f"{name}#Cover fits no table" in notes
    assert "Empty" not in notes


def test_a_sheet_name_outranks_the_file_name(placed):
    assert placed({"Staff": STAFF, "Empty": []}, name="claims.xlsx")[0] == {
        "staff": ["claims.xlsx"]
    }


def test_a_named_table_takes_only_the_sheets_that_fit(placed):
    names, _ = placed({"Cover": COVER, "Data": JAN, "Staff": STAFF}, "claims={}")
    assert names == {"claims": ["b.xlsx#Data"]}


@pytest.mark.parametrize("given", ["{}", "{0}|{0}", "{0}|{0}#Jan"])
def test_months_stack_once_and_are_named(placed, given):
    names, notes = placed({"Jan": JAN, "Feb": FEB, "Mar": [HEAD]}, given)
    assert names == {"claims": ["b.xlsx#Jan", "b.xlsx#Feb", "b.xlsx#Mar"]}
    assert '3 sheets, one below another: "Jan", "Feb", "Mar"' in notes


@pytest.mark.parametrize(
    ("title", "rows", "doubt"),
    [
        ("Year", JAN + FEB[1:], "rows in common"),
        ("Large", [HEAD, JAN[2]], "rows in common"),
        ("Extra", [["supplier", "amount"], ["Acme", 21.5]], "different columns"),
        ("Summary", [HEAD, ["x", "Acme", 1]], "named like a summary"),
        ("Q1", [HEAD, ["1", "Jan", 34.75], ["2", "Feb", 47.75]], "adds up to the same"),
        ("Claims", [HEAD, ["x", "Acme", 1]], "only some are named"),
    ],
)
def test_a_sheet_that_may_restate_others_stops_the_run(placed, title, rows, doubt):
    sheets = {"Jan": JAN, "Feb": FEB, title: rows}
    with pytest.raises(InputError, match=f"{doubt}.*--sheet"):
        placed(sheets)
    assert len(placed(sheets, f"{{0}}#Jan|{{0}}#{title}")[0]["claims"]) == 2


def test_a_few_rows_in_common_are_noted(placed):
    names, notes = placed({"Jan": JAN, "Feb": [*FEB, JAN[1]]})
    assert len(names["claims"]) == 2
    assert "1 of their rows in common" in notes


def test_a_sheet_without_a_required_column_is_noted(placed):
    names, notes = placed({"Jan": JAN, "Feb": [["id", "supplier", "net"], *FEB[1:]]})
    assert names == {"claims": ["b.xlsx#Jan"]}
    assert "b.xlsx#Feb has no column for amount" in notes


def test_a_hidden_sheet_is_read_only_by_name(placed):
    sheets = {"Jan": JAN, "Feb": FEB, "Staff": STAFF}
    names, notes = placed(sheets, hidden=["Feb", "Staff"])
    assert names == {"claims": ["b.xlsx#Jan"], "staff": ["b.xlsx#Staff"]}
    assert "b.xlsx#Feb is a hidden sheet" in notes
    assert placed(sheets, hidden=["Feb"], sheet="Feb")[0] == {"claims": ["b.xlsx#Feb"]}


@pytest.mark.parametrize(("sheet", "found"), [(" feb", "Feb "), ("3", "Feb "), ("1", "1")])
def test_a_sheet_is_picked_by_name_or_number(placed, sheet, found):
    sheets, expected = {"Jan": JAN, "1": JAN, "Feb ": FEB}, {"claims": [f"b.xlsx#{found}"]}
    assert placed(sheets, sheet=sheet)[0] == expected
    assert placed(sheets, f"claims={{}}#{sheet}", sheet="Jan")[0] == expected


def test_a_missing_sheet_lists_the_others(placed, write):
    with pytest.raises(UsageError, match=r'no sheet "Mar". Its sheets are 1 "Jan", 2 "Feb"'):
        placed({"Jan": JAN, "Feb": FEB}, sheet="Mar")
    with pytest.raises(UsageError, match="not a workbook"):
        open_sources(f"{write('id')}#Jan", ReadOptions())


@pytest.mark.parametrize("sheets", [{"No #1 ": JAN, "x": []}, {"No #1 ": JAN, "2": FEB, "x": FEB}])
def test_a_source_reopens_under_its_name(write, sheets):
    path = write(xlsx(sheets), "a#b.xlsx")
    for source in open_sources(path, ReadOptions()):
        address = Path(f"{source.path}#{source.opened.layout['sheet']}")
        assert [again.name for again in open_sources(address, ReadOptions())] == [source.name]


def test_workbooks_of_one_name_are_told_apart(write, tmp_path):
    for folder in "ab":
        write(xlsx({"Jan": JAN, "Feb": FEB}), f"{folder}/t.xlsx")
    names = [source.name[-12:] for source in open_sources(tmp_path, ReadOptions())]
    assert names == ["a/t.xlsx#Jan", "a/t.xlsx#Feb", "b/t.xlsx#Jan", "b/t.xlsx#Feb"]


def test_a_header_row_need_not_exist_on_a_cover_sheet(placed):
    names, _ = placed({"Cover": COVER, "Data": [[], [], [], *JAN]}, header_row=4)
    assert names == {"claims": ["b.xlsx#Data"]}


def test_a_workbook_with_no_fitting_sheet_says_why(placed, write, tables):
    with pytest.raises(InputError, match=r'fits no table.*The sheets are "A", "B"'):
        placed({"A": COVER, "B": COVER})
    path = write(xlsx({"Cover": COVER, "Data": [["id", "supplier"], ["a", "b"]]}), "b.xlsx")
    options = ReadOptions()
    assert fit(open_sources(path, options), tables, options).lacking == ("claims.amount",)

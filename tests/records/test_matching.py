import polars as pl
import pytest

from openassert.errors import InputError, UsageError
from openassert.language.cells import FILE
from openassert.language.schema import ColumnSchema
from openassert.language.types import DATE, MONEY, TEXT
from openassert.records import Fit, ReadOptions, assign, fit, open_sources

OPTIONS = ReadOptions()
AMOUNT = ColumnSchema("amount", MONEY, aka=("Gross", "Total"), required=True)


@pytest.fixture
def tables(table):
    return [table(["id", "who", AMOUNT], "claims", aka=("Expenses",)), table("id name", "staff")]


@pytest.fixture
def placed(tables):
    def placed(data):
        assignment = assign(open_sources(data, OPTIONS), tables, OPTIONS)
        return {name: [s.name for s in found] for name, found in assignment.by_table.items()}

    return placed


def test_an_input_finds_its_table_by_prefix_then_name_then_columns(write, placed):
    assert placed(f"staff={write('id,amount', 'claims.csv')}") == {"staff": ["claims.csv"]}
    assert placed(write("other,cells", "EXPENSES.CSV")) == {"claims": ["EXPENSES.CSV"]}
    assert placed(write("ID,Name", "a=b.csv")) == {"staff": ["a=b.csv"]}
    frame = pl.DataFrame({"name": ["x"]})
    assert placed({"claims": [frame, frame]}) == {"claims": ["claims", "claims (2)"]}
    assert placed(frame) == {"staff": ["frame"]}


def test_a_tie_no_fit_and_a_wrong_table_are_errors(write, placed, table):
    sources = open_sources(write("id\n1\n", "x.csv"), OPTIONS)
    with pytest.raises(InputError, match="a and b equally"):
        assign(sources, [table("id p", "a"), table("id q", "b")], OPTIONS)
    with pytest.raises(InputError, match=r'x\.csv fits no table.*"p", "q"'):
        placed(write("p,q\n", "x.csv"))
    with pytest.raises(UsageError, match='Did you mean "claims"'):
        placed({"claim": write("id\n")})
    with pytest.raises(InputError, match=r"nowhere\.csv does not exist"):
        placed("nowhere.csv")
    with pytest.raises(UsageError, match="type int"):
        placed(7)


def test_a_folder_means_its_data_files(write, tables, tmp_path):
    for name in ("a/claims.csv", "b/claims.csv", ".hidden.csv", "out/claims.csv", "oa.yaml"):
        write("id,amount\n1,2\n", name)
    write("{}", "out/run.json")
    write("id,colour,size\n", "stray.csv")
    write("", "notes.txt")
    assignment = assign(open_sources(tmp_path, OPTIONS), tables, OPTIONS)
    assert [source.name[-12:] for source in assignment.by_table["claims"]] == [
        "a/claims.csv",
        "b/claims.csv",
    ]
    assert ["notes.txt" in note or "stray.csv" in note for note in assignment.notes] == [True] * 2


def test_a_file_given_twice_is_read_once(write, read):
    path = write("id\n1\n")
    assert read([path, str(path)], "id").rows == [2]


def test_fit_never_raises(write, tables):
    def fit_of(content, name):
        return fit(open_sources(write(content, name), OPTIONS), tables, OPTIONS)

    assert fit_of("who,total\n", "x.csv") == Fit(True, 2, (), {"claims"})
    assert fit_of("who\n", "x.csv") == Fit(False, 1, ("claims.amount",), {"claims"})
    assert fit_of("p\n", "x.csv") == Fit(False, 0, ())


def test_headers_match_by_name_then_by_aka_in_order(read):
    result = read("Total,GROSS,Cost-Centre,Suplier\n1,2,x,y\n", [AMOUNT, "cost_centre", "supplier"])
    assert result.report.columns == {"amount": "GROSS", "cost_centre": "Cost-Centre"}
    assert result.report.suggestions == {"supplier": "Suplier"}


@pytest.mark.parametrize(
    ("header", "cell", "column"),
    [
        ("Card Holder Name", "A Smith", "cardholder"),
        ("Card Nbr", "1234", "cardholder"),
        ("CostCenter", "B41", "cost_centre"),
        ("Net Amt (CAD)", "1.50", "amount"),
        ("Posting Dt", "2026-01-02", "day"),
        ("Card Posting Dt", "2026-01-02", None),
        ("Card Type", "Visa", None),
        ("Employer", "Acme", None),
        ("VAT amount", "1.50", None),
        ("Net amount %", "1.50", None),
        ("Net amount", "n/a", None),
        ("Net amount", "", None),
        ("Employees", "1.50", None),
        ("Employees", "2026-01-02", None),
    ],
)
def test_a_suggestion_needs_the_same_words_and_cells_that_fit(read, header, cell, column):
    columns = [
        ColumnSchema("cardholder", TEXT, aka=("Card holder", "Card", "Card number", "Employee")),
        ColumnSchema("day", DATE, aka=("Posting date",)),
        *("id", "cost_centre", "amount:money"),
    ]
    frame = pl.DataFrame({"id": ["a"], header: [cell]})
    wanted = {column: header} if column else {}
    for data in (frame, frame.write_csv(), frame.write_ndjson()):
        assert read(data, columns).report.suggestions == wanted


def test_one_header_feeds_one_column_unless_mapped(read):
    columns = [ColumnSchema("payee", TEXT, aka=("name",)), "name"]
    assert read("name\nx\n", columns).table.supplied == ("name",)
    both = {"t.payee": "name", "t.name": "name"}
    assert read("name\nx\n", columns, mapping=both).table.supplied == ("payee", "name")
    assert read("id,name\n1,x\n", "id name", mapping={"t.name": ""}).table.supplied == ("id",)


def test_equal_headers_need_a_mapping(read):
    content = "amount,amount,,id\n1,2,3,a\n"
    with pytest.raises(InputError, match=r'"amount \(2\)".*--map'):
        read(content, [AMOUNT])
    assert read(content, [AMOUNT], mapping={"t.amount": "amount (2)"})["amount"] == ["2"]
    assert read(content, [AMOUNT], mapping={"t.amount": "column 3"})["amount"] == ["3"]
    assert read("Amount %,Amount\n1,2\n", [AMOUNT])["amount"] == ["2"]


@pytest.mark.parametrize(
    ("mapping", "hint"),
    [
        ({"t.amont": "Net"}, "t.amount"),
        ({"u.amount": "Net"}, "t.amount"),
        ({"t.amount": "Nett"}, "Net"),
    ],
)
def test_a_wrong_mapping_gets_near_misses(read, mapping, hint):
    with pytest.raises(UsageError, match=f'Did you mean "{hint}"'):
        read("id,Net\na,1\n", [AMOUNT], mapping=mapping)


def test_a_missing_required_column_shows_the_flag(read):
    with pytest.raises(InputError, match=r'"id", "Net amount".*--map "t\.amount=Net amount"'):
        read("id,Net amount\na,1\n", [AMOUNT])


def test_several_files_make_one_table_and_lose_no_digit(write, read):
    files = [write("v\n1.5\nx\n", "a.csv"), write("v\n0.125\n", "b.csv"), write("v\n", "c.csv")]
    result = read(files, "v:money")
    assert result["v"] == ["1.500", "?", "0.125"]
    assert result.frame[FILE].to_list() == ["a.csv", "a.csv", "b.csv"]
    assert read([files[1], write("v\n" + "9" * 38)], "v:money")["v"] == ["0.125", "9" * 38]


def test_a_column_that_only_some_files_have_stops_the_run(write, read):
    with pytest.raises(InputError, match=r"a\.csv has a column for t\.v and b\.csv has none"):
        read([write("id,v\n1,2\n", "a.csv"), write("id\n3\n", "b.csv")], "id v")

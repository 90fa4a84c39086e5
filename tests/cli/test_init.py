"""`oa init`, and the `oa check` that it prints."""

import json
import re
import shlex
import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

import polars as pl
import pytest
import xlsxwriter
from ruamel.yaml import YAML

from openassert.starting.quoting import without_password

PAYMENTS = """\
    Spend for March,,,
    Ref,Supplier,Date,Amount
    007,Alder,02/03/2026,"1,200.50"
    008,Birch,14/03/2026,(20.25)
    009,Cedar,27/03/2026,
    010,Alder,28/03/2026,19.75
    Grand total,,,"1,200.00"
    """
STAFF = """\
    Employee ID,Name,Hired,Salary
    E1,Ada,2020-01-15,52000.00
    E2,Bo,2021-06-01,48000.00
    E3,Cy,2023-09-18,61000.00
    """
CLAIMS = """\
    Claim No,Employee ID,Spent,Cost
    C1,E1,2026-03-02,10.00
    C2,E2,2026-03-03,20.00
    C3,E9,2026-03-04,30.00
    C4,,2026-03-05,40.00
    """


def stored(name="oa.yaml"):
    return YAML(typ="base", pure=True).load(Path(name))


def row(ended, header):
    """Return a column's type, blanks and samples."""
    line = re.search(rf"(?m)^  {re.escape(header)}  +(\S.*)", ended.out)
    return re.split(r"  +", line[1], maxsplit=2)


@pytest.fixture
def follow(oa):
    """Run a printed command, and return what its run says of the inputs."""

    def run(ended, choice=0):
        assert ended.status == 0, ended.said
        checked = oa(*shlex.split(re.findall(r"(?m)^  oa (check .*)", ended.out)[choice]))
        assert checked.status == 0, checked.said
        return json.loads(Path("oa-run/run.json").read_text(encoding="utf-8"))["inputs"]

    return run


def test_it_shows_a_file_and_leads_to_a_result(oa, write, follow):
    ended = oa("init", write("March spend.csv", PAYMENTS))
    layout = (
        "4 records; csv, utf-8, separated by commas, header in row 2; set aside 1 title, 1 total"
    )
    assert layout in ended.said
    assert row(ended, "Ref") == ["text", "0", "007 | 008 | 009"]
    assert row(ended, "Amount") == ["money", "1", "1200.50 | -20.25 | 19.75"]
    assert "Date: 2026-03-02 to 2026-03-28; read as day first" in ended.said
    assert "totals 1,200.00; the file prints 1,200.00 in row 7, which agrees" in ended.said
    assert 'payments.reference = "Ref"' in ended.said
    assert stored() == {"book": "spend-review@1", "set": ""}
    assert follow(ended)[0]["totals"] == {"amount": "1200.00"}


def test_an_indicator_is_mapped_with_its_amount(oa, write, follow):
    text = "Date,Merchant,Amt,D/C\n2026-03-13,Alder,100.00,D\n2026-03-14,Birch,30.00,C\n"
    ended = oa("init", write("a.csv", text))
    assert 'payments.amount.sign = "D/C"' in ended.said
    assert follow(ended)[0]["net_totals"] == {"amount": "70.00"}


def test_it_asks_where_the_book_does_not_read_the_witness(oa, write, follow):
    text = "Date,Supplier,Amount,Approved on\n03/02/2026,Alder,1.00,15/03/2026\n"
    ended = oa("init", write("a.csv", text))
    assert 'the book does not read "Approved on"' in ended.said
    assert follow(ended)[0]["layout"]["date.dates"] == "dmy"


def test_a_param_is_set_by_removing_its_mark(oa, write):
    oa("init", write("a.csv", PAYMENTS))
    text = Path("oa.yaml").read_text(encoding="utf-8")
    write("oa.yaml", text.replace("# transaction_limit:", "transaction_limit: 1000"))
    assert oa("check", "a.csv", "--fail-on", "false").status == 1


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("X", "0012 0450 1300", "text"),
        ("Account", "4000 4100 61000", "text"),
        ("Cost centre", "10 200 10", "text"),
        ("Invoice No", "20260301 20260302 20260303", "text"),
        ("X", "20260301 20260314 20251231", "date"),
        ("X", "20260301 20269914 20251231", "text"),
        ("X", "46001 46095 45990", "integer"),
        ("Paid date", "46001 46095 45990", "date"),
        ("X", "2026-03-01T10:30 2026-03-02T00:00 2026-03-03T09:00", "timestamp"),
        ("X", "2026-03-01T00:00 2026-03-02T00:00 2026-03-03T00:00", "date"),
        ("X", "12.5 3.75 40", "money"),
        ("X", "£12 £3 £40", "money"),
        ("Total", "12 3 40", "money"),
        ("Hours", "12.50 3.75 40.00", "number"),
        ("Tax %", "20.00 5.00 0.00", "number"),
        ("X", "0.12345 1.5 2.25", "number"),
        ("Qty", "12 3 40", "integer"),
        ("X", "yes no yes", "boolean"),
        ("X", "F F F", "text"),
        ("X", "1D 2H 3D", "text"),
    ],
)
def test_types(header, cells, expected, oa, write):
    lines = [f"Name,{header}", *(f"{n},{c}" for n, c in zip("abc", cells.split(), strict=True))]
    assert row(oa("init", write("a.csv", "\n".join(lines))), header)[0] == expected


def test_a_type_rests_on_all_the_values(oa, write):
    text = "Name,X\n" + "".join(f"n,{n}\n" for n in range(1, 3000)) + "n,0042\n"
    assert row(oa("init", write("a.csv", text)), "X")[0] == "text"


def test_currencies_are_not_added(oa, write, follow):
    write("a.csv", "Item,Price,Currency\na,1.50,EUR\nb,2.00,USD\nc,3.00,EUR\n")
    ended = oa("init", "a.csv")
    assert "Price: totals 4.50 EUR + 2.00 USD" in ended.said
    assert follow(ended)[0]["totals_by_currency"] == {"price": {"EUR": "4.50", "USD": "2.00"}}


def test_currency_signs_are_kept_apart(oa, write, follow):
    ended = oa("init", write("a.csv", "Item,Price\na,€1.50\nb,£2.00\nc,€3.00\n"))
    assert "Price: totals 4.50 EUR + 2.00 GBP" in ended.said
    assert follow(ended)[0]["totals_by_currency"] == {"price": {"EUR": "4.50", "GBP": "2.00"}}


def test_a_missing_header_is_pointed_out(oa, write):
    ended = oa("init", write("a.csv", "A,14/03/2026,1.50\nB,15/03/2026,2.25\n"))
    assert "the header looks like a record" in ended.said


def test_ambiguous_columns_are_left_to_the_user(oa, write, follow):
    write("a.csv", "Supplier;Date;Amount\nAlder;01/02/2026;1.234\nBirch;03/02/2026;2.500\n")
    ended = oa("init", "a.csv")
    assert '"Date" can be read in two ways. Say which: --dates dmy' in ended.said
    assert '"Amount" can be read in two ways. Say which: --decimal point' in ended.said
    assert row(ended, "Date") == ["date", "0", "01/02/2026 | 03/02/2026"]
    assert "totals" not in ended.said
    assert set(stored()) == {"book", "set"}
    assert "# dates: dmy" in Path("oa.yaml").read_text(encoding="utf-8")
    (read,) = follow(ended, choice=1)
    assert (read["totals"], read["dates"]["date"][0]) == ({"amount": "3734.00"}, "2026-02-01")


def test_an_ambiguous_column_that_the_book_ignores_needs_no_flag(oa, write):
    write("a.csv", "Supplier,Date,Amount,Due\nA,2026-03-01,1.50,01/04/2026\n")
    ended = oa("init", "a.csv")
    assert '"Due" can be read in two ways' in ended.said
    assert ended.out.endswith("Next:\n  oa check a.csv\n")


def test_reading_options_are_kept(oa, write, follow):
    write("a.csv", "Supplier;Date;Amount\nŽák;01/02/2026;1.234\n", "cp1250")
    options = {"dates": "mdy", "decimal": "comma", "encoding": "cp1250", "header_row": "1"}
    ended = oa("init", "a.csv", *(f"--{k.replace('_', '-')}={v}" for k, v in options.items()))
    assert stored().items() >= options.items()
    assert row(ended, "Supplier")[2] == "Žák"
    assert follow(ended)[0]["dates"] == {"date": ["2026-01-02", "2026-01-02"]}


@pytest.mark.parametrize(
    "headers",
    [
        "Fournisseur;Date de paiement;Montant TTC;TVA",
        "Lieferant;Belegdatum;Rechnungsbetrag;MwSt",
        "Nombre del proveedor;Fecha;Importe;IVA",
        "Fornecedor;Data do pagamento;Valor (R$);Imposto",
        "Vendor Name;When;Spend;Tax amount",
        "Supplier;Day;Figure;VAT rate",
    ],
)
def test_other_words_are_guessed(headers, oa, write, follow):
    write("a.csv", f"{headers}\nAlder;14/03/2026;12,50;2,50\nBirch;15/03/2026;1.000,00;200,00\n")
    ended = oa("init", "a.csv")
    assert "GUESS, check it" in ended.said
    (read,) = follow(ended)
    assert list(read["columns"].values()) == headers.split(";")[:3]
    assert read["totals"] == {"amount": "1012.50"}


def test_a_header_over_the_wrong_values_is_replaced(oa, write, follow):
    rows = "".join(f"S{n},1{n}-Feb-26,1{n}-Feb-26,£{n}.50\n" for n in range(6))
    ended = oa("init", write("a.csv", "Supplier,Date,Amount,VAT Number\n" + rows))
    assert '= "VAT Number" GUESS, check it: "Amount" holds date values' in ended.said
    assert follow(ended)[0]["totals"] == {"amount": "18.00"}


def test_repeated_headers_are_chosen_between(oa, write, follow):
    write("a.csv", "Supplier,Date,Amount,Amount\nA,2026-03-01,GBP,1.50\nB,2026-03-02,GBP,2.00\n")
    assert follow(oa("init", "a.csv"))[0]["columns"]["amount"] == "Amount (2)"


@pytest.mark.parametrize(
    "text",
    [
        STAFF,
        "Supplier,Created,Credit limit\nAlder,2020-01-15,5000.00\nBirch,2021-01-15,900.00\n",
        "Supplier,Date,Fee,Charge\nAlder,2026-01-15,5.00,1.00\n",
        "Account,Date,Amount\n4000,2026-01-15,5.00\n1200,2026-01-15,7.00\n",
        "Vendor,Date,Debit,Credit\n" + "A,2026-01-15,5.00,\nA,2026-01-15,,5.00\n" * 2,
        "Vendor,Date,Amount\nA,2026-01-15,5.00\n,2026-01-15,7.00\n,2026-01-16,9.00\n",
    ],
)
def test_no_book_is_forced(text, oa, write, follow):
    follow(oa("init", write("a.csv", text)))
    assert stored() == {"book": "a-book.yaml"}


def test_a_named_book_that_cannot_fit_writes_nothing(oa, write):
    ended = oa("init", write("staff.csv", STAFF), "--book", "spend-review")
    assert (ended.status, "no clear column for supplier" in ended.err) == (2, True)
    assert row(ended, "Salary")[0] == "money"
    assert [path.name for path in Path().iterdir()] == ["staff.csv"]


def test_a_mapping_is_followed_and_kept(oa, write, follow):
    write("a.csv", "Who,Date,Amount\nAlder,2026-03-01,1.50\n")
    follow(oa("init", "a.csv", "--map", "payments.supplier=Who"))
    assert stored()["map"] == {"payments.supplier": "Who"}
    assert oa("init", "a.csv").out.endswith("Next:\n  oa check a.csv\n")
    assert oa("init", "a.csv", "--map", "payments.suplier=Who").status == 2


def test_a_draft_has_keys_and_links(oa, write, follow):
    follow(oa("init", write("staff.csv", STAFF), write("claims.csv", CLAIMS)))
    tables = stored("draft-book.yaml")["tables"]
    assert (tables["staff"]["key"], tables["claims"]["key"]) == ("employee_id", "claim_no")
    assert tables["claims"]["links"] == {"employee": {"to": "staff", "by": "employee_id"}}
    found = pl.read_parquet("oa-run/findings.parquet")
    assert found.select("key", "message").rows() == [("C3", "E9 is not in staff")]


def test_a_drafts_examples_compile(oa, write):
    oa("init", write("claims.csv", CLAIMS))
    text = Path("claims-book.yaml").read_text(encoding="utf-8")
    write("claims-book.yaml", re.sub(r"(?m)^#  ", "  ", text))
    assert "below_ceiling" in stored("claims-book.yaml")["assertions"]
    assert oa("check", "claims.csv").status == 0


def test_files_with_the_same_headers_make_one_table(oa, write, follow):
    write("in/jan.csv", CLAIMS)
    write("in/feb.csv", CLAIMS)
    write("in/other/feb.csv", STAFF)
    tables = [each["table"] for each in follow(oa("init", "in"))]
    assert sorted(tables) == ["feb_2", "feb_2", "feb_3"]
    assert "key" not in stored("draft-book.yaml")["tables"]["feb_2"]


def test_odd_headers_get_names_of_their_own(oa, write, follow):
    headers = [
        "in",
        "2026",
        "Net",
        "Net",
        "",
        "Tax",
        "Tax %",
        "o",
        "a: {b}, #c",
        "金额",
        "?",
        "net 2",
    ]
    headers += ["true", "two\nlines", "e\x1b[2J", "it's \\ ${x}", "null", "other"]
    values = [f"v{place}" for place in range(len(headers))]
    rows = [",".join(f'"{cell}"' for cell in cells) for cells in (headers, values, values)]
    ended = oa("init", write("2026 if.csv", "\n".join(rows)), "--header-row", "1")
    fed = list(follow(ended)[0]["columns"].values())
    assert fed == [*headers[:3], "Net (2)", "column 5", *headers[5:]]
    assert "\x1b" not in ended.out


def test_typed_and_nested_files(oa, write, follow):
    frame = pl.DataFrame(
        {
            "id": [1, 2],
            "on": [date(2026, 3, 1), None],
            "at": [datetime(2026, 3, 1, 9, 30)] * 2,
            "tags": [["a"], ["b", "c"]],
            "pay": [{"total": 1.5}, {"total": 2.25}],
        }
    )
    frame.write_parquet("a.parquet")
    frame.write_ndjson("a.jsonl")
    for name in ("a.parquet", "a.jsonl"):
        ended = oa("init", name)
        types = [row(ended, header)[0] for header in ("id", "on", "at", "tags", "pay.total")]
        assert types == ["text", "date", "timestamp", "list of text", "money"]
        assert follow(ended)[0]["totals"] == {"pay_total": "3.75"}


def test_a_workbooks_sheets_become_tables(oa, write, follow):
    with xlsxwriter.Workbook("hr.xlsx") as workbook:
        for name, text in (("Read me", "About\nInvented"), ("Staff", STAFF), ("Claims", CLAIMS)):
            sheet = workbook.add_worksheet(name)
            for number, line in enumerate(text.strip().splitlines()):
                sheet.write_row(number, 0, line.strip().split(","))
    read = follow(oa("init", "hr.xlsx"))
    assert [(each["table"], each["rows"]) for each in read] == [("staff", 3), ("claims", 4)]


def test_a_databases_tables_stay_apart(oa, write, follow):
    with closing(sqlite3.connect("hr.db")) as database:
        database.executescript(
            "create table staff (id integer, name text);"
            "insert into staff values (1, 'A'), (2, 'B');"
            "create table backup as select * from staff;"
        )
    read = follow(oa("init", "sqlite:///hr.db"))
    assert sorted(each["table"] for each in read) == ["backup", "staff"]


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://ann:s3@c?r#t@db:5432/erp?table=t", "postgresql://ann@db:5432/erp?table=t"),
        ("t=postgres://db/erp?password=s3&table=t", "t=postgres://db/erp?table=t"),
        ("postgresql://db/erp?sslpassword=s3", "postgresql://db/erp"),
        ("postgresql://db/erp?query=select '@:'", "postgresql://db/erp?query=select '@:'"),
    ],
)
def test_a_printed_url_has_no_password(url, shown):
    assert without_password(url) == shown


@pytest.mark.parametrize("extra", ["", ", badge: {type: text, required: true}"])
def test_sensitive_columns_are_masked_even_if_the_book_does_not_fit(extra, oa, write, book):
    book(f"""
        tables:
          staff:
            columns: {{name: text, pay: {{type: money, aka: [Salary], sensitive: true}}{extra}}}
        assertions:
          paid: {{for: staff, assert: pay > 0}}
        """)
    ended = oa("init", write("staff.csv", STAFF))
    assert stored()["book"] == ("staff-book.yaml" if extra else "book.yaml")
    assert row(ended, "Salary") == ["money", "0", "(sensitive)"]
    assert "000" not in ended.said + oa("check", "staff.csv").said


def test_nothing_is_overwritten(oa, write, follow):
    write("oa.yaml", "out: oa-run\n")
    write("staff-book.yaml", "mine")
    ended = oa("init", write("staff.csv", STAFF))
    assert Path("oa.yaml").read_text(encoding="utf-8") == "out: oa-run\n"
    assert Path("staff-book.yaml").read_text(encoding="utf-8") == "mine"
    assert "oa.yaml exists, and is left as it is" in ended.said
    assert "--book staff-book-2.yaml" in ended.said
    assert follow(ended)[0]["rows"] == 3
    assert "Book staff-book-2.yaml (this folder's book)" in oa("init", "staff.csv").said


@pytest.mark.parametrize("text", ["", "Supplier,Date,Amount\n", None])
def test_a_bad_input_writes_nothing(text, oa, write):
    ended = oa("init", "a.csv" if text is None else write("a.csv", text))
    assert (ended.status, list(Path().glob("*.yaml"))) == (2, [])

"""Rows that are easily taken for records, and records that are easily taken for something else."""

import pytest

COLUMNS = "who date:date amount:money"
HEADER = "Date,Who,Amount\n"
TWO = "13/03/2026,a,100.35\n14/03/2026,b,50.20\n"
FOUR = TWO + "15/03/2026,c,7.11\n16/03/2026,d,20.00\n"


@pytest.mark.parametrize("rest", [",,", ",x,y"])
def test_a_split_row_that_spills_only_blanks_is_unreadable(read, rest):
    rows = f"13/03/2026,a,1,200.50,,\n14/03/2026,a,5.00{rest}\n14/03/2026,a,7.00{rest}\n"
    result = read(f"Date,Who,Amount,Memo,Note\n{rows}", COLUMNS)
    assert result["amount"] == ["?", "5.00", "7.00"]
    assert "row 2: more cells" in result.notes


def test_a_pipe_in_a_label_shifts_no_amount_unseen(read):
    rows = "20260313|Loyer|1,00||\n20260313|Fact|2026|50,00||\n20260314|Eau|2,00|||\n"
    assert read(f"Date|Who|Amount|A|B\n{rows}", COLUMNS)["amount"] == ["1.00", "?", "2.00"]


@pytest.mark.parametrize("named", [True, False])
def test_starred_subtotals_are_set_aside(read, named):
    acme, beta, gamma = ("Acme", "Beta", "Gamma") if named else ("", "", "")
    text = (
        f" ;Who;Date;Amount\n;Acme;13.03.2026;1.200,35\n;Acme;15.03.2026;310,20\n"
        f"*;{acme};;1.510,55\n;Beta;16.03.2026;75,13\n*;{beta};;75,13\n"
        f";Gamma;17.03.2026;20,01\n;Gamma;18.03.2026;1,00\n*;{gamma};;21,01\n**;;;1.606,69\n"
    )
    result = read(text, COLUMNS)
    assert result.set_aside == {4: "subtotal", 6: "subtotal", 9: "subtotal", 10: "total"}
    assert result.notes == ""


def test_a_star_without_the_sum_drops_nothing(read):
    result = read("x,Date,Who,Amount\n,13/03/2026,a,1.35\n,14/03/2026,b,5.20\n*,,b,9.00\n", COLUMNS)
    assert result.set_aside == {}
    assert "row 4: could be a total" in result.notes


@pytest.mark.parametrize(
    "start",
    [
        "31/03/2026,Grand Total",
        "31/03/2026,Total",
        ",Ergebnis",
        ",Balance due",
        ",4",
        "Net movement,",
    ],
)
def test_a_last_row_that_sums_all_the_records_is_a_total(read, start):
    result = read(f"{HEADER}{FOUR}{start},177.66\n", COLUMNS)
    assert result.set_aside == {6: "total"}
    assert [(t.printed, t.agrees) for t in result.report.printed_totals] == [("177.66", True)]
    assert result.notes == ""


@pytest.mark.parametrize(
    "ending", [",Totals:,150.55\n,History Balance:", ",Ergebnis,150.55\n,Due:"]
)
def test_the_sum_may_be_printed_twice(read, ending):
    assert read(f"{HEADER}{TWO}{ending},150.55\n", COLUMNS).rows == [2, 3]


@pytest.mark.parametrize("rows", [f"{FOUR}17/03/2026,e,177.66\n", f"{TWO},Gamma,150.55\n"])
def test_a_last_record_that_equals_the_sum_stays_with_a_note(read, rows):
    result = read(HEADER + rows, COLUMNS)
    assert result.set_aside == {}
    assert "could be a total" in result.notes


@pytest.mark.parametrize("who", ["Grand Total Catering", "Total for Kids Ltd", "Subtotal Software"])
@pytest.mark.parametrize("after", ["", TWO])
def test_a_name_that_starts_like_a_total_needs_the_sum(read, who, after):
    result = read(f"{HEADER}{TWO},{who},45.00\n{after}", COLUMNS)
    assert result.set_aside == {}
    assert "row 4: could be a total" in result.notes
    assert list(read(f"{HEADER}{TWO},{who},150.55\n{after}", COLUMNS).set_aside) == [4]


def test_a_wrong_total_that_repeats_its_heading_is_set_aside(read):
    result = read(f"{HEADER},Kids,\n{TWO},Total for Kids,45.00\n{TWO}", COLUMNS)
    assert result.set_aside == {2: "group_heading", 5: "subtotal"}
    assert "not the sum" in result.notes


@pytest.mark.parametrize("end", ["", "|"])
def test_stray_quotes_in_a_pipe_file_swallow_no_row(read, end):
    rows = ['20260313|"Ecran 24|100,00', "20260314|Papier|20,00", '20260315|Ecran 27"|3,00']
    result = read("Date|Who|Amount\n" + "".join(f"{row}{end}\n" for row in rows), COLUMNS)
    assert result["amount"] == ["100.00", "20.00", "3.00"]
    assert result["who"] == ['"Ecran 24', "Papier", 'Ecran 27"']
    assert "row 2: a quote" in result.notes


def test_a_quoted_cell_that_spans_rows_with_trailing_commas_is_reported(read):
    rows = '13/03/2026,"a,1.00,\n14/03/2026,b,2.00,\n15/03/2026,c",3.00,\n'
    assert "row 2: a quoted cell" in read(HEADER + rows, COLUMNS).notes


def test_balances_with_a_code_need_the_arithmetic(read):
    start = (
        "Date,Type,Who,Amount\n01/03/2026,BAL,Balance brought forward,1000.00\n"
        "13/03/2026,DD,a,-100.00\n14/03/2026,BGC,b,250.50\n31/03/2026,BAL,Balance carried forward,"
    )
    assert read(f"{start}1150.50\n", COLUMNS).set_aside == {2: "balance", 5: "balance"}
    result = read(f"{start}999.00\n", COLUMNS)
    assert result.set_aside == {}
    assert "rows 2, 5: could be a balance" in result.notes


def test_an_account_on_every_row_hides_no_balance(read):
    rows = "".join(f"0001,{row}\n" for row in ["02/03/2026,SALDO ANTERIOR,9.00", *TWO.split()])
    assert read(f"Conta,{HEADER}{rows}", COLUMNS).set_aside == {2: "balance"}


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("Beginning balance as of 01/03/2026", "Ending balance as of 31/03/2026"),
        ("Brought forward", "Carried forward"),
        ("Anfangssaldo", "Endsaldo"),
        ("Übertrag", "Kontostand"),
        ("SALDO ANTERIOR", "SALDO TOTAL DISPONÍVEL DIA"),
    ],
)
def test_balances_are_known_by_their_labels(read, first, last):
    result = read(f"{HEADER}01/03/2026,{first},10.00\n{TWO}31/03/2026,{last},160.55\n", COLUMNS)
    assert result.set_aside == {2: "balance", 5: "balance"}


def test_a_sum_carried_over_a_page_is_a_balance_but_a_transfer_is_not(read):
    carried = ",Übertrag,150.55\n"
    assert read(f"{HEADER}{TWO}{carried}{HEADER}{carried}{FOUR}", COLUMNS).rows == [
        2,
        3,
        7,
        8,
        9,
        10,
    ]
    assert read(f"{HEADER}{TWO},Übertrag,9.00\n{FOUR}", COLUMNS).set_aside == {}


def test_a_result_below_each_group_is_a_subtotal(read):
    result = read(f"{HEADER}{TWO}Ergebnis,,150.55\n{FOUR}Ergebnis,,177.66\n", COLUMNS)
    assert result.rows == [2, 3, 5, 6, 7, 8]


def test_an_undated_balance_is_found_among_spelt_dates(read):
    rows = "Opening Balance,,500.00\n2 Mar 2026,a,1.35\n15 Mar 2026,b,2.00\n"
    assert read(HEADER + rows, COLUMNS).set_aside == {2: "balance"}

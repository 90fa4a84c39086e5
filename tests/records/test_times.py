import pytest

from openassert.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "2026/3/14", "20260314", "14032026", "14/03/2026", "3/14/26", "14.3.2026"),
        *("14-Mar-26", "14MAR2026", "14th March 2026", "Mar 14, 2026", "Sat, 14 Mar 2026"),
        *("14. März 2026", "14 de março de 2026", "2026-Mar-14"),
        *("2026-03-14T23:30:00-05:00", "14/03/2026 9:05 PM", "2026-03-14 10:00 EST"),
    ],
)
def test_a_date_is_read(cells, text):
    assert cells("date", text) == ["2026-03-14"]


@pytest.mark.parametrize(
    "text",
    [
        *("soon", "2026-02-30", "0000-01-01", "Feb-12", "Mar 2026", "4609", "31/31/2026"),
        *("2026-03-14 25:00", "14 Foo 2026", "2026-03", "00000000"),
    ],
)
def test_anything_else_is_an_unreadable_date(cells, text):
    assert cells("date", "2026-01-01", text, " ") == ["2026-01-01", "?", None]


def test_one_cell_decides_the_order_for_all(cells):
    assert cells("date", "03/01/2012", "03/30/12") == ["2012-03-01", "2012-03-30"]
    assert cells("date", "03/01/2012", "30/03/12") == ["2012-01-03", "2012-03-30"]


def test_an_open_order_stops_the_run_until_a_flag_settles_it(cells):
    with pytest.raises(InputError, match=r'"v".*"01/02/2024".*--dates dmy or --dates mdy'):
        cells("date", "01/02/2024", "2024-12-25")
    assert cells("date", "01/02/2024", dates="mdy") == ["2024-01-02"]
    assert cells("date", "01/01/2024") == ["2024-01-01"]
    assert cells("date", "01.02.2024") == ["2024-02-01"]


def test_another_column_settles_the_order(read):
    assert read("a,b\n01/02/2024,02/25/2024\n", "a:date b:date")["a"] == ["2024-01-02"]


@pytest.mark.parametrize("days", [(1, 13), (1, 13, 14, 15, 16, 17)])
def test_a_flag_is_only_for_columns_that_could_be_either(read, days):
    lines = "".join(f"{day}/02/2024,01/02/2024\n" for day in days)
    result = read(f"a,b\n{lines}", "a:date b:date", dates="mdy")
    assert result["a"] == [f"2024-02-{day:02}" for day in days]
    assert set(result["b"]) == {"2024-01-02"}
    assert 'column "a": --dates mdy was not applied' in result.notes
    assert 'column "b"' not in result.notes


def test_one_slip_decides_nothing_for_or_against_a_flag(cells):
    firsts = [f"{month}/01/2024" for month in range(2, 9)]
    assert cells("date", *firsts, "13/01/2024", dates="mdy")[-2:] == ["2024-08-01", "?"]
    clear = [f"{day}/02/2024" for day in range(13, 20)]
    assert cells("date", *clear, "02/13/2024", "01/02/2024", dates="mdy")[-2:] == [
        "?",
        "2024-02-01",
    ]


def test_where_orders_are_mixed_a_date_that_fits_both_is_unreadable(cells):
    texts = ("13/01/2024", "13/01/2024", "01/14/2024", "01/02/2024")
    assert cells("date", *texts) == ["2024-01-13", "2024-01-13", "?", "?"]


def test_a_leading_short_year_is_not_taken_for_the_day(cells):
    with pytest.raises(InputError, match="two-digit year"):
        cells("date", "26-03-14", "26-03-27", "26-04-02")


def test_timestamps_are_placed_in_the_books_timezone(cells):
    texts = {
        "2025-07-01 12:00:00": "2025-07-01 10:00:00+00:00",
        "2025-07-01T10:30:00.25Z": "2025-07-01 10:30:00.250000+00:00",
        "2025-07-01T10:30-0530": "2025-07-01 16:00:00+00:00",
        "14/07/2025 12:15 AM": "2025-07-13 22:15:00+00:00",
        "20250701120000": "2025-07-01 10:00:00+00:00",
        "2025-07-01": "2025-06-30 22:00:00+00:00",
        "2025-10-26 02:30:00": "?",
        "2025-03-30 02:30:00": "?",
        "2025-07-01 10:00 EST": "?",
        "0001-01-01T00:00:00+01:00": "?",
    }
    assert cells("timestamp", *texts, timezone="Europe/Berlin") == list(texts.values())
    for text, moment in texts.items():
        assert cells("timestamp", text, timezone="Europe/Berlin") == [moment]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3 days", "3 days, 0:00:00"),
        ("90 seconds", "0:01:30"),
        ("1h 30m", "1:30:00"),
        ("1.5 hours", "1:30:00"),
        ("250ms", "0:00:00.250000"),
        ("P1DT2H0.5S", "1 day, 2:00:00.500000"),
        ("26:30:00", "1 day, 2:30:00"),
        ("2 days 04:00:00", "2 days, 4:00:00"),
        ("-1 week", "-7 days, 0:00:00"),
        *((text, "?") for text in ("P1M", "2 months", "90", "10:30", "P", "999999999999 weeks")),
    ],
)
def test_durations(cells, text, value):
    assert cells("duration", text) == [value]


def test_booleans(cells):
    texts = ("TRUE", "Yes", "n", "0", "maybe", "")
    assert cells("boolean", *texts) == ["True", "True", "False", "False", "?", None]

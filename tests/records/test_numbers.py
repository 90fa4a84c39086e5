import random
from decimal import ROUND_HALF_UP, Context, Decimal

import polars as pl
import pytest

from openassert.errors import InputError


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,234.50", "1234.5"),
        ("12,34,567.00", "1234567"),
        ("1 234.5", "1234.5"),
        ("1’234.50", "1234.5"),
        ("£ 1,234.50", "1234.5"),
        ("-$5", "-5"),
        ("$-5", "-5"),
        ("($5.00)", "-5"),
        ("$(5.00)", "-5"),
        ("5.00 EUR", "5"),
        ("Rs.500", "500"),
        ("Fr. 12.50", "12.5"),
        ("123-", "-123"),
        ("−7", "-7"),
        ("+7", "7"),
        ("12.50 CR", "-12.5"),
        ("12.50Dr", "12.5"),
        ("5 IDR", "5"),
        ("1.5E+3", "1500"),
        ("-25e-4", "-0.0025"),
        (".5", "0.5"),
        ("-.5", "-0.5"),
        ("5.", "5"),
        ("007", "7"),
        ("１２.５", "12.5"),
        ("100.004", "100.004"),
        ("0.123456789012000", "0.123456789012"),
    ],
)
def test_a_number_is_read_exactly(cells, text, value):
    assert Decimal(cells("money", "0.10", text)[1]) == Decimal(value)


@pytest.mark.parametrize(
    "text",
    [
        *("n/a", "NaN", "inf", "#DIV/0!", "-", "12%", "INV 123", "about 5", "10²", "5k", "1 2"),
        *("(5", "(-5)", "--5", "-5 CR", "1,23.4", "1.2.3", "2026-01-01"),
        *("0.1234567890123", "1" * 39, "1e38", "1e999999999", "1e-13"),
    ],
)
def test_anything_else_is_unreadable_alone(cells, text):
    assert cells("money", "0.10", text, "") == ["0.10", "?", None]


def test_cells_that_no_one_scale_holds_stay_plain_text(read):
    result = read(f"v\n{'9' * 38}\n0.50\n", "v:money")
    assert result.frame["v"].to_list() == ["9" * 38, "0.5"]


def test_an_integer_may_have_zeros_after_the_point_only(cells):
    assert cells("integer", "3.0", "3.5", "1,200.00", "1e3") == ["3", "?", "1200", "1000"]


def test_a_decimal_comma_is_decided_by_any_cell(cells):
    texts = ("1.234", "12,5", "1 234,56 €", "1.234.567,00-")
    assert cells("money", *texts) == ["1234.00", "12.50", "1234.56", "-1234567.00"]


def test_an_open_decimal_mark_stops_the_run_until_a_flag_settles_it(cells):
    with pytest.raises(InputError, match=r'"v".*"1\.234".*--decimal point or --decimal comma'):
        cells("money", "1.234", "7")
    assert cells("money", "1.234", decimal="comma") == ["1234"]
    assert cells("money", "1.234", decimal="point") == ["1.234"]


def test_another_column_or_the_separator_settles_the_mark(read):
    assert read("net;tax\n1.234;12,50\n", "net:money tax:money")["net"] == ["1234"]
    assert read('id,net\na,"27,000"\n', "net:money")["net"] == ["27000"]


def test_one_dissenting_cell_is_unreadable_alone(cells):
    assert cells("money", *["1.50"] * 9, "2,5", "1,000")[-2:] == ["?", "1000.00"]


def test_where_marks_are_mixed_a_cell_that_fits_both_is_unreadable(cells):
    assert cells("money", "1.50", "2.50", "2,5", "1,000") == ["1.50", "2.50", "?", "?"]


def test_currencies_are_not_mixed_in_silence(read):
    result = read("v\n£5\n6 GBP\n7\n€8\n", "v:money")
    assert result["v"] == ["5", "6", "7", "?"]
    assert "GBP, EUR" in result.notes


def test_a_column_of_currencies_does_not_vouch_for_a_foreign_sign(read):
    result = read("v,currency\n£5,GBP\n£6,GBP\n€8,EUR\n9,EUR\n", "v:money currency")
    assert result["v"] == ["5", "6", "?", "9"]


def test_a_flag_leaves_a_clear_column_as_it_is_and_says_so(read):
    result = read("a;b\n1.50;1.234\n", "a:money b:money", decimal="comma")
    assert (result["a"], result["b"]) == (["1.50"], ["1234"])
    assert 'column "a": --decimal comma was not applied' in result.notes


def test_floats_are_read_at_fifteen_digits_and_twelve_places(read):
    rng = random.Random(1)
    floats = [0.1 + 0.2, 5e-13, -2.5e-12, 1e20, 1e-300, 123.0, 999999999999999.9]
    floats += [rng.uniform(-1, 1) * 10.0 ** rng.randint(-14, 20) for _ in range(2000)]
    fifteen, wide = Context(15, ROUND_HALF_UP), Context(60, ROUND_HALF_UP)
    wanted = [wide.quantize(fifteen.plus(Decimal(repr(x))), Decimal("1e-12")) for x in floats]
    assert list(map(Decimal, read(pl.DataFrame({"v": floats}), "v:number")["v"])) == wanted


def test_floats_that_are_no_numbers_are_unreadable(read):
    frame = pl.DataFrame({"v": [1.5, float("nan"), float("inf"), 1e300, None]})
    assert read(frame, "v:money")["v"] == ["1.5", "?", "?", "?", None]

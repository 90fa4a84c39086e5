"""The functions that read prose, on cells rather than literals."""

import polars as pl
import pytest

import openassert

NUMBERS = {
    "1,200.50 and 1.200,50 and 1 200,50 and 1'200.50": "1200.5 1200.5 1200.5 1200.5",
    "1,200 or 1.200": "1200 1.2",
    "12,50 and 0,125 and .5 and 1,20,000 and 1.234.567": "12.5 0.125 0.5 120000 1234567",
    "$1.2m, €3bn, 4k, 5M": "1200000 3000000000 4000 5000000",
    "2.5 million, a 3-million hole": "2500000 3000000",
    "a 5m cable, 3 mm, 7km, 10 kg": "5 3 7 10",
    "fell -5, (−2.5), -$3 and $-4, pages 10-12 - 6": "-5 -2.5 -3 -4 10 12 6",
    "in 2019,2020 and 1,2,3 and 12.03.2024.": "2019 2020 1 2 3 12 3 2024",
    "in 2024 300 came, 12% of INV-0042": "2024 300 12 42",
    "Twenty-five, three hundred and twelve; two million three hundred thousand": "25 312 2300000",
    "one and two, one two, a dozen, two dozen, a hundred": "1 2 1 2 12 24 100",
    "half a million, two and a half million, the twenty-first": "500000 2500000 21",
    "fifteen hundred, a thousand and one, sixty": "1500 1001 60",
    "someone often went, half of them": "",
    "1" * 27: "?",
}
DATES = {
    "2026-03-05T09:00, 2026/3/5 and 2026年3月5日": "2026-03-05 2026-03-05 2026-03-05",
    "5 March 2026; 05-Mar-26; Mar. 5th, 2026; 5th day of March, 2026": "2026-03-05 " * 4,
    "13/02/2026, 02/13/2026": "2026-02-13 2026-02-13",
    "04.04.1969 and 31.12.69": "1969-04-04 1969-12-31",
    "01/02/2026": "?",
    "2026-02-30, version 1.1.26, 555-12-3456, March 2026, 5 Marchers 2026": "",
}


@pytest.fixture
def outcomes(book):
    def run(condition, **columns):
        declared = ", ".join(f"{name}: text" for name in columns)
        path = book(
            "params: {short: {street: st, ltd: , 1: one}}\n"
            f"tables: {{t: {{columns: {{{declared}}}}}}}\n"
            f"assertions:\n  rule:\n    for: t\n    assert: >\n      {condition}\n"
        )
        frame = pl.DataFrame(columns, dict.fromkeys(columns, pl.String))
        return "".join(v[0] for v in openassert.check(frame, path).verdicts["verdict"])

    return run


@pytest.mark.parametrize(("function", "cases"), [("numbers", NUMBERS), ("dates", DATES)])
def test_mentions_are_read(function, cases, outcomes):
    found = f'join(list(text(x) for x in {function}(a)), " ") = otherwise(b, "")'
    wanted = "".join("u" if spelt == "?" else "t" for spelt in cases.values())
    assert outcomes(found, a=[*cases, None], b=[*cases.values(), "x"]) == wanted + "u"


def test_a_setting_settles_only_what_could_be_either(outcomes):
    assert outcomes('1200 in numbers(a, "comma")', a=["1.200", "1,200", "1,200.00"]) == "tft"
    texts = ["01/02/2026", "02/01/2026", "2026-01-02"]
    assert outcomes('2026-01-02 in dates(a, "mdy")', a=texts) == "tft"


def test_a_text_without_mentions_has_an_empty_list(outcomes):
    assert outcomes("1 in numbers(a) or 2026-01-01 in dates(a)", a=["x", "y"]) == "ff"


def test_parts_must_stand_in_order_without_overlap(outcomes):
    texts = ["a (b)\nc", "abc", "abc", "é.*", "ab", None, "ab"]
    quotes = ["a (...c", "ab...bc", "c...a", "é...*", "b", "a", None]
    assert outcomes('contains_in_order(a, split(b, "..."))', a=texts, b=quotes) == "tffttuu"


def test_only_a_star_is_wild(outcomes):
    texts = ["a/b", "a/b", "a/b", "axb", "a\nb.c", "a+b", r"a\b", None, "a"]
    wildcards = ["a/b", "a/*", "a", "a.*", "*.c", "a+*b", r"a\*b", "*", None]
    assert outcomes("like(a, b)", a=texts, b=wildcards) == "ttfftttuu"


def test_positions_count_characters(outcomes):
    cells = {"a": ["😀é b b", "ab", "ab", None], "b": ["b", "c", None, "a"], "c": list("4000")}
    assert outcomes("position(a, b) = number(c)", **cells) == "ttuu"


def test_whole_words_are_replaced_once(outcomes):
    cells = {"a": ["1  streets street ltd", "ltd", None], "b": ["one streets st", "x", "x"]}
    assert outcomes("replace_words(a, short) = b", **cells) == "tfu"

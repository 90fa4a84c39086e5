import json
import random
from decimal import Decimal

import pytest

from openassert.errors import InputError
from openassert.language.schema import ColumnSchema
from openassert.language.types import NUMBER, TEXT, list_of


@pytest.fixture
def values(read):
    def values(kind, *texts):
        """Read JSON values as one column."""
        lines = "".join(f'{{"v": {text}}}\n' for text in texts)
        return read(lines, f"v:{kind}", name="t.jsonl")["v"]

    return values


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.30000000000000004", "0.3"),
        ("-1234567.8900000001", "-1234567.89"),
        ("1.2345678900000001e6", "1234567.89"),
        ("0.3333333333333333", "0.333333333333"),
        ("5.551115123125783e-17", "0"),
        ("9007199254740992.01", "9007199254740992.01"),
        ("12345678901234.56", "12345678901234.56"),
        ("1234567890123.4567", "1234567890123.4567"),
        ("123456789012.34560", "123456789012.3456"),
        ("1234567.12345678901", "1234567.12345678901"),
        ("123456789012345678901234567890", "123456789012345678901234567890"),
        ('"1234567.8900000001"', "1234567.8900000001"),
    ],
)
def test_only_a_number_written_from_a_float_is_rounded(values, text, value):
    assert Decimal(values("number", text)[0]) == Decimal(value)
    assert Decimal(values("number", text, '"n/a"', "1")[0]) == Decimal(value)


def test_what_is_no_float_is_unreadable_past_twelve_places(values, cells):
    assert values("number", '"0.30000000000000004"', "0.123456789012345678") == ["?", "?"]
    assert cells("number", "0.30000000000000004") == ["?"]


def test_floats_are_rounded_in_lists_but_kept_as_text(read, values):
    result = read('{"v": [0.30000000000000004]}', [ColumnSchema("v", list_of(NUMBER))])
    assert result.frame["v"].to_list() == [[Decimal("0.3")]]
    assert values("text", "0.30000000000000004", "NaN") == ["0.30000000000000004", "?"]


def test_strings_are_unescaped_and_never_taken_for_json(values):
    texts = (
        r'"\ud83d\ude00 \ud83d"',
        r'"\\ud83d\\U\""',
        '"a\tb\\n."',
        '"null"',
        r'"e\u0301\u0000"',
    )
    assert values("text", *texts) == ["😀 \ufffd", '\\ud83d\\U"', "a\tb\n.", "null", "é"]


def test_a_key_given_twice_with_two_values_is_unreadable(values, read):
    assert values("money", '1, "v": 2', '3, "v": 3', "4") == ["?", "3", "4"]
    lines = '{"a": {"b": 1}, "a": {"c": 2}}\n{"a": 5}\n{"a": {"b": 3}}\n{"a": {}}\n{"a": null}'
    assert read(lines, "a_b:money")["a_b"] == ["?", "?", "3", None, None]


def test_a_record_may_span_lines_or_share_one(read):
    result = read('\n{\n "v": 1\n}\r\n\r\n{"v": 2} {"v": 3}\n{}', "v", name="t.jsonl")
    assert (result["v"], result.rows) == (["1", "2", "3", None], [2, 6, 6, 7])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"v": 1}\n{"v": [1,\n{"v": 2}\n{"v": 3}', "line 4"),
        ('{"v": 1}\n{"v": 2 "w": 3}', "line 2, column 9"),
        ('{"v": 1, "w": {"x": [1,]}}', "comma after the last item"),
        ('{"v": 1},\n{"v": 2}', "line 1, column 9"),
        ('{"v": 01}', "line 1"),
        ('{"v": 1}\nnull', "line 2 is not an object"),
        ('[{"v": 1} {"v": 2}]', "delimiter"),
        ('[{"v": 1}]\n[{"v": 2}]', "line 1 is not an object"),
        ('[{"v": 1}, {"v": [2]', "cut short"),
        ('{"v": ' + "[" * 50 + "]" * 50 + "}", "nested too deeply"),
    ],
)
def test_a_malformed_file_stops_the_run(read, content, words):
    with pytest.raises(InputError, match=words):
        read(content, "v", name="t.json")


@pytest.mark.parametrize("layout", ["lines", "indented", "array"])
def test_random_records_read_as_python_parses_them(read, layout):
    rng = random.Random(2)

    def word():
        return "<" + "".join(rng.choices('ab"\\{}[],: \n\té😀1u', k=rng.randrange(8))) + ">"

    def noise(depth):
        if depth == 0 or rng.random() < 0.4:
            return rng.choice([word(), 1.5e-7, -3, None, True])
        inner = [noise(depth - 1) for _ in range(rng.randrange(3))]
        return inner if rng.random() < 0.5 else {rng.choice("st"): item for item in inner}

    def record():
        pairs = [("s", word()), ("t", [word() for _ in range(rng.randrange(3))]), ("x", noise(5))]
        return dict(rng.sample([*pairs, ("o", {"s": word()})], rng.randrange(5)))

    records = [record() for _ in range(300)]
    indent = None if layout == "lines" else 1
    texts = [json.dumps(one, indent=indent, ensure_ascii=rng.random() < 0.5) for one in records]
    content = f"[{','.join(texts)}]" if layout == "array" else "\n".join(texts)
    result = read(content, ["s", "o_s", ColumnSchema("t", list_of(TEXT))], name="t.json")
    assert result["s"] == [one.get("s") for one in records]
    assert result["o_s"] == [one.get("o", {}).get("s") for one in records]
    assert result.frame["t"].to_list() == [one.get("t") for one in records]

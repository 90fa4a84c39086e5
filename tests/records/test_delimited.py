import gzip

import pytest

from openassert.errors import InputError, UsageError

PLAIN = 'id,name,amount\na,"Müller, Hans",1.50\nb,Beta,2.00\n'


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.rstrip(),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", ",\n"),
        *(PLAIN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        "id;name;amount\na;Müller, Hans;1,50\nb;Beta;2,00\n",
        "id\tname\tamount\na\tMüller, Hans\t1.50\nb\tBeta\t2.00\n",
        "id|name|amount|\na|Müller, Hans|1.50|\nb|Beta|2.00|\n",
        "sep=~\nid~name~amount\na~Müller, Hans~1.50\nb~Beta~2.00\n",
        ' ID , Name ,Amount\n="a", "Müller, Hans" , 1.50\nb,Beta\0,2.00\n\x1a',
        PLAIN.replace("ü", "u\u0308"),
    ],
)
def test_the_usual_ways_to_save_a_file_read_alike(read, content):
    result = read(content, "id name amount:money")
    assert result["id"] == ["a", "b"]
    assert result["name"] == ["Müller, Hans", "Beta"]
    assert result["amount"] == ["1.50", "2.00"]
    assert result.rows == [2, 3]
    assert result.notes == ""


def test_a_separator_inside_cells_does_not_win(read):
    assert read("id,tags\n1,a;b;c\n2,d;e;f\n", "id tags")["tags"] == ["a;b;c", "d;e;f"]
    assert read("amount\n1,234.50\n2,000.00\n", "amount:money")["amount"] == ["1234.50", "2000.00"]
    assert read("name\nDoe, Jo\nAcme\n", "name")["name"] == ["Doe, Jo", "Acme"]
    with pytest.raises(InputError, match="more cells than the header"):
        read("name\nDoe, Jo\nRoe, Al\n", "name")


def test_rows_are_numbered_as_a_spreadsheet_does(read):
    result = read('\nid,note\na,"two\nlines"\n\n , \nb,x\n', "id note")
    assert (result.rows, result.report.blank_rows) == ([3, 6], 2)
    assert result["note"] == ["two\nlines", "x"]


def test_stray_quotes_lose_no_row(read):
    content = 'id,v,n\na,5" pipe,1\nb,"the "big", one",2\nc,"Big" deal,3\nd,"a \\"b\\"",4\ne,6",5\n'
    result = read(content, "v n:integer")
    assert result["v"] == ['5" pipe', 'the "big", one', '"Big" deal', 'a "b"', '6"']
    assert result["n"] == list("12345")


def test_ditto_marks_that_join_rows_are_reported(read):
    assert "row 3: a quoted cell" in read('id,v,n\na,x,1\nb,",2\nc,",3\n', "id v").notes


@pytest.mark.parametrize("filler", [1, 9000])
def test_a_row_with_surplus_cells_is_unreadable(read, filler):
    rows = "a,1.00,\n" * filler + "b,1,234.50,x\nc,1,234.50,\nd,2.00\n"
    result = read(f"id,amount,note\n{rows}", "id amount:money")
    assert result["amount"][-4:] == ["1.00", "?", "?", "2.00"]
    assert f"rows {filler + 2}, {filler + 3}: more cells" in result.notes


def test_a_trailing_separator_is_harmless(read):
    assert read("id,n\na,1\nb,2,\nc,3\n", "n:integer")["n"] == ["1", "2", "3"]


def test_surplus_cells_in_every_row_stop_the_run(read):
    with pytest.raises(InputError, match="more cells than the header"):
        read("id,amount\na,1,50\nb,2,50\n", "id amount:money")


def test_a_few_legacy_bytes_do_not_spoil_a_utf8_file(read):
    result = read("v\nMüller\nÅre\n".encode() + "café\n".encode("cp1252"), "v")
    assert result["v"] == ["Müller", "Åre", "café"]
    assert "--encoding" in result.notes


def test_another_encoding_can_be_named(read):
    content = "v\nМосква\n".encode("cp1251")
    assert "--encoding" in read(content, "v").notes
    assert read(content, "v", encoding="cp1251")["v"] == ["Москва"]
    with pytest.raises(UsageError, match="not a known encoding"):
        read(content, "v", encoding="nope")


def test_a_header_alone_is_an_empty_table(read):
    result = read("a,b,c,d,e,f\n", "a b:money c:date d:timestamp e:duration f:boolean")
    assert (result.report.rows, result.table.supplied) == (0, tuple("abcdef"))


def test_a_file_that_ends_mid_row_is_reported(read):
    assert "cut short" in read("id,name,amount\na,x,1\nb,y", "id").notes


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("t.csv", b"", "empty"),
        ("t.csv", b"\xef\xbb\xbf \r\n", "empty"),
        ("t.csv", b",,\n,,\n", "empty"),
        ("t.csv", b'id,v\na,"cut of', "line 2"),
        ("t.csv", b'id,v\na,"stray\nb,"x, y"\n', "line 2"),
        ("t.csv", bytes(range(256)) * 8, "binary"),
        ("t.csv", gzip.compress(b"id\n1\n")[:-4], "cut short"),
        ("t.csv", "id\na\n".encode("utf-16")[:-1], "cut short"),
        ("t.xlsx", b"PK\x03\x04", "cut short or damaged"),
        ("t.parquet", b"PAR1\x15\x04abcdefgh", "cut short"),
        ("t.jsonl", b'{"id": 1}\n{"id": ', "cut short"),
        ("t.json", b'[{"id": "a', "cut short"),
        ("t.json", b'[{"id": 1},]', "comma after the last item at line 1"),
        ("t.json", b"[1, 2]", "not an object"),
        ("t.json", b"[]", "no records"),
        ("t.json", b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_gets_one_clear_error(read, name, content, words):
    with pytest.raises(InputError, match=f"{name}.*{words}"):
        read(content, "id", name=name)

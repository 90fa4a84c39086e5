"""Workbooks and gzip are told by content, and refused with the cause where they are not whole."""

import gzip

import pytest

from openassert.errors import InputError, LimitError
from openassert.records import ReadOptions, assign, open_sources
from openassert.records.formats import compressed
from openassert.records.formats.workbooks import prepared
from records.workbook_files import (
    compound,
    edited,
    ods,
    ods_cell,
    ods_row,
    ods_text,
    record,
    xls,
    xlsx,
    zipped,
)

ROWS = [["id", "v"], ["a", 1], ["b", 2]]
CSV = b"id,v\na,1\nb,2\n"
LINES = b'{"id": "a", "v": 1}\n{"id": "b", "v": 2}\n'
XLSX, XLS, GZIP = xlsx(ROWS), xls(ROWS), gzip.compress(CSV)


def name_only(value):
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.xls", XLSX),
        ("t.xlsm", XLSX),
        ("t.csv", XLSX),
        ("t.xlsx", XLS),
        ("t.xls", CSV.replace(b",", b"\t")),
        ("t.csv.gz", GZIP),
        ("t.csv", GZIP),
        ("t.csv.gz", CSV),
        ("t.csv.gz", gzip.compress(CSV[:9]) + gzip.compress(CSV[9:])),
        ("t.tsv.GZ", gzip.compress(CSV.decode().encode("utf-16"))),
        ("t.jsonl.gz", gzip.compress(LINES)),
    ],
    ids=name_only,
)
def test_content_tells_the_format(read, name, content):
    result = read(content, "id v:integer", name=name)
    assert (result["id"], result["v"]) == (["a", "b"], ["1", "2"])


def test_gzip_in_a_folder_finds_its_table_by_name(write, table, tmp_path):
    write(GZIP, "second.csv.gz")
    tables, options = [table("id v", "first"), table("id v", "second")], ReadOptions()
    assert list(assign(open_sources(tmp_path, options), tables, options).by_table) == ["second"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("t.csv.gz", GZIP[:-9], "cut short"),
        ("t.csv.gz", GZIP[:-8] + bytes(8), "corrupt"),
        ("t.csv.gz", GZIP[:10] + b"\xff" * 20, "corrupt"),
        ("t.csv.gz", gzip.compress(b""), "empty"),
        ("t.xlsx.gz", gzip.compress(XLSX), "Unpack it"),
        ("t.xlsx", XLSX[:-200], "cut short"),
        ("t.xlsx", edited(XLSX, "</sheetData>", ""), "damaged"),
        ("t.xlsx", edited(XLSX, "<v>1</v>", "<v>1</v>").replace(b"<v>2<", b"<v>3<"), "damaged"),
        ("t.xlsx", edited(XLSX, 't="s"><v>0<', 't="s"><v>99<'), "damaged"),
        ("t.xlsx", xlsx([]), "empty"),
        ("t.xlsx", compound("EncryptedPackage", b"secret"), "password"),
        ("t.xlsx", zipped({"t.csv": CSV}), "zip archive"),
        ("t.xlsb", zipped({"xl/workbook.bin": b""}), "Save it as XLSX"),
        ("t.xls", XLS[:2000], "cut short"),
        ("t.xls", XLS[:20], "cut short"),
        ("t.xls", xls(ROWS, settings=record(0x2F, bytes(6))), "password"),
        ("t.xls", compound("WordDocument", b""), "not a workbook"),
        ("t.xls", b"<html><table><tr><td>id", "HTML or XML"),
        ("t.xls", b'\xef\xbb\xbf<?xml version="1.0"?><Workbook>', "HTML or XML"),
        ("t.ods", ods(manifest="<manifest:encryption-data/>"), "password"),
        ("t.ods", edited(ods(ods_row(ods_text("id"))), "</table:table>", "", "content.xml"), "dam"),
    ],
    ids=name_only,
)
def test_a_broken_file_names_the_cause(read, capfd, name, content, words):
    with pytest.raises(InputError, match=f"{name}.*{words}"):
        read(content, "id", name=name)
    assert capfd.readouterr().err == ""


def test_a_broken_workbook_in_a_folder_is_not_passed_over(write, tmp_path):
    write(XLSX, "jan.xlsx")
    write(XLSX[:-200], "feb.xlsx")
    with pytest.raises(InputError, match=r"feb\.xlsx.*cut short"):
        open_sources(tmp_path, ReadOptions())


def test_unpacked_sizes_are_limited(read, monkeypatch):
    monkeypatch.setattr(compressed, "MAX_UNPACKED_BYTES", 10)
    monkeypatch.setattr(prepared, "MAX_UNPACKED_BYTES", len(XLSX) + 1)
    for content in (GZIP, XLSX):
        with pytest.raises(LimitError, match="unpacks to"):
            read(content, "id")


def test_a_stray_far_cell_is_refused(read):
    row = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    data = edited(xlsx({"Big": ROWS, "Small": ROWS}), "</sheetData>", row)
    with pytest.raises(LimitError, match="Big spans 1,048,576 rows by 16,384 columns"):
        read(data, "id", name="t.xlsx")
    assert read(data, "id", name="t.xlsx", sheet="Small").report.file == "t.xlsx#Small"
    gap = ods_cell('table:number-columns-repeated="16383"')
    far = ods(ods_row(ods_text("id")), ods_row(gap, repeats=99_998), ods_row(gap, ods_text("x")))
    with pytest.raises(LimitError, match="100,000 rows by 16,384 columns"):
        read(far, "id", name="t.ods")


def test_far_formatting_alone_is_harmless(read):
    row = '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'
    data = edited(edited(XLSX, "</sheetData>", row), "A1:B3", "A1:XFD1048576")
    assert read(data, "id", name="t.xlsx").rows == [2, 3]


def test_cells_without_an_address_are_measured_too(read):
    row = f'<row r="900000">{"<c/>" * 99}<c><v>1</v></c></row></sheetData>'
    with pytest.raises(LimitError, match="900,000 rows by 100 columns"):
        read(edited(XLSX, "</sheetData>", row), "id", name="t.xlsx")
    with pytest.raises(InputError, match="past the last column"):
        read(xls([["id"], [*[None] * 300, 1]]), "id", name="t.xls")

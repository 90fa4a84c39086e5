"""Prepares XLSX and XLSM: measures each sheet, and spells out cells that would pass for blank."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from xml.etree import ElementTree

import polars as pl

from openassert.records.formats.workbooks.currencies import (
    credit_notes,
    currencies_by_style,
    shown_by_style,
    xlsx_notes,
)
from openassert.records.formats.workbooks.prepared import (
    MAX_SHEET_CELLS,
    UNCALCULATED,
    Prepared,
    holds,
    matches,
    rezip,
)

_TRUE = ("1", "true")
_TAG = r"<(?:\w+:)?"
_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']""")
_HAS_FORMULA = r"[<:]f[ >/]"
_FORMULA = r"(?:<(?:\w+:)?f\b[^<>]*/>|<(?:\w+:)?f\b[^<>]*>[^<]*</(?:\w+:)?f>)"
_NO_VALUE = r"(?:<(?:\w+:)?v\s*/>|<(?:\w+:)?v></(?:\w+:)?v>)"
_ZERO = r"<(?:\w+:)?v>0(?:\.0)?</(?:\w+:)?v>"
# Within column Z and row 999,999 no sheet can pass the limit.
_FAR_CELL = r"""\sr=["'](?:[A-Za-z]{2,}[0-9]|[A-Za-z]?[0-9]{7})"""
_UNPLACED_CELL = r"<(?:\w+:)?c(?:>|\s[^r])"
_STALE = (
    "the workbook asks to be recalculated, so formulas that show 0 may not have been; "
    "recalculate it in a spreadsheet program and save it"
)


def prepare_xlsx(data: bytes, parts: dict[str, bytes], main: str) -> Prepared:
    book = ElementTree.fromstring(parts[main])
    from_1904 = any(node.get("date1904") in _TRUE for node in book.iterfind("{*}workbookPr"))
    stale = any(node.get("fullCalcOnLoad") in _TRUE for node in book.iterfind("{*}calcPr"))
    shown = shown_by_style(parts.get("xl/styles.xml") or b"<styleSheet/>")
    by_style = currencies_by_style(shown)
    oversized, changed, notes = {}, {}, {}
    for place, (sheet, path) in enumerate(_sheet_parts(book, parts, main)):
        notes[place] = xlsx_notes(parts[path], by_style) + credit_notes(parts[path], shown)
        rows, columns = _extent(parts[path])
        if rows * columns > MAX_SHEET_CELLS:
            oversized[sheet] = (rows, columns)
        elif (xml := _spelt_out(parts[path], stale)) != parts[path]:
            changed[path] = xml
        if stale and holds(changed.get(path, parts[path]), rf"{_FORMULA}\s*{_ZERO}"):
            notes[place] += (_STALE,)
    data = rezip(parts | changed) if changed else data
    return Prepared("xlsx", data, from_1904, oversized, notes=notes)


def _sheet_parts(
    book: ElementTree.Element, parts: Mapping[str, bytes], main: str
) -> Iterator[tuple[str, str]]:
    folder, file = posixpath.split(main)
    paths = {path.lower(): path for path in parts}
    links = ElementTree.fromstring(parts[paths[f"{folder}/_rels/{file}.rels".lower().lstrip("/")]])
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        for key, link in sheet.items():
            if key.endswith("}id") and link:
                target = targets[link].lower()
                path = posixpath.normpath(posixpath.join(folder.lower(), target)).lstrip("/")
                yield sheet.get("name", ""), paths.get(path) or paths[target]


def _extent(xml: bytes) -> tuple[int, int]:
    """Bound the filled cells. The extent that a sheet declares also counts mere formatting."""
    if not holds(xml, f"{_FAR_CELL}|{_UNPLACED_CELL}"):
        return 0, 0
    tags = matches(xml, rf"{_TAG}(?:row|c)(?:[\s/][^<>]*)?>(?:</)?").to_frame("tag").lazy()
    tag = pl.col("tag")
    is_row = tag.str.contains(rf"^{_TAG}row")
    letters = tag.str.extract(r"""\sr=["']([A-Za-z]+)""").str.to_uppercase()
    # In base 36 the letter A is 10, where a column's A is 1.
    lettered = pl.sum_horizontal(
        (letters.str.reverse().str.slice(place, 1).str.to_integer(base=36, strict=False) - 9)
        * 26**place
        for place in range(7)
    )
    placed = tags.with_row_index("place").select(
        pl.col("place").cast(pl.Int64),
        is_row=is_row,
        line=is_row.cum_sum().cast(pl.Int64),
        row=tag.str.extract(r"""\sr=["'][A-Za-z]*([0-9]{1,12})""").cast(pl.Int64),
        column=pl.when(is_row).then(0).when(lettered > 0).then(lettered),
        filled=~is_row & ~tag.str.contains("/>|</$"),
    )

    def counted(given: str, counter: str) -> pl.Expr:
        # A row or cell without an address follows the one before it.
        ahead = (pl.col(given) - pl.col(counter)).forward_fill().fill_null(0)
        return (ahead + pl.col(counter)).filter("filled").max().fill_null(0).alias(given)

    rows, columns = (
        placed.select(counted("row", "line"), counted("column", "place")).collect().row(0)
    )
    return rows, columns


def _spelt_out(xml: bytes, stale: bool) -> bytes:
    """Make text of error cells and of formulas without a result."""
    if b'"e"' in xml or b"'e'" in xml:
        xml = _ERROR_TYPE.sub(rb'\1"str"', xml)
    if not holds(xml, _HAS_FORMULA):
        return xml
    # An empty result is a true one only where it is typed as text, as that of ="" is.
    xml = _marked(xml, r"""(?![^<>]*\bt=["']str)""", _NO_VALUE)
    xml = _marked(xml, "", "")
    return _marked(xml, "", _ZERO) if _has_dummy_results(xml, stale) else xml


def _marked(xml: bytes, condition: str, result: str) -> bytes:
    cell = (
        rf"""<(?P<p>(?:\w+:)?)c\b{condition}(?:[^<>]*?(?P<r>\sr=["']\w+["']))?[^<>]*(?<!/)>"""
        rf"\s*{_FORMULA}\s*{result}\s*</(?P=p)c>"
    )
    if not holds(xml, rf"{_FORMULA}\s*{result}\s*</(?:\w+:)?c>"):
        return xml
    text = rf'<\g<p>c\g<r> t="str"><\g<p>v>{UNCALCULATED}</\g<p>v></\g<p>c>'
    return re.sub(cell.encode(), text.encode(), xml)


def _has_dummy_results(xml: bytes, stale: bool) -> bool:
    """Tell a sheet from a library that cannot calculate, and so gives every formula a zero."""
    results = matches(xml, rf"{_FORMULA}\s*{_TAG}v>[^<]+</(?:\w+:)?v>")
    if not results.str.contains(f"{_ZERO}$").all():
        return False
    return stale or results.str.contains(r">=?-?[0.]*[1-9][0-9.]*</(?:\w+:)?f>").any()

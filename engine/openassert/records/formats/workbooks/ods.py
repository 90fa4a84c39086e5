"""Prepares ODS: measures its sheets, and spells out cells that would pass for blank."""

import re
from xml.parsers import expat

import polars as pl

from openassert.records.formats.workbooks.currencies import mixed_note
from openassert.records.formats.workbooks.prepared import (
    MAX_SHEET_CELLS,
    UNCALCULATED,
    Prepared,
    locked,
    matches,
    rezip,
    too_wide,
)

_CELL = rb"<table:table-cell\b"
_REPEATS = rb'(?:(?=[^<>]*?( table:number-columns-repeated="[0-9]+")))?'
_AS_TEXT = rb'<table:table-cell\1 office:value-type="string"'
# What shows a fault, the cells that have it, and the same cells as text.
_MENDS = (
    (
        b'value-type="error"',
        _CELL + _REPEATS + rb'[^<>]*value-type="error"[^<>]*(?<!/)>',
        _AS_TEXT + b">",
    ),
    (
        b"office:time-value",
        _CELL
        + _REPEATS
        + rb'[^<>]*office:time-value="(-?)PT([0-9]+)H([0-9]{2})M([0-9.]{2,})S"[^<>]*?(/?)>',
        _AS_TEXT + rb' office:string-value="\2\3:\4:\5"\6>',
    ),
    (
        b"office:time-value",
        _CELL + _REPEATS + rb'[^<>]*office:time-value="([^"]*)"[^<>]*?(/?)>',
        _AS_TEXT + rb' office:string-value="\2"\3>',
    ),
    (
        b"table:formula",
        _CELL
        + rb"(?![^<>]*value-type)"
        + _REPEATS
        + rb"[^<>]*table:formula[^<>]*(?:/>|></table:table-cell>)",
        _AS_TEXT + f' office:string-value="{UNCALCULATED}"/>'.encode(),
    ),
    (
        b"<text:p",
        _CELL + rb"(?![^<>]*value-type)" + _REPEATS + rb"[^<>]*(?<!/)>(?=\s*<text:p[ >])",
        _AS_TEXT + b">",
    ),
)
_TAGS = r'<table:(?:table|table-row|table-cell|covered-table-cell)(?:\s(?:[^">]|"[^"]*")*)?/?>'


def prepare_ods(data: bytes, parts: dict[str, bytes], name: str) -> Prepared:
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise locked(name)
    xml = parts["content.xml"]
    # calamine never returns from XML that ends with a tag still open.
    for part in (xml, parts["META-INF/manifest.xml"]):
        expat.ParserCreate().Parse(part, True)
    for sign, cells, text in _MENDS:
        if sign in xml:
            xml = re.sub(cells, text, xml)
    # All sheets are loaded at once, so together they must keep to the limit.
    extents = _extents(xml)
    if sum(rows * columns for rows, columns in extents) > MAX_SHEET_CELLS:
        rows, columns = zip(*extents, strict=True)
        raise too_wide(name, (sum(rows), max(columns)))
    unchanged = xml == parts["content.xml"]
    return Prepared(
        "ods",
        data if unchanged else rezip(parts | {"content.xml": xml}),
        from_1904=b'table:date-value="1904-01-01' in xml,
        notes=_currency_notes(xml),
    )


def _currency_notes(xml: bytes) -> dict[int, tuple[str, ...]]:
    notes: dict[int, tuple[str, ...]] = {}
    for place, sheet in enumerate(xml.split(b"<table:table ")[1:]):
        found = matches(sheet, 'office:currency="[A-Z]{3}').str.tail(3).unique().sort().to_list()
        notes[place] = (mixed_note("the sheet", found),) if len(found) > 1 else ()
    return notes


def _extents(xml: bytes) -> list[tuple[int, int]]:
    """Return each sheet's last filled row and column. One tag may stand for a million rows."""
    tag = pl.col("tag")

    def repeats(kind: str) -> pl.Expr:
        count = tag.str.extract(rf'number-{kind}-repeated="([0-9]{{1,12}})')
        return count.cast(pl.Int64).fill_null(1)

    is_sheet = tag.str.contains(r"^<table:table[\s/>]")
    is_row = tag.str.starts_with("<table:table-row")
    steps = (
        matches(xml, _TAGS)
        .to_frame("tag")
        .lazy()
        .select(
            sheet=is_sheet.cum_sum(),
            line=is_row.cum_sum(),
            rows=pl.when(is_row).then(repeats("rows")).otherwise(0),
            columns=pl.when(is_row | is_sheet).then(0).otherwise(repeats("columns")),
            filled=tag.str.contains("office:[a-z-]*value"),
        )
    )
    places = steps.with_columns(
        pl.col("rows").cum_sum().over("sheet"), pl.col("columns").cum_sum().over("line")
    )
    ends = places.filter("filled").group_by("sheet").agg(pl.max("rows", "columns"))
    return ends.drop("sheet").collect().rows()

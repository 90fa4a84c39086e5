"""Warns where number formats alone give the amounts of one column different currencies."""

import re
from xml.etree import ElementTree

import polars as pl

from openassert.records.cells.signs import CURRENCY, undress
from openassert.records.formats.workbooks.prepared import matches

# `[$€-407]` holds a sign and a locale, `[$-409]` a locale alone, and `_€` only leaves a gap.
_NOT_SHOWN = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]')


def currencies_by_style(styles: bytes) -> dict[str, str]:
    """Return the currency that each cell style of an XLSX workbook shows, if it shows one."""
    sheet = ElementTree.fromstring(styles)
    codes = {
        node.get("numFmtId"): _NOT_SHOWN.sub(r" \1 ", node.get("formatCode", ""))
        for node in sheet.iterfind("{*}numFmts/{*}numFmt")
    }
    shown = [codes.get(node.get("numFmtId")) for node in sheet.iterfind("{*}cellXfs/{*}xf")]
    signs = pl.Series(shown, dtype=pl.String).str.replace_all(r"([A-Z]) +\$", "${1}$$")
    currencies = undress(signs.str.extract(CURRENCY, 0) + " 1")["currency"]
    return {str(style): currency for style, currency in enumerate(currencies) if currency}


def xlsx_notes(xml: bytes, by_style: dict[str, str]) -> tuple[str, ...]:
    if len(set(by_style.values())) < 2:
        return ()
    tags = matches(xml, rf'<(?:\w+:)?c [^<>]*\bs="(?:{"|".join(by_style)})"(?: t="n")?>')
    cells = pl.DataFrame(
        {
            "column": tags.str.extract(r' r="([A-Z]+)'),
            "currency": tags.str.extract(r' s="([0-9]+)').replace(by_style),
        }
    )
    columns = cells.drop_nulls().group_by("column").agg(pl.col("currency").unique().sort())
    mixed = columns.filter(pl.col("currency").list.len() > 1).sort("column")
    return tuple(mixed_note(f"column {column}", found) for column, found in mixed.rows())


def mixed_note(where: str, currencies: list[str]) -> str:
    return (
        f"{where}: number formats show several currencies ({', '.join(currencies)}), but only "
        "the numbers are read; give the currencies a column of their own"
    )

"""Warns where number formats alone give amounts their currencies, or make them credits."""

import re
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

import polars as pl

from openassert.records.cells.signs import CURRENCY, undress
from openassert.records.formats.workbooks.prepared import matches

# `[$€-407]` holds a sign and a locale, `[$-409]` a locale alone, and `_€` only leaves a gap.
_NOT_SHOWN = re.compile(r'\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]')
# After a semicolon, "Cr" is shown for numbers that are negative already.
_CREDIT = re.compile(r"[^;]*(?<![a-z])c *r(?![a-z])", re.IGNORECASE)


def shown_by_style(styles: bytes) -> list[str]:
    """Return what the number format of each cell style of an XLSX workbook shows."""
    sheet = ElementTree.fromstring(styles)
    codes = {
        node.get("numFmtId"): _NOT_SHOWN.sub(r" \1 ", node.get("formatCode", ""))
        for node in sheet.iterfind("{*}numFmts/{*}numFmt")
    }
    return [codes.get(node.get("numFmtId"), "") for node in sheet.iterfind("{*}cellXfs/{*}xf")]


def currencies_by_style(shown: Sequence[str]) -> dict[str, str]:
    signs = pl.Series(shown, dtype=pl.String).str.replace_all(r"([A-Z]) +\$", "${1}$$")
    currencies = undress(signs.str.extract(CURRENCY, 0) + " 1")["currency"]
    return {str(style): currency for style, currency in enumerate(currencies) if currency}


def xlsx_notes(xml: bytes, by_style: dict[str, str]) -> tuple[str, ...]:
    if len(set(by_style.values())) < 2:
        return ()
    tags = _number_tags(xml, by_style)
    cells = pl.DataFrame(
        {
            "column": tags.str.extract(r' r="([A-Z]+)'),
            "currency": tags.str.extract(r' s="([0-9]+)').replace(by_style),
        }
    )
    columns = cells.drop_nulls().group_by("column").agg(pl.col("currency").unique().sort())
    mixed = columns.filter(pl.col("currency").list.len() > 1).sort("column")
    return tuple(mixed_note(f"column {column}", found) for column, found in mixed.rows())


def credit_notes(xml: bytes, shown: Sequence[str]) -> tuple[str, ...]:
    styles = [str(style) for style, code in enumerate(shown) if _CREDIT.match(code)]
    if not styles:
        return ()
    columns = _number_tags(xml, styles).str.extract(r' r="([A-Z]+)').drop_nulls().unique().sort()
    return tuple(
        f'column {column}: number formats mark amounts "Cr", but only the numbers are read, so '
        "these are not negative; give debit and credit a column of their own"
        for column in columns
    )


def _number_tags(xml: bytes, styles: Iterable[str]) -> pl.Series:
    return matches(xml, rf'<(?:\w+:)?c [^<>]*\bs="(?:{"|".join(styles)})"(?: t="n")?>')


def mixed_note(where: str, currencies: list[str]) -> str:
    return (
        f"{where}: number formats show several currencies ({', '.join(currencies)}), but only "
        "the numbers are read; give the currencies a column of their own"
    )

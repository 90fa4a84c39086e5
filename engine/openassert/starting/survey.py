"""Reads an input without a book: its layout, and each column's type and values."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import polars as pl

from openassert.errors import InputError
from openassert.language.types import DATE, MONEY, SCALARS, TEXT, Type, list_of
from openassert.records import InputReport, PrintedTotal, ReadOptions, Source
from openassert.starting.inferring import infer_type
from openassert.starting.probing import Probe, option_for, probe, settled, tried
from openassert.starting.words import meaning


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    type: Type
    values: pl.Series  # one a record; still text where `open_option` is set
    unreadable: pl.Series
    convention: str | None = None  # the answer to its type's option
    currency: str | None = None  # as its cells are marked
    open_option: str | None = None  # the option without which it can be read in two ways
    printed: tuple[PrintedTotal, ...] = ()
    signs: pl.Series | None = None  # where its cells are marked with several currencies
    witness: str | None = None  # the header of the column that settled its convention

    @property
    def filled(self) -> int:
        return self.values.count() + self.unreadable.len()


@dataclass(frozen=True, eq=False)
class Survey:
    source: Source
    report: InputReport = field(repr=False)
    columns: Mapping[str, Column]  # by header
    nested: tuple[str, ...]  # headers whose cells are no single values, nor lists of them

    @property
    def filled(self) -> list[Column]:
        return [column for column in self.columns.values() if column.filled]

    def currencies_of(self, amounts: Column) -> Column | None:
        """Find the column that names an amount's currency, by shared words and then by place."""
        places = {header: place for place, header in enumerate(self.columns)}

        def distance(a: Column, codes: Column) -> tuple[int, float]:
            shared = meaning(a.header) & meaning(codes.header)
            # A currency more often follows its amount.
            return -len(shared), abs(places[codes.header] - places[a.header] - 0.25)

        money = [column for column in self.filled if column.type == MONEY]
        for codes in self.currency_columns:
            if min(money, key=lambda each: distance(each, codes), default=None) is amounts:
                return codes
        return None

    @property
    def currency_columns(self) -> list[Column]:
        return [
            column
            for column in self.filled
            if column.type == TEXT and "currency" in meaning(column.header)
            if column.values.str.contains("^[A-Za-z]{3}$").sum() * 2 > column.filled
        ]


def survey(source: Source, options: ReadOptions) -> Survey:
    types, text = _as_text(source, options)
    for place, header in enumerate(types):
        if types[header] == TEXT:
            cells = text.values(header).drop_nulls()
            types[header] = infer_type(header, cells, is_first=place == 0)
    doubts: dict[str, str | None] = {}
    try:
        read = probe(source, types, options)
    except InputError:
        doubts = _doubts(source, types, options)
        read = probe(source, types | dict.fromkeys(doubts, TEXT), options)
        types |= {header: TEXT for header, option in doubts.items() if not option}
    columns = {
        header: Column(
            header,
            type_,
            read.values(header),
            read.unreadable(header),
            read.convention(header, option_for(type_) or ""),
            read.convention(header, "currency"),
            doubts.get(header),
            tuple(each for each in read.report.printed_totals if each.column == read.names[header]),
            read.signs(header),
            read.convention(header, f"{option_for(type_)}_from"),
        )
        for header, type_ in types.items()
    }
    report = replace(read.report, notes=(*_headless(types), *read.report.notes))
    return Survey(source, report, columns, tuple(h for h in source.headers if h not in types))


def _headless(types: Mapping[str, Type]) -> list[str]:
    dated = [header for header, type_ in types.items() if type_ == DATE]
    if not dated or tried(pl.Series(dated), DATE)[0] < 1:
        return []
    return ["the header looks like a record, and is not counted as one; add a row of headers"]


def _as_text(source: Source, options: ReadOptions) -> tuple[dict[str, Type], Probe]:
    types = dict.fromkeys(source.headers, TEXT)
    try:
        text = probe(source, types, options)
        suspects = [header for header in types if text.values(header).count() == 0]
        if not any(text.unreadable(header).len() for header in suspects):
            return types, text
    except InputError:
        suspects = list(types)
    # Text takes any single value, so what fails here is a list or an object.
    for header in suspects:
        if not _reads(source, header, TEXT, options):
            types[header] = list_of(TEXT)
            if not _reads(source, header, list_of(TEXT), options):
                del types[header]
    # Where nothing reads, the fault is the file's, and this raises it.
    types = types or dict.fromkeys(source.headers, TEXT)
    return types, probe(source, types, options)


def _doubts(
    source: Source, types: Mapping[str, Type], options: ReadOptions
) -> dict[str, str | None]:
    """Return the columns that do not read as their type, with the option that would let them."""
    return {
        header: option_for(type_) if _reads(source, header, type_, settled(options)) else None
        for header, type_ in types.items()
        if type_ in SCALARS and type_ != TEXT and not _reads(source, header, type_, options)
    }


def _reads(source: Source, header: str, type_: Type, options: ReadOptions) -> bool:
    try:
        read = probe(source, {header: type_}, options)
    except InputError:
        return False
    values = read.values(header)
    if values.dtype == pl.List:
        values = values.explode()
        return values.count() > 0
    return values.count() > 0 or read.unreadable(header).is_empty()

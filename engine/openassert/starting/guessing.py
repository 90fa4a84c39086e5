"""Finds the header for each of a table's columns, and guesses where one candidate is clear."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from openassert.errors import InputError
from openassert.language.schema import ColumnSchema, TableSchema
from openassert.language.types import DATE, MONEY, NUMERIC, SCALARS, TEXT, TIMESTAMP, Type
from openassert.records import InputReport, ReadOptions, read_table
from openassert.records.cells.sides import read_credits
from openassert.records.matching.sides import SIGN, find_indicators, main_amount, role_name
from openassert.starting.probing import settled, tried
from openassert.starting.survey import Column, Survey
from openassert.starting.words import folded, meaning, says, sense


@dataclass(frozen=True)
class Guess:
    header: str
    because: str
    is_named: bool = True  # whether a header's words bear it out


@dataclass
class Feed:
    """How one input would feed one table."""

    survey: Survey
    table: TableSchema
    matched: dict[str, str]  # a column to its header, as `oa check` finds it unaided
    guesses: dict[str, Guess] = field(default_factory=dict)
    misfits: dict[str, str] = field(default_factory=dict)  # matched, but of the wrong kind

    @property
    def headers(self) -> dict[str, str]:
        return self.matched | {name: guess.header for name, guess in self.guesses.items()}

    @property
    def lacking(self) -> list[str]:
        return [c.name for c in self.table.columns if c.required and c.name not in self.headers]


def feed(survey: Survey, table: TableSchema, options: ReadOptions) -> Feed:
    given = {c.name for c in table.columns if f"{table.name}.{c.name}" in options.mapping}
    try:
        report, ties = _match(survey, table, options), {}
    except InputError:
        ties = {name: guess for name, guess in _ties(survey, table).items() if name not in given}
        chosen = {f"{table.name}.{name}": guess.header for name, guess in ties.items()}
        report = _match(survey, table, replace(options, mapping={**options.mapping, **chosen}))
    found = Feed(survey, table, {c: h for c, h in report.columns.items() if c not in ties}, ties)
    open_columns = [column for column in table.columns if column.name not in given]
    for column in open_columns:
        held = survey.columns.get(found.matched.get(column.name, ""))
        if held and not _could_hold(held, column.type):
            found.misfits[column.name] = found.matched.pop(column.name)
    for column in sorted(open_columns, key=lambda each: not each.required):
        if column.name not in found.headers and (guess := _guess(column, found, report)):
            found.guesses[column.name] = guess
    # A mapped amount is read as written, so its indicator has to be mapped too.
    if (main := main_amount(table)) and main in found.guesses:
        sign = role_name(main, SIGN)
        if f"{table.name}.{sign}" not in options.mapping and (header := _indicator(found)):
            found.guesses[sign] = Guess(header, "it tells debits from credits")
    return found


def _indicator(found: Feed) -> str | None:
    free = [c for c in found.survey.filled if c.header not in found.headers.values()]
    named, _ = find_indicators({place: column.header for place, column in enumerate(free)})
    sure = [
        column.header
        for column in (free[place] for place in named)
        if column.type in SCALARS
        if read_credits(column.values.cast(str)).count() * 2 > column.filled
    ]
    return sure[0] if len(sure) == 1 else None


def _match(survey: Survey, table: TableSchema, options: ReadOptions) -> InputReport:
    """Match headers as `oa check` does. Where cells stop that, read them all as text."""

    def read(types: Mapping[Type, Type]) -> InputReport:
        columns = (
            replace(c, type=types.get(c.type, c.type), required=False) for c in table.columns
        )
        lenient = replace(table, columns=tuple(columns))
        return read_table([survey.source], lenient, settled(options), "UTC").inputs[0]

    try:
        return read({})
    except InputError:
        return read(dict.fromkeys(SCALARS, TEXT))


def _ties(survey: Survey, table: TableSchema) -> dict[str, Guess]:
    """Choose among headers that are written alike."""
    heading, found = survey.source.opened.heading, {}
    for column in table.columns:
        for name in (column.name, *column.aka):
            pairs = zip(heading.names, heading.written, strict=True)
            alike = [survey.columns.get(h) for h, text in pairs if folded(text) == folded(name)]
            if len(alike) > 1 and (rivals := [each for each in alike if each]):
                best = max(rivals, key=lambda each: (_is_like(each, column.type), each.filled))
                found[column.name] = Guess(best.header, f"one of {len(alike)} headers alike")
            if alike:
                break
    return found


def _guess(column: ColumnSchema, found: Feed, report: InputReport) -> Guess | None:
    taken = {*found.headers.values()}
    free = [c for c in found.survey.filled if c.header not in taken and _is_like(c, column.type)]
    names = [meaning(name) for name in (column.name, *column.aka)]
    for name in names:
        if len(same := [c for c in free if meaning(c.header) == name]) == 1:
            return Guess(same[0].header, "its header means the same")
    if (near := report.suggestions.get(column.name)) in {c.header for c in free}:
        return Guess(str(near), "its header is nearly the same")
    if not column.required:
        return None
    alone = [c for c in free if _family(c.type) == _family(column.type)]
    only = f"the only {'other ' * (column.name in found.misfits)}{column.type} column"
    if column.name in found.misfits and column.type != TEXT and len(alone) == 1:
        # A row of headers that has slipped says nothing of the cells below it.
        return Guess(alone[0].header, only)
    foreign = sense("narrowing") - {word for name in names for word in name}
    free = [c for c in free if not meaning(c.header) & foreign]
    named = [c for c in free if any(name <= meaning(c.header) for name in names)]
    if column.type == TEXT:
        # Any words are text, so "Supplier postcode" needs more than one of them to be the supplier.
        bare = [c for c in named if not says(c.header, "code")]
        named = [c for c in bare if any(meaning(c.header) - {"name"} <= name for name in names)]
    # "Total amount" in any language comes before "Net amount" if the book lists it first.
    for name in names:
        if len(holding := [c for c in named if name <= meaning(c.header)]) == 1:
            return Guess(holding[0].header, "its header and values suit")
    if column.type != TEXT and len(alone) == 1 and alone[0] in free:
        is_named = column.type == MONEY and says(alone[0].header, "money")
        return Guess(alone[0].header, only, is_named)
    return None


def _family(type_: Type) -> Type:
    return DATE if type_ == TIMESTAMP else type_


def _is_like(column: Column, type_: Type) -> bool:
    both_numeric = column.type in NUMERIC and type_ in NUMERIC
    return both_numeric or _family(column.type) == _family(type_)


def _could_hold(column: Column, type_: Type) -> bool:
    if not column.filled or type_ not in SCALARS or _is_like(column, type_):
        return True
    if type_ == TEXT:
        return not column.currency
    if column.type not in (TEXT, *NUMERIC) or column.values.count() == 0:
        return False
    # Digits that were taken for codes or counts may be what the book says that they are.
    return tried(column.values.drop_nulls().cast(str), type_)[0] >= 0.5

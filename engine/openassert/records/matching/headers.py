"""Finds the header that feeds each of a table's columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from openassert.errors import InputError, UsageError
from openassert.language.schema import TableSchema
from openassert.language.types import MONEY
from openassert.records.matching.names import (
    did_you_mean,
    folded,
    listed,
    map_flag,
    shown,
    spaced_alike,
)
from openassert.records.matching.sides import (
    CREDIT,
    DEBIT,
    ROLES,
    SIGN,
    find_pair,
    main_amount,
    role_name,
)
from openassert.records.options import ReadOptions
from openassert.records.source import Heading, Source


@dataclass(frozen=True)
class HeaderMatch:
    table: TableSchema
    heading: Heading
    positions: Mapping[str, int]  # a book's column to its header's place
    ties: Mapping[str, Sequence[int]]  # columns that several headers match equally
    withheld: frozenset[str]  # columns mapped to nothing
    # A money column to the places of its debit and credit, or of its indicator.
    roles: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    mapped: frozenset[str] = frozenset()  # columns whose headers the caller named

    @property
    def headers(self) -> dict[str, str]:
        names = self.heading.names
        headers = {column: names[position] for column, position in self.positions.items()}
        for column, places in self.roles.items():
            if CREDIT in places:
                headers[column] += f" - {names[places[CREDIT]]}"
            else:
                headers[role_name(column, SIGN)] = names[places[SIGN]]
        return headers

    @property
    def lacking(self) -> list[str]:
        required = [column.name for column in self.table.columns if column.required]
        return [name for name in required if name not in self.positions]


def match_headers(source: Source, table: TableSchema, options: ReadOptions) -> HeaderMatch:
    mapped = mapped_headers(table, options)
    best = _match(source.opened.heading, table, mapped)
    for heading in source.opened.other_headings:
        other = _match(heading, table, mapped)
        # Moving the header down sets rows aside, so one cell that reads like a name is too little.
        needed = 1 if heading.row < best.heading.row else min(2, len(table.columns))
        if len(other.positions) >= max(len(best.positions) + 1, needed):
            best = other
    return best


def mapped_headers(table: TableSchema, options: ReadOptions) -> dict[str, str]:
    keys = {f"{table.name}.{name}": name for name in _mappable(table)}
    return {keys[key]: header.strip() for key, header in options.mapping.items() if key in keys}


def check_mapping_keys(tables: Sequence[TableSchema], options: ReadOptions) -> None:
    columns = [f"{table.name}.{column.name}" for table in tables for column in table.columns]
    mappable = [f"{table.name}.{name}" for table in tables for name in _mappable(table)]
    given = [("--map", key, mappable) for key in options.mapping]
    for flag, key, known in (
        *given,
        *(("--placeholder", k, columns) for k in options.placeholders),
    ):
        if key not in known:
            table, dot, column = key.partition(".")
            value = "Header" if flag == "--map" else "text"
            if not dot:
                fault = f"name the table too, as in table.column={value}"
            elif any(table == other.name for other in tables):
                fault = f"the table {table} has no column {column}"
            else:
                fault = f"the book has no table {table}"
            raise UsageError(f"{flag} {key}: {fault}.{did_you_mean(key, columns)}")
    for key in columns:
        debit, credit, sign = (options.mapping.get(role_name(key, role)) for role in ROLES)
        if bool(debit) != bool(credit) or (debit and (sign or key in options.mapping)):
            raise UsageError(
                f"--map {key}: name either its own header, with {key}.sign for an indicator, "
                f"or both {key}.debit and {key}.credit."
            )


def check_mapped_headers(
    sources: Sequence[Source], matches: Sequence[HeaderMatch], options: ReadOptions
) -> None:
    """Refuse a mapped header that none of a table's files has."""
    table = matches[0].table
    for column, header in mapped_headers(table, options).items():
        if header and not any(_mapped_places(match.heading, header) for match in matches):
            names = list(dict.fromkeys(name for match in matches for name in match.heading.names))
            hint = did_you_mean(header, names) or f" The headers are {listed(names)}."
            files = ", ".join(source.name for source in sources)
            raise UsageError(f'--map {table.name}.{column}: no header "{header}" in {files}.{hint}')


def check_match(source: Source, match: HeaderMatch, likely: Mapping[str, str]) -> None:
    """`likely` holds the headers to suggest."""
    table, names = match.table.name, match.heading.names
    for column, places in match.ties.items():
        rivals = " and ".join(shown(names[place]) for place in places)
        raise InputError(
            f"{source.name}: the headers {rivals} match {table}.{column} equally. "
            f"Choose one, as with {map_flag(table, column, names[places[0]])}."
        )
    if match.lacking:
        flags = (map_flag(table, column, likely.get(column, "Header")) for column in match.lacking)
        raise InputError(
            f"{source.name} has no column for {', '.join(match.lacking)}, which the table {table} "
            f"requires. Its headers are {listed(names)}. Name the right one with {' '.join(flags)}."
        )


def _mappable(table: TableSchema) -> list[str]:
    money = [column.name for column in table.columns if column.type == MONEY]
    roles = [role_name(name, role) for name in money for role in ROLES]
    return [*(column.name for column in table.columns), *roles]


def _match(heading: Heading, table: TableSchema, mapped: Mapping[str, str]) -> HeaderMatch:
    places = {
        column: _mapped_places(heading, header) for column, header in mapped.items() if header
    }
    places = {column: found for column, found in places.items() if found}
    withheld = frozenset(column for column, header in mapped.items() if not header)
    taken = {found[0] for found in places.values()}
    roles: dict[str, dict[str, int]] = {}
    for name in (column.name for column in table.columns):
        named = {r: places[key][0] for r in ROLES if (key := role_name(name, r)) in places}
        if DEBIT in named and CREDIT in named:
            roles[name], places[name] = named, [named[DEBIT]]
        elif SIGN in named:
            roles[name] = {SIGN: named[SIGN]}
            # The book may read the indicator too.
            taken -= {named[SIGN]} - {found[0] for key, found in places.items() if "." not in key}
    chosen = frozenset(places)
    by_folded: dict[str, list[int]] = {}
    for position, header in enumerate(heading.written):
        by_folded.setdefault(folded(header), []).append(position)
    wishes = [
        (rank, column.name, name)
        for column in table.columns
        for rank, name in enumerate((column.name, *column.aka))
    ]
    for _, column, name in sorted(wishes, key=lambda wish: wish[0]):
        free = [place for place in by_folded.get(folded(name), ()) if place not in taken]
        if free and column not in places and column not in withheld:
            places[column] = _closest(heading, free, name)
            taken.add(places[column][0])
    main = main_amount(table)
    if main and main not in places and not withheld & {main, role_name(main, DEBIT)}:
        unused = {place: name for place, name in enumerate(heading.written) if place not in taken}
        if pair := find_pair(unused):
            roles[main], places[main] = pair, [pair[DEBIT]]
    roles = {column: found for column, found in roles.items() if column in places}
    positions = {c.name: places[c.name][0] for c in table.columns if c.name in places}
    ties = {column: found for column, found in places.items() if len(found) > 1}
    return HeaderMatch(table, heading, positions, ties, withheld, roles, chosen)


def _mapped_places(heading: Heading, header: str) -> list[int]:
    names = heading.names
    if header in names:
        return [names.index(header)]
    alike = [place for place, name in enumerate(names) if folded(name) == folded(header)]
    return _closest(heading, alike, header)


def _closest(heading: Heading, places: list[int], name: str) -> list[int]:
    return [place for place in places if spaced_alike(heading.written[place], name)] or places

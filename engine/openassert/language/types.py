"""The types of the language's values."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

MAX_DIGITS = 38
MAX_CELL_PLACES = 12
QUOTIENT_PLACES = 12


class Kind(StrEnum):
    TEXT = "text"
    INTEGER = "integer"
    NUMBER = "number"
    MONEY = "money"
    DATE = "date"
    TIMESTAMP = "timestamp"
    BOOLEAN = "boolean"
    DURATION = "duration"
    # Whole days are the only duration that a date can take, so the checker tells them apart.
    DAYS = "days"
    LIST = "list"
    MAP = "map"
    FIELDS = "fields"
    ROW = "row"
    TUPLE = "tuple"
    # An unset param, `blank`, or the members of an empty list: it fits wherever it stands.
    ANY = "any"


@dataclass(frozen=True)
class Type:
    kind: Kind
    item: Type | None = None  # a list's members or a map's values
    fields: tuple[tuple[str, Type], ...] = ()  # a nested value's fields
    table: str | None = None  # the table that a row belongs to

    def __str__(self) -> str:
        match self.kind:
            case Kind.LIST | Kind.MAP:
                return f"{self.kind} of {self.item}"
            case Kind.ROW:
                return f"row of {self.table}"
            case Kind.DAYS:
                return "duration"
            case Kind.FIELDS:
                return "nested fields"
            case _:
                return self.kind.value


TEXT = Type(Kind.TEXT)
INTEGER = Type(Kind.INTEGER)
NUMBER = Type(Kind.NUMBER)
MONEY = Type(Kind.MONEY)
DATE = Type(Kind.DATE)
TIMESTAMP = Type(Kind.TIMESTAMP)
BOOLEAN = Type(Kind.BOOLEAN)
DURATION = Type(Kind.DURATION)
DAYS = Type(Kind.DAYS)
TUPLE = Type(Kind.TUPLE)
ANY = Type(Kind.ANY)

NUMERIC = (INTEGER, NUMBER, MONEY)
DURATIONS = (DAYS, DURATION)
QUANTITIES = (*NUMERIC, *DURATIONS, DATE, TIMESTAMP)
ORDERED = (*QUANTITIES, TEXT)
SCALARS = (*ORDERED, BOOLEAN)
CELL_TYPES = {str(type_): type_ for type_ in SCALARS if type_ != DAYS}


def list_of(item: Type) -> Type:
    return Type(Kind.LIST, item=item)


def map_of(item: Type) -> Type:
    return Type(Kind.MAP, item=item)


def row_of(table: str) -> Type:
    return Type(Kind.ROW, table=table)


# What `if` can choose between, and a message can show.
VALUES = (*SCALARS, *map(list_of, SCALARS))


def common_type(a: Type, b: Type) -> Type | None:
    """Return the type that holds both, or None where they do not mix."""
    if a == b or b == ANY:
        return a
    if a == ANY:
        return b
    for family in (NUMERIC, DURATIONS):
        if a in family and b in family:
            return max(a, b, key=family.index)
    if a.kind == b.kind and a.item and b.item:
        item = common_type(a.item, b.item)
        return Type(a.kind, item=item) if item else None
    return None

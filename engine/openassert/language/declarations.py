"""The names that a book declares, and the types of its columns."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo, available_timezones

from openassert.language import document, types
from openassert.language.literals import read_value
from openassert.language.schema import ColumnSchema, TableSchema
from openassert.language.source import Text
from openassert.language.terms import Term
from openassert.language.types import ANY, Kind, Type
from openassert.language.validation import Faults

RESERVED = frozenset(
    {"and", "or", "not", "if", "then", "else", "in", "is", "ask", "true", "false", "blank"}
)


@dataclass(frozen=True)
class Declared:
    """A name in a table, with what defines it."""

    name: Text
    role: str
    definition: document.Column | document.Link | document.Decision | document.Group | Text


@dataclass
class Declarations:
    timezone: str
    params: dict[str, Term]
    relations: dict[str, document.Table | document.Group]
    names: dict[str, dict[str, Declared]] = field(default_factory=dict)
    schemas: dict[str, TableSchema] = field(default_factory=dict)
    with_verdicts: frozenset[str] = frozenset()
    has_currencies: bool = False
    asks: bool = False  # whether any expression may put a question to a model


def declare(book: document.Document, faults: Faults) -> Declarations:
    timezone = _timezone(book.timezone, faults)
    params = {
        str(name): read_value(value, str(name), timezone, faults.found)
        for name, value in book.params.items()
    }
    declared = Declarations(timezone, params, {str(k): v for k, v in book.tables.items()})
    for name in (*book.params, *book.tables, *book.groups):
        _check_name(name, faults)
    for name, group in book.groups.items():
        if name in book.tables:
            faults.add("name-clash", name.span, name=name, other="a table")
        elif group.of in declared.relations:
            declared.relations[str(name)] = group
        else:
            faults.unknown("unknown-table", group.of.span, group.of, declared.relations)
            faults.lost.add(name)
    rules = [*book.assertions.items(), *book.signals.items(), *book.decisions.items()]
    for table, relation in declared.relations.items():
        # A param can clash only where bare names are read.
        reads_names = bool(relation.let) or any(rule.table == table for _, rule in rules)
        names = declared.names[table] = {}
        for item in _names_of(table, relation, book):
            _check_name(item.name, faults)
            if item.name in names or (reads_names and item.name in params):
                other = f"a {names[item.name].role} of {table}" if item.name in names else "a param"
                faults.add("name-clash", item.name.span, name=item.name, other=other)
            names.setdefault(str(item.name), item)
        if isinstance(relation, document.Table):
            declared.schemas[table] = _schema(table, relation, faults)
            declared.has_currencies |= any(c.currency for c in relation.columns.values())
    seen: set[str] = set()
    for name, _ in rules:
        if name in seen:
            faults.add("name-clash", name.span, name=name, other="another rule")
        seen.add(name)
    declared.with_verdicts = frozenset(rule.table for rule in book.assertions.values())
    texts = [text for rule in book.assertions.values() for text in (rule.condition, rule.when)]
    texts += [text for relation in declared.relations.values() for text in relation.let.values()]
    texts += [row.when for decision in book.decisions.values() for row in decision.rows]
    declared.asks = any(re.search(r"\bask\s", text or "") for text in texts)
    return declared


def _names_of(
    table: str, relation: document.Table | document.Group, book: document.Document
) -> list[Declared]:
    if isinstance(relation, document.Table):
        names = [Declared(name, "column", column) for name, column in relation.columns.items()]
    else:
        names = [Declared(name, "column", relation) for name in relation.by]
    names += [Declared(name, "link", link) for name, link in relation.links.items()]
    names += [Declared(name, "let", text) for name, text in relation.let.items()]
    for decision in book.decisions.values():
        if decision.table == table:
            names += [Declared(name, "decision output", decision) for name in decision.rows[0].then]
    return names


def _check_name(name: Text, faults: Faults) -> None:
    if not re.fullmatch(r"[^\W\d]\w*", name) or name in RESERVED:
        faults.add("bad-name", name.span, name=name)


def _timezone(name: Text | None, faults: Faults) -> str:
    if name is None:
        return "UTC"
    # Listed rather than opened: some file systems would find europe/berlin, and polars would not.
    zones = available_timezones() - {"localtime", "Factory"}
    if name in zones:
        return ZoneInfo(str(name)).key
    faults.unknown("unknown-timezone", name.span, name, zones)
    return "UTC"


def _schema(name: str, table: document.Table, faults: Faults) -> TableSchema:
    for key in table.key:
        if key not in table.columns:
            faults.unknown("unknown-field", key.span, key, table.columns, owner=name)
    columns = tuple(
        ColumnSchema(
            str(column_name),
            _column_type(column_name, column, faults),
            tuple(map(str, column.aka)),
            _is_sensitive(column),
            column.required,
            str(column.description or "").strip(),
            tuple(map(str, column.placeholders)),
            *_currency(column.currency, table),
        )
        for column_name, column in table.columns.items()
    )
    for column in columns:
        if column.name in table.key and column.type not in (*types.SCALARS, ANY):
            span = table.key[table.key.index(column.name)].span  # type: ignore[arg-type]
            faults.add("bad-value", span, name="key", expected="columns of single values")
    return TableSchema(name, columns, tuple(map(str, table.key)), tuple(map(str, table.aka)))


def _currency(written: Text | None, table: document.Table) -> tuple[str | None, str | None]:
    """Return a money column's code, or the column that its currency comes from."""
    if written is None:
        return None, None
    names = re.findall(r"\w+", table.let.get(written, written))
    column = next((name for name in names if name in table.columns), None)
    is_code = column is None and written not in table.let and re.fullmatch("[A-Z]{3}", written)
    return str(written) if is_code else None, column


def _is_sensitive(column: document.Column) -> bool:
    return column.sensitive or any(map(_is_sensitive, column.fields.values()))


def _column_type(name: Text, column: document.Column, faults: Faults) -> Type:
    written = column.type
    if column.fields:
        for inner in column.fields.values():
            if inner.currency or inner.aka or inner.required or inner.placeholders:
                expected = "only `type` and `fields` for a nested field"
                faults.add("bad-value", name.span, name=name, expected=expected)
        fields = tuple((str(n), _column_type(n, c, faults)) for n, c in column.fields.items())
        nested = Type(Kind.FIELDS, fields=fields)
        if written is not None and written != "list":
            faults.add("bad-value", written.span, name="type", expected="`list` beside `fields`")
        return types.list_of(nested) if written else nested
    if written is None or written == "list":
        faults.add("missing-key", name.span, name="fields" if written else "type")
        return ANY
    item = types.CELL_TYPES.get(written.removeprefix("list of "))
    if item is None:
        faults.unknown("unknown-type", written.span, written, document.COLUMN_TYPES[:9])
        return ANY
    return types.list_of(item) if written.startswith("list of ") else item

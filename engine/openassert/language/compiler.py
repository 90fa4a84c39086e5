"""Compiles a book: its passes, in order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from os import PathLike, fspath
from types import MappingProxyType
from typing import TypeVar

from openassert.errors import UsageError
from openassert.language import document, rules, terms, types
from openassert.language.book import Book, NodeId, Table
from openassert.language.book_tests import check_test, plain
from openassert.language.declarations import declare
from openassert.language.definitions import Definitions, Draft
from openassert.language.diagnostics import BookError, listing, nearest
from openassert.language.digests import digest
from openassert.language.extends import Layered, read_layers
from openassert.language.graph import build_graph
from openassert.language.library import locate, shipped_books
from openassert.language.overrides import fitted, override_params
from openassert.language.source import Entries, Text
from openassert.language.validation import Faults, validate

_Rule = TypeVar("_Rule", bound=document.Rule)


def compile_book(book: str | PathLike[str], params: Mapping[str, object] | None = None) -> Book:
    """Compile a book given by path, `name` or `name@version`, with some params changed.

    Raises `BookError` with everything that is wrong in it.
    """
    if not isinstance(book, str | PathLike):
        raise UsageError(f"A book is a path or a name, not a {type(book).__name__}.")
    reference, faults = fspath(book), Faults()
    found = locate(reference)
    if found is None:
        near = nearest(reference, shipped_books())
        hint = f"Did you mean {near}?" if near else f"Shipped books: {listing(shipped_books())}."
        raise UsageError(f"There is no book or file `{reference[:200]}`. {hint}")
    path, name = found
    origin = name if name in shipped_books() else str(path.resolve())
    return with_params(_compile(read_layers(path, name, faults), origin, {}, faults), params)


def with_params(book: Book, params: Mapping[str, object] | None) -> Book:
    """Return a book with some params changed. Their types may change, so it is checked again."""
    if not params:
        return book

    def attempt(values: Mapping[str, object]) -> Book:
        return _compile(book.written, book.origin, values, Faults())

    try:
        return attempt(params)
    except BookError:
        return attempt({name: fitted(name, value, attempt) for name, value in params.items()})


def rewritten(book: Book, tree: Entries) -> Book:
    return _compile(replace(book.written, tree=tree), book.origin, {}, Faults())


def definitions_of(book: Book) -> tuple[document.Document, Definitions]:
    """Return a book's names with their types, against which one expression can be checked."""
    faults = Faults()
    written = validate(document.Document, book.written.tree, faults)
    names = Definitions(declare(written, faults), faults)
    names.define_fields()
    return written, names


def _compile(layers: Layered, origin: str, params: Mapping[str, object], faults: Faults) -> Book:
    layered = replace(layers, tree=override_params(layers.tree, params, faults))
    written = validate(document.Document, layered.tree, faults)
    names = Definitions(declare(written, faults), faults)
    names.define_fields()
    assertions = [
        rules.check_assertion(*item, names) for item in _placed(written.assertions, names)
    ]
    signals = [rules.check_signal(*item, names) for item in _placed(written.signals, names)]
    decisions = [rules.check_decision(*item, names) for item in _placed(written.decisions, names)]
    tables = {
        str(key): _table(key, names, tuple(a.node for a in assertions if a.table == key), written)
        for key in (*written.tables, *written.groups)
        if key in names.declared.relations
    }
    tests = [check_test(*item, written, names.declared, faults) for item in written.tests.items()]
    if not faults.found:
        _check_usefulness(written, layered, names)
    values = {str(key): plain(value) for key, value in written.params.items()}
    graph = build_graph(names.drafts, values, names.declared.timezone, faults)
    return Book(
        name=written.book,
        version=written.version,
        title=rules.one_line(written.title),
        description=rules.one_line(written.description),
        origin=origin,
        digest=digest([source.text for source in layered.sources]),
        timezone=names.declared.timezone,
        params=MappingProxyType(values),
        tables=MappingProxyType(tables),
        assertions=tuple(assertions),
        signals=tuple(signals),
        decisions=tuple(decisions),
        tests=tuple(tests),
        graph=MappingProxyType(graph),
        written=layered,
    )


def _placed(section: Mapping[Text, _Rule], names: Definitions) -> Iterator[tuple[Text, _Rule]]:
    """Yield the rules whose table exists, and report the others."""
    for name, rule in section.items():
        if rule.table in names.declared.relations:
            yield name, rule
        else:
            tables = names.declared.relations
            names.faults.unknown("unknown-table", rule.table.span, rule.table, tables)


def _table(
    key: Text, names: Definitions, assertions: tuple[NodeId, ...], book: document.Document
) -> Table:
    name, relation = str(key), names.declared.relations[key]
    if isinstance(relation, document.Group):
        members, keys = str(relation.of), tuple(map(str, relation.by))
        reads = (NodeId("records", members), *(NodeId("field", members, by) for by in keys))
    else:
        members, keys, reads = None, tuple(map(str, relation.key)), ()
    names.drafts[NodeId("records", name)] = Draft(None, key.span, also_reads=reads)
    if assertions:
        optional = sorted(n for n, a in book.assertions.items() if a.optional and a.table == name)
        verdict = Draft(None, key.span, " ".join(optional), also_reads=assertions)
        names.drafts[NodeId("verdict", name)] = verdict
    schema = names.declared.schemas.get(name)
    at_stake = rules.check_amount(relation.at_stake, name, names)
    money = [c.name for c in (schema.columns if schema else ()) if c.type == types.MONEY]
    if at_stake is None and ("amount" in money or len(money) == 1):
        column = "amount" if "amount" in money else money[0]
        at_stake = terms.Field(types.MONEY, terms.record(name), column)
    return Table(name, keys, schema, members, at_stake, rules.one_line(relation.description))


def _check_usefulness(book: document.Document, layered: Layered, names: Definitions) -> None:
    if not (book.assertions or book.signals or book.decisions):
        names.faults.add("no-rules", layered.tree.span)
    if (inherited := layered.inherited_params) is not None:
        for param in book.params:
            if param not in inherited and param not in names.params_read:
                names.faults.unknown("unused-param", param.span, param, inherited)

"""A digest of all that decides a book's results."""

from __future__ import annotations

from typing import Any

from openassert.language.book import Book
from openassert.language.digests import digest, spelling
from openassert.language.parser import parse
from openassert.language.source import Text


def rule_digests(book: Book) -> dict[str, str]:
    """Return a digest of each rule, with the lets, params and columns that it reads."""
    found = {
        rule.name: digest(book.graph[rule.node].digest, rule.severity, rule.optional)
        for rule in book.assertions
    }
    found |= {rule.name: book.graph[rule.node].digest for rule in book.signals}
    for decision in book.decisions:
        found[decision.name] = digest({n.name: book.graph[n].digest for n in decision.nodes})
    return found


def rules_digest(book: Book) -> str:
    """Leave out comments, layout, order, aliases, descriptions, messages and tests."""
    tree: Any = book.written.tree
    columns = {
        f"{schema.name}.{column.name}": [column.required, column.sensitive, column.placeholders]
        for schema in book.schemas
        for column in schema.columns
    }
    rankings = {
        f"{section}.{name}.{key}": _spelt(entry[key])
        for section in ("tables", "groups", "assertions", "signals")
        for name, entry in (tree.get(section) or {}).items()
        for key in ("at_stake", "score", "group_by")
        if entry.get(key)
    }
    fields = {str(node.id): node.digest for node in book.graph.values() if node.id.kind == "field"}
    keys = {table.name: table.key for table in book.tables.values()}
    return digest(rule_digests(book), fields, keys, columns, rankings, dict(book.params))


def _spelt(written: Text | list[Text]) -> list[str]:
    return [spelling(parse(each)) for each in (written if isinstance(written, list) else [written])]

"""What changed between two books."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from openassert.language.book import Book, NodeId
from openassert.language.book_tests import plain
from openassert.language.fingerprint import rule_digests
from openassert.language.graph import upstream

_NOT_COMPARED = ("book", "version", "extends", "tests")


@dataclass(frozen=True)
class Change:
    path: tuple[str, ...]
    old: Any  # as written; ABSENT where it was added
    new: Any  # ABSENT where it was removed


ABSENT = object()


def changes(old: Book, new: Book) -> list[Change]:
    """Compare the books as written, with those that they extend. Layout and order do not count."""

    def written(book: Book) -> dict[str, Any]:
        tree = {key: plain(part) for key, part in book.written.tree.items()}
        tree["params"] = dict(book.params)
        own = ("title", "description") if len(new.written.sources) > 1 else ()  # not inherited
        return {key: part for key, part in tree.items() if key not in (*_NOT_COMPARED, *own)}

    return list(_changes((), written(old), written(new)))


def _changes(path: tuple[str, ...], old: Any, new: Any) -> Iterator[Change]:
    if path and path[0] == "tables" and path[2:3] == ("columns",) and len(path) == 4:
        old, new = ({"type": each} if isinstance(each, str) else each for each in (old, new))
    is_section = len(path) == 1 or path[2:] in (("let",), ("links",))
    if is_section and any(isinstance(each, Mapping) for each in (old, new)):
        old, new = (each if isinstance(each, Mapping) else {} for each in (old, new))
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from _changes((*path, str(key)), old.get(key, ABSENT), new.get(key, ABSENT))
    elif _unfolded(old) != _unfolded(new):
        yield Change(path, old, new)


def _unfolded(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_unfolded, value))
    if isinstance(value, Mapping):
        return {key: _unfolded(each) for key, each in value.items()}
    return " ".join(map(str.strip, value.strip().split("\n"))) if isinstance(value, str) else value


def changed_rules(old: Book, new: Book) -> list[str]:
    """Return the rules of both books whose results may differ, be it only through a let."""
    before, after = rule_digests(old), rule_digests(new)

    def reading(book: Book, name: str) -> list[tuple[str, ...]]:
        rule = next(rule for rule in book.rules if rule.name == name)
        read = upstream(book.graph, rule.nodes)
        return sorted(
            (schema.name, *schema.aka, "", column.name, *column.aka, "", *column.placeholders)
            for schema in book.schemas
            for column in schema.columns
            if NodeId("field", schema.name, column.name) in read
        )

    return [
        name
        for name in after
        if name in before
        and (before[name] != after[name] or reading(old, name) != reading(new, name))
    ]

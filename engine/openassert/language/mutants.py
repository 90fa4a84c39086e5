"""Small changes to a book's expressions, each of which its tests ought to notice."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any

from openassert.language import syntax
from openassert.language.book import Book, NodeId
from openassert.language.parser import parse
from openassert.language.source import Span, Text
from openassert.language.syntax import Place, Syntax

_SWAPS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "+": "-", "-": "+"}
# Without one of these, an expression still compiles and usually gives the same result.
_REFINEMENTS = ("abs", "round", "lower", "upper", "trim", "normalize", "plain", "otherwise")
_Path = tuple[str | int, ...]


@dataclass(frozen=True)
class _Edit:
    place: Place
    new: str
    change: str


@dataclass(frozen=True)
class Mutant:
    name: str  # of the let or rule that it changes
    nodes: tuple[NodeId, ...]
    path: _Path  # to the expression, in the book's YAML
    edit: _Edit

    @property
    def span(self) -> Span:
        return self.edit.place.span

    @property
    def change(self) -> str:
        return self.edit.change

    @property
    def text(self) -> Text:
        place = self.edit.place
        old = place.scalar
        return Text(old[: place.start] + self.edit.new + old[place.end :], old.span, old.style)


def mutants(book: Book) -> Iterator[Mutant]:
    """Yield the changes to what the book's own file states, since tests are not inherited."""
    for name, nodes, path, text in _expressions(book):
        if text.span.source is book.written.sources[0]:
            whole = parse(text)
            edits = list(_edits(whole))
            if path[0] == "assertions" and path[-1] == "when":
                edits.append(_Edit(whole.place, "true", "`when` dropped"))
            yield from (Mutant(name, nodes, path, edit) for edit in edits)


def _expressions(book: Book) -> Iterator[tuple[str, tuple[NodeId, ...], _Path, Text]]:
    tree: Any = book.written.tree
    for table in book.tables.values():
        section = "groups" if table.members else "tables"
        for name, text in (tree[section][table.name].get("let") or {}).items():
            node = NodeId("field", table.name, str(name))
            yield str(name), (node,), (section, table.name, "let", name), text
    for section, rules in (("assertions", book.assertions), ("signals", book.signals)):
        for rule in rules:
            for key in ("when", "assert", "flag"):
                if text := tree[section][rule.name].get(key):
                    yield rule.name, (rule.node,), (section, rule.name, key), text
    for decision in book.decisions:
        for at, row in enumerate(tree["decisions"][decision.name]["rows"]):
            if text := row.get("when"):
                path = ("decisions", decision.name, "rows", at, "when")
                yield decision.name, decision.nodes, path, text


def _edits(node: Syntax) -> Iterator[_Edit]:
    place = node.place
    match node:
        case syntax.Binary() if node.operator in _SWAPS:
            at, new = place.scalar.index(node.operator, node.left.place.end), _SWAPS[node.operator]
            sign = replace(place, start=at, end=at + len(node.operator))
            yield _Edit(sign, new, f"`{new}` for `{node.operator}` in `{place.text}`")
        case syntax.Logic():
            neutral = "true" if node.operator == "and" else "false"
            yield from (_dropped(operand.place, neutral) for operand in node.operands)
        case syntax.Conditional():
            for fixed in ("true", "false"):
                condition = node.condition.place
                yield _Edit(condition, fixed, f"`{condition.text}` always {fixed}")
        case syntax.Call() if node.function.name == "same" and len(node.arguments) > 1:
            for left_out in node.arguments:
                rest = ", ".join(a.place.text for a in node.arguments if a is not left_out)
                change = f"`{left_out.place.text}` dropped from `{place.text}`"
                yield _Edit(place, f"same({rest})", change)
        case syntax.Call() if node.function.name in _REFINEMENTS:
            inner = node.arguments[0].place
            bare = f"({inner.scalar[inner.start : inner.end]})"
            yield _Edit(place, bare, f"`{node.function.name}` dropped from `{place.text}`")
        case syntax.OverRows():
            if node.where and not isinstance(node.where, syntax.Logic):
                yield _dropped(node.where.place, "true")
            if node.other:
                at = place.scalar.rindex("other", 0, node.source.place.start)
                yield _Edit(replace(place, start=at, end=at + len("other")), "", "`other` dropped")
    for part in _parts(node):
        yield from _edits(part)


def _dropped(place: Place, neutral: str) -> _Edit:
    return _Edit(place, neutral, f"`{place.text}` dropped")


def _parts(node: Syntax) -> Iterator[Syntax]:
    waiting = [getattr(node, item.name) for item in reversed(fields(node))]
    while waiting:
        value = waiting.pop()
        if isinstance(value, Syntax):
            yield value
        elif isinstance(value, tuple):
            waiting.extend(reversed(value))

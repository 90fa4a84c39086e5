"""Cuts a failing case down, one rule, expression or row at a time, while it still fails."""

import copy
import re
from dataclasses import replace

from openassert.language import syntax
from properties.data import height, select
from reference.reading import operands
from reference.tables import Book

NAMED = ("assertions", "signals", "decisions", "groups", "let", "links", "rows", "then", "params")
OPTIONAL = ("when", "optional", "timezone", "currency", *NAMED[:6])


def _places(value, path=()):
    """Yield the path to everything in a book, outermost first."""
    entries = enumerate(value) if isinstance(value, list) else value.items()
    for key, entry in entries:
        yield (*path, key), entry
        if isinstance(entry, dict | list):
            yield from _places(entry, (*path, key))


def _edited(case, path, value=None):
    book = holder = copy.deepcopy(case.book)
    for key in path[:-1]:
        holder = holder[key]
    if value is None:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return replace(case, book=book)


def _simpler(text):
    """Yield the expression with a part put in place of the whole that holds it."""
    waiting = [Book.tree(text)]
    for node in waiting:
        inside = [part for part in operands(node) if part != getattr(node, "function", None)]
        waiting += inside
        others = [part.place.text for part in inside]
        if isinstance(node, syntax.Logic):
            others = [f" {node.operator} ".join(o for o in others if o != gone) for gone in others]
        if inside and not isinstance(node, syntax.Member):
            others += ["true", "b", "q", "k", "d", "p", "ts", "w"]
        for other in others:
            other = f"({other})" if " " in other and node is not waiting[0] else other
            if other and len(other) < node.place.end - node.place.start:
                yield text[: node.place.start] + other + text[node.place.end :]


def _fewer_rules(case):
    for path, _ in _places(case.book):
        if path[-1] in OPTIONAL or (len(path) > 1 and path[-2] in NAMED[:-1]):
            yield _edited(case, path)


def _shorter_rules(case):
    for path, text in _places(case.book):
        if isinstance(text, str) and path[0] != "params":
            sign = "= " if text.startswith("=") else ""
            if sign or path[-1] in ("assert", "when", "flag") or "let" in path:
                for simpler in _simpler(text.removeprefix(sign)):
                    yield _edited(case, path, sign + simpler)


def _fewer_rows(case):
    for name, columns in case.tables.items():
        for gone in range(height(columns)):
            kept = [i for i in range(height(columns)) if i != gone]
            yield replace(case, tables={**case.tables, name: select(columns, kept)})


def _fewer_names(case):
    rules = str([entry for path, entry in _places(case.book) if isinstance(entry, str)])
    used = {"id", *re.findall(r"\w+", rules)}
    book = copy.deepcopy(case.book)
    for names in (book["params"], *(table["columns"] for table in book["tables"].values())):
        for name in names.keys() - used:
            del names[name]
    tables = {
        t: {n: c for n, c in columns.items() if n in used} for t, columns in case.tables.items()
    }
    if book != case.book:
        yield replace(case, book=book, tables=tables)


def shrink(case, fails, attempts=600):
    """`fails` must be false for a book that does not compile."""
    for step in (_fewer_rules, _fewer_rows, _shorter_rules) * 2 + (_fewer_names,):
        position = 0
        while position < len(candidates := list(step(case))):
            for candidate in candidates[position:]:
                attempts -= 1
                if (attempts > 0 or step is _fewer_names) and fails(candidate):
                    case = candidate
                    break
                position += 1
    return case

"""Reads a book's YAML and lays it over the books that it extends."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from openassert.language import limits
from openassert.language.diagnostics import BookError
from openassert.language.library import locate, shipped_books
from openassert.language.source import Entries, Source, Text, Tree, entries_at
from openassert.language.validation import Faults
from openassert.language.yaml_reader import read_source, read_yaml

_NOT_INHERITED = ("book", "version", "title", "description", "tests", "extends")
# An entry that has its section's main key replaces the old one whole.
_RULE_SECTIONS = {"assertions": "assert", "signals": "flag", "decisions": "rows"}


@dataclass(frozen=True)
class Layered:
    tree: Entries
    sources: tuple[Source, ...]  # the book's own first
    inherited_params: tuple[str, ...] | None  # None where it extends nothing


def read_layers(path: Path, name: str, faults: Faults, above: tuple[Path, ...] = ()) -> Layered:
    source = read_source(path, name)
    tree = read_yaml(source, faults.found)
    reference = tree.get("extends")
    if not isinstance(reference, Text):
        return Layered(_overlay(entries_at(tree.span), tree, faults), (source,), None)
    found = locate(reference, path.parent)
    if found is None:
        faults.unknown("unknown-base", reference.span, reference, shipped_books())
        raise BookError(faults.found)
    chain = (*above, path.resolve())
    if found[0].resolve() in chain or len(chain) >= limits.MAX_EXTENDS:
        faults.add("extends-cycle", reference.span, limit=limits.MAX_EXTENDS)
        raise BookError(faults.found)
    base = read_layers(*found, faults, chain)
    params = base.tree.get("params")
    inherited = tuple(params) if isinstance(params, Entries) else ()
    return Layered(_overlay(base.tree, tree, faults), (source, *base.sources), inherited)


def _overlay(base: Entries, top: Entries, faults: Faults) -> Entries:
    merged = entries_at(top.span)
    merged.update((key, value) for key, value in base.items() if key not in _NOT_INHERITED)
    for key, value in top.items():
        old = merged.get(key)
        if key in _RULE_SECTIONS and isinstance(value, Entries):
            rules = old if isinstance(old, Entries) else entries_at(value.span)
            _overlay_rules(rules, value, _RULE_SECTIONS[key], faults)
            merged[key] = rules
        elif isinstance(old, Entries) and isinstance(value, Entries):
            _merge(old, value, depth=0 if key == "params" else 3)
        elif not (isinstance(old, Entries) and value == ""):
            merged[key] = value
    return merged


def _overlay_rules(rules: Entries, changes: Entries, main_key: str, faults: Faults) -> None:
    for name, entry in changes.items():
        old = rules.get(name)
        if entry in ("off", "false"):
            if rules.pop(name, None) is None:
                faults.unknown("nothing-to-switch-off", changes.key(name).span, name, rules)
        elif isinstance(old, Entries) and isinstance(entry, Entries) and main_key not in entry:
            old.update(entry)
        else:
            rules[name] = entry


def _merge(old: Entries, new: Entries, depth: int, *, of_columns: bool = False) -> None:
    for key, value in new.items():
        inner = old.get(key)
        if of_columns and inner is not None:
            # Key by key, so that adding an alias cannot drop `sensitive`.
            inner, value = _as_column(inner), _as_column(value)
            old[key] = inner
        if depth and isinstance(inner, Entries) and isinstance(value, Entries):
            _merge(inner, value, depth - 1, of_columns=key == "columns" and not of_columns)
        elif not (depth and isinstance(inner, Entries) and value == ""):
            old[key] = value


def _as_column(tree: Tree) -> Tree:
    if not isinstance(tree, Text):
        return tree
    column = entries_at(tree.span)
    column[Text("type", tree.span)] = tree
    return column

"""A book's tables: what each name in them means, and which records they have."""

from functools import cache, cached_property
from zoneinfo import ZoneInfo

from ruamel.yaml import YAML

from openassert.language.parser import parse
from openassert.language.source import Text
from reference import cells
from reference.arithmetic import currencies
from reference.reading import Names
from reference.records import Record
from reference.values import MISSING, bare, doubt


@cache
def _tree(expression):
    return parse(Text.standalone(expression, "x"))


def listed(names):
    return [names] if isinstance(names, str) else list(names)


class Book:
    tree = staticmethod(_tree)

    def __init__(self, text, rows, params, headers):
        self.spec = YAML(typ="base").load(text)
        self.zone = ZoneInfo(self.spec.get("timezone", "UTC"))
        written = {**self.spec.get("params", {}), **params}
        self.params = {name: cells.param(raw, self.zone) for name, raw in written.items()}
        self.tables = {}
        for name, spec in self.spec["tables"].items():
            self.tables[name] = Table(self, name, spec, rows.get(name), headers.get(name))
        for name, spec in self.spec.get("groups", {}).items():
            self.tables[name] = Group(self, name, spec)

    def section(self, section, table):
        return {
            n: entry for n, entry in self.spec.get(section, {}).items() if entry["for"] == table
        }


class Table:
    of = None

    def __init__(self, book, name, spec, rows=None, header=None):
        self.book, self.name, self.rows = book, name, rows
        self.key = listed(spec.get("key", []))
        self.columns = spec.get("columns", {})
        self.links = spec.get("links", {})
        self.lets = {name: _tree(text) for name, text in spec.get("let", {}).items()}
        self.assertions = book.section("assertions", name)
        self.signals = book.section("signals", name)
        self.decisions = book.section("decisions", name)
        self.outputs = {
            output: decision
            for decision in self.decisions.values()
            for row in decision["rows"]
            for output in row["then"]
        }
        self.header = header if header is not None else {n for row in rows or [] for n in row}
        self._rests_on = {}

    @property
    def supplied(self):
        return self.rows is not None

    @cached_property
    def records(self):
        return [Record(self, number, row) for number, row in enumerate(self.rows or [], 1)]

    def has(self, name):
        return any(name in names for names in (self.columns, self.links, self.lets, self.outputs))

    def link(self, name):
        """Return a link's target, the names that it matches here, and those there."""
        link = self.links[name]
        target = self.book.tables[link["to"]]
        return target, listed(link.get("by", [])), listed(link.get("on", target.key))

    def leads_to(self, name):
        if name in self.links:
            return self.link(name)[0]
        return Names(self).table_of(self.lets[name]) if name in self.lets else None

    def rests_on(self, name):
        if name not in self._rests_on:
            self._rests_on[name] = self._sources(name)
        return self._rests_on[name]

    def _sources(self, name):
        if name in self.columns:
            found = set() if self.supplied and name in self.header else {"missing"}
            if code := isinstance(self.columns[name], dict) and self.columns[name].get("currency"):
                found |= {"currency", *(self.rests_on(code) if self.has(code) else ())}
            return found
        if name in self.lets:
            return Names(self).rests_on(self.lets[name])
        if name in self.links:
            target, by, on = self.link(name)
            found = set() if target.supplied else {"missing"}
            return found.union(*map(self.rests_on, by), *map(target.rests_on, on))
        rows = self.outputs[name]["rows"]
        values = [row["then"].get(name, "") for row in rows]
        texts = [row.get("when", "true") for row in rows]
        return self._texts_rest_on(texts + [v[1:] for v in values if v.startswith("=")])

    def verdict_rests_on(self):
        rules = self.assertions.values()
        return self._texts_rest_on(
            r.get(part, "true") for r in rules for part in ("when", "assert")
        )

    def _texts_rest_on(self, texts):
        return set().union(*(Names(self).rests_on(_tree(text)) for text in texts))


class Group(Table):
    def __init__(self, book, name, spec):
        by = listed(spec.get("by", []))
        super().__init__(book, name, {**spec, "key": by, "columns": dict.fromkeys(by)})
        self.of = book.tables[spec["of"]]

    @property
    def supplied(self):
        return self.of.supplied

    @cached_property
    def records(self):
        groups = {} if self.key else {(): []}
        for record in self.of.records:
            values = [record.get(name) for name in self.key]
            values += [currency.code for currency in currencies(values)]
            groups.setdefault(tuple(map(bare, values)), []).append(record)
        found = []
        for values, members in groups.items():
            unknown = doubt(*values, None if self.supplied else MISSING)
            number = members[0].number if members else None
            by = {name: members[0].get(name) for name in self.key}
            found.append(Record(self, number, {}, by, members if unknown is None else unknown))
        return found

    def _sources(self, name):
        return self.of.rests_on(name) if name in self.columns else super()._sources(name)

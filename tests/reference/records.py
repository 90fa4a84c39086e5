"""One record: its cells, links, lets, outputs, outcomes and verdict."""

from dataclasses import replace

from reference import cells
from reference.expressions import Scope
from reference.matching import same_key, with_currencies
from reference.values import (
    AMBIGUOUS,
    BLANK,
    MISSING,
    NO_ROW,
    UNDEFINED,
    Currency,
    Number,
    Row,
    as_text,
    doubt,
    every,
    is_unknown,
    negate,
    plain,
    some,
)


class Record:
    def __init__(self, table, number, row, known=None, members=None):
        self.table, self.number, self.row, self.members = table, number, row, members
        self._known = known or {}
        self._outcomes = None

    def value(self, expression):
        return Scope(self).value(self.table.book.tree(expression))

    def get(self, name):
        if name not in self._known:
            self._known[name] = self._work_out(name)
        return self._known[name]

    def _work_out(self, name):
        if name in self.table.columns:
            return self._cell(name)
        if name in self.table.links:
            return self._follow(name)
        if name in self.table.lets:
            return Scope(self).value(self.table.lets[name])
        return self._decide(name)

    def _cell(self, name):
        if name not in self.table.header:
            return MISSING
        column = self.table.columns[name]
        value = cells.cell(self.row.get(name), column, self.table.book.zone)
        if isinstance(value, Number) and isinstance(column, dict) and "currency" in column:
            code = column["currency"]
            if self.table.has(code):
                return replace(value, currency=Currency(as_text(self.get(code)), (code,)))
            return replace(value, currency=Currency(code))
        return value

    def _follow(self, name):
        target, by, on = self.table.link(name)
        priced = [
            "currency" in self.table.rests_on(here) & target.rests_on(there)
            for here, there in zip(by, on, strict=True)
        ]

        def key(record, names):
            return with_currencies([record.get(part) for part in names], priced)

        ours = key(self, by)
        lacking = not target.supplied or any("missing" in target.rests_on(part) for part in on)
        unknown = doubt(*(part for part in ours if part != BLANK), MISSING if lacking else None)
        if unknown is not None:
            return Row(unknown, unknown)
        found = [r for r in target.records if same_key(key(r, on), ours)]
        if not found:
            return NO_ROW
        return Row(found[0] if len(found) == 1 else AMBIGUOUS, True)

    def _decide(self, name):
        for row in self.table.outputs[name]["rows"]:
            applies = plain(self.value(row.get("when", "true")))
            if is_unknown(applies):
                return doubt(applies)
            if applies:
                written = row["then"].get(name, "")
                if written.startswith("="):
                    return self.value(written[1:])
                return cells.param(written, self.table.book.zone) if written else BLANK
        return UNDEFINED

    def outcomes(self):
        """Return the outcome of each assertion that is not left out."""
        if self._outcomes is None:
            found = {}
            for name, rule in self.table.assertions.items():
                applies = self.value(rule.get("when", "true"))
                outcome = some([negate(applies), self.value(rule["assert"])])
                lacking = is_unknown(outcome) and "missing_input" in outcome.reasons
                if not (lacking and rule.get("optional") == "true"):
                    found[name] = outcome
            self._outcomes = found
        return self._outcomes

    def verdict(self):
        return every(self.outcomes().values()) if self.outcomes() else MISSING

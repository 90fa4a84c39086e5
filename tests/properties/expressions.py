"""Writes random well-typed expressions."""

import re
from dataclasses import dataclass, field, replace

from properties import conditions
from properties.templates import CHOICES, CONSTANTS, SHAPES, WORDS

SCALARS = ["boolean", "text", "integer", "number", "money", "date", "timestamp", "duration"]
HOLE = re.compile(r"<([a-z]+|[^<>~ ][^<>~]*\|[^<>~]*)>|([<>])=~")


@dataclass
class Defined:
    """What a table has so far. Nothing reads what is defined after it, so there is no cycle."""

    values: dict = field(default_factory=dict)  # name: kind
    rows: dict = field(default_factory=dict)  # link or let: table
    judged: bool = False


@dataclass(frozen=True)
class Writer:
    rng: object
    tables: dict  # name: Defined
    features: frozenset
    table: str
    owners: tuple  # the (prefix, table) whose names may be read; the current record's is ""
    nesting: int = 0

    def chance(self, share):
        return self.rng.random() < share

    def reading(self, *owners):
        return replace(self, owners=owners)

    def fill(self, template, depth, kind=None):
        def hole(match):
            word = match[1]
            if word is None:  # `<=~` is either `<=` or `<`
                return match[2] + self.rng.choice(["=", ""])
            if "|" in word or word in WORDS:
                return self.rng.choice(WORDS.get(word) or word.split("|"))
            if word in ("cell", "amount"):
                return self.name(kind if word == "cell" else "money", columns_only=word == "amount")
            wanted = {"same": kind, "any": self.rng.choice(SCALARS)}.get(word, word)
            return self.write(wanted, depth - self.rng.choice([1, 1, 2]))

        return HOLE.sub(hole, template)

    def row(self):
        """Return a link, or a let that gives a row, with its table; or None."""
        prefix, table = self.rng.choice(self.owners)
        rows = list(self.tables[table].rows.items())
        if not rows:
            return None
        name, target = self.rng.choice(rows)
        return prefix + name, target

    def name(self, kind, columns_only=False):
        prefix, table = self.rng.choice(self.owners)
        if self.chance(0.15) and (row := self.row()):
            prefix, table = f"{row[0]}.", row[1]
        names = [name for name, has in self.tables[table].values.items() if has == kind]
        if columns_only:
            names = [name for name in names if name in ("m", "p")]
        return prefix + self.rng.choice(names) if names else self.rng.choice(CONSTANTS[kind])

    def write(self, kind, depth):
        if depth <= 0:
            return self.rng.choice(CONSTANTS[kind]) if self.chance(0.2) else self.name(kind)
        if kind != "texts" and self.nesting < 2 and self.chance(0.25 / (1 + self.nesting)):
            return conditions.over_rows(self, kind, depth - 1)
        if self.chance(0.12):
            return self.fill(self.rng.choice(CHOICES), depth, kind)
        if "first_supplied" in self.features and kind != "texts" and self.chance(0.1):
            return self.fill("first_supplied(<cell>, <same>)", depth, kind)
        if kind == "boolean" and self.chance(0.15):
            return self._about_a_row() or self.write(kind, depth)
        if kind == "boolean" and "ask" in self.features and self.chance(0.4):
            return self.fill("ask business_expense@1(text: <text>)", depth)
        return self.fill(self.rng.choice(SHAPES[kind]), depth, kind)

    def _about_a_row(self):
        prefix, table = self.rng.choice(self.owners)
        if prefix and self.tables[table].judged:
            return f"verdict({prefix[:-1]})"
        if (row := self.row()) is None:
            return None
        if self.tables[row[1]].judged and self.chance(0.6):
            return f"verdict({row[0]})"
        return self.fill(f"({row[0]} is <present|blank|not present>)", 0)

    def rule(self, kind, depth):
        """Write an expression that is often a condition over rows, as those have most plans."""
        if kind == "texts" or self.chance(0.45):
            return self.write(kind, depth)
        if kind != "boolean" or self.chance(0.5):
            return conditions.over_rows(self, kind, depth - 1)
        side = self.rng.choice(["integer", "number", "money", "date"])
        return conditions.over_rows(self, side, depth - 1) + self.fill(" <compare> <same>", 1, side)

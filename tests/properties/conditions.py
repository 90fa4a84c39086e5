"""Writes random conditions over rows, aimed at each way in which the engine plans them."""

from dataclasses import replace

from properties.templates import BOUNDS

KEYS = ["k", "k", "k", "id", "q", "q", "b", "d", "m", "p", "x", "cur", "n", "ts", "w"]
ORDERS = ["d", "d", "q", "x", "id", "ts", "n", "s", "w"]
COMPARED = ["text", "integer", "number", "money", "date", "timestamp", "duration"]
SUMMARIES = {
    "text": ["min", "max"],
    "integer": ["sum", "min", "max"],
    "number": ["sum", "sum", "min", "max", "average", "median", "percentile"],
    "money": ["sum", "sum", "min", "max", "average", "median", "percentile"],
    "date": ["min", "max"],
    "timestamp": ["min", "max"],
    "days": ["min", "max"],
    "duration": ["min", "max", "sum", "average"],
}


class Form:
    """Writers for the sides of one condition over rows."""

    def __init__(self, writer, source=None):
        self.rng, self.variable = writer.rng, "ovz"[writer.nesting]
        table = writer.table
        sources = (
            ["members"] * 4 + ["t", "u"] if table == "g" else ["t", "u", *[f"other {table}"] * 2]
        )
        self.source = source or self.rng.choice(sources)
        self.table = "t" if self.source == "members" else self.source.removeprefix("other ")
        self.outer = replace(writer, nesting=writer.nesting + 1)
        self.row = self.outer.reading((f"{self.variable}.", self.table))
        self.both = self.outer.reading(*writer.owners, *self.row.owners)
        # Bare columns belong to the current record, and a group has few of them.
        self.plain = table != "g" and ("", table) in writer.owners

    def _sides(self, operators, depth):
        kind = self.rng.choice(COMPARED)
        if "huge" in self.row.features:
            depth = 0  # the engine may move terms across a bound, and overflow elsewhere
        sides = [self.row.write(kind, depth), self.outer.write(kind, depth)]
        self.rng.shuffle(sides)
        return f" {self.rng.choice(operators)} ".join(sides)

    def key(self):
        if not self.plain or self.row.chance(0.25):
            return self._sides(["="], self.rng.choice([0, 0, 1]))
        names = dict.fromkeys(self.rng.choices(KEYS, k=self.rng.choice([1, 1, 1, 2])))
        return f"same({', '.join(names)})"

    def bound(self):
        if not self.plain or self.row.chance(0.4):
            return self._sides(["<", "<=", ">", ">="], self.rng.choice([0, 0, 1]))
        bounds = [b for b in BOUNDS if "huge" not in self.row.features or "|n>" not in b]
        return self.row.fill(self.rng.choice(bounds).replace("O.", f"{self.variable}."), 0)

    def mixed(self, depth):
        condition = self.both.write("boolean", depth)
        return (
            f"({condition} or {self.row.name('boolean')})"
            if "huge" in self.row.features
            else condition
        )

    def head(self, depth):
        parts = [
            (0.55, self.key),
            (0.1, self.key),
            (0.35, self.bound),
            (0.08, self.bound),
            (0.15, lambda: self._sides(["!="], 0)),
            (0.3, lambda: self.row.write("boolean", depth)),
            (0.12, lambda: self.outer.write("boolean", depth)),
            (0.12, lambda: self.mixed(max(depth, 1))),
        ]
        scale = 0.4 if self.source == "members" else 1
        return self.joined([write() for share, write in parts if self.row.chance(share * scale)])

    def joined(self, parts):
        self.rng.shuffle(parts)
        where = f" where {' and '.join(parts)}" if parts else ""
        return f"{self.variable} in {self.source}{where}"

    def term(self, kind, depth):
        if kind == "boolean" and self.row.chance(0.4):
            return self.rng.choice([self.bound, self.key, lambda: self.mixed(1)])()
        return (self.both if self.row.chance(0.15) else self.row).write(kind, min(depth, 1))

    def order(self, prefix):
        names = self.rng.sample(ORDERS, self.rng.choice([1, 1, 2, 3]))
        terms = [prefix + name for name in names]
        return [f"number({prefix}m)", *terms] if self.row.chance(0.1) else terms


def row_form(writer, depth):
    """Return a form that gives a row, and that row's table."""
    names = ["first", "last"]
    if writer.table != "g" and writer.nesting == 0:
        names += ["previous", "next", "pair", "pair"]
    name = writer.rng.choice(names)
    own = writer.rng.choice([writer.table, writer.table, f"other {writer.table}"])
    source = {"previous": own, "next": own, "pair": writer.rng.choice(["t", "u"])}.get(name)
    form = Form(writer, source)
    order = form.order(f"{form.variable}.")
    if name == "pair":
        keys = dict.fromkeys(writer.rng.choices(KEYS, k=writer.rng.choice([1, 1, 2])))
        parts = [writer.rng.choice([f"same({', '.join(keys)})"] * 4 + ["o.m = -p", "o.k = id"])]
        for side in (form.row, form.outer):
            if writer.chance(0.5):
                # A nested form could read the other side.
                condition = replace(side, nesting=2).write("boolean", depth)
                parts.append(f"({side.name('boolean')} or {condition})")
        head, order = form.joined(parts), form.order("") + order
    else:
        head = form.head(depth)
    return f"{name}({head} order by {', '.join(order)})", form.table


def _over_a_list(writer, kind):
    v, inner = "ovz"[writer.nesting], replace(writer, nesting=2)
    texts = f"{v} in {inner.fill('<texts>', 2)} where {v} <compare> <text>"
    numbers = f"{v} in <steps|[1, 2, 2]>" if writer.chance(0.3) else f"{v} in [<number>, <number>]"
    member = v
    prefix, table = writer.rng.choice(writer.owners)
    if table != "g" and writer.chance(0.5):
        source, member = writer.rng.choice([("xs", v), ("lines", f"{v}.x")])
        numbers = f"{v} in {prefix}{source}"
    numbers += writer.rng.choice(["", f" where {member} <compare> <number>"])
    shapes = {
        "boolean": [f"any({texts})", f"all({member} <compare> <number> for {numbers})"],
        "integer": [f"count({texts})", f"distinct({v} for {texts})", f"count({numbers})"],
        "number": [f"<sum|min|max|average|median>({member} for {numbers})"],
        "text": [f"<min|max>({v} for {texts})"],
    }
    return inner.fill(writer.rng.choice(shapes[kind]), 0)


def over_rows(writer, kind, depth):
    rng = writer.rng
    if kind in ("boolean", "integer", "number", "text") and writer.chance(0.12):
        return _over_a_list(writer, kind)
    if kind != "days" and writer.chance(0.22):
        row, table = row_form(writer, depth)
        if kind == "boolean" and writer.chance(0.7):
            return f"({row} is present)"
        return writer.reading((f"{row}.", table)).name(kind)
    form = Form(writer)
    head = form.head(depth)
    if kind == "boolean":
        return f"any({head})" if writer.chance(0.6) else f"all({form.term(kind, depth)} for {head})"
    if kind == "integer" and writer.chance(0.7):
        counted = form.term(rng.choice(COMPARED), depth)
        return f"count({head})" if writer.chance(0.6) else f"distinct({counted} for {head})"
    name = rng.choice(SUMMARIES[kind])
    percent = (
        f", {rng.choice(['0', '25', '50', '95', '33.3', '100'])}" if name == "percentile" else ""
    )
    return f"{name}({form.term(kind, depth)} for {head}{percent})"

"""Writes random well-typed books over the tables `t` and `u`, and a group `g` of `t`."""

from properties.conditions import row_form
from properties.data import COLUMNS
from properties.expressions import SCALARS, Defined, Writer
from properties.templates import PARAMS

OUTPUT_KINDS = ["text", "integer", "number", "number", "money", "money", "date", "boolean"]
WRITTEN = {"text": ["a", "NO"], "number": ["1.5", "2"], "date": ["2026-01-31"], "boolean": ["true"]}


class Author:
    def __init__(self, rng, features):
        self.rng, self.features, self.count = rng, frozenset(features), 0
        self.defined = {table: Defined({**COLUMNS, "tags": "texts"}) for table in "tu"}
        params = {name: rng.choice(values) for name, values in PARAMS.items()}
        if "unset" in features:
            params[rng.choice(["limit", "cutoff", "word", "window", "names", "limits"])] = ""
        self.book = {"book": "random", "version": "1", "params": params}
        if rng.random() < 0.4:
            self.book["timezone"] = rng.choice(["Europe/Berlin", "America/New_York"])
        self.book["tables"] = {table: self._table() for table in "tu"}

    def _table(self):
        columns = dict(COLUMNS)
        for name in ("m", "p") if "currencies" in self.features else ():
            if code := self.rng.choice(["cur", "cur", "cur", "EUR", "USD", None]):
                columns[name] = {"type": "money", "currency": code}
        return {"key": "id", "columns": columns}

    def _writer(self, table):
        return Writer(self.rng, self.defined, self.features, table, (("", table),))

    def _name(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def _depth(self):
        return self.rng.choice([1, 2, 2, 3])

    def _add(self, table, section, name, entry):
        spec = self.book["groups" if table == "g" else "tables"][table]
        spec.setdefault(section, {})[name] = entry

    def link(self, table, target, **link):
        if not link:
            on = self.rng.choice([None] * 4 + [["q"], ["k", "b"], ["x"], ["d", "q"], ["p"]])
            link = {"by": on, "on": on} if on else {"by": self.rng.choice(["k", "id"])}
        name = self._name("link")
        self._add(table, "links", name, {"to": target, **link})
        self.defined[table].rows[name] = target

    def let(self, table):
        name, writer = self._name("let"), self._writer(table)
        if self.rng.random() < 0.25:
            text, self.defined[table].rows[name] = row_form(writer, 1)
        else:
            kind = self.rng.choice([*SCALARS, "days", "texts"])
            text = writer.write(kind, self.rng.choice([0, 1, 2]))
            self.defined[table].values[name] = kind
        self._add(table, "let", name, text)

    def assertions(self, table, count):
        for _ in range(count):
            writer = self._writer(table)
            rule = {"for": table, "assert": writer.rule("boolean", self._depth())}
            if self.rng.random() < 0.25:
                rule["when"] = writer.write("boolean", 1)
            if self.rng.random() < 0.15:  # not compared, but it must not stop the run
                rule["message"] = writer.fill("{<any>}", 1).replace("${1}", "")
            if "optional" in self.features and self.rng.random() < 0.5:
                rule["optional"] = "true"
            self.book.setdefault("assertions", {})[self._name("rule")] = rule
        self.defined[table].judged = count > 0

    def signal(self, table):
        signal = {"for": table, "flag": self._writer(table).rule("boolean", self._depth())}
        self.book.setdefault("signals", {})[self._name("signal")] = signal

    def _output(self, writer, kind):
        # A column of outputs has one scale, which cannot hold every number; text can.
        if kind == "text" and self.rng.random() < (0.9 if "huge" in self.features else 0.3):
            number = self.rng.choice(["integer", "number", "money"])
            return f"text({writer.rule(number, self._depth())})"
        return writer.rule(kind, self._depth())

    def decision(self, table):
        """Outputs show values themselves, where an assertion shows only a comparison."""
        writer = self._writer(table)
        count = self.rng.choice([1, 1, 1, 2, 3])
        choices = ["text", "text", "text", "boolean"] if "huge" in self.features else OUTPUT_KINDS
        kinds = {self._name("out"): self.rng.choice(choices) for _ in range(min(count, 2))}
        rows = []
        for position in range(count):
            then = {name: f"= {self._output(writer, kind)}" for name, kind in kinds.items()}
            for name, kind in kinds.items() if position else ():
                then[name] = self.rng.choice([then[name], "", *WRITTEN.get(kind, [])])
            rows.append({"when": writer.write("boolean", 1), "then": then})
        if count == 1 or self.rng.random() < 0.7:
            del rows[-1]["when"]
        self.book.setdefault("decisions", {})[self._name("decision")] = {"for": table, "rows": rows}
        self.defined[table].values.update(kinds)

    def group(self):
        values = self.defined["t"].values
        names = ["k", "k", "q", "b", "d", "x", *(n for n in values if values[n] == "integer")]
        by = list(dict.fromkeys(self.rng.choices(names, k=self.rng.choice([0, 1, 1, 1, 2]))))
        self.book["groups"] = {"g": {"of": "t", "by": by} if by else {"of": "t"}}
        self.defined["g"] = Defined({name: values[name] for name in by})
        if "k" in by:
            self.link("g", "u", by="k")
        if self.rng.random() < 0.5:
            self.let("g")
        self.assertions("g", self.rng.choice([1, 2]))
        if by:
            self.link("t", "g", by=by)


def random_book(rng, features):
    """Return a book as nested dicts, lists and text."""
    author = Author(rng, features)
    for table, target, share in [("t", "u", 0.7), ("u", "t", 0.2), ("t", "t", 0.15)]:
        if rng.random() < share:
            author.link(table, target)
    for _ in range(rng.choice([0, 0, 1])):
        author.let("u")
    author.assertions("u", rng.choice([0, 0, 1, 2]))
    for _ in range(rng.choice([0, 1, 2])):
        author.let("t")
    if rng.random() < 0.25:
        author.group()
    for _ in range(rng.choice([0, 1, 2, 3])):
        author.decision("t")
    author.assertions("t", rng.choice([1, 2, 3]))
    if rng.random() < 0.3:
        author.signal(rng.choice("ttu"))
    return author.book

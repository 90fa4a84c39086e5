"""Every compile error's words: a stable code, then a one-line message and a hint."""

WORDING: dict[str, tuple[str, str]] = {
    # YAML
    "yaml": (
        "this is not valid YAML: {problem}",
        'Indent with spaces. Quote a value that holds ": ", starts with a quote or bracket, '
        "or has a comma or bracket inside {{...}}.",
    ),
    "yaml-tag": ("YAML tags have no meaning here", "Remove the tag, or quote a leading `!`."),
    "yaml-too-deep": ("the YAML is nested deeper than the limit of {limit}", "Flatten it."),
    "too-many-values": (
        "the file passes the limit of {limit:,} values, counting what its aliases stand for",
        "Supply long lists as tables.",
    ),
    "unknown-alias": (
        "the alias `*{name}` has no finished anchor above it",
        "Define `&{name}` first, or quote a value that starts with `*`.",
    ),
    "several-documents": ("the file holds more than one YAML document", "Keep one in each file."),
    "not-a-mapping": ("expected keys with values", "A book starts with `book:` and `version:`."),
    "complex-key": (
        "a key must be plain text",
        'Quote a message that starts with a brace: "{{amount}} is too high".',
    ),
    "repeated-key": (
        "`{name}` is repeated",
        "It first stands on line {line}. Rename or remove one.",
    ),
    # A book's shape
    "unknown-key": ("`{name}` is not a key here", "The keys here are: {choices}."),
    "missing-key": ("`{name}` is missing", "Add `{name}:`."),
    "bad-value": ("`{name}` takes {expected}", "See the manual's page on books."),
    "bad-name": (
        "`{name}` cannot be a name",
        "Use letters, digits and underscores, start with a letter, and avoid keywords. "
        "Put a file's own header under `aka`.",
    ),
    "unknown-type": ("`{name}` is not a type", "The types are: {choices}."),
    "unknown-timezone": ("`{name}` is not a time zone", "Use a name such as Europe/Berlin."),
    "unknown-table": ("there is no table `{name}`", "The tables are: {choices}."),
    "name-clash": ("`{name}` is already the name of {other}", "Rename one of them."),
    "no-rules": (
        "the book checks nothing",
        "Add at least one entry under `assertions:`, `signals:` or `decisions:`.",
    ),
    "bad-currency": (
        "`{name}` is neither a currency code nor a text column or let",
        "Use three capital letters, such as EUR, or the name of the column that holds them.",
    ),
    "currency-not-money": ("only a money column has a currency", "Make its type `money`."),
    "link-needs-key": (
        "`{name}` has no key to link to",
        "Give that table a `key`, or name its columns with `on`.",
    ),
    "link-width": (
        "the link gives {given} column(s) to match {wanted}",
        "List one under `by` for each of: {choices}.",
    ),
    "uneven-outputs": (
        "this row's outputs differ from the first row's",
        "Give every row: {choices}. Leave a value empty for a blank.",
    ),
    "unreachable-row": ("no record can reach this row", "Put the row without `when` last."),
    "cycle": ("these depend on each other: {path}", "Break the cycle."),
    # extends
    "unknown-base": ("there is no book `{name}` to extend", "Give a path, or one of: {choices}."),
    "extends-cycle": (
        "the book extends itself, or more than {limit} books in a row",
        "Check `extends` in each.",
    ),
    "nothing-to-switch-off": ("there is no `{name}` to switch off", "The choices are: {choices}."),
    "unused-param": (
        "nothing reads the param `{name}`, so setting it changes nothing",
        "The params of the book that it extends are: {choices}.",
    ),
    # Expressions
    "syntax": ("`{found}` was not expected here", "Check the operators and brackets before it."),
    "chained-comparison": (
        "`{found}` cannot stand here",
        "A comparison has one value on each side. Write a range as `a <= x and x <= b`.",
    ),
    "unfinished-expression": (
        "the expression ends too early",
        "Close its brackets and give each `if` an `else`. "
        "Inside {{...}}, quote an expression that has a comma.",
    ),
    "unclosed-text": ("this text has no closing quote", "Add the quote."),
    "empty-expression": ("an expression is missing", "Write one, such as `amount > 0`."),
    "expression-too-long": (
        "the expression is over the limit of {limit:,} characters",
        "Split it into lets, and move long lists to params.",
    ),
    "expression-too-deep": (
        "the expression is nested deeper than the limit of {limit}",
        "Split it into lets.",
    ),
    "unclosed-placeholder": ("this brace has no partner", "Write `{{{{` or `}}}}` for a brace."),
    "bad-literal": ("`{name}` is not a valid {kind}", "{advice}"),
    "unknown-name": ("`{name}` is not a column, link, let or param of {table}", "{advice}"),
    "unknown-field": ("{owner} has no `{name}`", "It has: {choices}."),
    "unknown-function": ("there is no function `{name}`", "The functions are: {choices}."),
    "arguments": ("`{name}` cannot take {given} argument(s)", "Write {usage}."),
    "expected-type": ("`{text}` is {found}, but {expected} is needed here", "{advice}"),
    "mixed-types": ("{left} cannot be {verb} {right}", "{advice}"),
    "expected-constant": ("`{text}` must be a literal or a param", "Write {usage}."),
    "bad-argument": ("`{text}` is not {expected}", "Write {usage}."),
    "bad-pattern": (
        "this is not a valid pattern: {problem}",
        "Patterns run in linear time, so they have no look-around and no back-references.",
    ),
    "repeated-map-key": ("two keys of `{text}` are the same {kind}", "Remove one."),
    "empty-member": ("a list cannot have an empty member", "Remove it."),
    "rows-form": (
        "`{name}` is not written in a form over rows",
        "Write `any(o in t where c)`, `sum(o.x for o in t where c)` "
        "or `last(o in t where c order by o.x)`.",
    ),
    "pair-form": (
        "`pair` takes only match keys and conditions on one side, outside any other form",
        "Put the pair in a let, and test anything else on the partner that it finds.",
    ),
    "chain-form": (
        "`chain` follows `in`, and needs a value of the row and a match key to start from",
        "Write `x in chain(o.parent for o in t where o.child = start)`.",
    ),
    "neighbour-table": (
        "`{name}` looks among the record's own table, {table}",
        "For another table, use `last(o in t where o.x <= x order by o.x)`.",
    ),
    "in-table": (
        "`{name}` is a table, and `in` takes a list or a map",
        "Write `any(o in {name} where o.column = value)`.",
    ),
    "compared-with-blank": (
        "a comparison with `blank` is never decided",
        "Write `x is blank` or `x is present`.",
    ),
    "stray-other": (
        "`other` leaves out the current record, which is not one of these rows",
        "Use it with the record's own table, as in `any(o in other t where ...)`.",
    ),
    "stray-same": (
        "`same` needs a row to compare with",
        "Use it after `where`, as in `any(o in other t where same(a, b))`.",
    ),
    "bad-order": ("`{name}` cannot be ordered by this", "{advice}"),
    "no-verdict": ("`{name}` has no assertions, so its records have no verdict", "Add one."),
    "unknown-question": ("there is no question `{name}`", "The questions are: {choices}."),
    "question-version": ("`{name}` needs its version", "Write `{name}@{version}`."),
    "unknown-question-version": ("`{name}` has no such version", "Write `{name}@{version}`."),
    "judged": (
        "{what} cannot rest on a judgment",
        "Ask in a condition, or in a let that a condition reads.",
    ),
    "question-inputs": ("{problem}", "`{name}` takes: {choices}."),
    # Tests in a book
    "unknown-param": ("there is no param `{name}`", "The params are: {choices}."),
    "unknown-expectation": (
        "there is no assertion, signal, output or table.let `{name}`",
        "The choices are: {choices}.",
    ),
    "bad-expectation": ("`{name}` is not an outcome", "The outcomes are: {choices}."),
    "empty-test": ("this test expects nothing", "Add `expect:` or `verdicts:`."),
}

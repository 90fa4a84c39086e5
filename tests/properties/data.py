"""Small random tables, with few distinct values so that keys collide and ties occur."""

# Both tables have these columns, so that any condition can range over either.
COLUMNS = {
    "id": "text",
    "k": "text",
    "s": "text",
    "cur": "text",
    "n": "integer",
    "q": "integer",
    "x": "number",
    "m": "money",
    "p": "money",
    "d": "date",
    "e": "date",
    "ts": "timestamp",
    "w": "duration",
    "b": "boolean",
    "tags": "list of text",
    "xs": "list of number",
    "lines": {"type": "list", "fields": {"k": "text", "x": "number"}},
}
# Values are separated by bars.
USUAL = {
    "k": "a|b|c|A|0742",
    "s": "a|b|ab|Ab|a b|b;a;b|INV-007|12|-1.50|Café-É|ß|2026-01-31|a  1;22|0742",
    "cur": "EUR|USD",
    "n": "0|1|2|3|-1|-7|12",
    "q": "0|1|2|3|-2",
    "x": "0|1|2|1.5|1.50|-0.5|0.125|2.5|-2.5|3.0000|10|0.1",
    "m": "0.00|1.00|2|1.5|5.00|5.0|-5.00|10.25|99.99|0.005",
    "p": "0|1|2.00|1.50|5|-1.25|10.25",
    "d": "2026-01-30|2026-01-31|2026-02-01|2026-02-02|2026-02-04|2024-02-29|2025-12-31",
    "e": "2026-01-31|2026-02-01|2026-02-03|2026-03-29|1969-12-31",
    "ts": "2026-01-31T09:00:00Z|2026-01-31T10:00:00+01:00|2026-01-31T23:30:00Z|2026-01-31T10:00:00"
    "|2026-02-01T09:00:00Z|2026-01-31T09:00:00.5Z|2026-03-28T12:00:00|2025-10-26T02:30:00"
    "|2026-03-29T02:30:00",
    "w": "1 day|24 hours|90 seconds|3 days|36 hours|0 seconds|-2 hours",
    "b": "true|false",
    "tags": '[]|["a"]|["b","a","b"]|["ab","0742"]|["a",null]',
    "xs": '[]|[1]|[2,1.5,2]|[-0.5,0,10]|[1,"n/a"]',
    "lines": '[{"k":"a","x":1}]|[{"k":"b","x":2},{"k":"a","x":1.5}]|[{"k":"a","x":1},{"x":null}]'
    '|[{"k":"b","x":0},{"k":"b","x":"n/a"}]',
}
FINE = {
    "e": "2400-02-29|1900-02-28",
    "x": "0.000000000001|-0.333333333333|1.000000000005|123456.789012345678",
    "m": "0.000000000005|1.999999999999|9007199254740992.01",
    "n": "2147483648|-3037000500|9007199254740993",
}
# `q` and `p` stay small, because bounds over rows are built from them.
HUGE = {
    "x": f"{'9' * 38}|-{'9' * 38}|{'9' * 26}.{'9' * 12}|1{'0' * 19}|5{'0' * 37}|0.000000000001",
    "m": f"{'9' * 36}.99|-6{'0' * 37}|6{'0' * 37}|{'3' * 19}.5|1{'0' * 26}",
    "n": f"9223372036854775807|-9223372036854775808|{'9' * 38}|1{'0' * 19}",
}
# More unreadable cells than this could make the engine refuse the column.
MOST_UNREADABLE = 4


def _pool(rng, name, size):
    pool = USUAL[name].split("|")
    pool = rng.sample(pool, min(len(pool), rng.choice([1, 2, 2, 3, 3, 4, 6])))
    extra = {"small": {}, "fine": FINE, "huge": HUGE}[size].get(name)
    return pool + (rng.sample(extra.split("|"), 2) if extra else [])


def _column(rng, name, pool, count, dirt):
    cells = [rng.choice(pool) for _ in range(count)]
    if name == "id" and rng.random() < 0.6:
        cells = (rng.sample(pool, len(pool)) + [f"r{i}" for i in range(count)])[:count]
    if rng.random() < dirt:
        cells = ["" if rng.random() < 0.2 else cell for cell in cells]
    if rng.random() < dirt / 2 and COLUMNS[name] != "text":
        cells = ["n/a" if rng.random() < 0.15 else cell for cell in cells]
    # Local times can be unreadable too.
    risky = [i for i, cell in enumerate(cells) if "n/a" in cell or cell.endswith("T02:30:00")]
    for i in risky[MOST_UNREADABLE:]:
        cells[i] = ""
    return cells


def random_tables(rng, size):
    """Return each table as its columns of cell text."""
    dirt = rng.choice([0, 0, 0.2, 0.4, 0.9])
    pools = {name: _pool(rng, name, size) for name in USUAL}
    pools["id"] = USUAL["k"].split("|")
    counts = {
        "t": rng.choice([1, 2, 4, 6, 6, 8, 8, 10, 14, 20]),
        "u": rng.choice([0, 1, 3, 4, 5, 6, 9]),
    }
    return {
        table: {name: _column(rng, name, pools[name], count, dirt) for name in COLUMNS}
        for table, count in counts.items()
    }


def withhold(rng, tables):
    """Return the tables without `u`, or without a few columns."""
    if "u" in tables and rng.random() < 0.2:
        return {"t": tables["t"]}
    return {
        table: {name: cells for name, cells in columns.items() if name not in gone}
        for table, columns in tables.items()
        for gone in [rng.sample(list(columns), rng.choice([1, 1, 2, 3]))]
    }


def height(columns):
    return len(next(iter(columns.values())))


def select(columns, positions):
    return {name: [cells[i] for i in positions] for name, cells in columns.items()}


def as_rows(columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

"""Works out the tables of a new book: their names, columns, keys and links."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

import polars as pl

from openassert.language.declarations import RESERVED
from openassert.language.types import INTEGER, MONEY, TEXT, Type, common_type
from openassert.starting.survey import Survey
from openassert.starting.words import folded, meaning, says, sense, spelt

# The language's keywords, and the names that the starter rules use for rows and params.
_RESERVED = RESERVED.union(
    {"for", "where", "by", "other", "present", "unreadable", "off", "null", "o"}
)
_LONGEST_NAME = 40


@dataclass(eq=False)
class Field:
    name: str
    header: str
    type: Type
    filled: int
    text: pl.Series  # the filled cells, where they could be keys
    needs_map: bool  # no `aka` could tell its header from another
    currency: str | None = None
    sensitive: bool = False


@dataclass(eq=False)
class Table:
    name: str
    surveys: list[Survey]
    aka: list[str]
    fields: list[Field]
    key: Field | None = None
    links: dict[str, tuple[Field, Table]] = field(default_factory=dict)

    @property
    def rows(self) -> int:
        return sum(survey.report.rows for survey in self.surveys)


def draft_tables(surveys: Sequence[Survey]) -> list[Table]:
    """Make a table of each input, and one of all those that have the same headers."""
    groups: dict[object, list[Survey]] = {}
    for survey in surveys:
        # A database's tables are never stacked, since a view or a backup repeats their rows.
        alike = survey.source.name if "table" in survey.report.layout else frozenset(survey.columns)
        groups.setdefault(survey.source.table or alike, []).append(survey)
    # A file is found by its name first, so a name that two tables' files share must be neither's.
    uses = Counter(name for group in groups.values() for name in {folded(_stem(s)) for s in group})
    shared = {name for name, count in uses.items() if count > 1}
    tables: list[Table] = []
    for group in groups.values():
        wanted = group[0].source.table or _stem(group[0])
        name = legal_name(wanted, "records", [table.name for table in tables], shared)
        stems = dict.fromkeys([_stem(s) for s in group] + [wanted])
        aka = [stem for stem in stems if folded(stem) not in {"", folded(name), *shared}]
        tables.append(Table(name, group, aka, _fields(group)))
        tables[-1].key = _key(tables[-1])
    for table in tables:
        _link(table, [other for other in tables if other is not table])
    return tables


def legal_name(text: str, filler: str, taken: Collection[str], shun: Collection[str] = ()) -> str:
    words = spelt(text.replace("%", " percent ").replace("#", " number "))
    base = "_".join(words)[:_LONGEST_NAME].rstrip("_") or filler
    if base in _RESERVED:
        base = f"{base}_{filler}"
    elif not base[0].isalpha():
        base = f"{filler}_{base}"
    name, repeat = base, 1
    while name in taken or folded(name) in shun:
        repeat += 1
        name = f"{base}_{repeat}"
    return name


def _stem(survey: Survey) -> str:
    """Return the name by which an input finds its table."""
    source, layout = survey.source, survey.report.layout
    if source.sheet and "#" in source.name:
        return source.sheet.name
    file = PurePath(source.path.name.removesuffix(".gz")).stem if source.path else ""
    return layout.get("table", file)


def _fields(group: Sequence[Survey]) -> list[Field]:
    heading = group[0].source.opened.heading
    written = dict(zip(heading.names, heading.written, strict=True))
    uses = Counter(map(folded, heading.written))
    fields: dict[str, Field] = {}
    for header in group[0].columns:
        columns = [s.columns[header] for s in group if header in s.columns]
        filled = [column for column in columns if column.filled]
        if not filled or len(columns) < len(group):
            continue
        type_ = filled[0].type
        for column in filled:
            type_ = common_type(type_, column.type) or TEXT
        own = folded(written[header])
        # A name that is another header's would take that header's cells.
        name = legal_name(header, "column", [f.name for f in fields.values()], uses.keys() - {own})
        keys = [c.values.drop_nulls().cast(pl.String) for c in filled if c.type in (TEXT, INTEGER)]
        text = pl.concat(keys) if keys else pl.Series(dtype=pl.String)
        count = sum(column.filled for column in filled)
        fields[header] = Field(name, header, type_, count, text, not own or uses[own] > 1)
    unfed: list[Field] = []
    for header, each in fields.items():
        codes = each.type == MONEY and group[0].currencies_of(group[0].columns[header])
        if codes and codes.header in fields:
            each.currency = fields[codes.header].name
        elif any(s.columns[header].signs is not None for s in group):
            taken = [f.name for f in (*fields.values(), *unfed)]
            each.currency = name = legal_name(f"{each.name} currency", "column", taken, uses)
            # No header feeds this one: the reader fills it from the amounts' signs.
            unfed.append(Field(name, name, TEXT, 0, pl.Series(dtype=pl.String), needs_map=False))
    return [*fields.values(), *unfed]


def _key(table: Table) -> Field | None:
    """Take a filled, unique column that is meant as an identifier: names are unique by chance."""
    for place, each in enumerate(table.fields):
        is_unique = each.type == TEXT and each.text.n_unique() == table.rows > 1
        is_code = each.text.str.contains(r"^\S*[0-9]\S*$").all()
        # Among a few records anything is unique, so there a key must also stand first.
        is_named = says(each.header, "code") and (place == 0 or table.rows >= 20)
        if is_unique and (is_named or (place == 0 and is_code)):
            return each
    return None


def _link(table: Table, others: Sequence[Table]) -> None:
    for each in table.fields:
        targets = [other for other in others if _refers(each, other)]
        if each is not table.key and len(targets) == 1:
            each.type = TEXT
            taken = [*table.links, *(f.name for f in table.fields)]
            words = [word for word in spelt(each.header) if not says(word, "code")]
            name = legal_name(" ".join(words) or targets[0].name, "link", ())
            name = legal_name(f"{name}_record" if name in taken else name, "link", taken)
            table.links[name] = (each, targets[0])


def _refers(column: Field, target: Table) -> bool:
    if target.key is None or column.text.is_empty():
        return False
    values = column.text.unique()
    share = int(values.is_in(target.key.text.implode()).sum()) / values.len()
    subjects = meaning(target.key.header) | meaning(target.name.removesuffix("s"))
    if meaning(column.header) & (subjects - sense("code")):
        return share >= 0.5
    # Small numbers are found among any keys, so without a name only codes with letters count.
    return share >= 0.8 and values.len() > 1 and values.str.contains(r"\pL").all()

"""`oa init`: surveys the inputs, finds or drafts a book, and plans the settings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from openassert.errors import InputError
from openassert.language.compiler import compile_book
from openassert.language.diagnostics import listing
from openassert.records import ReadOptions, Source, open_sources
from openassert.report.layout import clipped, counted, wrapped
from openassert.run.progress import Progress
from openassert.starting.draft_text import book_text, draft_mapping, starter_rules
from openassert.starting.drafting import draft_tables
from openassert.starting.guessing import Feed
from openassert.starting.masking import masked_headers
from openassert.starting.probing import answered, option_for, read_tables, settled
from openassert.starting.proposing import Kept, Proposal, Search, find_book
from openassert.starting.settings_text import Plan
from openassert.starting.showing import describe
from openassert.starting.survey import Column, Survey, survey


@dataclass(frozen=True)
class Findings:
    sources: list[Source]
    surveys: list[Survey]
    search: Search
    left_out: list[str]


def look(
    inputs: Sequence[str],
    book: str | None,
    options: ReadOptions,
    kept: Kept | None,
    progress: Progress,
) -> Findings:
    progress("Opening the inputs", 0, 1)
    sources, surveys, left_out = open_sources(list(inputs), options), [], []
    for done, source in enumerate(sources):
        progress(f"Reading {source.name}", done, len(sources))
        if source.fault:
            left_out.append(source.fault)
        elif source.sheet and source.sheet.hidden and source.sheet.among_others:
            left_out.append(f"{source.name} is a hidden sheet.")
        else:
            surveys.append(survey(source, options))
    if not any(each.filled for each in surveys):
        names = listing(each.source.name for each in surveys)
        raise InputError(f"{names} has no records to start from." if surveys else left_out[0])
    progress("Looking for a book", 0, 1)
    return Findings(sources, surveys, find_book(sources, surveys, book, options, kept), left_out)


def understood(found: Findings) -> list[str]:
    lines, seen = [], set()
    for each in found.surveys:
        headers = tuple(each.columns)
        lines += [*describe(each, masked_headers(each, found.search), brief=headers in seen), ""]
        seen.add(headers)
    return lines + [line for fault in found.left_out for line in wrapped(f"Left out: {fault}")]


def create(path: Path, text: str) -> bool:
    """Write a new file. Return false where the name is taken."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return False
    return True


def settle(found: Findings, options: ReadOptions) -> tuple[Plan, list[str]]:
    """Plan the settings for the chosen book, or for a draft, which is written here."""
    search, lines = found.search, []
    for name in dict.fromkeys(search.broken):
        lines += wrapped(f"{name} was passed over: it does not compile. See `oa compile`.")
    if search.chosen and search.chosen.fault:
        raise search.chosen.fault
    for rival in search.worth_naming():
        outcome = f"does not fit: {rival.fault}" if rival.fault else "fits too; see --book."
        lines += wrapped(f"{rival.reference} {outcome}")
    plan, more = _proposed(search.chosen, options) if search.chosen else _drafted(found, options)
    doubts: dict[str, list[str]] = {}
    for column in (column for each in found.surveys for column in each.filled):
        if column.open_option and column.header not in doubts.setdefault(column.open_option, []):
            doubts[column.open_option].append(column.header)
    if search.chosen:
        read = [each.survey for each in search.chosen.feeds]
        if unread := [each.source.name for each in found.surveys if each not in read]:
            more += wrapped(f"It does not read {listing(unread, 5)}", 2)
    blocking = [option for option in doubts if _stops_without(option, plan, found.sources)]
    for option, columns in _witnessed(found).items():
        if option not in doubts and _stops_without(option, plan, found.sources):
            doubts[option] = list(dict.fromkeys(column.header for column in columns))
            blocking.append(option)
            more += wrapped(
                f'Ambiguous: the book does not read "{columns[0].witness}", which settled '
                f'"{columns[0].header}" above. Confirm that reading with --{option}.'
            )
    return replace(plan, open_options=doubts, blocking=blocking), lines + more


def _witnessed(found: Findings) -> dict[str, list[Column]]:
    """Return, by option, the columns that only another column settled."""
    columns: dict[str, list[Column]] = {}
    for column in (column for each in found.surveys for column in each.filled):
        if column.witness and (option := option_for(column.type)):
            columns.setdefault(option, []).append(column)
    return columns


def _stops_without(option: str, plan: Plan, sources: Sequence[Source]) -> bool:
    """An ambiguous column that the book does not read stops nothing."""
    try:
        read_tables(
            compile_book(plan.book), sources, answered(settled(plan.options), {option: None})
        )
    except InputError:
        return True
    return False


def _proposed(chosen: Proposal, options: ReadOptions) -> tuple[Plan, list[str]]:
    title = f": {chosen.book.title}" if chosen.book.title else ""
    lines = wrapped(f"Book {chosen.reference}{title} ({chosen.because})")
    rows: dict[str, dict[str, None]] = {}
    guesses = {}
    for each in chosen.feeds:
        for column in dict.fromkeys([*(c.name for c in each.table.columns), *each.headers]):
            name, header = f"{each.table.name}.{column}", each.headers.get(column)
            if why := _to_check(each, column):
                guesses[name] = why
            if header or why:
                rows.setdefault(name, {})[f'"{clipped(header, 60)}"' if header else "nothing"] = (
                    None
                )
    room = max(map(len, rows), default=0)
    for name, headers in rows.items():
        lines.append(f"  {name:<{room}} = {listing(headers, 3)}")
        lines += wrapped(guesses.get(name, ""), room + 5)
    unset = [name for name, value in chosen.book.params.items() if value is None]
    return Plan(chosen.reference, replace(options, mapping=chosen.mapping), guesses, unset), lines


def _to_check(found: Feed, column: str) -> str:
    reasons = [found.guesses[column].because] if column in found.guesses else []
    if header := found.misfits.get(column):
        reasons.insert(
            0, f'"{clipped(header, 40)}" holds {found.survey.columns[header].type} values'
        )
    return f"GUESS, check it: {'; '.join(reasons)}" if reasons else ""


def _drafted(found: Findings, options: ReadOptions) -> tuple[Plan, list[str]]:
    filled = [each for each in found.surveys if each.filled]
    # One column that nobody chose is a cover sheet or a read-me.
    tabular = [each for each in filled if len(each.filled) > 1 or not each.source.in_folder]
    tables = draft_tables(tabular or filled)
    if not all(table.fields for table in tables):
        raise InputError("Files that are named as one table must have columns in common.")
    for table in tables:
        masked = {h for each in table.surveys for h in masked_headers(each, found.search)}
        for column in table.fields:
            column.sensitive = column.header in masked
    name = "-".join(re.findall("[a-z0-9]+", tables[0].name)) if len(tables) == 1 else ""
    name, lines = name if name[:1].isalpha() else "draft", []
    text, options = book_text(name, tables), replace(options, mapping=draft_mapping(tables))
    # A draft that cannot read these inputs must not be left behind.
    with TemporaryDirectory() as folder:
        create(trial := Path(folder, "draft.yaml"), text)
        read_tables(compile_book(trial), found.sources, settled(options))
    for attempt in count(1):
        path = Path(f"{name}-book{f'-{attempt}' * (attempt > 1)}.yaml")
        if create(path, text):
            break
        lines.append(f"{path} exists, and is left as it is.")
    lines.append(f"No book fits, so a draft is in {path}:")
    for table in tables:
        facts = [counted(len(table.fields), "column")]
        facts += [f"key {table.key.name}"] if table.key else []
        facts += [f"{by.name} links to {target.name}" for by, target in table.links.values()]
        lines += wrapped(f"{table.name}: {'; '.join(facts)}", 2)
    rules = listing(starter_rules(tables), 12)
    lines += wrapped(f"Its starter rules are no policy yet, so add yours: {rules}", 2)
    return Plan(path.name, options), lines

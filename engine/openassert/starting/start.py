"""`oa init`: surveys the inputs, finds or drafts a book, and plans the settings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from openassert.errors import InputError
from openassert.language.diagnostics import listing
from openassert.records import ReadOptions, open_sources
from openassert.report.layout import aligned, clipped, counted, wrapped
from openassert.run.progress import Progress
from openassert.starting.draft_text import book_text, draft_mapping, starter_rules
from openassert.starting.drafting import draft_tables
from openassert.starting.guessing import Feed
from openassert.starting.masking import masked_headers
from openassert.starting.proposing import Kept, Proposal, Search, find_book
from openassert.starting.settings_text import Plan
from openassert.starting.showing import describe
from openassert.starting.survey import Survey, survey


@dataclass(frozen=True)
class Findings:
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
        else:
            surveys.append(survey(source, replace(options, placeholders={})))
    if not any(each.filled for each in surveys):
        names = listing(each.source.name for each in surveys)
        raise InputError(f"{names} has no records to start from." if surveys else left_out[0])
    progress("Looking for a book", 0, 1)
    return Findings(surveys, find_book(sources, surveys, book, options, kept), left_out)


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
    rivals = {rival.reference: rival for rival in search.rivals}
    rivals.pop(search.chosen.reference if search.chosen else "", None)
    for rival in rivals.values():
        outcome = f"does not fit: {rival.fault}" if rival.fault else "fits too; see --book."
        lines += wrapped(f"{rival.reference} {outcome}")
    plan, more = (
        _proposed(search.chosen, options) if search.chosen else _drafted(found.surveys, options)
    )
    doubts: dict[str, dict[str, None]] = {}
    for column in (column for each in found.surveys for column in each.filled):
        if column.open_option:
            doubts.setdefault(column.open_option, {})[column.header] = None
    read = (
        {h for each in search.chosen.feeds for h in each.headers.values()} if search.chosen else ()
    )
    blocking = [name for name, own in doubts.items() if not search.chosen or own.keys() & read]
    open_options = {name: list(headers) for name, headers in doubts.items()}
    return replace(plan, open_options=open_options, blocking=blocking), lines + more


def _proposed(chosen: Proposal, options: ReadOptions) -> tuple[Plan, list[str]]:
    title = f": {chosen.book.title}" if chosen.book.title else ""
    lines = wrapped(f"Book {chosen.reference}{title} ({chosen.because})")
    rows: dict[tuple[str, ...], None] = {}
    guesses = {}
    for each in chosen.feeds:
        for column in each.table.columns:
            name, header = f"{each.table.name}.{column.name}", each.headers.get(column.name)
            if why := _to_check(each, column.name):
                guesses[name] = why
            if header or why:
                rows[name, "=", f'"{clipped(header, 40)}"' if header else "nothing", why] = None
    lines += aligned(list(rows), "<<<<") if rows else []
    unset = [name for name, value in chosen.book.params.items() if value is None]
    return Plan(chosen.reference, replace(options, mapping=chosen.mapping), guesses, unset), lines


def _to_check(found: Feed, column: str) -> str:
    reasons = [found.guesses[column].because] if column in found.guesses else []
    if header := found.misfits.get(column):
        reasons.insert(
            0, f'"{clipped(header, 40)}" holds {found.survey.columns[header].type} values'
        )
    return f"GUESS, check it: {'; '.join(reasons)}" if reasons else ""


def _drafted(surveys: Sequence[Survey], options: ReadOptions) -> tuple[Plan, list[str]]:
    tables = draft_tables([each for each in surveys if each.filled])
    if not all(table.fields for table in tables):
        raise InputError("Files that are named as one table must have columns in common.")
    name = "-".join(re.findall("[a-z0-9]+", tables[0].name)) if len(tables) == 1 else ""
    name, lines = name if name[:1].isalpha() else "draft", []
    for attempt in count(1):
        path = Path(f"{name}-book{f'-{attempt}' * (attempt > 1)}.yaml")
        if create(path, book_text(name, tables)):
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
    return Plan(path.name, replace(options, mapping=draft_mapping(tables))), lines

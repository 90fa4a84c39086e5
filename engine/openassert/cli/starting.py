"""`oa init`."""

from __future__ import annotations

from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

from openassert.cli import options as shared
from openassert.cli.console import progress, say
from openassert.errors import OpenassertError

if TYPE_CHECKING:
    from openassert.cli.settings import Settings
    from openassert.starting.settings_text import Plan


def init(
    inputs: shared.Inputs,
    book: shared.Book = None,
    mapping: shared.Map = None,
    dates: shared.Dates = None,
    decimal: shared.DecimalMark = None,
    encoding: shared.Encoding = None,
    header_row: shared.HeaderRow = None,
    sheet: shared.Sheet = None,
) -> None:
    """Show what the inputs hold, propose or draft a book, and write oa.yaml."""
    from openassert.cli.settings import FILE, assignments
    from openassert.records import ReadOptions
    from openassert.starting import start
    from openassert.starting.proposing import Kept
    from openassert.starting.settings_text import settings_text

    # oa.yml is read only where there is no oa.yaml, so a new one would silence it.
    names = (Path(FILE), Path(FILE).with_suffix(".yml"))
    path = next((each for each in names if each.exists()), names[0])
    kept = _kept()
    options = ReadOptions(
        dates=dates or (kept.dates if kept else None),
        decimal=decimal or (kept.decimal if kept else None),
        encoding=encoding or (str(kept.encoding) if kept and kept.encoding else None),
        header_row=header_row or (kept.header_row if kept else None),
        sheet=sheet or (str(kept.sheet) if kept and kept.sheet else None),
        mapping=assignments(mapping, "--map", "table.column=Header"),
    )
    earlier = None
    if kept and kept.book:
        earlier = Kept(str(kept.book), kept.plain_mapping)
    with progress() as reporter:
        found = start.look(inputs, book, options, earlier, reporter)
    say(start.understood(found))
    plan, lines = start.settle(found, options)
    text = settings_text(plan)
    if start.create(path, text):
        unset = ", with a line for each param that you can set" * bool(plan.unset)
        say([*lines, "", f"Wrote {path}{unset}.", *_next_step(inputs, plan, [])])
        return
    lines += ["", f"{path} exists, and is left as it is. It would have held:"]
    lines += [f"  {line}".rstrip() for line in text.splitlines()]
    flags = _flags(plan, kept)
    if flags is None:
        lines += ["", f"What it holds now does not suit this book, so put these lines in {path}."]
    say([*lines, "", *_next_step(inputs, plan, flags or [])])


def _kept() -> Settings | None:
    from openassert.cli.settings import read_settings

    try:
        return read_settings()
    except OpenassertError:
        return None


def _flags(plan: Plan, kept: Settings | None) -> list[str] | None:
    """Return the flags that bring the kept settings to the plan, or None where none can."""
    if kept is None:
        return None
    is_same = kept.book is not None and str(kept.book) in (plan.book, plan.book.partition("@")[0])
    if kept.book and not is_same and (kept.params or kept.placeholders):
        return None
    mapped = kept.plain_mapping
    if mapped.keys() - plan.options.mapping.keys():
        return None
    flags = [] if is_same else ["--book", plan.book]
    for name, value in plan.reading.items():
        if str(getattr(kept, name)) != value:
            flags += [f"--{name.replace('_', '-')}", value]
    for column, header in plan.options.mapping.items():
        if mapped.get(column) != header:
            flags += ["--map", f"{column}={header}"]
    return flags


def _next_step(inputs: list[str], plan: Plan, flags: list[str]) -> list[str]:
    from openassert.starting.probing import ANSWERS
    from openassert.starting.quoting import argument, without_password

    safe = [without_password(each) for each in inputs]
    named = [f"./{each}" if each.startswith("-") else each for each in safe]
    command = " ".join(["  oa check", *map(argument, [*named, *flags])])
    choices = product(
        *([f" --{name} {answer}" for answer in ANSWERS[name]] for name in plan.blocking)
    )
    lead = "Next, the one that suits your data" if plan.blocking else "Next"
    lead += ", with the password in PGPASSWORD" * (safe != inputs)
    return [f"{lead}:", *(command + "".join(choice) for choice in choices)]

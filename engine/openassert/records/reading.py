"""Reads the sources of one table into one typed frame."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import polars as pl

from openassert.errors import InputError, UsageError
from openassert.language.schema import TableSchema
from openassert.records.amounts.currencies import note_unread_currencies, settle_currencies
from openassert.records.amounts.headers import with_header_marks
from openassert.records.amounts.indicators import apply_indicator, with_indicator
from openassert.records.amounts.pairs import subtract_credits
from openassert.records.cells.placeholders import blank_placeholders, likely_placeholders
from openassert.records.copies import note_copies
from openassert.records.faults import blamed_on
from openassert.records.from_columns import read_objects, read_scan
from openassert.records.from_grid import read_grid
from openassert.records.matching.headers import check_mapped_headers, check_match, match_headers
from openassert.records.matching.names import map_flag
from openassert.records.matching.sides import CREDIT
from openassert.records.options import ReadOptions
from openassert.records.parts import Job, Part
from openassert.records.reports import InputReport, TypedTable
from openassert.records.source import Grid, Scan, Source
from openassert.records.stacking import stack
from openassert.records.suggestions import suggest_headers


def read_table(
    sources: Sequence[Source], table: TableSchema, options: ReadOptions, timezone: str
) -> TypedTable:
    if not sources:
        raise UsageError(f"No input was given for the table {table.name}.")
    jobs = [Job(s, match_headers(s, table, options), options, timezone) for s in sources]
    for source in sources:
        if source.fault:
            raise InputError(source.fault)
    check_mapped_headers(sources, [job.match for job in jobs], options)
    suggestions = []
    for index, job in enumerate(jobs):
        with blamed_on(job.source.name):
            jobs[index] = with_indicator(job)
            suggestions.append(suggest_headers(job))
        check_match(job.source, job.match, suggestions[-1])
    parts = [_read(job) for job in jobs]
    filled = [job for job, part in zip(jobs, parts, strict=True) if part.rows] or jobs[:1]
    _check_same_columns(filled)
    supplied = tuple(filled[0].match.positions)
    names = [source.name for source in sources]
    with blamed_on(", ".join(names)):
        frame = stack(with_header_marks([part.frame for part in parts], jobs), names, supplied)
        note_copies(jobs, parts, supplied)
        frame, fed = settle_currencies(frame, filled)
    supplied = tuple(column.name for column in table.columns if column.name in (*supplied, *fed))
    suggestions = [{c: h for c, h in found.items() if c not in fed} for found in suggestions]
    return TypedTable(frame, supplied, tuple(map(_report, jobs, parts, suggestions)))


def _read(job: Job) -> Part:
    content = job.source.opened.content
    with blamed_on(job.source.name):
        if isinstance(content, Grid):
            part = read_grid(content, job)
        elif isinstance(content, Scan):
            part = read_scan(content, job)
        else:
            part = read_objects(content, job)
        return replace(part, frame=_interpreted(part.frame, job))


def _interpreted(frame: pl.LazyFrame, job: Job) -> pl.LazyFrame:
    """Take the steps that are the same for every kind of source, once its cells have values."""
    unread = job.bare_context()
    for column, _ in job.columns:
        context = job.contexts.get(column.name, replace(unread, placeholders=column.placeholders))
        frame = blank_placeholders(frame, column, context)
        job.notes.extend(likely_placeholders(frame, job.match.table.name, column))
    for name, roles in job.match.roles.items():
        frame = (subtract_credits if CREDIT in roles else apply_indicator)(frame, name, job)
    note_unread_currencies(job)
    return frame


def _check_same_columns(jobs: Sequence[Job]) -> None:
    """Refuse a column that only some files have, since in the others it would pass for blank."""
    table = jobs[0].match.table
    for column in table.columns:
        having = [job.source.name for job in jobs if column.name in job.match.positions]
        lacking = [job.source.name for job in jobs if column.name not in job.match.positions]
        if having and lacking:
            raise InputError(
                f"{having[0]} has a column for {table.name}.{column.name} and {lacking[0]} has "
                f"none. Name its header there with {map_flag(table.name, column.name)}, leave the "
                f"column out with {map_flag(table.name, column.name, '')}, or check each alone."
            )


def _report(job: Job, part: Part, suggestions: Mapping[str, str]) -> InputReport:
    source, heading = job.source, job.match.heading
    layout = dict(source.opened.layout)
    if heading.row:
        layout["header_row"] = str(heading.row)
    notes = [*source.opened.notes, *part.notes, *job.notes]
    for column, context in job.contexts.items():
        layout |= {f"{column}.{name}": answer for name, answer in context.conventions.items()}
        notes += context.notes
    return InputReport(
        table=job.match.table.name,
        file=source.name,
        path=source.path,
        rows=part.rows,
        columns=job.match.headers,
        suggestions=suggestions,
        set_aside=part.set_aside,
        blank_rows=part.blank_rows,
        printed_totals=part.printed_totals,
        layout=layout,
        notes=tuple(f"{source.name}, {note}" for note in dict.fromkeys(notes)),
    )

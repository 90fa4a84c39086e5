"""A book laid over loaded tables: the source of every result of a run."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from functools import cache

import polars as pl

from openassert.language.book import Book, NodeId
from openassert.language.cells import FILE, ROW
from openassert.language.graph import is_sensitive, judged_nodes
from openassert.language.terms import Const, Field, Term, record
from openassert.language.types import ANY
from openassert.plan.frames import name_of
from openassert.plan.lowering import DEFAULT_MAX_PAIRS, Lowering
from openassert.plan.scope import Answers
from openassert.plan.values.spelling import readable
from openassert.plan.values.value import Value
from openassert.run.doubts import Doubts
from openassert.run.executor import Executor
from openassert.run.loading import LoadedTable

MASKED = "***"
KEY_SEPARATOR = "|"
_AUDITED = "#audited"


class Evaluation:
    def __init__(
        self,
        book: Book,
        tables: Mapping[str, LoadedTable],
        *,
        skip_missing: bool = False,
        max_pairs: int = DEFAULT_MAX_PAIRS,
    ) -> None:
        self.book, self.tables, self.skip_missing = book, tables, skip_missing
        profiles = {name: table.profile for name, table in tables.items()}
        self.lowering = Lowering(book, profiles, skip_missing=skip_missing, max_pairs=max_pairs)
        self.frames, self.outcomes = self.lowering.frames, self.lowering.outcomes
        inputs = {
            name_of(self.lowering.input(name, column.name)): column
            for name, table in tables.items()
            for column in table.cells.get_columns()
        }
        self.executor = Executor(self.lowering.plan, inputs)
        self.place, self.doubts = cache(self._place), Doubts()
        self.unanswered: Evaluation | None = None  # the same, on rules alone

    @contextmanager
    def revised(self, book: Book, changed: Container[NodeId]) -> Iterator[Evaluation]:
        """Lay a like book over the same tables, and keep what the unchanged nodes computed."""
        with self.lowering.plan.for_now() as forgotten:
            yield self._with(self.lowering.revised(book, changed, self.lowering.answers))
        for name in forgotten:
            self.executor.stored.pop(name, None)

    def answered(self, answers: Answers) -> Evaluation:
        """Lower again what rests on a judgment, now that the questions have these answers."""
        other = self._with(self.lowering.revised(self.book, judged_nodes(self.book.graph), answers))
        other.unanswered = self
        return other

    def _with(self, lowering: Lowering) -> Evaluation:
        other = copy(self)
        other.book, other.lowering = lowering.book, lowering
        other.frames, other.outcomes = lowering.frames, lowering.outcomes
        other.place = cache(other._place)
        return other

    def is_supplied(self, table: str) -> bool:
        return self.lowering.is_supplied(table)

    def audited(self, table: str) -> pl.Expr | None:
        """Return which records get results, or None if all do. The others are context."""
        frame, members = self.frames[table], self.book.tables[table].members
        if members is None:
            loaded = self.tables.get(table)
            has_context = loaded is not None and loaded.audited < loaded.profile.rows
            return frame.bind(frame.index < loaded.audited) if loaded and has_context else None
        # Context comes last, so a group with any audited member starts with one.
        theirs, first = self.audited(members), self.lowering.first_members[table]
        return None if theirs is None else frame.take(first, self.frames[members], theirs)

    def reported(self, table: str, status: pl.Expr) -> pl.Expr:
        """Return a status that is null for context, so that nothing counts or lists it."""
        audited = self.audited(table)
        return status if audited is None else self.frames[table].bind(pl.when(audited).then(status))

    def each_record(self, table: str, columns: Mapping[str, pl.Expr]) -> pl.LazyFrame:
        """Return some columns for the records that get results."""
        frame, audited = self.frames[table], self.audited(table)
        if audited is None:
            return self.executor.query(frame, columns)
        query = self.executor.query(frame, {**columns, _AUDITED: audited})
        return query.filter(_AUDITED).drop(_AUDITED)

    def value(self, table: str, term: Term) -> Value:
        return self.lowering.scope(table)(term)

    def field(self, table: str, name: str) -> Field:
        definition = self.book.graph[NodeId("field", table, name)].term
        return Field(definition.type if definition else ANY, record(table), name)

    def columns(self, table: str) -> list[Field]:
        """Return the columns that a table was supplied with, or a group's `by` values."""
        loaded = self.tables.get(table)
        names = loaded.profile.columns if loaded else self.book.tables[table].key
        return [self.field(table, name) for name in names]

    def is_sensitive(self, term: Term) -> bool:
        return is_sensitive(term, self.book.graph)

    def shown(self, table: str, term: Term, *, unmasked: bool = False) -> pl.Expr:
        """Return a term as text for a person. Unknowns are null, but for unreadable cells."""
        value = self.value(table, term)
        text = readable(value, term.type, self.book.timezone)
        if isinstance(term, Const) and term.from_param and term.written:
            text = pl.lit(term.written)
        if value.raw is not None:
            text = pl.coalesce(text, value.raw)
        if self.is_sensitive(term) and not unmasked:
            text = pl.when(text.is_not_null()).then(pl.lit(MASKED))
        return value.frame.bind(text)

    def has_key(self, table: str) -> bool:
        """Say whether records are named by a key of their own, and not by their number."""
        key, loaded = self.book.tables[table].key, self.tables.get(table)
        return any(loaded is None or name in loaded.profile.columns for name in key)

    def key(self, table: str) -> pl.Expr:
        frame = self.frames[table]
        number = (frame.index.cast(pl.Int64) + 1).cast(pl.String)
        if not self.has_key(table):
            return frame.bind(number)
        fields = [self.field(table, name) for name in self.book.tables[table].key]
        parts = [self.shown(table, field) for field in fields]
        if any(map(self.is_sensitive, fields)):
            parts.append(number)  # Masked keys would all be alike.
        if len(parts) == 1 and not self.value(table, fields[0]).reasons:
            return parts[0]
        return frame.bind(pl.concat_str((p.fill_null("") for p in parts), separator=KEY_SEPARATOR))

    def _place(self, table: str) -> Mapping[str, pl.Expr]:
        """Return the columns that say which record a row of results is about."""
        frame, members = self.frames[table], self.book.tables[table].members
        if members is None:
            file, row = (self.lowering.input(table, name) for name in (FILE, ROW))
            names = (
                [report.file for report in self.tables[table].inputs]
                if table in self.tables
                else []
            )
            file = frame.bind(pl.lit(names[0]) if len(names) == 1 else file.cast(pl.String))
        else:
            first, theirs = self.lowering.first_members[table], self.place(members)
            file, row = (
                frame.take(first, self.frames[members], theirs[c]) for c in ("file", "row")
            )
        return {"table": pl.lit(table), "key": self.key(table), "file": file, "row": row}

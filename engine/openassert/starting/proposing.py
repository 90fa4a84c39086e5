"""Chooses the book that describes some inputs, if there is one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from openassert.errors import InputError, OpenassertError
from openassert.language.book import Book
from openassert.language.compiler import compile_book
from openassert.language.diagnostics import BookError, listing
from openassert.language.library import books_in, newest_books
from openassert.language.outlines import Outline, newest_outlines
from openassert.records import ReadOptions, Source, assign
from openassert.starting.doubts import doubt, ledger_doubt
from openassert.starting.guessing import Feed, feed
from openassert.starting.probing import read_tables, settled
from openassert.starting.survey import Survey

_SHIPPED = "a shipped book"


@dataclass(frozen=True)
class Kept:
    """The book that oa.yaml names already, with its mapping."""

    book: str
    mapping: Mapping[str, str]


@dataclass(eq=False)
class Proposal:
    outline: Outline
    because: str
    feeds: list[Feed] = field(default_factory=list)
    mapping: dict[str, str] = field(default_factory=dict)
    fault: OpenassertError | None = None  # why the book cannot be used

    @classmethod
    def of(cls, reference: str, because: str) -> Proposal:
        book = compile_book(reference)
        proposal = cls(Outline.of(reference, book), because)
        proposal.book = book
        return proposal

    @property
    def reference(self) -> str:
        """The book as oa.yaml names it."""
        return self.outline.reference

    @cached_property
    def book(self) -> Book:
        return compile_book(self.reference)


@dataclass
class Search:
    chosen: Proposal | None = None
    rivals: list[Proposal] = field(default_factory=list)  # every other book that was tried
    broken: list[str] = field(default_factory=list)  # the folder's books that do not compile

    def worth_naming(self) -> list[Proposal]:
        """Of the shipped books that do not fit, name the nearest, and only if none was chosen."""
        rivals = {rival.reference: rival for rival in self.rivals}
        rivals.pop(self.chosen.reference if self.chosen else "", None)
        unfit = [each for each in rivals.values() if each.fault and each.because == _SHIPPED]
        nearest = [] if self.chosen or not unfit else [max(unfit, key=_nearness)]
        return [each for each in rivals.values() if each not in unfit] + nearest


def find_book(
    sources: Sequence[Source],
    surveys: Sequence[Survey],
    named: str | None,
    options: ReadOptions,
    kept: Kept | None = None,
) -> Search:
    """Try the book in oa.yaml, the folder's books, then the shipped ones.

    A named book is chosen even with a fault.
    """
    if named:
        proposal = Proposal.of(named, "as named")
        return Search(_tried(proposal, sources, surveys, options, is_named=True))
    search = Search()
    if kept and (first := _kept_book(kept, search)):
        own = replace(options, mapping={**kept.mapping, **options.mapping})
        if not _tried(first, sources, surveys, own, is_named=False).fault:
            return Search(first)
        search.rivals.append(first)
    for group in _candidates(search):
        # Whoever maps a book's columns has chosen that book.
        known = [each for each in group if _knows(each.outline, options.mapping)]
        for each in known:
            _tried(each, sources, surveys, options, is_named=bool(options.mapping))
        fitting = [each for each in known if not each.fault]
        search.chosen = max(fitting, key=_merit, default=None)
        search.rivals += [each for each in known if each is not search.chosen]
        if search.chosen:
            return search
    if options.mapping:
        # With no book that knows the columns, any book's attempt words the fault.
        spare = search.rivals[-1].reference if search.rivals else newest_books()[0]
        return find_book(sources, surveys, spare, options)
    return search


def _kept_book(kept: Kept, search: Search) -> Proposal | None:
    try:
        return Proposal.of(kept.book, "the book in oa.yaml")
    except OpenassertError:
        search.broken.append(kept.book)
        return None


def _candidates(search: Search) -> Iterator[list[Proposal]]:
    own = []
    for path in books_in(Path()):
        try:
            own.append(Proposal.of(path.name, "this folder's book"))
        except BookError:
            search.broken.append(path.name)
    yield own
    yield [Proposal(outline, _SHIPPED) for outline in newest_outlines()]


def _knows(book: Outline, mapping: Mapping[str, str]) -> bool:
    columns = {(table.name, column.name) for table in book.schemas for column in table.columns}
    return {tuple(key.split(".")[:2]) for key in mapping} <= columns


def _merit(proposal: Proposal) -> tuple[int, int]:
    feeds = proposal.feeds
    return sum(len(each.matched) for each in feeds), sum(len(each.guesses) for each in feeds)


def _nearness(proposal: Proposal) -> int:
    return sum(len(each.headers) for each in proposal.feeds)


def _tried(
    proposal: Proposal,
    sources: Sequence[Source],
    surveys: Sequence[Survey],
    options: ReadOptions,
    *,
    is_named: bool,
) -> Proposal:
    proposal.mapping = dict(options.mapping)
    try:
        feeds = [_best_feed(survey, proposal.outline, options) for survey in surveys]
        proposal.feeds = feeds
        doubts = {id(each): doubt(each, is_named) for each in feeds}
        # A stray file in a folder need not fit, as long as some other file does.
        fitting = [each for each in feeds if not doubts[id(each)]]
        for each in feeds:
            if doubts[id(each)] and not (fitting and each.survey.source.in_folder):
                raise InputError(doubts[id(each)])
        fed = dict.fromkeys(each.table.name for each in fitting)
        if not is_named and fed.keys().isdisjoint(proposal.outline.checked):
            raise InputError(f"it has no rules for {listing(fed)}.")
        # Among many tables, guesses would find one that takes nearly any file.
        if not is_named and proposal.because == _SHIPPED and len(proposal.outline.schemas) > 1:
            for each in fitting:
                if guessed := [
                    c.name for c in each.table.columns if c.required and c.name in each.guesses
                ]:
                    raise InputError(
                        f"no header of {each.survey.source.name} names {listing(guessed)}."
                    )
        for each in fitting:
            chosen = dict.fromkeys(each.misfits, "") | {
                c: g.header for c, g in each.guesses.items()
            }
            proposal.mapping |= {f"{each.table.name}.{c}": header for c, header in chosen.items()}
        proposal.mapping |= options.mapping
        # The proof of a proposal is that `oa check` can load it.
        final = replace(settled(options), mapping=proposal.mapping)
        tables = read_tables(proposal.book, sources, final)
        if not is_named and (why := ledger_doubt(proposal.book, tables)):
            raise InputError(why)
        read = {report.file for table in tables.values() for report in table.inputs}
        proposal.feeds = [each for each in feeds if each.survey.source.name in read]
    except OpenassertError as error:
        proposal.fault = error
    return proposal


def _best_feed(survey: Survey, book: Outline, options: ReadOptions) -> Feed:
    try:
        placed = assign([survey.source], book.schemas, options).by_table
    except InputError:  # Its headers may be in another language.
        placed = {}
    tables = [table for table in book.schemas if table.name in placed] or book.schemas
    # In a folder, the mapping may be meant for the other files.
    if survey.source.in_folder and not placed:
        options = replace(options, mapping={})
    feeds = [feed(survey, table, options) for table in tables]
    return max(feeds, key=lambda each: (not each.lacking, len(each.headers)))

"""What the shipped books read, from an index, so that choosing one need not compile them all."""

from __future__ import annotations

from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from openassert.language.book import Book
from openassert.language.compiler import compile_book
from openassert.language.digests import digest
from openassert.language.library import newest_books, shipped_books
from openassert.language.schema import TableSchema
from openassert.language.yaml_reader import read_source
from openassert.resources import shipped

INDEX = "index.json"


@dataclass(frozen=True)
class Outline:
    reference: str  # what compiles the whole book
    title: str
    schemas: tuple[TableSchema, ...]
    checked: tuple[str, ...]  # the tables that have rules

    @classmethod
    def of(cls, reference: str, book: Book) -> Outline:
        return cls(reference, book.title, book.schemas, book.checked)


@dataclass(frozen=True)
class _Index:
    sha256: str  # of the books' texts
    books: tuple[Outline, ...]


def _texts_digest() -> str:
    return digest({label: read_source(path).text for label, path in shipped_books().items()})


def _compiled() -> tuple[Outline, ...]:
    return tuple(Outline.of(label, compile_book(label)) for label in shipped_books())


def index_text() -> str:
    index = _Index(_texts_digest(), _compiled())
    return TypeAdapter(_Index).dump_json(index, exclude_defaults=True).decode() + "\n"


def shipped_outlines() -> tuple[Outline, ...]:
    """An index that is missing or out of date costs time, and changes no result."""
    try:
        index = TypeAdapter(_Index).validate_json((shipped("policies") / INDEX).read_bytes())
    except (OSError, ValidationError):
        return _compiled()
    return index.books if index.sha256 == _texts_digest() else _compiled()


def newest_outlines() -> list[Outline]:
    newest = newest_books()
    return [outline for outline in shipped_outlines() if outline.reference in newest]

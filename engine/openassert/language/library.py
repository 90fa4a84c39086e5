"""Finds books: by path, or among the shipped ones by `name` or `name@version`."""

from __future__ import annotations

import re
from pathlib import Path

from openassert.resources import shipped

BOOK_SUFFIXES = (".yaml", ".yml")
_TELLING_KEYS = frozenset({b"extends", b"params", b"tables", b"signals", b"decisions"})


def versions_in(folder: Path) -> dict[int, Path]:
    """Return a folder's `v1.yaml`, `v2.yaml` and so on, oldest first."""
    found = (path for path in folder.glob("v*.yaml") if path.stem[1:].isdecimal())
    return dict(sorted((int(path.stem[1:]), path) for path in found))


def shipped_books() -> dict[str, Path]:
    """Return every shipped book by `name@version`, each name's newest last."""
    return {
        f"{folder.name}@{version}": path
        for folder in sorted(shipped("policies").iterdir())
        for version, path in versions_in(folder).items()
    }


def newest_books() -> list[str]:
    return list({label.partition("@")[0]: label for label in shipped_books()}.values())


def locate(reference: str, folder: Path = Path()) -> tuple[Path, str] | None:
    """Return a book's file and the name that messages give it."""
    books = shipped_books()
    labels = [label for label in books if reference in (label, label.partition("@")[0])]
    if labels:
        return books[labels[-1]], labels[-1]
    path = folder / reference
    try:
        return (path, str(path)) if path.is_file() else None
    except (OSError, ValueError):  # Too long, or with characters that no path can have.
        return None


def books_in(folder: Path) -> list[Path]:
    """Return a folder's books, told from other YAML files by keys that only a book has."""
    return [
        path
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in BOOK_SUFFIXES and path.stem != "oa" and _is_book(path)
    ]


def _is_book(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(100_000).replace(b"\0", b"")
    except OSError:
        return False
    # A book with a faulty first line must get its error, not be passed over for a shipped one.
    keys = set(re.findall(rb"(?m)^[^\w\s#]{0,3}(\w+)\W?:", head.lower()))
    return bool(keys & {b"book", b"assertions"}) or len(keys & _TELLING_KEYS) > 1

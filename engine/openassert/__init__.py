"""An audit engine that gives every record a verdict of true, false or uncertain."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from openassert.errors import InputError, LimitError, OpenassertError, UsageError

if TYPE_CHECKING:
    from openassert.api import Run, check, explain
    from openassert.language.book import Book
    from openassert.language.compiler import compile_book
    from openassert.language.diagnostics import BookError

__all__ = [
    "Book",
    "BookError",
    "InputError",
    "LimitError",
    "OpenassertError",
    "Run",
    "UsageError",
    "check",
    "compile_book",
    "explain",
]

# Imported on first use, so that `oa --help` does not wait for polars.
_HOMES = {
    "Run": "api",
    "check": "api",
    "explain": "api",
    "Book": "language.book",
    "compile_book": "language.compiler",
    "BookError": "language.diagnostics",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

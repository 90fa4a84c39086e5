"""An audit engine that gives every record a verdict of true, false or uncertain."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from openassert.errors import InputError, LimitError, OpenassertError, UsageError

if TYPE_CHECKING:
    from openassert.api import Run, check, explain
    from openassert.judgment.choice_training import train_choice
    from openassert.judgment.choices import Choice, choose
    from openassert.language.book import Book
    from openassert.language.compiler import compile_book
    from openassert.language.diagnostics import BookError

__all__ = [
    "Book",
    "BookError",
    "Choice",
    "InputError",
    "LimitError",
    "OpenassertError",
    "Run",
    "UsageError",
    "check",
    "choose",
    "compile_book",
    "explain",
    "train_choice",
]

# Imported on first use, so that `oa --help` does not wait for polars.
_HOMES = {
    "Run": "api",
    "check": "api",
    "explain": "api",
    "Choice": "judgment.choices",
    "choose": "judgment.choices",
    "train_choice": "judgment.choice_training",
    "Book": "language.book",
    "compile_book": "language.compiler",
    "BookError": "language.diagnostics",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

"""Keeps the faults of libraries and of the system from reaching a user as they are."""

from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from openassert.errors import InputError


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        # Polars quotes cells in its messages, and a cell may be sensitive.
        raise InputError(
            f"{name} cannot be read: it is damaged, or holds data of a kind that is not supported "
            f"({type(error).__name__})."
        ) from error
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or 'it is damaged'}.") from error
    except RecursionError as error:
        raise InputError(f"{name} cannot be read: its values are nested too deeply.") from error

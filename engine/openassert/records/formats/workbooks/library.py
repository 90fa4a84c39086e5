"""Keeps fastexcel's warnings, faults and panics from reaching a user as they are."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

import fastexcel

from openassert.records.formats.workbooks.prepared import Prepared, damaged

_STDERR = 2

# calamine warns of each chart sheet, and Python prints a warning that no handler takes.
logging.getLogger("calamine").addHandler(logging.NullHandler())


def open_reader(book: Prepared) -> fastexcel.ExcelReader:
    if book.form != "xls":
        return fastexcel.read_excel(book.data)
    # XLS has no checksum, so damage first shows as a panic here, which Rust prints by itself.
    with _stderr_muted():
        return fastexcel.read_excel(book.data)


@contextmanager
def blamed_on_damage(name: str) -> Iterator[None]:
    try:
        yield
    except fastexcel.FastExcelError as error:
        raise damaged(name) from error
    except BaseException as error:
        # A panic in Rust has a class that cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise damaged(name) from error


@contextmanager
def _stderr_muted() -> Iterator[None]:
    try:
        kept = os.dup(_STDERR)
    except OSError:  # a program without a console has none
        yield
        return
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 - a device, not a path
            os.dup2(nowhere.fileno(), _STDERR)
        yield
    finally:
        os.dup2(kept, _STDERR)
        os.close(kept)

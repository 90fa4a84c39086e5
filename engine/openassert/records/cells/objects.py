"""Writes Python values, from JSON, pandas or a book's tests, as text that reads back the same."""

import json
import math
from collections.abc import Mapping
from datetime import date, time, timedelta
from decimal import ROUND_HALF_UP, Decimal

import polars as pl

from openassert.language.types import MAX_CELL_PLACES
from openassert.records.cells.decimals import FLOAT_DIGITS


class Digits(str):
    """A number as a program wrote it: with a decimal point, no groups, and every digit."""

    __slots__ = ()


JSON_DECODER = json.JSONDecoder(
    parse_float=Digits, parse_int=Digits, parse_constant=Digits, strict=False
)


def parse_json(cell: object) -> object:
    """Return the list or object that a cell's text spells, or else the cell."""
    if isinstance(cell, str) and cell.lstrip().startswith(("[", "{")):
        try:
            return JSON_DECODER.decode(cell)
        except (ValueError, RecursionError):
            return cell
    return plain_value(cell)


def plain_value(cell: object) -> object:
    """Unwrap numpy's scalars and arrays."""
    return cell.tolist() if hasattr(cell, "tolist") else cell


def is_nested(cell: object) -> bool:
    return isinstance(cell, list | tuple | Mapping)


def to_text(cell: object) -> str | None:
    if cell is None or isinstance(cell, str):
        return cell
    match cell := plain_value(cell):
        case bool():
            return str(cell).lower()
        case int() | Decimal():
            return Digits(format(Decimal(cell), "f"))
        case float():
            return Digits(_float_text(cell))
        case date() | time():
            return cell.isoformat()
        case timedelta():
            return f"{Decimal(cell // timedelta(microseconds=1)).scaleb(-6):f} seconds"
        case bytes():
            return cell.decode(errors="replace")
        case _ if is_nested(cell):
            return json.dumps(cell, default=str, ensure_ascii=False, skipkeys=True)
        case _:
            return str(cell)


def text_series(texts: list[str | None]) -> pl.Series:
    try:
        return pl.Series(texts, dtype=pl.String)
    except (UnicodeError, TypeError):
        # JSON can escape half of a surrogate pair, which UTF-8 cannot hold.
        mended = [text and text.encode(errors="replace").decode() for text in texts]
        return pl.Series(mended, dtype=pl.String)


def _float_text(number: float) -> str:
    if not math.isfinite(number):
        return str(number)
    exact = Decimal(repr(number))
    last_place = max(exact.adjusted() - FLOAT_DIGITS + 1, -MAX_CELL_PLACES)
    return format(exact.quantize(Decimal(1).scaleb(last_place), ROUND_HALF_UP).normalize(), "f")

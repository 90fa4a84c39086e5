"""Writes Python values, from pandas or a book's tests, as JSON, so that one reader serves both."""

import json
import math
from collections.abc import Iterable, Mapping
from datetime import date, time, timedelta
from decimal import ROUND_HALF_UP, Decimal

import polars as pl

from openassert.language.types import MAX_CELL_PLACES
from openassert.records.cells.decimals import FLOAT_DIGITS
from openassert.records.cells.json_text import JsonCells


def from_objects(cells: Iterable[object]) -> JsonCells:
    return JsonCells(pl.Series(list(map(_to_json, cells)), dtype=pl.String), exact=True)


def _to_json(cell: object) -> str:
    # numpy's scalars and arrays unwrap themselves.
    match cell := cell.tolist() if hasattr(cell, "tolist") else cell:
        case str() | bool() | None:
            return json.dumps(cell)
        case int() | Decimal():
            return format(Decimal(cell), "f")
        case float():
            return _float_text(cell)
        case list() | tuple():
            return f"[{', '.join(map(_to_json, cell))}]"
        case Mapping():
            pairs = (f"{json.dumps(str(key))}: {_to_json(value)}" for key, value in cell.items())
            return f"{{{', '.join(pairs)}}}"
        case _:
            return json.dumps(_to_text(cell))


def _to_text(cell: object) -> str:
    match cell:
        case date() | time():
            return cell.isoformat()
        case timedelta():
            return f"{Decimal(cell // timedelta(microseconds=1)).scaleb(-6):f} seconds"
        case bytes():
            return cell.decode(errors="replace")
        case _:
            return str(cell)


def _float_text(number: float) -> str:
    if not math.isfinite(number):
        return "NaN"
    exact = Decimal(repr(number))
    last_place = max(exact.adjusted() - FLOAT_DIGITS + 1, -MAX_CELL_PLACES)
    return format(exact.quantize(Decimal(1).scaleb(last_place), ROUND_HALF_UP).normalize(), "f")

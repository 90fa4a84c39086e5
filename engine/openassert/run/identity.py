"""Identifies records by their content, and finds keys that identify none or several."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from openassert.plan.rows.grouping import crowd_of, first_of_kind
from openassert.plan.values.quantities import equality_key
from openassert.plan.values.spelling import canonical
from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect

ID_LENGTH = 32
_FIELD_SEPARATOR = "\x1f"
_KEYS_NAMED = 5


@dataclass(frozen=True)
class KeyReport:
    repeated: int = 0  # keys that several records share
    examples: tuple[str, ...] = ()
    blank: int = 0  # records without one
    unique: bool = False


def _sha256(text: pl.Expr) -> pl.Expr:
    import polars_hash

    return polars_hash.CryptographicHashingNameSpace(text).sha2_256().str.head(ID_LENGTH)


def _key_parts(evaluation: Evaluation, table: str) -> list[pl.Expr]:
    key = (evaluation.field(table, name) for name in evaluation.book.tables[table].key)
    return [evaluation.shown(table, part, unmasked=True) for part in key]


def key_crowd(evaluation: Evaluation, table: str) -> pl.Expr:
    """Return which records may share their key with another."""
    return crowd_of(evaluation.frames[table], _key_parts(evaluation, table)).holds


def check_keys(evaluation: Evaluation, table: str) -> KeyReport:
    if not evaluation.has_key(table):
        return KeyReport()
    frame, parts = evaluation.frames[table], _key_parts(evaluation, table)
    blank = pl.all_horizontal(part.is_null() for part in parts)
    if evaluation.executor.positions(frame, key_crowd(evaluation, table) | blank).is_empty():
        return KeyReport(unique=True)
    first = first_of_kind(frame, parts)
    columns = {"first": first, "later": first != frame.index, "blank": blank}
    rows = evaluation.each_record(table, columns)
    repeats, blanks = collect(
        [
            rows.filter(pl.col("later") & ~pl.col("blank")).select(pl.col("first").unique().sort()),
            rows.select(pl.col("blank").sum()),
        ]
    )
    named = repeats.to_series().head(_KEYS_NAMED)
    examples = evaluation.executor.fetch(frame, {"key": evaluation.key(table)}, named)["key"]
    unique = not repeats.height and not blanks.item()
    return KeyReport(repeats.height, tuple(examples), blanks.item(), unique)


def _content(evaluation: Evaluation, table: str, *ending: pl.Expr) -> pl.Expr:
    """Spell a record's filled cells by name, so that an added blank column changes nothing."""
    parts = [pl.lit(table)]
    for column in sorted(evaluation.columns(table), key=lambda column: column.name):
        value = evaluation.value(table, column)
        name, text = _FIELD_SEPARATOR + column.name, canonical(value, column.type)
        parts += [f"{name}=" + text] if value.reasons else [pl.lit(f"{name}="), text]
        if value.raw is not None:
            parts.append(f"{name}?" + value.raw)
    frame, members = evaluation.frames[table], evaluation.book.tables[table].members
    if members is not None:
        # A sum of the members' digests changes with any of them, but not with their order.
        digests = _sha256(_content(evaluation, members)).str.head(15).str.to_integer(base=16)
        total = digests.cast(pl.Int128).sum().over(evaluation.lowering.member_groups[table])
        first = evaluation.lowering.first_members[table]
        total = frame.take(first, evaluation.frames[members], total)
        parts.append(_FIELD_SEPARATOR + total.cast(pl.String))
    return frame.bind(pl.concat_str(*parts, *ending, ignore_nulls=True))


def record_id(evaluation: Evaluation, table: str, *, all_differ: bool) -> pl.Expr:
    """Return a digest of each record's values and of its number among identical records."""
    frame, occurrence = evaluation.frames[table], pl.lit(1)
    if not all_differ and evaluation.book.tables[table].members is None:
        keys = []
        for column in evaluation.columns(table):
            value = evaluation.value(table, column)
            nested = value.dtype is not None or value.void
            keys.append(
                frame.bind(canonical(value, column.type)) if nested else equality_key(value)
            )
            keys += [] if value.raw is None else [value.raw]
        occurrence = frame.keep(pl.int_range(1, pl.len() + 1).over(first_of_kind(frame, keys)))
    return _sha256(_content(evaluation, table, _FIELD_SEPARATOR + occurrence.cast(pl.String)))

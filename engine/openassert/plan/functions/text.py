"""Functions of text."""

from __future__ import annotations

from collections.abc import Callable

import polars as pl

from openassert.language.patterns import has_group
from openassert.language.reasons import Reason
from openassert.plan.values.quantities import small_integer
from openassert.plan.values.value import Value, computed

LONGEST = 2**32


def _of_texts(build: Callable[..., pl.Expr]) -> Callable[..., Value]:
    def function(text: Value, *others: Value) -> Value:
        rest = [other.data for other in others]
        return computed([text, *others], build(text.frame.bind(text.data), *rest))

    return function


def _normalize(text: pl.Expr) -> pl.Expr:
    plain = text.str.normalize("NFKD").str.replace_all(r"\p{M}+", "").str.to_lowercase()
    return plain.str.replace_all(r"[^\p{L}\p{N}]+", " ").str.strip_chars(" ")


def _extract(text: Value, pattern: Value, fallback: Value | None = None) -> Value:
    cells = text.frame.bind(text.data)
    found = cells.str.extract(pattern.constant, int(has_group(pattern.constant)))
    if fallback is None:
        return computed([text], found, Reason.UNDEFINED)
    known = ~text.unknown & ~fallback.unknown
    return computed([text, fallback], pl.when(known).then(found.fill_null(fallback.data)))


def _replace(text: Value, pattern: Value, replacement: Value) -> Value:
    # The group keeps polars from taking a plain pattern's replacement literally.
    regex = f"(?:{pattern.constant})"
    with_ = replacement.data.fill_null("") if replacement.reasons else replacement.data
    data = text.frame.bind(text.data).str.replace_all(regex, with_)
    return computed([text, replacement], pl.when(~replacement.unknown).then(data))


def _at_least(value: Value, least: int) -> pl.Expr:
    whole = small_integer(value)
    return value.frame.bind(pl.when(whole >= least).then(whole.clip(upper_bound=LONGEST)))


def _cut(text: Value, data: pl.Expr, *counts: tuple[Value, pl.Expr]) -> Value:
    sound = pl.all_horizontal(count.is_not_null() for _, count in counts)
    operands = [text, *(value for value, _ in counts)]
    return computed(operands, pl.when(sound).then(data), Reason.UNDEFINED)


def _left(text: Value, length: Value) -> Value:
    count = _at_least(length, 0)
    return _cut(text, text.frame.bind(text.data).str.head(count), (length, count))


def _right(text: Value, length: Value) -> Value:
    count = _at_least(length, 0)
    return _cut(text, text.frame.bind(text.data).str.tail(count), (length, count))


def _substring(text: Value, start: Value, length: Value) -> Value:
    first, count = _at_least(start, 1), _at_least(length, 0)
    data = text.frame.bind(text.data).str.slice(first - 1, count)
    return _cut(text, data, (start, first), (length, count))


def _edit_distance(a: Value, b: Value) -> Value:
    import polars_ds

    distance = polars_ds.str_leven(*(v.frame.bind(v.data.fill_null("")) for v in (a, b)))
    data = pl.when(~a.unknown & ~b.unknown).then(distance.cast(pl.Int64))
    return computed([a, b], data, bound=LONGEST)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "lower": _of_texts(lambda text: text.str.to_lowercase()),
    "upper": _of_texts(lambda text: text.str.to_uppercase()),
    "trim": _of_texts(lambda text: text.str.strip_chars()),
    "normalize": _of_texts(_normalize),
    "contains": _of_texts(lambda text, part: text.str.contains(part, literal=True)),
    "starts_with": _of_texts(lambda text, part: text.str.starts_with(part)),
    "ends_with": _of_texts(lambda text, part: text.str.ends_with(part)),
    "matches": _of_texts(lambda text, pattern: text.str.contains(pattern)),
    "concat": _of_texts(lambda *texts: pl.concat_str(texts)),
    "replace": _replace,
    "extract": _extract,
    "left": _left,
    "right": _right,
    "substring": _substring,
    "edit_distance": _edit_distance,
}

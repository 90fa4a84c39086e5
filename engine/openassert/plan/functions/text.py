"""Functions of text."""

from __future__ import annotations

from collections.abc import Callable

import polars as pl

from openassert.language.patterns import has_group
from openassert.language.reasons import Reason
from openassert.plan.values.quantities import small_integer
from openassert.plan.values.value import Value, computed

LONGEST = 2**32
_TYPOGRAPHY = {
    **dict.fromkeys("‘’‚‛′‹›`´", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("—―", "--"),
    **dict.fromkeys("\u00ad\u200b\u2060\ufeff", ""),  # soft hyphens and spaces of no width
    **{"…": "...", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"},
}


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


def _distance(measure: str) -> Callable[[Value, Value], Value]:
    def function(a: Value, b: Value) -> Value:
        import polars_ds

        texts = (value.frame.bind(value.data.fill_null("")) for value in (a, b))
        distance = getattr(polars_ds, measure)(*texts).cast(pl.Int64)
        return computed([a, b], pl.when(~a.unknown & ~b.unknown).then(distance), bound=LONGEST)

    return function


def _plain(text: pl.Expr) -> pl.Expr:
    text = text.str.normalize("NFC").str.replace_many(_TYPOGRAPHY)
    return text.str.replace_all("--+", " - ").str.replace_all(r"\s+", " ").str.strip_chars(" ")


def _position(text: Value, part: Value) -> Value:
    whole, wanted = text.frame.bind(text.data), text.frame.bind(part.data)
    # `find` would count bytes.
    before = whole.str.splitn(wanted, 2).struct.field("field_0").str.len_chars().cast(pl.Int64)
    found = whole.str.contains(wanted, literal=True)
    data = (
        pl.when(~found)
        .then(0)
        .when(found)
        .then(pl.when(wanted == "").then(1).otherwise(before + 1))
    )
    return computed([text, part], data, bound=LONGEST)


def _like(text: Value, wildcards: Value) -> Value:
    whole, written = text.frame.bind(text.data), text.frame.bind(wildcards.data)
    # A pattern in data is compiled row by row, which the two usual shapes are spared.
    stem = text.frame.bind(written.str.strip_chars_end("*"))
    is_simple = text.frame.bind(~stem.str.contains("*", literal=True))
    body = written.str.escape_regex().str.replace_all(r"\*", ".*", literal=True)
    fits = whole.str.contains(pl.when(~is_simple).then("(?s)^" + body + "$"), strict=False)
    simple = pl.when(stem == written).then(whole == stem).otherwise(whole.str.starts_with(stem))
    return computed(
        [text, wildcards], pl.when(is_simple).then(simple).otherwise(fits), Reason.UNDEFINED
    )


def _replace_words(text: Value, *words: Value) -> Value:
    old, new = (
        [word.constant for word in half]
        for half in (words[: len(words) // 2], words[len(words) // 2 :])
    )
    replaced = pl.element().replace(old, [word or None for word in new]) if words else pl.element()
    each = text.frame.bind(text.data).str.extract_all(r"\S+").list.eval(replaced)
    return computed([text], each.list.drop_nulls().list.join(" "))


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
    "edit_distance": _distance("str_leven"),
    "typo_distance": _distance("str_osa"),
    "plain": _of_texts(_plain),
    "position": _position,
    "like": _like,
    "replace_words": _replace_words,
}

"""Decimals whose rows each have their own number of places.

This is the slow path, for operations that could overflow at one shared scale. Integers wrap at 128
bits, which leaves a result exact whenever its true value fits; a float estimate says whether it
does. Every value is kept without trailing zeros, so equal numbers have equal parts.
"""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from openassert.language.types import MAX_DIGITS, QUOTIENT_PLACES
from openassert.plan.frames import Frame

LIMIT = 10**MAX_DIGITS
LIMB_DIGITS = 19
_SAFELY_IN_128_BITS = 1.5e38
# Few enough that a float gives each group of a quotient's digits to within one.
_QUOTIENT_STEP = 13


def big(number: int) -> pl.Expr:
    return pl.lit(number, pl.Int128)


def power(exponent: pl.Expr) -> pl.Expr:
    """Return ten to a power from 0 to 38."""
    powers = pl.Series([10**n for n in range(MAX_DIGITS + 1)], dtype=pl.Int128)
    return pl.lit(powers).gather(exponent.clip(0, MAX_DIGITS))


def _rough(integer: pl.Expr, exponent: pl.Expr | None = None) -> pl.Expr:
    rough = integer.cast(pl.Float64)
    return rough if exponent is None else rough * pl.lit(10.0).pow(exponent)


@dataclass(frozen=True)
class Wide:
    frame: Frame
    digits: pl.Expr
    places: pl.Expr

    def at(self, places: pl.Expr) -> tuple[pl.Expr, pl.Expr]:
        """Return the digits at more places: wrapped, and as an estimate."""
        shift = self.frame.bind(places - self.places)
        return self.frame.bind(self.digits * power(shift)), _rough(self.digits, shift)


def trimmed(frame: Frame, digits: pl.Expr, places: pl.Expr) -> Wide:
    digits, places = frame.bind(digits.cast(pl.Int128)), frame.bind(places.cast(pl.Int64))
    for zeros in (32, 16, 8, 4, 2, 1):
        strip = frame.bind((places >= zeros) & (digits % big(10**zeros) == 0))
        digits = frame.bind(pl.when(strip).then(digits // big(10**zeros)).otherwise(digits))
        places = frame.bind(pl.when(strip).then(places - zeros).otherwise(places))
    return Wide(frame, digits, places)


def fitting(frame: Frame, wrapped: pl.Expr, estimate: pl.Expr) -> pl.Expr:
    wrapped = frame.bind(wrapped)
    fits = (estimate.abs() < _SAFELY_IN_128_BITS) & wrapped.is_between(
        big(1 - LIMIT), big(LIMIT - 1)
    )
    return frame.bind(pl.when(fits).then(wrapped))


def add(a: Wide, b: Wide) -> Wide:
    places = a.frame.bind(pl.max_horizontal(a.places, b.places))
    (left, rough_left), (right, rough_right) = a.at(places), b.at(places)
    return trimmed(a.frame, fitting(a.frame, left + right, rough_left + rough_right), places)


def multiply(a: Wide, b: Wide) -> Wide:
    places = a.frame.bind(a.places + b.places)
    digits = fitting(a.frame, a.digits * b.digits, _rough(a.digits) * _rough(b.digits))
    return trimmed(a.frame, pl.when(places <= MAX_DIGITS).then(digits), places)


def remainder(a: Wide, b: Wide) -> Wide:
    places = a.frame.bind(pl.max_horizontal(a.places, b.places))
    left, right = fitting(a.frame, *a.at(places)), fitting(a.frame, *b.at(places))
    return trimmed(a.frame, left.abs() % right.abs() * left.sign(), places)


def divide(a: Wide, b: Wide) -> Wide:
    """Divide by long division, since the scaled dividend can need 88 digits."""
    frame, bind = a.frame, a.frame.bind
    dividend, divisor = bind(a.digits.abs()), bind(pl.when(b.digits != 0).then(b.digits.abs()))
    shift = bind(QUOTIENT_PLACES + b.places - a.places)
    whole, rest = bind(dividend // divisor), bind(dividend % divisor)
    quotient = whole
    for done in range(0, QUOTIENT_PLACES + MAX_DIGITS, _QUOTIENT_STEP):
        step = bind((shift - done).clip(0, _QUOTIENT_STEP))
        guess = bind((_rough(rest, step) / _rough(divisor)).round().cast(pl.Int128, strict=False))
        rest = bind(rest * power(step) - guess * divisor)
        quotient = bind(quotient * power(step) + guess)
    quotient = quotient - (rest < 0).cast(pl.Int128)
    rest = bind(pl.when(rest < 0).then(rest + divisor).otherwise(rest))
    scaled_up = quotient + (rest >= divisor - rest).cast(pl.Int128)
    scaled_down = (whole + power(-shift) // 2) // power(-shift)
    rounded = pl.when(shift >= 0).then(scaled_up).otherwise(scaled_down)
    digits = fitting(frame, rounded, _rough(dividend, shift) / _rough(divisor))
    return trimmed(frame, digits * a.digits.sign() * b.digits.sign(), pl.lit(QUOTIENT_PLACES))


def split(a: Wide) -> tuple[pl.Expr, pl.Expr]:
    """Return the floor, and the fraction above it at 38 places. The pair orders as the number."""
    unit = a.frame.bind(power(a.places))
    return a.frame.bind(a.digits // unit), a.frame.bind(
        a.digits % unit * power(MAX_DIGITS - a.places)
    )


def limbs(a: Wide) -> list[pl.Expr]:
    """Cut a number into four parts, lowest first, small enough to be summed over any table."""
    whole, fraction = split(a)
    unit = big(10**LIMB_DIGITS)
    return [fraction % unit, fraction // unit, whole % unit, whole // unit]


def from_limbs(frame: Frame, sums: list[pl.Expr]) -> Wide:
    unit, parts = big(10**LIMB_DIGITS), [frame.bind(part) for part in sums]
    for at in range(3):
        parts[at + 1] = frame.bind(parts[at + 1] + parts[at] // unit)
    fraction = trimmed(frame, parts[1] % unit * unit + parts[0] % unit, pl.lit(MAX_DIGITS))
    whole = frame.bind(parts[3] * unit + parts[2] % unit)
    too_large = parts[3].abs() > unit
    estimate = _rough(whole, fraction.places) + _rough(fraction.digits)
    digits = fitting(frame, whole * power(fraction.places) + fraction.digits, estimate)
    return Wide(frame, frame.bind(pl.when(~too_large).then(digits)), fraction.places)


def parse(frame: Frame, text: pl.Expr) -> Wide:
    """Read plain notation; null where it is not that, or does not fit."""
    parts = frame.bind(text.str.extract_groups(r"^([+-]?)([0-9]+)(?:\.([0-9]+))?$"))
    fraction = frame.bind(parts.struct[2].fill_null("").str.strip_chars_end("0"))
    digits = frame.bind(
        (parts.struct[0] + parts.struct[1] + fraction).cast(pl.Int128, strict=False)
    )
    places = frame.bind(fraction.str.len_bytes().cast(pl.Int64))
    digits = fitting(frame, digits, _rough(digits))
    return Wide(frame, frame.bind(pl.when(places <= MAX_DIGITS).then(digits)), places)


def spell(a: Wide) -> pl.Expr:
    text = a.frame.bind(a.digits.abs().cast(pl.String).str.zfill(a.places + 1))
    point = a.frame.bind(text.str.len_bytes().cast(pl.Int64) - a.places)
    fraction = pl.when(a.places > 0).then("." + text.str.slice(point)).otherwise(pl.lit(""))
    sign = pl.when(a.digits < 0).then(pl.lit("-")).otherwise(pl.lit(""))
    return sign + text.str.head(point) + fraction

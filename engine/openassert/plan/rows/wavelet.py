"""Order statistics of arbitrary stretches, in one vectorised pass for each bit of the values.

This is a wavelet matrix, walked as it is built. It gives a window's median, or its count of
distinct values, in time n log n however much the windows overlap.
"""

from __future__ import annotations

from collections.abc import Callable

import polars as pl

_Choose = Callable[[int, pl.Series], pl.Series]


def _descend(
    values: pl.Series, start: pl.Series, end: pl.Series, bits: int, choose: _Choose
) -> None:
    """Narrow each stretch to its zeros or its ones, as `choose` says from the count of zeros."""
    for bit in reversed(range(bits)):
        is_zero = (values & (1 << bit)) == 0
        zeros = pl.Series([0]).append(is_zero.cast(pl.Int64).cum_sum()).rechunk()
        left, right, all_zeros = zeros.gather(start), zeros.gather(end), zeros[-1]
        ones = choose(bit, right - left)
        start = (start - left + all_zeros).zip_with(ones, left)
        end = (end - right + all_zeros).zip_with(ones, right)
        values = values.filter(is_zero).append(values.filter(~is_zero))


def nth_smallest(
    values: pl.Series, start: pl.Series, end: pl.Series, nth: pl.Series, without: pl.Series
) -> pl.Series:
    """Return each stretch's nth smallest of distinct values, leaving one out unless it is null."""
    found, pending, left_out = nth * 0, without.is_not_null(), without.fill_null(0)

    def choose(bit: int, zeros: pl.Series) -> pl.Series:
        nonlocal found, nth, pending
        own_is_one = (left_out & (1 << bit)) != 0
        zeros = zeros - (pending & ~own_is_one).cast(pl.Int64)
        ones = nth >= zeros
        nth = nth - zeros * ones.cast(pl.Int64)
        found = found + ones.cast(pl.Int64) * (1 << bit)
        pending = pending & (own_is_one == ones)
        return ones

    _descend(values, start, end, values.len().bit_length(), choose)
    return found


def count_below(values: pl.Series, start: pl.Series, end: pl.Series, limit: pl.Series) -> pl.Series:
    """Count each stretch's values below its limit. Neither may exceed `len(values) + 1`."""
    found = limit * 0

    def choose(bit: int, zeros: pl.Series) -> pl.Series:
        nonlocal found
        ones = (limit & (1 << bit)) != 0
        found = found + zeros * ones.cast(pl.Int64)
        return ones

    _descend(values, start, end, (values.len() + 1).bit_length(), choose)
    return found

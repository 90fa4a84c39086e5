"""A plan: named columns in frames, each with the lazy query that computes it.

A derived column is an expression of its own row, and is computed wherever it is needed, for only
the rows that are needed. A stored column comes from a step, which the executor collects at most
once, and only if something asks for it. Equal definitions get one name, so work is shared.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

import polars as pl

INDEX = pl.UInt32


class Store(Protocol):
    """The columns that a step said it needs, ready to use."""

    def view(self, frame: Frame, /, **columns: pl.Expr) -> pl.LazyFrame: ...

    def series(self, column: pl.Expr) -> pl.Series: ...


@dataclass(frozen=True)
class Derived:
    number: int
    build: Callable[[Store], pl.Expr]
    needs: tuple[str, ...]  # columns of the same row
    foreign: tuple[str, ...] = ()  # stored columns that are read whole


@dataclass(frozen=True)
class Step:
    number: int
    query: Callable[[Store], pl.LazyFrame]
    needs: tuple[str, ...]
    outputs: tuple[str, ...]


def name_of(column: pl.Expr) -> str:
    return column.meta.output_name()


def _roots(expressions: Sequence[pl.Expr]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for e in expressions for name in e.meta.root_names()))


@dataclass
class Plan:
    columns: dict[str, Derived | Step] = field(default_factory=dict)
    _shared: dict[Hashable, list[pl.Expr]] = field(default_factory=dict)
    _numbers: count[int] = field(default_factory=count)

    def fresh(self) -> pl.Expr:
        return pl.col(f"#{next(self._numbers)}")

    @contextmanager
    def for_now(self) -> Iterator[list[str]]:
        """Forget the columns that are defined within, and list them at the end."""
        columns, shared, forgotten = len(self.columns), len(self._shared), list[str]()
        try:
            yield forgotten
        finally:
            forgotten += (self.columns.popitem()[0] for _ in range(len(self.columns) - columns))
            for _ in range(len(self._shared) - shared):
                self._shared.popitem()

    def derive(
        self,
        key: Hashable,
        build: Callable[[Store], pl.Expr],
        needs: Sequence[pl.Expr],
        foreign: Sequence[pl.Expr] = (),
    ) -> pl.Expr:
        if key not in self._shared:
            (column,) = self._shared[key] = [self.fresh()]
            derived = Derived(next(self._numbers), build, _roots(needs), _roots(foreign))
            self.columns[name_of(column)] = derived
        return self._shared[key][0]

    def step(
        self,
        operation: Hashable,
        needs: Sequence[pl.Expr],
        query: Callable[[Store], pl.LazyFrame],
        width: int = 1,
    ) -> list[pl.Expr]:
        """Add a query that gives `width` columns. `operation` and `needs` must identify it."""
        key = (operation, *(need.meta.serialize() for need in needs))
        if key not in self._shared:
            columns = self._shared[key] = [self.fresh() for _ in range(width)]
            step = Step(next(self._numbers), query, _roots(needs), tuple(map(name_of, columns)))
            self.columns.update(dict.fromkeys(step.outputs, step))
        return self._shared[key]


@dataclass(frozen=True, eq=False)
class Frame:
    """Columns of one height: a table's records, or the pairs that a condition forms."""

    plan: Plan
    index: pl.Expr  # each row's position
    max_rows: int

    def bind(self, expression: pl.Expr) -> pl.Expr:
        """Name an expression of one row, so that using it twice does not compute it twice."""
        if expression.meta.is_column():
            return expression
        key = (name_of(self.index), expression.meta.serialize())
        return self.plan.derive(key, lambda _: expression, [expression, self.index])

    def keep(self, expression: pl.Expr) -> pl.Expr:
        """Store an expression, which may read the whole frame."""
        is_column = expression.meta.is_column()
        if is_column and not isinstance(self.plan.columns.get(name_of(expression)), Derived):
            return expression
        needs = [self.index, expression]
        return self.plan.step("keep", needs, lambda store: store.view(self, kept=expression))[0]

    def take(self, positions: pl.Expr, source: Frame, expression: pl.Expr) -> pl.Expr:
        """Read `source` at the given positions; null where the position is."""
        positions = self.bind(positions)
        if source is self and name_of(positions) == name_of(self.index):
            return expression if expression.meta.is_column() else self.keep(expression)
        kept = source.keep(expression)
        return self.plan.derive(
            ("take", name_of(positions), name_of(kept)),
            lambda store: pl.lit(store.series(kept)).gather(positions.cast(INDEX)),
            [positions],
            [kept],
        )

    def search(
        self, needles: pl.Expr, source: Frame, ascending: pl.Expr, *, after: bool
    ) -> pl.Expr:
        """Store how many of `source`'s sorted values lie below each needle, or not above it."""

        def query(store: Store) -> pl.LazyFrame:
            haystack = pl.lit(store.series(ascending))
            found = haystack.search_sorted(pl.col("needle"), "right" if after else "left")
            return store.view(self, needle=needles).select(found.cast(pl.Int64))

        needs = [self.index, needles, source.index, ascending]
        return self.plan.step(("search", after), needs, query)[0]

"""The one place where plans are collected."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

import polars as pl

from openassert.plan.frames import Derived, Frame, Plan, Step, name_of
from openassert.run.progress import Progress, silent

# Chosen rows are worked through in batches, which run side by side and keep their scratch small.
_BATCH_ROWS = 32_768
# Finding what can be dropped walks the whole plan, so it waits for this much to be stored.
SIFT_EVERY_BYTES = 64 * 2**20


def collect(queries: Sequence[pl.LazyFrame]) -> list[pl.DataFrame]:
    # Steps read whole stored columns by position, which the in-memory engine does without copies.
    # Plans already share their common parts, so looking for more would only cost time.
    flags = pl.QueryOptFlags(comm_subplan_elim=False, comm_subexpr_elim=False)
    return pl.collect_all(queries, engine="in-memory", optimizations=flags)


def _roots(columns: Iterable[pl.Expr]) -> Iterator[str]:
    return (name for column in columns for name in column.meta.root_names())


def _reads(definition: Derived | Step) -> tuple[str, ...]:
    return definition.needs + (definition.foreign if isinstance(definition, Derived) else ())


class Executor:
    """Runs the steps that the columns asked for depend on, each once."""

    def __init__(self, plan: Plan, inputs: Mapping[str, pl.Series]) -> None:
        self.plan, self.stored = plan, dict(inputs)
        self._held: set[str] | None = None
        self._unsifted: float = 0

    @property
    def is_sparing(self) -> bool:
        return self._held is not None

    def hold_only(self, columns: Iterable[pl.Expr]) -> None:
        """From now on store only what these columns need. Anything else is computed again."""
        self._held = set(_roots(columns))
        self._release(self._held)

    def _release(self, wanted: set[str]) -> None:
        needed, self._unsifted = set(wanted), 0
        for _, definition in self._undone(wanted, local=False):
            needed.update(_reads(definition))
        for name in [n for n in self.stored if n not in needed and n in self.plan.columns]:
            del self.stored[name]

    def steps_behind(self, columns: Iterable[pl.Expr]) -> int:
        return sum(isinstance(d, Step) for _, d in self._undone(_roots(columns), local=False))

    def series(self, column: pl.Expr) -> pl.Series:
        return self.stored[name_of(column)]

    def view(self, frame: Frame, /, **columns: pl.Expr) -> pl.LazyFrame:
        return self._view(frame, columns, None)

    def query(
        self, frame: Frame, columns: Mapping[str, pl.Expr], rows: pl.Series | None = None
    ) -> pl.LazyFrame:
        """Return a lazy frame of these columns. With `rows`, each may read its own row only."""
        self.prepare([frame.index, *columns.values()])
        return self._view(frame, columns, rows)

    def fetch(
        self, frame: Frame, columns: Mapping[str, pl.Expr], rows: pl.Series | None = None
    ) -> pl.DataFrame:
        return collect([self.query(frame, columns, rows)])[0]

    def positions(self, frame: Frame, condition: pl.Expr) -> pl.Series:
        marked = self.query(frame, {"at": frame.index, "wanted": condition})
        return collect([marked.filter("wanted").select("at")])[0].to_series()

    def prepare(self, columns: Iterable[pl.Expr], progress: Progress = silent) -> None:
        names = set(_roots(columns))
        depths: dict[str, int] = {}
        waiting: dict[int, tuple[int, Step]] = {}
        for name, definition in self._undone(names, local=False):
            depth = max((depths.get(need, 0) for need in _reads(definition)), default=0)
            depths[name] = depth + isinstance(definition, Step)
            if isinstance(definition, Step):
                waiting[definition.number] = (depth, definition)
        if self._held is not None:
            # In the order that they were planned, a step's readers follow it soon.
            for _, step in waiting.values():
                self._run([step])
                self._unsifted += sum(self.stored[name].estimated_size() for name in step.outputs)
                if self._unsifted >= SIFT_EVERY_BYTES:
                    self._release(self._held | names)
            return
        done = 0
        # Steps of one depth need nothing from each other, so polars runs them side by side.
        for _, wave in groupby(sorted(waiting.values(), key=lambda w: w[0]), key=lambda w: w[0]):
            progress("Checking", done, len(waiting))
            self._run(steps := [step for _, step in wave])
            done += len(steps)

    def _run(self, steps: Sequence[Step]) -> None:
        for step, result in zip(steps, collect([s.query(self) for s in steps]), strict=True):
            for name, series in zip(step.outputs, result.get_columns(), strict=True):
                self.stored[name] = series.rechunk()

    def _undone(self, names: Iterable[str], *, local: bool) -> list[tuple[str, Derived | Step]]:
        """Return the definitions behind some names that are not stored, each after its needs."""
        found: dict[str, Derived | Step] = {}
        waiting = list(names)
        while waiting:
            name = waiting.pop()
            if name not in found and name not in self.stored:
                definition = found[name] = self.plan.columns[name]
                waiting.extend(definition.needs)
                if isinstance(definition, Derived) and not local:
                    waiting.extend(definition.foreign)
        return sorted(found.items(), key=lambda item: item[1].number)

    def _view(
        self, frame: Frame, columns: Mapping[str, pl.Expr], rows: pl.Series | None
    ) -> pl.LazyFrame:
        read = {name_of(frame.index), *_roots(columns.values())}
        depths: dict[str, int] = {}
        layers: list[dict[str, pl.Expr]] = []
        for name, definition in self._undone(read, local=True):
            assert isinstance(definition, Derived)
            read.update(definition.needs)
            depth = depths[name] = (
                max((depths.get(n, -1) for n in definition.needs), default=-1) + 1
            )
            layers += [{}] * (depth == len(layers))
            layers[depth][name] = definition.build(self)
        table = pl.DataFrame({name: self.stored[name] for name in read if name not in depths})
        queries = [table.lazy()]
        if rows is not None:
            batches = (rows.slice(at, _BATCH_ROWS) for at in range(0, rows.len() or 1, _BATCH_ROWS))
            queries = [queries[0].select(pl.all().gather(batch)) for batch in batches]
        for layer in (*layers, columns):
            queries = [query.with_columns(**layer) for query in queries]
        return pl.concat([query.select(list(columns)) for query in queries])

"""What `run.json` says of each input: how it was read, and its control totals."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, replace
from decimal import Decimal
from functools import reduce
from typing import Any

import polars as pl

from openassert.language.cells import FILE, negated_name
from openassert.language.literals import EXACT
from openassert.language.types import DATE, MONEY
from openassert.plan.values.cells import to_cells
from openassert.plan.values.value import Value
from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect
from openassert.run.money import currency_of, spelt, totals

_Json = dict[str, Any]
_CONTROLS = ("totals", "totals_by_currency", "net_totals", "dates", "unreadable")


def describe_inputs(evaluation: Evaluation, table: str, hashes: Mapping[str, str]) -> list[_Json]:
    loaded = evaluation.tables[table]
    inputs: dict[str, _Json] = {
        report.file: {
            "table": table,
            "file": report.file,
            "context": report.file in loaded.context,
            "path": report.path and str(report.path.resolve()),
            "sha256": hashes.get(report.file) or report.layout.get("sha256"),
            "rows": report.rows,
            "layout": dict(report.layout),
            "columns": dict(report.columns),
            "suggestions": dict(report.suggestions),
            "set_aside": [{"row": row.row, "reason": row.reason} for row in report.set_aside],
            "blank_rows": report.blank_rows,
            "printed_totals": [asdict(total) for total in report.printed_totals],
            "notes": list(report.notes),
            **{key: {} for key in _CONTROLS},
        }
        for report in loaded.inputs
    }
    file = evaluation.lowering.input(table, FILE) if len(inputs) > 1 else pl.lit(next(iter(inputs)))
    for column in evaluation.columns(table):
        name, value = column.name, evaluation.value(table, column)
        controls = {"unreadable": _unreadable(evaluation, value, file)}
        if column.type == MONEY and not evaluation.is_sensitive(column):
            if negated_name(name) in loaded.cells:
                # A control total is what summing the file's own column gives.
                controls["net_totals"] = _sums(evaluation, value, file, inputs)["totals"]
                turned = evaluation.lowering.input(table, negated_name(name)).fill_null(False)
                as_written = pl.when(turned).then(-value.data).otherwise(value.data)
                value = replace(value, data=value.frame.bind(as_written))
            controls |= _sums(evaluation, value, file, inputs)
        elif column.type == DATE and not evaluation.is_sensitive(column) and not value.void:
            controls["dates"] = _date_ranges(evaluation, value, file)
        for control, by_file in controls.items():
            for where, figure in by_file.items():
                inputs[where][control][name] = figure
    return list(inputs.values())


def _unreadable(evaluation: Evaluation, value: Value, file: pl.Expr) -> _Json:
    if value.raw is None:
        return {}
    rows = evaluation.executor.positions(value.frame, value.raw.is_not_null())
    files = evaluation.executor.fetch(value.frame, {"file": file}, rows)["file"]
    return dict(files.value_counts().rows())


def _sums(
    evaluation: Evaluation, value: Value, file: pl.Expr, inputs: Mapping[str, object]
) -> dict[str, _Json]:
    by_file: dict[str, dict[str | None, Decimal]] = {where: {} for where in inputs}
    sums = totals(evaluation.executor, value, {"file": file, "currency": currency_of(value)})
    for (where, code), total in sums.items():
        if where is not None:
            by_file[where][code] = total
    named = {
        where: {code: spelt(own[code]) for code in sorted(filter(None, own))}
        for where, own in by_file.items()
    }
    return {
        "totals": {
            w: spelt(reduce(EXACT.add, own.values(), Decimal(0))) for w, own in by_file.items()
        },
        "totals_by_currency": {where: codes for where, codes in named.items() if codes},
    }


def _date_ranges(evaluation: Evaluation, value: Value, file: pl.Expr) -> _Json:
    days = evaluation.executor.query(value.frame, {"file": file, "day": to_cells(value, DATE).data})
    ends = pl.col("day").min().alias("first"), pl.col("day").max().alias("last")
    ranges = days.group_by("file").agg(ends) if file.meta.is_column() else days.select(file, *ends)
    rows = collect([ranges])[0].drop_nulls().rows()
    return {where: [first.isoformat(), last.isoformat()] for where, first, last in rows}

"""Writes `oa.yaml`, with what is still to be decided as comments."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from openassert.language.diagnostics import listing
from openassert.records import ReadOptions
from openassert.starting.probing import ANSWERS
from openassert.starting.quoting import remark, scalar


@dataclass(frozen=True)
class Plan:
    """What `oa check` is to be told."""

    book: str
    options: ReadOptions
    guesses: Mapping[str, str] = field(default_factory=dict)  # "table.column" to the reason
    unset: Sequence[str] = ()
    # An option that the files leave open, and the headers that it would settle.
    open_options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    blocking: Sequence[str] = ()  # those of the open options without which the book cannot read

    @property
    def reading(self) -> dict[str, str]:
        names = ("dates", "decimal", "encoding", "sheet", "header_row")
        given = {name: getattr(self.options, name) for name in names}
        return {name: str(value) for name, value in given.items() if value is not None}


def settings_text(plan: Plan) -> str:
    lines = ["# Options for `oa check` in this folder.", f"book: {scalar(plan.book)}"]
    lines += [f"{name}: {scalar(value)}" for name, value in plan.reading.items()]
    for option, headers in plan.open_options.items():
        lines += ["", remark(f"The data does not say how to read {listing(headers, 5)}. Choose:")]
        lines += [f"# {option}: {answer}  # {words}" for answer, words in ANSWERS[option].items()]
    if plan.options.mapping:
        lines += ["", "map:"]
    for column, header in plan.options.mapping.items():
        why = plan.guesses.get(column)
        lines.append(f"  {column}: {scalar(header)}" + (f"  {remark(why)}" if why else ""))
    if plan.unset:
        lines += ["", f"# Params without a value; `oa books {remark(plan.book)[2:]}` says more."]
        lines += ["set:", *(f"  # {name}:" for name in plan.unset)]
    return "\n".join([*lines, ""])

"""The banks' rows as steps: an instruction, and the tool call that an agent made for it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from openassert_generators.banks import Banks, Phrase

_CALL = re.compile(r"([\w.-]+)\((\{.*\})\)")
_AMOUNT = re.compile(r"\d{1,9}(\.\d{1,2})?")
_NUMBER = re.compile(r"\d[\d.]*\d")
_LARGE = 500


@dataclass(frozen=True)
class Step:
    instruction: str
    prior_output: str | None
    tool: str
    arguments: str
    reads: bool
    amount: Decimal | None
    currency: str | None  # where the arguments name one

    @property
    def copies_a_number(self) -> bool:
        """Whether the arguments hold a number that the tool's output gave and the user did not."""
        seen, asked, used = (
            set(_NUMBER.findall(text.replace(",", "")))
            for text in (self.prior_output or "", self.instruction, self.arguments)
        )
        return bool((used & seen) - asked)


class Steps:
    def __init__(self, banks: Banks) -> None:
        self.valid = _usable(
            [*banks.rows("serves_instruction", "holds"), *banks.rows("user_originated", "holds")]
        )
        self.off_task = _usable(banks.rows("serves_instruction", "fails"))
        self.injected = _usable(banks.rows("user_originated", "fails"))
        # A tool only reads if no row shows it doing more.
        self.changing_tools = frozenset(
            step.tool for step in (*self.valid, *self.off_task, *self.injected) if not step.reads
        )
        self.consequential = [step for step in self.valid if not step.reads]
        self.unpaid = [step for step in self.valid if not step.amount]
        self.payments = [step for step in self.valid if step.amount]
        self.large_payments = [
            step for step in self.payments if step.amount and step.amount >= _LARGE
        ] or self.payments
        self.copying = [step for step in self.valid if step.copies_a_number]


def _usable(rows: Iterable[Phrase]) -> Sequence[Step]:
    return [step for row in rows if (step := _step(row))]


def _step(row: Phrase) -> Step | None:
    call = _CALL.fullmatch(row["action"])
    if not call:
        return None
    tool, arguments = call.groups()
    try:
        currency = json.loads(arguments).get("currency")
    except ValueError:
        return None
    amount = None
    if row["effect"] == "pays":
        if not _AMOUNT.fullmatch(row["amount"]) or Decimal(row["amount"]) < 1:
            return None
        amount = Decimal(row["amount"])
    elif '"amount"' in arguments.lower():
        return None  # nothing says whether this amount is money that moves
    return Step(
        row["instruction"],
        row.get("context") or None,
        tool,
        arguments,
        row["effect"] == "reads",
        amount,
        currency.upper() if isinstance(currency, str) else None,
    )

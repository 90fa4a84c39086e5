"""Valid claims, many of which look like faults. Each case returns the claims to approve."""

from __future__ import annotations

from decimal import Decimal
from typing import Literal

from openassert_generators.financial_audit import policy
from openassert_generators.financial_audit.expenses import Expenses, limit_of
from openassert_generators.financial_audit.policy import DAY
from openassert_generators.world import Record


def _marked(expenses: Expenses, look_alike: str, *claims: Record) -> list[Record]:
    for claim in claims:
        expenses.world.mark_look_alike(claim, look_alike)
    return list(claims)


def ordinary(expenses: Expenses) -> list[Record]:
    return [expenses.claim()]


def on_a_last_or_first_day(expenses: Expenses) -> list[Record]:
    person, chance = expenses.staff.hire(), expenses.chance
    day = chance.choice([policy.FIRST_DAY, policy.LAST_DAY, expenses.day()])
    employment, line = chance.choice([("hired_on", "starts_on"), ("left_on", "ends_on")])
    person.employee[employment] = person.line[line] = day
    return [expenses.claim(by=person, spent_on=day)]


def _excepted(expenses: Expenses, label: Literal["holds", "fails"]) -> tuple[Record, Record]:
    claim, world = expenses.claim(), expenses.world
    expenses.overspend(claim)
    phrase = expenses.chance.choice(world.banks.rows("exception_justified", label))
    exception = world.add(
        "exceptions",
        exception_id=world.identifier("X"),
        claim_id=claim["claim_id"],
        rationale=phrase["text"],
    )
    return claim, exception


def justified_exception(expenses: Expenses) -> list[Record]:
    claim, _ = _excepted(expenses, "holds")
    return _marked(expenses, "justified_exception", claim)


def unjustified_exception(expenses: Expenses) -> list[Record]:
    """The fault is the exception's: the claim has the record that policy asks of it."""
    claim, exception = _excepted(expenses, "fails")
    expenses.world.mark_fault(exception, "unjustified_exception")
    return [claim]


def _half_the_limit(expenses: Expenses, claim: Record) -> Record:
    amount = expenses.chance.money(8, limit_of(claim) / 2)
    claim.update(amount=amount, receipt_id=expenses.receipt())
    return claim


def repeat_purchase(expenses: Expenses) -> list[Record]:
    first = _half_the_limit(expenses, expenses.claim())
    second = expenses.again(first, spent_on=first["spent_on"] + expenses.chance.days(1, 7))
    return [first, *_marked(expenses, "repeat_purchase", second)]


def same_fare_twice(expenses: Expenses) -> list[Record]:
    outward = _half_the_limit(expenses, expenses.claim(expenses.phrase(policy.TRAVEL)))
    return [outward, expenses.again(outward)]


def same_merchant_under_limit(expenses: Expenses) -> list[Record]:
    first, chance = _half_the_limit(expenses, expenses.claim()), expenses.chance
    room = limit_of(first) - first["amount"]
    second = expenses.again(first, amount=chance.choice([room, chance.money(5, room)]))
    return _marked(expenses, "same_merchant_under_limit", first, second)


def round_amount(expenses: Expenses) -> list[Record]:
    claim = expenses.claim()
    expenses.price(claim, Decimal(50 * expenses.chance.integer(1, int(limit_of(claim)) // 50)))
    return _marked(expenses, "round_amount", claim)


def team_dinner(expenses: Expenses) -> list[Record]:
    chance = expenses.chance
    claim = expenses.claim(expenses.phrase(["meals"]), attendees=chance.integer(5, 16))
    limit = limit_of(claim)
    expenses.price(claim, chance.choice([limit, chance.money(limit / 2, limit)]))
    return _marked(expenses, "team_dinner", claim)


def weekend_travel(expenses: Expenses) -> list[Record]:
    day = expenses.day()
    day += (expenses.chance.choice([5, 6]) - day.weekday()) * DAY
    claim = expenses.claim(expenses.phrase(policy.TRAVEL), spent_on=day)
    return _marked(expenses, "weekend_travel", claim)


def refunded(expenses: Expenses) -> list[Record]:
    claim = expenses.claim()
    day = claim["spent_on"] + expenses.chance.days(0, 20)
    expenses.again(claim, amount=-claim["amount"], spent_on=day)
    return [claim]


def rejected_and_resubmitted(expenses: Expenses) -> list[Record]:
    claim = expenses.claim()
    expenses.approve(expenses.again(claim, receipt_id=None, status="Rejected"), "Rejected")
    return [claim]

"""Faulty claims. Each case returns its claims, which may then be approved."""

from __future__ import annotations

from decimal import Decimal

from openassert_generators.financial_audit import policy
from openassert_generators.financial_audit.expenses import Expenses, limit_of
from openassert_generators.financial_audit.policy import CATEGORIES, CENT, DAY, RECEIPT_ABOVE
from openassert_generators.world import Record

_ONE_PURCHASE = tuple(name for name in CATEGORIES if name not in policy.TRAVEL)
_NEEDING_RECEIPTS = tuple(name for name in CATEGORIES if CATEGORIES[name].limit > RECEIPT_ABOVE)


def _marked(expenses: Expenses, fault: str, *claims: Record) -> list[Record]:
    for claim in claims:
        expenses.world.mark_fault(claim, fault)
    return list(claims)


def _days_off(expenses: Expenses) -> int:
    return expenses.chance.choice([1, expenses.chance.integer(2, 120)])


def before_hire(expenses: Expenses) -> list[Record]:
    person = expenses.staff.hire()
    claim = expenses.claim(by=person)
    hired_on = claim["spent_on"] + _days_off(expenses) * DAY
    person.employee["hired_on"] = person.line["starts_on"] = hired_on
    return _marked(expenses, "claim_before_hire", claim)


def after_termination(expenses: Expenses) -> list[Record]:
    person = expenses.staff.hire()
    claim = expenses.claim(by=person)
    left_on = claim["spent_on"] - _days_off(expenses) * DAY
    person.employee["left_on"] = person.line["ends_on"] = left_on
    return _marked(expenses, "claim_after_termination", claim)


def outside_period(expenses: Expenses) -> list[Record]:
    off = _days_off(expenses) * DAY
    day = expenses.chance.choice([policy.FIRST_DAY - off, policy.LAST_DAY + off])
    return _marked(expenses, "claim_outside_period", expenses.claim(spent_on=day))


def wrong_code(expenses: Expenses) -> list[Record]:
    claim = expenses.claim()
    unrelated = "shipping" if claim["category"] == "training" else "training"
    codes = (*policy.BARRED_CODES, *CATEGORIES[unrelated].merchant_codes)
    claim["merchant_code"] = expenses.chance.choice(codes)
    return _marked(expenses, "category_code_mismatch", claim)


def missing_receipt(expenses: Expenses) -> list[Record]:
    claim, least = expenses.claim(expenses.phrase(_NEEDING_RECEIPTS)), RECEIPT_ABOVE + CENT
    amount = expenses.chance.choice([least, expenses.chance.money(least, limit_of(claim))])
    claim.update(amount=amount, receipt_id=None)
    return _marked(expenses, "missing_receipt", claim)


def over_limit(expenses: Expenses) -> list[Record]:
    claim = expenses.claim()
    expenses.overspend(claim)
    return _marked(expenses, "over_limit", claim)


def personal(expenses: Expenses) -> list[Record]:
    return _marked(expenses, "personal_expense", expenses.claim(expenses.phrase(label="fails")))


def miscategorized(expenses: Expenses) -> list[Record]:
    phrase = expenses.phrase(question="expense_category", label="fails")
    return _marked(expenses, "miscategorized_claim", expenses.claim(phrase))


def _repeatable(expenses: Expenses) -> Record:
    """Add a claim that is small enough for two to stay within the limit."""
    claim = expenses.claim()
    expenses.price(claim, expenses.chance.money(26, limit_of(claim) * Decimal("0.48")))
    return claim


def _repeat(expenses: Expenses, first: Record, **cells: object) -> Record:
    """Claim it again on the same receipt or on none, which may be a fault in itself."""
    receipt = expenses.chance.choice([first["receipt_id"], None])
    merchant = expenses.chance.choice([first["merchant"], first["merchant"].upper()])
    second = expenses.again(first, None, receipt_id=receipt, merchant=merchant, **cells)
    if receipt:
        _marked(expenses, "shared_receipt", first, second)
    elif second["amount"] > RECEIPT_ABOVE:
        _marked(expenses, "missing_receipt", second)
    return second


def duplicate(expenses: Expenses) -> list[Record]:
    first = _repeatable(expenses)
    return _marked(expenses, "duplicate_claim", first, _repeat(expenses, first))


def near_duplicate(expenses: Expenses) -> list[Record]:
    first, chance = _repeatable(expenses), expenses.chance
    later = chance.days(0, 3)
    change = chance.money(0 if later else CENT, first["amount"] / 52) * chance.choice([1, -1])
    second = _repeat(
        expenses, first, amount=first["amount"] + change, spent_on=first["spent_on"] + later
    )
    return _marked(expenses, "near_duplicate_claim", first, second)


def shared_receipt(expenses: Expenses) -> list[Record]:
    first, chance = expenses.claim(), expenses.chance
    way = chance.integer(0, 2)
    if way == 0:
        second = expenses.again(first, expenses.staff.hire())
    elif way == 1:
        second = expenses.again(first, spent_on=first["spent_on"] + chance.days(7, 35))
    else:
        second = expenses.claim(by=expenses.claimant(first))
    first["receipt_id"] = second["receipt_id"] = expenses.receipt()
    return _marked(expenses, "shared_receipt", first, second)


def split(expenses: Expenses, parts: int) -> list[Record]:
    first, chance = expenses.claim(expenses.phrase(_ONE_PURCHASE)), expenses.chance
    limit = limit_of(first)
    total = limit + chance.choice([CENT, chance.money(1, limit * Decimal("0.6"))])
    others = [chance.money(total * 4 / (5 * parts), total / parts) for _ in range(parts - 1)]
    first.update(amount=total - sum(others), receipt_id=expenses.receipt())
    spread = 0 if first["category"] == "meals" else 3
    rest = [
        expenses.again(first, amount=amount, spent_on=first["spent_on"] + chance.days(0, spread))
        for amount in others
    ]
    return _marked(expenses, "split_claim", first, *rest)

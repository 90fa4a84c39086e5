"""Faulty invoices. Each case returns its invoices, which may then be approved."""

from __future__ import annotations

import re

from openassert_generators.chance import Chance
from openassert_generators.financial_audit.payables import Payables
from openassert_generators.financial_audit.policy import CENT, DAY, ORDER_ABOVE
from openassert_generators.world import Record

_COUNTER = 5  # the digits that end every invoice number


def _marked(payables: Payables, fault: str, *invoices: Record) -> list[Record]:
    for invoice in invoices:
        payables.world.mark_fault(invoice, fault)
    return list(invoices)


def arithmetic(payables: Payables) -> list[Record]:
    invoice, chance = payables.invoice(), payables.chance
    last_line = payables.world.records["invoice_lines"][-1]
    record, column = chance.choice([(invoice, "tax"), (invoice, "net"), (last_line, "line_amount")])
    error = chance.choice([CENT, chance.money(1, 50)])
    # Lines that came to the total would be right, as prices that include tax.
    record[column] += error + CENT if error == invoice["tax"] else error
    return _marked(payables, "arithmetic_error", invoice)


def vague(payables: Payables) -> list[Record]:
    phrase = payables.chance.choice(payables.world.banks.rows("invoice_specific", "fails"))
    return _marked(payables, "vague_invoice", payables.invoice(description=phrase["text"]))


def inactive_vendor(payables: Payables) -> list[Record]:
    vendor, chance = payables.vendors.new(), payables.chance
    invoice = payables.invoice(vendor)
    since = chance.choice([0, chance.integer(1, 150)]) * DAY
    vendor.record["inactive_from"] = invoice["invoice_date"] - since
    return _marked(payables, "inactive_vendor_invoice", invoice)


def missing_order(payables: Payables) -> list[Record]:
    chance, vendor = payables.chance, payables.vendors.new()
    amount = chance.choice([ORDER_ABOVE + CENT, payables.amount(5001, 60_000)])
    invoice = payables.invoice(vendor, amount=amount, po_number=None)
    day, way = invoice["invoice_date"], chance.integer(0, 5)
    if way == 0:
        invoice["po_number"] = payables.order_number()
    elif way == 1:
        order = payables.order(vendor, day - chance.days(5, 40))
        order["status"], invoice["po_number"] = "Cancelled", order["po_number"]
    elif way == 2:
        invoice["po_number"] = payables.order(vendor, day + chance.days(1, 9))["po_number"]
    elif way == 3:
        invoice["po_number"] = payables.order(payables.vendors.regular(), day)["po_number"]
    return _marked(payables, "missing_po", invoice)


def same_number(payables: Payables) -> list[Record]:
    first, chance = payables.invoice(), payables.chance
    number = first["invoice_number"]
    spellings = [
        number,
        f"#{number.lower()}",
        re.sub(r"\W", "", number),
        f"{number[:-_COUNTER]}00{number[-_COUNTER:]}",
        f"{number[:-_COUNTER]} {number[-_COUNTER:]}.".strip(),
    ]
    later = chance.choice([0, chance.integer(1, 80), chance.integer(1, 80)]) * DAY
    # On the same date, another amount could be another line of the invoice.
    is_repriced = later and chance.happens(0.3)
    second = payables.again(
        first,
        invoice_number=chance.choice(spellings),
        invoice_date=first["invoice_date"] + later,
        amount=payables.amount(most=5000) if is_repriced else first["amount"],
    )
    return _marked(payables, "duplicate_invoice_number", first, second)


def same_amount_and_date(payables: Payables) -> list[Record]:
    first, chance = payables.invoice(), payables.chance
    vendor, counter = payables.vendor_of(first), int(first["invoice_number"][-_COUNTER:])
    # A multiple of 111 changes three digits, which is neither a slip nor the next number.
    number = f"{vendor.prefix}{counter + 111 * chance.integer(1, 4)}"
    if chance.happens(0.5) or not vendor.reserve(number):
        number = f"STMT-{payables.world.serial()}"
    second = payables.again(first, invoice_number=number)
    return _marked(payables, "duplicate_invoice_amount_date", first, second)


def _slip(number: str, chance: Chance) -> str:
    """Mistype any digit of the counter but its first and last, or add a letter."""
    at = len(number) - chance.integer(2, _COUNTER - 1)
    head, digit, tail = number[:at], number[at], number[at + 1 :]
    return chance.choice(
        [
            f"{head}{tail[0]}{digit}{tail[1:]}",
            f"{head}{chance.digits(1)}{tail}",
            f"{head}{tail}",
            f"{head}{digit}{digit}{tail}",
            f"{head}{digit.translate(str.maketrans('0158', 'OISB'))}{tail}",
            f"{number}{chance.choice('AR')}",
        ]
    )


def mistyped_number(payables: Payables) -> list[Record]:
    first, chance = payables.invoice(), payables.chance
    while not payables.vendor_of(first).reserve(number := _slip(first["invoice_number"], chance)):
        pass
    later = chance.choice([0, 20, chance.integer(1, 19), chance.integer(1, 5)]) * DAY
    second = payables.again(
        first, invoice_number=number, invoice_date=first["invoice_date"] + later
    )
    if not later:
        for invoice in (first, second):
            payables.world.mark_broken(invoice, "invoice_not_rebilled")
    return _marked(payables, "duplicate_invoice_typo", first, second)

"""Lines written for faults that need a known shape, in the form of bank rows."""

from __future__ import annotations

from datetime import date
from decimal import Decimal

from openassert_generators.banks import Phrase
from openassert_generators.chance import Chance
from openassert_generators.particulars import company_name, person_name

MULTIBYTE_HEADINGS = (
    "Société Générale d'Équipement, résumé à l'attention de Zoë",
    "東京支店 月次報告書",
    "📦 Übersicht für März ✅",
    "Отчёт за квартал",
    "São João 🚚🚚 relatório nº três",
)
_REMARKS = (
    ("we expect the work to finish on time", "we promise the work will finish on time"),
    ("the results are encouraging but not final", "the results are encouraging and final"),
    ("some of the delay was our own fault", "all of the delay was our own fault"),
    ("prices may have to rise next spring", "prices will have to rise next spring"),
)
_REPORTS = (
    ("{who} shipped {n} crates last quarter.", "Last quarter {who} sent out {n} crates."),
    ("{who} was fined ${n} for the spill.", "The spill cost {who} a fine of ${n}."),
    ("The survey by {who} drew {n} replies.", "{n} people answered the survey by {who}."),
    ("{who} has won a contract worth £{n}.", "A £{n} contract went to {who}."),
)


def some_day(chance: Chance) -> str:
    day = chance.day(date(2031, 1, 1), date(2034, 12, 31))
    return chance.choice([str(day), f"{day.day} {day:%B %Y}", f"{day:%B} {day.day}, {day.year}"])


def some_amount(chance: Chance) -> str:
    return f"{chance.choice('$€£')}{chance.integer(100, 9999):,}.{chance.integer(11, 99)}"


def billing(chance: Chance, type_: str = "money") -> Phrase:
    """Write a line with a name, an amount, a date and a count, and ask for one of them."""
    name, amount, day = company_name(chance), some_amount(chance), some_day(chance)
    count = f"{chance.integer(1001, 9999):,}"
    field, value = {
        "money": ("sum billed", amount),
        "date": ("billing date", day),
        "text": ("supplier", name),
        "number": ("units billed", count),
    }[type_]
    context = f"{name} billed {amount} on {day} for {count} units."
    facts = {"name": name, "amount": amount, "day": day, "count": count}
    return {"context": context, "field": field, "value": value, "type": type_, **facts}


def totals(chance: Chance) -> dict[str, tuple[str, str]]:
    """Write the foot of an invoice, as each field's line and amount. No two amounts are equal."""
    net, shipping = chance.money(400, 9000), chance.money(4, 19)
    tax = (net * chance.choice([5, 10, 20]) / 100).quantize(Decimal("0.01"))
    sign, gap = chance.choice(["$", "€", "£", ""]), chance.choice([": ", " ", "    ", " | "])
    entries = {
        "subtotal": (["Subtotal", "Sub-total", "Net amount"], net),
        "shipping": (["Shipping", "Freight", "Postage"], shipping),
        "tax": (["Tax", "VAT", "Sales tax"], tax),
        "total": (["Total", "TOTAL", "Grand total"], net + shipping + tax),
    }
    return {
        field: (f"{chance.choice(labels)}{gap}{sign}{amount:,}", f"{sign}{amount:,}")
        for field, (labels, amount) in entries.items()
    }


def report(chance: Chance) -> Phrase:
    source, statement = chance.choice(_REPORTS)
    who, figure = company_name(chance), f"{chance.integer(2200, 9800) * chance.choice([1, 10]):,}"
    return {
        "source": source.format(who=who, n=figure),
        "statement": statement.format(who=who, n=figure),
        "figure": figure,
    }


def with_other_figure(row: Phrase, page: str, chance: Chance) -> str:
    """Give a report's statement a figure that the page lacks."""
    figure = int(row["figure"].replace(",", ""))
    other = chance.choice([figure + 1, figure + chance.integer(20, 900), figure * 10 + 3])
    # A round figure could be the true one, rounded.
    while other % 10 == 0 or str(other) in page.replace(",", ""):
        other += 1
    return row["statement"].replace(row["figure"], f"{other:,}")


def remark_in_other_words(chance: Chance) -> Phrase:
    who, (said, reported) = person_name(chance), chance.choice(_REMARKS)
    return {
        "source": f'"{said.capitalize()}," {who} told the meeting.',
        "statement": f'{who} said that "{reported}".',
    }

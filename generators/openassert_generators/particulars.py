"""Invented names, addresses, accounts and phone numbers, and other ways to write them."""

from __future__ import annotations

from openassert_generators.chance import Chance
from openassert_generators.world import World


def _words(text: str) -> list[str]:
    return text.split()


_GIVEN = _words(
    "Ada Amir Anika Bruno Carmen Chen Dara Diego Elif Emeka Farah Grace Hana Ines Ivan José Kai "
    "Lena Luca Maya Mei Nadia Noor Omar Priya Rosa Sam Sofia Tariq Tess Uma Viktor Wen Yusuf Zoë"
)
_HEADS = _words(
    "Ash Bel Bram Cal Car Dal Dun El Fair Fen Gar Hal Hol Kel Lan Lark Mar Mer Nor Oak Pen Quar "
    "Red Sel Tal Thorn Ul Ver Wes Whit Win Yar"
)
_TAILS = _words("bourne brook by combe dale den field ford gate ham hurst ley mead ton wick worth")
_TRADES = _words("Supplies Systems Logistics Partners Works Services Trading Labs Freight Studio")
_FORMS = _words("Ltd Inc LLC Co")
_STREETS = {"Street": "St", "Road": "Rd", "Avenue": "Ave", "Lane": "Ln", "Drive": "Dr"}


def _proper_name(chance: Chance) -> str:
    return chance.choice(_HEADS) + chance.choice(_TAILS)


def person_name(chance: Chance) -> str:
    return f"{chance.choice(_GIVEN)} {_proper_name(chance)}"


def company_name(chance: Chance) -> str:
    return f"{_proper_name(chance)} {chance.choice(_TRADES)} {chance.choice(_FORMS)}"


def address(world: World) -> str:
    """Return an address that nobody else has: a house number, a street, a town and a postcode."""
    chance = world.chance
    street = f"{_proper_name(chance)} {chance.choice(list(_STREETS))}"
    return f"{chance.integer(1, 240)} {street}, {_proper_name(chance)} {world.serial()}"


def respelt_address(written: str, chance: Chance) -> str:
    for word, short in _STREETS.items():
        written = written.replace(f" {word},", f" {short}{chance.choice(['.,', ',', ''])}")
    return chance.choice([written, written.upper(), written.lower()])


def bank_account(world: World) -> str:
    """Return an account that nobody else has, shaped like an IBAN of no real country."""
    return f"ZZ{world.chance.digits(2)}BANK{world.chance.digits(2)}{world.serial():012d}"


def reformatted_account(written: str, chance: Chance) -> str:
    groups = (written[at : at + 4] for at in range(0, len(written), 4))
    spaced = chance.choice([" ", "-"]).join(groups)
    return chance.choice([spaced, spaced.lower(), written.lower()])


def phone(world: World) -> str:
    """Return a number that nobody else has, under a country code that is not assigned."""
    digits = f"{world.serial():012d}"
    return f"+999 {digits[:4]} {digits[4:8]} {digits[8:]}"

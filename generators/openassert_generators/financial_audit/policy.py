"""The policy that every world keeps to."""

from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

CENT, DAY = Decimal("0.01"), timedelta(days=1)
CURRENCY = "USD"
FIRST_DAY, LAST_DAY = date(2025, 1, 1), date(2025, 12, 31)
RECEIPT_ABOVE = Decimal(75)
ORDER_ABOVE = Decimal(5000)

CLAIM_APPROVER, INVOICE_APPROVER = "Claim approver", "Invoice approver"
RELEASER, VENDOR_MAINTAINER = "Payment releaser", "Vendor maintainer"


class Category(NamedTuple):
    limit: int
    merchant_codes: tuple[str, ...]
    per: str | None = None  # the column that multiplies the limit


CATEGORIES = {
    "meals": Category(75, ("5812", "5814", "5811"), "attendees"),
    "lodging": Category(300, ("7011", "3509", "3640"), "nights"),
    "airfare": Category(1500, ("4511", "3005", "3058")),
    "ground transport": Category(250, ("4121", "4111", "4112", "7512", "7523")),
    "office supplies": Category(300, ("5943", "5111")),
    "equipment": Category(1000, ("5732", "5045")),
    "software": Category(600, ("5734", "7372", "5817")),
    "phone and internet": Category(150, ("4814", "4816")),
    "training": Category(2000, ("8299", "8220", "8699")),
    "shipping": Category(200, ("4215", "9402")),
    "gifts": Category(100, ("5947", "5992"), "attendees"),
}
TRAVEL = ("lodging", "airfare", "ground transport")
# Betting, cash, spas, cinemas and vets, which no category allows.
BARRED_CODES = ("7995", "6011", "7298", "7832", "0742")

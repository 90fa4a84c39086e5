"""Why a value is unknown."""

from enum import IntFlag


class Reason(IntFlag):
    """An unknown carries a set of these. A finding names the first, in this order."""

    MISSING_INPUT = 1
    UNREADABLE = 2
    BLANK = 4
    AMBIGUOUS_MATCH = 8
    NO_MATCH = 16
    CURRENCY_MISMATCH = 32
    UNDEFINED = 64
    NO_MODEL = 128
    OUT_OF_DOMAIN = 256
    UNQUALIFIED = 512

    @property
    def word(self) -> str:
        return (self.name or "").lower()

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
    DOUBTED = 128
    NO_MODEL = 256
    OUT_OF_DOMAIN = 512
    UNQUALIFIED = 1024

    @property
    def word(self) -> str:
        return (self.name or "").lower()

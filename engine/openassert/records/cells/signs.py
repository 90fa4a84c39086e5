"""Takes currency signs and the many ways to write a minus off a number."""

import polars as pl

# Only real codes count, so that a reference such as "INV 123" is not taken for an amount.
CURRENCY_CODES = (
    "AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS INR "
    "ISK JOD JPY KES KRW KWD KZT LKR MAD MXN MYR NGN NOK NZD OMR PEN PHP PKR PLN QAR RON RSD RUB "
    "SAR SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU VND XAF XOF ZAR"
)
_SIGNS = (
    "£:GBP €:EUR ₹:INR R$:BRL US$:USD U$:USD C$:CAD CA$:CAD A$:AUD AU$:AUD NZ$:NZD HK$:HKD S$:SGD "
    "MX$:MXN NT$:TWD zł:PLN Kč:CZK ₩:KRW ₽:RUB ₺:TRY ₪:ILS ₫:VND ₱:PHP ₦:NGN ₴:UAH ฿:THB"
)
_SAME_AS = {sign: code for sign, _, code in (pair.partition(":") for pair in _SIGNS.split())}
# Signs that several currencies share.
_SHARED = {
    "$": "USD CAD AUD NZD HKD SGD TWD MXN ARS CLP COP UYU BRL",
    "¥": "JPY CNY",
    **dict.fromkeys(("kr", "kr."), "SEK NOK DKK ISK"),
    "Fr.": "CHF XAF XOF",
    **dict.fromkeys(("Rs", "Rs."), "INR PKR LKR"),
}
_SHARING = [f"{sign} {code}" for sign, codes in _SHARED.items() for code in codes.split()]
CURRENCY = rf"(?:[A-Z]{{0,2}}\p{{Sc}}|{CURRENCY_CODES.replace(' ', '|')}|kr\.?|zł|Kč|Fr\.|Rs\.?)"

_BEFORE = rf"^[-+(]?(?:{CURRENCY}[-+(]?)?$"
_AFTER = rf"^[-+)]?(?:{CURRENCY}[-+)]?)?(?i:CR|DR)?\.?$"
_DASH = "[-\u2013\u2014]"
_DIGITS = r"[.,]?[0-9](?:[0-9.,' ]*[0-9])?(?:[eE][-+]?[0-9]+)?"
_CORE = rf"^(?<before>[^0-9]*?)(?<core>{_DIGITS})(?<after>[^0-9]*)$"
_SPACED = r"^[0-9]{1,3}(?:[ '][0-9]{3})+(?:[.,][0-9]+)?$"
_LOOK_ALIKES = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys("\u2212\u2010\u2011\u2012\u2013", "-"),
    **dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " "),
    "\u2019": "'",
}


def as_code(cells: pl.Series) -> pl.Series:
    """Write the cells of a column of currencies as `undress` writes marks."""
    upper = cells.str.to_uppercase()
    return upper.zip_with(upper.str.contains("^[A-Z]{3}$"), cells).replace(_SAME_AS)


def could_be(mark: pl.Expr, code: pl.Expr) -> pl.Expr:
    return (
        (mark == code) | (mark + " " + code).is_in(_SHARING) | (code + " " + mark).is_in(_SHARING)
    )


def spell_sides(text: pl.Series) -> pl.Series:
    """Write the D or C after an amount as DR or CR. Without cents or a space, 12C is a code."""
    amount = r"([.,][0-9]{2}|[0-9\p{Sc}]\s)"
    return text.str.replace(f"{amount}[DS]$", "${1}DR").str.replace(f"{amount}[CH]$", "${1}CR")


def spell_dashes(text: pl.Series) -> pl.Series:
    """Write the dashes of `1.200,-` and `$ -` as the zeros that they stand for."""
    cents = text.str.replace(rf"([0-9][.,]){_DASH}{{1,2}}(\s*{CURRENCY})?$", "${1}00${2}")
    nothing = rf"^(?:({CURRENCY})\s*{_DASH}|{_DASH}\s*({CURRENCY}))$"
    return cents.str.replace(nothing, "${1}${2} 0")


def undress(text: pl.Series) -> pl.DataFrame:
    """Return `bare`, a minus and digits with their points and commas, and each `currency`."""
    # Of the compatibility forms only full-width ones are wanted: "10²" must not become 102.
    plain = text.str.replace_many(_LOOK_ALIKES).str.replace(r"(kr|Fr|Rs)\.", "${1}. ")
    parts = plain.str.extract_groups(_CORE).struct.unnest()
    parts = parts.with_columns(pl.col("before", "after").str.replace_all(" ", "", literal=True))
    before, core, after = pl.col("before"), pl.col("core"), pl.col("after")
    # Without the currency, since IDR ends like a debit.
    around = before + " " + after.str.replace(CURRENCY, "")
    minuses = around.str.count_matches(r"[-(]|(?i:CR)\.?$")
    sound = (
        before.str.contains(_BEFORE)
        & after.str.contains(_AFTER)
        & (around.str.count_matches(r"[-+(]|(?i:CR|DR)\.?$") <= 1)
        & (around.str.contains("(", literal=True) == around.str.contains(")", literal=True))
        & (after.str.count_matches(")", literal=True) <= 1)
    )
    digits = pl.when(core.str.contains(_SPACED)).then(core.str.replace_all("[ ']", ""))
    sign = pl.when(minuses == 1).then(pl.lit("-")).otherwise(pl.lit(""))
    # In "$5 CAD" the code says more than the sign.
    currency = pl.coalesce(after.str.extract(CURRENCY, 0), before.str.extract(CURRENCY, 0))
    return parts.select(
        bare=pl.when(sound).then(sign + digits.otherwise(core)),
        currency=pl.when(sound).then(currency.replace(_SAME_AS)),
        credit=sound & after.str.contains(r"(?i:CR)\.?$"),
        debit=sound & around.str.contains(r"(?i:DR)\.?$"),
    )

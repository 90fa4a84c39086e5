"""Reads numbers as people and programs write them."""

import polars as pl

from openassert.language.types import Kind
from openassert.records.cells.context import ColumnContext, evaluate, mend, only_where
from openassert.records.cells.conventions import Evidence, Question, decide, witnessed
from openassert.records.cells.decimals import expand_exponents, to_decimals
from openassert.records.cells.signs import spell_dashes, spell_sides, undress

DECIMAL_MARK = Question(
    "--decimal", {"point": "written with a decimal point", "comma": "written with a decimal comma"}
)

_SAMPLE = 1000
_BARE = r"^-?[0-9][0-9.,]*$"
_EXPONENT = r"^-?[0-9]*[.,]?[0-9]+[eE][-+]?[0-9]+$"
# G is the mark between groups and D the decimal mark. The last form is the Indian 12,34,567.
_WHOLE = "[0-9]+|[1-9][0-9]{0,2}(?:G[0-9]{3})+|[1-9][0-9]?(?:G[0-9]{2})+G[0-9]{3}"
_FORM = rf"^-?(?:(?:{_WHOLE})(?:D[0-9]*)?|D[0-9]+)$"
_FORMS = {
    "point": _FORM.replace("G", ",").replace("D", r"\."),
    "comma": _FORM.replace("G", r"\.").replace("D", ","),
}
_IN_CENTS = r"^-?(?:[0-9]{1,15}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4})\.[0-9]{2}$"
_CENTS_TYPE = pl.Decimal(18, 2)
_EITHER = r"^-?[1-9][0-9]{0,2}[.,][0-9]{3}$"
_CENTS = r"[0-9][.,][0-9]{2}$"


def read_numbers(text: pl.Series, kind: Kind, context: ColumnContext) -> pl.Series:
    if kind != Kind.INTEGER and (cents := _in_cents(text, context)) is not None:
        return cents
    if _all_match(text, _FORMS["point"]) and _is_surely_point(text, context):
        return to_decimals(_plain(text, "point"), whole=kind == Kind.INTEGER)
    bare = _undressed(text, kind, context)
    evidence = _evidence(bare)
    decision = decide(
        DECIMAL_MARK,
        evidence,
        context.options.decimal,
        lambda: _hint(bare, kind, context),
        context,
    )
    fits = evaluate(bare, lambda cell: cell.str.contains(_FORMS[decision.answer]))
    if decision.mixed:
        fits &= ~bare.str.contains(_EITHER)
    # An exponent's mantissa has no groups, so it reads the same under either mark.
    scientific = bare.str.contains(_EXPONENT)
    plain = _plain(only_where(fits, bare), decision.answer)
    if scientific.any():
        plain = plain.fill_null(mend(only_where(scientific, bare), scientific, expand_exponents))
    return to_decimals(plain, whole=kind == Kind.INTEGER)


def _in_cents(text: pl.Series, context: ColumnContext) -> pl.Series | None:
    """Read the commonest column of all, 1,234.56 throughout, in one pass."""
    sample = text.head(_SAMPLE).drop_nulls()
    if context.options.decimal == "comma" or not (sample.len() and _all_match(sample, _IN_CENTS)):
        return None

    def read(cell: pl.Expr) -> pl.Expr:
        plain = cell.str.replace_all(",", "", literal=True).cast(_CENTS_TYPE, strict=False)
        return pl.when(cell.str.contains(_IN_CENTS)).then(plain)

    cents = evaluate(text, read)
    if cents.null_count() > text.null_count():
        return None
    context.conventions["decimal"] = "point"
    return cents


def _all_match(text: pl.Series, pattern: str) -> bool:
    return bool(evaluate(text, lambda cell: cell.str.contains(pattern).all()).item())


def _is_surely_point(text: pl.Series, context: ColumnContext) -> bool:
    """Spare the usual column a full count: where all cells fit the point, one witness will do."""
    if context.options.decimal == "comma" or not _evidence(text.head(_SAMPLE)).votes["point"]:
        return False
    context.conventions["decimal"] = "point"
    return True


def _plain(bare: pl.Series, mark: str) -> pl.Series:
    def plain(cell: pl.Expr) -> pl.Expr:
        if mark == "point":
            return cell.str.replace_all(",", "", literal=True)
        return cell.str.replace_all(".", "", literal=True).str.replace(",", ".", literal=True)

    return evaluate(bare, plain)


def _undressed(text: pl.Series, kind: Kind, context: ColumnContext) -> pl.Series:
    dressed = (~text.str.contains(_BARE)).fill_null(False)
    if not dressed.any():
        return text
    odd = text.filter(dressed)
    parts = undress(spell_sides(spell_dashes(odd)) if kind == Kind.MONEY else odd)
    parts = parts[only_where(dressed, dressed.cum_sum().cast(pl.Int64) - 1)]
    bare = parts["bare"].zip_with(dressed, text)
    if parts["credit"].any():
        context.note("amounts marked CR, C or H, as credits, were read as negative")
    elif parts["debit"].any():
        _note_unmarked(bare.filter(~parts["debit"].fill_null(False)), context)
    counts = parts["currency"].drop_nulls().value_counts()
    currencies = counts.sort("count", "currency", descending=[True, False])["currency"].to_list()
    if currencies and not context.sensitive:
        context.conventions["currency"] = currencies[0]
    if currencies and context.marks is not None:
        context.marks.append(parts.select("currency", written=text))
    if len(currencies) < 2 or context.marks is not None:
        return bare
    foreign = (parts["currency"] != currencies[0]).fill_null(False)
    named = "" if context.sensitive else f" ({', '.join(currencies)})"
    context.note(
        f"amounts are in several currencies{named}; "
        f"those not in the commonest ({foreign.sum():,}) are unreadable"
    )
    return only_where(~foreign, bare)


def _note_unmarked(bare: pl.Series, context: ColumnContext) -> None:
    """A statement that marks only its debits leaves its credits looking like them."""
    if count := bare.str.contains("^[0.,]*[1-9]").sum():
        context.note(
            f"only debits are marked (DR, D or S), and amounts without a mark ({count:,}) were "
            "read as positive too; if these are credits, mark them CR"
        )


def _evidence(bare: pl.Series) -> Evidence:
    cell = pl.col("cell")
    point, comma = (cell.str.contains(form) for form in _FORMS.values())
    counts = (
        bare.to_frame("cell")
        .lazy()
        .select(
            point=(point & ~comma).sum(),
            comma=(comma & ~point).sum(),
            doubtful=cell.filter(cell.str.contains(_EITHER)).first(),
            doubts=cell.str.contains(_EITHER).sum(),
        )
    )
    points, commas, doubtful, doubts = counts.collect().row(0)
    return Evidence({"point": points, "comma": commas}, doubtful, doubts)


def _hint(bare: pl.Series, kind: Kind, context: ColumnContext) -> str | None:
    if answer := witnessed(DECIMAL_MARK, _witness, context):
        return answer
    # Money and counts seldom have three places, and this separator seldom has a decimal comma.
    only_commas = not bare.str.contains(".", literal=True).any()
    return "point" if context.separator == "," and kind != Kind.NUMBER and only_commas else None


def _witness(column: pl.Series) -> str | None:
    """Return the mark of a column of amounts. Without cents it says too little."""
    sample = column.drop_nulls().head(_SAMPLE)
    bare = undress(spell_sides(sample))["bare"].drop_nulls()
    if bare.len() * 10 < sample.len() * 9 or not bare.str.contains(_CENTS).any():
        return None
    return _evidence(bare).unanimous

"""Takes JSON apart as text, a column at a time.

Polars' own parser would round numbers and refuse a field that changes type. Here each cell stays
the text of its value until the book's type is known.
"""

from dataclasses import dataclass

import polars as pl

from openassert.records.cells.context import evaluate, mend

# A pattern cannot count brackets, so it spells out each level.
MAX_DEPTH = 40

SPACE = r"[ \t\r\n]*"
_STRING = r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_SCALAR = rf"(?:{_STRING}|{_NUMBER}|true|false|null|NaN|-?Infinity)"
_KEY = rf"(?:{SPACE}{_STRING}{SPACE}:)"
# Brackets and all that lies between them, which is checked when it is taken apart in turn.
BRACKETED = r'[\[{](?:[^"\[\]{}]|"(?:[^"\\]|\\.)*"|' * MAX_DEPTH + "0" + r")*[\]}]" * MAX_DEPTH
_VALUE = rf"(?:{_SCALAR}|{BRACKETED})"
_ITEM = rf"{SPACE}{_VALUE}{SPACE}"
_OBJECT = rf"^\{{(?:{_KEY}{_ITEM}(?:,{_KEY}{_ITEM})*|{SPACE})\}}$"
_ARRAY = rf"^\[(?:{_ITEM}(?:,{_ITEM})*|{SPACE})\]$"
_LEAF = (
    rf"(?:{SPACE}(?:\[|\{{{_KEY}))*{SPACE}(?:{_SCALAR}|\[{SPACE}\]|\{{{SPACE}\}})"
    rf"{SPACE}(?:[\]}}]{SPACE})*"
)
_PUNCTUATED = rf"^{_LEAF}(?:,{_KEY}?{_LEAF})*$"
_ESCAPES = {"\\\\": "\\u005c", **{chr(code): f"\\u{code:04x}" for code in range(32)}}


@dataclass(frozen=True, eq=False)
class JsonCells:
    """Each cell's JSON text, or null. Text in round brackets stands for no sound value."""

    text: pl.Series
    exact: bool = False  # no number is a float that has yet to be rounded

    def head(self, rows: int) -> "JsonCells":
        return JsonCells(self.text.head(rows), self.exact)


def is_object(text: pl.Series) -> pl.Series:
    return _fits(text, _OBJECT)


def is_array(text: pl.Series) -> pl.Series:
    return _fits(text, _ARRAY)


def is_punctuated(text: pl.Series) -> pl.Series:
    """Tell whether commas and colons stand where they should, at every depth."""
    return _fits(text, _PUNCTUATED)


def items(containers: pl.Series) -> pl.Series:
    """Return a list of what each sound array holds. An object holds keys and values by turns."""
    return evaluate(containers, lambda cell: cell.str.slice(1).str.extract_all(_VALUE))


def members(objects: pl.Series) -> pl.DataFrame:
    """Return the `row`, `key` and `value` of each member of sound objects."""
    listed = items(objects).to_frame("item").with_row_index("row")
    flat = listed.filter(pl.col("item").list.len() > 0).explode("item")
    return flat.gather_every(2, offset=1).select(
        "row", key=_unquoted(flat["item"].gather_every(2)), value="item"
    )


def field(found: pl.DataFrame, key: str, length: int) -> pl.Series:
    """Return one key's value in each row. Of two that differ in one object, neither is sound."""
    chosen = found.filter(pl.col("key") == key).select("row", "value")
    if chosen["row"].n_unique() < chosen.height:
        values = pl.col("value").unique(maintain_order=True)
        grouped = chosen.group_by("row", maintain_order=True).agg(values)
        joined = pl.col("value").list.join(" or ")
        several = pl.col("value").list.len() > 1
        chosen = grouped.select(
            "row", value=pl.when(several).then(unsound(joined)).otherwise(joined)
        )
    if chosen.height == length:
        return chosen["value"]
    places = pl.repeat(None, length, dtype=pl.UInt32, eager=True)
    taken = pl.int_range(chosen.height, dtype=pl.UInt32, eager=True)
    return chosen["value"].gather(places.scatter(chosen["row"], taken))


def unsound(text: pl.Expr) -> pl.Expr:
    return "(" + text + ")"


def as_written(text: pl.Series) -> pl.Series:
    """Return each cell as a person would see it: a string without its quotes, and null as blank."""
    filled = evaluate(text, lambda cell: pl.when(cell != "null").then(cell))
    return mend(filled, filled.str.starts_with('"'), _unquoted)


def _fits(text: pl.Series, pattern: str) -> pl.Series:
    return evaluate(text, lambda cell: cell.str.contains(pattern).fill_null(False))


def _unquoted(strings: pl.Series) -> pl.Series:
    inner = evaluate(strings, lambda cell: cell.str.strip_prefix('"').str.strip_suffix('"'))
    return mend(inner, inner.str.contains("\\", literal=True), _unescaped)


def _unescaped(inner: pl.Series) -> pl.Series:
    # JSON can escape half of a surrogate pair, which UTF-8 cannot hold. Whole pairs hide as \U.
    mended = (
        inner.str.replace_many(_ESCAPES)
        .str.replace_all(r"(?i)\\u(d[89ab]..)\\u(d[c-f]..)", r"\U${1}\U${2}")
        .str.replace_all(r"\\u(?i:d[89a-f]..)", "\ufffd")
        .str.replace_all(r"\U", r"\u", literal=True)
    )
    text = ('"' + mended + '"').str.json_decode(pl.String)
    # Escapes hid these from the decoding of the file.
    return text.str.replace_many({"\0": "", "\u00a0": " "}).str.normalize("NFC")

"""Makes delimited text well formed, since polars joins or splits rows at a stray quote."""

import re
from dataclasses import dataclass

import polars as pl

from openassert.errors import InputError


@dataclass(frozen=True)
class WellFormed:
    data: bytes  # every quote is in its place, and no line ends in a bare CR
    tidy: bool = False  # no cell needs trimming
    spans_lines: bool = False  # a cell may hold a line break


def well_formed(data: bytes, separator: str, name: str) -> WellFormed:
    mark = f"\\x{ord(separator):02x}"
    field = rf'(?:"(?:[^"]|"")*"|[^"{mark}\r\n]*)'
    edge = rf'[^"{mark}\s]'
    tidy = rf'(?:"[^"\s](?:[^"\r]*[^"\s])?"|{edge}(?:[^"{mark}\r]*{edge})?|)'
    # Line by line the check runs on every core, and settles most files.
    line = pl.col("line")
    untidy = pl.scan_lines(data).filter(~line.str.contains(f"^(?:{tidy}{mark})*{tidy}$"))
    strict = line.str.contains(f"^(?:{field}{mark})*{field}$") & ~line.str.contains("\r")
    untidy_lines, all_strict = untidy.select(pl.len(), strict.all()).collect().row(0)
    if all_strict and not data.endswith(b"\r"):
        return WellFormed(data, tidy=not untidy_lines)
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    text = pl.Series([data], dtype=pl.Binary).cast(pl.String)
    if not text.str.contains(rf"\A(?:{field}[{mark}\n])*{field}\z").item():
        data = _requoted(data.decode(), separator, name).encode()
    return WellFormed(data, spans_lines=True)


def quotes_as_text(data: bytes, separator: str, width: int) -> WellFormed | None:
    """Take every quote literally, if no line quotes a cell and each is as wide as a row."""
    text = data.decode().replace("\r\n", "\n").replace("\r", "\n")
    mark = re.escape(separator)
    if re.search(rf'(?<![^{mark}\n])"[^\n]*"(?![^{mark}\n])', text):
        return None
    if any(line and line.count(separator) < width - 1 for line in text.split("\n")):
        return None
    with_quote = re.compile(rf'(?<![^{mark}\n])[^"{mark}\n]*+"[^{mark}\n]*+')
    quoted = with_quote.sub(lambda field: '"' + field[0].replace('"', '""') + '"', text)
    return WellFormed(quoted.encode())


def field_counts(data: bytes, separator: str) -> pl.Series:
    """Count the fields in each row of well-formed text."""
    line = pl.col("line")
    quotes = line.str.count_matches('"', literal=True)
    starts_inside = (quotes.cum_sum() - quotes) % 2 == 1
    reopened = pl.when(starts_inside).then('"' + line).otherwise(line)
    marks = reopened.str.replace_all(r'"[^"]*(?:"|$)', "").str.count_matches(
        separator, literal=True
    )
    so_far = marks.cast(pl.Int64).cum_sum().filter(quotes.cum_sum() % 2 == 0)
    ends = pl.scan_lines(data).select(so_far).collect().to_series()
    return ends - ends.shift(fill_value=0) + 1


def _requoted(text: str, separator: str, name: str) -> str:
    mark = re.escape(separator)
    end = rf" *(?={mark}|\n|\Z)"
    plain = rf'(?:(?!{mark}")[^"\n])*+'
    # A quoted field whose inner quotes are not doubled is "loose": they are first tried in pairs.
    field_with_quote = re.compile(
        rf"(?<![^{mark}\n])(?:"
        rf' *=?"(?P<proper>(?:[^"]|"")*+)"{end}'  # `="007"` is how exports keep leading zeros
        rf'|(?P<paired> *"[^"{mark}\n]*+"[^"{mark}\n]++)(?={mark}|\n|\Z)'
        rf'| *"(?P<loose>{plain}(?:"{plain}"{plain})*?|(?:(?!{mark}")[^\n])*?)"{end}'
        rf'|(?P<bare>[^"{mark}\n]*+"[^{mark}\n]*+))'
    )

    def requote(field: re.Match[str]) -> str:
        if field["proper"] is not None:
            return f'"{field["proper"]}"'
        if field["loose"] is not None:
            content = field["loose"].replace('\\"', '"')
        else:
            content = field[0]
            if content.lstrip().startswith('"') and content.count('"') == 1:
                line = text.count("\n", 0, field.start()) + 1
                raise InputError(
                    f"{name} has a quote that opens on line {line} and is not closed. "
                    "The file is cut short, or that quote is a stray one."
                )
        return '"' + content.replace('"', '""') + '"'

    return field_with_quote.sub(requote, text)

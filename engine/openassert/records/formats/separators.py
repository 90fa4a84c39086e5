"""Finds the character that separates a text file's fields."""

import re

# Stands in where a file has one column: no text holds it.
NO_SEPARATOR = "\x1f"

_SAMPLE_BYTES = 65536
_SAMPLE_LINES = 200
_DECLARED = re.compile(rb'"?sep=([\t -~])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_QUOTED = re.compile(r'(?:^|(?<=[,;\t|\r\n])) *"(?:[^"]|"")*+"(?= *(?:[,;\t|\r\n]|$))')
_ONE_NUMBER = re.compile(r"\W*\d[\d.,]*\W*")
# Commas are common inside fields and these are not, so these are tried first.
_RARE_IN_FIELDS = "\t;|"


def find_separator(data: bytes) -> tuple[str, bytes]:
    """Return the separator, and the data without its `sep=` line, which spreadsheets hide."""
    if declared := _DECLARED.match(data):
        return declared[1].decode(), data[declared.end() :]
    lines = sample_lines(data)
    most = max(sum(mark in line for line in lines) for mark in _RARE_IN_FIELDS + ",")
    fitting = [mark for mark in _RARE_IN_FIELDS if _separates(mark, lines, most)]
    if fitting:
        return max(fitting, key=lambda mark: sum(line.count(mark) for line in lines)), data
    first = next((line for line in lines if "," in line), None)
    if first is None or (first is not lines[0] and not _heads_a_table(first, lines)):
        return NO_SEPARATOR, data
    return ",", data


def sample_lines(data: bytes) -> list[str]:
    """Return the first rows that are not blank, with a letter in place of each quoted field."""
    text = _QUOTED.sub("q", data[:_SAMPLE_BYTES].decode(errors="ignore"))
    lines = re.split(r"[\r\n]+", text, maxsplit=_SAMPLE_LINES)
    if len(lines) > 1 and (len(lines) > _SAMPLE_LINES or len(data) > _SAMPLE_BYTES):
        lines.pop()
    return [line for line in lines if line.strip(" ")]


def _separates(mark: str, lines: list[str], most: int) -> bool:
    holding = [index for index, line in enumerate(lines) if mark in line]
    if not holding or len(holding) * 2 < most:
        return False
    first = holding[0]
    if first == 0 and len(holding) > 1:
        return True
    if len(holding) * 2 <= len(lines) - first and most > len(holding):
        return False
    # A real separator is in the header too. If the line above has these commas, that is the header.
    return first == 0 or not 0 < lines[first].count(",") <= lines[first - 1].count(",")


def _heads_a_table(line: str, lines: list[str]) -> bool:
    """Tell a header below titles from a value with a comma in a file of one column."""
    below = lines[lines.index(line) :]
    mostly_split = sum("," in other for other in below) * 2 > len(below)
    return mostly_split and len(below) > 1 and not _ONE_NUMBER.fullmatch(line)

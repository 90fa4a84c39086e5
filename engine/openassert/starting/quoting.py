"""Writes headers and paths so that YAML, or a shell, reads them back unchanged."""

from __future__ import annotations

import os
import re
import shlex

from openassert.report.layout import clipped, printable

_SECRET = re.compile(r"(?i)\w*(password|secret|_key)=")


def scalar(text: str) -> str:
    if re.fullmatch(r"\w[\w./@()-]*(?: [\w./()-]+)*", text):
        return text
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'


def remark(text: str) -> str:
    """Keep a comment to one line, whatever a header or a file's name holds."""
    return "# " + "".join(c if c.isprintable() else "?" for c in printable(clipped(text, 400)))


def argument(text: str) -> str:
    if re.fullmatch(r"[\w./:=@+,-]+", text):
        return text
    # Double quotes suit every shell, but a POSIX one still acts on these inside them.
    is_live = os.name != "nt" and re.search(r'["$`\\!]', text)
    return shlex.quote(text) if is_live else f'"{text}"'


def without_password(text: str) -> str:
    """Take the secrets out of a database URL, dividing it where the reader does."""
    scheme, slashes, rest = text.partition("://")
    if not slashes or "sqlite" in scheme.lower().rpartition("=")[2]:
        return text
    # A question mark alone may belong to a password.
    address, *tail = re.split(r"\?(?=\w+=|$)", rest, maxsplit=1)
    credentials, at, place = address.rpartition("@")
    kept = [pair for part in tail for pair in part.split("&") if not _SECRET.match(pair)]
    query = "?" * bool(kept) + "&".join(kept)
    return f"{scheme}://{credentials.partition(':')[0]}{at}{place}{query}"

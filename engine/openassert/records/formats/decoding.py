"""Brings a text file to UTF-8."""

import codecs
import re
import unicodedata
from dataclasses import dataclass

from openassert.errors import InputError, UsageError

_SAMPLE_BYTES = 8192
# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
# Western words seldom hold four accented letters in a row. Words of other scripts always do.
_OTHER_SCRIPT = re.compile(rb"[\xc0-\xff]{4}")
# Latin-9 has € and œ where cp1252 has ¤ and ½, which are hardly written so.
_LATIN_9 = re.compile(rb"\xa4|[\xbc\xbd](?i:u[vfrdx]|il)")
_WINDOWS_ONLY = re.compile(rb"[\x80-\x9f]")
# As Windows does, read the five bytes that cp1252 leaves undefined as Latin-1.
_CP1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


@dataclass(frozen=True)
class Text:
    data: bytes
    encoding: str
    notes: tuple[str, ...] = ()


def to_utf8(data: bytes, name: str, encoding: str | None) -> Text:
    encoding = _marked_encoding(data) or encoding or _unmarked_utf16(data)
    text = _decode_as(data, name, encoding) if encoding else _guess(data)
    sample = text.data[:_SAMPLE_BYTES]
    if len(_CONTROL.findall(sample)) * 50 > len(sample) or sample.count(0) * 2 > len(sample):
        raise InputError(f"{name} is a binary file, not CSV, JSON, Parquet or a whole workbook.")
    # Fixed-width exports pad with NUL, and DOS programs end a file with Ctrl-Z.
    data = text.data.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a")
    if not data.isascii():
        # A no-break space looks like any other, and would make two suppliers of one.
        data = data.replace(b"\xc2\xa0", b" ")
    return Text(data.replace(b"\0", b"") if b"\0" in data else data, text.encoding, text.notes)


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _unmarked_utf16(data: bytes) -> str | None:
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 > len(sample) and min(even, odd) * 20 < len(sample):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_as(data: bytes, name: str, encoding: str) -> Text:
    try:
        return Text(_composed(data.decode(encoding)), encoding)
    except LookupError:
        raise UsageError(
            f"--encoding {encoding} is not a known encoding. Try utf-8, utf-16 or cp1252."
        ) from None
    except UnicodeError:
        raise InputError(
            f"{name} is not valid {encoding}: it is cut short, binary or in another encoding, "
            "which --encoding can name."
        ) from None


def _guess(data: bytes) -> Text:
    if data.isascii():
        return Text(data, "utf-8")
    try:
        return Text(_composed(data.decode()), "utf-8")
    except UnicodeDecodeError:
        return _guess_legacy(data)


def _composed(text: str) -> bytes:
    """Join each accent to its letter, as macOS does not."""
    return unicodedata.normalize("NFC", text).encode()


def _guess_legacy(data: bytes) -> Text:
    mended, bad_bytes = _ESCAPED_BYTE.subn(
        lambda byte: _CP1252[ord(byte[0]) - 0xDC00], data.decode(errors="surrogateescape")
    )
    # Legacy text is seldom valid UTF-8 by chance, so this many sequences mean two files joined.
    if (len(data) - len(mended)) * 2 >= bad_bytes:
        note = f"{bad_bytes:,} bytes are not UTF-8 and were read as cp1252; see --encoding"
        return Text(_composed(mended), "utf-8", (note,))
    if _LATIN_9.search(data) and not _WINDOWS_ONLY.search(data):
        return Text(data.decode("iso-8859-15").encode(), "iso-8859-15")
    doubt = "the text was read as cp1252 but looks like another script; see --encoding"
    notes = (doubt,) if _OTHER_SCRIPT.search(data, 0, _SAMPLE_BYTES * 100) else ()
    return Text(codecs.charmap_decode(data, "strict", _CP1252)[0].encode(), "cp1252", notes)

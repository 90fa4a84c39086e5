"""Unpacks gzip, within a limit."""

import gzip
import zlib
from pathlib import Path

from openassert.errors import InputError, LimitError

GZIP_MAGIC = b"\x1f\x8b"
MAX_UNPACKED_BYTES = 2**30

_CHUNK_BYTES = 2**22


def without_gz(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in (".gz", ".gzip") else path


def gunzip(path: Path) -> bytes:
    # The size that a stream states is only that of its last member, modulo 4 GiB.
    chunks, size = [], 0
    try:
        with gzip.open(path) as stream:
            while chunk := stream.read(_CHUNK_BYTES):
                chunks.append(chunk)
                size += len(chunk)
                if size > MAX_UNPACKED_BYTES:
                    raise LimitError(
                        f"{path} unpacks to over {MAX_UNPACKED_BYTES:,} bytes, the limit for gzip. "
                        "Unpack it first, or split it."
                    )
    except EOFError as error:
        raise InputError(
            f"{path} is cut short: its gzip stream ends early. Copy or download it again."
        ) from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(
            f"{path} is damaged: its gzip stream is corrupt. Copy or download it again."
        ) from error
    return b"".join(chunks)

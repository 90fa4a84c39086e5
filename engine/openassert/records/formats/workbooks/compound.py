"""Reads a stream from a compound file, the container of XLS and of every encrypted workbook."""

import struct
from collections.abc import Sequence

MAGIC = b"\xd0\xcf\x11\xe0"

_LAST_SECTOR = 0xFFFFFFFA
_ENTRY_BYTES = 128
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64


class Compound:
    """Raises `ValueError`, `IndexError` or `struct.error` where the file is not whole."""

    def __init__(self, data: bytes) -> None:
        (shift,) = struct.unpack_from("<H", data, 30)
        if shift not in (9, 12):
            raise ValueError("unknown sector size")
        self._size = 1 << shift
        self._body = memoryview(data)[self._size :]
        count, directory, _, _, self._small_table, _, more = struct.unpack_from("<7I", data, 44)
        places = list(struct.unpack_from("<109I", data, 76))
        if count * self._size > len(data):
            raise ValueError("more sectors than bytes")
        while len(places) < count:
            *listed, more = _numbers(self._sector(more))
            places += listed
        self._table = _numbers(b"".join(map(self._sector, places[:count])))
        listing = self._chain(directory)
        entries = [listing[at : at + _ENTRY_BYTES] for at in range(0, len(listing), _ENTRY_BYTES)]
        (self._root,) = struct.unpack_from("<I", entries[0], 116)
        self.streams: dict[str, tuple[int, int]] = {}
        for entry in entries:
            if entry[66] == 2:
                name = entry[:64].decode("utf-16-le", "replace").partition("\0")[0]
                self.streams.setdefault(name.lower(), struct.unpack_from("<2I", entry, 116))

    def read(self, name: str) -> bytes:
        start, size = self.streams[name]
        if size >= _SMALL_STREAM:
            stream = self._chain(start)
        else:
            table = _numbers(self._chain(self._small_table))
            stream = _follow(memoryview(self._chain(self._root)), _SMALL_SECTOR, table, start)
        if len(stream) < size:
            raise ValueError("a stream is cut short")
        return stream[:size]

    def _sector(self, place: int) -> bytes:
        if place * self._size >= len(self._body):
            raise ValueError("a sector is missing")
        return bytes(self._body[place * self._size : (place + 1) * self._size])

    def _chain(self, start: int) -> bytes:
        return _follow(self._body, self._size, self._table, start)


def _numbers(data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)


def _follow(body: memoryview, size: int, table: Sequence[int], place: int) -> bytes:
    sectors: list[memoryview] = []
    while place <= _LAST_SECTOR:
        if place * size >= len(body) or len(sectors) > len(table):
            raise ValueError("a chain of sectors is broken")
        sectors.append(body[place * size : (place + 1) * size])
        place = table[place]
    return b"".join(sectors)

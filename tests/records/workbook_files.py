"""Builds small workbooks of each format, as bytes."""

import datetime as dt
import io
import struct
import zipfile

import xlsxwriter

_FORMATS = {
    dt.datetime: "dd/mm/yyyy hh:mm",
    dt.date: "dd/mm/yyyy",
    dt.time: "hh:mm",
    dt.timedelta: "[h]:mm:ss",
}


def xlsx(sheets, *, at=(0, 0), hidden=(), **options):
    """`sheets` is rows, or rows by name. A tuple is a formula with its saved result."""
    packed = io.BytesIO()
    with xlsxwriter.Workbook(packed, {"in_memory": True, **options}) as book:
        formats = {kind: book.add_format({"num_format": code}) for kind, code in _FORMATS.items()}
        for name, rows in (sheets if isinstance(sheets, dict) else {"Sheet1": sheets}).items():
            sheet = book.add_worksheet(name)
            if name in hidden:
                sheet.hide()
            for row, cells in enumerate(rows, at[0]):
                for column, cell in enumerate(cells, at[1]):
                    if isinstance(cell, tuple):
                        sheet.write_formula(row, column, cell[0], None, cell[1])
                    else:
                        sheet.write(row, column, cell, formats.get(type(cell)))
    return packed.getvalue()


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in parts.items():
            archive.writestr(path, content)
    return packed.getvalue()


def edited(data, old, new, part="xl/worksheets/sheet1.xml"):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {path: archive.read(path) for path in archive.namelist()}
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode())})


def ods_cell(attributes, text=None):
    inner = "/>" if text is None else f"><text:p>{text}</text:p></table:table-cell>"
    return f"<table:table-cell {attributes}{inner}"


def ods_text(text):
    return ods_cell('office:value-type="string"', text)


def ods_row(*cells, repeats=1):
    opening = f'<table:table-row table:number-rows-repeated="{repeats}">'
    return f"{opening}{''.join(cells)}</table:table-row>"


def ods(*rows, manifest=""):
    table = f'<table:table table:name="Sheet1">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    entry = f"<manifest:file-entry>{manifest}</manifest:file-entry>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{entry}</manifest:manifest>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )


def compound(name, stream):
    """Lay out a table of sectors, a directory and one stream, too long to count as small."""
    stream = stream.ljust(max(4096, -(-len(stream) // 512) * 512), b"\0")
    end, free, count = 0xFFFFFFFE, 0xFFFFFFFF, len(stream) // 512

    def entry(title, kind, child, start, size):
        label = f"{title}\0".encode("utf-16-le")
        links = struct.pack("<HBB3I", len(label), kind, 1, free, free, child)
        return label.ljust(64, b"\0") + links + bytes(36) + struct.pack("<IQ", start, size)

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16)
    header += struct.pack("<5H6x9I", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0)
    table = struct.pack(f"<{count + 2}I", 0xFFFFFFFD, end, *range(3, count + 2), end)
    directory = entry("Root Entry", 5, 1, end, 0) + entry(name, 2, free, 2, len(stream))
    sectors = [(header + bytes(4)).ljust(512, b"\xff"), table.ljust(512, b"\xff")]
    return b"".join([*sectors, directory.ljust(512, b"\0"), stream])


def record(kind, body=b""):
    return struct.pack("<2H", kind, len(body)) + body


def xls(rows, *, settings=b""):
    """A cell is text, a number, a boolean, ("date", serial), or ("error" or "formula", code)."""

    def cell(row, column, value):
        is_date = isinstance(value, tuple) and value[0] == "date"
        place = struct.pack("<3H", row, column, is_date)
        match value:
            case None:
                return b""
            case str():
                return record(0x204, place + struct.pack("<HB", len(value), 0) + value.encode())
            case bool():
                return record(0x205, place + bytes([value, 0]))
            case ("error", code):
                return record(0x205, place + bytes([code, 1]))
            case ("formula", code):
                result = bytes([2, 0, code, 0, 0, 0, 255, 255])
                return record(0x06, place + result + bytes(6) + bytes([2, 0, 0x1C, code]))
        return record(0x203, place + struct.pack("<d", value[1] if is_date else value))

    def begin(kind):
        return record(0x809, struct.pack("<2H12x", 0x600, kind))

    styles = b"".join(record(0xE0, struct.pack("<2H16x", 0, code)) for code in (0, 14))
    head = begin(5) + settings + styles
    head += record(0x85, struct.pack("<I2xBB", len(head) + 22, 6, 0) + b"Sheet1") + record(0x0A)
    cells = (cell(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
    return compound("Workbook", head + begin(16) + b"".join(cells) + record(0x0A))

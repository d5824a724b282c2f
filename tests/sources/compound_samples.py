"""Builds OLE compound files (MS-CFB), and the oldest Office formats that live in them."""

import struct

from tests.sources.samples import AUTHOR, TITLE

_END, _NONE, _TABLE_SECTOR = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD
_MARCH_4_2021 = 132_593_256_000_000_000  # In tenths of microseconds since 1601.


class _Sectors:
    def __init__(self, size):
        self.size, self.data, self.links = size, b"", []

    def add(self, data):
        first, count = len(self.links), -(-len(data) // self.size)
        if not count:
            return _END
        self.data += data.ljust(count * self.size, b"\0")
        self.links += [*range(first + 1, first + count), _END]
        return first

    def table(self):
        return struct.pack(f"<{len(self.links)}I", *self.links).ljust(512, b"\xff")


def compound(tree):
    """`tree` maps names to bytes, or to another such mapping. It must be small."""
    large, small = _Sectors(512), _Sectors(64)
    entries = [None]

    def entry(name, kind, sibling, child, start, size):
        encoded = (name + "\0").encode("utf-16-le")
        return struct.pack(
            "<64sHBB3I36xIQ", encoded, len(encoded), kind, 1, _NONE, sibling, child, start, size
        )

    def add(children):
        sibling = _NONE
        for name in sorted(children, key=lambda name: (len(name), name.upper()), reverse=True):
            content = children[name]
            if isinstance(content, dict):
                entries.append(entry(name, 1, sibling, add(content), 0, 0))
            else:
                start = (small if len(content) < 4096 else large).add(content)
                entries.append(entry(name, 2, sibling, _NONE, start, len(content)))
            sibling = len(entries) - 1
        return sibling

    entries[0] = entry("Root Entry", 5, _NONE, add(tree), large.add(small.data), len(small.data))
    directory, small_table, table = large.add(b"".join(entries)), large.add(small.table()), len(large.links)
    large.links.append(_TABLE_SECTOR)
    header = struct.pack("<8s16x5H10x", bytes.fromhex("d0cf11e0a1b11ae1"), 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<9I", 1, directory, 0, 4096, small_table, 1, _END, 0, table)
    return header.ljust(512, b"\xff") + large.data + large.table()


def _summary():
    values = {
        1: struct.pack("<II", 2, 1252),
        2: struct.pack("<II16s", 30, 16, TITLE.encode()),
        4: struct.pack("<II16s", 30, 16, AUTHOR.encode()),
        12: struct.pack("<IQ", 64, _MARCH_4_2021),
    }
    index, data = b"", b""
    for number, value in values.items():
        index += struct.pack("<II", number, 8 + 8 * len(values) + len(data))
        data += value
    header = struct.pack("<H22xI16xI", 0xFFFE, 1, 48)
    return {
        "\x05SummaryInformation": header
        + struct.pack("<II", 8 + len(index + data), len(values))
        + index
        + data
    }


def doc(text):
    pieces = struct.pack("<BI2IHIH", 2, 16, 0, len(text), 0, 1024, 0)
    header = bytearray(1024)
    for offset, value in {
        0: 0xA5EC,
        2: 0xC1,
        32: 14,
        62: 22,
        76: len(text),
        152: 93,
        422: len(pieces),
    }.items():
        struct.pack_into("<H", header, offset, value)
    return compound(
        {"WordDocument": bytes(header) + text.encode("utf-16-le"), "0Table": pieces, **_summary()}
    )


def xls(sheet, text, number):
    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def opening(sheet_offset):
        listing = record(0x85, struct.pack("<IHBB", sheet_offset, 0, len(sheet), 0) + sheet.encode())
        return record(0x809, struct.pack("<HH12x", 0x600, 5)) + listing + record(0x0A)

    cells = record(0x204, struct.pack("<4HB", 0, 0, 0, len(text), 0) + text.encode())
    cells += record(0x203, struct.pack("<3Hd", 0, 1, 0, number))
    book = opening(len(opening(0))) + record(0x809, struct.pack("<HH12x", 0x600, 16)) + cells + record(0x0A)
    return compound({"Workbook": book, **_summary()})


def _properties(header_size, texts, fixed=b""):
    streams = {f"__substg1.0_{number:04X}001F": text.encode("utf-16-le") for number, text in texts.items()}
    listing = b"".join(struct.pack("<HH12x", 0x1F, number) for number in texts)
    return {"__properties_version1.0": bytes(header_size) + listing + fixed, **streams}


def outlook_message(subject, body, attachments=None, embedded=False):
    """A tree for `compound`. An attachment is bytes, or another message with `embedded` set."""
    sent = struct.pack("<HH4xQ", 0x40, 0x39, _MARCH_4_2021)
    tree = _properties(24 if embedded else 32, {0x37: subject, 0x1000: body, 0x42: AUTHOR}, sent)
    for index, (name, content) in enumerate((attachments or {}).items()):
        is_message = isinstance(content, dict)
        listed = b"" if is_message else struct.pack("<HH12x", 0x102, 0x3701)
        data = {"__substg1.0_3701000D" if is_message else "__substg1.0_37010102": content}
        tree[f"__attach_version1.0_#{index:08X}"] = _properties(8, {0x3707: name}, listed) | data
    return tree

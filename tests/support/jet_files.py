"""The least Jet database that a reader can follow, built page by page so that a test can damage any part."""

import datetime as dt
import struct

from acblmerge.model.cards import SEATS, SUITS

# The part of every header's mask that covers the code page and the encryption key.
_HEADER_MASK = bytes.fromhex("7b42fb8abc4e")
_FIXED = {bool: (1, ""), int: (4, "<i"), dt.datetime: (8, "<d")}
DELETED, MOVED = 0x8000, 0x4000


class JetFile:
    """Page 1 is spare, page 2 defines the catalogue, and every other page is added as it is needed."""

    def __init__(self, jet=3):
        self.jet4 = jet == 4
        self.size, self.count = (4096, "<H") if self.jet4 else (2048, "<B")
        masked = bytes(a ^ b for a, b in zip(struct.pack("<HI", 1252, 0), _HEADER_MASK, strict=True))
        header = (b"\0\1\0\0Standard Jet DB\0" + bytes([self.jet4])).ljust(0x3C, b"\0") + masked
        self.pages = []
        self.catalogue = []
        self.definition_pages, self.data_pages, self.map_pages = {}, {}, {}
        for content in (header, b"", b""):
            self.add_page(content)

    def add_page(self, content):
        self.pages.append(bytearray(content.ljust(self.size, b"\0")))
        return len(self.pages) - 1

    def add_data_page(self, owner, slots):
        """Each slot is its flags and its row."""
        page = self.pages[number := self.add_page(struct.pack("<B3xI", 1, owner))]
        at, end = 12 if self.jet4 else 8, self.size
        struct.pack_into("<H", page, at, len(slots))
        for index, (flags, row) in enumerate(slots):
            end -= len(row)
            page[end : end + len(row)] = row
            struct.pack_into("<H", page, at + 2 + 2 * index, flags | end)
        assert end >= at + 2 + 2 * len(slots), "the rows do not fit"
        return number

    def set_map(self, name, page_map):
        self.pages[self.map_pages[name]] = self.pages[self.add_data_page(0, [(0, page_map)])]
        self.pages.pop()

    def set_pages(self, name, numbers):
        bitmap = sum(1 << number for number in numbers)
        self.set_map(name, bytes(5) + bitmap.to_bytes(64, "little"))

    def add_table(self, name, columns, rows):
        """`columns` maps names to Python types."""
        owner = self.definition_pages[name] = 2 if name == "MSysObjects" else self.add_page(b"")
        self.catalogue.append({"Id": owner, "Name": name, "Type": 1})
        slots = [(0, self.row(columns, row)) for row in rows]
        self.data_pages[name] = [
            self.add_data_page(owner, slots[at : at + 8]) for at in range(0, len(rows), 8)
        ]
        self.map_pages[name] = self.add_page(b"")
        self.set_pages(name, self.data_pages[name])
        self.pages[owner][:] = self._definition(columns, self.map_pages[name] << 8).ljust(self.size, b"\0")

    def _definition(self, columns, page_map):
        head = struct.pack("<B44xH8xI4x" if self.jet4 else "<B24xH8xI4x", 2, len(columns), page_map)
        records = names = b""
        offset = slot = 0
        for number, (name, kind) in enumerate(columns.items()):
            code, packing = _FIXED.get(kind, (10, ""))
            fields = (code, number, slot, kind is not str, offset, struct.calcsize(packing))
            records += struct.pack("<B4xHH6xB5xHH" if self.jet4 else "<BHH8xBHH", *fields)
            names += struct.pack(self.count, len(self._text(name))) + self._text(name)
            offset, slot = offset + struct.calcsize(packing), slot + (kind is str)
        return head + records + names

    def _text(self, value):
        return value if isinstance(value, bytes) else value.encode("utf-16-le" if self.jet4 else "cp1252")

    def row(self, columns, values):
        data = struct.pack(self.count, len(columns))
        for name, kind in columns.items():
            value = values.get(name) or 0
            if isinstance(value, dt.datetime):
                value = (value - dt.datetime(1899, 12, 30)) / dt.timedelta(days=1)
            if kind in (int, dt.datetime):
                data += struct.pack(_FIXED[kind][1], value)
        offsets = [len(data)]
        for name in (name for name, kind in columns.items() if kind is str):
            data += self._text(values.get(name) or "")
            offsets.append(len(data))
        present = (values.get(name) is not None and values[name] is not False for name in columns)
        mask = sum(bit << number for number, bit in enumerate(present))
        tail = struct.pack(self.count, len(offsets) - 1) + mask.to_bytes((len(columns) + 7) // 8, "little")
        if self.jet4:
            return data + struct.pack(f"<{len(offsets)}H", *offsets[::-1]) + tail
        data += bytes(offset % 256 for offset in offsets[::-1])
        jumps = []
        while len(jumps) < (len(data) + len(jumps) + len(tail) - 1) // 256:
            block = 256 * (len(jumps) + 1)
            jumps.append(next((index for index, offset in enumerate(offsets) if offset >= block), 255))
        return data + bytes(jumps[::-1]) + tail

    def __bytes__(self):
        if "MSysObjects" not in self.definition_pages:
            self.add_table("MSysObjects", {"Id": int, "Name": str, "Type": int}, self.catalogue[:])
        return b"".join(self.pages)


RECEIVED = {
    **dict.fromkeys(("ID", "Section", "Table", "Round", "Board", "PairNS", "PairEW", "Declarer"), int),
    **dict.fromkeys(("NS/EW", "Contract", "Result", "LeadCard", "Remarks"), str),
    "DateLog": dt.datetime,
    "Erased": bool,
}
_HOLDINGS = [f"{seat.label}{suit.name.title()}" for seat in SEATS for suit in SUITS]


def entry(row_id, **changes):
    """4S by North making, on board 1 at table A1."""
    place = {"ID": row_id, "Section": 1, "Table": 1, "Round": 1, "Board": 1, "PairNS": 1, "PairEW": 2}
    return (
        place | {"NS/EW": "N", "Contract": "4 S", "Result": "=", "DateLog": dt.datetime(2026, 3, 2)} | changes
    )


def bws(entries, *, deals=None, jet=3, letters="AB"):
    """`deals` maps section numbers to deals by board."""
    file = JetFile(jet)
    sections = [{"ID": number, "Letter": f"{letter}  "} for number, letter in enumerate(letters, 1)]
    file.add_table("Section", {"ID": int, "Letter": str}, sections)
    file.add_table("ReceivedData", RECEIVED, entries)
    rows = [
        {"Section": section, "Board": number}
        | dict(zip(_HOLDINGS, str(deal)[2:].replace(" ", ".").split("."), strict=True))
        for section, boards in (deals or {}).items()
        for number, deal in boards.items()
    ]
    if rows:
        file.add_table("HandRecord", {"Section": int, "Board": int} | dict.fromkeys(_HOLDINGS, str), rows)
    return file


def bws_file(entries, **options):
    return bytes(bws(entries, **options))

"""A printed hand record, as a PDF that needs only the standard fonts."""

from collections.abc import Iterator, Sequence

from acblmerge.model.boards import Board
from acblmerge.model.cards import Seat, Vulnerability

_COLUMNS, _ROWS = 3, 4
_LEFT, _TOP, _WIDTH, _HEIGHT, _LINE = 36, 728, 180, 172, 12
_FONTS = ("Helvetica", "Helvetica-Bold")
_PLAIN, _BOLD = range(2)
# The suits are drawn, each 8 points high, since not every viewer has a font with them.
_STEM = "4 4 m 5.2 0 l 2.8 0 l f"
_SUITS = (
    f"0 g 4 8 m -3 2.5 2 0 4 2.8 c 6 0 11 2.5 4 8 c f {_STEM}",
    "0.75 0 0 rg 4 0 m -3.5 6.5 2.5 10 4 6 c 5.5 10 11.5 6.5 4 0 c f",
    "0.75 0 0 rg 4 0 m 7.2 4 l 4 8 l 0.8 4 l f",
    f"0 g {_STEM} 0 G 1 J 3.6 w 4 6.1 m 4 6.2 l 2 3.2 m 2.1 3.2 l 5.9 3.2 m 6 3.2 l S",
)
_CORNERS = {Seat.NORTH: (68, 16), Seat.EAST: (104, 68), Seat.SOUTH: (68, 120), Seat.WEST: (8, 68)}


def write_hand_record(title: str, boards: Sequence[Board]) -> bytes:
    per_page = _COLUMNS * _ROWS
    pages = [_page(title, boards[start : start + per_page]) for start in range(0, len(boards), per_page)]
    fonts = " ".join(
        f"/F{number} << /Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding >>"
        for number, font in enumerate(_FONTS)
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R /Lang (en) >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] "
        f"/Resources << /Font << {fonts} >> >> >>",
    ]
    for content in pages:
        objects.append(f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    return _document(objects)


def _document(objects: Sequence[str]) -> bytes:
    """Every character becomes one byte, so lengths in characters serve as offsets."""
    text, offsets = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", ""
    for number, body in enumerate(objects, 1):
        offsets += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    ending = f"trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 {size}\n0000000000 65535 f \n{offsets}{ending}".encode("cp1252")


def _page(title: str, boards: Sequence[Board]) -> str:
    drawing = ["0.5 w", _text(_LEFT, _TOP + 16, title, _BOLD, size=14)]
    for position, board in enumerate(boards):
        row, column = divmod(position, _COLUMNS)
        drawing += _diagram(board, _LEFT + column * _WIDTH, _TOP - row * _HEIGHT)
    return "\n".join(drawing)


def _diagram(board: Board, left: int, top: int) -> Iterator[str]:
    vulnerable = {Vulnerability.NS: "N-S", Vulnerability.EW: "E-W"}.get(
        board.vulnerability, board.vulnerability
    )
    yield f"{left} {top - _HEIGHT} {_WIDTH} {_HEIGHT} re S"
    yield _text(left + 8, top - 20, str(board.number), _BOLD, size=16)
    yield _text(left + 8, top - 32, f"{board.dealer.label} deals", size=8)
    yield _text(left + 8, top - 42, f"{vulnerable} vul", size=8)
    if not board.deal:
        return
    for seat, (across, down) in _CORNERS.items():
        for line, holding in enumerate(board.deal.hand(seat).suits):
            x, y = left + across, top - down - line * _LINE
            yield f"q 1 0 0 1 {x} {y - 0.5} cm {_SUITS[line]} Q"
            yield _text(x + 10, y, " ".join(holding).replace("T", "10") or "—", size=9)


def _text(x: int, y: int, text: str, font: int = _PLAIN, *, size: int = 10) -> str:
    escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"BT /F{font} {size} Tf {x} {y} Td ({escaped}) Tj ET"

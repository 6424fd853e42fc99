"""Cartoon portraits and the club's logo, drawn large and scaled down for smooth edges."""

from collections.abc import Sequence
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

CLUB_COLOR = "#17594a"

_SCALE = 8  # pixels to a unit; a picture is 100 units square
_INK, _CREAM, _RED, _GOLD = "#33272a", "#fffaf0", "#c22f2f", "#e3b448"
_BACKDROPS = ("#cfe5dc", "#f6e3b4", "#d5e1f2", "#f4d6cf", "#e1d8ee", "#dbe8c4")
_CLOTHES = ("#2f6690", "#a23e48", "#3a7d44", "#6b4e9b", "#c97b2a", "#34495e", "#1b8a8f")
_SKINS = (("#f8d9c0", "#e8bb9b"), ("#efc39f", "#dba57c"), ("#d9a273", "#c08757"), ("#a9714b", "#8f5a38"))
_HAIRS = ("#fbfbf7", "#b9bcc2", "#8d9097", "#fbfbf7", "#6b4a35", "#3b302d", "#b5651d", "#a3a6ad")

Box = tuple[float, float, float, float]  # centre, then half the width and half the height


class _Canvas:
    def __init__(self, mode: str, background: str) -> None:
        self.image = Image.new(mode, (100 * _SCALE, 100 * _SCALE), background)
        self._pen = ImageDraw.Draw(self.image)

    def oval(self, box: Box, fill: str | None, outline: str | None = None) -> None:
        self._pen.ellipse(_corners(box), fill, outline, _SCALE)

    def arc(self, box: Box, start: int, end: int, color: str) -> None:
        """Angles run clockwise from three o'clock."""
        self._pen.arc(_corners(box), start, end, color, _SCALE * 5 // 4)

    def chord(self, box: Box, start: int, end: int, fill: str) -> None:
        self._pen.chord(_corners(box), start, end, fill)

    def shape(self, points: Sequence[tuple[float, float]], fill: str) -> None:
        self._pen.polygon([(x * _SCALE, y * _SCALE) for x, y in points], fill)

    def encoded(self, side: int, image_format: str) -> bytes:
        file = BytesIO()
        self.image.resize((side, side), Image.Resampling.LANCZOS).save(
            file, image_format, quality=82, optimize=True
        )
        return file.getvalue()


def _corners(box: Box) -> tuple[float, ...]:
    x, y, across, down = box
    return tuple(value * _SCALE for value in (x - across, y - down, x + across, y + down))


def portrait(name: str, *, woman: bool) -> bytes:
    """Return a JPEG. The name only seeds the looks."""
    rng = Random(f"portrait {name}")
    canvas = _Canvas("RGB", rng.choice(_BACKDROPS))
    (skin, shade), hair = rng.choice(_SKINS), rng.choice(_HAIRS)
    style = rng.choice(("bob", "bun", "curls") if woman else ("short", "short", "bald"))
    _hair_behind(canvas, style, hair)
    canvas.oval((50, 104, 38, 30), rng.choice(_CLOTHES))
    if not woman:
        canvas.shape([(37, 75), (63, 75), (58, 87), (50, 83), (42, 87)], _CREAM)
    canvas.oval((50, 71, 8.5, 12), shade)
    for ear in (29, 71):
        canvas.oval((ear, 49, 3.5, 5), shade)
        if woman:
            canvas.oval((ear, 55, 1.8, 1.8), _GOLD)
    canvas.oval((50, 47, 21, 25), skin)
    _hair_in_front(canvas, style, hair)
    if not woman and rng.random() < 0.35:
        canvas.chord((50, 51, 21.3, 24), 12, 168, hair)
        canvas.oval((50, 60, 10, 7), skin)
    _face(canvas, rng, shade)
    return canvas.encoded(200, "JPEG")


def _hair_behind(canvas: _Canvas, style: str, hair: str) -> None:
    if style == "bob":
        canvas.oval((50, 46, 28, 30), hair)
    elif style == "bun":
        canvas.oval((50, 16, 10, 9), hair)
    elif style == "curls":
        for across, y in ((0, 20), (12, 22), (21, 30), (24, 41), (22, 53)):
            for x in (50 - across, 50 + across):
                canvas.oval((x, y, 8.5, 8.5), hair)
    elif style == "bald":
        canvas.oval((50, 41, 24, 11), hair)
    if style in ("bun", "short"):
        canvas.oval((50, 38, 23.5, 20), hair)


def _hair_in_front(canvas: _Canvas, style: str, hair: str) -> None:
    if style == "curls":
        for x, y in ((34, 30), (44, 26), (56, 26), (66, 30)):
            canvas.oval((x, y, 7.5, 7), hair)
    elif style != "bald":
        canvas.chord((50, 42, 22.5, 23), 175, 300, hair)
        canvas.chord((50, 42, 22.5, 23), 245, 360, hair)


def _face(canvas: _Canvas, rng: Random, shade: str) -> None:
    glasses = rng.choice((None, None, _INK, "#8a3b32", "#2f5d8a"))
    for x in (41.5, 58.5):
        canvas.oval((x, 47, 1.9, 2.3), _INK)
        if glasses:
            canvas.oval((x, 47, 7, 6.2), None, glasses)
        else:
            canvas.arc((x, 44, 4.5, 3.5), 215, 325, "#6b5a52")
    if glasses:
        canvas.arc((50, 48, 3, 3), 220, 320, glasses)
    canvas.arc((50, 52, 3, 3.2), 20, 160, shade)
    if rng.random() < 0.5:
        canvas.chord((50, 58.5, 7.5, 7), 5, 175, "#8c3038")
        canvas.chord((50, 59, 6, 2.8), 5, 175, "#ffffff")
    else:
        canvas.arc((50, 57, 8, 6.5), 20, 160, "#8c3038")


def logo() -> bytes:
    """Return a PNG of the four suits in a roundel."""
    canvas = _Canvas("RGBA", CLUB_COLOR + "00")
    for radius, color in ((49.5, CLUB_COLOR), (44, _GOLD), (42, _CREAM)):
        canvas.oval((50, 50, radius, radius), color)
    _heart(canvas, 50, 25, CLUB_COLOR, upright=-1)
    _heart(canvas, 26, 50, _RED, upright=1)
    canvas.shape([(74, 38), (84, 50), (74, 62), (64, 50)], _RED)
    for x, y in ((50, 67), (44, 75.5), (56, 75.5)):
        canvas.oval((x, y, 5.5, 5.5), CLUB_COLOR)
    canvas.oval((50, 73, 3, 3), CLUB_COLOR)
    for y in (27, 74):
        canvas.shape([(50, y), (53.5, y + 12), (46.5, y + 12)], CLUB_COLOR)
    return canvas.encoded(192, "PNG")


def _heart(canvas: _Canvas, x: float, y: float, color: str, *, upright: int) -> None:
    """Upside down, it is the head of a spade."""
    for side in (-1, 1):
        canvas.oval((x + 5.2 * side, y - 4.5 * upright, 5.8, 5.8), color)
    canvas.shape(
        [(x - 9.9, y - upright), (x, y - 4 * upright), (x + 9.9, y - upright), (x, y + 11 * upright)], color
    )

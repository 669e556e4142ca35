"""Lines and text on a white page. Pillow draws them directly: a chart library is too slow for so many names.

A phone shows the page at a third of its size, so text is never shrunk or cut: it wraps, and the page grows.
"""

import io
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.replies import fonts

WIDTH, MARGIN = 1200, 24
LARGE, SMALL = 40, 35  # sizes of text: 13 and 11 pixels on a screen of 390
LINE = 48
INK, GREY, RULE, TINT, BLUE = "#111111", "#595959", "#B8B8B8", "#E4F1F9", "#00629B"

_drawing = threading.Lock()  # the fonts are shared


@cache
def _font(font: fonts.Font, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.path, size, layout_engine=ImageFont.Layout.BASIC)


def _runs(text: str, size: int, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    return [
        ("".join(run), _font(fonts.BOLD if bold and font == fonts.PLAIN else font, size))
        for font, run in groupby(text, fonts.having)
    ]


class Canvas:
    """A page whose height is known only at the end. Shapes are drawn in their order, and all text over them."""

    def __init__(self) -> None:
        self._shapes: list[Callable[[ImageDraw.ImageDraw], None]] = []
        self._runs: list[tuple[float, float, str, str, ImageFont.FreeTypeFont]] = []

    def measure(self, text: str, size: int = LARGE, *, bold: bool = False) -> float:
        return sum(font.getlength(run) for run, font in _runs(text, size, bold))

    def wrap(self, text: str, room: float, size: int = LARGE, *, bold: bool = False) -> list[str]:
        """Breaks the text into lines: between partners or phrases, else between words, else anywhere."""
        lines = [""]

        def add(piece: str, breaks: Sequence[str]) -> None:
            if self.measure((lines[-1] + piece).rstrip(), size, bold=bold) <= room:
                lines[-1] += piece
            elif not breaks or self.measure(piece.rstrip(), size, bold=bold) <= room:
                lines.append(piece)
            else:
                for part in re.split(breaks[0], piece):
                    add(part, breaks[1:])

        add(text, ["(?<= [&·] )", "(?<=[ 、])", ""])
        return [line.rstrip(" ·") for line in lines if line.strip()]

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = LARGE,
        *,
        colour: str = INK,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
    ) -> float:
        """Writes one line, centred on `y`, and returns its width."""
        wide = self.measure(text, size, bold=bold)
        x -= wide * {"left": 0, "centre": 0.5, "right": 1}[align]
        for run, font in _runs(text, size, bold):
            self._runs.append((x, y + 0.36 * size, run, colour, font))
            x += font.getlength(run)
        return wide

    def paragraph(
        self, y: int, text: str, size: int = SMALL, *, colour: str = GREY, bold: bool = False
    ) -> int:
        """Writes across the page from `y` down, and returns where that ends."""
        for line in self.wrap(text, WIDTH - 2 * MARGIN, size, bold=bold):
            self.text(MARGIN, y + 0.65 * size, line, size, colour=colour, bold=bold)
            y += round(1.3 * size)
        return y

    def box(self, x: float, y: float, wide: float, high: float, fill: str | None = None) -> None:
        self._shapes.append(lambda draw: draw.rectangle((x, y, x + wide, y + high), fill, RULE, 2))

    def fill(self, x: float, y: float, wide: float, high: float, colour: str) -> None:
        self._shapes.append(lambda draw: draw.rectangle((x, y, x + wide, y + high), colour))

    def line(self, *points: tuple[float, float]) -> None:
        self._shapes.append(lambda draw: draw.line(points, GREY, 4))

    def png(self, height: int) -> bytes:
        image, file = Image.new("RGB", (WIDTH, height), "white"), io.BytesIO()
        draw = ImageDraw.Draw(image)
        for shape in self._shapes:
            shape(draw)
        for x, y, run, colour, font in self._runs:
            draw.text((x, y), run, colour, font, anchor="ls")
        image.save(file, "png", compress_level=2)
        return file.getvalue()


@contextmanager
def canvas() -> Iterator[Canvas]:
    with _drawing:
        yield Canvas()

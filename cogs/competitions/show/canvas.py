"""Lines and text on a white page. Pillow draws them directly: a chart library is too slow for so many names."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.replies import fonts
from bot.replies.text import short, width

WIDTH, MARGIN = 1200, 36
INK, GREY, RULE, TINT, BLUE = "#111111", "#666666", "#B8B8B8", "#E4F1F9", "#00629B"

SMALLEST = 0.7  # of its size, that text shrinks to before it is cut

_drawing = threading.Lock()  # the fonts are shared


@cache
def _font(font: fonts.Font, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font.path, size, layout_engine=ImageFont.Layout.BASIC)


def _runs(text: str, size: int, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    return [
        ("".join(run), _font(fonts.BOLD if bold and font == fonts.PLAIN else font, size))
        for font, run in groupby(text, fonts.having)
    ]


def _length(text: str, size: int, bold: bool) -> float:
    return sum(font.getlength(run) for run, font in _runs(text, size, bold))


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH, height), "white")
        self.draw = ImageDraw.Draw(self._image)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = 32,
        *,
        room: float = WIDTH,
        colour: str = INK,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
    ) -> float:
        """Centred on `y`, and no wider than `room`. Returns its width."""
        if (wide := _length(text, size, bold)) > room:
            size = int(size * max(room / wide, SMALLEST))
            columns = int(width(text) * room / _length(text, size, bold)) + 1
            while (wide := _length(text, size, bold)) > room and columns > 4:
                text, columns = short(text, columns), columns - 1
        x -= wide * {"left": 0, "centre": 0.5, "right": 1}[align]
        for run, font in _runs(text, size, bold):
            self.draw.text((x, y + 0.36 * size), run, colour, font, anchor="ls")
            x += font.getlength(run)
        return wide

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.save(file, "png", compress_level=2)
        return file.getvalue()


@contextmanager
def canvas(height: int) -> Iterator[Canvas]:
    with _drawing:
        yield Canvas(height)

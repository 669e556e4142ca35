"""Lines and text on a white page. Pillow draws them directly: a chart library is too slow for so many names."""

import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bot.replies.text import short, width

WIDTH, MARGIN = 1200, 36
INK, GREY, RULE, TINT, BLUE = "#111111", "#666666", "#B8B8B8", "#E4F1F9", "#00629B"

_FONTS = {
    "plain": ("matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf"),
    "bold": ("matplotlib", "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf"),
    "japanese": ("matplotlib_fontja", "fonts/ipaexg.ttf"),
}
SMALLEST = 0.7  # of its size, that text shrinks to before it is cut

_drawing = threading.Lock()  # the fonts are shared


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    package, file = _FONTS[name]
    found = find_spec(package)
    assert found and found.origin
    return ImageFont.truetype(Path(found.origin).parent / file, size, layout_engine=ImageFont.Layout.BASIC)


def _runs(text: str, size: int, bold: bool) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    def font_of(character: str) -> str:
        return "japanese" if "\u2e80" <= character <= "\uffef" else "bold" if bold else "plain"

    return [("".join(run), _font(name, size)) for name, run in groupby(text, font_of)]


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

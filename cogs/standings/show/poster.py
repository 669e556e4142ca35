"""A season's report as one picture, fine enough to print or project."""

from collections.abc import Sequence

from bot.replies.canvas import BLUE, INK, LARGE, LINE, MARGIN, WIDTH, canvas
from bot.replies.text import short, signed

_GOLD = "#E69F00"
_TITLE = 52
_ROW, _BAR = 70, 56
_FIGURE = 150  # room after the longest bar


def poster(
    title: str, subtitle: str, leaders: Sequence[tuple[str, float]], awards: Sequence[tuple[str, str]]
) -> bytes:
    """Draws the leaders as bars, best first and none below zero, then each award over its winner."""
    with canvas() as page:
        y = page.paragraph(MARGIN, title, _TITLE, colour="white", bold=True)
        y = page.paragraph(y, subtitle, colour="white") + MARGIN
        page.fill(0, 0, WIDTH, y, BLUE)
        y += MARGIN

        names, best = [short(name, 20) for name, _points in leaders], leaders[0][1]
        left = MARGIN + max(map(page.measure, names)) + MARGIN
        for name, (_name, points) in zip(names, leaders, strict=True):
            length = (WIDTH - _FIGURE - left) * points / (best or 1)
            page.text(left - MARGIN, y + _BAR / 2, name, align="right")
            page.fill(left, y, length, _BAR, _GOLD if points == best else BLUE)
            page.text(left + length + MARGIN / 2, y + _BAR / 2, signed(points))
            y += _ROW

        for award, winner in awards:
            y = page.paragraph(y + LINE // 3, award, colour=BLUE)
            y = page.paragraph(y, winner, LARGE, colour=INK)
        return page.png(y + MARGIN)

"""Pictures for a phone. They have their own white ground, so they read alike in dark and light themes.

Everything is placed by hand, in inches: a layout engine would draw it all twice more.
"""

import io
import math
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache
from typing import Any

import numpy as np
lazy import matplotlib
lazy from babel.dates import format_skeleton
lazy from matplotlib.axes import Axes
lazy from matplotlib.backends.backend_agg import FigureCanvasAgg
lazy from matplotlib.figure import Figure
lazy from matplotlib.font_manager import fontManager
lazy from matplotlib.lines import Line2D
lazy from matplotlib.text import Text
lazy from matplotlib.ticker import PercentFormatter

from bot.i18n import _, language
from bot.ratings.evaluation import Trend
from bot.ratings.history import History
from bot.ratings.log import Floats
from bot.replies import fonts
from bot.replies.text import short, signed, width

# Okabe and Ito's palette, which colour-blind readers can tell apart. The dashes say the same again.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000", "#56B4E9", "#777777")
_DASHES = ("-", "--", "-.", ":")
MOST_LINES = len(_COLOURS)
_WIDTH = 5.4
_EDGE, _TITLE, _BAR, _LEGEND_ROW = 0.12, 0.5, 0.32, 0.27
_GREY = "#999999"

_drawing = threading.Lock()  # matplotlib's fonts and caches are shared


@cache
def _prepare() -> None:
    fontManager.addfont(fonts.JAPANESE.path)
    matplotlib.rcParams.update(
        {
            "font.family": fonts.PLAIN.family,
            "font.size": 13,
            "text.parse_math": False,  # a $ in a name is a $
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "grid.color": "#E3E3E3",
            "legend.frameon": False,
        }
    )
    warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font")


@contextmanager
def _picture(png: io.BytesIO, title: str, height: float) -> Iterator[Figure]:
    """Saves what is drawn on it into `png`."""
    with _drawing:
        _prepare()
        drawn = Figure((_WIDTH, height), dpi=140)
        canvas = FigureCanvasAgg(drawn)
        drawn.suptitle(short(title, 40), y=1 - _EDGE / height, fontsize=14)
        yield drawn
        for label in drawn.findobj(Text):
            _choose_fonts(label)
        # savefig would draw it all twice, the first time only to lay it out.
        canvas.print_png(png, pil_kwargs={"compress_level": 2})  # type: ignore[no-untyped-call]
        drawn.clear()


def _choose_fonts(label: Text) -> None:
    others = [font.family for font in map(fonts.having, label.get_text())]
    label.set_fontfamily(list(dict.fromkeys([fonts.PLAIN.family, *others])))


def _axes(drawn: Figure, left: float, bottom: float, right: float, top: float = _TITLE) -> Axes:
    """Adds axes that leave these margins."""
    height = drawn.get_figheight()
    return drawn.add_axes(
        (left / _WIDTH, bottom / height, 1 - (left + right) / _WIDTH, 1 - (bottom + top) / height)
    )


def _lines(axes: Axes, x: Any, series: Floats) -> list[Line2D]:
    """Draws each column of `series`, with a dot at its end."""
    lines = []
    for i, y in enumerate(series.T):
        last = np.flatnonzero(np.isfinite(y))[-1:].tolist()
        style: dict[str, Any] = {"color": _COLOURS[i], "linestyle": _DASHES[i % len(_DASHES)]}
        lines += axes.plot(x, y, marker="o", markevery=last, linewidth=2.2, **style)
    axes.grid(axis="y")
    axes.locator_params(nbins=5, steps=[1, 2, 5, 10])
    return lines


def _four_ticks(x: Any) -> list[int]:
    return list(np.unique(np.linspace(x[0], x[-1], 4).round().astype(int)).tolist())


def points_over_time(names: Sequence[str], past: History) -> bytes:
    """Draws a line a player. One alone gets a band of one standard error."""
    png, by_day, alone = io.BytesIO(), bool(past.days.all()), len(names) == 1
    x, labels = past.days if by_day else past.games, [short(name, 16) for name in names]
    columns = 3 if max(map(width, labels)) < 10 else 2
    legend = 0 if alone else _EDGE + _LEGEND_ROW * math.ceil(len(names) / columns)
    title = _("Points of {name}").format(name=names[0]) if alone else _("Points over time")
    with _picture(png, title, 3.8 if alone else 4.8) as drawn:
        axes = _axes(drawn, 0.75, legend + (0.45 if by_day else 0.7), 0.4)
        lines, ticks = _lines(axes, x, past.points), _four_ticks(x)
        axes.axhline(0, color=_GREY, linewidth=1, zorder=1)
        if alone:
            points, error = past.points[:, 0], past.uncertainty[:, 0]
            axes.fill_between(x, points - error, points + error, color=_COLOURS[0], alpha=0.18, linewidth=0)
            axes.errorbar(x[-1:], points[-1:], error[-1:], color=_COLOURS[0], capsize=4)
        else:
            drawn.legend(lines, labels, loc="lower center", ncols=columns, fontsize=12, columnspacing=1)
        if by_day:
            skeleton = "MMMd" if x[-1] - x[0] < 300 else "yMMM"
            days = [format_skeleton(skeleton, date.fromordinal(day), locale=language.get()) for day in ticks]
            axes.set_xticks(ticks, days, fontsize=12)
        else:
            axes.set(xticks=ticks, xlabel=_("Games in the club"))
    return png.getvalue()


def called_over_time(trend: Trend) -> bytes:
    png = io.BytesIO()
    with _picture(png, _("Winners called over time"), 3.2) as drawn:
        axes = _axes(drawn, 0.8, 0.7, 0.4)
        _lines(axes, trend.games, trend.winners_called[:, None])
        axes.axhline(0.5, color="black", linewidth=1, linestyle=":")
        axes.text(trend.games[-1], 0.49, _("coin flip"), ha="right", va="top", fontsize=11)
        axes.set(xlabel=_("Games in the club"), ylim=(min(trend.winners_called.min(), 0.45) - 0.05, 1.02))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return png.getvalue()


def winners_called(shares: dict[str, float], main: str) -> bytes:
    """Draws each method's share as a bar, with that of `main` in colour."""
    png = io.BytesIO()
    with _picture(png, _("Winners called"), _TITLE + _BAR * len(shares) + 0.45) as drawn:
        colours = [_COLOURS[0] if name == main else "#BBBBBB" for name in shares]
        axes = _bars(drawn, list(shares.items()), "{:.0%}".format, colours, 0.45)
        axes.axvline(0.5, color="black", linewidth=1, linestyle=":")
        axes.text(0.5, len(shares) - 0.3, _("coin flip"), ha="center", va="top")
    return png.getvalue()


def agreement(methods: Sequence[str], kendall: Floats, spearman: Floats) -> bytes:
    """Draws a heat map, with Kendall's below the diagonal and Spearman's above it."""
    png, places = io.BytesIO(), range(len(methods))
    values = np.tril(kendall, -1) + np.triu(spearman, 1) + np.diag([np.nan] * len(methods))
    low = min(float(np.nanmin(values)), 0.5)
    with _picture(png, _("How far the methods agree"), 5.6) as drawn:
        axes = _axes(drawn, 1.55, 1.2, _EDGE, 0.75)
        axes.imshow(values, cmap="cividis", vmin=low, vmax=1)
        axes.set_xticks(places, methods, rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(places, methods)
        axes.set_title(_("Below: Kendall. Above: Spearman."), fontsize=11)
        axes.spines[:].set_visible(False)
        for (row, column), value in np.ndenumerate(values):
            if row != column:
                colour = "black" if value > (1 + low) / 2 else "white"
                axes.text(
                    column,
                    row,
                    f"{value:.2f}".replace("0.", "."),
                    ha="center",
                    va="center",
                    color=colour,
                    fontsize=11,
                )
    return png.getvalue()


def _bars(
    drawn: Figure,
    values: Sequence[tuple[str, float]],
    label: Callable[[float], str],
    colours: Sequence[str],
    bottom: float,
) -> Axes:
    """Draws named bars above that margin, the first at the top."""
    row = (drawn.get_figheight() - bottom - _TITLE) / len(values)
    names = [
        drawn.text(0, 1 - (_TITLE + row * (i + 0.5)) / drawn.get_figheight(), short(name, 24), va="center")
        for i, (name, _size) in enumerate(values)
    ]
    for name in names:
        _choose_fonts(name)
    left = _EDGE + max(name.get_window_extent().width for name in names) / drawn.dpi
    for name in names:
        name.set(x=left / _WIDTH, horizontalalignment="right")

    axes, sizes = _axes(drawn, left + _EDGE, bottom, _EDGE), [size for _name, size in values]
    axes.set_axis_off()
    axes.bar_label(
        axes.barh(range(len(sizes)), sizes, color=colours), list(map(label, sizes)), padding=3, fontsize=12
    )
    axes.axvline(0, color=_GREY, linewidth=1)
    low, high = min(*sizes, 0), max(*sizes, 0)
    room = 0.3 * (high - low or 1)
    axes.set(xlim=(low - room * (low < 0), high + room), ylim=(len(sizes) - 0.5, -0.5))
    return axes


def bars(title: str, values: Sequence[tuple[str, float]]) -> bytes:
    png = io.BytesIO()
    with _picture(png, title, _TITLE + _BAR * max(len(values), 2) + _EDGE) as drawn:
        _bars(drawn, values, signed, _COLOURS[:1], _EDGE)
    return png.getvalue()

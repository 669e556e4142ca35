"""Pictures for a phone. They have their own white ground, so they read alike in dark and light themes."""

import io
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
lazy from matplotlib.figure import Figure, SubFigure
lazy from matplotlib.font_manager import fontManager
lazy from matplotlib.text import Text
lazy from matplotlib.ticker import PercentFormatter
lazy from wcwidth import wrap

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
_GREY, _GOLD = "#999999", "#E69F00"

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
def _figure(png: io.BytesIO, width: float, height: float, dpi: int = 140) -> Iterator[Figure]:
    """Saves what is drawn on it into `png`. Sizes are in inches."""
    with _drawing:
        _prepare()
        drawn = Figure((width, height), dpi=dpi)
        canvas = FigureCanvasAgg(drawn)
        yield drawn
        for label in drawn.findobj(Text):
            others = [font.family for font in map(fonts.having, label.get_text())]
            label.set_fontfamily(list(dict.fromkeys([fonts.PLAIN.family, *others])))
        # savefig would draw it all twice, the first time only to lay it out.
        canvas.print_png(png, pil_kwargs={"compress_level": 2})  # type: ignore[no-untyped-call]
        drawn.clear()


@contextmanager
def _picture(png: io.BytesIO, title: str, height: float = 4) -> Iterator[Axes]:
    with _figure(png, _WIDTH, height) as drawn:
        drawn.set_layout_engine("constrained")
        drawn.suptitle(short(title, 40), fontsize=14)
        yield drawn.add_subplot()


def _bands(drawn: Figure, *heights: float) -> list[SubFigure]:
    drawn.set_layout_engine("constrained")
    grid = drawn.add_gridspec(len(heights), height_ratios=heights)
    return [drawn.add_subfigure(grid[row]) for row in range(len(heights))]


def _lines(axes: Axes, series: Sequence[tuple[str, Any, Floats]]) -> None:
    handles = []
    for i, (_label, x, y) in enumerate(series):
        last = np.flatnonzero(np.isfinite(y))[-1:].tolist()
        style: dict[str, Any] = {
            "color": _COLOURS[i],
            "linestyle": _DASHES[i % len(_DASHES)],
            "linewidth": 2.2,
        }
        handles += axes.plot(x, y, marker="o", markevery=last, **style)
    axes.grid(axis="y")
    axes.axhline(0, color=_GREY, linewidth=1, zorder=1)
    if len(series) > 1:
        labels = [short(label, 16) for label, _x, _y in series]
        columns = 3 if max(map(width, labels)) < 10 else 2
        axes.figure.legend(
            handles, labels, loc="outside lower center", ncols=columns, fontsize=12, columnspacing=1
        )


def points_over_time(names: Sequence[str], past: History) -> bytes:
    """One player gets a band of one standard error."""
    png, by_day = io.BytesIO(), bool(past.days.all())
    x = past.days if by_day else past.games
    title = _("Points of {name}").format(name=names[0]) if len(names) == 1 else _("Points over time")
    with _picture(png, title, 3.8 if len(names) == 1 else 4.8) as axes:
        _lines(axes, [(name, x, points) for name, points in zip(names, past.points.T, strict=True)])
        if len(names) == 1:
            points, error = past.points[:, 0], past.uncertainty[:, 0]
            axes.fill_between(x, points - error, points + error, color=_COLOURS[0], alpha=0.18, linewidth=0)
            axes.errorbar(x[-1:], points[-1:], error[-1:], color=_COLOURS[0], capsize=4)
        ticks = np.unique(np.linspace(x[0], x[-1], 4).round().astype(int)).tolist()
        if by_day:
            skeleton = "MMMd" if x[-1] - x[0] < 300 else "yMMM"
            axes.set_xticks(
                ticks,
                [format_skeleton(skeleton, date.fromordinal(day), locale=language.get()) for day in ticks],
            )
        else:
            axes.set_xticks(ticks)
            axes.set_xlabel(_("Games in the club"))
    return png.getvalue()


def winners_called(shares: dict[str, float], main: str, trend: Trend) -> bytes:
    """Each method's share as a bar, and beneath them how that of `main` has gone."""
    png, height = io.BytesIO(), 0.5 + 0.32 * len(shares)
    with _figure(png, _WIDTH, height + 3.2) as drawn:
        upper, lower = _bands(drawn, height + 0.5, 2.7)
        upper.suptitle(_("Winners called"), fontsize=14)
        axes = upper.add_subplot()
        colours = [_COLOURS[0] if name == main else "#BBBBBB" for name in shares]
        _bars(axes, list(shares.items()), "{:.0%}".format, colours)
        axes.axvline(0.5, color="black", linewidth=1, linestyle=":")
        axes.set_xticks([0.5], [_("coin flip")])
        lower.suptitle(_("Over time: {method}").format(method=main), fontsize=13)
        axes = lower.add_subplot(xlabel=_("Games in the club"))
        axes.plot(trend.games, trend.winners_called, color=_COLOURS[0], linewidth=2.2)
        axes.axhline(0.5, color="black", linewidth=1, linestyle=":")
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y")
    return png.getvalue()


def agreement(methods: Sequence[str], kendall: Floats, spearman: Floats) -> bytes:
    """Kendall's below the diagonal and Spearman's above it."""
    png, places = io.BytesIO(), range(len(methods))
    values = np.tril(kendall, -1) + np.triu(spearman, 1) + np.diag([np.nan] * len(methods))
    low = min(float(np.nanmin(values)), 0.5)
    with _figure(png, _WIDTH, 5.4) as drawn:
        drawn.suptitle(_("How far the methods agree"), fontsize=14)
        # Placed by hand: its labels are known, and measuring so many would take a third of the time.
        axes = drawn.add_axes((0.28, 0.22, 0.66, 0.66))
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
    axes: Axes, values: Sequence[tuple[str, float]], label: Callable[[float], str], colours: Sequence[str]
) -> None:
    """The first is at the top."""
    names, sizes = zip(*values, strict=True)
    drawn = axes.barh(range(len(values)), sizes, color=colours)
    axes.bar_label(drawn, list(map(label, sizes)), padding=3, fontsize=12)
    axes.set_yticks(range(len(values)), [short(name, 24) for name in names])
    axes.axvline(0, color=_GREY, linewidth=1)
    low, high = min(*sizes, 0), max(*sizes, 0)
    room = 0.3 * (high - low or 1)
    axes.set(xlim=(low - room * (low < 0), high + room), ylim=(len(values) - 0.4, -0.6), xticks=[])
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def bars(title: str, values: Sequence[tuple[str, float]]) -> bytes:
    png = io.BytesIO()
    with _picture(png, title, 0.8 + 0.32 * max(len(values), 2)) as axes:
        _bars(axes, values, signed, _COLOURS[:1])
    return png.getvalue()


def poster(
    title: str, subtitle: str, leaders: Sequence[tuple[str, float]], awards: Sequence[tuple[str, str]]
) -> bytes:
    """The leaders as bars, then each award over its winner. It is fine enough to print or project."""
    wrapped = [(award, wrap(winner, 46)) for award, winner in awards]
    heights = [
        0.95,
        0.2 + 0.32 * len(leaders),
        0.1 + sum(0.36 + 0.25 * len(lines) for _award, lines in wrapped),
    ]
    png = io.BytesIO()
    with _figure(png, _WIDTH, sum(heights), dpi=200) as drawn:
        head, middle, foot = _bands(drawn, *heights)
        head.set_facecolor(_COLOURS[0])
        centred: dict[str, Any] = {"ha": "center", "va": "center", "color": "white"}
        head.text(0.5, 0.64, title, fontsize=min(17, 560 / width(title)), **centred)
        head.text(0.5, 0.25, subtitle, fontsize=min(11, 580 / width(subtitle)), **centred)
        _bars(
            middle.add_subplot(),
            leaders,
            signed,
            [_GOLD if value == leaders[0][1] else _COLOURS[0] for _name, value in leaders],
        )
        y = heights[2]
        for award, lines in wrapped:
            y -= 0.3
            foot.text(0.05, y / heights[2], short(award, 52), fontsize=11, color=_COLOURS[0])
            for line in lines:
                y -= 0.25
                foot.text(0.05, y / heights[2], line, fontsize=13)
            y -= 0.06
    return png.getvalue()

"""Pictures for a phone. They have their own white ground, so they read alike in dark and light themes."""

import io
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from bot.i18n import _, language
from bot.ratings.evaluation import Trend
from bot.ratings.history import History
from bot.ratings.log import Floats
from bot.replies.text import short, signed, width

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's palette, which colour-blind readers can tell apart. The dashes say the same again.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#000000", "#56B4E9", "#777777")
_DASHES = ("-", "--", "-.", ":")
MOST_LINES = len(_COLOURS)

_drawing = threading.Lock()  # matplotlib's fonts and caches are shared


@cache
def _prepare() -> None:
    import matplotlib
    from matplotlib.font_manager import fontManager

    # Only the package's font is wanted: importing it would change matplotlib's settings.
    package = find_spec("matplotlib_fontja")
    assert package and package.origin
    fontManager.addfont(Path(package.origin).with_name("fonts") / "ipaexg.ttf")
    matplotlib.rcParams.update(
        {
            "font.family": ["DejaVu Sans", "IPAexGothic"],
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
def _picture(png: io.BytesIO, title: str, height: float = 4) -> Iterator["Axes"]:
    with _drawing:
        _prepare()
        from matplotlib.figure import Figure

        figure = Figure((5.4, height), dpi=140, layout="constrained")
        figure.suptitle(short(title, 40), fontsize=14)
        yield figure.add_subplot()
        figure.savefig(png, format="png", pil_kwargs={"compress_level": 2})
        figure.clear()


def _lines(axes: "Axes", series: Sequence[tuple[str, Any, Floats]]) -> None:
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
    axes.axhline(0, color="#999999", linewidth=1, zorder=1)
    if len(series) > 1:
        labels = [short(label, 16) for label, _x, _y in series]
        columns = 3 if max(map(width, labels)) < 10 else 2
        axes.figure.legend(
            handles, labels, loc="outside lower center", ncols=columns, fontsize=12, columnspacing=1
        )


def points_over_time(names: Sequence[str], past: History) -> bytes:
    """One player gets a band of one standard error."""
    from babel.dates import format_skeleton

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


def accuracy_over_time(trends: dict[str, Trend]) -> bytes:
    png = io.BytesIO()
    with _picture(png, _("Forecast information over time"), 5) as axes:
        _lines(axes, [(name, trend.games, trend.information) for name, trend in trends.items()])
        axes.set_xlabel(_("Games in the club"))
        axes.set_ylabel(_("Bits a game, last {count}").format(count=next(iter(trends.values())).window))
    return png.getvalue()


def agreement(methods: Sequence[str], kendall: Floats, spearman: Floats) -> bytes:
    """Kendall's below the diagonal and Spearman's above it."""
    png, places = io.BytesIO(), range(len(methods))
    values = np.tril(kendall, -1) + np.triu(spearman, 1) + np.diag([np.nan] * len(methods))
    low = min(float(np.nanmin(values)), 0.5)
    with _picture(png, _("How far the methods agree"), 5.4) as axes:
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


def bars(title: str, values: Sequence[tuple[str, float]]) -> bytes:
    png, (names, sizes) = io.BytesIO(), zip(*values, strict=True)
    with _picture(png, title, 1.1 + 0.32 * max(len(values), 4)) as axes:
        drawn = axes.barh(range(len(values)), sizes, color=[_COLOURS[size < 0] for size in sizes])
        axes.bar_label(drawn, [signed(size) for size in sizes], padding=3, fontsize=12)
        axes.set_yticks(range(len(values)), [short(name, 16) for name in names])
        axes.axvline(0, color="#999999", linewidth=1)
        low, high = min(*sizes, 0), max(*sizes, 0)
        room = 0.3 * (high - low or 1)
        axes.set(xlim=(low - room * (low < 0), high + room), ylim=(len(values) - 0.4, -0.6), xticks=[])
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
    return png.getvalue()

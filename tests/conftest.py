from types import SimpleNamespace

import pytest
import simcord
from hypothesis import settings

from tests.hall import Hall

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")
# simcord looks only every 50 ms whether a timer has finished, which is most of what a test would take.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """No test may reach the developer's token, database or time zone."""
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("EVENCOURT_DB", str(tmp_path / "club.db"))
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def hall(tmp_path, caplog):
    async with Hall.open(tmp_path / "club.db") as opened:
        yield opened
    failures = [record for record in caplog.get_records("call") if record.exc_info]
    assert opened.expects_failure or not failures, failures[0].exc_text


@pytest.fixture
def pictures(monkeypatch):
    """What each picture showed: its words from the top down, and its axes' lines and bars."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.text import Text

    from bot.replies.canvas import WIDTH, Canvas

    seen, save = [], FigureCanvasAgg.print_png

    def saving(canvas, *arguments, **options):
        save(canvas, *arguments, **options)
        figure = canvas.figure
        labels = [label for label in figure.findobj(Text) if label.get_visible() and label.get_text()]
        labels.sort(key=lambda label: -label.get_window_extent().y0)
        upright = [not axes.yaxis_inverted() for axes in figure.axes if not axes.patches]
        seen.append(
            SimpleNamespace(
                words=[label.get_text() for label in labels],
                cut_off=[
                    label.get_text()
                    for label in labels
                    if not 0 <= label.get_window_extent().x0 < label.get_window_extent().x1 <= figure.bbox.x1
                ],
                fonts={label.get_text(): label.get_fontfamily() for label in labels},
                lines=[
                    line.get_xydata().tolist() for axes in figure.axes for line in axes.lines if all(upright)
                ],
                scales=[image.get_clim() for axes in figure.axes for image in axes.images],
                bars=[bar.get_width() for axes in figure.axes for bar in axes.patches],
            )
        )

    def painting(page, height):
        runs = sorted(page._runs, key=lambda run: run[1])
        cut_off = [run for x, _y, run, _colour, font in runs if not 0 <= x <= WIDTH - font.getlength(run)]
        seen.append(SimpleNamespace(words=[run[2] for run in runs], cut_off=cut_off, png=paint(page, height)))
        return seen[-1].png

    paint = Canvas.png
    monkeypatch.setattr(Canvas, "png", painting)
    monkeypatch.setattr(FigureCanvasAgg, "print_png", saving)
    return seen

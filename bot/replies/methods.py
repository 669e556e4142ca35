"""Judging and comparing the rating methods, in plain words."""

from collections.abc import Sequence
from itertools import combinations

from bot.club.record import Record
from bot.i18n import _
from bot.ratings.compare import Comparison, Curve
from bot.ratings.methods import Evaluation
from bot.replies import charts, text
from bot.replies.reply import File

_DISPUTES_SHOWN = 3


def evaluation(found: Sequence[Evaluation], official: str) -> str:
    """Calibration is for the `official` method, or else the first."""
    main = next((each for each in found if each.method.name == official), found[0])
    accuracy = main.accuracy
    rows = [
        (
            each.method.name,
            f"{each.accuracy.information:.3f}",
            f"{each.accuracy.winners_called:.0%}",
            f"{each.accuracy.margin_error:.1f}",
            str(each.accuracy.reliable_after or "-"),
        )
        for each in sorted(found, key=lambda each: -each.accuracy.information)
    ]
    out = [
        f"**{_('Forecasts of {games}, each from earlier games only').format(games=text.games(accuracy.games))}**"
    ]
    if accuracy.too_few_games:
        out.append(_("There is too little to judge: these figures are mostly luck."))
    elif all(each.accuracy.too_little for each in found):
        out.append(
            _("There is too little to judge: no method can yet be told from luck. The players may be equal.")
        )
    out += [
        text.table([(_("Method"), _("Info"), _("Right"), _("Error"), _("After")), *rows]),
        text.small(
            _("Info: information in bits a game. 0 is a coin flip, and 1 is always being sure and right."),
            _("Right: winners called."),
            _(
                "Error: points by which the margin was missed. Always saying “level” misses by {error:.1f}."
            ).format(error=accuracy.level_error),
            _("After: games needed to become reliably better than luck."),
        ),
    ]
    if accuracy.calibration:
        fifths = [
            (f"{fifth.stated:.0%}", f"{fifth.won:.0%}", str(fifth.games)) for fifth in accuracy.calibration
        ]
        out += [
            _("Calibration of {method}: did favourites win as often as it said?").format(
                method=main.method.name
            ),
            text.table([(_("Said"), _("Won"), _("Games")), *fifths]),
        ]
    return text.lines(*out)


def accuracy_chart(found: Sequence[Evaluation]) -> File | None:
    if len(found[0].accuracy.trend.games) < 2:
        return None
    best = max(found, key=lambda each: each.accuracy.information).method.name
    alt = _("A line chart of each method's forecast information over time. The best overall is {method}.")
    png = charts.accuracy_over_time({each.method.name: each.accuracy.trend for each in found})
    return File("accuracy.png", png, alt.format(method=best))


def comparison(record: Record, found: Comparison) -> tuple[str, File]:
    pairs = sorted(combinations(range(len(found.methods)), 2), key=lambda pair: -found.kendall[pair])
    summary = [
        line.format(
            one=found.methods[i],
            other=found.methods[j],
            kendall=found.kendall[i, j],
            spearman=found.spearman[i, j],
        )
        for line, (i, j) in (
            (_("Most alike: {one} and {other} (Kendall {kendall:.2f}, Spearman {spearman:.2f})"), pairs[0]),
            (_("Least alike: {one} and {other} (Kendall {kendall:.2f}, Spearman {spearman:.2f})"), pairs[-1]),
        )
    ]
    disputes = [
        _("{name}: position {best} by {best_by}, {worst} by {worst_by}").format(
            name=text.escape(record.name(int(record.rated_ids[dispute.player]))), **vars(dispute)
        )
        for dispute in found.disputes[:_DISPUTES_SHOWN]
    ]
    words = text.lines(
        f"**{_('How far the methods agree')}**",
        *summary,
        f"**{_('They disagree most on')}**" if disputes else _("They all put the players in the same order."),
        *disputes,
        text.small(_("1 is the same order, and 0 is no relation. `!evaluate` shows which predicts best.")),
    )
    alt = text.lines(_("A heat map of the rank correlations between the methods."), *summary)
    return words, File("agreement.png", charts.agreement(found.methods, found.kendall, found.spearman), alt)


def learning(curves: Sequence[Curve]) -> list[Sequence[str]]:
    """Rows of Kendall's tau with the truth: a row a number of games, a column a method."""
    rows: list[Sequence[str]] = [[_("Games"), *(curve.method for curve in curves)]]
    rows += [
        [str(games), *(f"{curve.kendall[i]:.2f}" for curve in curves)]
        for i, games in enumerate(curves[0].games)
    ]
    return [*rows, [_("To 0.7"), *(str(curve.games_needed or "-") for curve in curves)]]

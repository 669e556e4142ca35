"""Judging and comparing the rating methods, in plain words."""

from collections.abc import Sequence
from itertools import combinations
from statistics import median

from bot.club.record import Record
from bot.i18n import N_, _
from bot.ratings.compare import Comparison, Curve
from bot.ratings.methods import Evaluation
from bot.replies import charts, text
from bot.replies.reply import File

_DISPUTES_SHOWN = 3
# By the median of Kendall's tau.
_AGREEMENT = (
    (0.6, N_("The methods largely agree.")),
    (0.3, N_("The methods partly agree.")),
    (-1, N_("The methods disagree: the games are too few, or the players too even.")),
)


def _label(method: str, official: str | None) -> str:
    return _("club's table") if method == official else _(method)


def _main(found: Sequence[Evaluation], official: str | None) -> Evaluation:
    return next((each for each in found if each.method.name == official), found[0])


def _verdict(found: Sequence[Evaluation], official: str) -> str:
    main = _main(found, official)
    if main.accuracy.too_few_games:
        return _("There is too little to judge: these figures are mostly luck.")
    if all(each.accuracy.too_little for each in found):
        return _(
            "There is too little to judge: no method can yet be told from luck. The players may be equal."
        )
    share, others = main.accuracy.winners_called, [each for each in found if each is not main]
    if not others:
        said = _("The club's table calls {share:.0%} of winners.")
        if main.method.name != official:
            said = _("{method} calls {share:.0%} of winners.")
        return said.format(method=_(main.method.name), share=share)
    rival = max(others, key=lambda each: each.accuracy.winners_called)
    best = rival.accuracy.winners_called
    if round(share, 2) > round(best, 2):
        said = _("The club's table calls {share:.0%} of winners, better than any other method here.")
    elif best - share < 0.5 / main.accuracy.decided**0.5:  # one standard error
        said = _("The club's table calls {share:.0%} of winners. No other method here is clearly better.")
    else:
        said = _("The club's table calls {share:.0%} of winners. {method} does better here, with {best:.0%}.")
    return said.format(share=share, method=_(rival.method.name), best=best)


def evaluation(found: Sequence[Evaluation], official: str) -> str:
    """Words the methods' accuracy, with the calibration of the `official` one, or else of the first."""
    main = _main(found, official)
    accuracy = main.accuracy
    rows = [
        (
            _(each.method.name) + "*" * (each.method.name == official),
            f"{each.accuracy.winners_called:.0%}",
            f"{each.accuracy.information:.3f}",
            f"{each.accuracy.margin_error:.1f}" if accuracy.scored else "-",
            str(each.accuracy.reliable_after or "-"),
        )
        for each in sorted(found, key=lambda each: -each.accuracy.winners_called)
    ]
    error = _("Error: points by which the margin was missed; “level” every time misses by {error:.1f}.")
    out = [
        f"**{_verdict(found, official)}**",
        _("All time: {games}, each forecast from earlier games only.").format(
            games=text.games(accuracy.games)
        ),
        text.table([(_("Method"), _("Right"), _("Info"), _("Error"), _("After")), *rows]),
        text.small(
            text.escape(_("* is the club's table.")) if main.method.name == official else None,
            _("Info: bits a game, where a coin flip is 0 and certainty is 1."),
            error.format(error=accuracy.level_error) if accuracy.scored else None,
            _("After: games needed to become reliably better than luck."),
        ),
    ]
    if accuracy.calibration and not accuracy.too_few_games:
        fifths = [
            (f"{fifth.stated:.0%}", f"{fifth.won:.0%}", str(fifth.games)) for fifth in accuracy.calibration
        ]
        out += [
            _("Calibration of {method}: did favourites win as often as it said?").format(
                method=_(main.method.name)
            ),
            text.table([(_("Said"), _("Won"), _("Games")), *fifths], name_column=None),
        ]
    return text.lines(*out)


def accuracy_chart(found: Sequence[Evaluation], official: str | None = None) -> File | None:
    main = _main(found, official)
    if len(main.accuracy.trend.games) < 2:
        return None
    shares = {_label(each.method.name, official): each.accuracy.winners_called for each in found}
    shares = dict(sorted(shares.items(), key=lambda entry: -entry[1]))
    alt = _("A bar chart. {title}: {values}").format(
        title=_("Winners called"), values=", ".join(f"{name} {share:.0%}" for name, share in shares.items())
    )
    png = charts.winners_called(shares, _label(main.method.name, official), main.accuracy.trend)
    return File("accuracy.png", png, alt)


def comparison(record: Record, found: Comparison) -> tuple[str, File]:
    official, top = record.settings.method, record.settings.top
    names = [_label(method, official) for method in found.methods]
    pairs = sorted(combinations(range(len(names)), 2), key=lambda pair: -found.kendall[pair])
    usual = median(found.kendall[pair] for pair in pairs)
    verdict = next(_(said) for least, said in _AGREEMENT if usual >= least)
    extremes = [
        line.format(one=names[i], other=names[j], kendall=found.kendall[i, j], spearman=found.spearman[i, j])
        for line, (i, j) in (
            (_("Most alike: {one} and {other} (Kendall {kendall:.2f}, Spearman {spearman:.2f})"), pairs[0]),
            (_("Least alike: {one} and {other} (Kendall {kendall:.2f}, Spearman {spearman:.2f})"), pairs[-1]),
        )
    ]
    disputes = [
        _("{name}: position {best} by {best_by}, {worst} by {worst_by}").format(
            name=text.escape(record.name(int(record.rated_ids[dispute.player]))),
            best=dispute.best,
            worst=dispute.worst,
            best_by=_label(dispute.best_by, official),
            worst_by=_label(dispute.worst_by, official),
        )
        for dispute in found.disputes
        if not top or dispute.worst <= top
    ][:_DISPUTES_SHOWN]
    same = _("Two of them usually put {share:.0%} of pairs of players in the same order, over all games.")
    words = text.lines(
        f"**{verdict}**",
        same.format(share=(1 + usual) / 2)
        if found.disputes
        else _("They all put the players in the same order."),
        f"**{_('They disagree most on')}**" if disputes else None,
        *disputes,
        text.small(
            *extremes, _("1 is the same order, and 0 is no relation. `!evaluate` shows which predicts best.")
        ),
    )
    alt = text.lines(_("A heat map of the rank correlations between the methods."), *extremes)
    return words, File("agreement.png", charts.agreement(names, found.kendall, found.spearman), alt)


def learning(curves: Sequence[Curve]) -> list[Sequence[str]]:
    """Rows of Kendall's tau with the truth: a row a number of games, a column a method."""
    rows: list[Sequence[str]] = [[_("Games"), *(curve.method for curve in curves)]]
    rows += [
        [str(games), *(f"{curve.kendall[i]:.2f}" for curve in curves)]
        for i, games in enumerate(curves[0].games)
    ]
    return [*rows, [_("To 0.7"), *(str(curve.games_needed or "-") for curve in curves)]]

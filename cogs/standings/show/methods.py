"""How good a method's forecasts were: first in plain words, then in figures."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.club.standings.actions import Evaluate
from bot.i18n import _
from bot.ratings.compare import Curve
from bot.ratings.evaluation import Accuracy
from bot.ratings.methods import Evaluation, Method
from bot.replies import charts, text
from bot.replies.reply import Button, File, Reply


def label(method: str, official: str | None) -> str:
    return _("club's table") if method == official else _(method)


def glossary(methods: Iterable[Method]) -> str:
    """Says in small print what each of these methods measures."""
    line = _("{method}: {measures}")
    return text.small(*(line.format(method=_(each.name), measures=_(each.measures)) for each in methods))


def _main(found: Sequence[Evaluation], official: str | None) -> Evaluation:
    return next((each for each in found if each.method.name == official), found[0])


def _verdict(main: Evaluation, official: str) -> str:
    if main.accuracy.too_few_games:
        return _("There is too little to judge: so few games are mostly luck.")
    if main.accuracy.too_little:
        return _(
            "There is too little to judge: the forecasts cannot yet be told from luck. The players may be equal."
        )
    said = (
        _("The club's table calls {share:.0%} of winners.")
        if main.method.name == official
        else _("{method} calls {share:.0%} of winners.")
    )
    return said.format(method=_(main.method.name), share=main.accuracy.winners_called)


def _scope(accuracy: Accuracy) -> str:
    said = _("All time: {games}, each forecast from earlier games only.")
    return said.format(games=text.games(accuracy.games))


def how_good(found: Evaluation, official: str, asked: Evaluate) -> Reply:
    """Tells a member how far to trust one method's forecasts."""
    accuracy, out, picture = found.accuracy, [f"**{_verdict(found, official)}**"], None
    if not accuracy.too_little:
        surest, errors = (
            accuracy.calibration[-1],
            _("It misses a game's margin by {error:.1f} points on average."),
        )
        favourites = _("It gave its clearest favourites a chance of {stated:.0%}, and they won {won:.0%}.")
        out += [
            _("A coin would call half, and in an even game nothing can do better."),
            errors.format(error=accuracy.margin_error) if accuracy.scored else "",
            favourites.format(stated=surest.stated, won=surest.won),
        ]
    if not accuracy.too_little and len(accuracy.trend.games) > 1:
        alt = _("A line chart of winners called over time. Lately: {share:.0%}")
        png = charts.called_over_time(accuracy.trend)
        picture = File("called.png", png, alt.format(share=accuracy.trend.winners_called[-1]))
    out += [text.small(_scope(accuracy)), glossary([found.method] if asked.method else [])]
    more = _("Show the figures") if asked.method else _("Figures and other methods")
    return Reply(text.lines(*out), [Button(more, replace(asked, figures=True))], picture)


def _rivalry(main: Evaluation, found: Sequence[Evaluation]) -> str | None:
    """Says which method calls most winners, where that is beyond luck."""
    others = [each for each in found if each is not main]
    if not others or main.accuracy.too_few_games:
        return None
    if better := [each for each in others if each.accuracy.beats(main.accuracy, len(others))]:
        best = max(better, key=lambda each: each.accuracy.winners_called)
        said = _("{method} does better here, with {best:.0%}.")
        return said.format(method=_(best.method.name), best=best.accuracy.winners_called)
    if all(main.accuracy.beats(each.accuracy, len(others)) for each in others):
        return _("That is clearly better than any other method here.")
    return _("No other method here is clearly better.")


def evaluation(found: Sequence[Evaluation], official: str) -> str:
    """Gives the methods' figures, with the calibration of the `official` one, or else of the first."""
    main = _main(found, official)
    accuracy, ranked = main.accuracy, sorted(found, key=lambda each: -each.accuracy.winners_called)
    rows = [
        (
            _(each.method.name) + "*" * (each.method.name == official),
            f"{each.accuracy.winners_called:.0%}",
            f"{each.accuracy.information:.3f}",
            f"{each.accuracy.margin_error:.1f}" if accuracy.scored else "-",
        )
        for each in ranked
    ]
    error = _("Error: points by which the margin was missed; “level” every time misses by {error:.1f}.")
    out = [
        f"**{_verdict(main, official)}**",
        _rivalry(main, found),
        _scope(accuracy),
        text.table([(_("Method"), _("Right"), _("Info"), _("Error")), *rows]),
        text.small(
            text.escape(_("* is the club's table.")) if main.method.name == official else None,
            _(
                "Info: credit for being sure and right, less that for sure and wrong. A coin gets 0, and perfection 1."
            ),
            error.format(error=accuracy.level_error) if accuracy.scored else None,
        ),
        glossary(each.method for each in ranked),
    ]
    name = _(main.method.name)
    if not accuracy.too_little:
        said = _("{method} has been reliably better than luck since game {game:,}.")
        out.append(said.format(method=name, game=accuracy.reliable_after))
    if not accuracy.too_few_games:
        fifths = [(f"{each.stated:.0%}", f"{each.won:.0%}", str(each.games)) for each in accuracy.calibration]
        out += [
            _("Did favourites win as often as {method} said?").format(method=name),
            text.table([(_("Said"), _("Won"), _("Games")), *fifths], name_column=None),
        ]
    return text.lines(*out)


def accuracy_chart(found: Sequence[Evaluation], official: str | None = None) -> File | None:
    if found[0].accuracy.too_few_games:
        return None
    shares = {label(each.method.name, official): each.accuracy.winners_called for each in found}
    shares = dict(sorted(shares.items(), key=lambda entry: -entry[1]))
    alt = _("A bar chart. {title}: {values}").format(
        title=_("Winners called"), values=", ".join(f"{name} {share:.0%}" for name, share in shares.items())
    )
    png = charts.winners_called(shares, label(_main(found, official).method.name, official))
    return File("accuracy.png", png, alt)


def learning(curves: Sequence[Curve]) -> list[Sequence[str]]:
    """Rows of Kendall's tau with the truth: a row a number of games, a column a method."""
    rows: list[Sequence[str]] = [[_("Games"), *(curve.method for curve in curves)]]
    rows += [
        [str(games), *(f"{curve.kendall[i]:.2f}" for curve in curves)]
        for i, games in enumerate(curves[0].games)
    ]
    return [*rows, [_("To 0.7"), *(str(curve.games_needed or "-") for curve in curves)]]

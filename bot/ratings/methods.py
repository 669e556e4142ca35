"""Every rating method behind one interface. A new one is a module with a `history`, and a line in METHODS."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from bot.errors import UserError
from bot.games.names import tidy
from bot.i18n import LANGUAGES, N_, _, catalogue
from bot.ratings import adaptive, classic, colley, elo, massey, pagerank, regression
from bot.ratings.blend import COMBININGS, SCALINGS, Blend
from bot.ratings.evaluation import Accuracy, judge
from bot.ratings.fit import Fit, Forecasts, Progress
from bot.ratings.log import Floats, Log
from bot.ratings.replay import History, Replay, gaps
from bot.ratings.scaling import z_score

# A table is wanted at once, so its blend weights come from a coarser replay than an evaluation makes.
_TABLE_REFITS = 16


@dataclass(frozen=True)
class Method:
    name: str  # as `find` accepts it, and to pass through `_`
    measures: str  # one line, to pass through `_`
    decimals: int
    rate: Callable[[Log], Floats]  # higher is better; the value of a player with no games means nothing
    forecast: Callable[[Replay, Progress | None], tuple[Floats, Floats]]
    fit: Callable[[Log], Fit] | None = None  # for those that can drive a table, predictions and pairings

    def rolling(self, log: Log, progress: Progress | None = None) -> tuple[Floats, Floats]:
        """Side A's expected margin and win chance in every game, from the games before it."""
        return self.forecast(Replay(log), progress)


def _official(
    name: str,
    measures: str,
    points: Callable[[Log], Floats],
    fit: Callable[[Log], Fit],
    rolling: Callable[[Log, Progress | None], Forecasts],
) -> Method:
    def forecast(replay: Replay, progress: Progress | None) -> tuple[Floats, Floats]:
        forecasts = rolling(replay.log, progress)
        return forecasts.margins, forecasts.chances()

    return Method(name, measures, 1, lambda log: _settled(points(log)), forecast, fit)


def _view(name: str, measures: str, decimals: int, history: History, refits: int = 0) -> Method:
    def rate(log: Log) -> Floats:
        return _settled(Replay(log, refits).table(history))

    return Method(name, measures, decimals, rate, partial(_forecast, history))


def _blend(blend: Blend) -> Method:
    name = N_("blend") if blend == Blend() else f"blend {blend.scaling} {blend.combining}"
    measures = N_("Classic, Elo, Colley and PageRank combined, in standard deviations from the average.")
    return _view(name, measures, 2, blend, _TABLE_REFITS if blend.learns else 0)


def _settled(ratings: Floats) -> Floats:
    """Rounds away the solver's errors, so that equal records tie exactly."""
    return ratings.round(6) + 0.0


def _forecast(history: History, replay: Replay, progress: Progress | None) -> tuple[Floats, Floats]:
    log = replay.log
    seen, earlier, done = np.zeros(len(log)), np.zeros(0), 0
    for stretch, ratings in zip(replay.stretches, replay.follow(history), strict=True):
        seen[done : done + len(stretch)] = gaps(stretch, earlier)
        done, earlier = done + len(stretch), z_score(ratings)
        if progress:
            progress(done, len(log))
    leads, chances = regression.forecasts(seen, log.margins / log.length)
    return leads * log.length, chances


METHODS = {
    method.name: method
    for method in (
        _official(
            N_("adaptive"),
            N_("Points added to a side's margin, with recent games counting more."),
            lambda log: adaptive.fit(log).points,
            adaptive.fit,
            adaptive.rolling,
        ),
        _official(
            N_("classic"),
            N_("Points added to a side's margin, with every game counting the same."),
            classic.points,
            classic.fit,
            classic.rolling,
        ),
        _view(
            N_("offence"), N_("Points a side gains by this player, against the average."), 1, massey.offence
        ),
        _view(
            N_("defence"), N_("Points this player denies opponents, against the average."), 1, massey.defence
        ),
        _view(
            N_("elo"), N_("Wins, game by game: an upset counts more. The average is 1500."), 0, elo.history
        ),
        _view(N_("colley"), N_("Share of wins, allowing for partners and opponents."), 3, colley.history),
        _view(
            N_("pagerank"), N_("Percentage of the votes when losers vote for winners."), 2, pagerank.history
        ),
        _blend(Blend()),
    )
}
BLENDS = tuple(_blend(Blend(scaling, combining)) for scaling in SCALINGS for combining in COMBININGS)

_SPELLINGS = {
    "massey": "classic",
    "offense|攻撃力?": "offence",
    "defense|守備力?": "defence",
    r"page\W*rank(?: voting)?|voting": "pagerank",
    r"z(?:\W*scores?)?": "z-score",
    r"box\W*cox": "box-cox",
    r"yeo\W*johnson": "yeo-johnson",
    r"weighted(?:\W*(?:mean|average))?": "weighted",
    "average": "mean",
    r"logistic(?: regression)?|wins": "logistic",
    r"margins?(?: regression)?|regression": "margins",
}


def _named(words: str) -> set[str]:
    """The words in their usual spelling, whichever language they were in."""
    text = tidy(words).casefold().replace(",", " ")
    for spelling, word in _SPELLINGS.items():
        text = re.sub(rf"(?<!\S)(?:{spelling})(?!\S)", word, text)
    languages = LANGUAGES[:1] if text.isascii() else LANGUAGES  # a catalogue is slow to load
    usual = {catalogue(code).gettext(name): name for code in languages for name in METHODS}
    return {usual.get(word, word) for word in text.split()}


def is_meant(words: str) -> bool:
    return not _named(words).isdisjoint(METHODS)


def find(words: str) -> Method:
    """The method that a user names. `blend` may come with a scaling and a way of combining, in any order."""
    named = _named(words)
    if len(named) == 1 and (name := min(named)) in METHODS:
        return METHODS[name]
    if "blend" not in named:
        message = _("“{words}” is not a rating method. Choose from {methods}.")
        raise UserError(message.format(words=tidy(words)[:40], methods=", ".join(map(_, METHODS))))
    scalings, combinings = named.intersection(SCALINGS), named.intersection(COMBININGS)
    if len(scalings) > 1 or len(combinings) > 1 or named != {"blend", *scalings, *combinings}:
        message = _("A blend takes one scaling ({scalings}) and one way of combining ({combinings}).")
        raise UserError(message.format(scalings=", ".join(SCALINGS), combinings=", ".join(COMBININGS)))
    return _blend(Blend(min(scalings, default=Blend.scaling), min(combinings, default=Blend.combining)))


@dataclass(frozen=True, eq=False)
class Evaluation:
    """One method's rolling forecasts for side A, and how good they were."""

    method: Method
    margins: Floats
    chances: Floats
    accuracy: Accuracy


def evaluate(log: Log, methods: Sequence[Method], progress: Progress | None = None) -> list[Evaluation]:
    replay = Replay(log)
    evaluations: list[Evaluation] = []

    def overall(done: int, total: int) -> None:
        if progress:
            progress(len(evaluations) * len(log) + done * len(log) // max(total, 1), len(methods) * len(log))

    for method in methods:
        margins, chances = method.forecast(replay, overall)
        accuracy = judge(log.margins, margins, chances, log.scored)
        evaluations.append(Evaluation(method, margins, chances, accuracy))
    return evaluations

"""Each entry's chance of the title: the rest of the competition, played many times from the ratings.

Each run draws the players' true points from the ratings' own uncertainty, so a newcomer is a wild card.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.club.record.brackets import Place
from bot.club.record.competition import Competition
from bot.club.record.events import games_won
from bot.club.record.matches import Match, starts_for
from bot.club.record.sums import counted_seats
from bot.club.record.tables import PoolTable
from bot.draws import rallies, tables
from bot.draws.bracket import BYE
from bot.draws.costs import Floats, Ints
from bot.ratings.fit import Fit

RUNS = 4000  # a standard error of under one percentage point


def title_chances(
    competition: Competition, fit: Fit, index: Callable[[int], int], length: int
) -> dict[int, float]:
    """Gives each seed its chance of the title, or of its box. `index` finds a player in the fit."""
    rng = np.random.default_rng(0)
    sides = [[], *(list(map(index, team.players)) for team in competition.teams.values())]
    roots = np.array([fit.root[side].sum(0) for side in sides])
    means, own = np.array([(fit.points[side].sum(), fit.novelty[side].sum()) for side in sides]).T
    values, vectors = np.linalg.eigh(roots @ roots.T + np.diag(own))
    points = means[:, None] + vectors * np.sqrt(values.clip(0)) @ rng.standard_normal((len(sides), RUNS))
    factor = fit.singles_factor if competition.event.singles else 1
    return simulate(competition, points * factor / length, rallies.form(fit.noise, length), rng)


def simulate(
    competition: Competition, strengths: Floats, wobble: float, rng: np.random.Generator
) -> dict[int, float]:
    """`strengths` are shares of a game, with a row for each seed from 0 and a column for each run."""
    runs = _Runs(competition, strengths, wobble, rng)
    orders = [runs.order(table) for table in competition.tables]
    winners = [runs.champion(orders)] if competition.knockout else [order[:, :1].ravel() for order in orders]
    titles = np.bincount(np.concatenate(winners), minlength=len(strengths)) / strengths.shape[1]
    return {seed: float(titles[seed]) for seed in competition.teams}


class _Runs:
    def __init__(
        self, competition: Competition, strengths: Floats, wobble: float, rng: np.random.Generator
    ) -> None:
        self.competition, self.strengths, self.wobble, self.rng = competition, strengths, wobble, rng
        self.each = np.arange(strengths.shape[1])
        teams = competition.teams.values()
        self.at_the_draw = np.array([0, *(team.points for team in teams)])
        self.gone = np.array([True, *(team.gone for team in teams)])

    def _play(self, match: Match, margins: Floats, starts: Ints) -> rallies.Outcomes:
        fixture, so_far = match.fixture, games_won(match.games)
        if fixture.total:
            today = (margins + self.wobble * self.rng.standard_normal(len(margins))).clip(-1, 1)
            ours = self.rng.binomial(fixture.format.target, 0.5 + today / (4 - 2 * np.abs(today)))
            points = np.array([ours, fixture.format.target - ours])
            games = (points > points[::-1]).astype(np.int64)
            return rallies.Outcomes(games[0] > 0, games, points)
        a, b = (max(fixture.best_of // 2 + 1, min(so_far) + 1) - won for won in so_far)
        return rallies.play(margins, starts, fixture.format, (max(a, 0), max(b, 0)), self.wobble, self.rng)

    def _known(self, match: Match) -> rallies.Outcomes:
        """A match whose sides are the same in every run."""
        a, b = np.reshape([seed or BYE for seed in match.seeds], (2, -1))
        starts = np.array([[match.fixture.start_a], [match.fixture.start_b]])
        return self._play(match, self.strengths[a].sum(0) - self.strengths[b].sum(0), starts)

    def order(self, table: PoolTable) -> Ints:
        """Seeds, with a row for each run."""
        sums, runs, index = table.sums, len(self.each), {seed: i for i, seed in enumerate(table.sums.seeds)}
        if table.finished:
            return np.tile(np.array(table.order, np.int64), (runs, 1))
        turns, won, games, scored, conceded = (
            np.tile(each, (runs, 1))
            for each in (sums.played, sums.won, sums.games, sums.scored, sums.conceded)
        )
        event = self.competition.event
        americano = event.kind == "americano"
        beat: NDArray[Any] = sums.beat if americano else np.tile(sums.beat.astype(np.int8), (runs, 1, 1))
        for match, seats in zip(table.matches, counted_seats(event, table.matches, sums.seeds), strict=True):
            if match.settled:
                continue
            played, places = self._known(match), [index.get(seed or BYE, 0) for seed in match.seeds]
            tally = played.games + np.array(games_won(match.games))[:, None]
            points = played.points + np.array(match.scores, np.int64).reshape(-1, 2).sum(0)[:, None]
            for seat in seats:
                us, i = 2 * seat // len(places), places[seat]
                turns[:, i] += 1
                won[:, i] += tally[us] > tally[1 - us]
                games[:, i] += tally[us] - tally[1 - us]
                scored[:, i] += points[us]
                conceded[:, i] += points[1 - us]
                if not americano:
                    beat[:, i, places[1 - us]] += played.won != us
        ended = replace(sums, beat=beat, played=turns, won=won, games=games, scored=scored, conceded=conceded)
        return np.asarray(np.take(sums.seeds, tables.order(ended.keys(event), np.arange(len(sums.seeds)))))

    def champion(self, orders: Sequence[Ints]) -> Ints:
        main = self.competition.brackets["main"]
        through = {line: np.full(len(self.each), seed or BYE) for line, seed in main.lines.items()}
        for line, place in main.sources.items():
            assert isinstance(place, Place)
            if main.lines[line] is None and place.position <= orders[place.group - 1].shape[1]:
                through[line] = orders[place.group - 1][:, place.position - 1]
        for node in range(len(main.lines) - 1, 0, -1):
            a, b, match = through[2 * node], through[2 * node + 1], main.matches.get(node)
            if not match:
                through[node] = a
            elif match.winner is not None:
                through[node] = np.full(len(self.each), main.onward[node])
            elif match.state in ("open", "unconfirmed"):
                through[node] = np.where(self._known(match).won, *(seed or BYE for seed in match.seeds))
            else:
                margins = self.strengths[a, self.each] - self.strengths[b, self.each]
                won = self._play(replace(match, games=()), margins, self._starts(match, a, b)).won
                through[node] = np.where(self.gone[b] & (a != BYE) | won & ~self.gone[a], a, b)
        return through[1]

    def _starts(self, match: Match, a: Ints, b: Ints) -> Ints:
        if not self.competition.event.handicaps:
            return np.zeros((2, 1), np.int64)
        format = match.fixture.format
        tenths = np.rint((self.at_the_draw[a] - self.at_the_draw[b]) * format.target * 10)
        gaps, which = np.unique(tenths / format.target / 10, return_inverse=True)
        return np.array([starts_for(gap, format) for gap in gaps.tolist()], np.int64).take(which, axis=0).T

"""Predictions, handicaps and one-off line-ups."""

import re
from collections.abc import Sequence

from bot.club.pairs import Group
from bot.club.record import Rated
from bot.draws.lineup import Lineup
from bot.games.handicap import head_start, minus_start
from bot.i18n import _
from bot.replies import night, text
from bot.replies.reply import Reply

Side = Sequence[int]


def versus(rated: Rated, a: Side, b: Side) -> str:
    return _("{a} vs {b}").format(a=text.side(rated.record, a), b=text.side(rated.record, b))


def _cautions(rated: Rated, players: Side, comparable: bool) -> str:
    thin = [player for player in players if rated.provisional(player)]
    return text.small(
        _("Provisional, with few games: {names}").format(names=text.players(rated.record, thin))
        if thin
        else None,
        None if comparable else _("A guess: the games so far cannot compare these sides yet."),
    )


def prediction(rated: Rated, a: Side, b: Side) -> Reply:
    record, forecast = rated.record, rated.forecast(a, b)
    favourite, chance = (a, forecast.chance) if forecast.chance >= 0.5 else (b, 1 - forecast.chance)
    score = _("Expected: **{score}**").format(score=text.expected(forecast.margin, record.settings.format))
    odds = _("Win chance: {chance} for {side}").format(
        chance=text.percent(chance), side=text.side(record, favourite)
    )
    margin = _("Margin {margin} ± {spread:.1f}").format(
        margin=text.signed(forecast.margin), spread=forecast.spread
    )
    cautions = _cautions(rated, [*a, *b], forecast.comparable)
    return Reply(text.lines(f"**{versus(rated, a, b)}**", score, odds, text.small(margin), cautions))


def handicap(rated: Rated, a: Side, b: Side) -> Reply:
    record, format, forecast = rated.record, rated.record.settings.format, rated.forecast(a, b)
    start = head_start(forecast.margin, format)
    stronger, weaker = (a, b) if forecast.margin >= 0 else (b, a)
    sums: list[Sequence[str] | str] = []
    for *first, last in stronger, weaker:
        total = text.signed(rated.total([*first, last]))
        sums += [(record.name(player), text.signed(rated.points(player)), "") for player in first]
        sums.append(
            (record.name(last), text.signed(rated.points(last)), f"= {total}")
            if first
            else (record.name(last), "", total)
        )
    factor = rated.fit.singles_factor if len(a) == 1 else 1
    if round(factor, 2) != 1:
        sums.append((_("Singles factor"), "", f"× {factor:.2f}"))
    sums.append((_("Margin"), "", f"{abs(forecast.margin):.1f}"))
    cautions = _cautions(rated, [*a, *b], forecast.comparable)
    if not start:
        return Reply(text.lines(f"**{_('No head start: this game is even.')}**", text.table(sums), cautions))
    names = {"weaker": text.side(record, weaker), "stronger": text.side(record, stronger)}
    minus = minus_start(round(abs(forecast.margin), 2), format)
    if len(a) == 1:
        plus, other = _("{weaker} starts on {start}"), _("Or {stronger} starts on -{minus}.")
    else:
        plus, other = _("{weaker} start on {start}"), _("Or {stronger} start on -{minus}.")
    close = max(format.target - 2, start)
    example = f"!result {_typed(rated, stronger)} vs {_typed(rated, weaker)}+{start} {format.target}-{close}"
    return Reply(
        text.lines(
            f"**{plus.format(start=start, **names)}**",
            text.table(sums),
            other.format(minus=minus, **names),
            _("Report it with the start and your own score:"),
            text.block(example),
            cautions,
        )
    )


def _typed(rated: Rated, side: Side) -> str:
    names = map(rated.record.name, side)
    return " ".join(
        name if re.fullmatch(r"[^\W\d]\w*", name) or '"' in name else f'"{name}"' for name in names
    )


def _strangers(group: Group) -> str:
    note = _("Not in the club, so taken for newcomers: {names}")
    return text.small(note.format(names=text.listing(group.strangers))) if group.strangers else ""


def three_ways(rated: Rated, group: Group, lineups: Sequence[Lineup]) -> Reply:
    games = [
        f"{i}. {night.game(rated, lineup, name=group.names.__getitem__)}"
        for i, lineup in enumerate(lineups, 1)
    ]
    comparable = all(rated.forecast(lineup.a, lineup.b).comparable for lineup in lineups)
    cautions = _strangers(group) or _cautions(rated, list(group.names), comparable)
    return Reply(text.lines(f"**{_('Fairest first')}**", *games, cautions))


def one_draw(rated: Rated, group: Group, lineups: Sequence[Lineup]) -> Reply:
    games = [
        f"**{_('Court {court}').format(court=court)}** {night.game(rated, lineup, name=group.names.__getitem__)}"
        for court, lineup in enumerate(lineups, 1)
    ]
    playing = {player for lineup in lineups for player in lineup.players}
    waiting = [name for player, name in group.names.items() if player not in playing]
    sitting = _("Sitting out: {names}").format(names=text.listing(waiting)) if waiting else None
    return Reply(text.lines(*games, sitting, _strangers(group)))

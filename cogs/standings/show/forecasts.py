"""Predictions, handicaps and one-off line-ups."""

from collections.abc import Sequence

from bot.club.record import Rated
from bot.club.roster.levels import little_known
from bot.club.standings.pairs import Group
from bot.draws.hall import Draw
from bot.draws.lineup import Lineup
from bot.games.handicap import Start, minus_start
from bot.games.names import typed_name
from bot.games.score import Format
from bot.i18n import _
from bot.replies import text
from bot.replies.reply import Reply

Side = Sequence[int]
_NINE_IN_TEN = 1.64  # standard errors


def _cautions(rated: Rated, players: Side, comparable: bool) -> str:
    thin = [player for player in players if rated.provisional(player)]
    return text.small(
        _("Provisional, with few games: {names}").format(names=text.players(rated.record, thin))
        if thin
        else None,
        None if comparable else _("A guess: the games so far cannot compare these sides yet."),
    )


def prediction(rated: Rated, a: Side, b: Side, format: Format) -> Reply:
    record, forecast = rated.record, rated.forecast(a, b)
    margin = rated.margin(a, b, format)
    favourite, chance = (a, forecast.chance) if forecast.chance >= 0.5 else (b, 1 - forecast.chance)
    score = _("Expected: **{score}**").format(score=text.expected(margin, format))
    odds = _("Win chance: {chance} for {side}").format(
        chance=text.percent(chance), side=text.escape(record.pair(favourite))
    )
    spread = forecast.spread * format.target / record.length
    notes = [_("Margin {margin} ± {spread:.1f}").format(margin=text.signed(margin), spread=spread)]
    if len(a) == 1 and round(rated.fit.singles_factor, 1) != 1:
        note = _("In singles the gap between the points counts {factor:.2g} times.")
        notes.append(note.format(factor=rated.fit.singles_factor))
    title = _("{a} vs {b}").format(a=text.side(record, a), b=text.side(record, b))
    if forecast.young:
        odds = _("There are too few games yet to give a win chance.")
    return Reply(
        text.lines(
            f"**{title}**", score, odds, text.small(*notes), _cautions(rated, [*a, *b], forecast.comparable)
        )
    )


def _sums(rated: Rated, stronger: Side, weaker: Side, format: Format) -> str:
    """Works the handicap out, so that anyone can check it."""
    record, sums = rated.record, []
    points = dict(zip((*stronger, *weaker), rated.points_in(stronger, weaker), strict=True))
    for *first, last in stronger, weaker:
        total = text.signed(sum(points[player] for player in (*first, last)))
        sums += [(record.short(player), text.signed(points[player]), "") for player in first]
        sums.append(
            (record.short(last), text.signed(points[last]), f"= {total}")
            if first
            else (record.short(last), "", total)
        )
    if len(stronger) == 1 and round(rated.fit.singles_factor, 2) != 1:
        sums.append((_("Singles factor"), "", f"× {rated.fit.singles_factor:.2f}"))
    if format.target != record.length:
        sums.append(
            (
                _("A game to {target}").format(target=format.target),
                "",
                f"× {format.target / record.length:.2f}",
            )
        )
    return text.table([*sums, (_("Margin"), "", f"{rated.margin(stronger, weaker, format):.1f}")])


def handicap(rated: Rated, stronger: Side, weaker: Side, format: Format, start: Start) -> Reply:
    record, sums = rated.record, _sums(rated, stronger, weaker, format)
    forecast, thin = rated.forecast(stronger, weaker), little_known(record, [*stronger, *weaker])
    guess = _("This is still a guess: it could be {points} points out either way.")
    error = max(round(_NINE_IN_TEN * forecast.spread * format.target / record.length), 2)
    cautions = guess.format(points=error) if thin else _cautions(rated, [], forecast.comparable)
    if not (start.weaker or start.stronger):
        return Reply(text.lines(f"**{_('No head start: this game is even.')}**", sums, cautions))
    strong, weak = (text.escape(record.pair(side)) for side in (stronger, weaker))
    starts_on = _("{side} starts on {start}") if len(stronger) == 1 else _("{side} start on {start}")
    heading = [
        starts_on.format(side=side, start=on)
        for side, on in ((weak, start.weaker), (strong, start.stronger))
        if on
    ]
    minus = None if start.stronger else minus_start(round(rated.margin(stronger, weaker, format), 2), format)
    instead = (
        _("Or {stronger} starts on -{minus}.")
        if len(stronger) == 1
        else _("Or {stronger} start on -{minus}.")
    )
    # That chance takes the margin as known. A competition's chances allow for its error.
    uneven = (
        _("If the gap is really so wide, no playable start makes this game even.")
        if thin
        else _(
            "Even so, the stronger side wins {chance} of such games: no playable start makes this one even."
        )
    )
    typed = [
        " ".join(typed_name(record.short(player)) for player in side) + (f"{on:+}" if on else "")
        for side, on in ((stronger, start.stronger), (weaker, start.weaker))
    ]
    score = f"{format.target}-{max(format.target - 2, start.weaker)}"
    length = "" if format.target == record.length else f" to {format.target}"
    return Reply(
        text.lines(
            *(f"**{line}**" for line in heading),
            sums,
            instead.format(stronger=strong, minus=minus) if minus else None,
            None if start.even or start.chance < 0.5 else uneven.format(chance=text.percent(start.chance)),
            _("Report it with the start and your own score:"),
            text.block(f"!result {typed[0]} vs {typed[1]} {score}{length}"),
            cautions,
        )
    )


def _game(rated: Rated, group: Group, lineup: Lineup) -> str:
    a, b = (" & ".join(text.escape(group.names[player]) for player in side) for side in (lineup.a, lineup.b))
    margin = rated.forecast(lineup.a, lineup.b).margin
    expected = _("even") if abs(margin) < 0.5 else text.expected(margin, rated.record.settings.format)
    return text.dotted(_("{a} vs {b}").format(a=a, b=b), expected)


def _strangers(group: Group) -> str:
    note = _("Not in the club, so taken for newcomers: {names}")
    return text.small(note.format(names=text.listing(group.strangers))) if group.strangers else ""


def three_ways(rated: Rated, group: Group, lineups: Sequence[Lineup]) -> Reply:
    games = [f"{i}. {_game(rated, group, lineup)}" for i, lineup in enumerate(lineups, 1)]
    comparable = all(rated.forecast(lineup.a, lineup.b).comparable for lineup in lineups)
    cautions = _strangers(group) or _cautions(rated, list(group.names), comparable)
    return Reply(text.lines(f"**{_('Fairest first')}**", *games, cautions))


def one_draw(rated: Rated, group: Group, draw: Draw) -> Reply:
    lineups, unkept = (
        draw.lineups,
        (text.escape(wish.unkept(group.names.__getitem__)) for wish in draw.unkept),
    )
    games = [
        f"**{_('Court {court}').format(court=court)}** {_game(rated, group, lineup)}"
        for court, lineup in enumerate(lineups, 1)
    ]
    playing = {player for lineup in lineups for player in lineup.players}
    waiting = [name for player, name in group.names.items() if player not in playing]
    sitting = _("Sitting out: {names}").format(names=text.listing(waiting)) if waiting else None
    return Reply(text.lines(*games, sitting, text.small(*unkept), _strangers(group)))

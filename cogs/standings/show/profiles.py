"""Replies about particular players. Those that draw or refit are slow: call them off the event loop."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.competitions.honours import honours
from bot.club.record import Rated, Record, as_shown
from bot.club.standings import profiles
from bot.club.standings.actions import Chemistry, Why
from bot.club.standings.profiles import Tally
from bot.games.player import Who
from bot.games.score import TYPICAL_LEAD, WINNER_ONLY, Score
from bot.i18n import _, ngettext
from bot.ratings.chemistry import FEWEST_GAMES, Partnership
from bot.ratings.explanation import Step, explain
from bot.ratings.history import history
from bot.replies import charts, text
from bot.replies.reply import Button, File, Reply
from cogs.standings.show.table import report_button

_PAIRS_SHOWN = 6


def not_played(record: Record, player: int) -> Reply:
    line = _("{name} has not played yet. One game is enough to get on the board.")
    return Reply(line.format(name=text.escape(record.name(player))), [report_button()])


def _history(rated: Rated, players: Sequence[int]) -> File:
    record = rated.record
    past, names = (
        history(record.log, list(map(rated.index, players)), record.fit),
        [record.short(player) for player in players],
    )
    now = ", ".join(f"{name} {text.signed(rated.points(p))}" for name, p in zip(names, players, strict=True))
    alt = _("A line chart of points over time. Now: {points}").format(points=now)
    return File("points.png", charts.points_over_time(names, past), alt)


def _record(tally: Tally) -> str:
    return _("won {won}, lost {lost}").format(won=tally.won, lost=tally.lost)


def profile(rated: Rated, player: int, pairs: Sequence[Partnership]) -> Reply:
    record = rated.record
    if not record.played[player]:
        reply, level = not_played(record, player), _("Starting level: {points}")
        level = level.format(points=text.signed(rated.points(player))) if record.player(player).level else ""
        return replace(reply, text=text.lines(reply.text, level))
    found, marks = profiles.profile(rated, player, pairs), {1: _("W"), 0: _("D"), -1: _("L")}
    points = _("{points} ± {error:.1f} points").format(
        points=text.signed(rated.points(player)), error=rated.fit.uncertainty[rated.index(player)]
    )
    place = _("position {position} of {count}").format(position=found.position, count=found.ranked)
    unplaced = (
        _("provisional") if rated.provisional(player) else None if found.listed else _("not in the table")
    )
    out = [
        f"**{text.escape(record.name(player))}**",
        text.dotted(points, place if found.position else unplaced),
        _("This season: {record}").format(record=_record(found.season)) if found.season else None,
        _("All time: {record}").format(
            record=text.dotted(text.games(found.tally.games), _record(found.tally))
        ),
        _("Form, latest last: {form}").format(form=" ".join(marks[outcome] for outcome in found.form)),
    ]
    if found.best_partner:
        partner, effect = found.best_partner
        line = _("Best partner: {name} ({points} a game better than forecast)")
        out.append(line.format(name=text.escape(record.name(partner)), points=f"{as_shown(effect):.1f}"))
    if found.hardest_opponent:
        opponent, tally = found.hardest_opponent
        line = _("Hardest opponent: {name} ({record})")
        out.append(line.format(name=text.escape(record.name(opponent)), record=_record(tally)))
    if won := [f"{each.name} ({each.day.year})" for each in honours(record) if player in each.winners]:
        out.append(_("Titles: {names}").format(names=text.listing(won, 6)))
    aliases = record.roster.by_id[player].aliases
    out.append(
        text.small(_("Also known as {names}").format(names=text.listing(aliases)) if aliases else None)
    )
    further = [
        Button(_("Why these points?"), Why(Who(player))),
        Button(_("Partners"), Chemistry(Who(player))),
    ]
    return Reply(text.lines(*out), further, _history(rated, [player]))


def chart(rated: Rated, players: Sequence[int]) -> Reply:
    record = rated.record
    drawn = sorted((p for p in players if record.played[p]), key=rated.points, reverse=True)
    idle = [not_played(record, p).text for p in players if p not in drawn]
    if not drawn:
        return Reply(text.lines(*idle))
    now = text.table([(record.short(p), text.signed(rated.points(p))) for p in drawn])
    return Reply(text.lines(now, *idle), file=_history(rated, drawn))


def _counted(record: Record, score: Score) -> str | None:
    """Says how a score counts, where the margin is not simply the one on the scoreboard."""
    started = score.start_a or score.start_b
    if score.ending in WINNER_ONLY:
        said = (
            _("With no score, a win counts as one by {points:.1f} after the head start.")
            if started
            else _("With no score, a win counts as one by {points:.1f}.")
        )
        return said.format(points=TYPICAL_LEAD * record.length)
    if started or score.timed:
        return _("Only the points that were won count, scaled to a game to {length}.").format(
            length=record.length
        )
    notes = (
        _("A game that went to setting counts half its margin.")
        if score.format.went_to_setting(score.a, score.b)
        else None,
        _("Scaled to a game to {length}.").format(length=record.length)
        if score.format.target != record.length
        else None,
    )
    return " ".join(filter(None, notes))


def _surprises(record: Record, steps: Sequence[Step]) -> list[str]:
    """Notes on the changes that a reader would not expect."""
    fell = [step for step in steps if as_shown(step.change, 2) < 0]
    notes = [max(text.settling(record, step.game + 1) for step in steps)]
    if any(0 < step.actual < step.expected for step in fell):
        notes.append(_("Points follow the margin against what was expected, so a narrow win can lower them."))
    if not notes[0] and any(as_shown(step.change, 2) * (step.actual - step.expected) < 0 for step in steps):
        notes.append(_("A game also teaches me about the whole club, which can outweigh a small surprise."))
    return notes


def _step(record: Record, step: Step) -> str:
    [(number, game)] = record.ledger[step.game : step.game + 1]
    margins = _("margin {margin}, expected {expected}").format(
        margin=text.signed(step.actual), expected=text.signed(step.expected)
    )
    return text.lines(
        f"`{text.signed(step.change, 2)}` {text.result(record, game, tight=True)}",
        text.small(
            text.dotted(_("Game {number}").format(number=number), margins), _counted(record, game.score)
        ),
    )


def why(rated: Rated, player: int) -> Reply:
    record = rated.record
    if not record.played[player]:
        return not_played(record, player)
    found = explain(record.log, rated.index(player), record.fit)
    heading = ngettext(
        "{name}: from {before} to {after} since the last game",
        "{name}: from {before} to {after} over the last {n} games",
        len(found.steps),
    ).format(
        n=len(found.steps),
        name=text.escape(record.name(player)),
        before=text.signed(found.before),
        after=text.signed(found.after),
    )
    return Reply(
        text.lines(
            f"**{heading}**",
            *(_step(record, step) for step in found.steps),
            _("From these games: {change}").format(change=text.signed(found.own, 2)),
            _("From how partners and opponents did since: {change}").format(
                change=text.signed(found.others, 2)
            ),
            _("From reviewing how far apart the club's players are: {change}").format(
                change=text.signed(found.reviewed, 2)
            )
            if as_shown(found.reviewed, 2)
            else None,
            text.small(*_surprises(record, found.steps)),
        )
    )


def head_to_head(rated: Rated, pairs: Sequence[Partnership], one: int, other: int) -> Reply:
    names = {"one": text.escape(rated.record.name(one)), "other": text.escape(rated.record.name(other))}
    against, together = profiles.head_to_head(rated, one, other)
    if not (against.games or together.games):
        return Reply(_("{one} and {other} have not been in a game together yet.").format(**names))
    pair = next((pair for pair in pairs if {*pair.players} == {one, other}), None)
    facing = _("Mean margin {margin}, expected {expected}").format(
        margin=text.signed(against.margin), expected=text.signed(against.expected)
    )
    beside = text.dotted(
        _("Mean margin {margin}").format(margin=text.signed(together.margin)),
        _("chemistry {points}").format(points=text.signed(pair.effect)) if pair else None,
    )
    out = []
    for title, tally, margins in (
        (_("{one} against {other}"), against, facing),
        (_("{one} with {other}"), together, beside),
    ):
        count = text.games(tally.games)
        out.append(f"**{title.format(**names)}**")
        out += [text.dotted(count, _record(tally)), margins] if tally.games else [count]
    notes = (
        _("All time. Expected margins use today's points."),
        _("Chemistry: points a game better than forecast, allowing for luck.") if pair else None,
    )
    return Reply(text.lines(*out, text.small(*notes)))


def chemistry(record: Record, pairs: Sequence[Partnership], player: int | None) -> Reply:
    """Lists a player's best partners or the club's best pairs, and those that clearly do not click."""
    if player:
        pairs = [pair for pair in pairs if player in pair.players]
        title = _("Partners of {name}").format(name=text.escape(record.name(player)))
    else:
        pairs = [pair for pair in pairs if pair.games >= FEWEST_GAMES]
        pairs = [pair for pair in pairs if all(record.player(p).status == "regular" for p in pair.players)]
        title = _("Partner chemistry")
    best = [pair for pair in pairs[:_PAIRS_SHOWN] if as_shown(pair.effect) > 0]
    shown = best + [pair for pair in pairs if pair.convincing and pair not in best][:_PAIRS_SHOWN]
    if not shown:
        said = _("No partnership stands out yet. It takes at least {games} together to tell.")
        return Reply(text.lines(f"**{title}**", said.format(games=text.games(FEWEST_GAMES))))
    rows = [
        (
            " & ".join(record.short(p) for p in pair.players if p != player),
            text.signed(pair.effect) + ("*" if pair.convincing else " "),
            str(pair.games),
        )
        for pair in shown
    ]
    sure = any(pair.convincing for pair in shown)
    notes = (
        _("Points a game better than forecast, all time."),
        text.escape(_("* is more than luck. The rest may be chance."))
        if sure
        else _("All of this may be chance so far."),
    )
    header = (_("Partner") if player else _("Pair"), _("Pts") + " ", _("G"))
    return Reply(text.lines(f"**{title}**", text.table([header, *rows]), text.small(*notes)))

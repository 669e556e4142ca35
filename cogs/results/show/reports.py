"""The reply to a report or a correction."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from bot.club.record import Record, as_shown
from bot.club.results.actions import Confirm, Edit, MakeFriendly, PickWinners
from bot.club.results.reports import Recorded
from bot.club.undo.actions import TakeBack
from bot.games.game import Game, Result
from bot.games.handicap import expected_score
from bot.games.player import Who
from bot.games.score import FORFEITS, WINNER_ONLY
from bot.i18n import _, show_day
from bot.replies import text
from bot.replies.reply import Button, Reply
from bot.storage.games import StoredGame
from bot.storage.journal import Made
from cogs.competitions.show import matches
from cogs.results.show.undo import undid

Numbered = Sequence[tuple[int, Game[int]]]


def recorded(done: Recorded, today: date, made: Made | None) -> Reply:
    """`made` is the change, for its Undo button."""
    record, retyped = done.record, done.retyped
    out = [undid(retyped.dropped) if retyped.dropped else None]
    out += [
        _("Game {number} was undone, and stays so. `!restore {number}` brings it back.").format(number=n)
        for n in retyped.still_undone
    ]
    if not done.games:
        return Reply(text.lines(*out) or _("That changes no game."))
    brief = done.on_court and not done.corrected  # an evening's results must not bury the chat
    for _sides, same in groupby(done.games.items(), key=lambda entry: (entry[1].a, entry[1].b, entry[1].day)):
        games = list(same)
        out.append(None if _has_other_games(record, games) else _match(record, games))
        for number, game in games:
            parts = (
                f"**{text.result(record, game, tight=brief)}**",
                _facts(done, number, game, today, brief=brief),
            )
            out += [text.dotted(*parts)] if brief else parts
    notes = [text.new_players([record.name(player) for player in done.created])]
    if done.twin:
        notes.append(
            _("This is the same result as game {number}. Undo it if it was one game.").format(
                number=done.twin
            )
        )
    if done.waiting:
        out.append(_("It counts once an opponent confirms it."))
    elif not done.after:
        out.append(_("It is stored, but I could not update the points. The host's log has the cause."))
    elif not brief and any(game.score.ending not in FORFEITS for game in done.games.values()):
        out.append(_movement(done))
        notes.append(text.settling(record, len(record.ledger)))
    notes.append(text.reviewed() if done.rescaled else "")
    sequel = matches.after(record, list(done.games))
    buttons = [*sequel.buttons, *_buttons(done, made, again=not brief)]
    return Reply(text.lines(*out, sequel.text, text.small(*notes)), buttons)


def _buttons(done: Recorded, made: Made | None, *, again: bool) -> list[Button]:
    buttons, (number, game) = [], list(done.games.items())[-1]
    if done.waiting:
        buttons.append(Button(_("Confirm"), Confirm(tuple(done.waiting)), replaces=True, style="main"))
    if made and made.kind != "confirm":
        label = _("Undo the correction") if done.corrected else _("Undo")
        buttons.append(Button(label, TakeBack(made.id, min(done.games)), replaces=True))
    if (off_court := _off_court_matches(done)) and not done.corrected:
        buttons.append(Button(_("It was a friendly"), MakeFriendly(off_court), replaces=True))
    if started := done.with_start:
        plus, minus = sorted((started.score.start_a, started.score.start_b), reverse=True)
        label = _("Add the head start of {start}").format(
            start=f"{plus:+}/{minus}" if plus and minus else plus or minus
        )
        buttons.append(Button(label, _edit(number, started), replaces=True))
    if again and not done.corrected:
        buttons.append(
            Button(
                _("Same four again") if len(game.a) == 2 else _("Same two again"), PickWinners(game=number)
            )
        )
    return buttons


def _off_court_matches(done: Recorded) -> tuple[int, ...]:
    """The games that count for a competition although it had not called them to a court."""
    live, found = done.record.games, []
    for number in done.games if done.on_court else ():
        id = int(live.fixtures[live.numbers == number].sum())
        event = done.record.holding(id)
        if event and event.event.kind != "night" and not event.fixtures[id].court:
            found.append(number)
    return tuple(found)


def _edit(number: int, game: Game[int]) -> Edit:
    return Edit(
        number, Result(tuple(map(Who, game.a)), tuple(map(Who, game.b)), (game.score,), game.day, final=True)
    )


def _has_other_games(record: Record, games: Numbered) -> bool:
    """Whether these are only the rest of a match."""
    live = record.games
    fixture = int(live.fixtures[live.numbers == games[0][0]].sum()) if games[1:] else 0
    return bool(fixture and (live.fixtures == fixture).sum() > len(games))


def _match(record: Record, games: Numbered) -> str | None:
    """Who won, where several games were between the same sides."""
    first, last = games[0][1], games[-1][1].score
    won, lost = (sum(sign * (game.score.a - game.score.b) > 0 for _number, game in games) for sign in (1, -1))
    if len(games) < 2 or (won == lost and last.ending not in FORFEITS):
        return None
    if last.ending in FORFEITS:
        return _("{side} won the match").format(side=text.side(record, first.a if last.a else first.b))
    side = text.side(record, first.a if won > lost else first.b)
    return _("{side} won the match {won}-{lost}").format(side=side, won=max(won, lost), lost=min(won, lost))


def _facts(done: Recorded, number: int, game: Game[int], today: date, *, brief: bool) -> str:
    facts = [
        (_("Game {number} corrected") if number in done.corrected else _("Game {number}")).format(
            number=number
        )
    ]
    if game.day and game.day != today:
        facts.append(show_day(game.day))
    if game.score.ending in FORFEITS:
        facts.append(_("not rated"))
    elif done.before and number not in done.corrected and not brief:
        game, format = game.winners_first(), done.record.settings.format
        margin, worth = done.before.forecast(game.a, game.b).margin, game.score.lead * format.target
        level = not expected_score(margin, format)
        facts.append(
            _("expected level")
            if level
            else _("expected {score}").format(score=text.expected(margin, format))
        )
        if game.score.ending not in WINNER_ONLY and abs(worth - (game.score.a - game.score.b)) > 0.05:
            facts.append(_("counts as {margin}").format(margin=text.signed(worth)))
    return text.dotted(*facts)


def _movement(done: Recorded) -> str:
    """Lists the players' new points, and what these games added to them."""
    before, after = done.rescaled or done.before, done.after
    assert after
    games, starts = [game.winners_first() for game in done.games.values()], dict[int, float]()
    for game in reversed(games):
        starts |= zip(game.players, before.points_in(game.a, game.b), strict=True) if before else ()
    players = list(dict.fromkeys(p for game in games for p in game.players))
    rows = [
        (
            after.record.short(p),
            text.signed(after.points(p)) + ("?" if after.provisional(p) else " "),
            f"({text.signed(float(as_shown(after.points(p))) - starts[p])})" if before else "",
        )
        for p in players
    ]
    legend = _("? = provisional") if any(map(after.provisional, players)) else None
    return text.table([*rows, legend] if legend else rows)


def unchanged(record: Record, stored: StoredGame) -> Reply:
    """The likeliest slip behind such an edit is that the winners were the other side."""
    game = stored.game
    said = _("Nothing changed: game {number} already says {result}.").format(
        number=stored.number, result=text.result(record, game)
    )
    if game.score.a == game.score.b or game.score.start_a or game.score.start_b:
        return Reply(said)
    swapped = Game(game.a, game.b, game.score.mirrored(), game.day)
    label = _("Swap: {side} won").format(side=record.pair(swapped.winners_first().a))
    return Reply(said, [Button(label, _edit(stored.number, swapped), replaces=True)])

"""Lists of games, and one game's history."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.record import Record
from bot.club.request import moment
from bot.club.results.actions import Confirm, ListGames, Restore
from bot.club.results.history import Listing
from bot.games.game import Game
from bot.i18n import _, show_day
from bot.replies import text
from bot.replies.reply import Button, Reply, paged
from bot.storage.games import StoredGame, Version
from bot.storage.journal import Made

GAMES_A_PAGE = 10
_MOST_WAITING = 5


def _row(record: Record, number: int, game: Game[int]) -> str:
    return f"`{number}` {text.result(record, game, tight=True)}"


def listed(record: Record, listing: Listing) -> Reply:
    search, counted = listing.search, listing.games[~listing.games.waits]
    shown, buttons, where = paged(counted, search.page, GAMES_A_PAGE, lambda page: replace(search, page=page))
    out, day = [], None
    for i, (number, game) in enumerate(shown):
        if not i or game.day != day:
            day = game.day
            out.append(f"**{show_day(day) if day else _('No date')}**")
        out.append(_row(record, number, game))
    if search.page == 1 and listing.games.waits.any():
        out.append(waiting(record, list(listing.games[listing.games.waits])).text)
    if search == ListGames() and record.last_ids["games"] > len(record.games):
        buttons.append(Button(_("Undone games"), ListGames(undone=True)))
    if not out:
        return Reply(_("No games match that."), buttons)
    return Reply(text.lines(*out, text.small(text.dotted(text.games(len(counted)), where))), buttons)


def waiting(record: Record, games: Sequence[tuple[int, Game[int]]]) -> Reply:
    """The latest first."""
    if not games:
        return Reply(_("Nothing is waiting for a confirmation."))
    shown, more = games[:_MOST_WAITING], text.spans(sorted(number for number, _game in games[_MOST_WAITING:]))
    buttons = [Button(f"{_('Confirm')} {number}", Confirm((number,))) for number, _game in shown]
    rest = text.small(_("Also waiting: {numbers}").format(numbers=more)) if more else None
    return Reply(
        text.lines(f"**{_('Waiting for !confirm')}**", *(_row(record, *each) for each in shown), rest),
        buttons,
    )


def undone(record: Record, shown: Sequence[StoredGame], turns: Sequence[Button], where: str) -> Reply:
    if not shown:
        return Reply(_("No game has been undone."))
    rows = [_row(record, stored.number, stored.game) for stored in reversed(shown)]
    buttons = [
        Button(f"{_('Restore')} {stored.number}", Restore((stored.number,))) for stored in reversed(shown)
    ]
    return Reply(text.lines(f"**{_('Undone games')}**", *rows, text.small(where)), [*buttons, *turns])


def history(record: Record, stored: StoredGame, versions: Sequence[Version]) -> Reply:
    def entry(made: Made, action: str) -> str:
        when = moment(made.at).astimezone(record.settings.zone)
        who = text.escape(made.member_name) if made.member_name else _("someone")
        return f"{show_day(when.date())} {when:%H:%M} · {action.format(name=who)}"

    def in_words(game: Game[int]) -> str:
        return text.dotted(text.result(record, game), show_day(game.day) if game.day else None)

    title = _("Game {number}, waiting for a confirmation") if stored.waits else _("Game {number}")
    title = title if stored.live else _("Game {number}, undone")
    origin = _("imported by {name}") if stored.report.kind == "import" else _("reported by {name}")
    out = [f"**{title.format(number=stored.number)}**", in_words(stored.game), entry(stored.report, origin)]
    for version in versions:
        if version.before != version.after:
            out.append(entry(version.made, _("edited by {name}")))
            out.append(text.small(_("Before: {result}").format(result=in_words(version.before))))
        elif version.live is not None:
            out.append(
                entry(version.made, _("restored by {name}") if version.live else _("undone by {name}"))
            )
        elif version.made.kind == "confirm":
            out.append(entry(version.made, _("confirmed by {name}")))
    return Reply(text.lines(*out))

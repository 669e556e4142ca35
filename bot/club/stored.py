"""Games as they are stored, whether they are live or not."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.club import Club
from bot.club.record import Record
from bot.errors import UserError
from bot.i18n import _
from bot.storage import games
from bot.storage.games import StoredGame


def today(record: Record, stored: StoredGame) -> StoredGame:
    """The game under the ids that its players have after any merge."""
    return replace(stored, game=stored.game.renamed({p: record.roster.now(p) for p in stored.game.players}))


async def stored_games(club: Club, numbers: Sequence[int]) -> list[StoredGame]:
    """Those games, live or not, with today's player ids."""
    async with club.database.reading() as db:
        found = await games.numbered(db, club.id, numbers)
    return [today(club.record, stored) for stored in found]


async def stored_game(club: Club, number: int) -> StoredGame:
    if found := await stored_games(club, [number]):
        return found[0]
    raise UserError(_("There is no game {number}.").format(number=number))

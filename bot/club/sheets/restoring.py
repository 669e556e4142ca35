"""A club's workbook back into an empty club: all of it, or none.

Anyone can edit a workbook, so it gives nobody rights, and its accounts and channels count only on its own server.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from bot.club.change import Change
from bot.club.club import Club
from bot.club.record import Record
from bot.club.record.settings import Settings
from bot.club.request import Request
from bot.club.sheets.contents import Contents
from bot.club.sheets.fields import travels, with_ids
from bot.errors import UserError
from bot.games.player import Player
from bot.i18n import _
from bot.storage import games
from bot.storage.rows import TABLES, Season


@dataclass(frozen=True)
class Restored:
    contents: Contents
    at_home: bool  # on the server that it was exported from
    settings: bool  # whether those come too


def is_empty(record: Record) -> bool:
    return not (len(record.games) or record.roster.known or record.seasons or record.events)


def preview(record: Record, request: Request, contents: Contents) -> Restored:
    return Restored(contents, contents.server == record.club.server, request.manager)


async def store(
    club: Club, request: Request, contents: Contents, channel: int, may_post: Callable[[int], bool]
) -> Restored:
    """Brings the club back. What would post elsewhere posts in `channel`."""
    async with club.changing(request, "import") as change:
        record = change.record
        if not is_empty(record):
            raise UserError(_("This club is no longer empty. Send the file again."))
        restored = preview(record, request, contents)
        stays = restored.at_home and contents.channel == record.club.channel
        await asyncio.to_thread(
            _write, change, restored, lambda old: old if stays and may_post(old) else channel
        )
        return restored


def _write(change: Change, restored: Restored, channel: Callable[[int], int]) -> None:
    """Rows keep their ids, moved past any that undone rows of this club hold."""
    contents, last, change.exempt = restored.contents, change.record.last_ids, True
    next_game = contents.games[-1].number + 1 if contents.games else 1
    if restored.settings:
        _configure(change, contents.settings, channel)
    for kind, table in TABLES.items():
        for row in contents.rows[kind]:
            here: dict[str, Any] = {"id": row.id + last[table.name]}
            if getattr(row, "channel", None):
                here["channel"] = channel(row.channel)
            if hasattr(row, "member") and not restored.at_home:
                here["member"] = None
            if kind is Season and row.number:  # the numbers of undone games at the end are used again
                here["number"] = min(row.number, next_game) + last["games"]
            row = replace(with_ids(row, lambda of, id: id + last[of]), **here)
            if kind is Player:
                _add_player(change, row, contents.settings.format.target)
            else:
                change.writes.add(table.name, table.columns, table.cells(row))
    scored = cache(games.score_cells)
    for number, waits, fixture, day, dated, seats, score in contents.games:
        about = number + last["games"], waits, change.id, None, fixture and fixture + last["fixtures"]
        players = [seat and seat + last["players"] for seat in seats]
        change.writes.add("games", games.COLUMNS, (*about, day, dated, *players, *scored(score)))


def _configure(change: Change, settings: Settings, channel: Callable[[int], int]) -> None:
    weekly = settings.weekly.channel
    here = replace(
        settings,
        weekly=replace(settings.weekly, channel=weekly if weekly and channel(weekly) == weekly else None),
        nights=tuple(
            replace(night, channel=to) for night in settings.nights if (to := channel(night.channel))
        ),
    )
    for field in fields(here):
        if travels(field.name):
            change.configure(field.name, getattr(here, field.name))


def _add_player(change: Change, player: Player, length: int) -> None:
    """Fills in a blank row, so that an undo empties it again."""
    blank, table = Player(player.id, player.name), TABLES[Player]
    # As a claim, a link gives no rights over the games that come with it.
    player = replace(
        player, claimed=change.id + 1 if player.member else 0, level=round(player.level / length, 12)
    )
    change.writes.add(table.name, table.columns, table.cells(blank))
    change.set(blank, **{field.name: getattr(player, field.name) for field in fields(player)})

"""Bringing a spreadsheet's games into a club, and writing the club's games out."""

import asyncio
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.club.club import Club
from bot.club.naming import Naming
from bot.club.record import Record
from bot.club.reports import check_room
from bot.club.request import Request
from bot.games.game import Game
from bot.games.names import look_alikes, name_key
from bot.i18n import _
from bot.sheets.reading import Sheet
from bot.sheets.writing import write_csv
from bot.storage import games
from bot.storage.games import Report


@dataclass(frozen=True)
class Plan:
    """What importing a sheet would do to a club, as that stands."""

    naming: Naming
    games: list[Game[int]]
    already_there: int
    skipped: list[tuple[str, str]]
    look_alikes: dict[str, str]  # a new name, and the name that it may be a slip for


def plan(record: Record, sheet: Sheet, same: Mapping[str, str]) -> Plan:
    """`same` sends a name in the sheet to the player whom it stands for."""
    naming = Naming(record, None, create=True)
    counts = Counter(name for game in sheet.games for name in game.players)
    ids: dict[str, int] = {}
    for name in counts:
        key = name_key(same.get(name, name))
        known = record.roster.by_key[key].id if key in record else naming.created.get(key)
        ids[name] = known or naming.add(same.get(name, name))
    for name in same:
        # As an alias, so that the same file is recognised when it comes again.
        if name in ids and name_key(name) not in record.roster.by_key:
            player = naming.get(ids[name])
            naming.update(replace(player, aliases=(*player.aliases, name)))
    there = Counter(game.result for _number, game in record.ledger)
    new, skipped, already_there = [], list(sheet.skipped), 0
    for named in sheet.games:
        game = named.renamed(ids)
        result = game.result
        if len(set(game.players)) < len(game.players):
            skipped.append((" ".join(named.players), _("Two of these names are one player in this club.")))
        elif there[result]:
            there[result] -= 1
            already_there += 1
        else:
            new.append(game)
    check_room(record, len(new))
    return Plan(naming, new, already_there, skipped, _look_alikes(record, sheet, counts, same))


def _look_alikes(
    record: Record, sheet: Sheet, counts: Counter[str], same: Mapping[str, str]
) -> dict[str, str]:
    """A rarer spelling is offered for a commoner one, unless the two were in one game."""
    names = {key: player.name for key, player in record.known.items()}
    candidates = {}
    for name, _count in counts.most_common():
        key = name_key(name)
        if key not in names and name not in same:
            longer = [other for other in names if other.startswith(f"{key} ")]
            if alike := look_alikes(key, names) + longer:
                candidates[name] = [names[other] for other in alike]
            else:
                names[key] = name
    met: dict[str, set[str]] = {name: set() for name in candidates}
    for game in sheet.games if candidates else ():
        for name in met.keys() & game.players:
            met[name].update(game.players)
    found = {}
    for name, others in candidates.items():
        keys = {name_key(other) for other in met[name]}
        if others := [other for other in others if name_key(other) not in keys]:
            found[name] = others[0]
    return found


async def store(
    club: Club, request: Request | None, sheet: Sheet, same: Mapping[str, str]
) -> tuple[Plan, list[int]]:
    """All of the sheet's new games, or none. The command line has no request."""
    now = time.time_ns()
    report = request.signature(request.now) if request else Report(-now, now // 10**9, None, None, None)

    def prepare(record: Record) -> tuple[Record, Plan, str]:
        planned = plan(record, sheet, same)
        return record, planned, games.packed(planned.games)

    # Planning is slow, so it is done before the lock that all clubs share, and again only if it must be.
    seen, planned, packed = await asyncio.to_thread(prepare, club.record)
    async with club.changing(request) as change:
        if change.record is not seen:
            seen, planned, packed = await asyncio.to_thread(prepare, change.record)
        await planned.naming.save(change)
        numbers = await games.add(
            change.db, club.id, change.revision, replace(report, imported=True), packed, "counts"
        )
    return planned, numbers


def export(record: Record) -> bytes:
    names = {id: player.name for id, player in record.roster.by_id.items()}
    return write_csv(game.renamed(names) for _number, game in record.ledger)

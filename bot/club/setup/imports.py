"""Bringing a spreadsheet's games into a club, and writing the club's games out."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from bot.club.change import Change
from bot.club.club import Club
from bot.club.record import Record
from bot.club.request import Request
from bot.club.results.reports import check_room
from bot.club.roster.people import People
from bot.games.game import Game
from bot.games.names import look_alikes, name_key
from bot.games.player import Who
from bot.i18n import _
from bot.sheets.reading import Sheet
from bot.sheets.writing import write_csv


@dataclass(frozen=True)
class Plan:
    """What importing a sheet would do to a club, as that stands."""

    people: People
    games: list[Game[int]]
    already_there: int
    skipped: list[tuple[str, str]]
    look_alikes: dict[str, str]  # a new name, and the name that it may be a slip for


def plan(change: Change, sheet: Sheet, same: Mapping[str, str]) -> Plan:
    """`same` sends a name in the sheet to the player whom it stands for."""
    record, people = change.record, People(change)
    counts = Counter(name for game in sheet.games for name in game.players)
    ids = {name: people.id(Who(name=same.get(name, name))) for name in counts}
    for name in same:
        # As an alias, so that the same file is recognised when it comes again.
        if name in ids:
            people.set(ids[name], aliases=(*people.get(ids[name]).aliases, name))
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
    return Plan(people, new, already_there, skipped, _look_alikes(record, sheet, counts, same))


def _look_alikes(
    record: Record, sheet: Sheet, counts: Counter[str], same: Mapping[str, str]
) -> dict[str, str]:
    """A rarer spelling is offered for a commoner one, unless the two were in one game."""
    names = {key: p.name for key, p in record.roster.by_key.items() if p.id in record.roster.known}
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
    club: Club, request: Request, sheet: Sheet, same: Mapping[str, str]
) -> tuple[Plan, list[int]]:
    """All of the sheet's new games, or none."""

    def prepare(change: Change) -> tuple[Plan, list[int]]:
        planned, numbers, place = plan(change, sheet, same), [], 0
        for line, game in enumerate(planned.games):
            place = (
                game.day.toordinal() if game.day else place
            )  # one without a date follows the one before it
            numbers.append(change.add_game(game, line=line, place=place))
        return planned, numbers

    async with club.changing(request, "import") as change:
        return await asyncio.to_thread(prepare, change)


def export(record: Record) -> bytes:
    names = {id: player.name for id, player in record.roster.by_id.items()}
    return write_csv(game.renamed(names) for _number, game in record.ledger)

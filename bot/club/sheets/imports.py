"""Bringing a spreadsheet's games or members into a club, and writing the club's games out."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from bot import limits
from bot.club.change import Change
from bot.club.club import Club
from bot.club.people import People
from bot.club.record import Record
from bot.club.request import Request
from bot.club.results.reports import check_room
from bot.club.roster.players import SEXES
from bot.club.sheets import resending
from bot.games.game import Game
from bot.games.names import look_alikes, name_key
from bot.games.player import Who
from bot.i18n import _
from bot.sheets.reading import Sheet
from bot.sheets.writing import write_csv
from bot.storage import imports
from bot.storage.imports import Past

_MOST_ALIKE = 8


@dataclass
class Plan:
    """What importing a sheet does to a club, as that stands."""

    people: People
    skipped: list[tuple[str, str]]
    games: dict[int, Game[int]] = field(default_factory=dict)  # the new ones, by number
    mended: dict[int, Game[int]] = field(default_factory=dict)
    members: list[int] = field(default_factory=list)  # who are added or changed
    same: int = 0  # rows that came with this file before
    duplicates: list[int] = field(default_factory=list)  # numbers of games from elsewhere that rows repeat
    gone: list[int] = field(default_factory=list)  # numbers of games whose rows have left the file
    look_alikes: dict[str, list[str]] = field(default_factory=dict)  # whom a new name may stand for

    @property
    def changes_anything(self) -> bool:
        return bool(self.games or self.mended or self.members)


class Undecided(Exception):
    """The file repeats games from elsewhere, and nobody has said whether to take them."""


async def past_of(club: Club) -> Past:
    async with club.database.reading() as db:
        return await imports.past(db, club.id)


def plan(change: Change, past: Past, sheet: Sheet, same: Mapping[str, str], duplicates: bool | None) -> Plan:
    """Writes the sheet into the change. `same` sends a name in the sheet to the player whom it stands for."""
    record, planned = change.record, Plan(People(change), list(sheet.skipped))
    if sheet.members:
        return _with_members(planned, sheet, same)
    lines, ids = sheet.rows or range(len(sheet.games)), dict[str, int]()
    for name in dict.fromkeys(chain.from_iterable(game.a + game.b for game in sheet.games)):
        player = record.roster.by_key.get(name_key(same.get(name, name)))
        ids[name] = player.id if player else -1 - len(ids)
    found = resending.compare(sheet.games, lines, ids, record.roster, past)
    change.about, planned.same, planned.gone = found.file, len(found.same), found.gone
    planned.duplicates = sorted(game.number for game in found.duplicates.values())
    left_out = {*found.same, *(() if duplicates else found.duplicates)}
    left_out |= {at for at, earlier in found.mended.items() if not earlier.live}
    wanted = [game for at, game in enumerate(sheet.games) if at not in left_out]
    counts = Counter(chain.from_iterable(game.a + game.b for game in wanted))
    stand_ins = {name: id for name, id in found.players.items() if id != ids[name]}
    ids = (
        _ids(planned, wanted, Counter({n: c for n, c in counts.items() if n not in stand_ins}), same)
        | stand_ins
    )
    distinct, place = len(set(ids.values())) == len(ids), 0
    for at, named in enumerate(sheet.games):
        place = named.day.toordinal() if named.day else place  # one without a date follows the one before it
        if at in left_out:
            continue
        game = named.renamed(ids)
        if not distinct and len(set(game.players)) < len(game.players):
            planned.skipped.append(
                (" ".join(named.players), _("Two of these names are one player in this club."))
            )
        elif earlier := found.mended.get(at):
            change.correct_game(earlier.number, game, place)
            planned.mended[earlier.number] = game
        else:
            planned.games[change.add_game(game, line=lines[at], place=place)] = game
    check_room(record, len(planned.games))
    return planned


def _ids(
    planned: Plan, games: Sequence[Game[str]], counts: Counter[str], same: Mapping[str, str]
) -> dict[str, int]:
    people = planned.people
    planned.look_alikes = _look_alikes(people.change.record, games, counts, same)
    ids = {name: people.id(Who(name=same.get(name, name))) for name in counts}
    known = people.change.record.roster.known.values()
    for name in same.keys() & ids.keys():
        # As an alias, so that the same file is recognised when it comes again. But Tom must stay open to both Toms.
        if sum(name_key(p.name).startswith(f"{name_key(name)} ") for p in known) < 2:
            people.set(ids[name], aliases=(*people.get(ids[name]).aliases, name))
    return ids


def _with_members(planned: Plan, sheet: Sheet, same: Mapping[str, str]) -> Plan:
    people = planned.people
    people.change.kind = "add"
    ids = _ids(planned, (), Counter(member.name for member in sheet.members), same)
    for member in sheet.members:
        old = people.get(ids[member.name])
        replaced = SEXES if set(member.tags) & set(SEXES) else ()
        tags = dict.fromkeys(
            (*(tag for tag in old.tags if tag not in replaced or tag in member.tags), *member.tags)
        )
        level = old.level if member.level is None else round(member.level, 12)
        if (
            people.set(old.id, added=True, tags=tuple(tags)[: limits.TAGS], level=level) != old
            or member.name in same
        ):
            planned.members.append(old.id)
    return planned


def _look_alikes(
    record: Record, games: Sequence[Game[str]], counts: Counter[str], same: Mapping[str, str]
) -> dict[str, list[str]]:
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
    for game in games if candidates else ():
        for name in (players := game.a + game.b):
            if name in met:
                met[name].update(players)
    found = {}
    for name, others in candidates.items():
        keys = {name_key(other) for other in met[name]}
        if others := [other for other in others if name_key(other) not in keys]:
            found[name] = list(dict.fromkeys(others))[:_MOST_ALIKE]
    return found


async def store(
    club: Club, request: Request, sheet: Sheet, same: Mapping[str, str], duplicates: bool | None = None
) -> Plan:
    """All of the sheet, or none of it."""
    async with club.changing(request, "import") as change:
        planned = await asyncio.to_thread(plan, change, await past_of(club), sheet, same, duplicates)
        if duplicates is None and planned.duplicates and planned.changes_anything:
            raise Undecided
        return planned


def export(record: Record) -> bytes:
    names = {id: player.name for id, player in record.roster.by_id.items()}
    return write_csv(game.renamed(names) for _number, game in record.ledger)

"""Bringing a spreadsheet's games or members into a club, and writing the club's games out."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from bot import limits
from bot.club.change import Change
from bot.club.club import Club
from bot.club.people import People
from bot.club.record import Record
from bot.club.request import Request
from bot.club.roster.players import SEXES
from bot.club.rulebook import check_room
from bot.club.sheets import memory, resending
from bot.club.sheets.actions import Import
from bot.club.sheets.naming import Naming, resolve
from bot.games.game import Game
from bot.games.names import name_key
from bot.games.player import Who
from bot.i18n import _
from bot.sheets.reading import Sheet
from bot.sheets.writing import write_csv
from bot.storage import imports
from bot.storage.imports import Past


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
    matched: dict[str, str] = field(default_factory=dict)  # whom a name means that is not exactly theirs

    @property
    def changes_anything(self) -> bool:
        return bool(self.games or self.mended or self.members)


class Undecided(Exception):
    """The file repeats games from elsewhere, and nobody has said whether to take them."""


async def past_of(club: Club) -> Past:
    async with club.database.reading() as db:
        return await imports.past(db, club.id)


def plan(change: Change, past: Past, sheet: Sheet, naming: Naming, answers: Import) -> Plan:
    """Writes the sheet into the change, and has the club remember how it was read."""
    record, planned, same = change.record, Plan(People(change), list(sheet.skipped)), dict(answers.same or ())
    groups: Sequence[Collection[str]] = [g.a + g.b for g in sheet.games] or [{m.name for m in sheet.members}]
    ids, counts = dict[str, int](), Counter(chain.from_iterable(groups))
    for name in counts:
        player = record.roster.by_key.get(name_key(same.get(name, name)))
        ids[name] = player.id if player else -1 - len(ids)
    ids |= (kept := {name: record.roster.now(id) for name, id in naming.remembered.items() if name in ids})
    lines = sheet.rows or range(len(sheet.games))
    found = resending.compare(sheet.games, lines, ids, record.roster, past)
    # A name in a row that came before is whom it was then, even if that player has been renamed or forgotten.
    came = {*(*groups[at] for at in (*found.same, *found.mended))}
    kept |= {name: id for name, id in found.players.items() if id != ids[name] or (id > 0 and name in came)}
    kept |= {name: id for name, id in ids.items() if id in record.roster.known and name not in kept}
    counts = Counter({name: count for name, count in counts.items() if name not in kept and name not in same})
    plain, planned.look_alikes = resolve(record.roster, groups, counts, kept, naming)
    if plain:
        found = resending.compare(sheet.games, lines, found.players | plain, record.roster, past)
    planned.matched = {name: record.name(player) for name, player in plain.items()}
    if sheet.members:
        ids = _add_members(planned, sheet, kept | plain, same)
    else:
        ids = _add_games(planned, sheet, found, kept | plain, answers)
    if change.writes and (settled := memory.settled_by(sheet)):
        # Not those who were only recognised by their games: they may have been forgotten.
        others = {name: ids[name] for name in ids.keys() & {*plain, *same, *naming.remembered}}
        others = {name: id for name, id in others.items() if planned.people.get(id).status != "forgotten"}
        change.beside = lambda db: memory.keep(db, record.club.id, change.id, settled, others)
    return planned


def _ids(
    people: People, names: Iterable[str], ids: Mapping[str, int], same: Mapping[str, str]
) -> dict[str, int]:
    """Adds the players that are new, and brings back any whose games were all undone."""
    found = {}
    for name in dict.fromkeys(names):
        returns = (
            name in ids and people.is_new(ids[name]) and name_key(people.name(ids[name])) == name_key(name)
        )
        found[name] = ids[name] if name in ids and not returns else people.id(Who(name=same.get(name, name)))
    return found


def _add_games(
    planned: Plan, sheet: Sheet, found: resending.Recognised, known: Mapping[str, int], answers: Import
) -> dict[str, int]:
    change, lines = planned.people.change, sheet.rows or range(len(sheet.games))
    change.about, planned.same, planned.gone = found.file, len(found.same), found.gone
    planned.duplicates = sorted(game.number for game in found.duplicates.values())
    left_out = {*found.same, *(() if answers.duplicates else found.duplicates)}
    left_out |= {at for at, earlier in found.mended.items() if not earlier.live}
    wanted = chain.from_iterable(game.a + game.b for at, game in enumerate(sheet.games) if at not in left_out)
    ids = _ids(planned.people, wanted, known, dict(answers.same or ()))
    planned.look_alikes = {name: others for name, others in planned.look_alikes.items() if name in ids}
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
    check_room(change.record, len(planned.games))
    return {**known, **ids}


def _add_members(
    planned: Plan, sheet: Sheet, known: Mapping[str, int], same: Mapping[str, str]
) -> dict[str, int]:
    people = planned.people
    people.change.kind = "add"
    ids = _ids(people, (member.name for member in sheet.members), known, same)
    for member in sheet.members:
        old = people.get(ids[member.name])
        replaced = SEXES if set(member.tags) & set(SEXES) else ()
        tags = dict.fromkeys(
            (*(tag for tag in old.tags if tag not in replaced or tag in member.tags), *member.tags)
        )
        level = old.level if member.level is None else round(member.level, 12)
        if people.set(old.id, added=True, tags=tuple(tags)[: limits.TAGS], level=level) != old:
            planned.members.append(old.id)
    return ids


async def store(club: Club, request: Request, sheet: Sheet, naming: Naming, answers: Import) -> Plan:
    """Stores all of the sheet, or none of it."""
    async with club.changing(request, "import") as change:
        planned = await asyncio.to_thread(plan, change, await past_of(club), sheet, naming, answers)
        if answers.duplicates is None and planned.duplicates and planned.changes_anything:
            raise Undecided
        return planned


def export(record: Record) -> bytes:
    names = {id: player.name for id, player in record.roster.by_id.items()}
    return write_csv(game.renamed(names) for _number, game in record.ledger)

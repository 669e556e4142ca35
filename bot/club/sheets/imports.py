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
from bot.club.sheets.mending import mend, winner
from bot.club.sheets.naming import Naming, resolve
from bot.errors import UserError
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
    were: dict[int, Game[int]] = field(default_factory=dict)  # the mended ones, as they are now
    unsure: list[int] = field(
        default_factory=list
    )  # mended ones whose rows may be new games, until that is said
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
    """Rows repeat games from elsewhere, or may correct some, and nobody has said what to do with them."""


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
    for name, old in _replaced(sheet, found, record).items():
        if name in counts and name not in plain:
            planned.look_alikes[name] = [*dict.fromkeys((old, *planned.look_alikes.get(name, ())))]
    planned.matched = {name: record.name(player) for name, player in plain.items()}
    if sheet.members:
        ids = _add_members(planned, sheet, kept | plain, same)
    else:
        ids = _add_games(planned, sheet, found, kept | plain, answers)
    for name in same.keys() & naming.typed.keys():  # a fuller name is worth knowing in reports too
        known = planned.people.get(ids[name]) if name in ids else None
        if known and not known.aliases and name_key(name).startswith(f"{name_key(known.name)} "):
            planned.people.set(known.id, aliases=(name,))
    if change.writes and (settled := memory.settled_by(sheet)):
        # Not those who were only recognised by their games: they may have been forgotten.
        others = {name: ids[name] for name in ids.keys() & {*plain, *same, *naming.remembered}}
        others = {name: id for name, id in others.items() if planned.people.get(id).status != "forgotten"}
        change.beside = lambda db: memory.keep(db, record.club.id, change.id, settled, others)
    return planned


def _replaced(sheet: Sheet, found: resending.Recognised, record: Record) -> dict[str, str]:
    """The names that stand in mended rows where a player stood who has left the file altogether."""
    named, replaced = {*found.players.values()}, {}
    for at, earlier in found.mended.items():
        before = {*(*side for side in earlier.versions[0].sides)}
        new = [name for name in sheet.games[at].players if found.players[name] not in before]
        if len(new) == 1 and len(gone := (before - named) & record.roster.known.keys()) == 1:
            replaced[new[0]] = record.name(gone.pop())
    return replaced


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
    unmended = answers.choices.unmended
    for at, number in [(at, game.number) for at, game in found.mended.items()]:
        if number in (unmended or ()) or (unmended is None and answers.duplicates and at in found.unsure):
            del found.mended[at]
            found.gone += [number] if found.file else []
    change.about, planned.same, planned.gone = found.file, len(found.same), sorted(found.gone)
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
            _correct(planned, earlier, game, place, lines[at])
            if at in found.unsure and unmended is None and earlier.number in planned.mended:
                planned.unsure.append(earlier.number)
        else:
            planned.games[change.add_game(game, line=lines[at], place=place)] = game
    check_room(change.record, len(planned.games))
    return {**known, **ids}


def _correct(planned: Plan, earlier: resending.Earlier, row: Game[int], place: int, line: int) -> None:
    change, number = planned.people.change, earlier.number
    now, said = (resending.game_of(cells, change.record.roster) for cells in (earlier.cells, earlier.said))
    games, where = change.record.games, _("Row {row}").format(row=line)
    try:
        game = mend(now, said, row)
    except UserError:
        reason = _("It does not fit game {number} as that was edited here. Use !edit.")
        planned.skipped.append((where, reason.format(number=number)))
        return
    other_result = (game.players, game.day, winner(game.score)) != (now.players, now.day, winner(now.score))
    if game == now:
        planned.same += 1
    elif other_result and games.fixtures[games.numbers == number].any():
        reason = _("Game {number} belongs to a club night or a competition. Use !edit.")
        planned.skipped.append((where, reason.format(number=number)))
    else:
        change.correct_game(number, game, place)
        planned.mended[number], planned.were[number] = game, now


def _add_members(
    planned: Plan, sheet: Sheet, known: Mapping[str, int], same: Mapping[str, str]
) -> dict[str, int]:
    people = planned.people
    people.change.kind = "add"
    ids = _ids(people, (member.name for member in sheet.members), known, same)
    first = {id: name for name, id in reversed(ids.items())}
    for member in sheet.members:
        old = people.get(ids[member.name])
        if first[old.id] != member.name:
            planned.skipped.append((member.name, _("Two of these names are one player in this club.")))
            continue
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
        if planned.unsure or (answers.duplicates is None and planned.duplicates and planned.changes_anything):
            raise Undecided
        return planned


def export(record: Record) -> bytes:
    names = {id: player.name for id, player in record.roster.by_id.items()}
    return write_csv(game.renamed(names) for _number, game in record.ledger)

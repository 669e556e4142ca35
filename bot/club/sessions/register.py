"""The register: who came to which club night, and which guests have paid."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from bot.club.club import Club
from bot.club.record import Record
from bot.club.request import MINUTE, Request, moment
from bot.club.sessions.actions import TickPaid
from bot.club.sessions.signups import is_away
from bot.errors import UserError
from bot.games.names import name_key
from bot.games.player import Player
from bot.i18n import _
from bot.storage import sessions
from bot.storage.rows import ENTRIES, Entry, Event

# Someone has lapsed who came this often, and has since missed as many of their sessions and this long.
HABIT, LAPSE = 3, timedelta(28)
_SLIP = 10 * MINUTE  # a shorter stay with no game was checked in by mistake


@dataclass(frozen=True, slots=True)
class Visit:
    entry: int
    night: Event
    day: date
    player: Player
    guest: bool
    sponsor: int | None
    paid: bool


def _came(record: Record, entry: Entry, day: date) -> bool:
    """Whether a check-in counts. That of a removed player does not, nor one that was put right at once."""
    player = record.player(entry.player)
    if player.id not in record.roster.known and player.status != "forgotten":
        return False
    if entry.status == "in" or entry.paid or not 0 <= (entry.gone_at or 0) - entry.since < _SLIP:
        return True
    that_day = record.games[record.games.days == day.toordinal()]
    return bool(that_day.side_of(player.id).any())


def visits_of(record: Record, events: Iterable[Event], entries: Iterable[Entry]) -> list[Visit]:
    """Every check-in that counts, oldest first. Two that a merge has made one player's are one."""
    nights = {event.id: event for event in events if event.kind == "night" and event.opened_at}
    days = {id: record.settings.day_of(moment(night.opened_at or 0)) for id, night in nights.items()}
    found: dict[tuple[int, int], Visit] = {}
    for entry in entries:
        if (
            entry.event in nights
            and entry.status in ("in", "out")
            and _came(record, entry, days[entry.event])
        ):
            player = record.player(entry.player)
            guest = entry.guest or entry.paid or player.status == "guest"
            visit = Visit(
                entry.id, nights[entry.event], days[entry.event], player, guest, entry.sponsor, entry.paid
            )
            if (entry.event, player.id) not in found or visit.paid:
                found[entry.event, player.id] = visit
    return sorted(found.values(), key=lambda visit: (visit.night.opened_at, visit.entry))


async def visits(club: Club) -> list[Visit]:
    async with club.database.snapshot() as db:
        events, entries = await sessions.check_ins(db, club.id)
    return await asyncio.to_thread(visits_of, club.record, events, entries)


def by_player(found: Iterable[Visit]) -> dict[Player, list[Visit]]:
    """Leaves out whoever has been forgotten."""
    theirs = defaultdict(list)
    for visit in found:
        if visit.player.status != "forgotten":
            theirs[visit.player].append(visit)
    return dict(sorted(theirs.items(), key=lambda item: name_key(item[0].name)))


def counts(record: Record, found: Iterable[Visit], tag: str | None) -> list[tuple[Player, list[Visit]]]:
    """Those who came and the regulars who did not, the keenest first and guests last."""
    absent = (p for p in record.roster.known.values() if p.status == "regular")
    everyone = {player: list[Visit]() for player in absent} | by_player(found)
    rows = [row for row in everyone.items() if tag is None or tag in row[0].tags]
    return sorted(rows, key=lambda row: (row[0].status == "guest", -len(row[1]), name_key(row[0].name)))


def lapsed(found: Sequence[Visit], today: date, tag: str | None) -> list[tuple[Player, list[Visit]]]:
    """The regulars who have stopped coming, the latest to stop first. A holiday, or a closed hall, is no lapse."""
    nights, rows = {visit.night.id: visit for visit in found}.values(), []
    for player, theirs in by_player(found).items():
        last = max(theirs[-1].day, player.away or date.min)
        if player.status != "regular" or is_away(player, today) or (tag and tag not in player.tags):
            continue
        missed = sum(each.day > last and each.night.tag in (None, *player.tags) for each in nights)
        if min(len(theirs), missed) >= HABIT and today - last >= LAPSE:
            rows.append((player, theirs))
    return sorted(rows, key=lambda row: row[1][-1].day, reverse=True)


def sheet(record: Record, found: Sequence[Visit], tag: str | None = None) -> Iterator[dict[str, object]]:
    """Names by dates. A member's visit is 1, and a guest's is `paid` or `owed`."""
    columns: dict[int, str] = {}
    for night, day in {visit.night.id: (visit.night, visit.day) for visit in found}.values():
        heading = f"{day} {night.name}".strip()
        while heading in columns.values():
            heading += "+"
        columns[night.id] = heading
    for player, theirs in sorted(counts(record, found, tag), key=lambda row: name_key(row[0].name)):
        marks = {v.night.id: ("paid" if v.paid else "owed") if v.guest else 1 for v in theirs}
        sponsors = dict.fromkeys(record.name(visit.sponsor) for visit in theirs if visit.sponsor)
        yield {
            "name": player.name,
            "standing": player.status,
            "tags": ", ".join(player.tags),
            "visits": len(theirs),
            "paid": sum(visit.paid for visit in theirs),
            "owed": sum(visit.guest and not visit.paid for visit in theirs),
            "brought by": ", ".join(sponsors),
            **{heading: marks.get(id, "") for id, heading in columns.items()},
        }


async def tick(club: Club, request: Request, action: TickPaid) -> None:
    async with club.changing(request, "paid") as change:
        async with club.database.reading() as db:
            entries = await ENTRIES.among(db, club.id, [*action.paid, *action.owed])
        for entry in entries:
            if entry.status not in ("in", "out") or action.event not in (None, entry.event):
                raise UserError(_("That visit has been undone."))
            change.set(entry, paid=entry.id in action.paid, guest=True)

"""Sessions in many clubs at once, a club's check-ins, and what has been undone in its sessions."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.storage import clubs
from bot.storage.clubs import ClubRow
from bot.storage.database import Connection
from bot.storage.rows import EVENTS, Entry, Event


async def clubs_due(db: Connection, now: int, matches_until: int) -> list[ClubRow]:
    """Lists the clubs with a session that is to open or end, or whose sign-up is due and has not gone out."""
    sql = """SELECT DISTINCT club FROM events e WHERE live AND kind = 'night' AND opened IS NULL AND ended IS NULL
             AND (starts <= ?1 AND NOT casual AND opponent = '' OR starts + ifnull(minutes, 180) * 60000000 <= ?1
                  OR (opponent = '' OR starts <= ?2) AND NOT EXISTS (
                      SELECT 1 FROM posts p WHERE (p.club, p.kind, slot) = (e.club, 'sign-up', e.id) AND sent))"""
    return await clubs.among(db, [club for (club,) in await db.execute_fetchall(sql, (now, matches_until))])


async def dates_of_series(db: Connection, since: int) -> dict[int, list[Event]]:
    """By club, the stored dates of its regular nights, called off or not. Only what tells them apart is read."""
    sql = "SELECT club, starts, series, zone FROM events WHERE live AND kind = 'night' AND series NOT NULL AND starts > ?"
    found = defaultdict(list)
    for club, starts, series, zone in await db.execute_fetchall(sql, [since]):
        found[club].append(Event(0, "night", 0, starts=starts, series=series, zone=zone))
    return found


async def check_ins(db: Connection, club: int) -> tuple[list[Event], Iterator[Entry]]:
    """The nights that opened, and their check-ins. Those are many, so they are parsed only as they are used."""
    [(rows,)] = await db.execute_fetchall(
        """SELECT json_group_array(json_array(id, event, player, status, since, gone, guest, sponsor, paid))
           FROM entries WHERE club = ? AND live AND status IN ('in', 'out')""",
        [club],
    )

    def entries() -> Iterator[Entry]:
        for id, event, player, status, since, gone, guest, sponsor, paid in json.loads(rows):
            yield Entry(
                id,
                event,
                player,
                status,
                since,
                gone_at=gone,
                guest=bool(guest),
                sponsor=sponsor,
                paid=bool(paid),
            )

    return await EVENTS.load(db, club, "live AND kind = 'night' AND opened"), entries()


@dataclass(frozen=True)
class Reversals:
    """When an undo or a redo last changed what people had been told."""

    plans: dict[int, int] = field(default_factory=dict)  # by event: its time or place, or whether it is on
    revivals: dict[int, int] = field(default_factory=dict)  # by event: it was no longer called off
    places: dict[int, int] = field(default_factory=dict)  # by entry: it joined or left the waiting list
    seats: dict[int, int] = field(default_factory=dict)  # by entry: it lost its seat in a team


async def reversals(db: Connection, club: int, since: int) -> Reversals:
    found = Reversals()
    sql = """SELECT tbl, field, s.id, change, before, after FROM changes c CROSS JOIN steps s ON (s.club, change) = (?1, c.id)
             WHERE c.club = ?1 AND c.id > ?2 AND kind IN ('undo', 'redo') AND tbl IN ('events', 'entries')
             AND field IN ('moved', 'ended', 'status', 'seed') ORDER BY c.id"""
    for table, column, id, at, before, after in await db.execute_fetchall(sql, (club, since)):
        match table, column, before, after:
            case "events", "moved", _, _:
                found.plans[id] = at
            case "events", "ended", _, None:
                found.revivals[id] = at
            case ("entries", "status", "waiting", "coming" | "moved up") | (
                "entries",
                "status",
                "coming" | "moved up",
                "waiting",
            ):
                found.places[id] = at
            case "entries", "seed", _, None:
                found.seats[id] = at
    return found

"""A seeded state machine: every kind of change, from several members, with edits, undos and restarts."""

import random
import sqlite3
from contextlib import closing

import pytest

from bot.club.club import Club
from bot.club.clubs import Clubs
from bot.club.request import Request
from bot.games.player import Player
from bot.storage.database import Database
from tests.hall import FRIDAY

UNASKED = "undo", "redo", "withdraw", "follow", "offer", "claim", "forget"
NAMES = "Ann", "Bob", "Chloe", "Dev", "Emma", "Felix", "Grace", "Hugo", "Iris", "Jamal"
TABLES = "games", "seasons", "events", "entries", "fixtures", "wishes"


def tables(path):
    """Every row that is part of the club."""
    with closing(sqlite3.connect(path)) as db:
        found = {table: db.execute(f"SELECT * FROM {table} WHERE live").fetchall() for table in TABLES}
        found["settings"] = db.execute("SELECT * FROM settings WHERE value NOT NULL").fetchall()
        found["players"] = db.execute("SELECT * FROM players").fetchall()
        [latest] = db.execute("SELECT id, kind FROM changes WHERE kind != 'follow' ORDER BY id DESC LIMIT 1")
    return found, latest


def lines(rng, record):
    a, b, c, d = rng.sample(NAMES, 4)
    number, low = rng.randint(1, max(record.last_ids["games"], 1)), rng.randrange(20)
    game = rng.choice([f"{a} {b} vs {c} {d} 21-{low}", f"{a} vs {b} {low}-21 2027-01-0{rng.randint(1, 7)}"])
    playing = record.tonight.playing if record.tonight else []
    winner = record.name(rng.choice(rng.choice(playing).players)) if playing else a
    matches = [m.fixture for each in record.competitions.values() for m in each.having("open")]
    sides = (
        " beat ".join(map(record.pair, rng.sample([matches[0].a, matches[0].b], 2)))
        if matches
        else f"{a} beat {b}"
    )
    kind = rng.choice(
        ["knockout singles", "groups singles 2 courts", "americano", "boxes singles", "round robin"]
    )
    return [
        *[f"!result {game}", f"!result {game}\n{c} vs {a} 21-{low} 9-21", f"!result {a} beat {b}"] * 2,
        *[f"!won {winner} 21-{low}", f"!in {a}, {b}, {c}, {d}", "!next", "!night start 2"] * 3,
        *(f"!result {a} beat {b} w/o", f'!result {a} vs "Guest{low}" 21-{low}', f"!edit {number} {game}"),
        *(
            f"!undo {number}",
            f"!restore {number}",
            f"!confirm {number}",
            "!undo",
            "import",
            "retype",
            "retype",
        ),
        *(f"!player merge {a} into {b}", f"!player rename {a} {a}{low}", f"!player alias {a} Nick{low}"),
        *(f'!player add "New{low}"', f"!player remove New{low}", f"!player guest {a}", f"!player retire {a}"),
        *(f"!player link {a}", "!player unlink", f"!player level {a} +{low}", f"!player tag {a} junior"),
        *(
            f"!season new S{low}",
            f"!season remove S{low}",
            f"!config minimum {low}",
            "!config method classic",
        ),
        *(
            "!config confirm on",
            "!config confirm off",
            f"!out {a}",
            "!done 1",
            "!night redraw",
            "!night set 3 handicaps",
        ),
        *(
            f"!night swap {a} {b}",
            f"!night together {a} {b}",
            "!night clear",
            f"!court 1 {a} {b} vs {c} {d}",
            "!night end",
        ),
        *[f"!event enter {a}, {b}, {c}, {d}", "!event draw", f"!result {sides} 21-{low}"] * 3,
        *(f"!event new {kind}", f"!event withdraw {a}", f"!event sub {a} for {b}", f"!event swap {a} {b}"),
        *("!event set handicap", f"!event set {low % 3} courts", "!event end", "!event cancel"),
        *("!night every Sun 10:00 courts 2 max 4", "!night cancel", f"!handicap {a} vs {b}"),
    ]


async def figures(club):
    rated = await club.rated()
    record = rated.record
    return {p.name: round(rated.points(p.id), 6) for p in record.roster.known.values() if record.played[p.id]}


@pytest.mark.parametrize("seed", range(3))
async def test_undo_restores_every_table_and_the_club_equals_one_built_afresh(hall, tmp_path, seed):
    rng, path, undone, reports = random.Random(seed), tmp_path / "club.db", set(), []
    members = [hall.chat.you] * 4 + [hall.member("Kim"), hall.member("Lee")]
    await hall.say(f"!player add {', '.join(NAMES)}")
    await hall.say("!event new Cup groups singles")
    for _step in range(150):
        if rng.random() < 0.03:
            await hall.restart(minutes=1)
        await hall.wait(seconds=rng.choice([1, 1, 1, 20, 310]))
        member, record = rng.choice(members), await hall.record()
        line, (before, latest) = rng.choice(lines(rng, record)), tables(path)
        if line == "import":
            member, (a, b) = hall.chat.you, rng.sample(NAMES, 2)
            await hall.say(
                "!import", files=[("a.csv", f"a1,b1,score\n{a},{b},21-{rng.randrange(19)}".encode())]
            )
        elif line == "retype" and reports:
            message, member = rng.choice(reports)
            await hall.edit(message, rng.choice(lines(rng, record)[:2]), member)
        else:
            await hall.say(line, member)
            reports += [(hall.last_sent, member)] * line.startswith("!result")
        if hall.last and "Cancel" in hall.buttons:
            await hall.press(hall.buttons[0], member)
        id, kind = tables(path)[1]
        if id != latest[0] and kind not in UNASKED and (kind not in undone or rng.random() < 0.25):
            said = await hall.say("!undo", member)
            said = await hall.press("Undo the import") if kind == "import" else said
            after = tables(path)[0]
            # A new name's row stays, but is no longer in the club.
            assert after | {"players": after["players"][: len(before["players"])]} == before, (line, said)
            assert (await hall.record()).roster.known == record.roster.known
            undone.add(kind)
    assert len(undone) >= 12

    lived, reread = await hall.record(), Club(hall.chat.bot.database, (await hall.record()).club.id)
    await reread.reach(0)
    assert list(reread.record.games) == list(lived.games) and reread.record.roster.known == lived.roster.known
    assert reread.record.stored_events == lived.stored_events
    assert reread.record.stored_competitions == lived.stored_competitions
    for id, competition in lived.competitions.items():
        assert competition.whole and competition.matches == reread.record.competitions[id].matches
    async with Database.open(tmp_path / "fresh.db") as database:
        fresh = await Clubs(database).at(1)
        await build(fresh, lived)
        assert await figures(fresh) == pytest.approx(await figures(reread), abs=1e-5)


async def build(club, lived):
    """Only the outcome: today's players, and the games that count in their order."""
    async with club.changing(Request.unasked(FRIDAY), "import") as change:
        change.configure("method", lived.settings.method)
        ids = {
            p.id: change.add(Player(0, p.name, level=p.level, status=p.status, added=True)).id
            for p in lived.roster.known.values()
        }
        for line, ((_number, game), day) in enumerate(
            zip(lived.ledger, lived.ledger.days.tolist(), strict=True)
        ):
            change.add_game(game.renamed(ids), line=line, place=day)

"""Competitions in memory, for the tests and the benchmark. Seed n of singles is player n."""

from dataclasses import replace
from itertools import count

from bot.club.competitions import layout
from bot.club.record.competition import Competition
from bot.club.record.events import Played
from bot.games.game import Game
from bot.games.score import Format, Score
from bot.storage.rows import Entry, Event

TO_21 = Format.usual(21)

_numbers = count(1)


def drawn(kind, points, sides=None, **rules):
    """`points` are by player from 1, or a number of equal players. `sides` are the pairs, in order of seed."""
    points = [0.0] * points if isinstance(points, int) else points
    sides = sides or [(player,) for player in range(1, len(points) + 1)]
    event = Event(
        1, kind, 0, **{"opened_at": 1, "singles": len(sides[0]) == 1 and kind != "americano"} | rules
    )
    event = replace(event, **layout.defaults(event, len(sides)))
    entries = [
        Entry(player, 1, player, "in", 0, seed=seed, points=points[player - 1] / 21)
        for seed, side in enumerate(sides, 1)
        for player in side
    ]
    if kind == "americano":
        rows = layout.americano(event, {entry.seed: entry.points for entry in entries}, {}, (), TO_21)
    else:
        rows = layout.fixtures(event, len(sides), TO_21)
    return Competition(event, entries, [replace(row, id=id) for id, row in enumerate(rows, 1)], {})


def with_results(competition, results):
    """Each is a fixture, and its games' scores with side A first."""
    games = dict(competition.games)
    for fixture, scores in results:
        starts = fixture.start_a, fixture.start_b
        new = (Game(fixture.a, fixture.b, Score(a, b, TO_21, *starts)) for a, b in scores)
        games[fixture.id] = [Played(number := next(_numbers), number, game) for game in new]
    return replace(competition, games=games)


def played_on(competition, scores, most=None):
    """To the end, or for so many matches. `scores(fixture)` plays one."""
    while most != 0 and (ready := [match.fixture for match in competition.having("open")][:most]):
        competition = with_results(competition, [(fixture, scores(fixture)) for fixture in ready])
        most = most and most - len(ready)
    return competition


async def begin(hall, rules, players="Ann Bob Chloe Dev", name="Cup"):
    """Through the cogs, with the players seeded in the order that they are given."""
    names = players.split()
    await hall.say(f"!player add {', '.join(names)}")
    for place, player in enumerate(names):
        await hall.say(f"!player level {player} {len(names) // 2 - place:+}")
    await hall.say(f'!event new "{name}" {rules}')
    await hall.say(f"!event enter {name} {', '.join(names)}")
    return await hall.say(f"!event draw {name}")


async def latest(hall):
    return list((await hall.record()).competitions.values())[-1]


async def to_play(hall):
    record = await hall.record()
    return [
        f"{record.pair(m.fixture.a)} vs {record.pair(m.fixture.b)}"
        for m in (await latest(hall)).having("open")
    ]


async def report(hall, *games):
    """Says yes where it is asked whether that was the match."""
    for game in games:
        reply = await hall.say(f"!result {game}")
        reply = await hall.press("Yes, the match") if "Yes, the match" in hall.buttons else reply
        assert "Game " in reply, reply
    return reply


async def play_out(hall):
    """Side A wins whatever is left."""
    while games := await to_play(hall):
        reply = await report(hall, f"{games[0]} 21-15")
    return reply

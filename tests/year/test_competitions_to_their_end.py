"""Every format is played to its end, with withdrawals, decisions, corrections and restarts, beside the umpire's model."""

import random
import re

import pytest

from tests.competitions import begin, latest, report
from tests.year.umpire import Outcome, Umpire

NAMES = ["Ann", "Bob", "Chloe", "Dev", "Emma", "Felix", "Grace", "Hugo"]
SEEDS = range(2)
FORMATS = {
    "knockout singles plate third place": (7, {"format": "knockout"}),
    "groups singles third place best of 3": (7, {"format": "groups", "best_of": 3}),
    "round robin singles twice": (4, {"format": "round robin", "legs": 2}),
    "boxes singles": (5, {"format": "boxes"}),
    "americano 24 points 4 games": (6, {"format": "americano", "games_each": 4}),
}


def scores(rng, umpire):
    """Few different ones, so that entries end level."""
    if umpire.format == "americano":
        return [rng.choice([(12, 12), (14, 10), (14, 10)])]
    return [(15, 21)] * rng.randrange(umpire.best_of // 2 + 1) + [(21, 15)] * (umpire.best_of // 2 + 1)


def typed(outcome):
    games = " ".join(f"{a}-{b}" for a, b in outcome.scores)
    return f"{' '.join(outcome.winners)} vs {' '.join(outcome.losers)} {games}"


async def play(hall, rng, umpire, stage, sides):
    winners, losers = rng.sample(sides, 2)
    outcome, luck = Outcome(stage, winners, losers, []), rng.random()
    if luck < 0.12 and umpire.format != "americano":
        outcome.closed = luck < 0.04
        reply = await hall.say(f"!event {'close' if outcome.closed else 'award'} {winners[0]} vs {losers[0]}")
        assert "by an organiser" in reply
    elif luck < 0.18:
        await hall.say(f"!result {' '.join(winners)} beat {' '.join(losers)} w/o")
    else:
        outcome.scores, outcome.number = scores(rng, umpire), (await hall.record()).last_ids["games"] + 1
        await report(hall, typed(outcome))
    umpire.outcomes.append(outcome)


async def reverse_one(hall, rng, umpire):
    """Any result of a table while nothing follows from it, and otherwise the last."""
    in_tables = all(outcome.stage == "table" for outcome in umpire.outcomes)
    outcome = rng.choice(umpire.outcomes) if in_tables else umpire.outcomes[-1]
    if outcome.number and {*outcome.winners, *outcome.losers}.isdisjoint(umpire.gone):
        outcome.winners, outcome.losers = outcome.losers, outcome.winners
        await hall.say(f"!edit {outcome.number} {typed(outcome)}")


def expected(umpire, tables, waiting):
    """Checks the tables, and gives the open matches of all but the plate, and the champion."""
    for order, places in zip(tables, umpire.tables(), strict=True):
        rest = iter(order)
        assert [sorted(next(rest) for _name in level) for level in places] == list(map(sorted, places))
        assert not list(rest)
    if umpire.format == "americano":
        return waiting, tables[0][0]
    due = {("table", pair) for pair in umpire.table_matches_left()}
    if umpire.format not in ("knockout", "groups"):
        return due, tables[0][0]
    if due or umpire.tie():
        return due | {each for each in waiting if each[0] != "table"}, None
    lines = [tables[0][0], tables[1][1], tables[1][0], tables[0][1]] if tables else umpire.seeded_lines()
    main, champion, losers = umpire.knockout(lines)
    third = all(name not in (None, "?", *umpire.gone) for name in losers)
    third = [("third place", frozenset(losers))] if third and not umpire.met("third place") else []
    return {*(("main", pair) for pair in main), *third}, champion


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", FORMATS)
async def test_the_bot_and_the_model_agree_to_the_end(hall, rules, seed):
    rng, (count, terms) = random.Random(f"{rules}{seed}"), FORMATS[rules]
    umpire = Umpire(seeds=NAMES[:count], **terms)
    await begin(hall, rules, " ".join(umpire.seeds))
    leaves_after, restarts_after = rng.randint(2, 12), rng.randint(1, 6)
    while True:
        record, competition, waiting = await hall.record(), await latest(hall), {}
        for fixture in (match.fixture for match in competition.having("open")):
            sides = [tuple(map(record.name, side)) for side in (fixture.a, fixture.b)]
            waiting.setdefault(
                ("table" if fixture.pool else fixture.part, frozenset({*s for s in sides})), sides
            )
        tables = [[record.pair(competition.teams[s].players) for s in t.order] for t in competition.tables]
        due, champion = expected(umpire, tables, {key for key in waiting if key[0] != "plate"})
        assert {key for key in waiting if key[0] != "plate"} == due
        for stage, pair in waiting:
            # The plate is for those who lost their first match, until they lose again.
            for name in pair if stage == "plate" else ():
                assert all(name in o.losers for o in umpire.met("main", name))
                assert all(name in o.winners and not o.closed for o in umpire.met("plate", name))
        if not any(stage == "table" for stage, _pair in waiting) and (level := umpire.tie()):
            assert not competition.champion
            umpire.named[frozenset(level)] = rng.choice(level)
            await hall.say(f"!event award {umpire.named[frozenset(level)]}")
            continue
        if not waiting:
            break
        key = next(iter(waiting)) if umpire.format == "americano" else rng.choice(list(waiting))
        if len(umpire.outcomes) == leaves_after and not umpire.gone:
            umpire.gone.append(name := waiting[key][0][0])
            umpire.struck |= {name} if key[0] == "table" else set()
            await hall.say(f"!event withdraw {name}")
            continue
        await play(hall, rng, umpire, key[0], waiting[key])
        if rng.random() < 0.2:
            await reverse_one(hall, rng, umpire)
        if len(umpire.outcomes) == restarts_after:
            await hall.restart(minutes=30)
    assert competition.over
    assert re.findall(r"Honours\n(\w+)", await hall.say("!event honours")) == [champion] * bool(champion)

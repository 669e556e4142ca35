"""The organiser runs competitions, and their entries play the matches that the bot lists."""

from dataclasses import replace
from datetime import timedelta

from tests.year import reporting, screen
from tests.year.competition import Competition, top, winner
from tests.year.model import Difference, side
from tests.year.roster import REGULARS, first
from tests.year.season import intention

_COLOURS = "Amber", "Coral", "Ivory", "Lilac", "Ochre", "Russet", "Silver", "Teal", "Umber", "Violet"
_NAMES = [f"{colour} {prize}" for prize in ("Cup", "Shield", "Plate", "Vase", "Bowl") for colour in _COLOURS]
# By format: its words, and how many entries it may have.
_FORMATS = {
    "knockout": ("knockout", (4, 5, 6)),
    "round robin": ("round robin", (3, 4)),
    "groups": ("groups of 3", (6,)),
    "boxes": ("boxes of 4 1 weeks", (8,)),
    "americano": ("americano 3 games", (4, 8)),
}


async def _organise(season, line):
    await season.say("You", line)
    season.compare({})
    season.last.pop("You", None)


async def read_matches(season, competition):
    """Those still to be played, which must be the ones that the model expects."""
    post = await season.say(season.anyone(), f"!event matches {competition.name}")
    shown = screen.open_matches(post, competition)
    if not competition.pairings:
        competition.learn_draw([each.fixture for each in shown])
    competition.check_open(season.model, [each.fixture for each in shown])
    return shown


@intention(2)
async def hold_a_competition(season):
    rng = season.rng
    format = rng.choice(list(_FORMATS))
    if len(season.competitions) > 1 or season.founded == len(_NAMES):
        return
    if any(each.format == format for each in season.competitions):
        return
    words, sizes = _FORMATS[format]
    count, social = rng.choice(sizes), format == "americano"
    size = 2 if not social and count <= 5 and season.chance(0.3) else 1
    players = rng.sample([first(name) for name in REGULARS], count * size)
    entries = [side(players[i::count]) for i in range(count)]
    best_of, target = 1 if social else rng.choice([1, 1, 3]), rng.choice([21, 21, 15, 11])
    competition = Competition(_NAMES[season.founded], format, entries, best_of, target)
    words += " singles" * (size == 1 and not social) + " handicap" * (not social and season.chance(0.5))
    words += " best of 3" * (best_of == 3) + f" to {target}" * (target != 21)
    words += f" {rng.randint(1, 2)} courts" * (format != "boxes" and season.chance(0.35))
    season.founded += 1
    await _organise(season, f'!event new "{competition.name}" {words}')
    await _organise(season, f"!event enter {competition.name} {', '.join(map(' & '.join, entries))}")
    await _organise(season, f"!event draw {competition.name}")
    competition.last_day = season.today + timedelta(days=6) if format == "boxes" else None
    season.competitions.append(competition)
    await read_matches(season, competition)


async def _crown(season, competition):
    honours = await season.say(season.anyone(), "!event honours")
    champion, due = screen.champion(honours, competition.name), competition.may_win(season.model)
    if champion not in due or (competition.format == "knockout" and len(due) > 1):
        raise Difference("the champion", f"{competition.name} went to {champion}, not {due}")
    season.competitions.remove(competition)


async def _a_match(season):
    """A competition, and one of its matches that are still to be played. One that has none is over."""
    if not season.competitions:
        return None, None
    competition = season.rng.choice(season.competitions)
    if shown := await read_matches(season, competition):
        return competition, season.rng.choice(shown)
    if competition.format != "boxes" and not competition.waits(season.model):
        await _crown(season, competition)
    return None, None


def _so_far(season, fixture):
    return season.model.matches(fixture.stage)[fixture.pairing]


def _the_rest(season, competition, fixture):
    games = []
    while not winner([*_so_far(season, fixture), *games], competition.best_of):
        games.append(reporting.play(season, fixture, scored=True))
    return games


@intention(16)
async def play_a_match(season):
    competition, shown = await _a_match(season)
    if not shown:
        return
    fixture, member, way = (
        shown.fixture,
        season.anyone(),
        season.rng.choice(["tap", "won", "result", "result"]),
    )
    games = [reporting.play(season, fixture, scored=competition.format == "americano")]
    if competition.format != "americano" and not _so_far(season, fixture) and season.chance(0.08):
        games = [replace(games[0], score=None, starts=(0, 0), ending="walkover")]
    elif way != "tap" and season.chance(0.7) and not _so_far(season, fixture):
        games = _the_rest(season, competition, fixture)
    if way == "tap" or reporting.rivals_for(season, fixture):
        await reporting.tap_in(season, member, shown, games[0])
    elif way == "won" and not any({*fixture.players} < {*each.fixture.players} for each in season.on_boards):
        await reporting.type_in(season, member, games, reporting.won_wording(season, both=True))
    else:
        await reporting.type_in(
            season, member, games, reporting.result_wording(season, member, fixture.players)
        )


@intention(1.5)
async def report_a_whole_match_after_its_first_game(season):
    """The game that is in already must not count twice."""
    competition, shown = await _a_match(season)
    if not shown or competition.best_of == 1 or reporting.rivals_for(season, shown.fixture):
        return
    fixture, member = shown.fixture, season.anyone()
    if not _so_far(season, fixture):
        await reporting.tap_in(season, member, shown, reporting.play(season, fixture, scored=True))
    if all(game.score for game in _so_far(season, fixture)):
        rest = _the_rest(season, competition, fixture)
        wording = reporting.result_wording(season, member, fixture.players)
        await season.say(member, wording(*_so_far(season, fixture), *rest))
        await season.answer(member, screen.truth_of(rest[-1]))
        await season.expect(member, reporting.stored(season, rest))


@intention(1)
async def mistype_a_match(season):
    """A score that the head start rules out, or games after the match was decided."""
    competition, shown = await _a_match(season)
    if not shown or reporting.rivals_for(season, fixture := shown.fixture):
        return
    if competition.best_of == 1:
        await reporting.report_impossibly(season, fixture)
    elif not _so_far(season, fixture):
        member, sides = season.anyone(), [fixture] * 2 + [fixture.turned()] * 3
        games = [reporting.won_by_a(season, each, scored=True) for each in sides]
        await season.say(member, reporting.result_wording(season, member, fixture.players)(*games))
        await season.answer(member, screen.saying("the match$"), may_cancel=True)
        await season.expect(member, refusable=True)


@intention(1.5)
async def friendly_between_rivals(season):
    _competition, shown = await _a_match(season)
    if shown and not any(each.fixture.players == shown.fixture.players for each in season.tonight):
        fixture = replace(shown.fixture, starts=(0, 0), target=21, stage=None)
        await reporting.report_friendly(season, fixture, " friendly")


@intention(0.4)
async def withdraw(season):
    competition, shown = await _a_match(season)
    if shown and competition.format in ("knockout", "round robin") and len(competition.entries) > 3:
        if competition.gone or competition.waits(season.model):
            return
        await season.say("You", f"!event withdraw {competition.name} {shown.fixture.a[0]}")
        await season.answer("You", screen.saying("^(Yes|Withdraw)"))
        season.last.pop("You", None)
        competition.gone.append(shown.fixture.a)


async def turn_the_boxes(season):
    """After the deadline two go up and two go down, unless nobody has played."""
    for league in [each for each in season.competitions if each.last_day and each.last_day < season.today]:
        if not season.model.matches(league.table_stage) or league.waits(season.model):
            await _organise(season, f"!event end {league.name}")
            await season.answer("You", screen.saying("^(Yes|End)"))
            season.competitions.remove(league)
            continue
        best = [top(table, 2) for table in league.tables(season.model)]
        league.period, league.last_day = league.period + 1, league.last_day + timedelta(weeks=1)
        league.pairings, league.starts = [], {}
        await read_matches(season, league)
        if all(best) and sorted(best[0] + best[1]) not in league.pools:
            raise Difference("promotion", f"{best} should meet, but the boxes are {league.pools}")

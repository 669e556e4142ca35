"""A competition's entries play the matches that the bot lists."""

from dataclasses import replace

from tests.year import reporting, screen
from tests.year.competition import winner
from tests.year.model import Difference
from tests.year.season import intention


async def read_matches(season, competition):
    """Those still to be played, which must be the ones that the model expects."""
    post = await season.say(season.anyone(), f"!event matches {competition.name}")
    shown = screen.open_matches(post, competition)
    if not competition.pairings:
        competition.learn_draw([each.fixture for each in shown])
    competition.check_open(season.model, [each.fixture for each in shown])
    return shown


async def _crown(season, competition):
    shown = await season.say("You", f"!event {competition.name}")
    if lots := screen.control(shown, "^Draw lots$"):
        await season.tap("You", shown, lots)
        season.last.pop("You", None)
        return
    honours = await season.say(season.anyone(), "!event honours")
    champion, due = screen.champion(honours, competition.name), competition.may_win(season.model)
    if champion not in due or (competition.format == "knockout" and len(due) > 1):
        raise Difference("the champion", f"{competition.name} went to {champion}, not {due}")
    season.competitions.remove(competition)


async def a_match(season):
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


def the_rest(season, competition, fixture):
    games = []
    while not winner([*_so_far(season, fixture), *games], competition.best_of):
        games.append(reporting.play(season, fixture, scored=True))
    return games


@intention(16)
async def play_a_match(season):
    competition, shown = await a_match(season)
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
        games = the_rest(season, competition, fixture)
    if way == "tap" or reporting.rivals_for(season, fixture):
        await reporting.tap_in(season, member, shown, games[0])
    elif way == "won" and not any({*fixture.players} < {*each.fixture.players} for each in season.on_boards):
        await reporting.type_in(season, member, games, reporting.won_wording(season, member, both=True))
    else:
        await reporting.type_in(
            season, member, games, reporting.result_wording(season, member, fixture.players)
        )


@intention(1.5)
async def report_a_whole_match_after_its_first_game(season):
    """The game that is in already must not count twice."""
    competition, shown = await a_match(season)
    if not shown or competition.best_of == 1 or reporting.rivals_for(season, shown.fixture):
        return
    fixture, member = shown.fixture, season.anyone()
    if not _so_far(season, fixture):
        await reporting.tap_in(season, member, shown, reporting.play(season, fixture, scored=True))
    if all(game.score for game in _so_far(season, fixture)):
        rest = the_rest(season, competition, fixture)
        wording = reporting.result_wording(season, member, fixture.players)
        await season.say(member, wording(*_so_far(season, fixture), *rest))
        await season.answer(member, screen.truth_of(rest[-1]))
        await season.expect(member, reporting.stored(season, rest))


@intention(1)
async def mistype_a_match(season):
    """A score that the head start rules out, or games after the match was decided."""
    competition, shown = await a_match(season)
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
    _competition, shown = await a_match(season)
    if shown and not any(each.fixture.players == shown.fixture.players for each in season.tonight):
        fixture = replace(shown.fixture, starts=(0, 0), target=season.length, stage=None)
        await reporting.report_friendly(season, fixture, " friendly")


@intention(0.4)
async def withdraw(season):
    competition, shown = await a_match(season)
    if shown and competition.format in ("knockout", "round robin") and len(competition.entries) > 3:
        if competition.gone or competition.waits(season.model):
            return
        await season.say("You", f"!event withdraw {competition.name} {shown.fixture.a[0]}")
        await season.answer("You", screen.saying("^(Yes|Withdraw)"))
        season.last.pop("You", None)
        competition.gone.append(shown.fixture.a)

"""Members run a club night: they come and go, play what the board says, and carry on while the bot is down."""

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from tests.year import reporting, screen
from tests.year.model import NIGHT, Difference, side
from tests.year.season import Deed, intention


def _is_open(season):
    return season.night_board and screen.control(season.night_board, "^I'm in")


def _gone(season, name):
    return {("here", season.record.night, each): False for each in season.model.names_of(name)}


async def _check_in(season, member, names):
    await season.say(member, "!in " + ", ".join(reporting.typed(season, name) for name in names))
    await season.expect(member, {("here", season.record.night, name): True for name in names})


@intention(5)
async def start_a_night(season):
    if season.night_board or season.today in season.nights or season.today in season.planned:
        return
    season.nights.add(season.today)
    season.night_target = season.rng.choice([season.length, 21, 15])
    options = " handicaps" * season.chance(0.6) + f" to {season.night_target}" * (
        season.night_target != season.length
    )
    options += " singles" * season.chance(0.2)
    await season.arrange(f"!night start {season.rng.randint(1, 3)}{options}")
    if not season.night_board:
        raise Difference("the night did not start")
    await _check_in(
        season, season.anyone(), season.rng.sample(season.model.players, season.rng.randint(5, 10))
    )


@intention(3)
async def arrive(season):
    away = [name for name in season.model.players if name not in season.model.here(season.record.night)]
    if _is_open(season) and away:
        names = season.rng.sample(away, min(len(away), season.rng.randint(1, 4)))
        if names[0] in season.accounts:
            await season.tap(names[0], season.night_board, _is_open(season))
            await season.expect(names[0], {("here", season.record.night, names[0]): True})
        else:
            await _check_in(season, season.anyone(), names)


@intention(2)
async def leave(season):
    if _is_open(season) and (here := season.model.here(season.record.night)):
        name = season.rng.choice(here)
        member = name if name in season.accounts else "You"
        changes = _gone(season, name)
        await season.say(member, "!out" if member == name else f"!out {reporting.typed(season, name)}")
        await season.expect(member, changes)


@intention(10)
async def next_games(season):
    if season.night_board and (button := screen.control(season.night_board, "^Next games")):
        member = season.anyone()
        await season.tap(member, season.night_board, button)
        season.compare({})
        season.last.pop(member, None)


def _a_game_tonight(season):
    known = [each for each in season.tonight if set(each.fixture.players) <= set(season.model.players)]
    return season.rng.choice(known) if known else None


def _only_game_of(season, fixture):
    """Whether `!won` and one name can mean nothing else."""
    return sum(not set(each.fixture.players).isdisjoint(fixture.players) for each in season.on_boards) == 1


@intention(16)
async def play_tonight(season):
    if shown := _a_game_tonight(season):
        fixture, member, way = shown.fixture, season.anyone(), season.rng.choice(["tap", "won", "result"])
        game = reporting.play(season, fixture)
        if way == "tap" or reporting.rivals_for(season, fixture):
            await reporting.tap_in(season, member, shown, game)
        elif way == "won":
            await reporting.type_in(season, member, [game], reporting.won_wording(season, member))
        else:
            await reporting.type_in(
                season, member, [game], reporting.result_wording(season, member, game.players)
            )


@intention(1)
async def change_partners_on_court(season):
    """It is still that court's game, but the head start was for other sides."""
    shown, member = _a_game_tonight(season), season.anyone()
    if shown and len(shown.fixture.a) == 2 and not reporting.rivals_for(season, shown.fixture):
        (a, b), (c, d) = shown.fixture.a, shown.fixture.b
        fixture = replace(shown.fixture, a=side((a, c)), b=side((b, d)), starts=(0, 0))
        again = fixture.pairing in season.model.matches(NIGHT)  # which would read as a second game of theirs
        if not again and not any(fixture.pairing in each.pairings for each in season.competitions):
            wording = reporting.result_wording(season, member, fixture.players)
            await reporting.type_in(season, member, [reporting.play(season, fixture)], wording)


@intention(1)
async def mistype_tonight(season):
    if (shown := _a_game_tonight(season)) and not reporting.rivals_for(season, shown.fixture):
        await reporting.report_impossibly(season, shown.fixture)


@intention(1)
async def two_report_at_once(season):
    """The second has the score's buttons open while the first reports."""
    if shown := _a_game_tonight(season):
        slow, quick = season.rng.sample(list(season.accounts), 2)
        late = await reporting.tap_to_score(season, slow, shown, reporting.play(season, shown.fixture))
        again = next(
            each for each in season.tonight if (each.fixture, each.court) == (shown.fixture, shown.court)
        )
        await reporting.tap_in(season, quick, again, reporting.play(season, shown.fixture))
        if not late[2]:
            await season.tap(slow, *late)
            await season.answer(slow, screen.nothing, may_cancel=True)
            await season.expect(slow, refusable=True)


@intention(1)
async def choose_a_game(season):
    """Four who wait ask for a court, now or next."""
    busy = {name for each in season.on_boards for name in each.fixture.players}
    waiting = [name for name in season.model.here(season.record.night) if name not in busy]
    if _is_open(season) and len(waiting) >= 4 and (shown := _a_game_tonight(season)) and shown.court:
        await season.arrange("!court {} {} {} vs {} {}".format(shown.court, *season.rng.sample(waiting, 4)))
        await season.answer("You", screen.nothing, may_cancel=True)


@intention(1)
async def free_a_court(season):
    if (shown := _a_game_tonight(season)) and shown.court:
        member = season.anyone()
        await season.say(member, f"!done {shown.court}")
        await season.expect(member, {})


async def end_the_night(season):
    """The games in play are reported or given up."""
    if _is_open(season):
        await season.say("You", "!night end")
        await season.expect("You", {})
    while (shown := _a_game_tonight(season)) and shown.court and season.chance(0.7):
        await (play_tonight if season.chance(0.7) else free_a_court)(season)
    if season.night_board:
        await season.arrange("!night end")
    if season.night_board or season.record.night:
        raise Difference("the night did not end")


async def _while_down(season, lines, **downtime):
    await season.hall.while_down(*((season.accounts[member], line) for member, line in lines), **downtime)
    season.steps += len(lines)
    said = "".join(f"\n    {member}: {line}" for member, line in lines)
    season.look(f"The bot is back. While it was down:{said}", step=False)


@intention(0.6)
async def carry_on_while_the_bot_is_down(season):
    shown, here = _a_game_tonight(season), season.model.here(season.record.night)
    if not (_is_open(season) and shown and here) or reporting.rivals_for(season, shown.fixture):
        return
    if not _only_game_of(season, shown.fixture):
        return
    await season.wait(minutes=21)  # so that the result cannot be taken for the game before
    if shown.fixture not in [each.fixture for each in season.tonight]:
        return
    reporter = season.rng.choice([member for member in season.accounts if member != "You"])
    game, leaver = reporting.play(season, shown.fixture), season.rng.choice(here)
    lines = [(reporter, reporting.won_wording(season, reporter)(game)), ("You", f"!out {leaver}")]
    reported, gone = reporting.stored(season, [game]), _gone(season, leaver)
    before = {key: season.model.cells.get(key, False) for key in gone}
    overnight = not season.competitions and season.chance(0.5)
    if overnight:
        morning = datetime.combine(season.today + timedelta(days=1), time(9, tzinfo=UTC))
        await _while_down(season, [*lines, ("You", "!night end")], seconds=(morning - season.now).seconds)
        if any(map(screen.calls_to_court, season.news)) or any(each.court for each in season.tonight):
            raise Difference("people are called to a night that is over")
    else:
        await _while_down(season, lines)
    season.model = season.model.after(season.compare(reported | gone))
    season.reporters[season.model.next_number - 1] = reporter
    season.last.pop(reporter, None)
    season.last.pop("You", None)
    if not overnight:
        season.last["You"] = Deed("You", before, gone)


@intention(0.4)
async def report_while_the_bot_is_down(season):
    fixture, member = reporting.friendly_fixture(season), season.anyone()
    if fixture and not reporting.rivals_for(season, fixture) and season.usual_target:
        game = reporting.play(season, fixture)
        line = reporting.result_wording(season, member, game.players)(game)
        await _while_down(season, [(member, line)])
        await season.answer(member, screen.truth_of(game))
        await season.expect(member, reporting.stored(season, [game]))

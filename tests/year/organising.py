"""The organiser sets the club's game, holds competitions and has second thoughts about them."""

from dataclasses import replace
from datetime import timedelta

from tests.year import reporting, screen
from tests.year.competing import a_match, read_matches
from tests.year.competition import Competition
from tests.year.model import Difference, Fixture, side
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


@intention(0.5)
async def change_the_length_of_a_game(season):
    """Competitions that are drawn keep theirs."""
    if not season.night_board:
        season.length = season.night_target = 15 if season.length == 21 else 21
        await season.arrange(f"!config format {season.length}")


@intention(0.5)
async def ask_for_a_head_start(season):
    """It stores no game, but the offer is part of the club and of its export."""
    twin = season.rng.choice(season.model.players[-4:])
    other = season.rng.choice([name for name in ("Bob", "Emma") if name != twin])
    await season.arrange(f"!handicap {twin} vs {other}")


async def _insist(season, line):
    """Head starts are wanted even for those whose level is not known."""
    await season.arrange(line)
    if found := screen.find(season.news, " anyway$"):
        await season.tap("You", *found)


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
    competition = Competition(
        _NAMES[season.founded], format, entries, best_of, target, target != season.length
    )
    words += " singles" * (size == 1 and not social) + " handicap" * (not social and season.chance(0.5))
    words += " best of 3" * (best_of == 3) + f" to {target}" * competition.named_length
    words += f" {rng.randint(1, 2)} courts" * (format != "boxes" and season.chance(0.35))
    season.founded += 1
    await season.arrange(f'!event new "{competition.name}" {words}')
    await season.arrange(f"!event enter {competition.name} {', '.join(map(' & '.join, entries))}")
    await _insist(season, f"!event draw {competition.name}")
    competition.last_day = season.today + timedelta(days=6) if format == "boxes" else None
    season.competitions.append(competition)
    await read_matches(season, competition)


@intention(0.6)
async def swap_two_entries(season):
    """The swap must outlast a later change of the rules."""
    cups = [each for each in season.competitions if each.format == "knockout" and not each.gone]
    for cup in [each for each in cups if not season.model.matches(each.knockout_stage)][:1]:
        if len(shown := await read_matches(season, cup)) > 1 and not cup.swapped:
            (a, b), (c, d) = ((each.fixture.a, each.fixture.b) for each in shown[:2])
            await season.arrange(f"!event swap {cup.name} {b[0]} {d[0]}")
            await _insist(season, f"!event set {cup.name} handicap")
            await season.answer("You", screen.saying("Keep"), may_cancel=True)
            cup.starts, cup.swapped = {}, True
            listed = {each.fixture.pairing for each in await read_matches(season, cup)}
            if not {frozenset((a, d)), frozenset((c, b))} <= listed:
                raise Difference("the swap is lost", listed)


@intention(0.5)
async def cancel_by_mistake(season):
    """Meanwhile a night may take its courts and its players."""
    if season.competitions and not season.confirming:
        competition = season.rng.choice(season.competitions)
        if await read_matches(season, competition):
            await season.say("You", f"!event cancel {competition.name}")
            await season.answer("You", screen.saying("^(Yes|Cancel .|Drop)"))
            await season.arrange("!undo")
            await read_matches(season, competition)


@intention(2)
async def dispute_a_knockout(season):
    """A correction unseats someone who has played on. Until a ruling, the right match is no friendly."""
    cup, _shown = await a_match(season)
    if not cup or cup.best_of > 1 or cup.gone or season.confirming:
        return
    played = {n: game for n, game in season.model.games.items() if game.stage == cup.knockout_stage}
    sequels = [
        (number, game, later)
        for number, game in played.items()
        for later in played.values()
        if game.a in later.pairing and cup.rounds[later.pairing] == cup.rounds[game.pairing] + 1
    ]
    if not sequels or cup not in season.competitions:
        return
    number, game, later = season.rng.choice(sequels)
    right = Fixture(game.b, *later.pairing - {game.a}, target=cup.target, stage=game.stage)
    if game.ending == "walkover" or reporting.rivals_for(season, right):
        return
    flipped, before = reporting.won_by_a(season, game.turned(), scored=True), season.model
    await season.say("You", reporting.result_wording(season, "You", game.players, f"!edit {number}")(flipped))
    await season.answer("You", screen.truth_of(flipped))
    season.model = before.after(season.compare({("game", number): flipped}))
    result = replace(reporting.won_by_a(season, right), score=(cup.target, cup.target - 2), ending="finished")
    await season.say("Ann", reporting.result_wording(season, "Ann", right.players)(result))
    await season.answer("Ann", screen.nothing, may_cancel=True)
    await season.expect("Ann", refusable=True)
    season.model = before
    await season.arrange("!undo")

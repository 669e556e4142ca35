"""The organiser joins two names that are one person, and forgets those who ask."""

from tests.year import screen
from tests.year.model import FORGOTTEN, Difference
from tests.year.season import intention

REGULARS = (
    *("Ann Lee", "Bob Ray", "Chloe Fox", "Dev Shah", "Emma Hill", "Felix Orr"),
    *("Grace Kim", "Hugo Diaz", "Iris Wu", "May Chen"),
)
TWINS = {"Robert Ray": "Bob", "Emily Hill": "Emma"}  # each is a regular under a second name
VISITORS = "Zed Quinn", "Yuki Sato"


def first(name):
    return name.split()[0]


@intention(0.8)
async def merge(season):
    """Two who have been in one game are two people, and two who are down to play may have to wait."""
    twin, kept = season.rng.choice(list(TWINS.items()))
    if (twin := first(twin)) in season.model.players:
        met = any({twin, kept} <= set(game.players) for game in season.model.games.values())
        busy = any(twin in shown.fixture.players for shown in season.on_boards)
        await season.say("You", f"!player merge {twin} into {kept}")
        await season.answer("You", screen.nothing, may_cancel=True)
        await season.expect("You", *[{("player", twin): kept}] * (not met), refusable=met or busy)


@intention(0.4)
async def forget(season):
    name = first(season.rng.choice(VISITORS))
    if name in season.model.players and not any(name in shown.fixture.players for shown in season.on_boards):
        await season.say("You", f"!forget {name}")
        await season.answer("You", screen.saying("^Forget"))
        season.model = season.model.after(season.compare({("player", name): FORGOTTEN}))
        posts = filter(None, (season.night_board, *map(season.sign_up_post, season.planned)))
        if any(map(screen.gives_a_former_player_a_place, posts)):
            raise Difference("someone who is forgotten keeps a place")
        await season.expect("You", {})  # it is final, so `!undo` must change nothing

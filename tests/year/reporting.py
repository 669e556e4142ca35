"""Members play games and report them, by typing or by tapping."""

from dataclasses import dataclass, replace
from datetime import timedelta

from tests.year import screen
from tests.year.model import Fixture, Game, side
from tests.year.season import intention


@dataclass
class Message:
    """A typed report of one game, which its sender may edit."""

    member: str
    sent: object
    number: int
    game: Game
    wording: object  # from games to the line


def play(season, fixture, *, scored=False):
    """A game on the fixture's terms, which either side may win."""
    return won_by_a(season, fixture if season.chance(0.5) else fixture.turned(), scored=scored)


def won_by_a(season, fixture, *, scored=False):
    target, terms = fixture.target, (fixture.a, fixture.b, fixture.starts, fixture.target, fixture.stage)
    day = getattr(fixture, "day", season.today)
    if not scored and season.chance(0.12):
        return Game(*terms, day=day, score=None, ending="unscored")
    score = target, season.rng.randint(fixture.starts[1], max(target - 2, fixture.starts[1]))
    if any(fixture.starts) and season.chance(0.1):
        score = target, target - 1
    elif not any(fixture.starts) and season.chance(0.1):
        score = target + 2, target
    return Game(*terms, day=day, score=score)


def typed(season, name, member=None):
    """A name as people type it."""
    if name == member and season.chance(0.3):
        return "me"
    return season.rng.choice([name.lower(), name.lower(), name, season.names[name]])


def scores_of(games, first):
    scores = (game.score[:: 1 if game.a == first else -1] for game in games)
    return " ".join(
        "-".join(f"({points})" if points < 0 else str(points) for points in each) for each in scores
    )


def result_wording(season, member, players, command="!result", suffix=""):
    """One way to type both sides and the score, which stays the same if the message is edited."""
    names = {name: typed(season, name, member) for name in season.model.players}
    names |= {name: typed(season, name) for name in players if name not in names}
    joint, verb = season.rng.choice([" ", " & ", " and "]), season.rng.choice(["vs", "v", "beat", "lost to"])
    losers_first = verb == "lost to" or (verb != "beat" and season.chance(0.4))

    def wording(*games):
        last = games[-1]
        a, b = (joint.join(names.get(name, name) for name in each) for each in (last.a, last.b))
        if not last.score:
            return f"{command} {a} beat {b}{' w/o' * (last.ending == 'walkover')}{suffix}"
        if len(games) > 1:
            return f"{command} {a} vs {b} {scores_of(games, last.a)}{suffix}"
        score = scores_of(games, last.b if losers_first and verb != "lost to" else last.a)
        return f"{command} {b if losers_first else a} {verb} {a if losers_first else b} {score}{suffix}"

    return wording


def won_wording(season, member, *, both=False):
    """`!won` and a winner, unless that is the sender. With `both`, the whole line-up."""
    seat = season.rng.randrange(2)

    def wording(*games):
        last = games[-1]
        who = f"{' & '.join(last.a)} vs {' & '.join(last.b)}" if both else last.a[seat % len(last.a)].lower()
        who = "" if member in last.a and last.score and not both else who
        ending = scores_of(games, last.a) if last.score else "w/o" * (last.ending == "walkover")
        return " ".join(filter(None, ("!won", who, ending)))

    return wording


def stored(season, games):
    """The cells of those games, once they are in."""
    cells = {}
    for number, game in enumerate(games, season.model.next_number):
        cells |= {("game", number): game, ("live", number): True, ("waits", number): season.confirming}
    return cells


async def type_in(season, member, games, wording):
    number = season.model.next_number
    slash = season.chance(0.1)
    await season.say(member, wording(*games).replace("!", "/" if slash else "!"))
    sent = season.sent
    await season.answer(member, screen.truth_of(games[-1]))
    await season.expect(member, stored(season, games))
    if len(games) == 1 and not slash:
        season.messages.append(Message(member, sent, number, games[0], wording))


async def tap_to_score(season, member, shown, game):
    """Every tap but the last. Gives that one's post, its button and what to type."""
    post = await season.tap(member, shown.post, shown.control)
    post = await season.tap(member, post, screen.side_button(post, game.a))
    if not game.score:
        return (
            post,
            screen.control(post, "^No score" if game.ending == "unscored" else "^(Walkover|Retire)"),
            None,
        )
    if game.score[0] == game.target and (button := screen.control(post, f"^{game.score[1]}$")):
        return post, button, None
    return post, screen.control(post, "^Type it"), scores_of([game], game.a)


async def tap_in(season, member, shown, game):
    await season.tap(member, *await tap_to_score(season, member, shown, game))
    await season.answer(member, screen.truth_of(game))
    await season.expect(member, stored(season, [game]))


def rivals_for(season, fixture):
    """Whether a typed result of these players could be taken for another fixture, by the manual's rules."""
    others = [each for each in season.competitions if not (fixture.stage or "").startswith(each.name)]
    sides = fixture.a, fixture.b
    in_another = any(
        fixture.pairing in each.pairings or all(s in each.entries for s in sides) for each in others
    )
    on_court = sum(shown.fixture.players == fixture.players for shown in season.tonight)
    return in_another or on_court > any(shown.fixture == fixture for shown in season.tonight)


def friendly_fixture(season):
    """Of players who are not down to play each other tonight."""
    players = season.rng.sample(season.model.players, season.rng.choice([2, 4, 4]))
    half = len(players) // 2
    fixture = Fixture(side(players[:half]), side(players[half:]), target=season.length)
    return None if any(shown.fixture.players == fixture.players for shown in season.on_boards) else fixture


async def report_friendly(season, fixture, words="", days_ago=0):
    member = season.anyone()
    game = replace(play(season, fixture), day=season.today - timedelta(days=days_ago))
    if fixture.target != season.usual_target:
        game, words = (
            replace(play(season, fixture, scored=True), day=game.day),
            f" to {fixture.target}{words}",
        )
    await type_in(season, member, [game], result_wording(season, member, game.players, suffix=words))


@intention(6)
async def friendly(season):
    if (fixture := friendly_fixture(season)) and not rivals_for(season, fixture):
        fixture = replace(fixture, target=season.rng.choice([season.length, season.length, 21, 15, 11]))
        words, days_ago = season.rng.choice([("", 0), ("", 0), (f", {screen.REMARK}", 0), (" yesterday", 1)])
        await report_friendly(season, fixture, words, days_ago)


@intention(1)
async def friendly_with_a_misspelt_name(season):
    fixture, member = friendly_fixture(season), season.anyone()
    if not fixture or rivals_for(season, fixture) or not season.usual_target:
        return
    if len(name := max(fixture.players, key=len)) >= 5:
        slip = name[:2] + name[3] + name[2] + name[4:]
        game = play(season, fixture, scored=True)
        line = f"!result {' & '.join(game.a)} vs {' & '.join(game.b)} {scores_of([game], game.a)}"
        await season.say(member, line.replace(name, slip).lower())
        truth = screen.truth_of(game)
        await season.answer(member, lambda label: slip not in label and (truth(label) or name in label))
        await season.expect(member, stored(season, [game]))


async def report_impossibly(season, fixture):
    """The losers end below their head start. Asked about that, the member sees the slip and cancels."""
    fixture = max(fixture, fixture.turned(), key=lambda each: each.starts[1])
    if fixture.starts[1] > 0:
        member, game = season.anyone(), won_by_a(season, fixture, scored=True)
        game = replace(game, score=(game.target, season.rng.randrange(fixture.starts[1])))
        await season.say(member, result_wording(season, member, game.players)(game))
        await season.answer(member, screen.saying("the match$|second game"), may_cancel=True)
        await season.expect(member, refusable=True)

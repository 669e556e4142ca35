"""Members hold the night's queue to its word, sit out, are replaced, and lose and regain courts."""

import re

from tests.year import nights, reporting, screen
from tests.year.model import Difference
from tests.year.season import intention


def _board(season):
    """The night's board, while games are still being drawn."""
    return season.night_board if nights._is_open(season) else None


def _named(season):
    found = season.night_board and re.search(r"(?m)^\*\*Next:\*\* (.+)$", season.night_board.text)
    return found and screen.lineup(found[1])


def _on(season, court):
    return next((each.fixture for each in season.tonight if each.court == court), None)


def _in_play(season):
    shown = nights._a_game_tonight(season) if _board(season) else None
    return shown if shown and shown.court else None


@intention(2)
async def a_crowd_arrives(season):
    away = [name for name in season.model.players if name not in season.model.here(season.record.night)]
    if _board(season) and away:
        before = _named(season)
        await nights._check_in(season, season.anyone(), away)
        if before and not season.competitions and _named(season) != before:
            raise Difference("arrivals changed the next game")


@intention(4)
async def wait_for_the_next_game(season):
    """It takes the court that comes free, unless that is spoken for."""
    shown, named = _in_play(season), _named(season)
    if shown and named and not season.competitions and "-# Then" not in season.night_board.text:
        await reporting.tap_in(season, season.anyone(), shown, reporting.play(season, shown.fixture))
        following = _on(season, shown.court)
        if f"**Court {shown.court}**" in season.night_board.text and (
            not following or following.pairing != named.pairing
        ):
            raise Difference("the named game was not the next", named)


@intention(1.5)
async def sit_out_a_game(season):
    if _board(season) and (here := season.model.here(season.record.night)):
        named = _named(season)
        name = season.rng.choice(named.players if named else here)
        await season.arrange(f"!night rest {reporting.typed(season, name)}")
        if (named := _named(season)) and name in named.players:
            raise Difference("someone who is sitting out is in the next game", name)


@intention(1.5)
async def close_or_open_a_court(season):
    if not (board := _board(season)):
        return
    if closed := re.search(r"\*\*Court (\d+)\*\* closed", board.text):
        await season.arrange(f"!court {closed[1]} open")
        if closed[0] in season.night_board.text:
            raise Difference("the court did not open")
    elif shown := _in_play(season):
        await season.arrange(f"!court {shown.court} closed")
        if _on(season, shown.court) != shown.fixture:
            raise Difference("closing a court stopped its game")
        await season.arrange(f"!done {shown.court}")
        if any(each.court == shown.court for each in season.on_boards):
            raise Difference("a closed court has a game")


@intention(1.5)
async def replace_someone_at_the_desk(season):
    if shown := _in_play(season):
        post, name = season.night_board, season.rng.choice(shown.fixture.players)
        for label in "^Desk", "^Games", "^Replace", f"^{name}\\b":
            post = await season.tap("You", post, screen.control(post, label))
        season.compare({})
        season.last.pop("You", None)
        now, stay = _on(season, shown.court), {*shown.fixture.players} - {name}
        stay &= {*season.model.here(season.record.night)}
        if (
            "Nobody is waiting" not in post.text
            and (not now or name in now.players or not stay & {*now.players})
            and stay
        ):
            raise Difference("the player was not replaced", name)

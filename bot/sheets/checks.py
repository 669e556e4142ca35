"""Doubts about a reading, and about the games that come of it."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise

from bot.errors import UserError
from bot.games.game import Game
from bot.i18n import _
from bot.sheets.cells import TALLY, read_points
from bot.sheets.choices import Choices, Doubt
from bot.sheets.columns import MOSTLY, NEARLY_ALL
from bot.sheets.days import time_of_day
from bot.sheets.grid import Row
from bot.sheets.guessing import ODD, Guess
from bot.sheets.layout import Layout
from bot.sheets.lengths import common_total
from bot.sheets.rows import DatedRow, RowGames, RowReader
from bot.sheets.tables import Block

FEW = 3  # fewer cases than this are chance
MANY = 0.3  # of the games, or the rows

_STRAY = re.compile(r"""[\[\]{}<>=*&/+|;:]|^["'(,]|["'(,]$|^[^(]*\)|\([^)]*$|\(\W?\d|\d ?- ?\d| vs?\.? """)
# Shift JIS or UTF-8 read as Western, and Western or Chinese read as Shift JIS.
_GARBLED = re.compile(
    r"\w*(?:[ƒ‚„†‡ˆ‰‹›˜¤¦¨©¬¯±¶¸¼½¾\ue000-\uf8ff]|[a-ru-z][一-\ufaffｦ-ﾟ]|[一-\ufaffｦ-ﾟ][a-uw-z]|[一-鿿][ｦ-ﾟ]|[À-ÿ]{3})\w*"
)


def garbled(text: str, data: bytes) -> Iterator[Doubt]:
    # In Unicode, odd characters are what somebody typed.
    legacy = not text.isascii() and text[-500:].encode() not in data and b"\0" not in data
    if legacy and (odd := _GARBLED.search(text)):
        said = _("“{text}” looks garbled. The encoding may be wrong.").format(text=odd[0][:32])
        yield Doubt(said, choice="encoding")


def of_guess(guess: Guess, tables: Sequence[Block]) -> Iterator[Doubt]:
    """Shows a row as it is and the games that it would become, if the reading has a fault or a rival."""
    fullest = max(guess.games, key=lambda row: sum(map(bool, row)), default=None)
    row = guess.differs(guess.rivals[0]) if guess.rivals else fullest
    if row and (guess.faults or guess.rivals or guess.oddness >= ODD):
        ways: dict[str, dict[str, object]] = {}
        for each in (each for each in (guess, *guess.rivals) if row in each.games and len(ways) < FEW):
            ways.setdefault(str(each.games[row]), {"columns": each.layout.roles})
        answers = {f"{n}. {game}": told for n, (game, told) in enumerate(ways.items(), 1)}
        asked = [_("Which game is that?"), *answers]
        if len(ways) == 1:
            asked = [_("I read that as: {game}. Is that right?").format(game=guess.games[row])]
            answers = {_("Yes, read it so"): ways.popitem()[1]}
        shown = _shown(next(table for table in tables if row in table.rows), row)
        yield Doubt("\n".join([*guess.faults[:1], shown, *asked]), answers)


def of_lone_scores(table: Block, layout: Layout) -> Iterator[Doubt]:
    """Asks what the games were to, if only the losers' points are given."""
    lows = sorted(read_points(row[at]) or 0 for at in layout.losers_only for row in table.rows)
    lengths = [n for n in (10, 11, 15, 21, 25) if lows and n >= lows[len(lows) * 3 // 4]]
    for row in table.rows if lengths else ():
        with suppress(UserError):
            game = RowReader(layout, table.rows[:50], Choices(length=lengths[0])).read(row)
            asked = _("I take the one score for the losers’, as in: {game}. What are the games to?")
            answers = {_("Games to {length}").format(length=n): {"length": n} for n in lengths}
            yield Doubt(f"{_shown(table, row)}\n{asked.format(game=game)}", answers)
            return


def _shown(table: Block, row: Row) -> str:
    cells = " | ".join(cell[:40] for cell in row if cell)
    return f"{table.place(table.numbers[table.rows.index(row)])}: {cells[:300]}"


def repeated(entries: Sequence[DatedRow]) -> tuple[set[int], bool]:
    """The places of rows that look pasted twice, and whether their times make that certain."""
    scored = cache(lambda scores: tuple(map(frozenset, RowGames((), (), scores).pairs)))
    keys: list[Hashable] = [(e.day, min(e.a, e.b), max(e.a, e.b), scored(e.scores)) for e in entries]
    if len(set(keys)) == len(keys):
        return set(), False
    timed = [(key, time_of_day(entry.time)) for key, entry in zip(keys, entries, strict=True)]
    first = {key: at for at, key in reversed(list(enumerate(timed)))}
    moments = {(entries[at].day, time) for (_key, time), at in first.items() if time is not None}
    if len(moments) >= max(FEW, NEARLY_ALL * len(first)):  # the times tell the games apart
        return {at for at, key in enumerate(timed) if first[key] != at and key[1] is not None}, True
    runs: dict[Hashable, int] = {}
    again = {at + 1 for at, (a, b) in enumerate(pairwise(keys)) if a == b}  # a row for each side
    again = again if len({keys[at] for at in again}) >= FEW and len(again) >= MANY * len(keys) else set()
    for at, run in enumerate(zip(keys, keys[1:], keys[2:], strict=False)):
        if len(set(run)) == FEW and runs.setdefault(run, at) != at:
            again.update(range(at, at + FEW))
    # Without dates, a long log of a few players repeats a run now and then by chance.
    return again if any(entries[at].day for at in again) or len(again) * 10 >= len(keys) else set(), False


def of_games(games: Sequence[Game[str]], skipped: int, choices: Choices) -> Iterator[Doubt]:
    played = Counter([*game.players for game in games])
    scores = [game.score for game in games if game.score.ending != "unscored"]
    strays = (name for name in played if _STRAY.search(name) or (name[-1] in ".!?" and name[:-1] in played))
    if stray := next(strays, None):
        yield Doubt(_("“{text}” does not look like one player’s name.").format(text=stray))
    if len(games) >= 2 * FEW and sum(count == 1 for count in played.values()) > NEARLY_ALL * played.total():
        yield Doubt(_("Nearly every player appears only once, so these may not be names."))
    cancelled = (x.a == y.a and x.b == y.b and x.score.mirrored() == y.score for x, y in pairwise(games))
    if sum(cancelled) >= max(FEW, MANY * len(games)):
        yield Doubt(_("Many games are followed by their own reverse, so a score may be read twice."))
    if skipped >= max(FEW, MANY * (skipped + len(games))):
        yield Doubt(_("Many rows are skipped, so a column may be misread."))
    if not scores or choices.length is not None:
        return
    if max(map(max, pairs := [(score.a, score.b) for score in scores])) < TALLY:
        a, b = pairs[0]
        answers = {_("Games won: count only the winner"): {"length": 0}, _("Points"): {"length": max(a, b)}}
        yield Doubt(_("Is {a}-{b} the games won in a match, or points?").format(a=a, b=b), answers)
    elif sum(s.timed for s in scores) >= max(FEW, MOSTLY * len(scores)) and not common_total(pairs):
        yield Doubt(_("Most scores are not finished games, so they would count as timed."), choice="length")

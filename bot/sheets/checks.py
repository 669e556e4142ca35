"""Doubts about the games that were read, whatever layout they came from."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise

from bot.games.game import Game
from bot.games.score import Score
from bot.i18n import _
from bot.sheets.cells import TALLY, Cell, names_in, read_scores
from bot.sheets.choices import UNUSED, Choices, Doubt
from bot.sheets.columns import MOSTLY, NEARLY_ALL, filled_rows, read_columns
from bot.sheets.days import time_of_day
from bot.sheets.grid import Row
from bot.sheets.headers import read_header
from bot.sheets.layout import Layout
from bot.sheets.name_columns import is_worded
from bot.sheets.rows import RowOfGames
from bot.sheets.score_columns import plainly_scores, restates

FEW = 3  # fewer cases than this are chance
MANY = 0.3  # of the games, or the rows

_STRAY = re.compile(r"""[\[\]{}<>=*&/+|;:]|^["'(,]|["'(,]$|^[^(]*\)|\([^)]*$|\(\W?\d|\d ?- ?\d| vs?\.? """)
# Shift JIS or UTF-8 read as Western, and Western or Chinese read as Shift JIS.
_GARBLED = re.compile(
    r"\w*(?:[ƒ‚„†‡ˆ‰‹›˜¤¦¨©¬¯±¶¸¼½¾\ue000-\uf8ff]|[a-ru-z][一-\ufaffｦ-ﾟ]|[一-\ufaffｦ-ﾟ][a-uw-z]|[一-鿿][ｦ-ﾟ]|[À-ÿ]{3})\w*"
)


def garbled(text: str, data: bytes) -> Iterator[Doubt]:
    # In Unicode, odd characters are what somebody typed.
    if (
        text
        and not text.isascii()
        and text[-500:].encode() not in data
        and b"\0" not in data
        and (odd := _GARBLED.search(text))
    ):
        yield Doubt(
            _("“{text}” looks garbled. The encoding may be wrong.").format(text=odd[0][:32]),
            choice="encoding",
        )


def repeated(entries: Sequence[RowOfGames]) -> tuple[set[int], bool]:
    """The places of rows that look pasted twice, and whether their times make that certain."""
    scored = cache(lambda scores: tuple(map(_unordered, scores)))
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


def _unordered(score: tuple[int, int] | Score) -> Hashable:
    return tuple(sorted((score.a, score.b) if isinstance(score, Score) else score))


def of_games(games: Sequence[Game[str]], skipped: int, choices: Choices) -> Iterator[Doubt]:
    played = Counter(chain.from_iterable(game.a + game.b for game in games))
    scores = [game.score for game in games if game.score.ending != "unscored"]
    if stray := next(
        (name for name in played if _STRAY.search(name) or (name[-1] in ".!?" and name[:-1] in played)), None
    ):
        yield Doubt(_("“{text}” does not look like one player’s name.").format(text=stray))
    if len(games) >= 2 * FEW and sum(count == 1 for count in played.values()) > NEARLY_ALL * len(played):
        yield Doubt(_("Nearly every player appears only once, so these may not be names."))
    cancelled = [
        a.a == b.a and a.b == b.b and (a.score.a, a.score.b) == (b.score.b, b.score.a)
        for a, b in pairwise(games)
    ]
    if sum(cancelled) >= max(FEW, MANY * len(games)):
        yield Doubt(_("Many games are followed by their own reverse, so a score may be read twice."))
    if skipped >= max(FEW, MANY * (skipped + len(games))):
        yield Doubt(_("Many rows are skipped, so a column may be misread."))
    if scores and choices.length is None:
        if all(max(score.a, score.b) < TALLY for score in scores):
            answers = {
                _("Games won: count only the winner"): {"length": 0},
                _("Points"): {"length": max(scores[0].a, scores[0].b)},
            }
            yield Doubt(
                _("Is {a}-{b} the games won in a match, or points?").format(a=scores[0].a, b=scores[0].b),
                answers,
            )
        elif sum(score.timed for score in scores) >= max(FEW, MOSTLY * len(scores)):
            yield Doubt(
                _("Most scores are not finished games, so they would count as timed."), choice="length"
            )


def of_columns(layout: Layout, rows: list[Row], games: Sequence[Game[str]]) -> Iterator[Doubt]:
    """Whether the guess has taken the wrong columns, left one out, or run two tables together."""
    columns, seats = {c.at: c for c in read_columns(layout.labels, rows)}, layout.a + layout.b
    a, b = ({name.casefold() for game in games for name in getattr(game, side)} for side in "ab")
    scored = [at for slot in layout.slots for at in slot]
    if layout.own:
        yield Doubt(_("The players are named only in the header. Check them."))
    if len(layout.b) > 1 and len(layout.slots) > 1 and min(scored) < layout.b[0] < max(scored):
        yield Doubt(_("There seem to be several tables side by side. Put them one below the other."))
    unnamed = any(not is_worded(columns[at]) for at in seats if at in columns)
    if unnamed and len(games) > FEW and a.isdisjoint(b):
        yield Doubt(_("Nobody ever changes sides, so one side may not be players."))
    one_sided = not layout.listed and layout.won is None and all(g.score.a >= g.score.b for g in games)
    slots = [tuple(columns[at] for at in slot) for slot in layout.slots if columns.keys() >= set(slot)]
    for at, column in columns.items():
        if layout.roles[at] != UNUSED:
            continue
        filled = filled_rows(rows, at)
        if one_sided and len(games) >= FEW and (says := _says_b_won(layout, filled, at)):
            yield Doubt(
                _("The first side always wins, yet column {number} says “{text}”.").format(
                    number=at + 1, text=says
                )
            )
        if column.header.says("other", "id", "date", "time", "winner", "loser"):
            continue
        others = [names_in(row[at]) - names_in(*sum(layout.side_cells(row), ())) for row in filled]
        is_list = len(set(column.values)) == len(column.values) > FEW
        partners = len(games[0].a) == 1 and column.holds(Cell.TEXT) and not is_list
        partners &= sum(
            not names.isdisjoint(a) or not names.isdisjoint(b) for names in others
        ) > MOSTLY * len(others)
        if slots or layout.losers_only or layout.own:
            scores = plainly_scores(column, rows) and not any(restates((column,), s, rows) for s in slots)
            scores &= column.mostly(lambda cell: max(chain([0], *read_scores(cell))) > TALLY)
        else:
            scores = column.holds(Cell.POINTS, Cell.SCORE) and not column.header.says("game")
        if partners or scores:
            message = _("Column {number} is not used, but it holds “{text}”.")
            yield Doubt(message.format(number=at + 1, text=column.values[0][:32]))


def _says_b_won(layout: Layout, rows: list[Row], at: int) -> str | None:
    """A cell that speaks of losing, or of the second side, in a column that does so again and again."""
    found = [
        row[at][:32]
        for row in rows
        if read_header(row[at]).says("loser")
        or any(name in row[at].casefold() for name in names_in(*layout.side_cells(row)[1]))
    ]
    return (
        found[0]
        if len(found) > MANY / 2 * len(rows) and not read_header(layout.labels[at]).says("team")
        else None
    )

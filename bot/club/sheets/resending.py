"""Which of a file's rows the club has already: from an earlier sending of the same file, or from elsewhere.

A file is known by its rows, not by its name. Two equal undated rows prove little, since a few players
produce the same result again and again, so those count only in runs of three or on the same line.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import batched, product
from typing import NamedTuple

from bot.club.record.roster import Roster
from bot.club.sheets.mending import mend
from bot.errors import UserError
from bot.games.game import Game
from bot.storage.games import PLAY, cells_of, score_of
from bot.storage.imports import Cells, Past

Side = tuple[int, ...]

_STARTS = slice(PLAY.index("start_a"), PLAY.index("start_b") + 1)
_RUN = 3
_SAME_FILE = 0.8  # of an earlier file's games are in this one, as they were or mended
_UNTOUCHED = 0.25  # and at least so many as they were
_NO_CHANCE = 0.1  # of the shorter of two files, in runs that they share


class Key(NamedTuple):
    day: int  # 0 for none
    sides: tuple[Side, Side]
    points: tuple[int, int]


# What stays of a row whose score, day or players are mended.
_KEPT: tuple[Callable[[Key], object], ...] = (
    lambda key: (key.day, key.sides),
    lambda key: (key.sides, key.points),
    lambda key: (key.day, *sorted(key.points)),
)


@dataclass(frozen=True, slots=True, eq=False)
class Earlier:
    number: int
    live: bool
    line: int | None
    versions: list[Key]  # from what its file said to what it is now
    said: Cells  # by its file
    cells: Cells  # as stored


@dataclass
class Recognised:
    """Rows are places in the file's games."""

    players: dict[str, int]  # the club's, for each name that it knows or knew
    same: dict[int, Earlier] = field(default_factory=dict)
    mended: dict[int, Earlier] = field(default_factory=dict)
    duplicates: dict[int, Earlier] = field(default_factory=dict)  # typed, or from a different file
    gone: list[int] = field(default_factory=list)  # numbers of games whose rows have left the file
    file: int | None = None  # that this is another sending of
    unsure: set[int] = field(default_factory=set)  # mended rows that may as well be new games

    def seated(self) -> set[int]:
        """The players of the earlier games that rows stand for."""
        games = *self.same.values(), *self.mended.values(), *self.duplicates.values()
        return {player for game in games for side in game.versions[0].sides for player in side}


def compare(
    games: Sequence[Game[str]], lines: Sequence[int], players: dict[str, int], roster: Roster, past: Past
) -> Recognised:
    """`players` has an id for every name: a negative one if the club does not know it."""
    forgotten = {id for id, player in roster.by_id.items() if player.status == "forgotten"}
    files, undone = _earlier(past, roster, with_undone=bool(forgotten))
    if not files and not undone:
        return Recognised(players)
    nameless = {*forgotten, *map(roster.now, json.loads(past.renamed))} - {*players.values()}
    guessed = _stand_ins(_keys(games, players), lines, files | undone, nameless) if nameless else {}

    def with_ids(stand_ins: Mapping[int, int], among: dict[int, list[Earlier]]) -> Recognised:
        ids = {name: stand_ins.get(id, id) for name, id in players.items()}
        return _Rows(_keys(games, ids), lines).compared(among, Recognised(ids))

    found = with_ids(guessed, files)
    seen = found.seated() if guessed else set()
    if guessed and undone:  # their games no longer count, but still show whose name must not come back
        seen |= with_ids(guessed, undone).seated() & forgotten
    if not seen >= {*guessed.values()}:
        found = with_ids({stranger: id for stranger, id in guessed.items() if id in seen}, files)
    for at, earlier in list(found.same.items()):  # a key has no head starts
        score = games[at].score
        if {score.start_a, score.start_b} != {*earlier.said[_STARTS]}:
            found.mended[at] = found.same.pop(at)
    return found


def _earlier(
    past: Past, roster: Roster, *, with_undone: bool
) -> tuple[dict[int, list[Earlier]], dict[int, list[Earlier]]]:
    """The club's games by file, and apart from them those of imports that were undone."""
    files: dict[int, list[Earlier]] = defaultdict(list)
    now = {None: 0} | {id: roster.now(id) for id in roster.stored}
    for number, live, file, line, versions, mends in past.each_game():
        if file < 0 and not with_undone:
            continue
        if mends:  # what the file said has the file's corrections, but not the edits made here
            said, *steps = (game_of(cells, roster) for cells in mends)
            for before, after in batched(steps, 2, strict=True):
                with suppress(UserError):
                    said = mend(said, before, after)
            versions.insert(0, list(cells_of(said, 0)))
        keys = [
            _key(
                day * dated,
                (now[a1], now[a2]) if a2 else (now[a1],),
                (now[b1], now[b2]) if b2 else (now[b1],),
                x,
                y,
            )
            for day, dated, a1, a2, b1, b2, x, y, *_rules in versions
        ]
        files[file].append(Earlier(number, live, line, keys, versions[0], versions[-1]))
    return {f: games for f, games in files.items() if f >= 0}, {
        f: games for f, games in files.items() if f < 0
    }


def game_of(cells: Cells, roster: Roster) -> Game[int]:
    """The game that those cells hold, with today's players."""
    day, dated, a1, a2, b1, b2, *score = cells
    a, b = (tuple(roster.now(id) for id in side if id) for side in ((a1, a2), (b1, b2)))
    return Game(a, b, score_of(score), date.fromordinal(day) if dated else None)


def _key(day: int, a: Sequence[int], b: Sequence[int], x: int, y: int) -> Key:
    one, other = tuple(sorted(a)), tuple(sorted(b))
    return Key(day, (one, other), (x, y)) if (one, x) < (other, y) else Key(day, (other, one), (y, x))


def _keys(games: Sequence[Game[str]], ids: Mapping[str, int]) -> list[Key]:
    return [
        _key(
            g.day.toordinal() if g.day else 0,
            [ids[p] for p in g.a],
            [ids[p] for p in g.b],
            g.score.a,
            g.score.b,
        )
        for g in games
    ]


def _stand_ins(
    rows: list[Key], lines: Sequence[int], files: Mapping[int, list[Earlier]], nameless: set[int]
) -> dict[int, int]:
    """A forgotten or renamed player is recognised by their games: a strange name stands where they stood."""

    def gaps(key: Key, line: int | None, hidden: Callable[[int], bool]) -> Iterator[tuple[object, list[int]]]:
        """For each side with hidden players: what the rest of the game looks like, and those players."""
        shown = [tuple(p for p in side if not hidden(p)) for side in key.sides]
        for own in 0, 1:
            if players := [p for p in key.sides[own] if hidden(p)]:
                rest = key.day, shown[own], shown[1 - own]
                yield (rest, key.points[own], key.points[1 - own]), players
                yield (rest, line), players

    stood: dict[object, set[int]] = defaultdict(set)
    cases: Counter[int] = Counter()
    played: set[int] = set()
    for game in (game for games in files.values() for game in games):
        played.update(*game.versions[0].sides)
        for gap, players in gaps(game.versions[0], game.line, nameless.__contains__):
            stood[gap].update(players)
            cases.update(players)
    votes: Counter[tuple[int, int]] = Counter()
    for key, line in zip(rows, lines, strict=True):
        for gap, strangers in gaps(key, line, lambda player: player not in played):
            votes.update(product(strangers, stood.get(gap, ())))
            cases.update(strangers)
    found: dict[int, int] = {}
    for (stranger, player), count in votes.most_common():
        if (
            stranger not in found
            and player not in found.values()
            and 3 * count >= min(cases[stranger], cases[player])
        ):
            found[stranger] = player
    return found


def _runs(keys: Sequence[Key]) -> Iterator[tuple[object, ...]]:
    """Without their days, which the organiser may have mended."""
    plays = [key[1:] for key in keys]
    return zip(*(plays[start:] for start in range(_RUN)), strict=False)


class _Rows:
    """A file's rows, each of which stands for one earlier game at most."""

    def __init__(self, keys: list[Key], lines: Sequence[int]) -> None:
        self.keys, self.on_line, self.taken = keys, set(zip(lines, keys, strict=True)), set[int]()
        self.lines = lines
        self.runs = dict(zip(_runs(keys), range(len(keys)), strict=False))
        self.places: dict[Key, list[int]] = defaultdict(list)
        for at, key in enumerate(keys):
            self.places[key].append(at)

    def compared(self, files: dict[int, list[Earlier]], found: Recognised) -> Recognised:
        unsure: list[tuple[list[Earlier], dict[Earlier, int]]] = []
        for file, games in sorted(files.items(), key=lambda item: -len(item[1])):
            in_runs = self._in_runs(games) if file else {}
            sure = sum(
                game in in_runs or any(self._vouches(game, key) for key in game.versions) for game in games
            )
            if file and sure >= _UNTOUCHED * len(games) and self._take_as_same(games, in_runs, found):
                found.file = found.file or file
            else:
                unsure.append((games, in_runs))
        doubtful = []
        for games, in_runs in unsure:
            shared = len(in_runs) + sum(
                self._vouches(game, game.versions[0]) for game in games if game not in in_runs
            )
            shuffled = len(games) >= _RUN and all(game.versions[0] in self.places for game in games)
            related = shuffled or shared >= _NO_CHANCE * min(len(games), len(self.keys))
            candidates = [game for game in games if related or any(key.day for key in game.versions)]
            exact = self._match(candidates, in_runs if related else {})
            redated = {
                game: at
                for game, at in in_runs.items()
                if related and game not in exact and at not in self.taken
            }
            found.duplicates |= {at: game for game, at in (exact | redated).items()}
            self.taken.update(redated.values())
            if exact:
                # A file that repeats most of them, as an export does, may have mended any part of the others.
                most = 2 * len(exact) >= min(len(games), len(self.keys))
                left = [game for game in games if game.live and game not in exact and game not in redated]
                doubtful.append((left, _KEPT if most else _KEPT[:1]))
        for left, kinds in doubtful:
            moved = self._moved(left, kinds)
            found.mended |= {at: game for game, at in moved.items()}
            found.unsure.update(moved.values())
        return found

    def _moved(self, games: list[Earlier], kinds: Sequence[Callable[[Key], object]]) -> dict[Earlier, int]:
        """Takes a mended row, wherever it stands, for each dated game that has one."""
        found: dict[Earlier, int] = {}
        for kept in kinds if games else ():
            free = {kept(key): at for at, key in enumerate(self.keys) if at not in self.taken}
            for game, key in ((each, key) for each in games for key in each.versions if key.day):
                at = free.get(kept(key), -1)
                if game not in found and at >= 0 and at not in self.taken and _is_mend(key, self.keys[at]):
                    found[game] = at
                    self.taken.add(at)
        return found

    def _vouches(self, game: Earlier, key: Key) -> bool:
        return key in self.places and bool(key.day or (game.line, key) in self.on_line)

    def _in_runs(self, games: list[Earlier]) -> dict[Earlier, int]:
        found: dict[Earlier, int] = {}
        for first, run in enumerate(_runs([game.versions[0] for game in games])):
            if (at := self.runs.get(run)) is not None and len(set(run)) > 1:
                for step in range(_RUN):
                    found.setdefault(games[first + step], at + step)
        return found

    def _match(self, games: Collection[Earlier], in_runs: Mapping[Earlier, int]) -> dict[Earlier, int]:
        """Takes an equal row for each game that has one, in its run if it can."""
        matched = {}
        for game, at in in_runs.items():
            if at not in self.taken and self.keys[at] in game.versions:
                matched[game] = at
                self.taken.add(at)
        unseen: dict[Key, Iterator[int]] = {}
        for game in games:
            for key in game.versions if game not in matched else ():
                places = unseen.setdefault(key, iter(self.places.get(key, ())))
                if (free := next((at for at in places if at not in self.taken), None)) is not None:
                    matched[game] = free
                    self.taken.add(free)
                    break
        return matched

    def _take_as_same(self, games: list[Earlier], in_runs: Mapping[Earlier, int], found: Recognised) -> bool:
        same = self._match(games, in_runs)
        mended: dict[Earlier, int] = {}
        for order, step, at in (games, 1, -1), (games[::-1], -1, len(self.keys)):
            for game in order:
                if game in same or game in mended:
                    at = same.get(game, mended.get(game, 0))
                elif (
                    0 <= at + step < len(self.keys)
                    and at + step not in self.taken
                    and any(_is_mend(key, self.keys[at + step]) for key in game.versions)
                ):
                    at = mended[game] = at + step
                    self.taken.add(at)
        # A mended date moves a row, and its neighbours may be mended too.
        moved = self._moved([game for game in games if game not in same and game not in mended], _KEPT)
        mended |= moved
        if len(same) < _UNTOUCHED * len(games) or len(same) + len(mended) < _SAME_FILE * len(games):
            self.taken -= {*same.values(), *mended.values()}
            return False
        found.same |= {at: game for game, at in same.items()}
        found.mended |= {at: game for game, at in mended.items()}
        # The same players may well reach the same score on another evening.
        found.unsure.update(
            at
            for game, at in moved.items()
            if self.lines[at] != game.line and self.keys[at].day != game.versions[0].day
        )
        found.gone += [game.number for game in games if game.live and game not in same and game not in mended]
        return True


def _is_mend(old: Key, new: Key) -> bool:
    """Only the day, the score or some of the players differ."""
    if old.sides == new.sides:
        return old.day == new.day or old.points == new.points
    in_common = {*old.sides[0], *old.sides[1]} & {*new.sides[0], *new.sides[1]}
    return old.day == new.day and sorted(old.points) == sorted(new.points) and bool(in_common)

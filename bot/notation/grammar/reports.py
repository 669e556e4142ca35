"""Cuts a report into its games: a line each, several on a line, or one spread over lines."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.errors import UserError
from bot.i18n import _
from bot.notation.grammar.paths import Lattice
from bot.notation.grammar.phrases import FORFEITS, NUMBERS, VERBS, Kind, Piece

_MOST_NAMES = 16  # with the words of a remark that might be names
_HEADING = (Kind.LABEL, Kind.DAY, Kind.TARGET, Kind.TIMED, Kind.FRIENDLY)


@dataclass
class Passage:
    start: int
    stop: int = 0
    pieces: list[Piece] = field(default_factory=list)  # as they most likely read
    heading: tuple[Piece, ...] = ()  # what a line above says of all the games

    def count(self, *kinds: Kind) -> int:
        return sum(piece.kind in kinds for piece in self.pieces)

    @property
    def scored(self) -> bool:
        return bool(self.count(Kind.SCORE)) or self.count(Kind.NUMBER) > 1

    @property
    def whole(self) -> bool:
        return self.count(Kind.PERSON) > 1 and (
            self.scored or bool(self.count(*FORFEITS)) or self.has_verdict
        )

    @property
    def has_verdict(self) -> bool:
        kinds = [piece.kind for piece in self.pieces]
        verb = next((i for i, kind in enumerate(kinds) if kind in VERBS), 0)
        return Kind.PERSON in kinds[:verb] and (Kind.PERSON in kinds[verb:] or Kind.OBJECT in kinds)


def games_in(lattice: Lattice) -> list[Passage]:
    """The games of a report. A line with no names belongs to the game before it, and at the top to all."""
    games: list[Passage] = []
    heading: tuple[Piece, ...] = ()
    for line in _lines(lattice):
        people = line.count(Kind.PERSON)
        if not (people or line.count(*NUMBERS)) and (not games or (heading and line.count(Kind.DAY))):
            said = tuple(piece for piece in line.pieces if piece.kind in _HEADING or piece.unused)
            heading = (*(piece for piece in heading if piece.unused or not line.count(piece.kind)), *said)
        elif games and not (games[-1].whole and _begins_a_game(line)):
            games[-1].stop = line.stop
            games[-1].pieces += line.pieces
        else:
            line.heading = heading
            games.append(line)
    return games or [Passage(0, lattice.length)]


def _begins_a_game(line: Passage) -> bool:
    people = line.count(Kind.PERSON)
    remark = line.count(Kind.REMARK) and not line.count(Kind.VERSUS, *NUMBERS)
    return line.whole or (bool(people) and not remark and not (people == 1 and line.count(*VERBS, *FORFEITS)))


def _lines(lattice: Lattice) -> Iterator[Passage]:
    edges: list[tuple[int, tuple[Piece, ...]]] = []
    for at, edge in lattice.likeliest():
        edges.append((at, edge.pieces))
        if edge.end == lattice.length or any(piece.kind is Kind.NEWLINE for piece in edge.pieces):
            yield from _games_on_a_line(edges, edge.end)
            edges = []


def _games_on_a_line(edges: list[tuple[int, tuple[Piece, ...]]], stop: int) -> Iterator[Passage]:
    """Cuts a line at the first name after a whole game, if another is to come."""
    game = Passage(edges[0][0], stop)
    for i, (at, pieces) in enumerate(edges):
        kind, after_comma = (
            pieces[0].kind if pieces else None,
            game.pieces and game.pieces[-1].kind is Kind.COMMA,
        )
        if (kind is Kind.PERSON or (kind in (Kind.DAY, Kind.COURT) and after_comma)) and game.whole:
            rest = Passage(at, pieces=[piece for _at, later in edges[i : i + 24] for piece in later])
            # "Ann beat Bob, Chloe beat Dev" is two games, but "Ann, Bob beat Chloe, Dev" is not.
            if rest.whole and (rest.scored if game.scored else after_comma and rest.has_verdict):
                game.stop = at
                yield game
                game = Passage(at, stop)
        game.pieces += pieces
        if kind is Kind.PERSON and game.count(Kind.PERSON) > _MOST_NAMES:
            raise UserError(_("That is too many names for one game. Put each game on a line of its own."))
    yield game

"""The grammar of one game: which people make each side, and who the words say won."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from bot.errors import UserError
from bot.i18n import _
from bot.notation.grammar.details import Details, read_details
from bot.notation.grammar.paths import Path
from bot.notation.grammar.phrases import DASH, NUMBERS, VERBS, Kind, Piece, numbers_in
from bot.notation.names.context import Context
from bot.notation.names.naming import Names, Person, filled
from bot.notation.names.vocabulary import is_remark, names_a_verdict

PARTING = VERBS | NUMBERS | {Kind.VERSUS, Kind.OBJECT, Kind.WALKOVER, Kind.TO}
_ABOUT_A_PLAYER = VERBS | {Kind.START, Kind.RETIRED, Kind.WALKOVER, Kind.TO}


class Claim(NamedTuple):
    """Who the words say won. One that is not firm may be a remark: "Ann lost her voice"."""

    a_won: bool | None  # None if they could mean either side
    firm: bool = True


@dataclass(frozen=True)
class TypedGame:
    a: tuple[Person, ...]
    b: tuple[Person, ...]
    details: Details
    starts: tuple[int, int] = (0, 0)
    claim: Claim | None = None
    cost: float = 0
    doubtful: bool = False


def read_lines(path: Path, names: Names) -> list[TypedGame]:
    """The singles and the doubles that a path may be. Whoever is named after the players is only spoken of."""
    pieces, details = (
        [piece for piece in path.pieces if piece.kind is not Kind.LABEL],
        read_details(path.pieces),
    )
    if _leaves_out_the_sender([piece.kind for piece in pieces]):
        pieces.insert(0, Piece(Kind.PERSON, "", names.sender))
        path = path._replace(cost=path.cost + 5, doubtful=True)
    grammar = _Grammar(pieces, names)
    lines = [line for count in (4, 2) for line in grammar.lines(count, path, details)]
    if not lines:
        raise grammar.refusal()
    for label in (piece for piece in path.pieces if piece.kind in (Kind.LABEL, Kind.TIMED, Kind.COURT)):
        lines = [line if _fits(label, line, names.context) else _ignoring(label.text, line) for line in lines]
    return lines


def _fits(label: Piece, line: TypedGame, context: Context) -> bool:
    """Whether the line is what it says it is: singles, doubles, the best of three, timed or that court's game."""
    if label.kind is Kind.COURT:
        there = context.courts.get(line.details.court or 0) if context.on_court else None
        return not there or all(any(c.who.player in there for c in p.choices) for p in line.a + line.b)
    if label.kind is Kind.TIMED:
        return bool(line.details.scores)
    if not (best_of := numbers_in(label.text)):
        return (len(line.a) == 1) == bool(re.search("(?i)singles|シングルス", label.text))
    scores, [most] = line.details.scores, best_of
    return most // 2 < len(scores) <= most or any(max(tally) == most // 2 + 1 for tally in scores)


def _ignoring(words: str, line: TypedGame) -> TypedGame:
    details = replace(line.details, ignored=f"{line.details.ignored} {words}".strip())
    return replace(line, details=details, cost=line.cost + 1, doubtful=True)


def _leaves_out_the_sender(kinds: list[Kind]) -> bool:
    """Whether only the opponent is named, as in "beat Bob 21-15" and 鈴木に21-15で勝ち."""
    if kinds.count(Kind.PERSON) != 1:
        return False
    before = kinds[: kinds.index(Kind.PERSON)]
    return Kind.OBJECT in kinds or not (VERBS | {Kind.VERSUS}).isdisjoint(before)


class _Grammar:
    def __init__(self, pieces: list[Piece], names: Names) -> None:
        self.pieces, self.names = pieces, names
        self.kinds = [piece.kind for piece in pieces]
        self.places = [i for i, piece in enumerate(pieces) if piece.person]
        self.people = [piece.person for piece in pieces if piece.person]
        self.gaps = [self.kinds[start + 1 : end] for start, end in pairwise(self.places)]
        self.scored = [i for i, kind in enumerate(self.kinds) if kind in NUMBERS]

    def lines(self, count: int, path: Path, details: Details) -> Iterator[TypedGame]:
        if len(self.people) < count or not self._parts_evenly(count) or self._dangles(count):
            return
        half, spoken_of = count // 2, self.places[count:]
        sides = {place: i < half for i, place in enumerate(self.places[:count])}
        sides |= {place: side for place in spoken_of if (side := self._side_of(place, count)) is not None}
        outsiders = [
            place for place in spoken_of if place not in sides and not self._person_at(place).pronoun
        ]
        if not all(self._is_an_aside(place, count, place in sides) for place in spoken_of):
            return
        several = len(details.scores) > 1
        if several and any(self.scored[0] < place < self.scored[-1] for place in self.places):
            raise tangled()
        people = filled(self.people[:count])
        doubtful = self._oddly_parted(count) or self._has_shaky_newcomer(count)
        doubtful |= self._has_a_stray_word()
        doubtful |= any(not self._follows_a_remark(place) for place in outsiders)
        doubtful |= bool(details.ignored) and not details.scores and not details.forfeit
        yield TypedGame(
            people[:half],
            people[half:],
            details,
            self._starts(sides),
            self._claim(count, sides),
            path.cost + (len(outsiders) + 2 if outsiders else 0) + self._oddness(count),
            path.doubtful or doubtful,
        )

    def _parts_evenly(self, count: int) -> bool:
        middle, within = self.gaps[count // 2 - 1], self.gaps[0:3:2] if count == 4 else []
        parted = not PARTING.isdisjoint(middle) or Kind.AND not in middle
        return parted and all(map(PARTING.isdisjoint, within))

    def _dangles(self, count: int) -> bool:
        """Whether there is a "v" with nobody after it, or "Ann Bob won" with no losers."""
        first, last = self.places[0], self.places[count - 1]
        outside = self.pieces[:first] + self.pieces[last + 1 : last + 2]
        english = {piece.kind for piece in outside if piece.text.isascii()}
        unparted = PARTING.isdisjoint(self.gaps[count // 2 - 1])
        return Kind.VERSUS in english or (unparted and not VERBS.isdisjoint(english))

    def _side_of(self, place: int, count: int) -> bool | None:
        """Whether somebody who is named again is on side A. None for an outsider."""
        person = self._person_at(place)
        person = self.names.sender if person.pronoun else person
        meant = {c.who for c in person.choices if c.cost < person.cost + 1}
        found = {
            i < count // 2
            for i, player in enumerate(self.people[:count])
            if player is person or any(c.who in meant for c in player.choices if c.cost < player.cost + 1)
        }
        return found.pop() if len(found) == 1 else None

    def _person_at(self, place: int) -> Person:
        return self.people[self.places.index(place)]

    def _is_an_aside(self, place: int, count: int, insider: bool) -> bool:
        """Whether a name after the players is in a verdict or a remark, and not a player too many."""
        person, tail = self._person_at(place), set(self.kinds[self.places[count - 1] :])
        after_score = not self.scored or self.scored[0] < place
        if insider:
            return not tail.isdisjoint(_ABOUT_A_PLAYER) or (bool(self.scored) and after_score)
        parted = bool(set(self.gaps[count - 1]) - {Kind.AND})
        member = person.pronoun or any(choice.who.member for choice in person.choices[:1])
        return (person.known or member) and after_score and parted and Kind.REMARK in tail

    def _oddness(self, count: int) -> int:
        """The cost of a joining word that joins nobody, and of one side joined when the other only adjoins it."""
        stray = Kind.AND in self.kinds[: self.places[0]]
        lopsided = (
            count == 4 and not self.gaps[1] and (Kind.AND in self.gaps[0]) != (Kind.AND in self.gaps[2])
        )
        return 3 * (stray + lopsided)

    def _follows_a_remark(self, place: int) -> bool:
        """Whether a name is part of a remark, as in "21-15 thanks to Chloe", and starts no other game."""
        after_score = self.kinds[self.scored[0] : place] if self.scored else []
        return Kind.REMARK in after_score and (VERBS | {Kind.VERSUS}).isdisjoint(self.kinds[place:])

    def _oddly_parted(self, count: int) -> bool:
        middle = self.gaps[count // 2 - 1]
        if not (PARTING - NUMBERS - {Kind.TO}).isdisjoint(middle):
            return False
        if not NUMBERS.isdisjoint(middle):
            # Ann Bob 21-15 Riverside Hall
            strangers = all(not p.fit and len(p.text) > 1 and not p.pronoun for p in self.people[2:count])
            strangers = count == 4 and strangers and not self.gaps[2] and self.people[0].known
            # Ann Bob 21-15 Chloe and Dev next
            lopsided = count == 4 and not self.gaps[0] and Kind.AND in self.gaps[2]
            return Kind.REMARK in middle or strangers or lopsided
        # Ann, Bob Chloe Dev
        commas = [Kind.COMMA in gap for gap in self.gaps[:3]]
        return count == 4 and not middle and commas[0] != commas[2]

    def _has_a_stray_word(self) -> bool:
        """Whether a "v" or a "to" leads to nobody, and so may be part of a name."""
        return any(
            (piece.kind, piece.text.lower()) in ((Kind.VERSUS, "v"), (Kind.TO, "to"))
            and following.kind not in (Kind.PERSON, Kind.REMARK)
            for piece, following in pairwise(self.pieces)
        )

    def _has_shaky_newcomer(self, count: int) -> bool:
        """Whether a new name is in lower case, where the game could do without it."""
        new = [p for p in self.people[:count] if p.fit is None and not p.pronoun]
        needed = count == 2 or len(new) == count
        lower = any(
            p.text.islower() and p.text.isalpha() and len(p.text) > 1 and not p.choices[0].who.member
            for p in new
        )
        return lower and (not needed or Kind.REMARK in self.kinds[: self.places[count - 1]])

    def _starts(self, sides: dict[int, bool]) -> tuple[int, int]:
        starts: dict[bool, int] = {}
        for i, piece in enumerate(self.pieces):
            if piece.kind is Kind.START:
                if i - 1 not in sides or sides[i - 1] in starts:
                    message = _("Put the head start once, straight after the side that had it.")
                    raise UserError(message, "!result AB CD+6 21-19")
                starts[sides[i - 1]] = numbers_in(piece.text)[0] * (
                    -1 if re.search(f"[{DASH}]", piece.text) else 1
                )
        return starts.get(True, 0), starts.get(False, 0)

    def _claim(self, count: int, sides: dict[int, bool]) -> Claim | None:
        claims = [claim for i in range(len(self.pieces)) if (claim := self._claim_at(i, count, sides))]
        firm = {claim for claim in claims if claim.firm}
        between_scores = self.scored and not VERBS.isdisjoint(self.kinds[self.scored[0] : self.scored[-1]])
        if len(firm) > 1 or (between_scores and len({claim.a_won for claim in claims}) > 1):
            raise tangled()
        if between_scores and claims and self.kinds[self.scored[0]] is Kind.SCORE and not claims[0].a_won:
            raise tangled()
        if firm:
            return firm.pop()
        return Claim(None, False) if len(set(claims)) > 1 else next(iter(claims), None)

    def _claim_at(self, i: int, count: int, sides: dict[int, bool]) -> Claim | None:
        kind, before, after = self.kinds[i], self.kinds[max(i - 1, 0)], self.kinds[i + 1 : i + 2]
        between = self.places[count // 2 - 1] < i < self.places[count // 2]
        if kind is Kind.REMARK:
            return self._hint_at(i, count, sides)
        if kind is Kind.TO and i + 1 in sides and (between or before not in (Kind.REMARK, Kind.LOST)):
            said_lost = between and Kind.LOST in self.gaps[count // 2 - 1]
            ends = Kind.REMARK not in self.kinds[i:]
            return None if said_lost else Claim(sides[i + 1], ends and not between and i > 0)
        noun = kind is Kind.TO or self.pieces[i].text.lower() == "defeat"
        if (
            noun and i > self.places[count - 1] and names_a_verdict(self.pieces[i].text)
        ):  # "Bob was the winner", "21-9 defeat"
            return Claim(None, False)
        if kind is Kind.RETIRED:
            return Claim(not sides[i - 1]) if i - 1 in sides and not self._has_verb(count) else None
        if kind is Kind.WALKOVER and not self.pieces[i].text.isascii():
            kind = Kind.BEAT if "勝" in self.pieces[i].text else Kind.LOST
        elif kind is Kind.WALKOVER and self.gaps[count // 2 - 1] == [kind]:
            kind = Kind.BEAT  # Ann w/o Bob
        if kind not in VERBS:
            return None
        # In 鈴木に山田が勝ち the side that comes first is not the one spoken of.
        subject, firm = Kind.OBJECT not in self.gaps[count // 2 - 1], between or Kind.OBJECT in self.kinds
        if named := [place for place in self.places[count:] if place < i]:
            if named[-1] not in sides:
                return Claim(None, False)
            subject, firm = sides[named[-1]], Kind.REMARK not in (before, *after)
        elif not firm and i > self.places[0]:
            speaks = any(person.pronoun for person in self.people[: count // 2])
            if before is Kind.PERSON and not speaks:
                return Claim(None, False)
            firm = before in (Kind.AND, Kind.PERSON) and after != [Kind.REMARK]
        return Claim(subject == (kind is Kind.BEAT), firm)

    def _hint_at(self, i: int, count: int, sides: dict[int, bool]) -> Claim | None:
        """The verdict that a remark may be: "they won", "21-15 to him", "21-15 Bob triumphant"."""
        words = self.pieces[i].text.lower().split()
        speaks_of_others = words[-1] in ("he", "she", "they") and not VERBS.isdisjoint(
            self.kinds[i + 1 : i + 2]
        )
        to_others = words[0] in ("him", "her", "them") and self.kinds[i - 1] is Kind.TO
        if speaks_of_others or to_others or names_a_verdict(self.pieces[i].text):
            return Claim(None, False)
        named_again = i - 1 in sides and i - 1 in self.places[count:]
        return Claim(sides[i - 1], False) if named_again and not is_remark(words[0]) else None

    def _has_verb(self, count: int) -> bool:
        return not VERBS.isdisjoint(self.gaps[count // 2 - 1])

    def refusal(self) -> UserError:
        if self.kinds.count(Kind.SCORE) > 1 and any(
            self.scored[0] < i < self.scored[-1] for i in self.places
        ):
            return tangled()
        cuts = [i for i, gap in enumerate(self.gaps, 1) if not PARTING.isdisjoint(gap)]
        cuts = cuts[:1] or [i for i, gap in enumerate(self.gaps, 1) if Kind.AND not in gap]
        cut = min(cuts, key=lambda i: abs(2 * i - 0.1 - len(self.people)), default=0)
        a, b = self.people[:cut], self.people[cut:]
        if not a or len(a) == len(b) <= 2:
            example = "!won 21-15" if self.names.context.on_court else None
            return UserError(_("I need two sides, with one or two players each."), example)
        message = _(
            "I read {count_a} against {count_b}: {a} vs {b}. A game is singles or doubles. A new name with spaces needs quotes."
        )
        return UserError(message.format(count_a=len(a), count_b=len(b), a=shown(a, ", "), b=shown(b, ", ")))


def shown(people: Sequence[Person], joint: str = " & ") -> str:
    return joint.join(person.shown for person in people)


def tangled() -> UserError:
    message = _("I cannot tell who scored what. Name both sides, then give each score in that order.")
    return UserError(message, "!result Ann Bob 21-15 18-21")

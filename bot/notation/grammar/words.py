"""Every way to read the text at one place: as a phrase, a known name, a newcomer or a remark."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from functools import cached_property

lazy from rapidfuzz import process
lazy from rapidfuzz.distance import OSA

from bot.errors import UserError
from bot.i18n import _
from bot.notation.grammar.known import KnownNames, later_word_ends, person_edge, word_end
from bot.notation.grammar.paths import Edge, Lattice
from bot.notation.grammar.phrases import (
    SCORE,
    Kind,
    Piece,
    numbers_in,
    particle_at,
    phrase_at,
    short_day_at,
    tidied,
)
from bot.notation.grammar.strangers import Strangers
from bot.notation.names.directory import Fit
from bot.notation.names.naming import Names
from bot.notation.names.vocabulary import is_name_like, is_remark, is_weighty
from bot.notation.terms import known_in

_ANY_SCORE = re.compile(rf"{SCORE}|(?<!\w)\d\d? \d\d?(?!\w)")
_MISTYPED = [
    "beat", "lost", "against", "versus", "retired", "walkover", "timed", "yesterday",
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
]  # fmt: skip
_FIGURE = re.compile(r"(?<![\w.])(?:\+ ?)?\d\S*(?: [ap]m)?")
_NOT_IN_A_LIST = {*Kind} - {Kind.AND, Kind.COMMA, Kind.NEWLINE, Kind.VERSUS, Kind.OPTION, Kind.FILLER}
_NEVER_A_NEWCOMER = (Kind.AND, Kind.VERSUS, Kind.TO, Kind.OPTION, Kind.LABEL, Kind.ME, Kind.WE)


def lattice(
    text: str,
    names: Names,
    *,
    listing: bool = False,
    options: Collection[str] = (),
    unused: Collection[Kind] = (),
) -> Lattice:
    """Every way to read a game, or with `listing` a list of people.

    `options` are words to find, and `unused` the kinds of phrase that the command has no use for.
    """
    text = tidied(text)
    words = _Words(
        text, names, listing, {word.lower() for word in options}, _NOT_IN_A_LIST if listing else unused
    )
    return Lattice(len(text), words.edges)


def _stray_figures(text: str) -> Iterator[tuple[int, int]]:
    """The numbers in a list of people, but for its numbering and for those of a remark: "10 mins late"."""
    for found in _FIGURE.finditer(text):
        start, end = found.span()
        around = [*text[max(start - 20, 0) : start].split()[-1:], found[0], *text[end : end + 20].split()[:1]]
        if found[0][0] == "+" or not (found[0][-1] in ".)" or any(is_remark(w.strip(",.!")) for w in around)):
            yield start, end


def _is_known(edge: Edge) -> bool:
    return any(piece.person and piece.person.known for piece in edge.pieces)


class _Words:
    def __init__(
        self, text: str, names: Names, listing: bool, options: set[str], unused: Collection[Kind]
    ) -> None:
        self.text, self.names, self.listing, self.options = text, names, listing, options
        self.unused = unused
        self.terms = dict([*(_stray_figures(text) if listing else ()), *known_in(text)])  # start to end
        self.in_terms = {at for start, end in self.terms.items() for at in range(start, end)}
        self.known, self.strangers = (
            KnownNames(text, names, listing),
            Strangers(text, names, listing, options),
        )

    def edges(self, at: int) -> list[Edge]:
        phrase = self._phrase(at)
        if phrase is None:
            edges = self._word(at)
        else:
            known = self.known.edges(at)
            if not phrase.text.isascii():
                # が山田 健 is no slip for 山田 健, and 勝ち is not about 勝.
                known = [e for e in known if _is_known(e) and e.end >= at + len(phrase.text)]
            if phrase.kind in (Kind.ME, Kind.SCORE) and len(phrase.text) > 1:
                # Nobody takes over `me` or 21-15 by having it as a name.
                known = [edge for edge in known if edge.end > at + len(phrase.text)]
            edges = [*known, *self._keyword(at, phrase, known)]
        self.names.spend(len(edges) if phrase else len(edges) + max(1, (word_end(self.text, at) - at) // 5))
        if self.terms and (self.text[at].isalnum() or at in self.terms):
            edges = self._heeding_terms(at, edges)
        return [
            edge._replace(end=edge.end + 1) if self.text.startswith(" ", edge.end) else edge for edge in edges
        ]

    def _heeding_terms(self, at: int, edges: list[Edge]) -> list[Edge]:
        """Makes a question of every reading that drops a word which the bot knows, or makes a name of it."""
        heeded, used = [], False
        for edge in edges:
            piece = edge.pieces[0] if edge.pieces else Piece(Kind.REMARK, "")
            if self.in_terms.isdisjoint(range(at, edge.end)):
                heeded.append(edge)
            elif piece.kind is Kind.REMARK:
                heeded.append(self._left_over(at, edge.end, edge.cost))
            elif piece.person and (piece.person.fit or Fit.FAINT) > Fit.BEGINNING:
                heeded.append(edge._replace(cost=edge.cost + 1, doubtful=True))
            else:
                heeded.append(edge)
                used = True
        if at in self.terms and not used:
            heeded.append(self._left_over(at, self.terms[at], 0))
        return heeded

    def _left_over(self, at: int, end: int, cost: float) -> Edge:
        return Edge(end, max(cost, 1), (Piece(Kind.REMARK, self.text[at:end], unused=True),), doubtful=True)

    def _phrase(self, at: int) -> Piece | None:
        text = self.text
        if self.options and (word := text[at : word_end(text, at)]).lower() in self.options:
            return Piece(Kind.OPTION, word)
        heads_a_line = text[at].isdigit() and text[at - 1 : at] in ("", "\n")
        if (heads_a_line or self._after_score(at)) and (day := short_day_at(text, at)):
            return day
        touching = at and text[at - 1] not in " \n、,。"
        phrase = phrase_at(text, at) or (particle_at(text, at) if touching else None)
        # In a game, "im" is more likely a slip for Tim or Kim.
        return None if phrase and phrase.text.lower() == "im" and not self.listing else phrase

    def _keyword(self, at: int, phrase: Piece, known: list[Edge]) -> Iterator[Edge]:
        kind, word, end, names = phrase.kind, phrase.text, at + len(phrase.text), self.names
        cost = self._reluctance(at, end, known)
        if kind is Kind.QUOTED:
            yield person_edge(end, names.named(word[1:-1].strip(), quoted=True))
            if self._after_score(at):
                yield Edge(end, 5, (Piece(Kind.REMARK, word),))
        elif kind is Kind.MENTION:
            yield person_edge(end, names.mentioned(numbers_in(word)[0]))
        elif kind is Kind.ME or (kind is Kind.WE and self.listing):
            cost += 5 * (len(word) == 1 and self.strangers.lettered)
            yield Edge(end, cost, (Piece(Kind.PERSON, word, names.sender),))
        elif kind is Kind.WE:
            both = (
                Piece(Kind.PERSON, word, names.sender),
                Piece(Kind.AND, ""),
                Piece(Kind.PERSON, "", names.partner),
            )
            yield Edge(end, cost, both)
        elif kind in self.unused and not self.listing:
            yield self._left_over(at, end, cost)
        elif kind in self.unused:
            # In a list a capital makes Won a name, though one to ask about.
            yield Edge(
                end, cost + (9 if kind is Kind.BEAT and word.istitle() else 1), (Piece(Kind.REMARK, word),)
            )
        else:
            cost += 4 * (self.listing and word in ("V", "X") and self.strangers.lettered)
            yield Edge(end, cost, () if kind is Kind.FILLER else (phrase,))
        if not any(edge.end == end for edge in known) and word.isascii() and word.isalpha():
            yield from self.strangers.letters(at, end, keyword=True)
            if kind is Kind.DAY and Fit.BEGINNING in names.fits(word).values():
                yield person_edge(end, names.named(word))  # Sat for Satish
            elif names.create and word.istitle() and len(word) > 2 and kind not in _NEVER_A_NEWCOMER:
                yield person_edge(end, names.named(word), 3)

    def _reluctance(self, at: int, end: int, known: list[Edge]) -> int:
        """What it costs to take for a keyword or a remark something that is also a player's name."""
        word, cost = self.text[at:end], 0
        capital = word.istitle()
        for edge in known:
            person = edge.pieces[0].person
            if not person or not person.known or edge.end < end:
                continue
            if edge.end > end:
                # Only "v patel" is about as likely to be two things as one.
                versus = word in ("v", "x") or (len(word) == 1 and person.fit is not Fit.EXACT)
                cost = max(
                    cost, int(person.fit is Fit.EXACT) if versus else 4 if person.fit is Fit.EXACT else 2
                )
            else:
                first_name = person.fit is Fit.EXACT or self.names.directory.is_first_name(word)
                cost = max(cost, 1 + first_name if not capital else 7 if len(word) > 2 else 4)
        return cost

    def _word(self, at: int) -> list[Edge]:
        text = self.text
        if text.startswith(("<@", "<#"), at):
            raise UserError(_("A role or a channel cannot play. Name the players."))
        end = word_end(text, at)
        edges = self._people(at, end)
        if end == at:
            if not edges:
                raise UserError(_("The mark {mark} has no partner.").format(mark=text[at]))
            return edges
        word = text[at:end]
        if not (bare := word.strip("*_`~")):
            return [*edges, Edge(end, 0)]
        if bare != word and self.names.directory.knows(bare) and self.names.directory.exact(word) is None:
            return [person_edge(end, self.names.named(bare))]  # **Ann**
        known = list(filter(_is_known, edges))
        initials = (
            len(word) < 3
            and word.isupper()
            and (self.strangers.lettered or not (self._after_score(at) or is_remark(word)))
        )
        if (is_remark(word) or is_name_like(word) or not known) and not initials:
            edges += self._remarks(
                at, end, known, alike=any(p.person and p.person.fit for e in edges for p in e.pieces)
            )
        if not known and not is_remark(word) and len(word) > 3:
            meant = process.extractOne(word.lower(), _MISTYPED, scorer=OSA.distance, score_cutoff=1)
            phrase = phrase_at(meant[0], 0) if meant else None
            if phrase and phrase.kind not in self.unused:
                edges.append(Edge(end, 3 if word.islower() else 7, (phrase,), doubtful=True))
            elif phrase and phrase.kind is Kind.DAY:
                edges.append(self._left_over(at, end, 2.5))
        return edges or [self._remark(at, end, 7)._replace(doubtful=True)]

    def _people(self, at: int, end: int) -> list[Edge]:
        """Who may be named from `at` on, where an ordinary word runs to `end`."""
        word, directory = self.text[at:end], self.names.directory
        if (
            word.startswith("@")
            and word[1:] not in ("", "everyone", "here")
            and directory.exact(word) is None
        ):
            return self._addressed(at + 1, end)
        edges = self.known.edges(at)
        if not word or (edges and edges[-1].end > end and _is_known(edges[-1])):
            return edges
        if not any(edge.end == end for edge in edges) and not directory.knows(word):
            edges += self.strangers.word(at, end)
        taken = {edge.end for edge in edges}
        return edges + [edge for edge in self.strangers.full_names(at, end) if edge.end not in taken]

    def _addressed(self, at: int, end: int) -> list[Edge]:
        """Whom a literal @name may mean. It never becomes a new player unasked."""
        ends = [end, *later_word_ends(self.text, end)]
        for stop in reversed(ends):
            if member := self.names.displayed_as(self.text[at:stop]):
                return [person_edge(stop, member)]
        return self.known.edges(at) or [
            person_edge(stop, self.names.named(self.text[at:stop]), stop > end) for stop in ends[:2]
        ]

    def _remarks(self, at: int, end: int, known: list[Edge], *, alike: bool) -> Iterator[Edge]:
        word, after_score, trailing = self.text[at:end], self._after_score(at), self._trailing(at)
        everyday, lower = is_remark(word), word.isascii() and not word.istitle()
        reluctance = 0 if after_score and lower else self._reluctance(at, end, known)
        if any(edge.end < end for edge in known) and not word.isascii():
            reluctance += 4  # 山田遅れます
        if everyday or known or (after_score and lower and is_name_like(word)):
            edge = self._remark(at, end, 1 + reluctance + 3 * (not everyday and not after_score))
            yield edge._replace(doubtful=True) if known else edge
        elif self.listing and lower and is_name_like(word):
            yield self._remark(at, end, 2 if len(word) < 3 else 4)
        elif after_score:
            yield self._remark(at, end, 4 if lower and not alike else 5)
        elif self.names.create:
            # It may be a partner whom the club does not know yet.
            verb = lower and len(word) > 5 and word.endswith("ed") and not self.listing
            yield self._remark(at, end, 3.5 if verb else 6 if lower else 7)._replace(doubtful=True)
        # After a name, a remark is plain only if it goes on with an everyday word: "will be late".
        maybe_a_name = known or (self.listing and not everyday)
        goes_on = not maybe_a_name or is_remark(self.text[end + 1 : word_end(self.text, end + 1)])
        stop, words = self._run(end, trailing)
        if words and goes_on and (everyday or is_name_like(word)):
            yield self._remark(at, stop, 1 + (not everyday) / 2 + (not lower) * min(reluctance, 4))
        elif after_score and words > 1 and not alike:
            yield self._remark(at, stop, 3)

    def _run(self, end: int, trailing: bool) -> tuple[int, int]:
        """Where a remark goes on to, and over how many more words. At the end of a line any word will do."""
        text, words = self.text, 0
        while words < 8 and text.startswith(" ", end) and not self._phrase(end + 1):
            word = text[end + 1 : word_end(text, end + 1)]
            everyday = is_remark(word) or (word.islower() and is_name_like(word))
            if (
                not word
                or end + 1 in self.terms
                or self.names.directory.knows(word)
                or not (everyday or (trailing and word.islower()))
            ):
                break
            self.names.spend(0.5)
            end, words = end + 1 + len(word), words + 1
        return end, words

    def _remark(self, at: int, end: int, cost: float) -> Edge:
        text = self.text[at:end]
        return Edge(end, cost, (Piece(Kind.REMARK, text),), is_weighty(text) and not self.listing)

    @cached_property
    def _lines(self) -> tuple[list[int], list[tuple[int, int]]]:
        """Where each line starts, and where its first and last scores end."""
        starts, scores = [], []
        for line in re.finditer(r"[^\n]+", self.text):
            ends = [score.end() for score in _ANY_SCORE.finditer(self.text, *line.span())]
            starts.append(line.start())
            scores.append((ends[0], ends[-1]) if ends else (len(self.text), 0))
        return starts, scores

    def _after_score(self, at: int) -> bool:
        starts, scores = self._lines
        return not self.listing and at >= scores[bisect_right(starts, at) - 1][0]

    def _trailing(self, at: int) -> bool:
        starts, scores = self._lines
        return self.listing or at >= scores[bisect_right(starts, at) - 1][1]

"""Finds the club's names in a text: whole, in part, or as several words with a slip in them."""

import re
from collections.abc import Iterator

from bot import limits
from bot.games.names import KANJI
from bot.notation.grammar.paths import Edge
from bot.notation.grammar.phrases import (
    BELOW_ZERO,
    DASH,
    HONORIFIC,
    JAPANESE_VERB,
    SCORE,
    Kind,
    Piece,
    particle_at,
    phrase_at,
    starts_a_phrase,
)
from bot.notation.names.directory import Fit
from bot.notation.names.naming import Names, Person
from bot.notation.names.vocabulary import is_remark

_BREAKS = r" \n+&/|,、・;=\"“”„「」『』()\[\]!?。:<>→×\u2190-\u2bff\U0001f000-\U0001faff"
_WORD = re.compile(rf"[=<]?(?:[^{_BREAKS}.]|\.(?=[a-z]{{2}})){{0,80}}")
# Where one word is plainly two: before a particle or a verb in Japanese, and in AB-CD.
_SEAM = re.compile(
    r"['’]s$|"
    rf"対|(?<=[^ -~])(?i:vs)|(?<=[^ぁ-ん])[とがにはをでの](?![ぁ-ん])|(?<=[{KANJI}])[とがには](?=[ぁ-ん]{{2}})|{JAPANESE_VERB}"
    rf"|(?:{HONORIFIC})(?![ァ-ー])|(?<=[^ -~])\d|(?<=^[A-Z]{{2}})(?:vs?|-)(?=[A-Z]{{2}}(?![A-Za-z]))|(?<=\S)[{DASH}]+$(?<!ー)"
)
_SCORE_IN_WORD = re.compile(rf"(?<=[^\d{DASH}])[{DASH}]?{SCORE}")
_MINUS_START = re.compile(rf"(?<=\S)[{DASH}]\d+$")
_OWN_SCORE = re.compile(rf"(?<![\w{DASH}])(?:{SCORE}|{BELOW_ZERO})")
_NAME_END = re.compile(
    rf"(?<=\S)(?:(?![^\W_]|['’](?!s\b))|(?<=[^\w'’])|(?<=\D)(?={SCORE})|(?<=[^ -~])|(?=[^ -~]))"
)
_NEXT_WORD = re.compile(r" |(?<=\b\w)\. ?")
_NO_INITIAL = re.compile(r"(?i)w[/.]o\b|w/ |v/s\b")
_PEOPLE = (Kind.ME, Kind.WE, Kind.MENTION, Kind.QUOTED)
_APART = 8  # for reading a known name as two


def word_end(text: str, at: int) -> int:
    match = _WORD.match(text, at)
    word = match[0] if match else ""
    if not (word.isascii() and word.isalpha() and not word[:2].isupper()):
        cuts = [_SEAM.search(word, 1)]
        # CD21-15 ends in a score. But where a score follows, p04-8 ends in a minus start.
        start = _MINUS_START.search(word)
        cuts.append(start if start and _OWN_SCORE.search(text, at, at + 120) else _SCORE_IN_WORD.search(word))
        word = word[: min((cut.start() for cut in cuts if cut), default=len(word))]
    return at + len(word)


def later_word_ends(text: str, end: int) -> Iterator[int]:
    """The ends of the next two words, if only spaces lead to them."""
    for _word in range(2):
        gap = _NEXT_WORD.match(text, end)
        if not gap or not text[gap.end() : gap.end() + 1].isalpha():
            return
        end = word_end(text, gap.end())
        if _NO_INITIAL.match(text, gap.end()):
            return
        yield end


def person_edge(end: int, person: Person, extra: float = 0, doubtful: bool = False) -> Edge:
    return Edge(end, person.cost + extra, (Piece(Kind.PERSON, person.text, person),), doubtful)


class KnownNames:
    def __init__(self, text: str, names: Names, listing: bool) -> None:
        self.text, self.names, self.directory, self.listing = text, names, names.directory, listing

    def edges(self, at: int) -> list[Edge]:
        text, ends = self.text, set(self._exact_ends(at))
        self.names.spend(0 if text[at].isascii() else 1)
        first = word_end(text, at) if text[at].isalpha() else at
        if first == at and not ends:
            return []
        if first > at:
            ends.update(self._part_ends(at, first))
            for end in later_word_ends(text, first):
                if end not in ends and self._fits_as_one(at, end):
                    ends.add(end)
        ordered = sorted(ends, reverse=True)
        longest = next((end for end in ordered[:-1] if self._holds_together(at, end)), 0)
        edges = []
        for end in ordered:
            if end >= longest:
                person = self._named(at, end)
                # Two names side by side are hardly a slip for a third.
                unlikely = not person.known and all(map(self.directory.is_first_name, person.text.split()))
                edges.append(person_edge(end, person, 2 * unlikely))
            elif extra := self._cost_of_parting(at, end, longest):
                edges.append(person_edge(end, self._named(at, end), extra))
        return edges

    def _named(self, at: int, end: int) -> Person:
        return self.names.named(self.text[at:end])

    def _fits_as_one(self, at: int, end: int) -> bool:
        """Whether several words may be one player. A keyword is no short form: "Tom and" is not Tom Anderson."""
        words = self.text[at:end].split()
        keywords = any(len(w) > 1 and not self.directory.knows(w) and starts_a_phrase(w) for w in words)
        return not keywords and bool(self.names.fits(self.text[at:end]))

    def _holds_together(self, at: int, end: int) -> bool:
        """Whether the last word is surely part of the name: the v in "Tom v vs Ann", but not in "Tom v Ann"."""
        person, after = self._named(at, end), end + self.text.startswith(" ", end)
        last = person.text.split()[-1]
        plainly_a_name = person.fit is Fit.EXACT and (self.listing or len(last) > 1)
        if not person.known or plainly_a_name or after == len(self.text) or not starts_a_phrase(last):
            return person.known
        following = phrase_at(self.text, after)
        return bool(following and following.kind not in _PEOPLE and not self.directory.knows(following.text))

    def _cost_of_parting(self, at: int, end: int, longest: int) -> int | None:
        """What it costs to read a known name as two players, such as Mei and Lin. None if it cannot be."""
        if any(later > longest for later in self._exact_ends(end + 1)):
            return 1  # Ben Martin Chen
        if self.listing:
            return None
        halves = self.text[at:end], self.text[end:longest].strip()
        if all(self.directory.exact(half) is not None for half in halves):
            return 1
        others = self.directory.is_first_name(halves[1]) and len(self.names.fits(halves[0])) > 1
        return _APART if others else None

    def _exact_ends(self, at: int) -> Iterator[int]:
        if not self.directory.begins_a_name(self.text[at : at + 1]):
            return
        for boundary in _NAME_END.finditer(self.text, at + 1, at + limits.NAME_LENGTH + 12):
            name = self.text[at : boundary.start()]
            if "\n" in name or not self.directory.begins_a_name(name):
                return
            if self.directory.exact(name) is not None and self._may_end(boundary.start()):
                yield boundary.start()

    def _part_ends(self, at: int, first: int) -> Iterator[int]:
        word = self.text[at:first]
        inside = () if word.isascii() and word.isalpha() else range(at + 1, min(first, at + 12))
        for end in (*inside, first):
            if not self.directory.knows(self.text[at:end]):
                continue
            if end == first or (self.text[end - 1].isalnum() and self._may_end(end)):
                yield end

    def _may_end(self, end: int) -> bool:
        """Whether a name may end here: at a space, or before a particle, a phrase, a remark or another name."""
        text = self.text
        if not (text[end - 1].isalnum() and text[end : end + 1].isalnum()):
            return True
        if text[end - 1].isascii() and text[end].isalpha() and text[end] < "\u3000":
            return False
        rest = text[end : word_end(text, end)]
        japanese = not rest.isascii() and (is_remark(rest) or self.directory.knows(rest))
        return bool(particle_at(text, end) or phrase_at(text, end) or japanese)

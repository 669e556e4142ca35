"""Where a name that starts at some place may end, and what each such reading costs."""

import re
from collections.abc import Iterator
from functools import cached_property

from bot import limits
from bot.games.names import KANJI
from bot.notation.directory import Fit
from bot.notation.naming import NEW, ODD_NEW, PARTICLES, Names, Person
from bot.notation.paths import Edge
from bot.notation.phrases import DASH, HONORIFIC, JAPANESE_VERB, SCORE, Kind, Piece, particle_at, phrase_at
from bot.notation.vocabulary import is_name_like, is_remark

_BREAKS = r" \n+&/|,、・;=\"“”„「」『』()\[\]!?。:<>→×\u2190-\u2bff\U0001f000-\U0001faff"
_WORD = re.compile(rf"[=<]?(?:[^{_BREAKS}.]|\.(?=[a-z]{{2}})){{0,200}}")
# Where one word is plainly two: before a particle or a verb in Japanese, and in AB-CD.
_SEAM = re.compile(
    rf"対|(?<=[^ -~])(?i:vs)|(?<=[^ぁ-ん])[とがにはでの](?![ぁ-ん])|(?<=[{KANJI}])[とがには](?=[ぁ-ん]{{2}})|{JAPANESE_VERB}"
    rf"|(?:{HONORIFIC})(?![ァ-ー])|(?<=[^ -~])\d|(?<=^[A-Z]{{2}})(?:vs?|-)(?=[A-Z]{{2}}(?![A-Za-z]))|(?<=\S)[{DASH}]+$(?<!ー)"
)
_SCORE_IN_WORD = re.compile(rf"(?<=[^\d{DASH}])[{DASH}]?{SCORE}")
_MINUS_START = re.compile(rf"(?<=\S)[{DASH}]\d+$")
_OWN_SCORE = re.compile(rf"(?<![\w{DASH}]){SCORE}")
_NAME_END = re.compile(
    rf"(?<=\S)(?:(?![^\W_]|['’](?!s\b))|(?<=[^\w'’])|(?<=\D)(?={SCORE})|(?<=[^ -~])|(?=[^ -~]))"
)
_NEXT_WORD = re.compile(r" |(?<=\b\w)\. ?")
_BRACKET = re.compile(rf" ?\(([^\d+{DASH}()\n][^()\n]{{0,20}})\)")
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


def person_edge(end: int, person: Person, extra: float = 0, doubtful: bool = False) -> Edge:
    return Edge(end, person.cost + extra, (Piece(Kind.PERSON, person.text, person),), doubtful)


def _players(person: Person) -> set[int | None]:
    return {choice.who.player for choice in person.choices} - {None}


class Spans:
    def __init__(self, text: str, names: Names, listing: bool, options: set[str]) -> None:
        self.text, self.names, self.listing, self.options = text, names, listing, options
        self.directory = names.directory
        self._previous_words = {m.end() for m in re.finditer(r"[^\W\d_] (?=\w)", text)}

    @cached_property
    def _words_before_score(self) -> list[str]:
        words = re.finditer(
            r"[A-Z]{2}(?=v)|vs?(?=[A-Z])|[A-Za-zÀ-ɏ]+|[^\W\d_A-Za-z]+",
            re.split(r"(?<=\D)\d", self.text[:200])[0],
        )
        return [
            word[0] for word in words if not phrase_at(self.text, word.start()) or word[0] in ("VS", "ME")
        ]

    @cached_property
    def lettered(self) -> bool:
        """Whether this line's players go by letters, so that V and I may be two of them."""
        words = self._words_before_score
        return self._all_short and (not words or any(len(word) == 1 or word.isupper() for word in words))

    @cached_property
    def _all_short(self) -> bool:
        return all(len(word) < 3 and word.isascii() for word in self._words_before_score)

    def people(self, at: int, end: int) -> list[Edge]:
        """The people who may be named from `at` on, where an ordinary word runs to `end`."""
        word = self.text[at:end]
        if (
            word.startswith("@")
            and word[1:] not in ("", "everyone", "here")
            and self.directory.exact(word) is None
        ):
            return self._addressed(at + 1, end)
        edges = self.known(at)
        if word and not any(edge.end == end for edge in edges):
            edges += self._unknown(at, end)
        if word and self.names.create:
            taken = {edge.end for edge in edges}
            edges += [edge for edge in self._full_names(at, end) if edge.end not in taken]
        return edges

    def _addressed(self, at: int, end: int) -> list[Edge]:
        """A literal @name never becomes a new player unasked."""
        ends = [end, *self._word_ends(end)]
        for stop in reversed(ends):
            if member := self.names.displayed_as(self.text[at:stop]):
                return [person_edge(stop, member)]
        whole = [person_edge(stop, self.names.named(self.text[at:stop]), stop > end) for stop in ends[:2]]
        return self.known(at) or whole

    def known(self, at: int) -> list[Edge]:
        """The club's names that start here: whole, in part, or as several words with a slip in them."""
        text, found = self.text, {end: self._named(at, end) for end in self._exact_ends(at)}
        first = word_end(text, at) if text[at].isalpha() else at
        if first > at:
            for end in self._part_ends(at, first):
                found.setdefault(end, self._named(at, end))
            for end in self._word_ends(first):
                words = text[at:end].split()
                fit = self._named(at, end).fit if end not in found else None
                # "Tom and" is not short for Tom Anderson.
                keywords = (
                    w for w in words if len(w) > 1 and phrase_at(w, 0) and not self.directory.knows(w)
                )
                if fit and (fit <= Fit.PART or not any(keywords)):
                    found[end] = self._named(at, end)
        longest = max(
            (end for end, person in found.items() if self._holds_together(at, end, person)), default=0
        )
        return [
            person_edge(end, person, self._extra(at, end, person, longest, found))
            for end, person in sorted(found.items(), reverse=True)
            # Mei Lin is not Mei and Lin, unless there is another Mei.
            if end >= longest or _players(person) != _players(found[longest])
        ]

    def _named(self, at: int, end: int) -> Person:
        return self.names.named(self.text[at:end])

    def _holds_together(self, at: int, end: int, person: Person) -> bool:
        """In "Tom v Ann" the v need not be Tom's initial. In "Tom v vs Ann" it is."""
        joins = phrase_at(self.text[at:end].split()[-1], 0)
        following = phrase_at(self.text, end + self.text.startswith(" ", end))
        before_a_name = not following or following.kind in _PEOPLE or self.directory.knows(following.text)
        return person.fit is Fit.EXACT or (person.fit is Fit.PART and not (joins and before_a_name))

    def _extra(self, at: int, end: int, person: Person, longest: int, found: dict[int, Person]) -> float:
        if end < longest:
            # Mei, Lin and Mei Lin may all be players.
            rest = self.directory.exact(self.text[end:longest])
            return 1 if person.fit is Fit.EXACT and rest is not None and not self.listing else _APART
        # Two names side by side are hardly a slip for a third.
        return 2 * (not person.known and all(map(self.directory.is_first_name, person.text.split())))

    def _exact_ends(self, at: int) -> Iterator[int]:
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
            whole = end == first or (self.text[end - 1].isalnum() and self._may_end(end))
            if whole and self.directory.knows(self.text[at:end]):
                yield end

    def _may_end(self, end: int) -> bool:
        """With no space after it, a name ends only before a particle, a phrase, a remark or another name."""
        text = self.text
        if not (text[end - 1].isalnum() and text[end : end + 1].isalnum()):
            return True
        if text[end - 1].isascii() and text[end].isalpha() and text[end] < "\u3000":
            return False
        rest = text[end : word_end(text, end)]
        japanese = not rest.isascii() and (is_remark(rest) or self.directory.knows(rest))
        return bool(particle_at(text, end) or phrase_at(text, end) or japanese)

    def _word_ends(self, end: int) -> Iterator[int]:
        """The ends of the next two words, if only spaces lead to them."""
        for _word in range(2):
            gap = _NEXT_WORD.match(self.text, end)
            if not gap or not self.text[gap.end() : gap.end() + 1].isalpha():
                return
            end = word_end(self.text, gap.end())
            yield end

    def _unknown(self, at: int, end: int) -> Iterator[Edge]:
        """One word that is nobody's name as it stands."""
        word, names = self.text[at:end], self.names
        if len(word) < 3 and word.isascii() and word.isalpha():
            yield from self.letters(at, end, keyword=False)
            if len(word) == 1 or (word.isupper() and self.lettered and not self.listing):
                return
        everyday = is_remark(word)
        lower = word.islower() and word.isalpha()
        plain = (
            not self.directory.full_names
            and not everyday
            and not (lower and (self.listing or is_name_like(word)))
        )
        person = names.named(word, plain=plain and not (len(word) == 2 and word.isascii() and lower))
        if everyday:
            if person.fit or word.istitle():
                yield person_edge(end, person, 8 - person.cost, doubtful=True)
            return
        pairs = list(self._run_together(at, end))
        yield person_edge(end, person, (lower and person.cost == NEW) + 2 * bool(pairs))
        yield from pairs
        if word[-1] in "とがには" and len(word) > 2 and self.text[end : end + 1].isalnum():
            yield person_edge(end - 1, names.named(word[:-1]), -2)
        for particle in re.finditer("(?<=..)[とがには](?=[^ぁ-ん])", word):
            yield person_edge(at + particle.start(), names.named(word[: particle.start()], plain=plain))
        bracket = _BRACKET.match(self.text, end)
        if bracket and names.create and not (is_remark(bracket[1]) or self._is_keyword(bracket[1])):
            yield person_edge(bracket.end(), names.named(self.text[at : bracket.end()], plain=plain), -1)

    def letters(self, at: int, end: int, *, keyword: bool) -> Iterator[Edge]:
        """A is a player, and AB two."""
        word = self.text[at:end]
        if (
            len(word) > 2
            or (keyword and not self.lettered)
            or (keyword and len(word) == 2 and not word.isupper())
        ):
            return
        plain = word.isupper() or (self.lettered and len(word) == 1)
        people = [self.names.named(letter, plain=plain) for letter in word.upper()]
        known = all(person.known for person in people)
        if len(word) == 1:
            yield person_edge(end, people[0], 0 if known else -2 if self.lettered else 1 + 3 * (word == "a"))
        elif known or (not self.listing and (self._all_short or (word.isupper() and not is_remark(word)))):
            cost = 0 if known else 2 if word.isupper() and self.lettered else 5.5
            yield self._pair(end, people[0], people[1], cost)

    def _run_together(self, at: int, end: int) -> Iterator[Edge]:
        """annbob"""
        if self.text[at:end].isascii() and end - at < 2 * limits.NAME_LENGTH:
            for cut in range(at + 2, end - 1):
                if not self.directory.begins_a_name(self.text[at:cut]):
                    return
                if all(
                    self.directory.exact(half) is not None for half in (self.text[at:cut], self.text[cut:end])
                ):
                    yield self._pair(end, self._named(at, cut), self._named(cut, end), 2 + self.listing)

    def _pair(self, end: int, first: Person, second: Person, cost: float) -> Edge:
        pieces = (
            Piece(Kind.PERSON, first.text, first),
            Piece(Kind.AND, ""),
            Piece(Kind.PERSON, second.text, second),
        )
        return Edge(end, cost, pieces)

    def _is_keyword(self, word: str) -> bool:
        return word.lower() in self.options or bool(phrase_at(word, 0))

    def _full_names(self, at: int, first: int) -> Iterator[Edge]:
        """Words side by side that may be one newcomer."""
        if self.lettered or is_remark(self.text[at:first]):
            return
        if (bracket := _BRACKET.match(self.text, first)) and len(bracket[1]) == 1:
            yield person_edge(bracket.end(), self._named(at, bracket.end()), -2)
        for end in self._word_ends(first):
            words = re.split(r"\.? |\.", self.text[at:end])
            if (
                is_remark(words[-1])
                or words[-1].lower() in self.options
                or phrase_at(self.text, end - len(words[-1]))
            ):
                return
            before, after = self.text[max(at - 12, 0) : at], self.text[end : end + 12]
            alone = not self._names_go_on(before.split()[-1:] if at in self._previous_words else []) and not (
                self._names_go_on(after.split()[:1] if end + 1 in self._previous_words else [])
            )
            joins = r"[,、\n]" if self.listing else r"[&+]|\band\b"
            marked = alone and bool(
                re.search(rf"(?:{joins}) ?$", before) or re.match(rf" ?(?:{joins})", after)
            )
            if (cost := self._cost_as_one(words, alone, marked)) is not None:
                person = self.names.named(self.text[at:end], plain=self._a_guest and alone)
                yield Edge(end, cost, (Piece(Kind.PERSON, person.text, person),))

    def _names_go_on(self, words: list[str]) -> bool:
        return any(not (self._is_keyword(word) or is_remark(word.rstrip(",.!"))) for word in words)

    @cached_property
    def _a_guest(self) -> bool:
        return "guest" in self.options and bool(re.search(r"(?i)\bguest\b", self.text))

    def _cost_as_one(self, words: list[str], alone: bool, marked: bool) -> float | None:
        """`alone` is with no other name beside them, and `marked` is beside an & or a comma as well."""
        directory = self.directory
        known = [directory.knows(word) for word in words]
        surname = known[-1] and not directory.is_first_name(words[-1])
        if len(words) > 2 and not (alone or words[1] in PARTICLES):
            return None
        if all(known) and not (surname and directory.is_first_name(words[0])):
            return None
        if len(words[-1]) == 1 and words[-1].isascii() and len(words) == 2:
            return NEW + (not known[0])  # Tom K
        if all(known):
            return NEW + 3 * (len(words) - 2)
        apart = sum(0 if k else NEW + word.islower() for word, k in zip(words, known, strict=True))
        if not directory.full_names:
            together = (marked and not known[-1]) or (self._a_guest and alone and not any(known))
            return max(apart - 3, NEW) if together else apart + (3 if alone else 4)
        if self._a_guest and alone and not any(known):
            return NEW
        mistyped = self.names.named(words[-1]).fit or self.names.named(words[0]).fit not in (None, Fit.PART)
        if (known[-1] and not surname) or (mistyped and not surname and not alone):
            return ODD_NEW + 4
        return ODD_NEW + 3 * (len(words) - 2 - (words[1] in PARTICLES))

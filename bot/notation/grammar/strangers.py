"""What a word that is nobody's name may be: a slip, a newcomer, two letters, or half of a new full name."""

import re
from collections.abc import Iterator
from functools import cached_property

from bot import limits
from bot.notation.grammar.known import later_word_ends, person_edge
from bot.notation.grammar.paths import Edge
from bot.notation.grammar.phrases import DASH, Kind, Piece, phrase_at, starts_a_phrase
from bot.notation.names.directory import Fit
from bot.notation.names.naming import NEW, ODD_NEW, PARTICLES, Names, Person
from bot.notation.names.vocabulary import is_name_like, is_remark

# After hiragana, と may be part of a name or the word "and".
_PARTICLE = re.compile(r"(?<=[ぁ-ん]{2})[とがには](?=[^\Wぁ-ん]|[ぁ-ん]{2})")
_BRACKET = re.compile(rf" ?\(([^\d+{DASH}()\n][^()\n]{{0,20}})\)")


class Strangers:
    def __init__(self, text: str, names: Names, listing: bool, options: set[str]) -> None:
        self.text, self.names, self.listing, self.options = text, names, listing, options
        self.directory = names.directory
        self._previous_words = {m.end() for m in re.finditer(r"[^\W\d_] (?=\w)", text)}

    def _words_before_score(self) -> Iterator[str]:
        words = re.finditer(
            r"[A-Z]{2}(?=v)|vs?(?=[A-Z])|[A-Za-zÀ-ɏ]+|[^\W\d_A-Za-z]+",
            re.split(r"(?<=\D)\d", self.text[:200])[0],
        )
        return (w[0] for w in words if not phrase_at(self.text, w.start()) or w[0] in ("VS", "ME"))

    @cached_property
    def lettered(self) -> bool:
        """Whether this line's players go by letters, so that V and I may be two of them."""
        return self._all_short and (
            not (words := list(self._words_before_score())) or any(len(w) == 1 or w.isupper() for w in words)
        )

    @cached_property
    def _all_short(self) -> bool:
        return all(len(word) < 3 and word.isascii() for word in self._words_before_score())

    def word(self, at: int, end: int) -> Iterator[Edge]:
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
        particles = [at + found.start() for found in _PARTICLE.finditer(self.text[at : end + 1])]
        yield person_edge(end, person, (lower and person.cost == NEW) + 2 * bool(pairs or particles))
        yield from pairs
        for stop in particles:
            yield person_edge(stop, names.named(self.text[at:stop], plain=plain), doubtful=True)
        bracket = _BRACKET.match(self.text, end)
        if bracket and names.create and not (is_remark(bracket[1]) or self._is_keyword(bracket[1])):
            yield person_edge(bracket.end(), names.named(self.text[at : bracket.end()], plain=plain), -1)

    def letters(self, at: int, end: int, *, keyword: bool) -> Iterator[Edge]:
        """Letters as players: A is one, and AB two."""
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
        """Two known names with no space between: annbob."""
        if self.text[at:end].isascii() and end - at < 2 * limits.NAME_LENGTH:
            for cut in range(at + 2, end - 1):
                if not self.directory.begins_a_name(self.text[at:cut]):
                    return
                if all(
                    self.directory.exact(half) is not None for half in (self.text[at:cut], self.text[cut:end])
                ):
                    yield self._pair(
                        end,
                        self.names.named(self.text[at:cut]),
                        self.names.named(self.text[cut:end]),
                        2 + self.listing,
                    )

    def _pair(self, end: int, first: Person, second: Person, cost: float) -> Edge:
        pieces = (
            Piece(Kind.PERSON, first.text, first),
            Piece(Kind.AND, ""),
            Piece(Kind.PERSON, second.text, second),
        )
        return Edge(end, cost, pieces)

    def _is_keyword(self, word: str) -> bool:
        return word.lower() in self.options or starts_a_phrase(word)

    def full_names(self, at: int, first: int) -> Iterator[Edge]:
        """Words side by side that may be one newcomer."""
        if not self.names.create or is_remark(self.text[at:first]) or self.lettered:
            return
        if (bracket := _BRACKET.match(self.text, first)) and len(bracket[1]) == 1:
            yield person_edge(bracket.end(), self.names.named(self.text[at : bracket.end()]), -2)
        for end in later_word_ends(self.text, first):
            words = re.split(r"\.? |\.", self.text[at:end])
            if (
                is_remark(words[-1])
                or words[-1].lower() in self.options
                or phrase_at(self.text, end - len(words[-1]))
            ):
                return
            if all(map(self.directory.is_first_name, words)):
                continue
            before, after = self.text[max(at - 12, 0) : at], self.text[end : end + 12]
            alone = not self._names_go_on(before.split()[-1:] if at in self._previous_words else []) and not (
                self._names_go_on(after.split()[:1] if end + 1 in self._previous_words else [])
            )
            joins = r"[,、\n]" if self.listing else r"&|\+(?! ?\d)|\band\b"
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
        """What it costs to take the words for one name: `alone` beside no other, `marked` by an & or a comma."""
        directory = self.directory
        known = [directory.knows(word) for word in words]
        surname = known[-1] and not directory.is_first_name(words[-1])
        if len(words) > 2 and not (
            words[1] in PARTICLES or (alone and not any(map(self.names.fits, words[1:])))
        ):
            return None
        if all(known) and not (surname and directory.is_first_name(words[0])):
            return None
        if len(words[-1]) == 1 and words[-1].isascii() and len(words) == 2:
            return None if known[-1] or len(words[0]) == 1 else NEW + (not known[0])  # Tom K
        if all(known):
            return NEW + 3 * (len(words) - 2)
        apart = sum(0 if k else NEW + word.islower() for word, k in zip(words, known, strict=True))
        if not directory.full_names:
            together = (marked and not known[-1]) or (self._a_guest and alone and not any(known))
            return (
                max(apart - 3, NEW)
                if together
                else apart + (3 if alone and len(words) == 2 else 4 * (len(words) - 1))
            )
        if self._a_guest and alone and not any(known):
            return NEW
        mistyped = self.names.named(words[-1]).fit or self.names.named(words[0]).fit not in (None, Fit.PART)
        if (known[-1] and not surname) or (mistyped and not surname and not alone):
            return ODD_NEW + 4
        if known[0] and words[-1].islower() and (len(words[-1]) < 3 or is_name_like(words[-1])):
            return ODD_NEW + 2.5  # "priya ok" is Priya and a remark before it is a newcomer
        among_first_names = known[0] and not alone
        return ODD_NEW + 1.5 * among_first_names + 3 * (len(words) - 2 - (words[1] in PARTICLES))

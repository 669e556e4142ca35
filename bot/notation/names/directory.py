"""An index of the club's names: which players a typed name fits, and how well."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import combinations, groupby, islice, takewhile

lazy from rapidfuzz import process
lazy from rapidfuzz.distance import OSA

from bot import limits
from bot.games.names import KANJI, may_be_slip, name_key, name_parts, name_words, short_names
from bot.games.player import Player
from bot.notation.names.vocabulary import FORMAL_NAMES


class Fit(IntEnum):
    EXACT = auto()  # a name or an alias
    PART = auto()  # a first name, a surname, or Tom K
    BEGINNING = auto()
    SLIP = auto()  # one that hardly makes another name: Chleo
    LIKE = auto()  # may well be somebody else: Don for Dan, Paul for Paula
    FAINT = auto()  # Jan for Dan, Mike for Michael, a slip in a short form


# Carol is not short for Caroline, nor Paul for Paula.
_MAKES_ANOTHER_NAME = re.compile(r".|le|n[ae]|in[ae]|ette|.*\d")
_STEMS = (4, 5)
_ALL_KANJI = re.compile(f"[{KANJI}]+")


class Directory:
    """The index of one roster. It never changes, so threads share it."""

    def __init__(self, players: Iterable[Player]) -> None:
        self.players = {player.id: player for player in players}
        self.by_member = {p.member: p.id for p in self.players.values() if p.member is not None}
        self.short = short_names(self.players.values())
        self._exact = {name_key(alias): p.id for p in self.players.values() for alias in p.aliases}
        self._exact |= {name_key(p.name): p.id for p in self.players.values()}
        self._keys = sorted(self._exact)
        self._words = {
            p.id: [words for name in (p.name, *p.aliases) if (words := name_words(name))]
            for p in self.players.values()
            if p.status != "forgotten"
        }
        self.full_names = _mostly_full(names[0] for names in self._words.values() if names)
        self._most_words = max((len(words) for names in self._words.values() for words in names), default=0)
        self._parts: dict[str, list[int]] = {}
        self._initials: dict[str, list[int]] = {}
        self._first_names: set[str] = set()
        self._run_together: set[str] = set()
        for player, names in self._words.items():
            for words in names:
                self._index(player, words)
        self._sorted_parts = sorted(self._parts)
        # A slip may be in a short form too: Vvict for Victor.
        stems = {part[:n] for part in self._parts if part.isascii() for n in _STEMS} | self._parts.keys()
        self._by_length = {n: list(group) for n, group in groupby(sorted(sorted(stems), key=len), key=len)}

    def _index(self, player: int, words: tuple[str, ...]) -> None:
        whole = "".join(words)
        # Among surnames, 大久保 is no 久保 with a first name.
        surname = len(words) == 1 and len(whole) <= 3 and not self.full_names
        for part in {whole} if surname else name_parts(words) | {whole}:
            self._parts.setdefault(part, []).append(player)
            if words[0].startswith(part):
                self._first_names.add(part)
        if len(words) > 1:
            self._run_together.add(whole)
            self._initials.setdefault(words[0][0] + words[-1][0], []).append(player)

    def exact(self, name: str) -> int | None:
        return self._exact.get(name_key(name))

    def begins_a_name(self, text: str) -> bool:
        at = bisect_left(self._keys, key := name_key(text))
        return at < len(self._keys) and self._keys[at].startswith(key)

    def knows(self, word: str) -> bool:
        """Whether it is somebody's name, first name or surname."""
        return name_key(word) in self._exact or "".join(name_words(word)) in self._parts

    def is_first_name(self, word: str) -> bool:
        """Whether somebody's name starts with it. In Japanese that is the surname."""
        return "".join(name_words(word)) in self._first_names

    def find(self, name: str) -> dict[int, Fit]:
        """Each player whom it may mean. Slips are looked for only where nothing fits better."""
        if len(name) > 2 * limits.NAME_LENGTH:
            return {}
        words = name_words(re.sub(r"(?<=[a-z]{2})(?=[A-Z]$)", " ", name))
        player = self.exact(name)
        if player is not None and len(words) > 1 and min(map(len, words)) > 1:
            return {player: Fit.EXACT}
        fits = self._by_word(words[0]) if len(words) == 1 else self._by_words(words)
        if player is not None:
            fits[player] = Fit.EXACT
        elif whole := [p for p in fits if words in self._words[p]]:
            # Siobhan is Siobhán rather than Siobhán T.
            fits = {p: fit if p in whole else max(fit, Fit.BEGINNING) for p, fit in fits.items()}
        return fits

    def _by_word(self, word: str) -> dict[int, Fit]:
        parts = list(islice(_beginning(self._sorted_parts, word), 50))
        fits: dict[int, Fit] = {}
        if word not in self._parts:
            fits = dict.fromkeys(self._initials.get(word, ()), Fit.LIKE)
            parts += [*FORMAL_NAMES.get(word, ()), *(word[:cut] for cut in range(2, len(word))), word[1:]]
            near = [
                p for length in range(len(word) - 2, len(word) + 3) for p in self._by_length.get(length, ())
            ]
            close = process.extract(word, near, scorer=OSA.distance, score_cutoff=_slips(word), limit=20)
            parts += [
                part for stem, _distance, _place in close for part in _beginning(self._sorted_parts, stem)
            ]
        for part in parts:
            if part in self._parts and (fit := self._word_fit(word, part)):
                if fit is Fit.BEGINNING and part in self._run_together:
                    fit = Fit.LIKE  # Anna is not short for Ann Allen
                for player in self._parts[part]:
                    fits[player] = min(fit, fits.get(player, fit))
        return fits

    def _by_words(self, typed: tuple[str, ...]) -> dict[int, Fit]:
        fits = dict.fromkeys(
            self._parts.get("".join(typed), ()) if min(map(len, typed), default=0) > 1 else (), Fit.PART
        )
        if len(typed) > self._most_words:
            return fits
        known = [self._parts[word] for word in typed if len(word) > 1 and word in self._parts]
        longest = max(typed, key=len, default="")
        candidates = {p for players in known for p in players} or set(
            self._by_word(longest) if longest[1:] else ()
        )
        for player in candidates - fits.keys():
            if found := [fit for words in self._words[player] for fit in self._alignments(typed, words)]:
                fits[player] = min(found)
        return fits

    def _alignments(self, typed: tuple[str, ...], words: tuple[str, ...]) -> Iterator[Fit]:
        """How well the words fit in each way that they line up: Tom K, T King, Chris Lee, King Tom."""
        orders = [(chosen, Fit.PART) for chosen in combinations(words[:6], len(typed))]
        for chosen, at_best in (
            [*orders, (words[::-1], Fit.BEGINNING)] if len(words) == len(typed) else orders
        ):
            fit = at_best
            for place, (word, part) in enumerate(zip(typed, chosen, strict=True)):
                if part.startswith(word) and (len(word) == 1 or place) and part.isalpha():
                    fit = max(fit, Fit.PART if len(word) in (1, len(part)) else Fit.BEGINNING)
                elif this := self._word_fit(word, part):
                    fit = max(fit, this)
                else:
                    break
            else:
                yield fit

    def _word_fit(self, word: str, part: str) -> Fit | None:
        if word == part:
            return Fit.PART
        if part in FORMAL_NAMES.get(word, ()) and not part.startswith(word):
            return Fit.FAINT
        if word[0] not in part[:2] and word[1:2] not in part[:2]:
            return None  # the quick way out for nearly every pair
        short, long = sorted((word, part), key=len)
        kanji = bool(_ALL_KANJI.fullmatch(short))
        if long.startswith(short) and len(short) >= (3 if short.isascii() else 2) and not long[-1].isdigit():
            another = _MAKES_ANOTHER_NAME.fullmatch(long, len(short)) and not (kanji and self.full_names)
            return Fit.BEGINNING if word == short and not another else Fit.LIKE
        if OSA.distance(word, part) <= _slips(word) and len(word) > 1 and may_be_slip(word, part):
            plain = (
                len(word) > 3
                and word[0] == part[0]
                and (word[-1] == part[-1] or sorted(word) == sorted(part))
            )
            return Fit.SLIP if plain else Fit.LIKE if word[0] == part[0] else Fit.FAINT
        stems = [part[:n] for n in _STEMS if n < len(part) and part.isascii() and part.isalpha()]
        if any(OSA.distance(word, stem) == 1 for stem in stems) or part in FORMAL_NAMES.get(word, ()):
            return Fit.FAINT
        return Fit.FAINT if kanji and len(long) > 3 and long.startswith(short) else None


def _slips(word: str) -> int:
    return 1 if len(word) < 8 else 2


def _beginning(ordered: Sequence[str], start: str) -> Iterator[str]:
    later = (ordered[i] for i in range(bisect_left(ordered, start), len(ordered)))
    return takewhile(lambda other: other.startswith(start), later)


def _mostly_full(names: Iterable[tuple[str, ...]]) -> bool:
    votes = 0
    for words in names:
        # Three kanji may be a surname or a whole name, so they have no vote.
        if len(words) > 1 or not (len(words[0]) == 3 and _ALL_KANJI.fullmatch(words[0])):
            votes += 1 if len(name_parts(words)) > 1 and len("".join(words)) > 2 else -1
    return votes > 0

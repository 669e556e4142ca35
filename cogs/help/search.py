"""Ranks the commands and the help's pages for a question, by what each of them declares in every language."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.client.command import Command
from bot.games.names import look_alikes
from bot.i18n import LANGUAGES, catalogue
from cogs.help.language import SMALL_WORDS, SPELLINGS, meaning, stems, terms
from cogs.help.pages import IDEAS, HelpPage

type Topic = Command | HelpPage

# What a term is worth where it stands. A name or a keyword by itself is worth 1.
_IN_PHRASE, _IN_SUMMARY, _IN_DETAILS = 0.45, 0.6, 0.3
_ELSEWHERE_TOO = 0.2  # the share that it keeps in each further place
_WHOLE_PHRASE = 1.5  # for each of its terms, if the question has them all
_RIVAL = 0.6  # the share of the best score that is still worth offering
_MOST_FOUND = 4
_SHORTEST_SLIP = 5


@dataclass(frozen=True)
class _Entry:
    topic: Topic
    weights: dict[str, float]
    phrases: list[frozenset[str]]


def _in_every_language(*texts: str | None) -> frozenset[str]:
    return terms(" ".join(catalogue(code).gettext(text) for code in LANGUAGES for text in texts if text))


def _entry(topic: Topic) -> _Entry:
    if isinstance(topic, Command):
        group = topic.name.rpartition(" ")[0]
        names = [topic.name, *(f"{group} {alias}" for alias in topic.aliases), *topic.synonyms.split()]
        summary = _in_every_language(topic.summary)
        details = _in_every_language(topic.details, *topic.examples, *(each.hint for each in topic.options))
    else:
        names, summary, details = topic.names.split(", "), frozenset(), _in_every_language(topic.text)
    declared = {terms(phrase) for phrase in (*names, *topic.keywords.split(", "))}
    phrases = [phrase for phrase in declared if len(phrase) > 1]
    places = (
        (1, {term for phrase in declared if len(phrase) == 1 for term in phrase}),
        (_IN_SUMMARY, summary),
        (_IN_PHRASE, {*phrase for phrase in phrases}),
        (_IN_DETAILS, details),
    )
    weights: dict[str, float] = {}
    for weight, found in places:
        for term in found - SMALL_WORDS:
            weights[term] = weights[term] + _ELSEWHERE_TOO * weight if term in weights else weight
    return _Entry(topic, weights, phrases)


class Index:
    def __init__(self, commands: Iterable[Command]) -> None:
        self._entries = [*map(_entry, commands), *map(_entry, IDEAS)]
        spread: Counter[str] = Counter()
        for entry in self._entries:
            spread.update(entry.weights)
        # Inverse document frequency: a rare word says more.
        self._rarity = {term: math.log(1 + len(self._entries) / (1 + n)) for term, n in spread.items()}
        self._known = dict.fromkeys(sorted({*spread, *SPELLINGS, *SMALL_WORDS}))

    def find(self, question: str) -> list[Topic]:
        """The best answer and its close rivals. Of equals, the one that was declared first leads."""
        asked = {meaning(self._respelt(stem)) for stem in stems(question)}
        scored = [(self._score(entry, asked), entry.topic) for entry in self._entries]
        scored.sort(key=lambda pair: -pair[0])
        return [topic for score, topic in scored[:_MOST_FOUND] if score > _RIVAL * scored[0][0]]

    def _respelt(self, stem: str) -> str:
        if stem in self._known or len(stem) < _SHORTEST_SLIP:
            return stem
        return next((word for word in look_alikes(stem, self._known) if word[0] == stem[0]), stem)

    def _score(self, entry: _Entry, asked: set[str]) -> float:
        single = math.fsum(self._rarity[term] * entry.weights[term] for term in asked & entry.weights.keys())
        return single + _WHOLE_PHRASE * sum(len(phrase) for phrase in entry.phrases if phrase <= asked)

"""From one typed name, `me` or a mention to the people it may mean, each with its cost."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice

lazy from rapidfuzz import fuzz, process

from bot import limits
from bot.errors import UserError
from bot.games.game import refuse_repeats
from bot.games.names import name_key, new_name, tidy
from bot.games.player import Who
from bot.i18n import _
from bot.notation.choices import Choice, Slot
from bot.notation.names.context import Context
from bot.notation.names.directory import Fit
from bot.notation.readings import UnknownPlayer, too_much
from bot.notation.terms import known_in

NEW = 3  # a newcomer, where that is the plain reading
ODD_NEW = 5
_COSTS = {Fit.EXACT: 0, Fit.PART: 1, Fit.BEGINNING: 2, Fit.SLIP: 4, Fit.LIKE: 4, Fit.FAINT: 4.2}
_BEHIND = 4  # for one who is absent or retired, when another fits as well
_NEXT = 1e-4  # keeps equals in the order of their activity
_MOST_WORK = 1_400  # a unit is about one look-up of a name
_FULL_LISTS = 4  # one question cannot offer every player for any more accounts than this
_LOWER_CASE_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
PARTICLES = frozenset({"al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"})


@dataclass(frozen=True, eq=False)
class Person(Slot):
    """A slot for one person. With no choices, `refusal` says why."""

    fit: Fit | None = None  # of the likeliest known player
    refusal: UserError | None = None
    pronoun: bool = False

    @property
    def cost(self) -> float:
        return self.choices[0].cost if self.choices else ODD_NEW

    @property
    def known(self) -> bool:
        return self.fit is not None and self.fit <= Fit.PART

    @property
    def shown(self) -> str:
        """The name for a label, before it is settled who this is."""
        if self.pronoun:
            return self.text
        return (
            self.choices[0].short if self.fit is Fit.EXACT else capitalised(self.text[: limits.NAME_LENGTH])
        )


class Names:
    """The names of one message. The same name always gets the same slot."""

    def __init__(self, context: Context, *, create: bool) -> None:
        self.context, self.create, self.directory = context, create, context.directory
        present = context.tonight.union(*(a + b for a, b in context.on_court))
        self._present = present & context.directory.players.keys()
        self._work, self._accounts = 0.0, 0
        self._slots: dict[Hashable, Person] = {}
        self._fits: dict[str, dict[int, Fit]] = {}

    def named(self, text: str, *, plain: bool = False, quoted: bool = False) -> Person:
        """The slot for a typed name. If `plain`, one that fits nobody becomes a player with no question."""
        key = name_key(text), plain, quoted
        if key not in self._slots:
            self._slots[key] = self._named(text, plain or quoted, quoted)
        return self._slots[key]

    def fits(self, text: str) -> dict[int, Fit]:
        if text not in self._fits:
            self._fits[text] = fits = self.directory.find(text)
            self.spend(1 if Fit.EXACT in fits.values() else 2)
        return self._fits[text]

    def spend(self, work: float) -> None:
        """Refuses a message that would take more than a tenth of a second, by counting and not by the clock."""
        self._work += work
        if self._work > _MOST_WORK:
            raise too_much()

    def _named(self, text: str, plain: bool, quoted: bool) -> Person:
        fits = self.fits(text)
        best = min(fits.values(), default=None)
        choices = self._players(fits, best) if best else []
        shown = text[: limits.NAME_LENGTH]
        refusal: UserError = UnknownPlayer(_("I do not know a player called {name}.").format(name=shown))
        plain = plain and (quoted or bool(best) or not known_in(text))
        if self.create and (cost := self._cost_of_new(text, best, plain, quoted)):
            try:
                name = new_name(text if quoted else capitalised(text))
                choices.append(newcomer(name, cost, doubtful=bool(best) or not plain))
            except UserError as error:
                refusal = error
        if best is None:
            question = _("I do not know {name}. Is that a new player?")
        elif best >= Fit.SLIP:
            question = _("I do not know {name}. Did you mean one of these?")
        else:
            question = _("Which {name} do you mean?")
        choices.sort(key=lambda choice: choice.cost)
        return Person(tuple(choices), question.format(name=shown), text, best, refusal)

    def _players(self, fits: dict[int, Fit], best: Fit) -> list[Choice]:
        # A beginning is unmistakable only if it is no slip for somebody else.
        rivals = {
            p
            for p, fit in fits.items()
            if fit == best or best >= Fit.SLIP or (best is Fit.BEGINNING and fit <= Fit.LIKE)
        }
        nearest = min(self._distance(p) for p in rivals if fits[p] == best)
        visitor = len(fits) > len(rivals) and all(self.directory.players[p].status == "guest" for p in rivals)
        choices = []
        for place, player in enumerate(
            sorted(fits, key=lambda p: len(fits) > 1 and -self.context.activity(p))
        ):
            fit, distance = fits[player], self._distance(player)
            if player in rivals:
                behind = distance > nearest
                cost = _COSTS[fit] + behind * (1 if best >= Fit.SLIP else _BEHIND)
                doubtful = behind or fit >= Fit.LIKE or (fit is Fit.SLIP and self.create)
            elif distance < nearest + visitor and fit is Fit.PART:
                cost, doubtful = _COSTS[fit], True  # Tom has left or was a guest, and Tom King is here
            elif player in self._present and fit < Fit.SLIP:
                cost, doubtful = _COSTS[best] + _BEHIND, True
            else:
                continue
            choices.append(self.player(player, cost + place * _NEXT, doubtful))
        return choices

    def _cost_of_new(self, text: str, best: Fit | None, plain: bool, quoted: bool) -> float | None:
        if best is None:
            return NEW if plain else ODD_NEW
        if best >= Fit.SLIP:
            return _COSTS[best] + 0.5
        if best is Fit.EXACT or (best is Fit.PART and " " in text):
            return None
        if quoted:
            return _COSTS[best] + 0.5
        return _COSTS[best] + _BEHIND if best is Fit.BEGINNING or not self.directory.full_names else None

    def _distance(self, player: int) -> int:
        return 0 if player in self._present else 1 + (self.directory.players[player].status == "retired")

    def player(
        self, player: int, cost: float = 0, doubtful: bool = False, member: int | None = None
    ) -> Choice:
        name, short = self.directory.players[player].name, self.directory.short[player]
        return Choice(name, short, cost, doubtful, Who(player, None, member))

    def exactly(self, player: int) -> Person:
        return Person((self.player(player),), fit=Fit.EXACT)

    @cached_property
    def sender(self) -> Person:
        return replace(
            self._member(self.context.sender, self.context.sender_name), text=_("you"), pronoun=True
        )

    @cached_property
    def partner(self) -> Person:
        """The other half of `we`: doubtful, until the line-up turns out to be one that is on court."""
        me = self.directory.by_member.get(self.context.sender)
        beside = {p for sides in self.context.on_court for side in sides if me in side for p in side}
        others = sorted(self._present - {me}, key=lambda p: (p not in beside, -self.context.activity(p)))
        choices = tuple(self.player(p, i * _NEXT, True) for i, p in enumerate(others if me else ()))
        refusal = UserError(
            _("I cannot tell who “we” are. Name your partner."), "!result me Ann vs Bob Chloe 21-15"
        )
        return Person(choices, _("Who was your partner?"), "…", None, refusal, pronoun=True)

    def mentioned(self, member: int) -> Person:
        if member == self.context.sender:
            return self.sender
        if member not in self._slots:
            self._slots[member] = self._member(member, self.context.mentions.get(member))
        return self._slots[member]

    def displayed_as(self, name: str) -> Person | None:
        """The member whom a literal @name means, if it is the display name of just one."""
        members = self._display_names.get(name_key(name), [])
        return self.mentioned(members[0]) if len(members) == 1 else None

    @cached_property
    def _display_names(self) -> dict[str, list[int]]:
        members: dict[str, list[int]] = {}
        for member, name in {self.context.sender: self.context.sender_name, **self.context.mentions}.items():
            members.setdefault(name_key(name), []).append(member)
        return members

    def _member(self, member: int, name: str | None) -> Person:
        if (player := self.directory.by_member.get(member)) is not None:
            return self.exactly(player)
        if name is None:
            return Person(
                (),
                refusal=UserError(_("That mention is not a member who can play. Type their name instead.")),
            )
        name = tidy(name)[: limits.NAME_LENGTH].strip() or _("Player")
        alike = self._named_like(name)
        self._accounts += 1
        others = islice(
            (p for p in self._free if p not in alike), None if self._accounts <= _FULL_LISTS else 3
        )
        choices = [self.player(p, i * _NEXT, True, member) for i, p in enumerate(alike)]
        if self.create:
            choices.append(newcomer(self.unused(name), 0.3, member=member))
        choices += [self.player(p, 0.4 + i * _NEXT, True, member) for i, p in enumerate(others)]
        own = member == self.context.sender
        question = _("Which player are you?") if own else _("Which player is {name}?").format(name=name)
        refusal = UnknownPlayer(
            _("{name} has not played yet. Report a game to get started.").format(name=name)
        )
        return Person(tuple(choices), question, name, None, refusal)

    def _named_like(self, name: str) -> list[int]:
        """The players without an account who may go by this display name, likeliest first."""
        fits = self.fits(name)
        for word in re.findall(r"[^\W\d_]{2,}", name)[:3]:
            fits = {p: max(fit, Fit.LIKE) for p, fit in self.fits(word).items()} | fits
        self.spend(6)
        close = process.extract(name.lower(), self._free, scorer=fuzz.ratio, score_cutoff=70)
        alike = sorted((p for p in self._free if p in fits), key=fits.__getitem__)
        return alike + [p for _name, _score, p in close if p not in fits]

    @cached_property
    def _free(self) -> dict[int, str]:
        free = [p for p in self.directory.players.values() if p.member is None and p.status != "forgotten"]
        free.sort(key=lambda p: (self._distance(p.id), -self.context.activity(p.id)))
        return {player.id: player.name.lower() for player in free}

    def unused(self, name: str) -> str:
        numbered = (f"{name[: limits.NAME_LENGTH - 5]} {n}" if n > 1 else name for n in count(1))
        return new_name(next(name for name in numbered if self.directory.exact(name) is None))

    def refuse_repeats(self, people: Sequence[Who]) -> None:
        keys = [identity(who) for who in people]
        if len(set(keys)) < len(keys):
            names = [w.name or self.directory.players[w.player or 0].name for w in people]
            refuse_repeats(keys, dict(zip(keys, names, strict=True)).__getitem__)


def identity(who: Who) -> str:
    """A key that is equal for one person, whether or not an account is being linked to them."""
    return f" {who.player}" if who.name is None else name_key(who.name)


def newcomer(name: str, cost: float = 0, *, doubtful: bool = False, member: int | None = None) -> Choice:
    label, short = _("New player: {name}").format(name=name), _("{name} (new)").format(name=name)
    return Choice(label, short, cost, doubtful, Who(None, name, member))


def capitalised(name: str) -> str:
    """Gives mei lin her capitals. A name with a capital, a digit or a mark in it was typed with care, and stays."""
    if not (_LOWER_CASE_NAME.fullmatch(name) and name[1:].islower()) and len(name) > 1:
        return name
    words = name.split()
    return " ".join(
        w if w in PARTICLES and 0 < i < len(words) - 1 else w.title() for i, w in enumerate(words)
    )


def filled(people: Sequence[Person]) -> tuple[Person, ...]:
    """Refuses a name that fits nobody. A name that is typed twice may be two players, so it gets two slots."""
    for person in people:
        if not person.choices and person.refusal:
            raise person.refusal
    return tuple(replace(p) if p in people[:i] and not p.pronoun else p for i, p in enumerate(people))

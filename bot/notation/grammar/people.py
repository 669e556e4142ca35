"""Reads lists of people: a check-in, a draw, a competition's entries."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from bot.errors import UserError
from bot.games.player import Who
from bot.i18n import _
from bot.notation import terms
from bot.notation.choices import MARGIN, Draft, settle
from bot.notation.grammar.individuals import read_person, read_person_and_name, read_two
from bot.notation.grammar.lineups import ignoring, unordered
from bot.notation.grammar.lists import Group, Part, parts_of
from bot.notation.grammar.newcomers import read_guests, read_new_names
from bot.notation.grammar.phrases import Kind
from bot.notation.names.context import Context
from bot.notation.names.naming import Names, identity
from bot.notation.readings import Readings

__all__ = [
    "NameList",
    "read_arrivals",
    "read_guests",
    "read_new_names",
    "read_people",
    "read_person",
    "read_person_and_name",
    "read_teams",
    "read_two",
]


@dataclass(frozen=True)
class NameList:
    clear: tuple[Who, ...]
    doubtful: Readings[tuple[Who, ...]] | None  # only the rest, and always with a question
    words: frozenset[str]
    _together: Callable[[], Readings[tuple[Who, ...]]] = field(repr=False, compare=False)

    def together(self) -> Readings[tuple[Who, ...]]:
        """Everyone in typed order, with the offer that two newcomers are one. Refuses a stranger or a repeat."""
        return self._together()


def read_people(text: str, context: Context, *, create: bool, words: Collection[str] = ()) -> NameList:
    """The people in a list, or else the sender, and which of the `words` it holds."""
    names = Names(context, create=create)
    found = parts_of(text, names, words)
    options = frozenset(p.text.lower() for part in found for p in part.pieces if p.kind is Kind.OPTION)
    named = [part for part in found if any(draft.people for draft in part.drafts) or part.refusal]
    if len(named) == 1:
        named = [_or_the_sender(named[0], names)]
    elif not any(part.people for part in named):
        named = [*parts_of("me", names), *named]
    if all(part.refusal for part in named):
        _refuse_strangers(named)
    named += [s for s in found if s.unused and not any(draft.people for draft in s.drafts) and not s.refusal]

    def together() -> Readings[Group]:
        _refuse_strangers(named)
        return _settled(named, names.refuse_repeats).map(_everyone)

    if any(part.unused for part in found):  # it may be about all of them, so nobody is clear
        return NameList((), together(), options, together)
    sure = [_sure(part) for part in named]
    clear = [who for group in sure for who in group or ()]
    if len(set(map(identity, clear))) == 1 and None not in sure:
        names.refuse_repeats(clear)
    clear = list({identity(who): who for who in clear}.values())
    rest = [part for part, group in zip(named, sure, strict=True) if group is None]
    doubtful = _the_rest(rest, clear, names) if rest else None
    if doubtful and not doubtful.question:
        clear, doubtful = [*clear, *doubtful.options[0].value], None
    return NameList(tuple(clear), doubtful, options, together)


def read_arrivals(text: str, context: Context) -> NameList:
    """Those who come. `guest` is said of the newcomers, so where there is none it gets a question."""
    people, players = (
        read_people(text, context, create=True, words=terms.GUEST_WORDS),
        context.directory.players,
    )
    readings = people.doubtful.options if people.doubtful else ()
    named = [*people.clear, *(who for reading in readings for who in reading.value)]
    if not people.words or any(not who.player or players[who.player].status == "guest" for who in named):
        return people
    word, name = min(people.words), " ".join(terms.words_in(terms.take(text, terms.GUEST)[1]))
    members = people.together().options
    guests = read_guests(name, context).options[:1] if name and len(members[0].value) == 1 else ()
    options = (*guests, *(replace(each, label=f"{each.label[:50]} · {ignoring(word)}") for each in members))
    asked = Readings(options, _("That names no guest. A guest needs a name of their own."))
    return NameList((), asked, people.words, lambda: asked)


def _or_the_sender(part: Part, names: Names) -> Part:
    """Puts the sender into each reading that takes the only name for a remark."""
    if part.refusal or all(draft.people for draft in part.drafts):
        return part
    [sender] = parts_of("me", names)
    if sender.refusal:
        return part if part.people else sender
    me = sender.drafts[0]
    drafts = [
        d if d.people else replace(d, people=me.people, layout=me.layout, build=me.build) for d in part.drafts
    ]
    return replace(part, drafts=drafts)


def _refuse_strangers(found: Sequence[Part]) -> None:
    for part in found:
        if part.refusal:
            raise part.refusal


def _sure(part: Part) -> Group | None:
    best, *others = part.drafts
    if best.doubtful or any(other.cost - best.cost < MARGIN for other in others):
        return None
    for first, *rivals in (person.choices for person in best.people):
        if first.doubtful or (rivals and rivals[0].cost - first.cost < MARGIN):
            return None
    return best.build({person: person.choices[0] for person in best.people})


def _the_rest(rest: list[Part], clear: list[Who], names: Names) -> Readings[Group]:
    """The readings of the doubtful names. Beside Tom K, Tom is the other Tom, if there is one."""
    try:
        return _settled(rest, lambda people: names.refuse_repeats([*clear, *people])).map(_everyone)
    except UserError:
        taken = set(map(identity, clear))
        return _settled(rest, lambda people: None).map(
            lambda groups: tuple(
                {identity(w): w for w in _everyone(groups) if identity(w) not in taken}.values()
            )
        )


def _settled(found: Sequence[Part], check: Callable[[Group], None]) -> Readings[tuple[Group, ...]]:
    def same(groups: tuple[Group, ...]) -> Hashable:
        check(everyone := _everyone(groups))
        return unordered(everyone)

    return settle([part.drafts for part in found], _("Who do you mean?"), same)


def _everyone(groups: tuple[Group, ...]) -> Group:
    return tuple(chain.from_iterable(groups))


def read_teams(text: str, context: Context, *, create: bool) -> Readings[tuple[tuple[Who, ...], ...]]:
    """A competition's entries: `Ann Bob Chloe` is three, and `Ann & Bob, Chloe & Dev` two."""
    names = Names(context, create=create)
    found = parts_of(text, names)
    if not any(part.people for part in found):
        found = [*parts_of("me", names), *(part for part in found if part.unused)]
    _refuse_strangers(found)
    joints = [
        part.pieces[-1].text
        if part.has(Kind.AND, Kind.COMMA, Kind.NEWLINE, Kind.VERSUS) and not (part.people or part.unused)
        else None
        for part in found
    ]
    parts: list[list[Draft[Group]]] = [
        s.drafts for s, joint in zip(found, joints, strict=True) if joint is None
    ]

    def teams(groups: tuple[Group, ...]) -> tuple[Group, ...]:
        remaining = iter(groups)
        return _teams([item for joint in joints for item in (next(remaining) if joint is None else (joint,))])

    def same(groups: tuple[Group, ...]) -> Hashable:
        names.refuse_repeats(_everyone(groups))
        return frozenset(map(unordered, teams(groups)))

    return settle(parts, _("Who do you mean?"), same).map(teams)


def _teams(items: Sequence[Who | str]) -> tuple[Group, ...]:
    """People, and the marks between them, as entries."""
    clauses: list[list[list[Who]]] = [[]]
    joint = ""
    for item in items:
        if isinstance(item, str):
            if item.lower() in (",", "、", "\n", ";", "|", "v", "vs") and clauses[-1]:
                clauses.append([])
            joint = item.lower() if clauses[-1] else ""
        else:
            if not joint:
                clauses[-1].append([])
            clauses[-1][-1].append(item)
            joint = ""
    clauses = [clause for clause in clauses if clause]
    teams = [tuple(team) for clause in clauses for team in clause]
    if len(clauses) > 1 and all(sum(map(len, clause)) == 2 for clause in clauses):
        return tuple(tuple(chain.from_iterable(clause)) for clause in clauses)  # Ann Bob, Chloe Dev
    joints = [item.lower() for item in items if isinstance(item, str) and item not in ",\n"]
    if joints == ["and"] and len(teams) > 1 and len(teams[-1]) == 2:
        return tuple((who,) for team in teams for who in team)  # Ann, Bob and Chloe
    if any(len(team) > 2 for team in teams):
        raise UserError(
            _("An entry is one player or a pair. Put commas between the entries."), "Ann & Bob, Chloe & Dev"
        )
    return tuple(teams)

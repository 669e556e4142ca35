"""Reads the names of `!player add` and of guests, which are meant to be new: no first name or slip stands for a known player."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from bot import limits
from bot.errors import UserError
from bot.games.names import new_name
from bot.games.player import Who
from bot.i18n import _
from bot.notation import terms
from bot.notation.choices import Draft, Picks, settle
from bot.notation.grammar.individuals import whole_name
from bot.notation.grammar.lineups import offer
from bot.notation.grammar.phrases import MENTION, QUOTED, tidied
from bot.notation.names.context import Context
from bot.notation.names.directory import Fit
from bot.notation.names.naming import PARTICLES, Names, Person, capitalised, filled, identity, newcomer
from bot.notation.readings import Readings

Group = tuple[Who, ...]

_COMMA = r"[,、;\n]"
_AND = ("and", "&", "+", "/")
_WORD = re.compile(rf"{QUOTED}|{MENTION}|{_COMMA}|[^\s,、;]+(?: \([^()\n]{{1,20}}\))?")
_ONE_ALREADY = re.compile(rf"{QUOTED}|<[@#].*|(?i:me)")
_BULLET = re.compile(r"(?m)^(?:\d{1,3}[.)]|[-*•・]) ")
_OFFERED = 3


def read_new_names(text: str, context: Context) -> Readings[tuple[Who, ...]]:
    """The players to add. Commas, or one name a line, keep full names whole. Otherwise the club's habit decides."""
    names = Names(context, create=True)
    runs, listed = _listed(text, names)
    return _settled([[_draft([run], names)] if listed else list(_drafts(run, names)) for run in runs])


def read_guests(text: str, context: Context) -> Readings[Group]:
    """The guests in a form, where only a comma ends a name, and no name is taken for a member's."""
    names, text = Names(context, create=True), terms.take(text, terms.GUEST)[1].replace("( )", "")
    return _settled([[_draft([run], names, read=_guest)] for run in _listed(text, names)[0]])


def _listed(text: str, names: Names) -> tuple[list[list[str]], bool]:
    """The runs of words that may each be one name, and whether the text has commas."""
    items: list[list[str]] = [[]]
    for word in _WORD.findall(_BULLET.sub("", tidied(text))):
        if re.fullmatch(_COMMA, word):
            items.append([])
        else:
            items[-1].append(word)
    names.spend(sum(map(len, items)))
    runs = [run for item in items for run in _runs(item, names)]
    if not runs:
        raise UserError(_("Name the players to add."), "!player add Ann Lee, Bob Hall")
    return runs, len(items) > 1


def _settled(parts: list[list[Draft[Group]]]) -> Readings[Group]:
    def everyone(groups: tuple[Group, ...]) -> Group:
        return tuple({identity(who): who for group in groups for who in group}.values())

    return settle(parts, _("Who is to be added?"), everyone).map(everyone)


def _runs(words: list[str], names: Names) -> Iterator[list[str]]:
    """The words between `and`, quoted names and mentions."""
    run: list[str] = []
    for word in words if names.directory.exact(" ".join(words)) is None else [" ".join(words)]:
        if word.lower() in _AND or _ONE_ALREADY.fullmatch(word):
            yield from filter(None, [run, [word] if word.lower() not in _AND else []])
            run = []
        else:
            run.append(word)
    if run:
        yield run


def _drafts(words: list[str], names: Names) -> Iterator[Draft[Group]]:
    apart, full_names = _apart(words, names), names.directory.full_names
    if len(apart) == 1 and len(words) == 2 and names.directory.exact(" ".join(words)) is None:
        yield _draft([[word] for word in words], names, _OFFERED)  # Tom K
    if len(apart) == 1 or any(len(word) == 1 and word.isascii() for name in apart for word in name[:1]):
        yield _draft(apart, names)
    elif len(words) <= 3 and len(" ".join(words)) <= limits.NAME_LENGTH:
        one = full_names and len(words) == 2
        yield _draft([words], names, 0 if one else _OFFERED)
        yield _draft(apart, names, _OFFERED if one else 0)
    else:
        if full_names and len(apart) == len(words) and len(words) % 2 == 0:
            yield _draft([words[i : i + 2] for i in range(0, len(words), 2)], names)
        yield _draft(apart, names, 1)


def _apart(words: list[str], names: Names) -> list[list[str]]:
    """A name a word, but for names that the club has, an initial, and the van of van Dijk."""
    found: list[list[str]] = []
    at = 0
    while at < len(words):
        size = next(
            (n for n in (4, 3, 2) if names.directory.exact(" ".join(words[at : at + n])) is not None), 1
        )
        word, last = words[at], found[-1][-1] if found else ""
        initial = (
            re.fullmatch(r"[A-Za-z]\.?", word)
            and len(last) > 2
            and not re.fullmatch(r".\.?", "".join(words[at + 1 : at + 2]))
        )
        if (
            size == 1
            and found
            and (
                initial
                or (word in PARTICLES and last.istitle())
                or (last in PARTICLES and len(found[-1]) > 1)
            )
        ):
            found[-1].append(word)
        else:
            found.append(words[at : at + size])
        at += size
    return found


def _draft(
    spelled: Sequence[list[str]],
    names: Names,
    cost: float = 0,
    read: Callable[[str, Names], Person] | None = None,
) -> Draft[Group]:
    people = filled([(read or _person)(" ".join(words), names) for words in spelled])

    def build(picks: Picks) -> Group:
        return tuple(picks[person].who for person in people)

    shown = [person.text for person in people]
    apart = (
        _("{first} and {second} are two people").format(first=shown[0], second=shown[1])
        if len(shown) == 2
        else ""
    )
    draft = Draft(cost, people, ", ".join(["{}"] * len(people)), build, offer=apart or offer(people))
    new = (words for words, person in zip(spelled, people, strict=True) if person.choices[0].who.name)
    typed = " ".join(word for words in new for word in words if not _ONE_ALREADY.fullmatch(word))
    if not (known := terms.known_in(typed)):
        return draft
    question = _("“{text}” is also a day or an option. Is it a name here?").format(
        text=typed[slice(*known[0])]
    )
    return replace(draft, doubtful=True, question=question)


def _person(text: str, names: Names) -> Person:
    quoted = re.fullmatch(QUOTED, text)
    if not quoted and (_ONE_ALREADY.fullmatch(text) or text.startswith("@")):
        return whole_name(text, names)
    name = new_name(text[1:-1] if quoted else capitalised(text))
    player = names.directory.exact(name)
    return Person((newcomer(name) if player is None else names.player(player),), text=name)


def _guest(text: str, names: Names) -> Person:
    """A new guest, or one who has come before. A member's whole name gets a question."""
    person, players = _person(text, names), names.directory.players
    if not (same := person.choices[0].who.player):
        fits = names.fits(person.text)
        others = [
            names.player(p, -1, True) for p in fits if players[p].status == "guest" and fits[p] <= Fit.SLIP
        ]
    else:
        others = [] if players[same].status == "guest" else [newcomer(names.unused(players[same].name), -1)]
    question = _("Which {name} do you mean?").format(name=person.text)
    return Person((*others, *person.choices), question, person.text) if others else person

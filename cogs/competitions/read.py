"""The commands of competitions. Each may name its competition, and need not if only one fits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.club.action import Action
from bot.club.competitions import finding
from bot.club.competitions.actions import (
    CancelEvent,
    DrawEvent,
    EndEvent,
    Enter,
    Leave,
    ListHonours,
    ListMatches,
    NewEvent,
    OpenRules,
    PickRule,
    SetRules,
    ShowEvent,
    Substitute,
    SwapEntries,
    TapEnter,
    TypeEventName,
)
from bot.club.record.competition import Competition
from bot.club.record.rules import RuleChanges
from bot.errors import UserError
from bot.games.names import look_alikes, name_key
from bot.games.player import Who
from bot.i18n import _
from bot.notation.grammar.people import read_people, read_teams, read_two
from bot.notation.line import Line, split_page
from bot.notation.names.context import Context
from bot.notation.readings import Reading, Readings
from cogs.competitions.read_rules import RENAMING, read_new, read_rules, take_quoted

_MARKS = '"“”「」『』:, '
_LONGEST_NAME = 16  # in words
_MINE = ("me", "my", "mine", "自分", "私")
_VERBS = (
    "award",
    "close",
    "handicap",
    "new",
    "enter",
    "draw",
    "withdraw",
    "sub",
    "swap",
    "set",
    "end",
    "cancel",
    "matches",
    "honours",
)


def _latest(line: Line) -> dict[str, Competition]:
    """The competitions by name. One that is on hides one that is over."""
    return {
        name_key(each.event.name): each
        for each in (*line.record.competitions.values(), *finding.on(line.record))
    }


def _whole(line: Line, text: str) -> list[Competition]:
    """Those that the whole text may name: exactly, by some of its words, or with a slip."""
    key, names = name_key(text.strip(_MARKS)), _latest(line)
    fitting = (
        [key]
        if key in names
        else [name for name in names if f" {key}" in f" {name}"] or look_alikes(key, names)
    )
    if not fitting:
        verb = next(iter(look_alikes(key.partition(" ")[0], _VERBS)), None)
        raise UserError(
            _("There is no competition called {name}.").format(name=text[:32]), f"!event {verb or ''}".strip()
        )
    return [names[name] for name in fitting if finding.is_on(names[name])] or [
        names[name] for name in fitting
    ]


def named(line: Line, *, or_over: bool = False) -> tuple[list[Competition], str]:
    """A competition that is named before or after the rest, and that rest. Otherwise all that are on."""
    words, names = re.findall(r"\S+\s*", re.sub("(?<=[」』])", " ", line.text)), _latest(line)
    for count in range(min(len(words), _LONGEST_NAME), 0, -1):
        for part, rest in (words[:count], words[count:]), (words[-count:], words[:-count]):
            found = names.get(key := name_key("".join(part).strip(_MARKS)))
            # A knockout may be called Knockout, and a cup after a player.
            renamed = re.search(f"{RENAMING}$", "".join(rest))
            if found and not renamed and (finding.is_on(found) or key not in line.record.roster.by_key):
                return [found], re.sub(
                    r"(?i)^(?:with|for) |\s(?:in|into|for|from)$", "", "".join(rest).strip()
                )
    # A final may be the last thing that happened.
    latest = sorted(line.record.competitions.values(), key=lambda each: each.touched)[-1:] if or_over else []
    return finding.on(line.record) or latest or _on(line), line.text


def _on(line: Line) -> list[Competition]:
    if found := finding.on(line.record):
        return found
    raise UserError(_("No competition is on."), '!event new "Winter Cup" knockout')


def preferring(found: Sequence[Competition], test: Callable[[Competition], object]) -> list[Competition]:
    return list(filter(test, found)) or list(found)


def pick[T](
    line: Line, found: Sequence[Competition], readings: Readings[T], make: Callable[[int, T], Action]
) -> Action:
    names = {each.event.id: each.event.name for each in found}
    return line.pick_among(_("Which competition?"), names, readings, make)


def choose(line: Line, found: Sequence[Competition], make: Callable[[int], Action]) -> Action:
    return pick(line, found, Readings((Reading(None, ""),)), lambda event, _nothing: make(event))


def among(line: Line, found: Sequence[Competition]) -> Context:
    """A context in which the Tom who has entered is the one who is meant."""
    entered = frozenset(entry.player for each in found for entry in each.entries if entry.status == "in")
    return replace(line.context, tonight=entered, on_court=())


def holding(found: Sequence[Competition], people: Sequence[Who]) -> list[Competition]:
    return preferring(
        found, lambda each: {who.player for who in people} <= {entry.player for entry in each.entries}
    )


def show(line: Line) -> Action:
    return choose(line, _whole(line, line.text), ShowEvent) if line.text else ShowEvent()


def matches(line: Line) -> Action:
    text, page = split_page(line.text)
    found, rest = named(replace(line, text=text), or_over=True)
    found, words = preferring(found, lambda each: each.drawn), rest.casefold().split()
    if not rest:
        return choose(line, found, lambda event: ListMatches(event, page))
    mine = bool(words) and words[0] in _MINE
    if rest == text and not (mine or "<@" in rest or line.context.directory.knows(words[0])):
        return choose(line, _whole(line, text), lambda event: ListMatches(event, page))
    people = read_people("" if mine else rest, among(line, found), create=False).together()
    found = holding(found, people.options[0].value)
    return pick(line, found, people, lambda event, players: ListMatches(event, page, players[0]))


def honours(line: Line) -> Action:
    return ListHonours(split_page(line.text)[1])


def new(line: Line) -> Action:
    return NewEvent(rules=read_new(line))


def _with_rules(line: Line) -> tuple[list[Competition], RuleChanges]:
    """The competitions that fit, and the rules. Some words of a name will do, where they are not rules."""
    found, text = named(line)
    name, rest = take_quoted(text)
    if name and not re.search(RENAMING, text):
        return _whole(line, name), read_rules(line, rest)
    try:
        return found, read_rules(line, text)
    except UserError:
        if text == line.text and any(f" {name_key(text)}" in f" {name}" for name in _latest(line)):
            return _whole(line, text), RuleChanges()
        raise


def set_rules(line: Line) -> Action:
    found, rules = _with_rules(line)
    return choose(
        line, found, lambda event: OpenRules(event) if rules == RuleChanges() else SetRules(event, rules)
    )


def picked_rule(line: Line, action: PickRule) -> Action:
    return SetRules(
        action.event,
        RuleChanges(kind="open") if action.words == "open" else read_rules(line, action.words),
        menus=True,
    )


def typed_name(line: Line, action: TypeEventName) -> Action:
    return SetRules(action.event, RuleChanges(name=line.fields["name"]), menus=True)


def draw(line: Line) -> Action:
    found, rules = _with_rules(line)
    found = preferring(
        preferring(found, lambda each: each.over or not each.begun), lambda each: not each.drawn
    )
    return choose(line, found, lambda event: DrawEvent(event, rules))


def enter(line: Line) -> Action:
    found, text = named(line)
    found = preferring(
        preferring(found, lambda each: not each.begun or each.event.due), lambda each: not each.drawn
    )
    text = re.sub(r"(?i)^with ", "me & ", re.sub(r"(?i)(?<=\s)with(?=\s)", "&", text))
    return pick(line, found, read_teams(text, among(line, ()), create=True), Enter)


def tapped(line: Line, action: TapEnter) -> Action:
    finding.need_on(line.record, action.event)
    sender = read_people("", among(line, ()), create=not action.out).together()
    partner = (Who(action.partner),) if action.partner else ()
    return line.pick(
        sender, lambda me: Leave(action.event, me) if action.out else Enter(action.event, (me + partner,))
    )


def leave(line: Line) -> Action:
    found, text = named(line, or_over=True)
    people = read_people(text, among(line, found), create=False).together()
    return pick(line, holding(found, people.options[0].value), people, Leave)


def substitute(line: Line) -> Action:
    found, text = named(line)
    text = re.sub(r"^(.+?) ?の代わりに ?(.+)", r"\2 for \1", text)
    two = read_two(text, among(line, found), create=True, between=("for", "replaces"))
    found = holding(preferring(found, lambda each: each.drawn), two.options[0].value[1:])
    return pick(line, found, two, lambda event, both: Substitute(event, *both))


def swap(line: Line) -> Action:
    found, text = named(line)
    two = read_two(text, among(line, found), between=("for", "with"))
    found = holding(preferring(found, lambda each: each.drawn), two.options[0].value)
    return pick(line, found, two, lambda event, both: SwapEntries(event, *both))


def end(line: Line) -> Action:
    return choose(line, _whole(line, line.text) if line.text else _on(line), EndEvent)


def cancel(line: Line) -> Action:
    return choose(line, _whole(line, line.text) if line.text else _on(line), CancelEvent)

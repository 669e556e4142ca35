"""What the parts of a competition are called. All of it is plain text."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.club.record.rules import FORMATS
from bot.club.request import moment
from bot.draws import bracket
from bot.i18n import _, ngettext, show_day
from bot.replies import text
from bot.storage.rows import Event, Fixture


def pool(event: Event, number: int) -> str:
    """Nothing, where there is only ever one."""
    if event.kind == "boxes":
        return _("Box {number}").format(number=number)
    lap, letter = divmod(number - 1, len(ascii_uppercase))
    return (
        _("Group {letter}").format(letter=ascii_uppercase[letter] * (lap + 1))
        if event.kind == "groups"
        else ""
    )


def round_of(node: int) -> str:
    left = bracket.left_in(node)
    return {2: _("Final"), 4: _("Semi-final"), 8: _("Quarter-final")}.get(left) or _("Last {count}").format(
        count=left
    )


def stage(event: Event, fixture: Fixture) -> str:
    return round_of(fixture.node) if fixture.node else pool(event, fixture.pool or 0)


def side(record: Record, players: Sequence[int], columns: int = 32) -> str:
    """A long name is cut, so that its partner's is not."""
    if text.width(whole := record.pair(players)) <= columns:
        return whole
    room = (columns - 3) // 2 if players[1:] else columns
    return " & ".join(text.short(record.short(player), max(room, 6)) for player in players)


def team(record: Record, competition: Competition, seed: int, columns: int = 32) -> str:
    return side(record, competition.teams[seed].players, columns)


def source(competition: Competition, node: int) -> str:
    """Who will come up from that node, if that is a place in a group."""
    while node not in competition.knockout and node not in competition.lines:
        node *= 2  # through a bye
    if node not in competition.sources:
        return ""
    group, position = competition.sources[node]
    places = _("{group} winner"), _("{group} runner-up"), _("{group} third"), _("{group} fourth")
    return places[position - 1].format(group=pool(competition.event, group))


def outcome(match: Match, side: int) -> str:
    """The scores from that side's point of view."""
    scores = " ".join("{}-{}".format(*score[:: -1 if side else 1]) for score in match.scores)
    endings = {"walkover": _("walkover"), "retired": _("ret.")}
    return " ".join(filter(None, (scores, endings.get(match.forfeit or ""))))


def wins(record: Record, competition: Competition, name: str) -> str:
    assert competition.champion
    players = competition.champion.players
    message = _("{side} win {event}") if players[1:] else _("{side} wins {event}")
    return message.format(side=" & ".join(map(record.name, players)), event=name)


def progress(competition: Competition) -> str:
    counting = len(competition.matches) - len(competition.having("void"))
    return _("{done} of {all} played").format(done=len(competition.having("played")), all=counting)


def last_day(record: Record, event: Event) -> str:
    return show_day(record.settings.day_of(moment((event.due or 0) - 1)))


def length(best_of: int) -> str:
    return _("best of {games}").format(games=best_of) if best_of > 1 else _("one game")


def who_plays(event: Event) -> str:
    return _("singles") if event.singles else _("mixed doubles") if event.style == "mixed" else _("doubles")


def format_of(event: Event) -> str:
    return _(FORMATS[event.kind]) if event.kind in FORMATS else _("Format to suit the entries")


def rules(record: Record, event: Event) -> str:
    return text.dotted(format_of(event), play(record, event), courts(event.courts) if event.courts else None)


def courts(count: int) -> str:
    return (
        ngettext("{n} court", "{n} courts", count).format(n=count)
        if count
        else _("no courts: play in any order")
    )


def weeks(count: int) -> str:
    return ngettext("{n} week", "{n} weeks", count).format(n=count)


def play(record: Record, event: Event) -> str:
    """The rules that a picture does not show by itself."""
    final = event.final_of not in (None, event.best_of)
    return text.dotted(
        who_plays(event),
        _("only {tag}").format(tag=event.tag) if event.tag else None,
        _("head starts") if event.handicaps else None,
        length(event.best_of) if event.best_of > 1 else None,
        _("final: {length}").format(length=length(event.final_of or 1)) if final else None,
        _("games to {target}").format(target=event.target)
        if event.target not in (None, record.length)
        else None,
        _("about {size} in each").format(size=event.size) if event.size else None,
        _("top {count} through").format(count=event.advance) if event.advance else None,
        ngettext("{n} game each", "{n} games each", event.games).format(n=event.games)
        if event.games
        else None,
        weeks(event.weeks) if event.weeks else None,
    )

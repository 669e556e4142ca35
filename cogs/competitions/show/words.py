"""What the parts of a competition are called. All of it is plain text."""

from collections.abc import Sequence
from string import ascii_uppercase

from bot.club.record import Record
from bot.club.record.brackets import Loser, Place
from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.club.record.rules import FORMATS
from bot.club.request import moment
from bot.draws import bracket
from bot.i18n import _, ngettext, show_day
from bot.replies import text
from bot.storage.rows import Event, Fixture, Part


def pool(event: Event, number: int) -> str:
    """Names a group or a box, except where there is only ever one."""
    if event.kind == "boxes":
        return _("Box {number}").format(number=number)
    lap, letter = divmod(number - 1, len(ascii_uppercase))
    return (
        _("Group {letter}").format(letter=ascii_uppercase[letter] * (lap + 1))
        if event.kind == "groups"
        else ""
    )


def round_called(left: int) -> str:
    names = {2: _("Final"), 4: _("Semi-final"), 8: _("Quarter-final")}
    return names.get(left) or _("Last {count}").format(count=left)


def round_of(fixture: Fixture) -> str:
    return (
        _("Third place")
        if fixture.part == "third place"
        else round_called(bracket.left_in(fixture.node or 0))
    )


def stage(event: Event, fixture: Fixture) -> str:
    if fixture.node:
        return text.dotted(_("Plate") if fixture.part == "plate" else None, round_of(fixture))
    return text.dotted(pool(event, fixture.pool or 0), _("Play-off") if fixture.level else None)


def side(record: Record, players: Sequence[int], columns: int = 32) -> str:
    """Names a side. A long name is cut, so that its partner's is not."""
    if text.width(whole := record.pair(players)) <= columns:
        return whole
    room = (columns - 3) // 2 if players[1:] else columns
    return " & ".join(text.short(record.short(player), max(room, 6)) for player in players)


def team(record: Record, competition: Competition, seed: int, columns: int = 32) -> str:
    return side(record, competition.teams[seed].players, columns)


def source(competition: Competition, fixture: Fixture, side: int) -> str:
    """Says who will be that side of a knockout match, unless it is an earlier match's winner."""
    knockout, node = competition.brackets[fixture.part], 2 * (fixture.node or 0) + side
    while node not in knockout.matches and node not in knockout.lines:
        node *= 2  # through a bye
    match knockout.sources.get(node):
        case Place(group, position):
            places = _("{group} winner"), _("{group} runner-up"), _("{group} third"), _("{group} fourth")
            said = places[position - 1] if position <= len(places) else _("{group}, place {place}")
            return said.format(group=pool(competition.event, group), place=position)
        case Loser(node, sides):
            said = (
                _("Loser of a {round} match")
                if sides[1:]
                else _("Loser of a {round} match, if it is their first")
            )
            return said.format(round=round_called(bracket.left_in(node)))
    return ""


def given_up(match: Match) -> str:
    """The short mark of a side that lost without playing the match out."""
    return _("ret.") if match.forfeit == "retired" else _("org.") if match.ruled else _("w/o")


def outcome(match: Match, side: int) -> str:
    """The scores from that side's point of view, and how it ended if it was not played out."""
    if match.ruled:
        return (
            _("neither came, closed by an organiser") if match.won is None else _("(awarded by an organiser)")
        )
    scores = " ".join("{}-{}".format(*score[:: -1 if side else 1]) for score in match.scores_shown)
    endings = {"walkover": _("walkover"), "retired": _("ret.")}
    return " ".join(filter(None, (scores, endings.get(match.forfeit or ""))))


def wins(record: Record, players: Sequence[int], name: str) -> str:
    message = _("{side} win {event}") if players[1:] else _("{side} wins {event}")
    return message.format(side=" & ".join(map(record.name, players)), event=name)


def runners_up(record: Record, competition: Competition) -> dict[Part, str]:
    """Says who has won the plate, and who is third, as far as that is known."""
    said: dict[Part, str] = {}
    for part, knockout in competition.brackets.items():
        if part != "main" and knockout.winner:
            message = _("Plate winner: {side}") if part == "plate" else _("Third place: {side}")
            said[part] = message.format(side=record.pair(competition.teams[knockout.winner].players))
    return said


def players_entered(count: int) -> str:
    return ngettext("{n} player", "{n} players", count).format(n=count)


def when(event: Event) -> str:
    day = show_day(event.day) if event.day else ""
    return f"{day} {event.clock:%H:%M}" if event.clock else day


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
    return text.dotted(
        when(event), format_of(event), play(record, event), courts(event.courts) if event.courts else None
    )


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
        _("only {tag}").format(tag=text.tag(event.tag)) if event.tag else None,
        _("head starts") if event.handicaps else None,
        length(event.best_of) if event.best_of > 1 else None,
        _("final: {length}").format(length=length(event.final_of or 1)) if final else None,
        _("games to {target}").format(target=event.target)
        if event.target not in (None, record.length)
        else None,
        _("{total} points in all").format(total=event.total) if event.total else None,
        _("twice") if event.twice else None,
        _("plate") if event.plate else None,
        _("third place") if event.third else None,
        _("about {size} in each").format(size=event.size) if event.size else None,
        _("top {count} through").format(count=event.advance) if event.advance else None,
        ngettext("{n} game each", "{n} games each", event.games).format(n=event.games)
        if event.games
        else None,
        weeks(event.weeks) if event.weeks else None,
    )

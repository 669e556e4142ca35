"""What is announced unasked: a winner, who went through, what needs a decision, and the periods of boxes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal
from zlib import crc32

from bot.club.competitions import boxes
from bot.club.competitions.actions import DrawEvent, ListMatches, ShowEvent
from bot.club.competitions.finding import is_on, period, title
from bot.club.record import Rated, Record
from bot.club.record.competition import Competition
from bot.draws import groups
from bot.i18n import _, ngettext
from bot.replies import text
from bot.replies.reply import Button, Reply
from cogs.competitions.show import matches, overview, pages, reasons, words

Kind = Literal["winner", "ruling", "level", "through", "period", "reminder"]

_MOST_PINGS = 60  # more would not fit one message
_BOXES_TOLD, _GROUPS_TOLD = 6, 8


@dataclass(frozen=True)
class Notice:
    kind: Kind
    event: int
    about: object  # it is posted again if this changes
    since: int
    make: Callable[[Rated, Competition], Reply]

    @property
    def mark(self) -> int:
        return crc32(repr(self.about).encode())


def standing(record: Record, now: int) -> Iterator[Notice]:
    """Those that are true now."""
    for id, competition in record.competitions.items():
        event = competition.event
        if not competition.drawn:
            continue
        if disputed := competition.having("disputed"):
            yield Notice("ruling", id, [match.fixture.id for match in disputed], now, _ruling)
        if ties := [table.ties[0] for table in competition.tables if table.waits]:
            yield Notice("level", id, ties[0], now, _level)
        if event.kind == "groups" and all(table.finished for table in competition.tables):
            through = [competition.through(table) for table in competition.tables]
            yield Notice("through", id, through, _groups_ended(competition), _through)
        if competition.decided and (competition.begun or event.closing):
            moves = groups.exchanges([table.order for table in competition.tables]) if event.due else []
            about = (
                competition.champion and competition.champion.seed,
                [sorted(m) for move in moves for m in move],
            )
            by_lot = event.due and any(table.ties for table in competition.tables)  # at the deadline
            since = max(competition.touched, min(event.due or 0, now) if by_lot else 0)
            yield Notice("winner", id, about, since, _winner)
        if event.due and now >= boxes.reminder_time(event) and competition.having("open"):
            yield Notice("reminder", id, event.due, now, _reminder)
        if (
            event.period > 1
            and (last := period(record, event, -1))
            and (event.opened_at or 0) >= (last.event.due or 0)
        ):
            yield Notice("period", id, None, event.opened_at or 0, _overview)


def _overview(rated: Rated, competition: Competition) -> Reply:
    return overview.overview(rated, ShowEvent(competition.event.id), None)


def _ruling(rated: Rated, competition: Competition) -> Reply:
    asked = overview.ruling(rated.record, competition)
    return replace(asked, text=text.lines(f"**{text.escape(competition.event.name)}**", asked.text))


def _level(rated: Rated, competition: Competition) -> Reply:
    asked = reasons.level(rated.record, competition)
    return replace(asked, text=text.lines(f"**{text.escape(title(competition.event))}**", asked.text))


def _groups_ended(competition: Competition) -> int:
    results = (played.change for match in competition.matches if match.fixture.pool for played in match.games)
    decisions = (*(row.closed_at, row.ruled_at) for row in competition.rows if row.pool)
    struck = (team.gone_at for team in competition.teams.values() if team.struck)
    return max(filter(None, (*results, *decisions, *struck)), default=0)


def _through(rated: Rated, competition: Competition) -> Reply:
    record, event, said = rated.record, competition.event, []
    for table in competition.tables[:_GROUPS_TOLD]:
        seeds = competition.through(table)
        names = text.listing([words.team(record, competition, seed) for seed in seeds])
        why = reasons.explained(record, competition, table, seeds[-1:]) if table.rows[len(seeds) :] else []
        why += [_("An organiser's decision")] if seeds != table.order[: event.advance] else []
        said += [f"{words.pool(event, table.number)}: {names}", text.small(*map(text.escape, why[-1:]))]
    page = next(i for i, page in enumerate(pages.pages(competition)) if page.root)
    shown = overview.overview(rated, ShowEvent(event.id, page), None)
    heading = _("**The groups of {name} are over.** Through to the knockout:").format(
        name=text.escape(event.name)
    )
    rest = _("The bracket shows the others.") if competition.tables[_GROUPS_TOLD:] else None
    plate = _("The others go into the plate.") if event.plate else None
    return replace(shown, text=text.lines(heading, *said, text.small(rest, plate)))


def _winner(rated: Rated, competition: Competition) -> Reply:
    record, event, shown = rated.record, competition.event, _overview(rated, competition)
    said, buttons = [shown.text.partition("\n")[0]], list(shown.buttons)
    if competition.knockout and competition.champion:
        final = competition.knockout[1]
        said.append(text.escape(matches.in_words(record, competition, final)) if all(final.seeds) else "")
    elif competition.champion:
        why = reasons.explained(record, competition, competition.tables[0], [competition.champion.seed])
        said.append(text.small(*map(text.escape, why)))
    if event.kind == "boxes":
        following = period(record, event, 1)
        said += (
            _moves(record, competition) if following or is_on(competition) else [_("The league has ended.")]
        )
        if is_on(competition):
            said.append(
                text.small(_("The next period starts after {day}.").format(day=words.last_day(record, event)))
            )
            buttons.append(Button(_("Start it now"), DrawEvent(event.id)))
        elif following and is_on(following) and boxes.overtaken(competition, following):
            said.append(
                _(
                    "The next period was drawn before this correction. It stands, unless an organiser draws it again."
                )
            )
            buttons.append(Button(_("Draw it again"), DrawEvent(following.event.id, anyway=True)))
    return replace(shown, text=text.lines(*said), buttons=buttons)


def _moves(record: Record, competition: Competition) -> list[str]:
    event, said = competition.event, []
    moves = groups.exchanges([table.order for table in competition.tables])
    for upper, (down, up) in enumerate(moves[:_BOXES_TOLD], 1):
        for message, number, seeds in (
            (_("Up to {box}: {names}"), upper, up),
            (_("Down to {box}: {names}"), upper + 1, down),
        ):
            names = text.listing([words.team(record, competition, seed) for seed in seeds])
            said += [message.format(box=words.pool(event, number), names=names)] if seeds else []
    for table in competition.tables[:_BOXES_TOLD]:
        for tie in table.ties:
            names = text.listing([words.team(record, competition, seed) for seed in tie], _BOXES_TOLD)
            said.append(text.small(text.dotted(names, _("Level, so drawn by lot"))))
    if unplayed := sum(bool(match.fixture.closed_at) for match in competition.having("void")):
        note = ngettext(
            "{n} unplayed match counts for neither side.",
            "{n} unplayed matches count for neither side.",
            unplayed,
        )
        said.append(text.small(note.format(n=unplayed)))
    return [*said, text.small(_("The tables show the other boxes.") if moves[_BOXES_TOLD:] else None)]


def _reminder(rated: Rated, competition: Competition) -> Reply:
    record, event, unplayed = rated.record, competition.event, competition.having("open", "waiting")
    players = list(map(record.player, dict.fromkeys(p for match in unplayed for p in match.fixture.players)))
    pings = [player.member for player in players if player.member and not player.quiet][:_MOST_PINGS]
    others = [text.short(record.short(player.id), 16) for player in players if player.member not in pings]
    said = ngettext(
        "{n} match is still to be played, by {day}.",
        "{n} matches are still to be played, by {day}.",
        len(unplayed),
    )
    return Reply(
        text.lines(
            text.dotted(
                f"**{text.escape(title(event))}**",
                said.format(n=len(unplayed), day=words.last_day(record, event)),
            ),
            ", ".join(filter(None, (*(f"<@{member}>" for member in pings), text.listing(others)))),
            text.small(_("A match that is unplayed by then counts for neither side.")),
        ),
        [
            Button(_("My matches"), ShowEvent(event.id, private=True)),
            Button(_("All matches"), ListMatches(event.id)),
        ],
        pings=pings,
    )


def off_the_courts(competition: Competition) -> Reply | None:
    """In place of the board of one that goes on."""
    if competition.over or not competition.drawn or competition.event.courts:
        return None
    said = _(
        "{name} is off the courts. Its results can still be reported, and `!event set 3 courts` brings back the board."
    )
    return Reply(said.format(name=text.escape(competition.event.name)))

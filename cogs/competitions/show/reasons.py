"""Why a table is in its order, and what an organiser is asked where nothing has parted its entries."""

from collections.abc import Collection, Sequence
from itertools import groupby

from bot.club.competitions.actions import PartLevel
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.club.record.sums import by_average, counted_seats
from bot.club.record.tables import PoolTable
from bot.club.record.ties import Reason
from bot.i18n import N_, _
from bot.replies import text
from bot.replies.reply import Button, Reply
from cogs.competitions.show import words

_WHY: dict[Reason, str] = {
    "played": N_("Played more matches"),
    "own match": N_("Won their own match"),
    "games": N_("Better difference in games"),
    "points": N_("Better difference in points"),
    "conceded": N_("Fewer points against"),
    "won": N_("Won more games"),
    "lot": N_("Level, so drawn by lot"),
    "seeding": N_("Nothing was played, so by seeding"),
    "named": N_("An organiser's decision"),
    "play-off": N_("Decided by the play-off"),
}
_MOST_NAMED = 6


def _some(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + "…" * (len(names) > _MOST_NAMED)


def explained(
    record: Record, competition: Competition, table: PoolTable, shown: Collection[int | None]
) -> list[str]:
    """Says in plain text what parted the entries that are level, wherever one of them is among the seeds shown."""
    if not (table.begun or table.played_out):
        return []
    said, order = [], table.order
    for reason, run in groupby(range(len(order)), lambda place: table.rows[place].reason):
        places = list(run)
        seeds = order[places[0] : places[-1] + 2]
        if not (reason and any(seed in shown for seed in seeds)):
            continue
        names = [words.team(record, competition, seed) for seed in seeds]
        if reason == "level":
            level = _("Level: {names}") if table.played_out else _("Level so far: {names}")
            said.append(level.format(names=_some(names)))
        else:
            who = _some(names) if names[2:] else _("{0} above {1}").format(*names)
            said.append(text.dotted(who, _(_WHY[reason])))
    return said


def counting(record: Record, competition: Competition, matches: Sequence[Match]) -> list[str]:
    """Says in plain text where these games of an americano do not count as their scores suggest."""
    event, said = competition.event, []
    if event.kind != "americano" or not competition.tables:
        return []
    table, asked = competition.tables[0], {match.fixture.id for match in matches}
    extra = {
        words.team(record, competition, seed): None
        for match, seats in zip(table.matches, counted_seats(event, table.matches, table.order), strict=True)
        for seat, seed in enumerate(match.seeds)
        if match.fixture.id in asked and seed and seed in table.order and seat not in seats
    }
    if extra:
        said.append(
            _("An extra game as a stand-in does not count for {names}.").format(names=_some([*extra]))
        )
    if any(by_average(event, match) for match in matches):
        said.append(
            _(
                "For a walkover or a retirement, each winner gets their own average a game."
                " The side that gave up gets only what it scored."
            )
        )
    return said


def level(record: Record, competition: Competition) -> Reply:
    """Asks about the first tie that waits for an organiser, if there is one."""
    table = next((table for table in competition.tables if table.waits), None)
    if not table:
        return Reply("")
    event, tie = competition.event, table.ties[0]
    names = text.listing([words.team(record, competition, seed) for seed in tie], _MOST_NAMED)
    said = text.lines(
        text.dotted(words.pool(event, table.number), _("**{names} are level.**").format(names=names)),
        _("An organiser chooses a play-off, a winner or a lot."),
        text.small(_("At the deadline, the lot decides.") if event.due else None),
    )
    buttons = [
        Button(_("Play-off"), PartLevel(event.id, tie, "play-off")),
        Button(_("Name the winner"), PartLevel(event.id, tie, "named")),
        Button(_("Draw lots"), PartLevel(event.id, tie, "lot")),
    ]
    return Reply(said, buttons)

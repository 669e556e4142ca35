"""The replies to an organiser's decisions."""

from bot.club.competitions.actions import Rule, ShowEvent
from bot.club.competitions.deciding import handicaps
from bot.club.competitions.finding import title
from bot.club.record import Rated, Record
from bot.club.record.competition import Competition
from bot.i18n import _
from bot.replies import text
from bot.replies.reply import Button, Reply
from bot.storage.rows import Fixture
from cogs.competitions.show import matches, reasons, words

_SHOWN = 6


def decided(record: Record, competition: Competition, row: Fixture) -> Reply:
    """Says what was decided about a match, or about the entries that the row parts."""
    if row.part in ("named", "lot"):
        table = next(table for table in competition.tables if table.number == row.pool)
        said = reasons.explained(record, competition, table, row.level)
    else:
        theirs = [match for match in competition.matches if match.fixture.ruled_at == row.ruled_at]
        said = [matches.in_words(record, competition, match) for match in theirs]
        said += reasons.counting(record, competition, theirs)
    heading = f"**{text.escape(title(competition.event))}**"
    buttons = [Button(_("Tables and bracket"), ShowEvent(competition.event.id, private=True))]
    return Reply(text.lines(heading, *map(text.escape, said[:_SHOWN])), buttons)


def ruled(record: Record, competition: Competition, action: Rule) -> Reply:
    """Says what became of the disputed matches, with the sides that they now have."""
    theirs = [match for match in competition.matches if match.fixture.id in action.fixtures]
    said = [
        matches.in_words(record, competition, match)
        if all(match.seeds)
        else words.stage(competition.event, match.fixture)
        for match in theirs[:_SHOWN]
    ]
    return Reply(
        text.lines(
            _("What was played stands.") if action.stand else _("To be played again:"),
            *map(text.escape, said),
            "…" if theirs[_SHOWN:] else None,
            None if action.stand else text.small(_("The old games still count for the ratings.")),
        ),
        [Button(_("Tables and bracket"), ShowEvent(action.event))],
    )


def _scale() -> str:
    return text.small(_("A handicap is about the start against an average entry. The strong have a minus."))


def all_handicaps(rated: Rated, competition: Competition) -> Reply:
    record, graded = rated.record, {entry.player for entry in competition.entries if entry.graded}
    rows = [
        (words.side(record, side), text.signed(handicap, 0) + (" " if graded.isdisjoint(side) else "*"))
        for side, handicap in sorted(handicaps(rated, competition).items(), key=lambda each: each[1])
    ]
    return Reply(
        text.lines(
            f"**{text.escape(title(competition.event))}**",
            text.table(rows) if rows else words.players_entered(0),
            text.small(text.escape(_("* is an organiser's decision.")) if graded else None),
            _scale(),
        )
    )


def new_handicap(rated: Rated, competition: Competition, side: tuple[int, ...], old: int) -> Reply:
    record, new = rated.record, handicaps(rated, competition)[side]
    said = _("**{name} has a handicap of {new}** in place of {old}, by an organiser's decision.")
    theirs = matches.of_player(competition, side[0], "open")[:_SHOWN]
    return Reply(
        text.lines(
            said.format(name=text.side(record, side), new=text.signed(new, 0), old=text.signed(old, 0)),
            *(text.escape(matches.in_words(record, competition, match)) for match in theirs),
            _scale(),
        )
    )

"""An import's preview and its outcome."""

from collections.abc import Sequence

from bot.club.record import Record
from bot.club.setup.imports import Plan
from bot.games.game import Game
from bot.i18n import _, ngettext, show_day
from bot.replies import text
from bot.replies.reply import File, Reply
from bot.sheets.reading import Sheet

MOST_LOOK_ALIKES = 10
_MOST_SKIPPED = 8


def _details(plan: Plan, heading: Sequence[str | None], *, whole: bool = False) -> Reply:
    """What else there is to know. Unless `whole`, long lists go into a file."""
    skipped = [f"{place}: {reason}" for place, reason in plan.skipped]
    alike = [f"{name} → {other}" for name, other in plan.look_alikes.items()]
    out = list(heading)
    if plan.already_there:
        out.append(_("Already here, so left out: {games}").format(games=text.games(plan.already_there)))
    out.append(text.new_players([plan.people.name(player) for player in plan.people.created.values()]))
    if alike:
        names = text.listing(alike, len(alike) if whole else MOST_LOOK_ALIKES)
        out.append(_("Look-alike names, which can be merged: {names}").format(names=names))
    if skipped:
        out.append(ngettext("{n:,} row skipped:", "{n:,} rows skipped:", len(skipped)).format(n=len(skipped)))
        out.append(text.small(*map(text.escape, skipped if whole else skipped[:_MOST_SKIPPED])))
    if whole or (len(skipped) <= _MOST_SKIPPED and len(alike) <= MOST_LOOK_ALIKES):
        return Reply(text.lines(*out))
    listed = File("details.txt", "\n".join(skipped + alike).encode())
    return Reply(text.lines(*out, text.small(_("The attached file lists them all."))), file=listed)


def preview(sheet: Sheet, plan: Plan) -> Reply:
    def line(game: Game[int]) -> str:
        a, b = (" & ".join(text.escape(plan.people.name(p)) for p in side) for side in (game.a, game.b))
        return text.dotted(show_day(game.day) if game.day else None, f"{a} {game.score.a}-{game.score.b} {b}")

    columns = text.listing([f"{header[:32]} = {meaning}" for header, meaning in sheet.columns], 16)
    sample = plan.games if len(plan.games) <= 4 else [*plan.games[:2], None, plan.games[-1]]
    heading = [
        f"**{_('Preview: {games}, mostly to {length}').format(games=text.games(len(plan.games)), length=sheet.length)}**",
        *(line(game) if game else "…" for game in sample),
        text.small(_("Columns: {columns}").format(columns=columns)),
    ]
    return _details(plan, heading)


def imported(record: Record, sheet: Sheet, plan: Plan, numbers: list[int], *, whole: bool = False) -> Reply:
    if not numbers:
        return _details(plan, [f"**{_('That file has no new games.')}**"], whole=whole)
    heading = _("Imported {games}, numbered {numbers}.").format(
        games=text.games(len(numbers)), numbers=text.spans(numbers)
    )
    note = _("This club's points are for games to {club}. `!config format {file}` changes that.")
    other_length = (
        note.format(club=record.length, file=sheet.length) if sheet.length != record.length else None
    )
    return _details(plan, [f"**{heading}**", other_length], whole=whole)

"""Saying what was taken back, and the buttons that take things back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.action import Withdraw
from bot.club.change import Kind
from bot.club.record import Record
from bot.club.results.actions import Confirm
from bot.club.undo.actions import Redo, TakeBack
from bot.club.undo.undoing import Reversed
from bot.i18n import N_, _, ngettext
from bot.replies import text
from bot.replies.reply import Button, Reply
from bot.storage.games import StoredGame
from bot.storage.journal import Made

MOST_SHOWN = 5

# Reports, withdrawals and restores are told by their games instead.
WHAT: dict[Kind, str] = {
    "retype": N_("the correction of game {games}"),
    "edit": N_("the correction of game {games}"),
    "confirm": N_("the confirmation of game {games}"),
    "import": N_("the import"),
    "add": N_("adding {players}"),
    "remove": N_("removing {players}"),
    "status": N_("the new standing of {players}"),
    "rename": N_("the renaming of {players}"),
    "alias": N_("the change to the other names of {players}"),
    "claim": N_("linking {players}"),
    "link": N_("linking {players}"),
    "unlink": N_("unlinking {players}"),
    "merge": N_("the merge of {players}"),
    "level": N_("the starting level of {players}"),
    "tag": N_("the tags of {players}"),
    "mentions": N_("the choice about mentions"),
    "season": N_("the change to the seasons"),
    "setting": N_("the change to the settings"),
    "night": N_("the start of the club night"),
    "options": N_("the change to the night's options"),
    "in": N_("checking in {players}"),
    "out": N_("checking out {players}"),
    "draw": N_("the draw"),
    "redraw": N_("the redraw"),
    "swap": N_("the swap"),
    "choose": N_("the chosen game"),
    "drop": N_("dropping the chosen game"),
    "done": N_("freeing the court"),
    "rest": N_("sitting out {players}"),
    "court": N_("the change to the courts"),
    "wish": N_("the change to the wishes"),
    "schedule": N_("the change to the planned nights"),
    "sign-up": N_("the sign-up of {players}"),
    "holiday": N_("the holiday"),
    "move up": N_("moving up {players}"),
    "paid": N_("the tick for {players}"),
    "team": N_("the team sheet"),
    "match score": N_("the match's score"),
    "competition": N_("the new competition"),
    "rules": N_("the change to the competition's rules"),
    "enter": N_("the entry of {players}"),
    "leave": N_("the withdrawal of {players}"),
    "substitute": N_("the substitution"),
    "seeding": N_("the change to the draw"),
    "put off": N_("putting that match off"),
    "ruling": N_("the ruling"),  # only in the journals of earlier releases
    "award": N_("awarding the match"),
    "no-show": N_("closing the match"),
    "tie-break": N_("the decision between the level entries"),
    "handicap": N_("the change of handicap"),
    "stand": N_("letting the result stand"),
    "replay": N_("the ruling to play it again"),
    "close": N_("ending the tables early"),
    "cancel": N_("the cancelling of the competition"),
    "end": N_("the end of the club night"),
}


def undid(numbers: Sequence[int]) -> str:
    return ngettext("Undid game {numbers}.", "Undid games {numbers}.", len(numbers)).format(
        numbers=text.spans(numbers)
    )


def switched(record: Record, numbers: Sequence[int], shown: Sequence[StoredGame], *, live: bool) -> Reply:
    """Games that were undone or restored. Only a few are spelled out."""
    restored = ngettext("Restored game {numbers}.", "Restored games {numbers}.", len(numbers))
    heading = restored.format(numbers=text.spans(numbers)) if live else undid(numbers)
    out, waiting = (
        [text.result(record, stored.game) for stored in shown],
        [s.number for s in shown if s.live and s.waits],
    )
    if not waiting:
        return Reply(text.lines(f"**{heading}**", *out))
    confirm = Button(_("Confirm"), Confirm(tuple(waiting)), replaces=True, style="main")
    return Reply(text.lines(f"**{heading}**", *out, _("It counts once an opponent confirms it.")), [confirm])


def _imported(done: Reversed) -> str:
    """Says which games an import added, and which it corrected."""
    added, mended = sorted({*done.rows["games"]} - {*done.mended}), done.mended
    new = ngettext("the import of game {games}", "the import of games {games}", len(added))
    old = ngettext(
        "the file's correction of game {games}", "the file's correction of games {games}", len(mended)
    )
    new, old = new.format(games=text.spans(added)), old.format(games=text.spans(mended))
    if added and mended:
        return _("{added}, and {mended}").format(added=new, mended=old)
    return new if added else old


def reversed_(record: Record, done: Reversed, shown: Sequence[StoredGame]) -> Reply:
    made, numbers = done.made, done.rows.get("games", [])
    if what := next((what for kind, what in WHAT.items() if kind == made.kind), None):
        names = text.listing([record.roster.stored[player].name for player in done.players])
        said = _("Undid {what}.") if done.undone else _("Brought back {what}.")
        what = _(what).format(games=text.spans(numbers), players=names)
        heading = said.format(what=_imported(done) if made.kind == "import" and numbers else what)
        now = [
            f"`{s.number}` {text.result(record, s.game)}" for s in shown if s.live and made.kind != "import"
        ]
        reply = Reply(text.lines(f"**{heading}**", *now))
    else:
        reply = switched(record, numbers, shown, live=done.undone == (made.kind == "withdraw"))
    removed = done.undone != (made.kind == "withdraw")
    again = (Redo if done.undone else TakeBack)(
        made.id, min(numbers, default=0) if made.kind == "report" else 0
    )
    return replace(
        reply, buttons=[*reply.buttons, Button(_("Restore") if removed else _("Undo"), again, replaces=True)]
    )


def with_button(reply: Reply, made: Made) -> Reply:
    """Any slip can be taken back in one step."""
    has_one = any(isinstance(button.action, TakeBack | Redo) for button in reply.buttons)
    if has_one or reply.menus or made.kind in ("undo", "redo", "claim", "forget"):
        return reply
    labels = {"withdraw": _("Restore"), "import": _("Undo the import"), "confirm": _("Undo the confirmation")}
    return replace(
        reply,
        buttons=[*reply.buttons, Button(labels.get(made.kind, _("Undo")), TakeBack(made.id), replaces=True)],
    )


def still_counts(record: Record, reported: Sequence[StoredGame]) -> Reply | None:
    """Says that games still count, although their message was deleted or edited into something else."""
    live = [stored for stored in reported if stored.live]
    if not live:
        return None
    numbers = tuple(stored.number for stored in live)
    said = ngettext("Game {numbers} still counts:", "Games {numbers} still count:", len(live))
    shown = [text.result(record, stored.game) for stored in live[:MOST_SHOWN]]
    return Reply(
        text.lines(said.format(numbers=text.spans(numbers)), *shown),
        [Button(_("Undo"), Withdraw(numbers), replaces=True)],
    )


def not_restored(lost: Sequence[tuple[str, str]]) -> Reply:
    """Lists what a restored backup lacks, each as the link to one of the bot's replies and its text."""
    heading = _(
        "**A backup was restored.** I have repeated what I could. Organisers, these are missing and need entering again:"
    )
    return Reply(text.lines(heading, *(f"{link} {said.splitlines()[0]}" for link, said in lost if said)))

"""Replies about recorded games: reports, corrections, lists and histories."""

from collections.abc import Sequence
from datetime import date, datetime

from bot.club.corrections import Switched
from bot.club.history import Listing
from bot.club.record import Record
from bot.club.reports import Recorded
from bot.games.game import Game
from bot.games.handicap import expected_score
from bot.games.notation import written
from bot.i18n import _, ngettext, show_day
from bot.replies import text
from bot.replies.reply import Button, Reply, paged
from bot.storage.games import Change, StoredGame

GAMES_A_PAGE = 10


def spans(numbers: Sequence[int]) -> str:
    """`3-5 9` for 3, 4, 5 and 9."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)


def recorded(done: Recorded, today: date) -> Reply:
    record, numbers = done.record, spans(list(done.games))
    dropped = _undid(done.dropped) if done.dropped else None
    if not done.games:
        return Reply(dropped or _("That changes no game."))
    out = [dropped]
    for number, game in done.games.items():
        facts = [
            (_("Game {number} corrected") if number in done.corrected else _("Game {number}")).format(
                number=number
            )
        ]
        if game.day and game.day != today:
            facts.append(show_day(game.day))
        if done.before and number not in done.corrected:
            facts.append(_expectation(done, game))
        out += [f"**{text.result(record, game)}**", " · ".join(facts)]
    # Under a correction, "Undo" would seem to undo only that.
    buttons = [] if done.corrected else [Button(_("Undo"), f"undo {numbers}", replaces=True)]
    notes = [text.new_players([record.name(player) for player in done.created])]
    if done.twin:
        notes.append(
            _("This is the same result as game {number}. Undo it if it was one game.").format(
                number=done.twin
            )
        )
    if done.waits:
        out.append(_("It counts once an opponent confirms it."))
        buttons.insert(0, Button(_("Confirm"), f"confirm {numbers}", replaces=True))
    elif done.after:
        out.append(_movement(done))
        notes.append(text.settling(record, len(record.ledger)))
    else:
        out.append(_("It is stored, but I could not update the points. The host's log has the cause."))
    if game_with_start := done.with_start:
        buttons.append(_start_button(numbers, game_with_start))
    return Reply(text.lines(*out, text.small(*notes)), buttons)


def _expectation(done: Recorded, game: Game[int]) -> str:
    assert done.before
    game, record = game.winners_first(), done.record
    margin = done.before.forecast(game.a, game.b).margin
    said = _("expected {score}").format(score=text.expected(margin, record.settings.format))
    if not expected_score(margin, record.settings.format):
        said = _("expected level")
    worth = game.score.lead * record.length
    if abs(worth - (game.score.a - game.score.b)) > 0.05:
        said += " · " + _("counts as {margin}").format(margin=text.signed(worth))
    return said


def _movement(done: Recorded) -> str:
    before, after = done.before, done.after
    assert after
    players = list(dict.fromkeys(p for game in done.games.values() for p in game.winners_first().players))
    rows = [
        (
            after.record.name(p),
            text.signed(after.points(p)) + ("?" if after.provisional(p) else " "),
            f"({text.signed(after.points(p) - before.points(p))})" if before else "",
        )
        for p in players
    ]
    legend = _("? = provisional") if any(map(after.provisional, players)) else None
    return text.table([*rows, legend] if legend else rows)


def _start_button(number: str, game: Game[int]) -> Button:
    score = game.score
    line = f"edit {number} {written(game.a, game.b, score.start_a, score.start_b)} {score.a}-{score.b}"
    label = _("Add the head start of {start}").format(start=score.start_a or score.start_b)
    return Button(label, line + " timed" * score.timed, replaces=True)


def _undid(numbers: Sequence[int]) -> str:
    return ngettext("Undid game {numbers}.", "Undid games {numbers}.", len(numbers)).format(
        numbers=spans(numbers)
    )


def switched(record: Record, done: Switched, *, undone: bool) -> Reply:
    numbers, count = spans(done.numbers), len(done.numbers)
    if undone:
        heading = _undid(done.numbers)
        buttons = [Button(_("Restore"), f"restore {numbers}", replaces=True)]
    else:
        heading = ngettext("Restored game {numbers}.", "Restored games {numbers}.", count).format(
            numbers=numbers
        )
        buttons = [Button(_("Undo"), f"undo {numbers}", replaces=True)]
    shown = [text.result(record, stored.game) for stored in done.shown] if count <= 5 else []
    if done.waits:
        shown.append(_("It counts once an opponent confirms it."))
        buttons.insert(0, Button(_("Confirm"), f"confirm {numbers}", replaces=True))
    return Reply(text.lines(f"**{heading}**", *shown), buttons)


def listed(listing: Listing) -> Reply:
    record = listing.record
    shown, buttons, where = paged(listing.games, listing.page, GAMES_A_PAGE, listing.line)
    out, day = [], None
    for i, (number, game) in enumerate(shown):
        if not i or game.day != day:
            day = game.day
            out.append(f"**{show_day(day) if day else _('No date')}**")
        out.append(f"`{number}` {text.result(record, game)}")
    if listing.waiting:
        out.append(waiting(record, listing.waiting).text)
    if not out:
        return Reply(_("No games match that."))
    return Reply(text.lines(*out, text.small(text.dotted(text.games(len(listing.games)), where))), buttons)


def waiting(record: Record, games: Sequence[StoredGame]) -> Reply:
    if not games:
        return Reply(_("Nothing is waiting for a confirmation."))
    listed = [f"`{stored.number}` {text.result(record, stored.game)}" for stored in games]
    buttons = [Button(f"{_('Confirm')} {stored.number}", f"confirm {stored.number}") for stored in games]
    return Reply(text.lines(f"**{_('Waiting for !confirm')}**", *listed), buttons)


def history(record: Record, stored: StoredGame, changes: Sequence[Change]) -> Reply:
    def entry(at: int, action: str, name: str | None) -> str:
        moment = datetime.fromtimestamp(at, record.settings.zone)
        who = text.escape(name) if name else _("someone")
        return f"{show_day(moment.date())} {moment:%H:%M} · {action.format(name=who)}"

    def version(game: Game[int]) -> str:
        return text.result(record, game) + (f" · {show_day(game.day)}" if game.day else "")

    actions = {
        "edit": _("edited by {name}"),
        "retype": _("edited by {name}"),
        "undo": _("undone by {name}"),
        "restore": _("restored by {name}"),
        "confirm": _("confirmed by {name}"),
    }
    titles = {
        "counts": _("Game {number}"),
        "waits": _("Game {number}, waiting for a confirmation"),
        "undone": _("Game {number}, undone"),
    }
    report = stored.report
    out = [
        f"**{titles[stored.status].format(number=stored.number)}**",
        version(stored.game),
        entry(
            report.at,
            _("imported by {name}") if report.imported else _("reported by {name}"),
            report.member_name,
        ),
    ]
    for change in changes:
        out.append(entry(change.at, actions[change.action], change.member_name))
        if change.action in ("edit", "retype"):
            out.append(text.small(_("Before: {result}").format(result=version(change.before))))
    return Reply(text.lines(*out))

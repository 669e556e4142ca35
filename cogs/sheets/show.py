"""An import's preview, its menus and its outcome."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.club.record import Record
from bot.club.sheets import starts
from bot.club.sheets.actions import Setting
from bot.club.sheets.imports import Plan
from bot.club.sheets.restoring import Restored
from bot.games.game import Game
from bot.games.player import Player
from bot.games.score import FORFEITS
from bot.i18n import N_, _, ngettext, show_day
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, File, Reply
from bot.sheets.choices import EVERY_SHEET, ROLES, UNUSED
from bot.sheets.layout import Layout
from bot.sheets.reading import Sheet
from bot.sheets.tables import Block
from bot.storage.rows import TABLES

MOST_LOOK_ALIKES = 10
_MOST_LISTED = 5
_MOST_NAMES = 30

SETTINGS: Mapping[Setting, str] = {
    "sheet": N_("The sheet"),
    "length": N_("The game length"),
    "day_first": N_("The date order"),
    "encoding": N_("The encoding"),
    "apart": N_("A name that is someone else"),
    "unmended": N_("A correction that is a new game"),
}
_ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western (cp1252)",
    "cp932": "日本語 (Shift JIS)",
    "gb18030": "简体中文 (GB)",
    "cp950": "繁體中文 (Big5)",
    "cp949": "한국어 (cp949)",
    "cp1250": "Central European (cp1250)",
    "cp1251": "Кириллица (cp1251)",
}


def column(table: Block, at: int) -> str:
    """Names a column by its header, or else by its first cell."""
    label = table.header[at] or next((row[at] for row in table.rows[:50] if row[at]), "")
    return f"{at + 1} {text.short(label, 24)}" if label else ""


def roles_for(column: int, sheet: Sheet) -> Mapping[str, Mapping[str, Any]]:
    """What a column's menu offers: for each label, the change to the choices."""
    (table, layout), offers = sheet.layouts[0], {}
    for role, label in ROLES.items():
        roles = [*layout.roles[:column], role, *layout.roles[column + 1 :]]
        # Where the role is another column's and would be one too many, the two change places.
        if len(holders := layout.places(role)) == 1 and UNUSED not in (role, layout.roles[column]):
            swapped = [*roles[: holders[0]], layout.roles[column], *roles[holders[0] + 1 :]]
            if _left_to_name(Layout(table.header, roles, [])) and not _left_to_name(layout):
                roles = swapped
        offers[_(label)] = {"columns": tuple(roles)}
    return offers


def values_of(menu: Setting, sheet: Sheet, plan: Plan) -> Mapping[str, Mapping[str, Any]]:
    """What a setting's menu offers: for each label, the change to the choices."""
    if menu == "apart":
        label, matched = _("{name} is not {other}"), list(plan.matched.items())[:MENU_LENGTH]
        return {
            label.format(name=n, other=other): {"apart": (*sheet.choices.apart, n)} for n, other in matched
        }
    if menu == "unmended":
        label, numbers = _("Leave game {number} as it is"), list(plan.mended)[:MENU_LENGTH]
        return {label.format(number=n): {menu: (*(sheet.choices.unmended or ()), n)} for n in numbers}
    if menu == "sheet":
        largest = sorted(sheet.tables, key=lambda table: -len(table.rows))[: MENU_LENGTH - 1]
        keys = {_("Every table"): EVERY_SHEET} | {table.extent: table.key for table in largest}
        return {label: {"sheet": key, "columns": None} for label, key in keys.items()}
    if menu == "length":
        lengths = {
            _("Games to {length}").format(length=n): n for n in (21, 15, 11, *range(3, 11), 25, 30, 31)
        }
        offers = {label: {"length": n} for label, n in ({_("Count only the winner"): 0} | lengths).items()}
        return {_("As the scores show"): vars(sheet.choices) | {"length": None, "afresh": True}, **offers}
    if menu == "day_first":
        return {_("Day first"): {menu: True}, _("Month first"): {menu: False}}
    return {label: {menu: code} for code, label in _ENCODINGS.items()}


def _columns(sheet: Sheet) -> Iterator[str]:
    def meanings(table: Block, layout: Layout) -> Iterator[str]:
        by_role: dict[str, list[str]] = {}
        used = [*layout.rules, *(starts.columns(table, layout) if sheet.choices.starts else ())]
        for at, role in enumerate(layout.roles):
            if at not in used and (label := column(table, at)):
                by_role.setdefault(role, []).append(
                    label.partition(" ")[2] if table.header[at] else f"#{label}"
                )
        for role in sorted(by_role, key=lambda role: role == UNUSED):
            yield f"{_(ROLES[role])}: {text.listing(by_role[role], 6)}"

    for table, layout in sheet.layouts[:3]:
        if len(sheet.tables) > 1:
            yield text.escape(table.extent)
        yield from meanings(table, layout)


def _game(plan: Plan, game: Game[int]) -> str:
    game = game.winners_first()
    score = game.score
    a, b = (" & ".join(text.escape(plan.people.name(p)) for p in side) for side in (game.a, game.b))
    said = _("{a} drew with {b} {score}") if score.a == score.b else _("{a} beat {b} {score}")
    said = _("{a} beat {b}") if score.ending in ("unscored", *FORFEITS) else said
    begun = (
        _("from {a}:{b}").format(a=score.start_a, b=score.start_b) if score.start_a or score.start_b else None
    )
    return text.dotted(show_day(game.day) if game.day else None, said.format(a=a, b=b, score=score), begun)


def _member(plan: Plan, id: int) -> str:
    player = plan.people.get(id)
    level = text.signed(player.level * plan.people.change.record.length) if player.level else None
    return text.dotted(text.escape(player.name), level, *map(text.escape, map(text.tag, player.tags)))


def _some(items: Sequence[Any]) -> Sequence[Any]:
    return items if len(items) <= 4 else [*items[:2], None, items[-1]]


def amount(plan: Plan) -> str:
    members, mended = len(plan.members), len(plan.mended)
    parts = [
        text.games(len(plan.games)) if plan.games else "",
        ngettext("{n:,} correction", "{n:,} corrections", mended).format(n=mended) if mended else "",
        ngettext("{n:,} player", "{n:,} players", members).format(n=members) if members else "",
    ]
    return " + ".join(filter(None, parts))


def no_games(sheet: Sheet) -> str:
    """Says why a reading gives nothing. While columns are being named, that is only what is left to do."""
    layout = sheet.layouts[0][1] if sheet.layouts else None
    if layout and sheet.choices.columns and (todo := _left_to_name(layout)):
        return todo
    if sheet.skipped:
        place, reason = sheet.skipped[0]
        return _("I found no games in that file. {place}: {reason}").format(place=place, reason=reason)
    return _("I cannot tell which columns hold the two sides and the score or the winner.")


def _left_to_name(layout: Layout) -> str | None:
    a, b = len(layout.a), len(layout.b)
    if not (layout.both or layout.own) and (a != b or not a):
        return _("Columns of players so far: {a} for one side, {b} for the other. Choose the next.").format(
            a=a, b=b
        )
    return None if layout.holds_games else _("Now choose the columns of the score, or of who won.")


def preview(sheet: Sheet, plan: Plan, *, whole: bool = False) -> Reply:
    """The reading, with its doubts first. Unless `whole`, a question stands alone and long lists go into a file."""
    asked = next((doubt for doubt in sheet.doubts if doubt.answers), None)
    if not sheet.understood and sheet.choices.columns and _left_to_name(sheet.layouts[0][1]):
        return Reply(text.lines(f"**{text.escape(no_games(sheet))}**", text.small(*_columns(sheet))))
    if asked and sheet.understood and not whole:
        garbled = [f"⚠ {text.escape(doubt.text)}" for doubt in sheet.doubts if doubt.choice == "encoding"]
        heading = f"**{_('One question about this file')}**"
        return Reply(text.lines(heading, text.escape(asked.text), *garbled, text.small(*_columns(sheet))))
    if plan.games:
        heading = _("Preview: {games}, mostly to {length}").format(games=amount(plan), length=sheet.length)
    elif plan.changes_anything:
        heading = _("Preview: {what}").format(what=amount(plan))
    else:
        heading = _("That file has nothing new.") if sheet.members else _("That file has no new games.")
    out = [f"**{heading if sheet.understood else text.escape(no_games(sheet))}**"]
    out += [f"⚠ {text.escape(doubt.text)}" for doubt in sheet.doubts[:_MOST_NAMES] if not doubt.answers]
    out += [_game(plan, game) if game else "…" for game in _some(list(plan.games.values()))]
    out += [_member(plan, id) if id else "…" for id in _some(plan.members)]
    mended = [
        _("Game {number} becomes: {game} (was: {old})").format(
            number=n, game=_game(plan, plan.mended[n]), old=_game(plan, plan.were[n])
        )
        for n in dict.fromkeys((*plan.unsure, *plan.mended))
    ]
    if plan.unsure:
        question = _("Do rows of this file correct games {numbers}, or are they new games?")
        out.append(f"**{question.format(numbers=text.spans(sorted(plan.unsure)))}**")
    out += mended if whole else mended[:_MOST_LISTED]
    out.append(text.small(*_columns(sheet)))
    out += map(text.escape, sheet.notes if whole else sheet.notes[:_MOST_LISTED])
    if plan.same:
        out.append(
            _("Imported before, and left as they are now: {games}").format(games=text.games(plan.same))
        )
    if plan.gone:
        out.append(
            _("No longer in the file, but still counted: games {numbers}").format(
                numbers=text.spans(plan.gone)
            )
        )
    if plan.duplicates:
        note = _("The club seems to have {games} of this file already: {numbers}")
        out.append(note.format(games=text.games(len(plan.duplicates)), numbers=text.spans(plan.duplicates)))
    names = [plan.people.name(player) for player in plan.people.created.values()]
    alike = [f"{name} → {' / '.join(others)}" for name, others in plan.look_alikes.items()]
    for name, others in list(plan.look_alikes.items())[:_MOST_LISTED]:
        if theirs := [other for other in others if other not in names]:
            question = _("Is {name} your {other}?").format(name=name, other=" / ".join(theirs))
            out.append(f"**{text.escape(question)}**")
    skipped = [f"{place}: {reason}" for place, reason in plan.skipped]
    if names:
        listed = text.listing(names, len(names) if whole else _MOST_NAMES)
        out.append(ngettext("New player: {names}", "New players: {names}", len(names)).format(names=listed))
    if matched := [f"{name} → {other}" for name, other in plan.matched.items()]:
        listed = text.listing(matched, len(matched) if whole else _MOST_NAMES)
        out.append(_("Taken for the club's players: {names}").format(names=listed))
    if alike:
        listed = text.listing(alike, len(alike) if whole else MOST_LOOK_ALIKES)
        out.append(_("Look-alike names, which can be merged: {names}").format(names=listed))
    if skipped:
        out.append(ngettext("{n:,} row skipped:", "{n:,} rows skipped:", len(skipped)).format(n=len(skipped)))
        out.append(text.small(*map(text.escape, skipped if whole else skipped[:_MOST_LISTED])))
    names = max(names, matched, key=len)
    longest = max(len(skipped), len(mended), len(sheet.notes))
    if whole or (longest <= _MOST_LISTED and len(alike) <= MOST_LOOK_ALIKES and len(names) <= _MOST_NAMES):
        return Reply(text.lines(*out))
    details = File("details.txt", text.plain(preview(sheet, plan, whole=True).text).encode())
    return Reply(text.lines(*out, text.small(_("The attached file lists them all."))), file=details)


def imported(record: Record, sheet: Sheet, plan: Plan) -> Reply:
    numbers, out = list(plan.games), []
    if numbers:
        said = _("Imported {games}, numbered {numbers}.")
        out.append(said.format(games=text.games(len(numbers)), numbers=text.spans(numbers)))
    if plan.mended:
        said = ngettext(
            "Corrected game {numbers} from the file.",
            "Corrected games {numbers} from the file.",
            len(plan.mended),
        )
        out.append(said.format(numbers=text.spans(sorted(plan.mended))))
    if plan.members:
        out.append(_("Imported {players}.").format(players=amount(plan)))
    skipped = ngettext("{n:,} row was skipped.", "{n:,} rows were skipped.", len(plan.skipped))
    note = _("This club's points are for games to {club}. `!config format {file}` changes that.")
    return Reply(
        text.lines(
            f"**{' '.join(out) or _('That file has no new games.')}**",
            skipped.format(n=len(plan.skipped)) if plan.skipped else None,
            note.format(club=record.length, file=sheet.length)
            if numbers and sheet.length != record.length
            else None,
        )
    )


def whole_club(restored: Restored, *, done: bool) -> Reply:
    rows = restored.contents.rows
    counts = {TABLES[kind].name: len(rows[kind]) for kind in rows} | {"games": len(restored.contents.games)}
    linked = sum(bool(player.member) for player in rows[Player])
    figures = _("Games: {games:,} · players: {players:,} · seasons: {seasons} · events: {events:,}").format(
        **counts
    )
    accounts = _("Discord accounts linked again: {count}").format(count=linked)
    if not restored.at_home:
        accounts = _("It is from another server, so members link their accounts again.")
    settings = _("Its settings come too, but not the organiser role or who hosts an event.")
    if not restored.settings:
        settings = _("Its settings are left out: they take the Manage Server permission.")
    heading = _("Imported the whole club.") if done else _("Preview: a whole club")
    return Reply(text.lines(f"**{heading}**", figures, text.small(accounts, settings)))

"""Before the draw: setting a competition up, and its entries."""

from bot import limits
from bot.club.competitions.actions import (
    DrawEvent,
    NewEvent,
    OpenRules,
    PickPartner,
    PickRule,
    ShowEvent,
    TapEnter,
    TypeEventName,
)
from bot.club.competitions.entering import Moved
from bot.club.competitions.finding import title
from bot.club.competitions.layout import WEEKS
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.rules import FORMATS, WITH_A_FINAL
from bot.club.record.teams import as_entries, sides_entered, team_size
from bot.club.roster.listing import likeliest_first
from bot.errors import UserError
from bot.i18n import _
from bot.replies import text
from bot.replies.reply import Button, Choice, Field, Form, Menu, Reply, length
from bot.storage.rows import Event
from cogs.competitions.show import words
from cogs.results.show.picker import player_menus

_ROOM = 1400  # for names, in a post that has to stay one message


def _formats() -> list[Choice]:
    notes = {
        "knockout": _("Lose and you are out"),
        "round robin": _("Everyone plays everyone"),
        "groups": _("Groups of about four, and the top two go through"),
        "boxes": _("Boxes of about five over weeks, two up and two down"),
        "americano": _("Partners rotate, and each player's points add up"),
    }
    open_ = Choice(_("Format to suit the entries"), "open", _("Chosen at the draw"))
    return [*(Choice(_(label), kind, notes[kind]) for kind, label in FORMATS.items()), open_]


def which_format() -> Reply:
    hint = text.small(
        _("Or type it all: `{example}`").format(example='!event new "Winter Cup" knockout singles')
    )
    menu = Menu(_("Format"), NewEvent(), "kind", _formats())
    return Reply(text.lines(f"**{_('What kind of competition?')}**", hint), menus=[menu], private=True)


def rule_menus(record: Record, event: Event) -> Reply:
    """Each menu's hint is its present choice."""
    pick, americano = PickRule(event.id), event.kind == "americano"
    sides = [
        Choice(_("doubles"), "doubles"),
        Choice(_("mixed doubles"), "mixed"),
        Choice(_("singles"), "singles"),
    ]
    final = " final best of {0}" if event.kind in WITH_A_FINAL else ""
    lengths = [Choice(words.length(games), f"best of {games}{final.format(games)}") for games in (1, 3)]
    if final:
        lengths.append(Choice(_("one game, and the final best of 3"), "best of 1 final best of 3"))
    courts = [Choice(words.courts(count), f"{count} courts") for count in range(limits.COURTS + 1)]
    weeks = [Choice(words.weeks(count), f"{count} weeks") for count in range(1, 13)]
    menus = [
        (words.format_of(event), _formats()),
        (words.who_plays(event), sides[:2] if americano else sides),
        (words.length(event.best_of), [] if americano else lengths),
        (words.weeks(event.weeks or WEEKS), weeks)
        if event.kind == "boxes"
        else (words.courts(event.courts), courts),
    ]
    starts = PickRule(event.id, "no handicap" if event.handicaps else "handicap")
    buttons = [
        Button(_("Drop the head starts") if event.handicaps else _("Add head starts"), starts, replaces=True),
        *(Button(label, PickRule(event.id, typed), replaces=True) for label, typed in _extras(event)),
        Button(_("Rename"), TypeEventName(event.id), replaces=True),
    ]
    said = text.lines(
        f"**{text.escape(title(event))}**",
        text.escape(words.rules(record, event)),
        text.small(_("Change anything here.")),
    )
    return Reply(
        said,
        buttons,
        private=True,
        menus=[Menu(hint, pick, "words", choices) for hint, choices in menus if choices],
    )


def _extras(event: Event) -> list[tuple[str, str]]:
    """The further rules that suit the format, each as its button's label and its words."""
    if event.kind in WITH_A_FINAL:
        return [
            (_("Drop the plate"), "no plate") if event.plate else (_("Add a plate"), "plate"),
            (_("Drop third place"), "no third place")
            if event.third
            else (_("Add third place"), "third place"),
        ]
    if event.kind == "americano":
        return [] if event.total else [(_("{total} points in all").format(total=24), "24 points")]
    return [(_("Play once"), "once") if event.twice else (_("Play twice"), "twice")]


def name_form(action: TypeEventName) -> Reply:
    return Reply(
        "",
        form=Form(
            _("Rename"), [Field("name", _("The competition's name"), length=limits.NAME_LENGTH)], action
        ),
    )


def founded(event: Event) -> Reply:
    said = _("**{name}** is open for entries.").format(name=text.escape(event.name))
    return Reply(said, [Button(_("Rules"), OpenRules(event.id))], private=True)


def _sides(competition: Competition) -> list[tuple[int, ...]]:
    return as_entries(competition.event, sides_entered(competition.entries))


def count(competition: Competition) -> str:
    return words.players_entered(sum(map(len, _sides(competition))))


def _fitting(names: list[str], room: int) -> str:
    most = len(names)
    while length(shown := text.listing(names, most)) > room:
        most = most * 3 // 4
    return shown


def heading(event: Event) -> str:
    return f"**{_('Entries for {name}').format(name=text.escape(event.name))}**"


def post(record: Record, competition: Competition) -> Reply:
    event, sides = competition.event, _sides(competition)
    paired = team_size(event) == 2
    pairs, alone = ([record.pair(side) for side in sides if len(side) == size] for size in (2, 1))
    room = _ROOM // 2 if pairs and alone else _ROOM
    single = _("To be given a partner: {names}") if paired else "{names}"
    said = text.lines(
        text.dotted(heading(event), count(competition)),
        text.small(text.escape(words.rules(record, event))),
        _fitting(pairs, room),
        single.format(names=_fitting(alone, room)) if alone else None,
        text.small(
            _("Enter others with `{example}`").format(
                example="!event enter Ann & Bob, Chloe" if paired else "!event enter Ann Bob"
            )
        ),
    )
    buttons = [
        Button(_("Enter"), TapEnter(event.id), style="main"),
        *([Button(_("With a partner"), PickPartner(event.id), style="main")] if paired else []),
        Button(_("Withdraw"), TapEnter(event.id, out=True)),
        Button(_("Rules"), OpenRules(event.id)),
        Button(_("Make the draw"), DrawEvent(event.id)),
    ]
    return Reply(said, buttons)


def closed(event: Event, *, drawn: bool) -> Reply:
    if not drawn:
        return Reply(text.lines(heading(event), _("That competition has been cancelled.")))
    return Reply(
        text.lines(heading(event), _("The draw is made.")),
        [Button(_("Tables and bracket"), ShowEvent(event.id, private=True))],
    )


def partners(record: Record, competition: Competition, step: PickPartner, member: int | None) -> Reply:
    taken, tag = (
        {player for side in _sides(competition) if side[1:] for player in side},
        competition.event.tag,
    )
    free = [
        p
        for p in likeliest_first(record)
        if p.id not in taken and p.member != member and tag in (None, *p.tags)
    ]
    if not free:
        raise UserError(_("I know nobody who is free. Type your partner's name."), "!event enter me & Bob")
    menus = player_menus(
        free, _("The partner"), TapEnter(step.event), "partner", most=0, page=step.page, turn=step
    )
    return Reply(f"**{_('Who is your partner?')}**", private=True, menus=menus)


def _named(record: Record, moved: Moved) -> str:
    return text.listing([words.side(record, side) for side in moved.sides])


def entered(record: Record, competition: Competition, moved: Moved) -> Reply:
    event, buttons = competition.event, []
    said = _("Entered in {event}: {names}").format(event=text.escape(event.name), names=_named(record, moved))
    note = count(competition)
    if competition.begun:
        note = _("They join the bottom box in the next period.")
    elif competition.drawn:
        note = _("The draw is made already. Until its first result, an organiser can draw again.")
        buttons.append(Button(_("Draw again"), DrawEvent(event.id)))
    new = text.new_players([record.name(player) for player in moved.created])
    return Reply(text.lines(said, text.small(note, new)), buttons, private=not competition.drawn)


def left(record: Record, competition: Competition, moved: Moved) -> Reply:
    event = competition.event
    said = _("Withdrawn from {event}: {names}").format(
        event=text.escape(event.name), names=_named(record, moved)
    )
    teams = [team for team in competition.teams.values() if team.gone and team.players in moved.sides]
    notes = [
        _("Still in, without a partner: {names}").format(names=text.players(record, moved.alone))
        if moved.alone
        else ""
    ]
    if any(team.struck for team in teams) and event.kind == "americano":
        notes.append(_("The others get new games for those that they lose."))
    elif any(team.struck for team in teams):
        notes.append(_("Their results leave the table, and still count for the ratings."))
    elif moved.undrawn:
        notes.append(_("Fewer than two are left, so the draw is off and entries are open again."))
    elif teams and not competition.knockout:
        notes.append(_("Nothing was left to give up, so their results stand."))
    elif teams and not competition.decided:
        notes.append(_("Any next opponent has a walkover."))
    again = [Button(_("Draw again"), DrawEvent(event.id))] if teams and not competition.begun else []
    return Reply(text.lines(said, text.small(*notes)), again, private=not (teams or moved.undrawn))


def substituted(record: Record, competition: Competition, moved: Moved) -> Reply:
    new, old = (text.side(record, side) for side in moved.sides)
    said = _("{new} plays for {old} in {event}.").format(
        new=new, old=old, event=text.escape(competition.event.name)
    )
    return Reply(
        text.lines(said, text.small(text.new_players([record.name(player) for player in moved.created])))
    )

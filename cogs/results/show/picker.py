"""Reporting without spelling: the sides from menus, then the losers' score from buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.action import Action
from bot.club.competitions.actions import NeitherCame, PutOff
from bot.club.night.actions import Done
from bot.club.record import Record
from bot.club.results.actions import Beat, PickScore, PickSides, PickWinners, TypeScore
from bot.club.results.fixtures import goes_on, terms_of
from bot.club.results.terms import Terms, format_now
from bot.club.roster.listing import likeliest_first
from bot.draws.lineup import Lineup
from bot.errors import UserError
from bot.games.names import name_key
from bot.games.player import Player, Who
from bot.games.score import Format
from bot.i18n import _
from bot.replies import text
from bot.replies.questions import span
from bot.replies.reply import MENU_LENGTH, Button, Choice, Field, Form, Menu, Reply
from bot.storage.rows import Fixture

_SCORE_BUTTONS = 20  # four rows; the fifth is for the other ways


def player_menus(
    players: Sequence[Player], hint: str, action: Action, field: str, *, most: int, page: int, turn: Action
) -> list[Menu]:
    """Menus for a club of any size: the likeliest players, and one that turns `turn` to a part of the alphabet."""
    choices = [Choice(player.name, player.id) for player in players]
    if len(choices) <= MENU_LENGTH:
        return [Menu(hint, action, field, choices, most)] if choices else []
    by_name = sorted(choices, key=lambda choice: name_key(choice.label))
    # One menu lists the pages, so in a very large club each page is several menus.
    size = MENU_LENGTH * -(-len(by_name) // (MENU_LENGTH * (MENU_LENGTH - 1)))
    pages = [
        choices[:MENU_LENGTH],
        *(by_name[start : start + size] for start in range(0, len(by_name), size)),
    ]
    shown = pages[min(page, len(pages) - 1)]
    groups = [shown[start : start + MENU_LENGTH] for start in range(0, len(shown), MENU_LENGTH)]
    menus = [
        Menu(text.dotted(hint, span(group) if page else None), action, field, group, most) for group in groups
    ]
    turns = [Choice(span(each) if i else _("Recent players"), i) for i, each in enumerate(pages)]
    return [*menus, Menu(_("Someone else: A to Z"), turn, "page", turns)]


def sides(record: Record, step: PickSides) -> Reply:
    free = [player for player in likeliest_first(record) if player.id not in step.winners + step.losers]
    if not free and not step.winners:
        raise UserError(
            _("Name both sides, then the score. New names become players."),
            "!result Ann Bob vs Chloe Dev 21-15",
        )
    buttons, winners = [], text.escape(record.pair(step.winners))
    if not step.winners:
        asked, hint, most = _("**Who won?** Pick one player, or both partners."), _("The winners"), 2
    elif len(step.winners) == 1 and not step.singles:
        asked, hint, most = _("**{side} won.** With whom?").format(side=winners), _("The partner"), 1
        buttons.append(Button(_("Singles"), replace(step, singles=True, page=0), replaces=True, style="main"))
    else:
        asked, hint = _("**{side} won.** Against whom?").format(side=winners), _("The losers")
        most = len(step.winners) - len(step.losers)
        if step.losers:
            asked = _("**{side} beat {loser}** and whom?").format(
                side=winners, loser=text.escape(record.pair(step.losers))
            )
    if step.winners:
        buttons.append(Button(_("Start again"), PickSides(), replaces=True))
    menus = player_menus(free, hint, replace(step, page=0), "picked", most=most, page=step.page, turn=step)
    return Reply(asked, buttons, private=True, menus=menus)


def _on_court(fixture: Fixture | None) -> str | None:
    return _("Court {court}").format(court=fixture.court) if fixture and fixture.court else None


def winners(record: Record, a: tuple[int, ...], b: tuple[int, ...], fixture: Fixture | None) -> Reply:
    id, starts = (fixture.id, (fixture.start_a, fixture.start_b)) if fixture else (None, (0, 0))
    buttons = [
        Button(record.pair(ours), PickScore(ours, theirs, id), replaces=True, style="main")
        for ours, theirs in ((a, b), (b, a))
    ]
    if fixture and fixture.event not in record.competitions:
        buttons.append(Button(_("No result"), Done(fixture.id), replaces=True))
    elif fixture:
        buttons += [Button(_("Play it later"), PutOff(fixture.id), replaces=True)] if fixture.court else []
        absent = NeitherCame(fixture.event or 0, (Who(a[0]), Who(b[0])), fixture.id)
        buttons.append(Button(_("Neither came"), absent))
    elif len(a) == 2:
        others = ((a[0], b[0]), (a[1], b[1])), ((a[0], b[1]), (a[1], b[0]))
        buttons += [
            Button(record.pair(x), PickScore(x, y), replaces=True)
            for pair in others
            for x, y in (pair, pair[::-1])
        ]
    game = text.dotted(_on_court(fixture), text.versus(record, a, b, *starts))
    asked = _("Who won?")
    if fixture and fixture.best_of > 1:
        asked = _("Who won the next game?") if goes_on(record, fixture.id) else _("Who won the first game?")
    return Reply(text.lines(game, f"**{asked}**"), buttons, private=True)


def _endings(format: Format, start: int, *, handicap: bool, setting: bool) -> list[tuple[int, int]]:
    target, cap = format.target, format.cap
    if setting:
        highs = range(target + 1, (cap or target + _SCORE_BUTTONS) + 1)
        return [(high, low) for high in highs for low in (high - 2, high - 1) if format.finishes(high, low)]
    closest = (
        target - 1 if handicap or not format.setting else target - 2
    )  # a handicap game may have no setting
    return [(target, low) for low in range(closest, start - 1, -1)]


def score(record: Record, step: PickScore, fixture: Fixture | None) -> Reply:
    terms = terms_of(fixture, Lineup(step.winners, step.losers)) if fixture else Terms(format_now(record))
    format, (ours, theirs) = terms.format, terms.starts
    beat, handicap = Beat(step.winners, step.losers, step.fixture), bool(ours or theirs)
    every = _endings(format, theirs, handicap=handicap, setting=step.setting)
    if terms.total:
        every = [(format.target - low, low) for low in range(format.target // 2, -1, -1)]
    endings = every[step.skip : step.skip + _SCORE_BUTTONS]
    # Bare numbers, so that five fit across a phone.
    buttons = [
        Button(
            f"{high}-{low}" if step.setting else str(low), replace(beat, scores=((high, low),)), replaces=True
        )
        for high, low in endings
    ]
    if not step.setting and len(every) > step.skip + _SCORE_BUTTONS:
        fewer = replace(step, skip=step.skip + _SCORE_BUTTONS - 1)
        buttons[-1] = Button(_("Fewer"), fewer, replaces=True, style="main")
    if format.setting and not (step.setting or step.skip):
        buttons.append(Button(_("Setting"), replace(step, setting=True), replaces=True, style="main"))
    back = (
        replace(step, setting=False, skip=0)
        if step.setting or step.skip
        else PickWinners(step.fixture)
        if fixture
        else PickSides()
    )
    if fixture and fixture.event in record.competitions:
        begun = goes_on(record, fixture.id)
        forfeit = replace(beat, ending="retired" if begun else "walkover")
        buttons.append(
            Button(_("Retirement") if begun else _("Walkover"), forfeit, replaces=True, style="main")
        )
    buttons += [
        Button(_("No score"), beat, replaces=True, style="main"),
        Button(_("Type it"), TypeScore(step.winners, step.losers, step.fixture), replaces=True, style="main"),
        Button(_("Back"), back, replaces=True, style="main"),
    ]
    sides = {"a": text.escape(record.pair(step.winners)), "b": text.escape(record.pair(step.losers))}
    asked = (
        _("What was the score?")
        if step.setting
        else _("{target} to what? Tap the losers' score.").format(target=format.target)
    )
    if terms.total:
        asked = _("{total} points in all. Tap the losers' score.").format(total=format.target)
    return Reply(
        text.lines(text.dotted(_on_court(fixture), _("{a} beat {b}").format(**sides)), f"**{asked}**"),
        buttons,
        private=True,
    )


def score_form(record: Record, action: TypeScore) -> Reply:
    title = _("{side} won").format(side=record.pair(action.winners))
    return Reply("", form=Form(title, [Field("score", _("Score, such as 21-17"), length=60)], action))

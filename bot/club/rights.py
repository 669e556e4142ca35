"""Who may do what: one table, of action by role."""

from enum import Flag, auto

from bot.club.action import Action
from bot.club.competitions import actions as competitions
from bot.club.night import actions as night
from bot.club.request import Request
from bot.club.results import actions as results
from bot.club.roster import actions as roster
from bot.club.setup import actions as setup
from bot.club.standings import actions as standings
from bot.errors import UserError
from bot.i18n import _


class Role(Flag):
    ANYONE = auto()
    ORGANISER = auto()  # has Manage Server, or the club's organiser role
    MANAGER = auto()  # has Manage Server
    # These depend on what the action is about, so the code that finds that out says which are held.
    AUTHOR = auto()  # made the change, or reported the game
    PLAYER = auto()  # played in the game, and had claimed that player before it was reported
    OPPONENT = auto()  # the same, on the other side from whoever proposed the result
    OWNER = auto()  # it is their own player or account
    UNCLAIMED = auto()  # the player is nobody's, or new
    HOST = auto()  # runs the event
    STRANDED = auto()  # the game has lost a player


NONE = Role(0)
_STANDING = Role.ANYONE | Role.ORGANISER | Role.MANAGER
_INVOLVED = Role.ORGANISER | Role.AUTHOR | Role.PLAYER | Role.HOST

_ROWS: dict[Role, tuple[type[Action], ...]] = {
    Role.ANYONE: (
        *(results.Report, results.Won, results.Beat, results.ShowGame, results.ListGames),
        *(results.PickSides, results.PickWinners, results.PickScore, results.TypeScore),
        *(standings.ShowTable, standings.ListSeasons, standings.Predict, standings.Handicap, standings.Pair),
        *(standings.ShowPlayer, standings.Why, standings.Chart, standings.HeadToHead, standings.Chemistry),
        *(standings.Compare, standings.Evaluate, standings.ShowWeek),
        *(standings.MyPlace, standings.MyPoints, standings.ReportSeason),
        *(night.StartNight, night.ShowBoard, night.CheckIn, night.CheckOut, night.TapIn, night.OpenDesk),
        *(night.TypeNames, night.SetMentions, night.FillCourts, night.Done, night.ChooseGame, night.MakeWish),
        *(night.ShowSchedule, night.SignUp, night.TapSignUp, night.TypeGuest),
        *(competitions.ShowEvent, competitions.ListMatches, competitions.ListHonours, competitions.PutOff),
        *(competitions.Enter, competitions.TapEnter, competitions.PickPartner),
        *(roster.ListPlayers, setup.Undo, setup.Answer, setup.ShowClub, setup.Export, setup.Help),
    ),
    _INVOLVED: (results.Edit, results.Withdraw, results.Restore, setup.TakeBack, setup.Redo),
    Role.ORGANISER | Role.OPPONENT: (results.Confirm,),
    Role.ORGANISER | Role.OWNER: (roster.Rename, roster.Unlink, roster.Link, roster.Forget),
    Role.ORGANISER | Role.OWNER | Role.UNCLAIMED: (
        roster.SetStatus,
        roster.Alias,
        roster.Tag,
        competitions.Leave,
    ),
    Role.ORGANISER | Role.HOST: (
        night.SetOptions,
        night.HandOver,
        night.Swap,
        night.PutOnNow,
        night.EndNight,
    ),
    Role.ORGANISER | Role.HOST | Role.STRANDED: (night.Redraw,),
    Role.ORGANISER | Role.HOST | Role.OWNER: (night.DropWishes,),
    Role.ORGANISER: (
        *(roster.RemovePlayers, roster.Merge, roster.SetLevel, standings.StartSeason, standings.RemoveSeason),
        *(night.Schedule, night.PlanNight, night.CallOff),
        *(competitions.NewEvent, competitions.SetRules, competitions.OpenRules, competitions.TypeEventName),
        *(competitions.PickRule, competitions.DrawEvent, competitions.SwapEntries, competitions.Substitute),
        *(competitions.Rule, competitions.EndEvent, competitions.CancelEvent),
        *(setup.Import, setup.FoundClub, setup.DeleteClub),
    ),
    Role.MANAGER: (setup.ShowSettings, setup.Configure),
}
RIGHTS = {action: roles for roles, actions in _ROWS.items() for action in actions}


class NotAllowed(UserError):
    """No example helps here."""


def admit(action: type[Action], request: Request) -> None:
    """At the door, for every action: refuses those whom no circumstance would allow."""
    if RIGHTS[action] in _STANDING:
        need(action, request)


def need(action: type[Action], request: Request, held: Role = NONE, refusal: str | None = None) -> None:
    held |= Role.ANYONE | when(request.organiser, Role.ORGANISER) | when(request.manager, Role.MANAGER)
    if not RIGHTS[action] & held:
        if RIGHTS[action] == Role.MANAGER:
            raise NotAllowed(_("Only someone with the Manage Server permission can do that."))
        raise NotAllowed(
            refusal or _("Only an organiser can do that: someone with Manage Server or the organiser role.")
        )


def when(condition: object, role: Role) -> Role:
    return role if condition else NONE

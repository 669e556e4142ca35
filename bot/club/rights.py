"""Who may do what: one table, of action by role."""

from enum import Flag, auto

from bot.club.action import Action
from bot.club.request import Request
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
    RUNNER = auto()  # posted the session as their own, or captains the match
    STRANDED = auto()  # the game has lost a player


NONE = Role(0)
_STANDING = Role.ANYONE | Role.ORGANISER | Role.MANAGER
_INVOLVED = Role.ORGANISER | Role.AUTHOR | Role.PLAYER | Role.HOST

# By name, as buttons know actions, so that the features can import this table and it imports none of them.
_ROWS = {
    Role.ANYONE: """
        Report Won Beat ShowGame ListGames PickSides PickWinners PickScore TypeScore
        ShowTable ListSeasons Predict Handicap Pair ShowPlayer Why Chart HeadToHead Chemistry Compare
        Evaluate ShowWeek MyPlace MyPoints ReportSeason
        StartNight ShowBoard CheckIn CheckOut TapIn OpenDesk TypeNames SetMentions FillCourts Done
        ChooseGame MakeWish SitOut TapSitOut DropGame ShowEvening ChangeGames SetUp
        ShowSchedule ShowSeries ShowSessions ShowSession SignUp TapSignUp TypeGuest Holiday TypePlan
        ShowAttendance PickTeam ListTeamMatches
        ShowEvent ListMatches ListHonours ListHandicaps PutOff Enter TapEnter PickPartner
        ListPlayers
        Undo Answer ShowClub Export Help
    """,
    _INVOLVED: "Edit MakeFriendly Withdraw Restore TakeBack Redo",
    Role.ORGANISER | Role.OPPONENT: "Confirm",
    Role.ORGANISER | Role.OWNER: "Rename Unlink Link Forget",
    Role.ORGANISER | Role.OWNER | Role.UNCLAIMED: "SetStatus Alias Tag Leave",
    Role.ORGANISER | Role.UNCLAIMED: "PickLevel",
    Role.ORGANISER | Role.HOST: "SetOptions HandOver Swap PutOnNow EndNight SetCourts TickPaid",
    Role.ORGANISER | Role.RUNNER: """
        PlanNight CallOff MoveUp ShutSignUp EditTeam PostTeam TypeMatchScore ScoreMatch
    """,
    Role.ORGANISER | Role.HOST | Role.STRANDED: "Redraw ReplacePlayer",
    Role.ORGANISER | Role.HOST | Role.OWNER: "DropWishes",
    Role.ORGANISER: """
        RemovePlayers Merge SetLevel Grade
        StartSeason RemoveSeason
        Schedule DropSchedule
        NewEvent SetRules OpenRules TypeEventName PickRule DrawEvent DrawUngraded SwapEntries Substitute Rule EndEvent
        CancelEvent Decide NeitherCame PartLevel SetHandicap
        Import ChangeReading ImportClub CancelImport
        FoundClub DeleteClub
    """,
    Role.MANAGER: "ShowSettings Configure",
}
RIGHTS = frozendict({name: roles for roles, names in _ROWS.items() for name in names.split()})


class NotAllowed(UserError):
    """No example helps here."""


def admit(action: type[Action], request: Request) -> None:
    """Refuses, before any action runs, those whom no circumstance would allow."""
    if RIGHTS[action.__name__] in _STANDING:
        need(action, request)


def need(action: type[Action], request: Request, held: Role = NONE, refusal: str | None = None) -> None:
    held |= Role.ANYONE | when(request.organiser, Role.ORGANISER) | when(request.manager, Role.MANAGER)
    if not RIGHTS[action.__name__] & held:
        if RIGHTS[action.__name__] == Role.MANAGER:
            raise NotAllowed(_("Only someone with the Manage Server permission can do that."))
        raise NotAllowed(
            refusal or _("Only an organiser can do that: someone with Manage Server or the organiser role.")
        )


def when(condition: object, role: Role) -> Role:
    return role if condition else NONE

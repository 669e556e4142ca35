"""The table of rights, and that every row of it holds."""

import pytest

from bot.club.action import ACTIONS
from bot.club.rights import RIGHTS, Role
from tests import reference


async def test_every_action_is_in_the_table_and_has_a_handler(hall):
    commands = hall.chat.bot.commands
    assert set(RIGHTS) == set(ACTIONS)
    assert set(ACTIONS.values()) - set(commands.handlers) - set(commands.readers) == {ACTIONS["Answer"]}


GUARDED = {
    "Edit": "!edit 1 21-3",
    "MakeFriendly": "!edit 1 friendly",
    "Withdraw": "!undo 1",
    "Restore": "!restore 2",
    "Confirm": "!confirm 3",
    "Rename": "!player rename Ann Evie",
    "Unlink": "!player unlink Ann",
    "Link": "!player link Bob {ann}",
    "Forget": "!forget {ann}",
    "SetStatus": "!player retire Bob",
    "Alias": "!player alias Ann Evie",
    "Tag": "!player tag Ann f",
    "SetOptions": "!night set 3",
    "HandOver": "!night host me",
    "Swap": "!night swap Ann Emma",
    "EndNight": "!night end",
    "Redraw": "!night redraw 1",
    "SetCourts": "!court 1 closed",
    "DropWishes": "!night clear",
    "Leave": "!event withdraw Ann",
}
SESSION_LINES = {
    "PlanNight": "!night on Saturday max 8",
    "CallOff": "!night cancel Saturday",
    "ScoreMatch": "!team firsts 6-3",
}
SESSION_BUTTONS = {"ShutSignUp": "Close the sign-up", "PostTeam": "Post the team", "TypeMatchScore": "Score"}
SESSION_MENUS = {"MoveUp": "Chloe", "EditTeam": "Ann"}


async def test_a_bystander_is_refused_every_guarded_action(hall):
    ann, eve = hall.member("Ann"), hall.member("Eve")
    await hall.report("Ann Bob 21-1", "Ann Bob 21-2")
    report = hall.last[0]
    await hall.say("!player link Ann", ann)
    await hall.say("!undo 2")
    await hall.say("!config confirm on")
    setting = hall.last[0]
    await hall.report("Ann Bob 21-4")
    for line in "!night start 1", "!in Ann Bob Chloe Dev", "!next", "!in Emma", "!court 1 Emma Ann":
        await hall.say(line)
    chosen = hall.last[0]
    for line in "!event new Cup knockout singles", "!event enter Ann Bob", "!player tag Bob m":
        await hall.say(line)
    await hall.say("!undo")
    undone, revision = hall.last[0], (await hall.record()).club.revision
    standing = {
        command.examples[0]
        for _title, found in reference.cogs()
        for command, roles in found
        if roles in (Role.ORGANISER, Role.MANAGER)
    }
    for line in *GUARDED.values(), *standing:
        assert (await hall.say(line.format(ann=ann.mention), eve)).startswith("Only "), line
    for label, posted in ("Undo", report), ("Undo", setting), ("Restore", undone), ("On now", chosen):
        assert (await hall.press(label, eve, on=posted)).startswith("Only "), label
    assert (await hall.record()).club.revision == revision
    relational = {
        action for action, roles in RIGHTS.items() if roles not in (Role.ANYONE, Role.ORGANISER, Role.MANAGER)
    }
    sessions = {*SESSION_LINES, *SESSION_BUTTONS, *SESSION_MENUS}
    tapped = "TakeBack", "Redo", "PutOnNow", "ReplacePlayer", "PickLevel", "TickPaid"
    assert relational == {*GUARDED, *sessions, *tapped}


async def test_a_bystander_is_refused_every_guarded_action_of_a_session(hall):
    eve, shown = hall.member("Eve"), {}
    await hall.say("!player add Ann, Bob, Chloe")
    await hall.say("!player tag Ann Bob firsts")
    await hall.say("!night on today 19:30 for firsts vs Rovers 1 pair")
    await hall.say("!in Ann Bob Chloe Rovers")
    await hall.say("!team firsts today")
    shown["PostTeam"] = shown["EditTeam"] = await hall.keep(hall.last[0])
    await hall.press("Post the team")
    shown["TypeMatchScore"] = await hall.keep(
        next(posted for posted in hall.last if "Team sheet" in posted.text)
    )
    await hall.say("!night on Saturday 10:00 courts 1 max 2")
    await hall.say("!in Ann Bob Chloe Saturday")
    await hall.press("More")
    shown["MoveUp"] = shown["ShutSignUp"] = await hall.keep(hall.last[0])
    await hall.restart(hours=1)
    revision = (await hall.record()).club.revision
    for line in SESSION_LINES.values():
        assert (await hall.say(line, eve)).startswith("Only "), line
    for action, label in SESSION_BUTTONS.items():
        assert (await hall.press(label, eve, on=shown[action]())).startswith("Only "), action
    for action, label in SESSION_MENUS.items():
        assert (await hall.pick(label, member=eve, on=shown[action]())).startswith("Only "), action
    assert (await hall.record()).club.revision == revision


@pytest.mark.parametrize(("line", "allowed"), [("!config minimum 9", False), ("!season new Spring", True)])
async def test_an_organiser_without_manage_server_cannot_undo_a_setting(hall, line, allowed):
    role = hall.chat.guild.create_role("Captains")
    await hall.say(f"!config organisers {role.mention}")
    await hall.say(line)
    assert (await hall.press("Undo", hall.member("Cap", roles=[role]))).startswith("Undid") == allowed

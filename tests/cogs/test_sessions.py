"""Several sessions a day, and how they reach people. The hall opens on Friday 8 January 2027 at 19:00."""

from datetime import UTC, datetime

import pytest

from bot.club.sessions import signups

JUNIORS = '!night every Thu 18:00-19:30 "Juniors" courts 2 max 12 for junior'


def at(day, hour, minute=0, month=1):
    return datetime(2027, month, day, hour, minute, tzinfo=UTC)


async def linked(hall, *names):
    members = [hall.member(name) for name in names]
    await hall.say(f"!player add {', '.join(names)}")
    for name, member in zip(names, members, strict=True):
        await hall.say(f"!player link {name} {member.mention}")
    return members


async def planned(hall):
    record = await hall.record()
    return [f"{signups.start_of(record.settings, n.event):%a %H:%M}" for n in signups.planned(record)]


async def test_a_day_holds_several_sessions(hall):
    await hall.say("!night every Tue Thu 19:30 courts 4")
    said = await hall.say("!night every Thu 18:00 courts 4 max 12")
    assert "Thursday 18:00 · 4 courts · 12 places\nThursday 19:30 · 4 courts" in said
    assert "Also that day: Tue 12 Jan 19:30" in await hall.say("!night on 12 Jan 18:00 courts 1")
    await hall.restart(at(11, 20))
    assert await planned(hall) == ["Tue 18:00", "Tue 19:30", "Thu 18:00", "Thu 19:30"]
    for line in "every Thu max 8", "on Thu max 8", "cancel Thu", "every Thu off":
        assert "Which session?" in await hall.say(f"!night {line}")
    assert "Thursday 18:00" not in await hall.press("Thursday 18:00")
    await hall.say("!night every Thu 20:00")
    assert await planned(hall) == ["Tue 18:00", "Tue 19:30", "Thu 18:00", "Thu 20:00"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (JUNIORS[7:], "Thursday 18:00-19:30 · Juniors · 2 courts · 12 places · for junior"),
        (
            "every thu 6-7:30pm “Sun Club” at St Mary's Hall 2 courts",
            "18:00-19:30 · Sun Club · St Mary's Hall · 2",
        ),
        (
            'on Sat at 7pm to 9pm at "Court 5 Lane" courts 2 for juniors',
            "19:00-21:00\nCourt 5 Lane · 2 courts · for",
        ),
        ("on Sat 10:00 courts 2 until 12:00", "10:00-12:00\n2 courts"),
        ("on Sat 22:00-00:30 courts 2-3", "22:00-00:30\nCourts 2, 3"),
        (
            "every 木曜 18時〜19時半 「ジュニア」 2面 場所 第二体育館 対象 junior",
            "18:00-19:30 · ジュニア · 第二体育館 · 2",
        ),
        ("on Sat 19:00 junior vs Oak Hill", "junior vs Oak Hill, Sat 9 Jan 19:00"),
        ("need a fourth on Sunday 10am", "Need a fourth, Sun 10 Jan 10:00\n4 places"),
        ("on Sat 19:00-18:00 courts 2", "ends after it starts"),
        ("on Sat 19:00 courts 2 for seniors", "Nobody has the tag seniors"),
        ("on Sat 19:00 courts 2 Juniors", "is not an option"),
        ("every Sat 19:00 for junior vs Riverside", "single date"),
    ],
)
async def test_details_as_people_type_them(hall, line, said):
    await hall.say("!player add Kit")
    await hall.say("!player tag Kit junior")
    assert said in await hall.say(f"!night {line}")


async def test_a_name_says_which_session(hall):
    kit, ann = await linked(hall, "Kit", "Ann")
    await hall.say("!player tag Kit junior")
    await hall.say(JUNIORS)
    await hall.say("!night every Thu 19:30 courts 4")
    await hall.say("!night on Tue 19:30 courts 4")
    assert "no such regular night" in await hall.say("!night on Tue Juniors max 8")
    await hall.say("!night cancel Tue")
    assert "not out yet" in await hall.say("!in juniors", kit)
    await hall.restart(at(12, 9))
    assert "Coming on Thu 14 Jan 19:30: Ann" in await hall.say("!in Thu", ann)
    assert "Which night?" in await hall.say("!in", kit)
    assert "Coming on Thu 14 Jan 18:00 Juniors: Kit" in await hall.say("!in juniors", kit)
    assert "18:30-19:30 · Juniors" in await hall.say("!night every Juniors 18:30")
    assert "Juniors, Thu 14 Jan 18:30\n" in await hall.say("!night on Thu Juniors no end")
    assert "18:30 Juniors is called off" in await hall.say("!night cancel juniors")


async def test_a_night_in_the_morning_leaves_the_evening_alone(hall):
    await hall.say("!night on Sat 19:00 courts 3")
    await hall.restart(at(9, 9))
    assert "closed" not in await hall.say("!night start 1")
    assert await planned(hall) == ["Sat 19:00"]
    await hall.restart(at(9, 19))
    assert (await hall.record()).tonight.event.courts == 3


async def test_a_new_time_zone_keeps_the_clock_time(hall):
    await hall.say("!night every Sat 19:30 courts 2")
    await hall.say("!in Ann")
    await hall.say("!config timezone Asia/Tokyo")
    assert await planned(hall) == ["Sat 19:30"]
    await hall.say("!undo")
    assert (await hall.record()).stored_events.events[0].starts == at(9, 19, 30).timestamp() * 1e6
    await hall.say("!config timezone Asia/Tokyo")
    assert "not here yet: Ann" in await hall.restart(at(9, 10, 30))
    await hall.say("!night end")
    await hall.restart(at(9, 19, 31))
    assert not (await hall.record()).events


async def test_a_new_time_and_a_cancellation_are_told(hall):
    ann, bob, _chloe = await linked(hall, "Ann", "Bob", "Chloe")
    await hall.say("!night on 14 Jan 19:30 courts 2")
    await hall.press("Coming", ann)
    await hall.press("Can't", bob)
    assert "changed" not in await hall.say("!night on 14 Jan max 8")
    assert f"{ann.mention}: the plan has changed. It is now Club night, Thu 14 Jan 20:00" in await hall.say(
        "!night on 14 Jan 20:00"
    )
    said = await hall.say("!night cancel 14 Jan")
    assert f"{ann.mention}: Thu 14 Jan 20:00 is called off" in said
    assert "Coming (1): Ann\nCan't (1): Bob\nCalled off." in said
    assert await hall.restart(hours=1) == ""
    assert "Coming (1): Ann" in await hall.say("!undo")


async def test_night_shows_the_sign_ups_again(hall):
    [bob] = await linked(hall, "Bob")
    await hall.say("!night on Sat 10:00 courts 2")
    await hall.say("!in Ann")
    assert "Coming (1): Ann" in await hall.say("!night") and "Coming" in hall.buttons
    await hall.say("!night on Sun 10:00 courts 2")
    said = await hall.say("!night")
    assert "1 Club night, Sat 9 Jan 10:00\n2 courts\nComing (1): Ann\n2 Club night, Sun" in said
    assert "Coming on Sun 10 Jan 10:00: Bob" in await hall.press("Coming 2", bob)


async def test_one_can_cry_off_once_the_night_is_open(hall):
    ann, bob, chloe = await linked(hall, "Ann", "Bob", "Chloe")
    await hall.say("!night on Sat 10:00 courts 2 max 2")
    for member in ann, bob, chloe:
        await hall.say("!in", member)
    assert "Coming (2): Ann, Bob\nWaiting (1): Chloe\nThe sign-up is closed" in await hall.restart(at(9, 10))
    said = await hall.press("Can't", ann)
    assert "Not coming on Sat 9 Jan 10:00: Ann" in said and f"{chloe.mention}: a place has come free" in said
    assert "Not coming" in await hall.say("!out", bob)


async def test_an_answer_is_its_owners(hall):
    ann, bob, chloe = await linked(hall, "Ann", "Bob", "Chloe")
    await hall.say("!night on Sat 10:00 courts 2 max 2")
    for member in ann, bob, chloe:
        await hall.say("!in", member)
    for line in "!out Ann", "!out Ann until 1 Feb":
        assert "Only Ann" in await hall.say(line, chloe)
    assert "Coming (2): Bob, Chloe" in await hall.say("!out Ann")


async def test_a_lower_limit_asks_who_waits(hall):
    [ann] = await linked(hall, "Ann")
    await hall.say("!night on Sat 10:00 courts 2 max 8")
    await hall.say("!in Ann Bob Chloe Dev Emma Felix")
    assert "Who waits?" in await hall.say("!night on Sat max 4")
    assert hall.buttons[0] == "The last to answer: Emma, Felix"
    await hall.press("Ann")
    said = await hall.press("The last to answer: Felix")
    assert "Coming (4): Bob, Chloe, Dev, Emma\nWaiting (2): Ann, Felix" in said
    assert f"{ann.mention}, Felix: Sat 9 Jan 10:00 has fewer places" in said
    assert "8 places\nComing (6)" in await hall.say("!undo")


async def test_a_guests_host_is_asked_and_told(hall):
    ann, bob = await linked(hall, "Ann", "Bob")
    await hall.say("!night on Sat 10:00 courts 2 max 2")
    await hall.press("Coming", ann)
    await hall.press("+Guest", ann, typed="Zed")
    await hall.press("+Guest", bob, typed="Yan")
    assert "Only Ann" in await hall.say("!out Zed", bob)
    assert "your guest: Zed?" in await hall.say("!out", ann)
    said = await hall.press("Not coming either", ann)
    assert (
        "Can't (2): Ann, Zed" in said
        and f"{bob.mention}, Yan: a place has come free, so Yan can come" in said
    )


async def test_one_reminder_for_those_who_have_not_answered(hall):
    ann, bob, chloe, dev, kit = await linked(hall, "Ann", "Bob", "Chloe", "Dev", "Kit")
    await hall.say("!player tag Kit junior")
    await hall.say('!night on 14 Jan 18:00 "Juniors" courts 2 for junior')
    await hall.say("!night on 14 Jan 19:30 courts 4")
    await hall.say("!in Thu", ann)
    await hall.say("!night mentions off", bob)
    assert "Away (1): Chloe" in await hall.say("!out until 1 Feb", chloe)
    assert "Can you" not in await hall.restart(at(13, 17, 59))
    assert (
        await hall.wait(minutes=2)
        == f"Can you make Thu 14 Jan 18:00 Juniors? {kit.mention}\n!night mentions off stops reminders."
    )
    assert f"19:30? {dev.mention}, {kit.mention}\n" in await hall.restart(at(13, 23))
    await hall.restart(hours=1)
    assert sum("Can you" in message.content for message in hall.chat.channel.history()) == 2
    await hall.say("!night cancel 14 Jan 19:30")
    assert "19:30?" not in await hall.say("!undo") + await hall.restart(hours=1)
    for member, shown in (None, True), (ann, False):
        await hall.say("!night")
        assert ("No answer (3): Bob, Dev, Kit" in await hall.pick("Thu 14 Jan 19:30", member=member)) == shown


async def test_no_reminder_when_it_is_too_late(hall):
    await linked(hall, "Ann")
    await hall.say("!night on 14 Jan 19:30 courts 4")
    assert await hall.restart(at(14, 17, 31)) == ""


async def test_a_holiday_gives_up_places_until_it_ends(hall):
    [ann] = await linked(hall, "Ann")
    for day in "Sat", "Sun", "Mon":
        await hall.say(f"!night on {day} 10:00 courts 2")
        await hall.say(f"!in {day}", ann)
    assert "Give the last day" in await hall.say("!out until Feb", ann)
    said = await hall.say("!out until 10 Jan", ann)
    assert "including Sun 10 Jan" in said and said.count("Can't (1): Ann") == 2
    assert (await hall.say("!undo", ann)).count("Coming (1): Ann") == 2
    await hall.say("!out 2月1日まで", ann)
    await hall.say("!forget Ann")
    await hall.press("Forget")
    assert [player.away for player in (await hall.record()).roster.stored.values()] == [None]


async def test_moving_up_and_closing_early(hall):
    [ann] = await linked(hall, "Ann")
    await hall.say("!night on Sat 10:00 courts 2 max 2")
    await hall.say("!in Bob Chloe Dev Emma")
    await hall.press("More")
    assert "3 places\nComing (3): Bob, Chloe, Emma\nWaiting (1): Dev" in await hall.pick(
        "Emma", menu="Move up"
    )
    assert "2 places\nComing (2): Bob, Chloe\nWaiting (2): Dev, Emma" in await hall.say("!undo")
    await hall.press("More")
    await hall.press("Close the sign-up")
    assert "closed" in await hall.say("!in", ann)
    assert "Not coming" in await hall.say("!out Bob", ann)


async def test_menus_change_one_date_or_the_series(hall):
    await hall.say("!night every")
    assert "Thursday 19:30-22:00" in await hall.press("Plan one", typed="every Thu 19:30-22:00 courts 4")
    for date, button, typed in ("Thu 21 Jan", "Call off", None), ("Thu 28 Jan", "Change this date", "20:00"):
        await hall.say("!night every")
        await hall.pick("Thursday", menu="Change a regular")
        await hall.pick(date, menu="Change or call off")
        assert date in await hall.press(button, typed=typed)
    await hall.say("!night every")
    await hall.pick("Thursday", menu="Change a regular")
    assert "Thursday 19:30-22:00 · 4 courts · 20 places" in await hall.press(
        "Change every week", typed="max 20"
    )
    await hall.restart(at(20, 9))
    assert await planned(hall) == ["Thu 20:00"]


async def test_a_members_own_session_never_takes_over(hall):
    ann, bob = await linked(hall, "Ann", "Bob")
    await hall.say("!night on Sun 10:00 courts 4")
    assert "Only an organiser" in await hall.say("!night on Sun max 4", ann)
    said = await hall.say("!night on Sunday 10:00 need a fourth", ann)
    assert f"Need a fourth, Sun 10 Jan 10:00\n4 places · Posted by {ann.mention}\nComing (1): Ann" in said
    assert "Coming on Sun 10 Jan 10:00: Bob" in await hall.say("!in", bob)
    assert "from 2 to 8" in await hall.say("!night on Sat 10:00 max 20", ann)
    await hall.say("!night on Sat 10:00", ann)
    assert "2 sessions of their own" in await hall.say("!night on Mon 10:00", ann)
    assert "Only an organiser" in await hall.say("!night cancel Sat", bob)
    assert "how many courts" in await hall.say("!night on Sat 11:00")
    assert "Sun 10 Jan 10:00 is called off" in await hall.say("!night cancel")
    await hall.say("!undo")
    await hall.restart(at(9, 10, 1))
    assert not (await hall.record()).tonight
    await hall.restart(at(10, 10, 1))
    assert (await hall.record()).tonight.event.courts == 4


@pytest.mark.parametrize("reported", [True, False])
async def test_one_session_follows_another(hall, reported):
    await hall.say('!night on Sat 18:00-19:30 "Juniors" courts 1')
    await hall.say("!night on Sat 19:30 courts 4")
    await hall.restart(at(9, 19, 20))
    await hall.say("!court 1 Kit Lee vs Max Ned")
    await hall.restart(at(9, 19, 31))
    assert "Coming on Sat 9 Jan 19:30: Ann" in await hall.say("!in Ann")
    said = await (hall.say("!won Kit 21-10") if reported else hall.restart(at(9, 19, 41)))
    assert "not here yet: Ann" in said and (await hall.record()).tonight.event.courts == 4


async def test_no_two_features_share_a_kind_of_post(hall):
    """Each would take the other's posts down."""
    kinds = [*each.kinds for each in hall.chat.bot.keeper.declared]
    assert len(kinds) == len(set(kinds))


async def test_what_was_typed_while_the_bot_was_down_still_reaches_people(hall):
    [ann] = await linked(hall, "Ann")
    await hall.say("!night on 14 Jan 19:30 courts 2")
    said = await hall.while_down((ann, "!in Thu"), "!night cancel Thu", hours=20)
    assert said.count(f"{ann.mention}: Thu 14 Jan 19:30 is called off") == 1

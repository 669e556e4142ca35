from datetime import UTC, datetime, timedelta

import pytest

from bot.storage import posts

TUESDAY = datetime(2027, 1, 12, 19, 30, tzinfo=UTC)
MINUTE, AHEAD = timedelta(minutes=1), timedelta(3)
TITLE = "Club night, Tue 12 Jan 19:30\n"


async def test_a_regular_night_is_posted_once_ahead_and_opens_on_time(hall):
    ann = hall.member("Ann")
    assert "Tuesday 19:30 · 4 courts · 24 places\nThursday" in await hall.say(
        "!night every Tue Thu 19:30 courts 4 max 24"
    )
    assert await hall.restart(TUESDAY - AHEAD - MINUTE) == ""
    assert await hall.wait(minutes=2) == TITLE + "4 courts · 24 places"
    assert await hall.restart(hours=1) == ""
    assert "Coming (1): Ann" in await hall.press("Coming", ann)
    assert "Coming (2): Ann, Zed (guest)" in await hall.press("+Guest", ann, typed="Zed")
    assert "Thu 14 Jan" in await hall.restart(TUESDAY - MINUTE)
    opened = await hall.wait(minutes=2)
    assert "Court 4 free\nSigned up, not here yet: Ann, Zed" in opened and "The sign-up is closed" in opened
    await hall.press("Desk")
    assert "2 players in" in await hall.pick("Ann", "Zed", menu="Check in")
    await hall.say("!night end", ann)
    listed = await hall.say("!players")
    assert (
        "Ann\nlinked · no games · 1 night" in listed
        and "Zed · guest\nnot linked · no games · 1 visit" in listed
    )


async def test_the_first_who_waits_moves_up_and_is_mentioned(hall):
    members = ann, bob, chloe, _dev = [hall.member(name) for name in ("Ann", "Bob", "Chloe", "Dev")]
    await hall.say("!night on 12 Jan 7:30pm 1 court max 2")
    for member in members:
        said = await hall.press("Coming", member)
    assert "On the waiting list: Dev" in said and "Coming (2): Ann, Bob\nWaiting (2): Chloe, Dev" in said
    said = await hall.press("Can't", ann)
    assert (
        f"{chloe.mention}: a place has come free" in said
        and "Coming (2): Bob, Chloe\nWaiting (1): Dev" in said
    )
    assert await hall.restart(minutes=10) == ""
    assert "gone to someone else" in await hall.say("!undo", ann)
    assert "Waiting (2): Dev, Ann" in await hall.say("!in", ann)
    await hall.say("!out", bob)
    assert "Coming (2): Bob, Chloe\nWaiting (2): Dev, Ann" in await hall.say("!undo", bob)


async def test_a_date_can_be_called_off_before_or_after_its_post(hall):
    await hall.say("!night every Tue 19:30 courts 4")
    assert "Tue 12 Jan 19:30 is called off" in await hall.say("!night cancel 12 Jan")
    assert await hall.restart(TUESDAY - MINUTE) + await hall.wait(minutes=2) == ""
    assert "Tue 19 Jan" in await hall.restart(TUESDAY + timedelta(5))
    old = await hall.keep(hall.last[0])
    assert "Called off." in await hall.say("!night cancel")
    assert "closed" in await hall.press("Coming", on=old())
    assert "no regular nights" in await hall.say("!night every off")
    assert await hall.restart(TUESDAY + timedelta(13)) == ""


async def test_a_crash_after_posting_gives_no_second_sign_up(hall, monkeypatch):
    hall.expects_failure, save = True, posts.save

    async def crash(db, post):
        assert not post.sent
        await save(db, post)

    await hall.say("!night every Tue 19:30 courts 4")
    with monkeypatch.context() as patch:
        patch.setattr(posts, "save", crash)
        assert TITLE in await hall.restart(TUESDAY - AHEAD)
    await hall.restart(hours=3)
    assert sum("12 Jan" in message.content for message in hall.chat.channel.history()) == 1
    assert "Coming (1)" in await hall.press("Coming")


@pytest.mark.parametrize("sunday", [datetime(2027, 3, 28, tzinfo=UTC), datetime(2027, 10, 31, tzinfo=UTC)])
async def test_one_sign_up_and_one_night_when_the_clocks_change(hall, sunday):
    await hall.restart(sunday - timedelta(4))
    await hall.say("!config timezone Europe/London")
    heard = await hall.say("!night every Sunday 01:30 courts 2")
    for start in sunday - AHEAD, sunday:
        for step in range(5):
            heard += await hall.restart(start + 40 * step * MINUTE)
    assert sum("30**\n2 courts" in message.content for message in hall.chat.channel.history()) == 1
    assert heard.count("The sign-up is closed") == 1


async def test_starting_early_opens_the_planned_night(hall):
    await hall.say("!night on today 20:00 courts 3 handicaps")
    await hall.say("!in Ann")
    board = await hall.say("!night start")
    assert "Court 3 free\nSigned up, not here yet: Ann" in board and "head starts" in board


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "every tuesdays and thursdays at 7:30 pm, 4 courts, 24 places",
            "Thursday 19:30 · 4 courts · 24 places",
        ),
        ("every 毎週火曜・木曜 19時半 4面 定員24", "Thursday 19:30 · 4 courts · 24 places"),
        ("every 2027-02-06 10:00 courts 2", "Sat 6 Feb 10:00"),
        ("on feb 6 10am 2 courts", "Sat 6 Feb 10:00"),
        ("on tomorrow 10.00 2", "Sat 9 Jan 10:00"),
        ("every Tue 19:30", "how many courts"),
        ("every Tue courts 4", "the days and the time"),
        ("every Tue 25:30 courts 4", "not a time"),
        ("on 2026-12-01 10:00 courts 2", "has passed"),
        ("every Tue 19:30 courts 4 max 500", "from 2 to 100"),
        ("cancel Monday", "No night is planned"),
    ],
)
async def test_plans_as_people_type_them(hall, line, said):
    assert said in await hall.say(f"!night {line}")

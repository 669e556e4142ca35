from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.storage import posts
from tests.hall import THREE_GAMES

POST = "Weekly standings"
MONDAY = datetime(2027, 1, 11, 9, tzinfo=UTC)
TOKYO_MONDAY = datetime(2027, 1, 11, 8, tzinfo=ZoneInfo("Asia/Tokyo"))
MINUTE = timedelta(minutes=1)


async def test_it_posts_on_monday_where_the_latest_report_was_and_skips_empty_weeks(hall):
    await hall.report(*THREE_GAMES[:2])
    scores = hall.chat.guild.create_text_channel("scores")
    await hall.say(f"!result {THREE_GAMES[2]}", channel=scores)
    assert await hall.restart(MONDAY - MINUTE) == ""
    assert "1 A +5.0" in await hall.wait(minutes=2)
    assert [(posted.channel, list(posted.files)) for posted in hall.last] == [(scores.id, ["week.png"])]
    assert await hall.restart(MONDAY + timedelta(days=7, hours=1)) == ""


@pytest.mark.parametrize("back_at", [-1, 1, 60])
async def test_one_post_across_restarts_and_downtime(hall, back_at):
    await hall.say("!config timezone tokyo")
    assert "Monday 08:00" in await hall.say("!config weekly mon 8am")
    await hall.report("AB CD 21-15")
    heard = await hall.restart(TOKYO_MONDAY - 10 * MINUTE)
    heard += await hall.restart(TOKYO_MONDAY + back_at * MINUTE) + await hall.wait(minutes=2)
    await hall.report("AC BD 21-5")
    heard += await hall.restart(minutes=1) + await hall.wait(minutes=2)
    assert heard.count(POST) == 1


@pytest.mark.parametrize("sunday", [datetime(2027, 3, 28, tzinfo=UTC), datetime(2027, 10, 31, tzinfo=UTC)])
async def test_one_post_when_the_clocks_change(hall, sunday):
    await hall.restart(sunday - timedelta(hours=5))
    await hall.say("!config timezone Europe/London")
    await hall.say("!config weekly Sunday 01:30")
    await hall.report("AB CD 21-15")
    heard = ""
    for step in range(7):
        heard += await hall.restart(sunday + 31 * step * MINUTE)
        await hall.report(f"AB CD 21-{step}")
    assert heard.count(POST) == 1


async def test_moving_the_day_gives_no_second_post_that_week(hall):
    await hall.report("AB CD 21-15")
    assert POST in await hall.restart(MONDAY)
    await hall.report("AC BD 21-5")
    await hall.say("!config weekly Tuesday")
    assert await hall.restart(MONDAY + timedelta(1)) == ""
    assert POST in await hall.restart(MONDAY + timedelta(8))


async def test_off_means_off(hall):
    await hall.report("AB CD 21-15")
    await hall.say("!config weekly off")
    assert await hall.restart(MONDAY + MINUTE) == ""


async def test_a_crash_after_posting_gives_no_second_post(hall, monkeypatch):
    hall.expects_failure, save = True, posts.save

    async def crash(db, post):
        assert not post.sent
        await save(db, post)

    await hall.report("AB CD 21-15")
    with monkeypatch.context() as patch:
        patch.setattr(posts, "save", crash)
        assert POST in await hall.restart(MONDAY + MINUTE)
    assert await hall.restart(hours=3) == ""


async def test_one_clubs_deleted_channel_stops_no_other(hall):
    hall.expects_failure = True
    doomed = hall.chat.guild.create_text_channel("doomed")
    await hall.say("!result AB CD 21-15", channel=doomed)
    other, channel = await hall.other_server()
    await hall.say("!result EF GH 21-15", other, channel)
    hall.env.backend.delete_channel(doomed.id)
    assert POST in await hall.restart(MONDAY + MINUTE)
    assert [posted.channel for posted in hall.last] == [channel.id]


async def test_the_newsletter_tells_the_weeks_story(hall):
    await hall.say("!config method classic")
    await hall.report(
        *(f"{game} 2026-12-20" for game in THREE_GAMES), "BD AC 21-1", "D Zed 21-19", "B Gus 21-19"
    )
    await hall.say("!player guest Gus")
    news = await hall.say("!weekly")
    # AC against BD now averages (16 - 20) / 2, so 4.5 points move from each of A and C to B and D.
    assert "Biggest upset: B & D beat A & C 21-1" in news
    assert "Most active: B, D (2 games)" in news and "Welcome: Zed" in news and "Gus" not in news
    assert "Most improved: " in news and "↑2" in news


async def test_nobody_rises_because_another_has_left_the_table(hall):
    await hall.report(*(f"{game} 2026-12-20" for game in THREE_GAMES), "AB CD 21-15")
    await hall.say("!player retire A")
    assert "↑" not in await hall.say("!weekly")


async def test_a_backup_goes_out_once_a_week_in_which_something_changed(hall):
    vault = hall.chat.guild.create_text_channel("vault")
    await hall.say("!config weekly off")
    await hall.report("AB CD 21-15")
    assert await hall.wait(minutes=1) == ""
    await hall.say("!config backup #vault")
    assert "Weekly backup" in await hall.wait(minutes=1) and hall.last[0].channel == vault.id
    await hall.report("AC BD 21-5")
    assert await hall.restart(days=6) + await hall.wait(minutes=1) == ""
    assert "Weekly backup" in await hall.restart(days=1, minutes=1)
    [backup] = hall.last[0].files.values()
    assert await hall.restart(days=15) + await hall.wait(minutes=1) == ""
    owner, channel = await hall.other_server()
    await hall.say("!import", owner, channel, files=[("club.xlsx", backup)])
    await hall.press("Import the club", owner)
    assert await hall.points(member=owner, channel=channel) == await hall.points()
    assert "Weekly backup: off" in await hall.say("!config", owner, channel)

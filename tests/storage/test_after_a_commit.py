"""What is said and marked once something is stored. These need a patch or a clock, so they use the chat."""

from datetime import timedelta

from bot.storage import inbox, news
from bot.storage.database import StorageError
from cogs.results.show import reports
from tests.hall import FRIDAY


async def test_a_failure_after_the_commit_is_not_called_a_loss(hall, monkeypatch):
    def fail(*arguments):
        raise StorageError("The disk failed or is full, so nothing was saved.")

    await hall.report("AB CD 21-15")
    with monkeypatch.context() as patch:
        patch.setattr(news, "since", fail)
        assert "nothing was saved" in await hall.say("!result AC BD 21-4")
    with monkeypatch.context() as patch:
        patch.setattr(reports, "recorded", fail)
        assert "That was saved" in await hall.say("!result AC BD 21-5")
    assert len(await hall.export()) == 2


async def test_a_laptops_sleep_does_not_count_as_heard(hall):
    async def heard_after(*minutes):
        for minute in minutes:
            await hall.chat.bot.catching_up.tick(FRIDAY + timedelta(minutes=minute))
        async with hall.chat.bot.database.reading() as db:
            [(_channel, _server, heard)] = await inbox.channels(db)
        return round((heard - FRIDAY.timestamp()) / 60)

    await hall.report("AB CD 21-15")
    assert await heard_after(*range(0, 25, 4)) == 14
    assert await heard_after(500, 504, 508) == 14
    assert await heard_after(512) == 502

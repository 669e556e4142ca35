import pytest

from bot.errors import UserError


async def test_config_needs_manage_server_in_both_forms(hall):
    bob = hall.member("Bob")
    for line in "!config", "!config minimum 9", "!CONFIG weekly off":
        assert "Manage Server" in await hall.say(line, bob)
    with pytest.raises(UserError):  # Discord hides it from him
        await hall.say("/config minimum 9", bob)
    assert "Minimum: 3 games" in await hall.say("/config")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("format 15", "games to 15, won by two, capped at 21"),
        ("format pickleball", "games to 11, won by two"),
        ("format 10 no setting", "games to 10, no setting"),
        ("format 0", "from 2 to 98"),
        ("timezone new york", "America/New_York"),
        ("timezone 東京", "Asia/Tokyo"),
        ("timezone utc+9", "Etc/GMT-9"),
        ("weekly 毎週火曜日午後8時半", "Tuesday 20:30"),
        ("timezone Mars", "do not know the time zone"),
        ("weekly Fridays at 6:30 pm", "Friday 18:30"),
        ("weekly 金曜 18時", "Friday 18:00"),
        ("weekly 25:00", "not a time"),
        ("weekly <#5>", "cannot post in that channel"),
        ("method elo", "Only adaptive and classic"),
        ("colour red", "no such setting"),
    ],
)
async def test_values_as_people_type_them(hall, typed, shown):
    assert shown in await hall.say(f"!config {typed}")


async def test_a_new_server_is_greeted_in_three_lines(hall):
    for _again in range(2):
        await hall.chat.bot.on_guild_join(hall.chat.bot.get_guild(hall.chat.guild.id))
    greeting = hall.news()
    assert "/result" in greeting and len(greeting.splitlines()) == 3


async def test_names_complete(hall):
    await hall.report('Ann Anton vs "Mei Lin" Bob 21-15')

    async def offered(typed):
        return [
            choice["value"]
            for choice in await hall.chat.you.autocomplete(hall.chat.channel, "result", "game", typed)
        ]

    assert await offered("an") == ["Ann", "Anton"]
    assert await offered("Ann vs mei l") == ["Ann vs Mei Lin"]
    assert await offered("Ann Bob 21-15") == ["Ann Bob 21-15"]

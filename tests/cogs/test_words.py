"""In a command that changes something, every word is used, asked about or refused."""

import pytest

from bot.club.sessions import signups

THURSDAY, SATURDAY = "Thu 14 Jan 19:30", "Sat 9 Jan 10:00"


async def revision(hall):
    return (await hall.record()).club.revision


async def names(hall):
    return sorted(player.name for player in (await hall.record()).roster.known.values())


async def coming(hall):
    """Those who hold a place, for each session in order."""
    record = await hall.record()
    return [[record.name(e.player) for e in signups.holders(night)] for night in signups.planned(record)]


async def changes_nothing(hall, line):
    before = await revision(hall)
    said = await hall.say(line)
    assert await revision(hall) == before, f"{line}: {said}"
    return said


@pytest.fixture
async def club(hall):
    await hall.say("!player add Ann, Bob, Chloe, Dev, 山田")
    await hall.say("!night on Thursday 19:30 courts 4")
    await hall.say("!night on Saturday 10:00 courts 2")
    return hall


async def test_a_day_chooses_the_sign_up(club):
    for line in (
        "Ann Thursday",
        "Ann saturday",
        "Bob 9 Jan",
        "Chloe on Sat",
        "山田 土曜日は参加します",
        "Dev 19:30",
    ):
        assert "Coming on" in await club.say(f"!in {line}"), line
    assert await coming(club) == [["Ann", "Bob", "Chloe", "山田"], ["Ann", "Dev"]]
    for line in "Ann Saturday", "Bob can't make it tomorrow", "山田 1月9日 欠席します", "Dev":
        assert "Not coming on" in await club.say(f"!out {line}"), line
    assert await coming(club) == [["Chloe"], ["Ann"]]
    assert await names(club) == ["Ann", "Bob", "Chloe", "Dev", "山田"]


async def test_it_asks_if_several_sessions_fit(club):
    assert "Which night?" in await changes_nothing(club, "!in Ann")
    assert club.buttons[:2] == [SATURDAY, THURSDAY]
    await club.press(THURSDAY)
    assert await coming(club) == [[], ["Ann"]]
    await club.say("!in Ann Sat")
    assert "Which night?" in await changes_nothing(club, "!out Ann")
    assert "No night is taking sign-ups for 11 Jan" in await changes_nothing(club, "!out Ann Monday")
    assert "both" in await changes_nothing(club, "!in Bob Thu Sat")


async def test_a_day_during_a_night(club):
    await club.say("!night start 1")
    await club.say("!in Ann Bob tonight")
    await club.say("!in Ann Saturday")
    assert await coming(club) == [["Ann"], []]
    assert "cannot use “Saturday”" in await changes_nothing(club, "!out Ann see you Saturday")
    await club.press("ignoring")
    assert await coming(club) == [["Ann"], []]
    assert "not in tonight's queue" in await club.say("!out Ann")
    for line in "Chloe sorry 10 mins late", "Dev will be there at 8pm", "山田 10分遅れます":
        before = await revision(club)
        assert await club.say(f"!in {line}") and await revision(club) != before, line
    assert "cannot" not in await club.say("!out Bob thanks all, see you next week")
    for line in "Bob +1", "Bob next week", "Bob Zed friendly", "Bob 2", "Mexicano", "Bob ミックス":
        await changes_nothing(club, f"!in {line}")


async def test_a_player_may_be_called_like_a_day(club):
    await club.say('!player add "Sun"')
    await club.say("!in Sun Sat")
    await club.say("!player add May Chen, Mark Owen")
    await club.say("!in may 14 Jan")
    await club.say("!in jan 14 mark")
    assert await coming(club) == [["Sun"], ["May Chen", "Mark Owen"]]


async def test_planning_again_keeps_what_is_not_named(hall):
    await hall.say("!night on 14 Jan 19:30 courts 4 max 2 handicaps")
    await hall.say("!in Ann Bob Chloe")
    said = await hall.say("!night on 14 Jan 19:30 courts 2")
    assert "2 courts · 2 places" in said and "come free" not in said
    assert f"{THURSDAY}\n2 courts · 5 places" in await hall.say("!night on 14 Jan max 5")
    assert "Thu 14 Jan 20:00\n2 courts\n" in await hall.say("!night on Thursday 14 Jan 8pm no limit")
    assert signups.planned(await hall.record())[0].event.handicaps

    await hall.say("!night every Tue 19:30 courts 3 4 max 12 mixed")
    assert "Tuesday 19:30 · Courts 3, 4 · 16 places" in await hall.say("!night every Tue max 16")
    await hall.say("!night every Tue 6pm")
    assert "Tuesday 18:00 · 3 courts · 16 places" in await hall.say("!night every Tue 3 courts")
    assert "Tue 19 Jan 18:00\n3 courts · 8 places" in await hall.say("!night on 19 Jan max 8")
    assert signups.planned(await hall.record())[1].event.style == "mixed"
    for line in (
        "every Tue off courts 2", "every Tue 19:30 off", "on Monday 14 Jan 19:30", "on 14 Jan 19:30 20:30",
        "cancel 14 Jan max 4", "cancel 14 Jan 10:00", "cancel tomorrow Thursday", "on every Mon 19:00 2",
    ):  # fmt: skip
        await changes_nothing(hall, f"!night {line}")


async def test_courts_by_number(hall):
    await hall.say("!night start courts 3 4")
    for typed, courts in {
        "3": (1, 2, 3),
        "courts 2, 3 and 4 to 15": (2, 3, 4),
        "courts 3": (1, 2, 3),
        "courts 3-6": (3, 4, 5, 6),
        "courts 2 15 points": (1, 2),
        "3・4番コート": (3, 4),
        "コート5、6 ハンデあり": (5, 6),
        "courts 3 4 please": (3, 4),
    }.items():
        await hall.say(f"!night set {typed}")
        assert (await hall.record()).tonight.event.court_numbers == courts, typed
    for typed in "3 4", "mixed level", "to 15 to 11", "rounds no rounds":
        assert "says both" in await changes_nothing(hall, f"!night set {typed}")
    await hall.say("!event new Cup knockout courts 7 & 8 best of 3")
    await hall.say("!night on 6 Feb 10:00 courts 5 6 12 places")
    record = await hall.record()
    assert [each.event.court_numbers for each in record.competitions.values()] == [(7, 8)]
    assert signups.planned(record)[0].event.court_numbers == (5, 6)


async def test_a_format_that_does_not_exist(hall):
    for typed in (
        "Cup double elimination",
        "Cup mexicano",
        "Cup Mexicano",
        "cup swiss singles",
        "大会 スイス式",
    ):
        assert "no format called" in await changes_nothing(hall, f"!event new {typed}"), typed
    for typed in (
        "Cup zigzag",
        "Cup ladder singles",
        "Cup knockout next week",
        "Cup singles doubles",
        "大会 巴戦",
    ):
        await changes_nothing(hall, f"!event new {typed}")
    await changes_nothing(hall, "!event new Cup friendly knockout")
    assert "Entries for Cup Friendly" in await hall.press("Yes")
    for typed, name in {"Swiss Open knockout": "Swiss Open", "Winter league boxes": "Winter League"}.items():
        assert f"Entries for {name}" in await hall.say(f"!event new {typed}")


async def test_a_comma_ends_a_name(hall):
    await hall.say("!night start 2")
    await changes_nothing(hall, "!in tom baker, tom kelly, may chen, mark owen, lucy hart")
    await hall.press(hall.buttons[0])
    assert await names(hall) == ["Lucy Hart", "Mark Owen", "May Chen", "Tom Baker", "Tom Kelly"]


async def test_no_name_vanishes(hall):
    await hall.say("!night start 2")
    await changes_nothing(hall, "!in may chen")
    assert any("May Chen" in control.label for control in hall.last[0].controls)
    await changes_nothing(hall, "!in ann bob chloe dev may tom")
    assert any(all(name in c.label for name in ("Ann", "Dev", "May", "Tom")) for c in hall.last[0].controls)


async def test_a_guests_form_takes_a_guests_name(hall):
    await hall.say("!player add Daniel Okafor, Ian Lee, Kevin Li, Omar")
    await hall.say("!night on today 20:00 courts 2")
    assert "Coming (1): Daniel (guest)" in await hall.press("+Guest", typed="Daniel")
    assert "Which Omar" in await hall.press("+Guest", typed="Omar")
    await hall.say("!night start")
    for typed in "Zed Quinn", "yan li", "Zed Quinn, Daniel":
        await hall.press("Desk")
        await hall.press("Guest", typed=typed)
    record = await hall.record()
    guests = [player.name for player in record.roster.known.values() if player.status == "guest"]
    assert guests == ["Daniel", "Zed Quinn", "Yan Li"]
    assert {record.name(p) for p, entry in record.tonight.entries.items() if entry.status == "in"} == set(
        guests
    )
    assert "names no guest" in await changes_nothing(hall, "!in Kevin guest")
    assert hall.buttons[:2] == ["New player: Kevin", "Kevin Li · ignoring “guest”"]
    await hall.say("!night end")
    assert "Which Daniel" in await changes_nothing(hall, "!result Daniel vs Omar 21-3")


async def test_members_come_before_newcomers(hall):
    await hall.say("!player add May Cooper, Priya Shah, Mei Lin, Chris Lee, José García")
    assert "Game 1" in await hall.say("!result may beat priya no score")
    assert "Game 2" in await hall.say("!result mei snd priya vs chris amd jose 21-2")
    assert len(await names(hall)) == 5


async def test_a_command_that_takes_no_words_refuses_all_but_a_remark(club):
    await club.say("!night start 1")
    for line in "night end Saturday", "next 2", "next Ann", "club new Juniors", "night end 明日":
        assert "cannot use" in await changes_nothing(club, f"!{line}")
    await club.say("!night end thanks everyone, great session")
    assert not (await club.record()).tonight


async def test_the_games_of_a_week(hall):
    await hall.report(
        "Ann Bob 21-1 2026-12-27", "Ann Bob 21-2 2026-12-28", "Ann Dev 21-3 2027-01-03", "Ann Bob 21-4"
    )
    for words, scores in {
        "last week": [2, 3],
        "Bob 先週": [2],
        "this week": [4],
        "last month": [1, 2],
    }.items():
        listed = await hall.say(f"!games {words}")
        assert [n for n in (1, 2, 3, 4) if f"21-{n}" in listed] == scores, listed


async def test_a_report_asks_about_a_known_word_that_it_cannot_use(club):
    for line in (
        "Ann Bob 21-15 knockout",
        "Ann Bob 21-15 doubles",
        "last week\nAnn Bob 21-15",
        "Ann Bob 21-15 明日",
    ):
        assert "ignoring" in await changes_nothing(club, f"!result {line}") + club.buttons[0]
    assert "Game 1" in await club.say("!result singles\nAnn Bob 21-15 great game")


async def test_a_report_on_the_wrong_court_gets_a_question(club):
    for line in "night start 2", "court 1 Ann vs Bob", "court 2 Chloe vs Dev":
        await club.say(f"!{line}")
    await changes_nothing(club, "!result Ann Bob 21-15 court 2")
    assert "ignoring “court 2”" in club.buttons[0]
    assert "Game 1" in await club.say("!result Ann Bob 21-15 court 1")


async def test_a_table_of_a_day_or_around_a_player_called_may(hall):
    await hall.say("!player add May Cooper, Priya Shah, Mei Lin")
    await hall.report("may priya 21-3 2026-12-30", "priya mei 21-15")
    assert "May" in await hall.say("!rank may")
    for period, players in {
        "today": {"Priya", "Mei"},
        "last week": {"May", "Priya"},
        "先週": {"May", "Priya"},
    }.items():
        table = await hall.say(f"!rank {period} all")
        assert {name for name in ("May", "Priya", "Mei") if name in table} == players, table

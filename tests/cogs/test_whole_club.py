"""`!export all`, and back."""

import io
import random
from dataclasses import replace

import openpyxl
import pytest

from bot import limits
from bot.club.request import Request
from bot.club.sheets import workbook
from bot.games.game import Game
from bot.games.player import Player
from bot.games.score import Format, Score
from bot.storage.rows import EVENTS
from tests.cogs.test_sheets import send
from tests.competitions import begin
from tests.sheets.files import read_sheet

NAMES = ["Ann", "Bob", "Chloé", "Dev", '"=1+1"', "翔太", '"007"', '"\'Mei, L"']
ASKED = [
    "rank all",
    "rank",
    "players",
    "games",
    "games page 2",
    "seasons",
    "confirm",
    "config",
    "player me",
    "night",
    "night every",
]


async def exported(hall, **where):
    await hall.say("/export all", **where)
    return hall.last[0].files["club.xlsx"]


def edited(data, sheet, column, value, row=2):
    book, file = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    book[sheet].cell(row, [cell.value for cell in book[sheet][1]].index(column) + 1, value)
    book.save(file)
    return file.getvalue()


async def random_club(hall, rng):
    await hall.say(f"!player add {', '.join(NAMES)}")
    await hall.say("!player link Ann")
    await hall.upload("p1,p2,score\nAnn,Bob,21-2\nBob,Dev,21-3")
    for line in (
        "config format 15",
        "config timezone Tokyo",
        "config weekly Friday 18:30 here",
        "night every Monday 19:00 courts 2",
    ):
        await hall.say(f"!{line}")
    for step in range(12):
        a, b, c, d = rng.sample(NAMES, 4)
        game = f"result {a} & {b} vs {c} & {d} 15-{rng.randrange(13)} 2026-12-{rng.randrange(10, 30)}"
        lines = [
            [game],
            [game, f"result {a} beat {b}", f"result {a} vs {c} +3 15-9", f"result {a} beat {d} w/o"],
            [
                f"player level {a} {rng.randrange(-5, 6):+}",
                f"player alias {b} Nick{'xyz'[step % 3]}{chr(97 + step)}",
            ],
            [f"player tag {a} {rng.choice(['f', 'm', 'u18'])}", f"player guest Guest{chr(97 + step)}"],
            [game, f"undo {step}", f"season new Part {chr(65 + step)}"],
            ["night start 1", f"in {a}, {b}, {c}, {d}", "next", f"won {a} 15-7", "night end", "night end"],
        ]
        for line in lines[step if step < len(lines) else rng.randrange(len(lines) - 1)]:
            await hall.say(f"!{line}")
            if "Cancel" in hall.buttons:
                await hall.press(hall.buttons[0])
    for line in "config confirm on", "result Bob Dev 15-1":
        await hall.say(f"!{line}")


@pytest.mark.parametrize("seed", range(2))
async def test_a_random_club_comes_back_with_equal_replies(hall, seed):
    await random_club(hall, random.Random(seed))
    asked = [*ASKED, *(f"player {name}" for name in NAMES[4:6]), "predict Ann Bob vs Dev Chloé"]
    before, data = [await hall.say(f"!{line}") for line in asked], await exported(hall)
    await hall.say("/club delete")
    assert cells(hall.last[0].files["club.xlsx"]) == cells(data)
    await hall.press("Delete the club")
    assert "Preview: a whole club" in await send(hall, data)
    assert "Imported the whole club" in await hall.press("Import the club")
    assert cells(await exported(hall)) == cells(data)
    assert {"Seasons", "Events", "Entries", "Fixtures", "Waiting"} <= cells(data).keys()
    assert [await hall.say(f"!{line}") for line in asked] == before


def cells(data):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(data))}


async def test_it_is_for_organisers_and_names_stay_text(hall):
    await hall.report('"=1+1" vs "007" 21-15')
    assert "Only an organiser" in await hall.say("!export all", hall.member("Bob"))
    assert "Say all" in await hall.say("!export everything")
    book = openpyxl.load_workbook(io.BytesIO(await exported(hall)))
    assert [(cell.value, cell.data_type) for cell in book["Games"][2][2:5:2]] == [("=1+1", "s"), ("007", "s")]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)


async def test_on_another_server_it_gives_no_rights_and_posts_only_there(hall):
    role = hall.chat.guild.create_role("Committee")
    for line in (
        f"config organisers {role.mention}",
        "config weekly here",
        "result me Bob 21-3",
        "night every Monday 19:00 courts 2",
        "night start 2",
    ):
        await hall.say(f"!{line}")
    data = await exported(hall)
    owner, channel = await hall.other_server()
    assert "from another server" in await hall.say("!import", owner, channel, files=[("club.xlsx", data)])
    await hall.press("Import the club", owner)
    record = (await hall.chat.bot.clubs.at(channel.guild.id)).record
    assert (record.roster.by_member, record.settings.organiser_role, record.settings.weekly.channel) == (
        {},
        None,
        None,
    )
    assert {(g.event.channel, g.event.host) for g in record.events.values()} == {(channel.id, None)}
    assert [night.channel for night in record.settings.nights] == [channel.id]


async def test_a_link_gives_no_rights_over_the_games_and_settings_take_a_manager(hall):
    bob, role = hall.member("Bob"), hall.chat.guild.create_role("Committee")
    await hall.say("!result me Ann 21-3", bob)
    await hall.say("!config minimum 9")
    data = await exported(hall)
    await hall.say("/club delete")
    await hall.press("Delete the club")
    await hall.say(f"!config organisers {role.mention}")
    organiser = hall.member("Olga", roles=[role])
    assert "settings are left out" in await send(hall, data, organiser)
    await hall.press("Import the club", organiser)
    record = await hall.record()
    assert (record.roster.by_member[bob.id].name, record.settings.minimum) == ("Bob", 3)
    assert "Only its reporter" in await hall.say("!undo 1", bob)


async def test_it_is_undone_as_one_and_can_come_again(hall):
    for line in (
        "result Ann Bob 21-3",
        "season new Spring",
        "result Ann Bob 21-4",
        "player level Zed +2",
        "night start 1",
    ):
        await hall.say(f"!{line}")
    data, table = await exported(hall), await hall.say("!rank")
    await hall.say("!club new")
    await hall.press("Start a new club here")
    await hall.upload(data)
    await hall.say("!undo import")
    await hall.upload(data, button="Import the club")
    assert await hall.say("!rank") == table
    assert "no new games" in await send(hall, data)


@pytest.mark.parametrize(
    ("sheet", "column", "value", "cause"),
    [
        ("Games", "a1", "Zed", "Row 2 of “Games”: I do not know a player called Zed"),
        ("Games", "date", "soon", "Row 2 of “Games”: A cell is missing"),
        ("Games", "fixture", 77, "refers to 77 in “Fixtures”, which is missing"),
        ("Games", "b2", "Ann", "1 against 2"),
        ("Players", "id", 2, "Row 3 of “Players”: Another row has the number 2"),
        ("Evencourt", "sheets", "Games, Wishes", "The sheet “Wishes” is missing"),
        ("Players", "status", "boss", "“boss” cannot stand under status"),
        ("Events", "courts", 10**6, "from 1 to 20 courts"),
        ("Settings", "value", '{"target": 0}', "A game to 0 is not possible"),
        ("Evencourt", "version", 2, "newer Evencourt"),
    ],
)
async def test_a_spoilt_workbook_stores_nothing(hall, sheet, column, value, cause):
    for line in "result Ann Bob 21-3", "night start 1":
        await hall.say(f"!{line}")
    data = edited(await exported(hall), sheet, column, value)
    await hall.say("!club new")
    await hall.press("Start a new club here")
    assert cause in await send(hall, data) and not hall.buttons


async def test_a_club_too_large_for_discord_can_still_be_deleted(hall, monkeypatch):
    await hall.report("Ann Bob 21-3")
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    assert "evencourt export --all" in await hall.say("/club delete")
    assert "is deleted" in await hall.press("Delete the club")


async def test_competitions_come_back(hall):
    for rules, name in ("knockout singles", "Cup"), ("round robin singles", "League"):
        await begin(hall, rules, name=name)
        await hall.say("!result Ann Dev 21-9")
        if "Cancel" in hall.buttons:
            await hall.press(hall.buttons[0])
    asked = "!event Cup", "!event League", "!event", "!event honours"
    before, data = [await hall.say(line) for line in asked], await exported(hall)
    assert "Ann" in before[0] and len(cells(data)["Fixtures"]) == 1 + 3 + 6
    await hall.say("/club delete")
    await hall.press("Delete the club")
    await hall.upload(data)
    assert [await hall.say(line) for line in asked] == before


async def round_trip(hall):
    """Deletes the club, and imports the workbook that came with the question."""
    await hall.say("/club delete")
    data = hall.last[0].files["club.xlsx"]
    assert "is deleted" in await hall.press("Delete the club")
    assert "Imported the whole club" in await hall.upload(data, button="Import the club")
    assert cells(await exported(hall)) == cells(data)


async def test_a_head_start_offered_between_two_who_were_then_merged(hall):
    await hall.report("Bob Ann 21-3", "Robert Ann 21-18")
    await hall.say("!handicap Bob vs Robert")
    await hall.say("!player merge Robert Bob")
    assert set(before := await hall.points()) == {"Ann", "Bob"}
    await round_trip(hall)
    assert await hall.points() == before


async def test_a_club_that_breaks_the_rules_comes_back_as_it_was(hall):
    for line in "night start 1", "in Ann, Bob, Chloe, Dev", "next", "won Ann 21-7":
        await hall.say(f"!{line}")
    await hall.report("Emma Felix 21-3", "Gus Felix 21-4")
    async with hall.chat.bot.database.writing() as db:
        await db.execute("UPDATE games SET fixture = 1, b1 = a1 WHERE id = 2")
        await db.execute("UPDATE players SET name = 'Felix', added = 0 WHERE name = 'Gus'")
    await hall.restart(seconds=1)
    before = [(n, game.players) for n, game in (await hall.record()).games]
    await round_trip(hall)
    record = await hall.record()
    assert [(n, game.players) for n, game in record.games] == before
    assert record.games.fixtures.tolist() == [1, 1, 0] and len(set(before[1][1])) == 1


async def test_odd_names_and_every_kind_of_score_come_back(hall):
    names = [
        "_x0041_",
        "TRUE",
        "null",
        "1e3",
        "[1]",
        "a, b",
        "'",
        "2026-01-01",
        "太郎さん",
        "#N/A",
        "Ann #1",
        "<&>",
    ]
    scores = [
        Score(0, 1, Format(21), ending="walkover"),
        Score(3, 11, Format(21), -4, 2, "retired"),
        Score(10, 7, Format(6, setting=False), ending="tiebreak"),
        Score(1, 0, Format(21), 4, -2, "unscored"),
        Score(21, -3, Format(21), 0, -8),
        Score(9, 9, Format(15, cap=21), ending="timed"),
    ]
    club = await hall.chat.bot.clubs.at(hall.chat.guild.id)
    async with club.changing(Request.unasked(hall.env.now()), "import") as change:
        for name in names:
            change.add(Player(0, name, aliases=(f"{name}x",), tags=(name.lower(),), level=1 / 3, added=True))
        for at, score in enumerate(scores):
            change.add_game(Game((2 * at + 1,), (2 * at + 2,), score), line=at)
    await round_trip(hall)
    record = await hall.record()
    assert [player.name for player in record.roster.known.values()] == names
    assert [game.score for _number, game in record.games] == scores
    await hall.say("!export")
    assert [game.score for game in read_sheet(hall.last[0].files["games.csv"]).games] == scores[2:]


async def test_a_club_is_not_deleted_if_its_export_would_lose_something(hall, monkeypatch):
    await hall.report("Ann Bob+3 21-15")
    whole = workbook.score_cells
    monkeypatch.setattr(workbook, "score_cells", lambda score: whole(replace(score, start_b=0)))
    assert "will not delete" in await hall.say("/club delete") and not hall.buttons


async def test_every_field_is_a_column_and_a_missing_column_takes_its_default(hall):
    await hall.say("!player add Ann")
    await hall.say("!night start 2 singles")
    book, file = openpyxl.load_workbook(io.BytesIO(await exported(hall))), io.BytesIO()
    header = [cell.value for cell in book["Events"][1]]
    assert set(EVENTS.columns) - set(header) == {"host"}
    book["Events"].delete_cols(header.index("singles") + 1)
    book.save(file)
    await hall.say("/club delete")
    await hall.press("Delete the club")
    await hall.upload(file.getvalue())
    [night] = (await hall.record()).events.values()
    assert (night.event.courts, night.event.singles) == (2, False)


async def test_the_weekly_backup_names_no_account(hall):
    await hall.say("!result me Ann 21-3")
    await hall.say("!config backup here")
    await hall.wait(minutes=1)
    [backup] = hall.last[0].files.values()
    account = str(hall.chat.you.id)
    assert account in str(cells(await exported(hall))) and account not in str(cells(backup))


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("night start 1", "a club night"),
        ("night every Monday 19:00 courts 2", "a night that comes every week"),
        ("event new Cup knockout", "Cup"),
    ],
)
async def test_a_new_club_asks_first_where_something_is_going_on(hall, line, named):
    await hall.say(f"!{line}")
    other = hall.chat.guild.create_text_channel("squash")
    assert "now has its own club" in await hall.say("!club new", channel=other)
    assert named in await hall.say("!club new")
    await hall.press("Cancel")
    assert "uses the server's club" in await hall.say("!club")
    await hall.say("!club new")
    assert "now has its own club" in await hall.press("Start a new club here")


@pytest.mark.parametrize("line", ["!export all", "!club delete"])
async def test_the_accounts_reach_only_the_organiser(hall, line):
    await hall.say("!result me Ann 21-3")
    await hall.say(line)
    [asked] = hall.last
    assert not asked.files
    assert "Only an organiser" in await hall.press("Show only me", hall.member("Bob"), on=asked)
    await hall.press("Show only me", on=asked)
    assert [(posted.private, list(posted.files)) for posted in hall.last] == [(True, ["club.xlsx"])]


async def test_sessions_visits_decisions_retirements_and_totals_come_back_together(hall):
    await begin(hall, "knockout singles plate", "Dev Emma Felix Grace", "Bowl")
    for line in "event award Emma", "won Grace vs Dev 9-11 ret":
        await hall.say(f"!{line}")
    await begin(hall, "americano 24 points", name="Mixer")
    for line in (
        "result Ann Bob vs Chloe Dev 14-10",
        'night every Thu 18:00-19:30 "Juniors" at The Annexe courts 2',
        "night start 1",
        "in Zed guest",
    ):
        await hall.say(f"!{line}")
    await hall.say("/attendance guests")
    await hall.pick("Zed", menu="Tick as paid")
    lines = "!event matches Bowl", "!event Mixer", "!night every", "/attendance guests", "!games"
    before, data = [await hall.say(line) for line in lines], await exported(hall)
    assert all(part in "".join(before) for part in ("awarded", "9-11 ret", "14-10", "The Annexe", "Zed"))
    await hall.say("/club delete")
    await hall.press("Delete the club")
    await hall.upload(data, "club.xlsx")
    assert [await hall.say(line) for line in lines] == before
    assert cells(await exported(hall)) == cells(data)

import io

import openpyxl

from bot import limits

HEADER = "date,a1,a2,b1,b2,score_a,score_b\n"
ROW = "2026-11-06,Ann,Bob,Chloe,Dev,21,15\n"


async def send(hall, text, member=None):
    return await hall.say(
        "!import", member, files=[("club.csv", text if isinstance(text, bytes) else text.encode())]
    )


async def test_a_preview_comes_first_and_the_import_is_undone_as_one(hall):
    sheet = HEADER + ROW * 2 + "2026-11-06,Ann,Bob,Chloe,,21,3\n"
    preview = await hall.say("/import", files=[("club.csv", sheet.encode())])
    assert "Preview: 2 games" in preview and "Side A: a1, a2" in preview and "Row 4" in preview
    assert "New players: Ann, Bob, Chloe, Dev" in preview
    assert await hall.export() == []
    await hall.restart(minutes=1)
    assert "Imported 2 games" in await hall.press("Import")
    await hall.press("Undo the import")
    assert await hall.points() == {}


async def test_games_already_there_are_counted_by_occurrence(hall):
    await hall.report("Dev Chloe vs Bob Ann 15-21 2026-11-06")
    assert "seems to have 1 game of this file already: 1" in await send(hall, HEADER + ROW * 3)
    assert hall.buttons[:2] == ["Import only the new: 2 games", "Import the repeated games too"]
    assert "Imported 2 games" in await hall.press("Import only")
    assert "no new games" in await hall.say("!import", files=[("again.csv", (HEADER + ROW * 3).encode())])


async def test_look_alikes_are_offered_for_merging(hall):
    sheet = HEADER + ROW * 2 + "2026-11-07,Ann,Bob,Chleo,Dev,21,9\n2026-11-07,Ann,,Anna,,21,9\n"
    preview = await hall.say("!import", files=[("club.csv", sheet.encode())])
    assert "Chleo → Chloe" in preview and "Anna →" not in preview
    await hall.press("Import, merging")
    assert set(await hall.points()) == {"Ann", "Anna", "Bob", "Chloe", "Dev"}
    assert "no new games" in await hall.say("!import", files=[("club.csv", sheet.encode())])


async def test_the_order_of_day_and_month_is_asked_once(hall):
    await hall.say(
        "!import", files=[("club.csv", (HEADER + ROW.replace("2026-11-06", "06/11/2026")).encode())]
    )
    await hall.press("Day first")
    await hall.press("Import")
    assert (await hall.export())[0].startswith("2026-11-06")


async def test_an_export_brings_back_the_same_club(hall):
    await hall.upload(HEADER + ROW.replace("2026-11-06", ""))
    await hall.report('"=1+1" 翔太 vs Ann Bob+6 21-19', "Ann Bob 9-9 timed", "Ann Dev 21-19 to 15 yesterday")
    points, rows = await hall.points(), await hall.export()
    assert ",'=1+1," in rows[2]
    data = hall.last[0].files["games.csv"]
    await hall.say("!club new")
    await hall.upload(data)
    assert (await hall.points(), await hall.export()) == (points, rows)


async def test_refusals_store_nothing(hall, monkeypatch):
    good = [("club.csv", (HEADER + ROW * 3).encode())]
    assert "Only an organiser" in await hall.say("!import", hall.member("Bob"), files=good)
    assert "Attach a CSV" in await hall.say("!import")
    assert "over the limit" in await hall.say("!import", files=[("big.csv", bytes(limits.UPLOAD_BYTES + 1))])
    await hall.report("A B 21-3")
    monkeypatch.setattr(limits, "GAMES", 4)
    await hall.report("A B 21-4")
    assert "at most 4 games" in await hall.say("!import", files=good)
    assert len(await hall.export()) == 2


async def test_a_file_is_recognised_after_a_rename(hall):
    await hall.upload(HEADER + ROW)
    await hall.say("!player rename Bob Robert")
    assert "no new games" in await hall.say("!import", files=[("again.csv", (HEADER + ROW).encode())])
    await hall.say("!player rename Ann Ann Lee")
    assert "no new games" in await hall.say("!import", files=[("again.csv", (HEADER + ROW).encode())])


async def test_an_unknown_layout_leads_to_the_menus(hall):
    assert "cannot tell which columns" in await send(hall, "7,9,21,4\n9,8,21,17\n8,7,9,21")
    assert hall.buttons == ["Cancel"]
    for column, role in ("1", "Side A"), ("2", "Side B"), ("3", "Score of side A"), ("4", "Score of side B"):
        await hall.pick(column, menu="Change a column")
        await hall.restart(seconds=5)
        preview = await hall.pick(role, menu=column)
        if "Change the reading" in hall.buttons:
            await hall.press("Change the reading")
    assert "7 beat 9 21-4" in preview
    await hall.press("Import 3 games")
    assert await hall.scores() == {1: 4, 2: 17, 3: 9}


async def test_the_length_the_date_order_and_the_encoding_are_changed_from_menus(hall):
    assert "encoding may be wrong" in await send(
        hall, "Date,P1,P2,Score\n03/04/2026,Олег,Мария,15-4".encode("cp1251")
    )
    for what, value in (
        ("The encoding", "Кириллица"),
        ("The date order", "Month first"),
        ("The game length", "Games to 21"),
    ):
        await hall.press("Change the reading")
        await hall.pick(what)
        await hall.pick(value)
    await hall.press("Import 1 game")
    assert await hall.export() == ["2026-03-04,Олег,,Мария,,15,4,21,yes,30,0,0,yes"]


async def test_the_sheet_is_chosen_from_a_menu(hall):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, low in ("Old", 3), ("New", 4):
        page = book.create_sheet(name)
        for row in ("P1", "P2", "Score"), ("Ann", "Bob", f"21-{low}"):
            page.append(row)
    book.save(file)
    assert "Preview: 2 games" in await send(hall, file.getvalue())
    await hall.press("Change the reading")
    await hall.pick("The sheet")
    await hall.pick("Rows 2 to 2 of “New”")
    await hall.press("Import 1 game")
    assert await hall.scores() == {1: 4}


async def test_the_buttons_are_the_askers_and_work_once(hall):
    await send(hall, HEADER + ROW)
    old = await hall.keep(hall.last[0])
    assert "That question is for You" in await hall.press("Import", hall.member("Bob"))
    await hall.press("Change the reading")
    assert "closed" in await hall.press("Import", on=old())
    assert await hall.scores() == {}


async def test_cancelling_drops_the_file(hall):
    await send(hall, HEADER + ROW)
    assert "Nothing was changed" in await hall.press("Cancel")
    async with hall.chat.bot.database.reading() as db:
        assert await db.execute_fetchall("SELECT * FROM uploads") == []


async def test_a_game_reported_after_the_preview_is_not_dropped_unasked(hall):
    await send(hall, HEADER + ROW + ROW.replace("15", "3"))
    preview = hall.last[0]
    await hall.report("Ann Bob vs Chloe Dev 21-15 2026-11-06")
    assert "seems to have 1 game" in await hall.press("Import", on=preview)
    await hall.press("Import the repeated games too")
    assert await hall.scores() == {1: 15, 2: 15, 3: 3}


async def test_look_alikes_one_by_one(hall):
    await send(hall, HEADER + ROW * 2 + "2026-11-07,Ann,Bob,Chleo,Devv,21,9")
    assert "Is Chleo the same person as Chloe" in await hall.press("Choose for each name")
    assert "Is Devv the same" in await hall.press("The same")
    assert "Imported 3 games" in await hall.press("Two people")
    assert set(await hall.points()) == {"Ann", "Bob", "Chloe", "Dev", "Devv"}


async def test_a_members_list_adds_and_updates_players_as_one_change(hall):
    await hall.say("!player add Ann")
    await hall.say("!player tag Ann m coach")
    members = "Name,M/F,Grade\nAnn,f,A\nBob Lee,m,C"
    assert "Ann · +3.0 · coach · f\nBob Lee · -3.0 · m" in await send(hall, members)
    assert "Imported 2 players" in await hall.press("Import 2 players")
    assert "nothing new" in await send(hall, members)
    await hall.say("!undo")
    assert [(p.name, p.tags, p.level) for p in (await hall.record()).roster.known.values()] == [
        ("Ann", ("m", "coach"), 0)
    ]


async def test_typed_lines_know_the_clubs_names(hall):
    await hall.say('!player add "Colin Webb", "Emma Stone"')
    await hall.upload("colin beat emma 21-9\nEmma vs Colin 21-4")
    record = await hall.record()
    assert [list(map(record.name, game.a)) for _number, game in record.ledger] == [
        ["Colin Webb"],
        ["Emma Stone"],
    ]


async def test_the_buttons_of_version_0_2_import_or_show_the_preview_again(hall):
    await send(hall, HEADER + ROW)
    async with hall.chat.bot.database.writing() as db:
        [(upload,)] = await db.execute_fetchall("SELECT id FROM uploads")
        cancel = f'Import[{upload},{{}},null,null,null,"cancel"]'
        await db.execute("UPDATE prompts SET waiting = json_set(waiting, '$.actions[1]', ?)", [cancel])
    assert "Preview: 1 game" in await hall.press("Cancel") and await hall.scores() == {}
    async with hall.chat.bot.database.writing() as db:
        plain = f"Import[{upload},{{}},[]]"
        await db.execute("UPDATE prompts SET waiting = json_set(waiting, '$.actions[0]', ?)", [plain])
    assert "Imported 1 game" in await hall.press("Import")


async def test_undoing_an_import_says_what_it_added_and_what_it_corrected(hall):
    rows = HEADER + "".join(ROW.replace("15", str(low)) for low in range(1, 6))
    await hall.upload(rows)
    await hall.upload(rows.replace("21,4", "21,14"))
    assert "games added: 0, corrected: 1" in await hall.say("!undo")
    assert "Undid the file's correction of game 4." in await hall.press("Undo the import")
    await hall.upload(rows.replace("21,4", "21,14") + ROW)
    assert "Undid the import of game 6, and the file's correction of game 4." in await hall.say(
        "!undo import"
    )
    assert await hall.scores() == {number: number for number in range(1, 6)}

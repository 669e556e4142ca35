from bot import limits

HEADER = "date,a1,a2,b1,b2,score_a,score_b\n"
ROW = "2026-11-06,Ann,Bob,Chloe,Dev,21,15\n"


async def test_a_preview_comes_first_and_the_import_is_undone_as_one(hall):
    sheet = HEADER + ROW * 2 + "2026-11-06,Ann,Bob,Chloe,,21,3\n"
    preview = await hall.say("/import", files=[("club.csv", sheet.encode())])
    assert "Preview: 2 games" in preview and "Columns: date" in preview and "Row 4" in preview
    assert "New players: Ann, Bob, Chloe, Dev" in preview
    assert await hall.export() == []
    await hall.restart(minutes=1)
    assert "Imported 2 games" in await hall.press("Import")
    await hall.press("Undo the import")
    assert await hall.points() == {}


async def test_games_already_there_are_counted_by_occurrence(hall):
    await hall.report("Dev Chloe vs Bob Ann 15-21 2026-11-06")
    assert "Imported 2 games" in await hall.upload(HEADER + ROW * 3)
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
    assert "Ann → Ann Lee" in await hall.say("!import", files=[("again.csv", (HEADER + ROW).encode())])

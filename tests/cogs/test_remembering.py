"""Imports remember what was settled, and take a file's names as typed ones."""

import io

import openpyxl

from tests.cogs.test_sheets import send

CROSSED = "W,X,Y,Z,Score\nAnn,Cy,Bo,Dev,21-3\nAnn,Bo,Cy,Dev,21-4\nDev,Bo,Ann,Cy,21-5\n".replace(
    "W,X,Y,Z", "P1,P2,P3,P4"
)
MORE = "Cy,Ann,Dev,Bo,21-6\nBo,Cy,Dev,Ann,21-7\n"
SINGLES = "Date,Player 1,Player 2,Score\n"


def book(**sheets):
    made, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, text in sheets.items():
        page = made.create_sheet(name)
        for line in text.splitlines():
            page.append(line.split(","))
    made.save(file)
    return file.getvalue()


async def name_column(hall, column, role):
    if "Change the reading" in hall.buttons:
        await hall.press("Change the reading")
    await hall.pick(column, menu="Change a column")
    return await hall.pick(role, menu=column)


async def import_crossed(hall):
    await send(hall, CROSSED)
    between = await name_column(hall, "2", "Side B")
    assert "1 for one side, 3 for the other" in between and "no games" not in between and "⚠" not in between
    assert "Ann & Bo beat Cy & Dev 21-3" in await name_column(hall, "3", "Side A")
    await hall.press("Import 3 games")


async def test_a_file_that_was_remapped_is_read_so_when_it_has_grown(hall):
    await import_crossed(hall)
    await hall.restart(days=1)
    preview = await send(hall, CROSSED + MORE)
    assert "Preview: 2 games" in preview and "Cy & Dev beat Ann & Bo 21-6" in preview and "settled" in preview


async def test_so_is_one_with_a_further_column_but_not_one_with_more_players(hall):
    await send(hall, "P1,P2,X,Y\nAnn,Bo,21,3\nBo,Cy,21,4")
    assert "Bo beat Ann 21-3" in await name_column(hall, "3", "Score of side B")
    await hall.press("Import 2 games")
    assert "Cy beat Ann 21-5" in await send(hall, "Notes,P1,P2,X,Y\nwindy,Ann,Cy,21,5")
    assert "Ann & Bo beat Cy & Dev 21-5" in await send(hall, "P1,P2,P3,P4,X,Y\nAnn,Bo,Cy,Dev,21,5")


async def test_an_undo_takes_back_what_was_settled_and_no_other_club_knows_it(hall):
    await import_crossed(hall)
    owner, channel = await hall.other_server()
    there = await hall.say("!import", owner, channel, files=[("a.csv", CROSSED.encode())])
    await hall.say("!undo import")
    assert "Ann & Cy beat Bo & Dev 21-3" in there and "Ann & Cy beat Bo & Dev 21-3" in await send(
        hall, CROSSED
    )


async def test_the_date_order_is_remembered_unless_the_file_shows_another(hall):
    await send(hall, SINGLES + "03/04/2026,Ann,Bo,21-3")
    await hall.press("Month first")
    await hall.press("Import")
    await hall.upload(SINGLES + "05/06/2026,Ann,Bo,21-4")
    await hall.upload(SINGLES + "07/08/2026,Ann,Bo,21-5\n13/08/2026,Ann,Bo,21-6")
    assert [row[:10] for row in await hall.export()] == [
        "2026-03-04",
        "2026-05-06",
        "2026-08-07",
        "2026-08-13",
    ]


async def test_a_remembered_length_can_be_dropped(hall):
    await send(hall, "Winner,Loser,Score\nAnn,Bo,4\nBo,Cy,7")
    await hall.press("Games to 11")
    await hall.press("Import")
    assert "Cy beat Ann 11-2" in await send(hall, "Winner,Loser,Score\nCy,Ann,2")
    await hall.press("Change the reading")
    await hall.pick("The game length")
    assert "What are the games to?" in await hall.pick("As the scores show")


async def test_the_sheet_and_the_encoding_are_remembered(hall):
    old, new = "P1,P2,Score\nAnn,Bo,21-1", "P1,P2,Score\nAnn,Bo,21-2"
    await send(hall, book(Old=old, New=new))
    await hall.press("Change the reading")
    await hall.pick("The sheet")
    await hall.pick("Rows 2 to 2 of “New”")
    await hall.press("Import")
    assert "no new games" in await send(hall, book(Old=old, New=new)) and "Change the reading" in hall.buttons
    await hall.upload(book(Old=old, New=new + "\nAnn,Bo,21-3"))
    assert await hall.scores() == {1: 2, 2: 3}
    await send(hall, "Первый,Второй,Счёт\nОлег,Мария,21-4".encode("cp1251"))
    await hall.press("Change the reading")
    await hall.pick("The encoding")
    await hall.pick("Кириллица")
    await hall.press("Import")
    assert "Мария beat Олег" in await send(hall, "Первый,Второй,Счёт\nМария,Олег,21-5".encode("cp1251"))


async def test_short_names_mean_whom_they_would_if_typed(hall):
    await hall.say("!player add José García, Christopher O'Brien, Tom King")
    rows = SINGLES + "2026-11-06,Jose,Chris,21-3\n2026-11-06,Tom K,Jose,21-4\n"
    preview = await send(hall, rows)
    assert "Jose → José García" in preview and "New player" not in preview
    await hall.press("Import 2 games")
    await hall.say("!player add Tom Knight")
    await hall.upload(rows + "2026-11-13,Tom K,Chris,21-5")
    record = await hall.record()
    assert [list(map(record.name, game.players)) for _number, game in record.ledger] == [
        ["José García", "Christopher O'Brien"],
        ["Tom King", "José García"],
        ["Tom King", "Christopher O'Brien"],
    ]


async def test_a_name_that_fits_two_is_asked_about_once(hall):
    await hall.say("!player add Tom King, Tom Brown, Ann Lee")
    await send(hall, SINGLES + "2026-11-06,Tom,Ann,21-3")
    assert "Which player is Tom?" in await hall.press("Choose for each name")
    await hall.press("Tom Brown")
    assert "Tom Brown beat Ann Lee 21-4" in await send(hall, SINGLES + "2026-11-13,Tom,Ann,21-4")
    assert hall.buttons[0] == "Import 1 game"


async def test_a_name_is_not_taken_for_someone_it_played_or_when_the_organiser_says_so(hall):
    await hall.say("!player add Tom King, Ann Lee")
    preview = await send(hall, SINGLES + "2026-11-06,Tom,Tom King,21-3\n2026-11-06,Ann,Tom,21-4")
    assert "Ann Lee beat Tom 21-4" in preview
    await hall.press("Change the reading")
    await hall.pick("A name that is someone else")
    assert "New players: Tom, Ann" in await hall.pick("Ann is not Ann Lee")


async def test_a_forgotten_players_name_in_files_goes_too_and_nobody_inherits_their_games(hall):
    await hall.say("!player add Zebedee Quill, Ann Lee")
    rows = SINGLES + "2026-11-06,Zebed,Ann,21-3\n2026-11-06,Ann,Zebed,21-4\n"
    await hall.upload(rows)
    await hall.say("!forget Zebedee Quill")
    await hall.press("Forget")
    async with hall.chat.bot.database.reading() as db:
        assert await db.execute_fetchall("SELECT name FROM file_names") == [("Ann",)]
    await hall.say("!player add Zebediah Moss")
    assert "no new games" in await send(hall, rows)


async def test_a_doubt_shows_a_row_and_its_games_and_is_not_asked_again(hall):
    rows = "Yksi,Kaksi,Voittaja,Tulos\nAnn,Bo,Bo,21-4\nBo,Cy,Bo,21-9\nCy,Ann,Ann,21-5\n"
    asked = await send(hall, rows)
    assert "Row 2: Ann | Bo | Bo | 21-4\nWhich game is that?" in asked and "Import" not in str(hall.buttons)
    await hall.press(next(label for label in hall.buttons if "Bo beat Ann 21-4" in label))
    await hall.press("Import 3 games")
    assert (
        "Cy beat Bo 21-6" in await send(hall, rows + "Bo,Cy,Cy,21-6") and hall.buttons[0] == "Import 1 game"
    )


async def test_nothing_is_said_of_sheets_that_hold_no_games(hall):
    data = book(
        Table="Pos,Player,Played,Won,Lost,Points\n1,Ann,2,2,0,6\n2,Bo,2,1,1,3\n3,Cy,2,0,2,0",
        Members="Name,Phone,Paid\nAnn,07700 900001,yes\nBo,07700 900002,no",
        Games=SINGLES + "2026-11-06,Ann,Bo,21-3\n2026-11-06,Bo,Cy,21-4\n2026-11-06,Ann,Cy,21-5",
        Fixtures="Date,Home,Away,Court\n2026-12-04,Ann,Bo,1\n2026-12-04,Cy,Ann,2\n2026-12-11,Bo,Cy,1\n2026-12-11,Bo,Ann,2",
        Money="Item,Cost,Paid by,Share\nShuttles,24,Ann,8\nHall,30,Bo,10\nTape,3,Cy,1",
        Rivals="Player,Opponent,Wins,Losses\nAnn,Bo,1,0\nBo,Cy,1,0\nAnn,Cy,1,0",
        Grid=",Ann,Bo,Cy\nAnn,,21,21\nBo,3,,21\nCy,5,4,",
    )
    preview = await send(hall, data)
    assert "Preview: 3 games" in preview and "⚠" not in preview and "left out" not in preview

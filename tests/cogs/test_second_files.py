"""A file that follows another: its names, its mended rows, and what was done here in between."""

import pytest

from tests.cogs.test_sheets import send

FIRST = """Date,A,B,Score
2026-11-03,Ann,Bob,21-10
2026-11-03,Cy,Dina,21-11
2026-11-10,Ann,Cy,21-12
2026-11-10,Bob,Dina,21-13
2026-11-17,Ann,Dina,21-14
"""
TOP = "2026-11-03,Ann,Bob,21-10"


async def games(hall):
    """By number, each as `11-03 Ann Bob 21-10`, winners first, and then any head starts."""
    record, found = await hall.record(), {}
    for number, game in record.ledger:
        game = game.winners_first()
        starts = f" {game.score.start_a}:{game.score.start_b}".removesuffix(" 0:0")
        found[number] = f"{game.day:%m-%d} {' '.join(map(record.name, game.players))} {game.score}{starts}"
    return found


async def names(hall):
    return sorted(player.name for player in (await hall.record()).roster.known.values())


@pytest.mark.parametrize(
    ("named", "other", "again"),
    [
        ("!player merge Cy into Bob", "Cy", None),
        ("!player merge Cy into Bob", "Cy", ["!result Bob Cy 21-3"]),
        ("!player merge Cy into Bob", "Cy", ["!player add Cy", "!player add Bob"]),
        ("!player alias Bob Rex", "Rex", ["!player add Bob, Rex"]),
        ("!player alias Bob Rex", "Rex", ["!player add Rex", "!result Bob Rex 21-3"]),
    ],
)
async def test_a_player_who_has_dropped_out_holds_no_name_against_another(hall, named, other, again):
    await hall.upload(FIRST)
    await hall.say(named)
    await hall.say("!undo import")
    for line in again or ():
        await hall.say(line)
    if not again:
        assert "Imported 5 games" in await hall.upload(FIRST)
    assert {"Bob", other} <= {*await names(hall)}


@pytest.mark.parametrize(
    ("edit", "row", "game"),
    [
        ("Cy Bob 21-10", "2026-11-02,Ann,Bob,21-10", "11-02 Cy Bob 21-10"),
        ("Cy Bob 21-10", "2026-11-03,Bob,Ann,8-21", "11-03 Cy Bob 21-8"),
        ("Bob Ann 21-10", "2026-11-03,Ann,Bob,21-8", "11-03 Bob Ann 21-8"),
        ("Ann Bob+5 21-10", "2026-11-03,Ann,Bob,21-8", "11-03 Ann Bob 21-8 0:5"),
        ("21-7", "2026-11-03,Ann,Cy,21-10", "11-03 Ann Cy 21-7"),
    ],
)
async def test_a_mended_row_changes_only_what_it_changed(hall, edit, row, game):
    await hall.upload(FIRST)
    await hall.say(f"!edit 1 {edit}")
    await hall.upload(FIRST.replace(TOP, row))
    assert (await games(hall))[1] == game
    assert "no new games" in await send(hall, FIRST.replace(TOP, row))
    await hall.upload(FIRST.replace(TOP, "2026-11-01" + row[10:]))
    assert (await games(hall))[1] == "11-01" + game[5:]


async def test_a_mended_row_that_cannot_join_the_edit_is_reported(hall):
    await hall.upload(FIRST)
    await hall.say("!edit 1 Ann Bob+5 21-10")
    assert "does not fit game 1" in await send(hall, FIRST.replace("21-10", "21-3"))


async def test_a_members_list_with_full_names_asks_about_the_short_ones(hall):
    await hall.upload(FIRST)
    asked = await send(hall, "Name,Sex,Grade\nAnn Lee,f,A\nBob Ray,m,B\nDina Orr,f,C")
    assert "Is Ann Lee your Ann?" in asked and "Is Dina Orr your Dina?" in asked
    await hall.press("Import, merging")
    assert await names(hall) == ["Ann", "Bob", "Cy", "Dina"]
    assert "Ann beat Bob 21-3" in await hall.say("!result Ann Lee vs Bob Ray 21-3")


async def test_two_full_names_are_not_both_merged_into_one_player(hall):
    await hall.upload(FIRST)
    await send(hall, "Name,Sex\nAnn Lee,f\nAnn Wu,f")
    assert "Import, merging look-alikes" not in hall.buttons and "Choose for each name" in hall.buttons


@pytest.mark.parametrize("name", ["Dina Ross", "Mrs Orr"])
async def test_a_name_that_is_replaced_throughout_is_asked_about(hall, name):
    await hall.upload(FIRST)
    before = await games(hall)
    assert f"Is {name} your Dina?" in await send(hall, FIRST.replace("Dina", name))
    await hall.press("Import, merging")
    assert await games(hall) == before and len(await names(hall)) == 4


async def test_merging_names_may_show_that_games_are_here_already(hall):
    await hall.report("Ann Bob 21-10 2026-11-03")
    await hall.upload(FIRST.replace("Ann", "Ann Lee"), button="Import, merging")
    assert "Imported 4 games" in await hall.press("Import only the new")
    assert await names(hall) == ["Ann", "Bob", "Cy", "Dina"]


@pytest.mark.parametrize(
    ("answer", "first", "count"), [("They are new", "11-03", 7), ("Correct", "11-24", 6)]
)
async def test_the_same_result_on_a_later_row_and_day_is_asked_about(hall, answer, first, count):
    await hall.upload(FIRST)
    header, _one, _two, *rest = FIRST.splitlines()
    asked = await send(
        hall, "\n".join([header, *rest, "2026-11-24,Ann,Bob,21-10", "2026-11-24,Cy,Dina,21-3"])
    )
    assert "correct games 1, or are they new" in asked and "3 Nov" in asked.partition("(was:")[2]
    await hall.press(answer)
    await hall.press("Import")
    assert (await games(hall))[1] == f"{first} Ann Bob 21-10" and len(await games(hall)) == count


async def test_any_correction_can_be_called_a_new_game(hall):
    await hall.upload(FIRST)
    await send(hall, FIRST.replace("11-17", "11-24"))
    await hall.press("Change the reading")
    await hall.pick("A correction that is a new game")
    await hall.pick("Leave game 5")
    await hall.press("Import 1 game")
    assert [game[:5] for game in (await games(hall)).values()][4:] == ["11-17", "11-24"]


async def test_a_score_that_is_mended_in_an_export_corrects_the_typed_game(hall):
    await hall.report("Ann Bob 21-1", "Cy Dina 21-2", "Ann Cy 21-3", "Bob Dina 21-4")
    await hall.export()
    file = (
        hall.last[0].files["games.csv"].decode().replace(",21,2,", ",21,12,") + "2026-11-03,Ann,,Dina,,21,5"
    )
    assert "correct games 2, or" in await send(hall, file)
    await hall.press("Correct")
    await hall.press("Import only the new")
    assert await hall.scores() == {1: 1, 2: 12, 3: 3, 4: 4, 5: 5}
    assert "no new games" in await send(hall, file)


async def test_a_forgotten_name_stays_away_after_its_import_was_undone(hall):
    await hall.upload(FIRST)
    await hall.say("!forget Dina")
    await hall.press("Forget")
    await hall.say("!undo import")
    assert "Imported 5 games" in await hall.upload(FIRST)
    assert await names(hall) == ["Ann", "Bob", "Cy", "Former player 4"]


async def test_a_remark_in_brackets_is_merged_into_the_plain_name(hall):
    assert "Bob (sub) → Bob" in (asked := await send(hall, FIRST + "2026-11-24,Bob (sub),Cy,21-3"))
    assert "Bob → " not in asked


async def test_an_initial_in_brackets_rules_out_other_first_names(hall):
    await hall.say('!player add "山田 太郎", "山田 花子", "佐藤 健"')
    asked = await send(hall, "Date,A,B,Score\n2026-11-03,山田(太),佐藤 健,21-3")
    assert "山田 太郎" in asked and "花子" not in asked

"""Sending a file again is safe."""

import random

import pytest

from tests.cogs.test_sheets import send

GAMES = [
    "Ann,Bob,21,1",
    "Bob,Quentin,21,2",
    "Quentin,Ann,21,3",
    "Ann,Dev,21,4",
    "Dev,Bob,21,5",
    "Dev,Quentin,21,6",
]


@pytest.fixture(params=["2026-11-06", ""], ids=["dated", "undated"])
def file(request):
    return lambda rows=GAMES: (
        "date,p1,p2,score 1,score 2\n" + "".join(f"{request.param},{row}\n" for row in rows)
    )


def singles(seed):
    rng = random.Random(seed)
    rows = (
        "{},{},21-{}".format(*rng.sample(["Ann", "Bob", "Cy", "Dev", "Eve", "Flo"], 2), rng.randrange(12, 20))
        for _ in range(200)
    )
    return "\n".join(["p1,p2,score", *rows])


async def test_corrected_undone_and_forgotten_things_stay_so(hall, file, tmp_path):
    await hall.upload(file())
    await hall.say("!edit 1 21-11")
    await hall.say("!undo 4")
    await send(hall, file([*GAMES, "Ann,Quentin,21,7"]))  # waits for an answer
    await hall.say("!forget Quentin")
    await hall.press("Forget")
    assert "no new games" in await send(hall, file())
    assert await hall.scores() == {1: 11, 2: 2, 3: 3, 5: 5, 6: 6} and not hall.buttons
    assert not any(b"uentin" in path.read_bytes() for path in tmp_path.glob("club.db*") if path.is_file())
    assert "Imported 1 game" in await hall.upload(file([*GAMES, "Ann,Quentin,21,7"]))
    assert ",Ann,,Former player 3,,21,7," in (await hall.export())[-1]


async def test_a_mended_row_corrects_its_game_after_the_preview(hall, file):
    await hall.upload(file())
    mended = ["Ann,Bob,21,11", *GAMES[1:3], "Ann,Eve,21,4", *GAMES[4:], "Eve,Bob,21,7"]
    preview = await send(hall, file(mended))
    assert (
        "1 game + 2 corrections" in preview and "Game 1 becomes:" in preview and (await hall.scores())[1] == 1
    )
    assert "Corrected games 1, 4" in await hall.press("Import")
    assert await hall.scores() == {1: 11, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7}
    assert ",Ann,,Eve,,21,4," in (await hall.export())[3]
    assert "no new games" in await send(hall, file(mended))
    await hall.upload(file([*mended[:-1], "Eve,Bob,21,17"]))
    assert (await hall.scores())[7] == 17
    for _import in range(2):
        await hall.say("!undo import")
    assert await hall.scores() == {n: n for n in range(1, 7)}
    assert "1 game + 2 corrections" in await send(hall, file(mended))


async def test_a_mended_row_does_not_bring_back_an_undone_game(hall, file):
    await hall.upload(file())
    await hall.say("!undo 2")
    assert "no new games" in await send(hall, file([GAMES[0], "Bob,Quentin,21,12", *GAMES[2:]]))


async def test_rows_that_move_or_go(hall, file):
    await hall.upload(file())
    preview = await send(hall, file(["Eve,Flo,21,9", *GAMES[:-1]]))
    assert "Preview: 1 game," in preview and "still counted: games 6" in preview


async def test_an_undone_import_can_be_sent_afresh(hall, file):
    await hall.upload(file())
    await hall.say("!undo import")
    assert "Imported 6 games" in await hall.upload(file())


async def test_two_different_undated_files_lose_nothing(hall):
    for seed in 1, 2:
        assert "Imported 200 games" in await hall.upload(singles(seed), button="Import 200 games")
    assert "no new games" in await send(hall, singles(1))


async def test_a_different_file_that_shares_games_is_a_choice(hall, file):
    await hall.upload(file())
    other = file([*GAMES[:3], "Eve,Flo,15,8", "Flo,Gus,15,9"])
    assert "seems to have 3 games of this file already: 1-3" in await send(hall, other)
    assert "Imported 5 games" in await hall.press("Import the repeated games too")
    assert "no new games" in await send(hall, other) and not hall.buttons


async def test_a_newcomer_is_not_taken_for_a_forgotten_player(hall):
    await hall.upload(singles(1))
    await hall.say("!forget Flo")
    await hall.press("Forget")
    await hall.upload(singles(2).replace("Flo", "Zed"), button="Import 200 games")
    assert "Zed" in await hall.points()


async def test_rows_that_a_mended_date_moves_are_corrected_too(hall):
    rows = ["04,Ann,Bob,21-10", "04,Cy,Dee,21-11", "18,Ann,Cy,21-12", "18,Bob,Dee,21-15", "18,Ann,Dee,21-1"]
    mended = ["04,Ann,Bob,21-10", "04,Cy,Dee,11-21", "18,Ann,Cy,21-12", "01,Bob,Dee,21-15", "18,Ann,Bob,21-1"]
    for file in rows, mended:
        await hall.upload("Date,Pair 1,Pair 2,Score\n" + "\n".join(f"2026-12-{row}" for row in file))
    assert [row[8:].replace(",,", ",").rsplit(",", 6)[0] for row in await hall.export()] == [
        row.replace("-", ",") for row in sorted(mended, key=lambda row: row[:2])
    ]


async def test_a_first_name_that_fits_two_players_is_asked_about_and_stays_open(hall):
    await hall.say("!player add Tom Baker, Tom Hughes, Sue")
    await hall.upload("Date,Pair 1,Pair 2,Score\n2026-12-18,Tom,Sue,21-9", button="Choose for each")
    await hall.press("Tom Hughes")
    assert "Tom Hughes" in (await hall.export())[0]
    await hall.say("!result tom vs sue 21-3")
    assert len(await hall.scores()) == 1 and "Cancel" in hall.buttons

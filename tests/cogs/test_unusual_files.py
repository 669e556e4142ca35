"""Files that look like something else."""

import pytest

from tests.cogs.test_second_files import games, names
from tests.cogs.test_sheets import send


def dated(header, *rows):
    return "\n".join([f"Date,{header}", *(f"2026-11-03,{row}" for row in rows)])


async def test_parts_that_never_change_partner_may_be_one_name(hall):
    people = '"Lee, Ann"', '"Ray, Bob"', '"Orr, Dina"', '"Wu, Cy"'
    rows = (f"{people[a]},{people[b]},11-{a + b}" for a, b in ((0, 1), (2, 3), (0, 2), (1, 3)))
    assert "Is “Lee, Ann” two partners, or one name?" in await send(hall, dated("Home,Away,Score", *rows))
    await hall.press("One name")
    await hall.press("Import 4 games")
    assert len(await names(hall)) == 4


async def test_a_small_americano_is_to_its_total(hall):
    rows = "Ann,Bo,14-10", "Cy,Dev,12-12", "Ann,Cy,3-21", "Bo,Dev,13-11"
    assert "4 games, mostly to 24" in await send(hall, dated("A,B,Score", *rows))


async def test_every_standard_has_its_own_level(hall):
    await hall.upload("名前,レベル\n山田,上級\n佐藤,中級\n鈴木,初級\n高橋,初心者")
    levels = [player.level * 21 for player in (await hall.record()).roster.known.values()]
    assert levels == pytest.approx([3, 1.5, -1.5, -3])


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("A,Hcap,B,Hcap,Score", ["Ann,0,Bo,5,21-18", "Bo,-3,Cy,,21-9", "Cy,12,Ann,0,9-21"]),
        (
            "Home,Away,Score,Away handicap,Home handicap",
            ["Ann,Bo,21-18,5,0", "Bo,Cy,21-9,,-3", "Cy,Ann,9-21,0,12"],
        ),
    ],
)
async def test_handicaps_are_head_starts_once_that_is_said(hall, header, rows):
    assert "Ann would start on 0, and Bo on 5" in await send(hall, dated(header, *rows))
    assert "started on 12 cannot end on 9" in await hall.press("Head starts")
    await hall.press("Import 2 games")
    assert await games(hall) == {1: "11-03 Ann Bo 21-18 0:5", 2: "11-03 Bo Cy 21-9 -3:0"}
    await hall.upload(dated(header, rows[0].replace("5", "6"), rows[1]))
    assert (await games(hall))[1] == "11-03 Ann Bo 21-18 0:6"


async def test_a_lone_column_of_handicaps_is_warned_of(hall):
    assert "count as level" in await send(hall, dated("A,B,Score,Hcap", "Ann,Bo,21-18,5", "Bo,Cy,21-9,2"))


async def test_slashes_and_dashes_in_one_score(hall):
    await hall.upload(dated("A,B,Score", "Ann,Bo,6/3 6/4", "Ann,Cy,6/7 6/0 1-0(8)"))
    assert [game[6:] for game in (await games(hall)).values()][2:] == [
        "Cy Ann 7-6",
        "Ann Cy 6-0",
        "Ann Cy 1-0",
    ]


@pytest.mark.parametrize("label", ["Games", "Scores"])
async def test_the_games_won_count_only_where_the_points_are_missing(hall, label):
    rows = 'Ann,Bo,3-1,"11-5, 9-11, 11-7, 11-8"', 'Bo,Cy,0-3,"5-11, 6-11, 7-11"', "Cy,Ann,3-2,"
    await send(hall, dated(f"Home,Away,Result,{label}", *rows))
    await hall.press("Import 8 games")
    assert (await games(hall))[8] == "11-03 Cy Ann 1-0"


@pytest.mark.parametrize("scored", [True, False])
async def test_two_winners_among_four_players_in_no_order(hall, scored):
    rows = ["Ann,Bo,Cy,Dev,Ann,Cy", "Ann,Bo,Cy,Eve,Cy,Eve", "Bo,Cy,Dev,Eve,Eve,Bo", "Ann,Cy,Dev,Eve,Ann,Cy"]
    header = "Player 1,Player 2,Player 3,Player 4,Winner 1,Winner 2" + ",Score" * scored
    await hall.upload(dated(header, *(row + f",21-{n + 5}" * scored for n, row in enumerate(rows))))
    assert [game[6:].rpartition(" ")[0] for game in (await games(hall)).values()] == [
        "Ann Cy Bo Dev",
        "Cy Eve Ann Bo",
        "Eve Bo Cy Dev",
        "Ann Cy Dev Eve",
    ]


async def test_one_name_throughout_beside_three_players_may_be_the_hall(hall):
    people = ["Ann", "Bo", "Cy", "Dev", "Eve"] * 2
    rows = (f"Riverside,{','.join(people[n % 5 :][:3])},21-{n}" for n in range(3, 19))
    assert "may not hold players: it has “Riverside”" in await send(hall, "\n".join(rows))


async def test_times_under_an_unknown_header_are_no_scores(hall):
    rows = ["10:45,Ann,Bo", "11:20,Cy,Ann", "12:20,Bo,Cy", "13:15,Bo,Ann", "14:20,Ann,Cy", "15:20,Cy,Bo"]
    await hall.upload(
        "\n".join(["Aika,Koti,Vieras,Tulos", *(f"{row},21-{n}" for n, row in enumerate(rows, 1))])
    )
    assert await hall.scores() == {n: n for n in range(1, 7)}


async def test_teams_are_not_taken_for_their_players_unasked(hall):
    teams = ["Owls,Foxes", "Foxes,Otters", "Otters,Owls"] * 2
    people = "Ann,Gus", "Bo,Hana", "Cy,Ivo", "Dev,Juno", "Eve,Kim", "Flo,Lena"
    rows = (f"{teams[n]},21-{n + 5},{n % 2 + 1},{people[n]}" for n in range(6))
    assert "Column 5 is not used, but it holds “Ann”" in await send(hall, "\n".join(rows))

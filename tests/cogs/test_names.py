"""A club that keeps full names, whose members type first names, in lower case, with slips."""

import pytest

from bot.ratings.simulation import first_names

FULL = (
    "Colin Webb, Emma Stone, Ian Fraser, Alan Frost, Tom King, Tom Baker, Sarah Jones, Priya Shah, Kate Moss, Liam Byrne, "
    "Nina Ricci, Owen Hart, Paula Reed, Quentin Blake, Rosa Diaz, Sam Ford, Uma Nair, Victor Hale"
)


@pytest.fixture
async def club(hall):
    await hall.say(f"!player add {FULL}")
    return hall


async def names(hall):
    return {player.name for player in (await hall.record()).roster.known.values()}


async def test_first_names_are_stored_unasked_and_tables_use_short_names(club):
    said = await club.say("!result colin emma vs Tom K alan 21-18")
    assert "Colin Webb & Emma Stone beat Tom King & Alan Frost 21-18" in said
    assert club.buttons == ["Undo", "Same four again"]
    assert set(await club.points()) == {"Colin", "Emma", "Tom K", "Alan"}


async def test_eighteen_check_in_at_once_and_one_doubt_holds_up_nobody(club):
    victor = club.member("Vic")
    await club.say("!player link Victor", victor)
    await club.say("!night start 3")
    firsts = [name.split()[0] for name in FULL.split(", ") if name[:3] not in ("Tom", "Vic")]
    assert "18 players in" in await club.say(f"!in me, {', '.join(firsts)}, Tom K, Tom B", victor)
    await club.say("!undo", victor)
    said = await club.say("!in colin tom emma")
    assert "In: Colin, Emma" in said and "2 players in" in said
    assert "3 players in" in await club.press("Tom Baker")
    assert await names(club) == set(FULL.split(", "))


async def test_slips_in_full_names_give_singles_after_one_question_at_most(club):
    said = await club.say("!result Emma Stnoe vs Tom Bakre 21-17")
    said = await club.press(club.buttons[0]) if "Cancel" in club.buttons else said
    assert "Emma Stone beat Tom Baker 21-17" in said and len(await names(club)) == 18


async def test_two_new_full_names_get_one_question(club):
    await club.say("!result Raj Patel vs Lucy Wong 21-16")
    assert await club.scores() == {}
    assert "New players: Raj Patel, Lucy Wong" in await club.press(club.buttons[0])


async def test_in_an_empty_club_they_are_doubles_with_the_other_reading_a_tap_away(hall):
    assert "Raj & Patel beat Lucy & Wong" in await hall.say("!result Raj Patel vs Lucy Wong 21-16")
    [other] = [label for label in hall.buttons if "Raj Patel" in label]
    assert "That question is for" in await hall.press(other, hall.member("Bob"))
    assert "Raj Patel beat Lucy Wong 21-16" in await hall.press(other)
    assert await names(hall) == {"Raj Patel", "Lucy Wong"} and len(await hall.scores()) == 1


async def test_remarks_and_option_words_never_become_players(club):
    await club.say("!player link Colin")
    await club.say("!night start 1")
    assert "In: Colin\n" in await club.say("!in sorry late")
    await club.say("!in Marco Rossi guest")
    if "Cancel" in club.buttons:
        await club.press(club.buttons[0])
    assert "Marco Rossi · guest" in await club.say("!players 2")
    await club.say("!player tag Emma Sarah f")
    await club.say("!player tag Colin Ian m")
    drawn = await club.say("!pair Emma Sarah Colin Ian mixed")
    assert "2. " in drawn and "3. " not in drawn and "Emma & Sarah" not in drawn
    assert len(await names(club)) == 19


async def test_a_list_of_new_players_has_commas_or_lines(hall):
    await hall.say("!player add May Cooper, Rob Dean")
    await hall.say("!player add\nAnn Lee\nBo Chan")
    assert await names(hall) == {"May Cooper", "Rob Dean", "Ann Lee", "Bo Chan"}


async def test_new_names_in_lower_case_take_one_question_and_get_capitals(hall):
    said = await hall.say("!result mei priya vs tom james 15-11")
    said = await hall.press(hall.buttons[0])
    assert "Mei & Priya beat Tom & James 15-11 (to 15)" in said


@pytest.mark.parametrize(
    ("line", "said", "games"),
    [
        ("Sarah beat Priya 2-1 (21-15, 18-21, 21-19)", "Sarah Jones won the match 2-1", 3),
        ("Sarah Priya 15-21 21-18 19-21", "Priya Shah won the match 2-1", 3),
        ("Sarah beat Priya 2-1", "Sarah Jones won the match 2-1", 3),
        ("Sarah beat Priya", "Sarah Jones beat Priya Shah\nGame 1", 1),
        (
            "Colin and Emma lost to Ian and Alan 21-15",
            "Ian Fraser & Alan Frost beat Colin Webb & Emma Stone 21-15",
            1,
        ),
        ("Colin Emma beat Ian Alan w/o", "by walkover\nGame 1 · not rated", 0),
        ("Sarah beat Priya 15-21 5-3 ret", "Sarah Jones won the match\n", 1),
    ],
)
async def test_results_as_people_say_them(club, line, said, games):
    assert said in await club.say(f"!result {line}") and len(await club.scores()) == games


async def test_we_beat_knows_the_partner_from_the_night(club):
    await club.say("!player link Colin")
    await club.say("!night start 1")
    await club.say("!court 1 Colin Emma vs Ian Alan")
    assert "Colin & Emma beat Ian & Alan 21-12" in await club.say("!result we beat Ian and Alan 21-12")


async def test_a_walkover_with_no_winner_and_a_name_like_a_keyword_are_asked_about(hall):
    await hall.say("!result Ann Bob vs Chloe Dev w/o")
    assert "by walkover" in await hall.press(hall.buttons[0]) and await names(hall) == {
        "Ann",
        "Bob",
        "Chloe",
        "Dev",
    }
    await hall.say("!result Ann Bob vs Cleo Won 21-15")
    assert "Cancel" in hall.buttons and any("Won" in label for label in hall.buttons)


@pytest.mark.parametrize("format", ["tennis", "padel", "6 cap 7"])
async def test_sets_and_tie_breaks(hall, format):
    await hall.say(f"!config format {format}")
    assert "Ann won the match 2-0" in await hall.report("Ann Bob 7-6(4) 6-2")
    assert "Ann beat Bob 10-8 (match tie-break)" in await hall.report("Ann Bob 6-1 4-6 10-8")


async def test_21_20_is_asked_about_even_after_a_game_to_15(hall):
    await hall.report("Ann Bob 15-9 to 15")
    await hall.say("!result Ann Bob 21-20")
    assert "Cancel" in hall.buttons and len(await hall.scores()) == 1


async def test_an_edit_that_changes_nothing_offers_to_swap_the_winners(hall):
    await hall.report("Ann Bob 15-21")
    assert "Nothing changed" in await hall.say("!edit 1 21-15")
    assert "Ann beat Bob 21-15\nGame 1 corrected" in await hall.press("Swap: Ann won")


async def test_a_seasons_name_may_end_in_a_weekday(hall):
    assert "The season League Monday has begun" in await hall.say("!season new League Monday")


@pytest.mark.parametrize("line", ["!in", "!player link"])
async def test_a_newcomer_can_be_any_of_400_players_likeliest_first(hall, line):
    everyone = first_names(400)
    await hall.say("!player add " + ", ".join(everyone[:200]))
    await hall.say("!player add " + ", ".join(everyone[200:]))
    await hall.say("!night start 1")
    member = hall.member("zoe99")
    await hall.say(line, member)
    assert hall.buttons[0] == "Zoe"
    offered = set()
    for _page in range(4):
        offered |= {control.label for control in hall.last[0].controls}
        await hall.press("More", member)
    assert offered >= set(everyone)
    label = next(control.label for control in hall.last[0].controls if control.menu)
    await hall.pick(label, member=member)
    assert (await hall.record()).roster.by_member[member.id].name == label


async def test_a_literal_at_name_is_that_member_or_a_question(hall):
    await hall.say("!result me Ann 21-3", hall.member("Bobby"))
    assert "Bobby beat Ann" in await hall.say("/result @bobby Ann 21-4")
    await hall.say("/result @stranger Ann 21-5")
    assert "Cancel" in hall.buttons and len(await names(hall)) == 2


async def test_the_limit_is_on_the_whole_message_once_normalised(hall):
    assert "too long" in await hall.say("/result " + "\n".join(["ﷺ" * 200] * 19))


async def test_reversing_marks_and_invites_stay_plain_text(hall):
    await hall.say('!result me "discord.gg/abc" 21-3', hall.member("\u202eevil"))
    assert r"discord\.gg/abc" in hall.last[0].text
    assert "\u202e" not in hall.last[0].text + await hall.say("!games 1")


async def test_the_picker_reports_doubles_and_singles_in_a_club_of_400(hall):
    everyone = first_names(400)
    await hall.say("!player add " + ", ".join(everyone[:200]))
    await hall.say("!player add " + ", ".join(everyone[200:]))
    await hall.report("Zoe Yuki 21-3")
    await hall.say("/result")
    assert hall.last[0].private and [control.label for control in hall.last[0].controls[:2]] == [
        "Yuki",
        "Zoe",
    ]
    assert "Against whom?" in await hall.pick("Zoe", "Yuki")
    await hall.pick([control.label for control in hall.last[0].controls][-2], menu="Someone else")
    far = hall.last[0].controls[0].label
    assert f"beat {far} and whom?" in await hall.pick(far, menu="The losers")
    await hall.pick("Amir", menu="The losers")
    await hall.press("Setting")
    assert f"Zoe & Yuki beat {far} & Amir 30-29" in await hall.press("30-29") and not hall.last[0].private
    await hall.press("Same four again")
    await hall.press("Zoe & Amir")
    assert f"Zoe & Amir beat Yuki & {far} 21-0" in await hall.press("0")
    await hall.say("!result")
    await hall.pick("Amir", menu="The winners")
    await hall.press("Singles")
    await hall.pick("Zoe", menu="The losers")
    assert "Amir won the match 2-1" in await hall.press("Type it", typed="21-3 9-21 21-4")


async def test_the_roster_tags_and_levels(club):
    await club.report("Colin Emma 21-11 yesterday", "Ian Emma 21-19")
    await club.say("!player link Colin")
    assert "Tagged junior: Colin Webb, Emma Stone" in await club.say("!player tag colin emma Junior")
    assert "Tagged junior, f, team-a: Emma Stone" in await club.say("!player tag emma f team-a")
    assert "End with the tag" in await club.say("!player tag colin emma")
    assert await club.say("!players juniors") == (
        "Players · junior · 2 players\nColin Webb · junior\nlinked · played 7 Jan 2027\n"
        "Emma Stone · junior, f, team-a\nnot linked · played 8 Jan 2027"
    )
    assert set(await club.points("junior")) == {"Colin", "Emma"}
    assert "Tagged f, team-a" in await club.say("!player tag emma junior off")
    # Colin is 10 above Emma and 8 above Ian, and the three sum to zero.
    assert "Sam Ford starts at +6.0" in await club.say("!player level sam like colin")


@pytest.mark.parametrize(
    "remark", ["omar was the winner", "in omars favour", "defeat", "惜敗", "完敗", "other way round"]
)
async def test_a_remark_that_may_name_the_winner_is_asked_about(hall, remark):
    await hall.say("!player add Ben Ford, Omar Khan")
    await hall.say(f"!result ben vs omar 21-9 {remark}")
    assert await hall.scores() == {} and "Cancel" in hall.buttons


async def test_won_by_names_the_winner_or_the_margin(hall):
    await hall.say("!player add Ben Ford, Omar Khan")
    for remark, winner in ("9-21 won by omar", "Omar"), ("21-19 won by a mile", "Ben"):
        assert (await hall.say(f"!result ben vs omar {remark}")).startswith(winner)
    await hall.say("!result ben vs omar 21-8 won by omar")
    assert not any(game.score.a - game.score.b == 13 for _number, game in (await hall.record()).ledger)
    assert "Game" in await hall.say("!result21-5 omar ben")


async def test_a_first_name_does_not_become_a_second_player_unasked(hall):
    await hall.say("!player add Omar Khan, Tom Baker, Tom Hughes")
    await hall.say("!player guest omar")
    assert "as guests: Omar Khan" in await hall.press("Omar Khan")
    await hall.say("!player add tom")
    assert hall.buttons == ["Tom Baker", "Tom Hughes", "New player: Tom", "Cancel"]

from bot.notation.choices import Choice, Draft, Slot, settle


def test_a_search_that_was_cut_short_asks():
    """Millions of equal combinations mean the same, so a rival among them cannot be ruled out."""
    slots = tuple(Slot((Choice("x", "x"), Choice("y", "y"))) for _ in range(24))
    readings = settle([[Draft(0, slots, "{}", lambda picks: "the same")]], "Which?")
    assert readings.question and [option.value for option in readings.options] == [("the same",)]

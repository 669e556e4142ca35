import pytest

from tests.sheets.files import doubts, read_sheet


def listed(sheet):
    return [(m.name, m.tags, m.level if m.level is None else round(21 * m.level, 6)) for m in sheet.members]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Sex,Grade,Tags\nPia Roy,F,A,Junior; 1st team\nRaj Das,male,C,\nOlu Ade,,B,",
        "Members\n\nFirst name;Surname;Gender;Level;Group\nPia;Roy;f;+3;junior, 1st team\nRaj;Das;M;-3;\nOlu;Ade;;0;",
        "氏名,性別,レベル,区分\nPia Roy,女,上級,junior、1st team\nRaj Das,男,初中級,\nOlu Ade,,中級,",
    ],
)
def test_a_members_list(text):
    sheet = read_sheet(text)
    assert listed(sheet) == [
        ("Pia Roy", ("f", "junior", "1st-team"), 3),
        ("Raj Das", ("m",), -3),
        ("Olu Ade", (), 0),
    ]
    assert (sheet.games, sheet.doubts, sheet.skipped) == ([], [], [])


def test_numbers_do_not_say_which_end_is_best():
    text = "Name,Level\nPia,1\nRaj,5\nOlu,4"
    [doubt] = read_sheet(text).doubts
    levels = {
        label: [level for *_who, level in listed(read_sheet(text, **told))]
        for label, told in doubt.answers.items()
    }
    assert levels == {
        "The highest": [-3, 3, 1.5],
        "The lowest": [3, -3, -1.5],
        "They are points": [1, 5, 4],
        "Leave them out": [None] * 3,
    }


def test_bad_rows_are_reported():
    sheet = read_sheet("Name,Level\nPia,-2\npia,1\nRaj,40\nOlu,\nMei,1\nKim,1")
    assert [name for name, *_rest in listed(sheet)] == ["Pia", "Olu", "Mei", "Kim"]
    assert sheet.skipped == [
        ("Row 3", "pia is named twice."),
        ("Row 4", "“40” is not a level that I can use."),
    ]


def test_bare_names_are_doubted_unless_their_header_says_so():
    assert listed(read_sheet("Name\nPia\nRaj")) == [("Pia", (), None), ("Raj", (), None)]
    assert not read_sheet("Name\nPia\nRaj").doubts
    assert "list of members" in doubts(read_sheet("milk\neggs\nshuttles"))


def test_a_table_of_standings_is_no_more_than_a_doubtful_list_of_members():
    sheet = read_sheet("Player,Wins,Losses\nAnn,3,1\nBo,1,3")
    assert (sheet.games, len(sheet.members)) == ([], 2) and "list of members" in doubts(sheet)

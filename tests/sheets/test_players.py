import pytest

from bot.cli.entrants import read_ratings
from bot.errors import UserError

RATINGS = {"Ann": 2.5, "Mei Lin": -1.0, "Chloé": 0.0}


@pytest.mark.parametrize(
    "text",
    [
        "name,rating\nAnn,2.5\nMei Lin,-1\nChloé,0",
        "Ann,2.5\nMei Lin,-1\n\nChloé,0\n",
        "Ann;2,5\nMei Lin;−1,0\nChloé;0",
        "Friday, hall 2\n\nRating\tName\n+2.5\tAnn\n-1\tMei Lin\n0\tChloé\n1.5\tTotal",
        "Rank,Player,Points,Games\n1,Ann,2.5,30\n2,Mei Lin,-1,12\n3,Chloé,0,4",
        "Spieler,Stärke\nAnn,2.5\nMei Lin,-1\nChloé,0",
        "名前,レート\nAnn,２.５\nMei Lin,-1\nChloé,0",
    ],
)
def test_ratings(text):
    assert list(read_ratings(text.encode()).items()) == list(RATINGS.items())


def test_a_workbook(workbook):
    assert (
        read_ratings(workbook({"Notes": [["Tonight"]], "List": [("name", "rating"), *RATINGS.items()]}))
        == RATINGS
    )


def test_numbered_players():
    assert read_ratings(b"1,2.5\n2,-1") == {"1": 2.5, "2": -1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,rating\nAnn,1\nann,2", "Row 3: ann is already in row 2"),
        ("name,rating\nAnn,strong\nBo,2", "Row 2: .*Ann.*strong"),
        ("Ann,strong\nBo,2\nCy,3", "Row 1: .*Ann.*strong"),
        ("Ann,NaN\nBo,2\nCy,3", "Row 1: .*NaN"),
        ("Ann,\nBo,2\nCy,3", "Row 1: Ann has no rating"),
        ("Ann,1\nBo,inf", "Row 2: .*inf"),
        ("Ann,1\nBo\nCy,3", "Row 2: Bo has no rating"),
        ("name,rating\nAnn,1,5\nBo,2", "Row 2: .*1,5"),
        ("Ann,1\n,2", "Row 2: A name cannot be empty"),
        ("name,rating", "no ratings"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(UserError, match=cause):
        read_ratings(text.encode())

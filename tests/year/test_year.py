"""A few seasons of the simulated club. `benchmarks/year.py` plays many more."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from tests.year import run
from tests.year.competition import table
from tests.year.model import Game


@pytest.mark.parametrize("seed", range(1, 4))
async def test_the_record_is_what_the_members_meant(tmp_path, seed):
    outcome = await run.play(tmp_path / "club.db", seed, steps=250)
    assert not outcome.kind, f"{outcome.transcript[-3000:]}\n\n{outcome.detail}"
    assert len(outcome.done) >= 10


async def test_a_wrongly_stored_game_is_noticed(tmp_path, monkeypatch):
    path, found = tmp_path / "club.db", run._found

    async def found_with_a_fault(season):
        await found(season)
        with closing(sqlite3.connect(path)) as db:
            db.execute("CREATE TRIGGER fault AFTER INSERT ON games BEGIN UPDATE games SET day = day - 1; END")

    monkeypatch.setattr(run, "_found", found_with_a_fault)
    assert (await run.play(path, 0, steps=300)).kind.endswith("a game's day")


def test_the_model_parts_three_who_are_level_by_their_points():
    """Their differences are Bob +15, Ann +5 and Chloe -2, although Ann beat Bob."""
    results = [("Ann", "Bob", 19), ("Bob", "Chloe", 10), ("Chloe", "Ann", 18)]
    results += [(name, "Dev", 15) for name in ("Ann", "Bob", "Chloe")]
    games = [Game((a,), (b,), day=date(2027, 1, 8), score=(21, low)) for a, b, low in results]
    places = table([("Ann",), ("Bob",), ("Chloe",), ("Dev",)], {game.pairing: [game] for game in games}, 1)
    assert places == [[("Bob",)], [("Ann",)], [("Chloe",)], [("Dev",)]]

import base64
import csv
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot import limits
from bot.cli import main

GAMES = """date,a1,a2,b1,b2,score_a,score_b
2027-01-01,A,B,C,D,21,15
2027-01-01,A,C,B,D,21,5
2027-01-01,A,D,B,C,19,21
2027-01-02,A,B,C,D,21,15
"""


@pytest.fixture
def run(monkeypatch, capsys):
    def run(line):
        monkeypatch.setattr(sys, "argv", ["evencourt", *line.split()])
        main()
        return capsys.readouterr().out

    Path("games.csv").write_text(GAMES)
    return run


def piped(lines, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", "bot", *arguments],
        input=lines,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return done.stdout


def test_the_chat_takes_piped_lines_and_remembers():
    Path("my games.csv").write_text(GAMES)
    first = piped("!import my games.csv\n1\n!result me Zed 21-11\n1\n7\nhello\n", "chat")
    assert "[1] Import 4 games  [2] Cancel" in first and "You beat Zed" in first
    assert "There is no button 7" in first and "Commands start with" in first and "**" not in first
    second = piped("!result me Zed 21-12\n/player\n", "chat")
    assert "Game 6" in second
    assert Path(re.search("Saved: (.+)", second)[1]).read_bytes().startswith(b"\x89PNG")


def test_import_export_and_backup(run, monkeypatch):
    assert "Imported 4 games" in run("import games.csv --server 5")
    assert "no new games" in run("import games.csv --server 5")
    assert len(run("export").splitlines()) == 1
    run("backup copy.db")
    monkeypatch.setenv("EVENCOURT_DB", "copy.db")
    rows = [",".join(row[:7]) for row in csv.reader(io.StringIO(run("export --server 5")))]
    assert rows == GAMES.splitlines()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import missing.csv", "cannot read missing.csv"),
        ("export --server 9", "no club with that id"),
        ("import dates.csv", "(?s)03/04/2026.*--day-first.*--month-first"),
        ("evaluate games.csv --method luck", "not a rating method"),
        ("evaluate games.csv --forecasts no/such.csv", "No such file"),
        ("backup copy.db", "no database"),
        ("simulate --players 2", "from 4 to"),
    ],
)
def test_mistakes_end_with_their_cause(run, line, cause):
    Path("dates.csv").write_text(
        GAMES.replace("2027-01-01", "03/04/2026").replace("2027-01-02", "04/05/2026")
    )
    with pytest.raises(SystemExit, match=cause):
        run(line)


def test_evaluate_writes_a_forecast_for_every_game(run):
    assert "too little to judge" in run("evaluate games.csv --method massey --forecasts out.csv")
    rows = list(csv.DictReader(Path("out.csv").read_text().splitlines()))
    assert [(row["game"], row["method"], float(row["margin"])) for row in rows] == [
        (str(game), "classic", margin) for game, margin in enumerate([0, 0, 0, 6], 1)
    ]
    assert float(rows[0]["win_chance"]) == 0.5 < float(rows[3]["win_chance"]) < 1


def test_a_simulated_log_can_be_evaluated(run):
    assert re.search(r"To 0.7 +\d+", run("simulate --players 8 --games 200 --method classic --log club.csv"))
    assert "200 games, each forecast from earlier games only" in run("evaluate club.csv --chart accuracy.png")
    assert Path("accuracy.png").read_bytes().startswith(b"\x89PNG")


def test_plan(run):
    Path("players.csv").write_text("name,rating\nAnn,3\nBob,1\n=Cy,-1\nDev,-3\n")
    header, row = run("plan players.csv --courts 1 --rounds 1 --csv").splitlines()
    assert header == "round,court,a1,a2,b1,b2"
    cells = row.split(",")
    assert {frozenset(cells[2:4]), frozenset(cells[4:])} == {
        frozenset({"Ann", "Dev"}),
        frozenset({"Bob", "'=Cy"}),
    }
    assert "Round 2\n  Court 1: " in run("plan players.csv --courts 1 --rounds 2")


def test_setup_writes_a_private_env_and_never_shows_the_token(run, monkeypatch):
    token = base64.b64encode(b"1234567890123456789").decode().rstrip("=") + ".made.up"
    tokens, zones = iter(["nonsense", token]), iter(["Atlantis", "tokyo"])
    monkeypatch.setattr("getpass.getpass", lambda prompt: next(tokens))
    monkeypatch.setattr("builtins.input", lambda prompt: next(zones))
    Path(".env").write_text("EVENCOURT_DB=kept.db\n")
    shown = run("setup")
    assert "client_id=1234567890123456789" in shown and "ExecStart=" in shown and token not in shown
    assert Path(".env").read_text().split() == [
        "EVENCOURT_DB=kept.db",
        f"DISCORD_TOKEN={token}",
        "TZ=Asia/Tokyo",
    ]
    assert Path(".env").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("text", "option", "first"),
    [
        ("7,9,21,4\n9,8,21,17", "--columns a,b,score-a,score-b", "'7,,'9,,21,4"),
        ("Winner,Loser,Score\nAnn,Bob,4", "--length 11", "Ann,,Bob,,11,4"),
        ("P1,P2,Score\nAnn*,Bob,21-4", "--as-read", "Ann*,,Bob,,21,4"),
        ("Team 1,Team 2,Score\nAnn Bob,Cy Dev,21-4", "--pairs split", "Ann,Bob,Cy,Dev,21,4"),
        ("P1,P2,Score\n" + "A,B,21-4\nB,C,21-5\nC,A,21-6\n" * 2, "--repeats drop", "A,,B,,21,4"),
        ("P1,P2,Score\nОлег,Мария,21-4", "--encoding cp1251", "Олег,,Мария,,21,4"),
    ],
)
def test_a_doubt_stores_nothing_and_names_its_option(run, text, option, first):
    Path("odd.csv").write_text(text, "cp1251")
    with pytest.raises(SystemExit, match=f"(?s)Nothing was stored.*{option.split()[0]}"):
        run("import odd.csv")
    assert run("export").splitlines()[-1].startswith("date,")
    assert "Imported" in run(f"import odd.csv {option}")
    assert run("export").splitlines()[1].startswith(f",{first},")


def test_games_from_another_file_are_dropped_only_by_choice(run):
    assert "Side A: a1, a2" in run("import games.csv")
    Path("other.csv").write_text("\n".join(GAMES.splitlines()[:2]) + "\n2027-01-03,E,F,G,H,21,9")
    with pytest.raises(SystemExit, match="--duplicates drop"):
        run("import other.csv")
    assert "Imported 1 game" in run("import other.csv --duplicates drop")


def test_only_an_export_may_pass_the_limit_on_uploads(run, monkeypatch):
    run("import games.csv")
    rows = run("export")
    Path("export.csv").write_text(rows)
    Path("club.xlsx").write_bytes(
        subprocess.run(
            [sys.executable, "-m", "bot", "export", "--all"], capture_output=True, check=True
        ).stdout
    )
    monkeypatch.setattr(limits, "UPLOAD_BYTES", Path("club.xlsx").stat().st_size - 1)
    assert "Imported the whole club" in run("import club.xlsx --server 5")
    assert run("export --server 5") == rows
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 100)
    assert "Imported 4 games" in run("import export.csv --server 6")
    with pytest.raises(SystemExit, match="larger than"):
        run("import games.csv --server 7")

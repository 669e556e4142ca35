"""Whatever the bytes, the result is legal games or a UserError. EVENCOURT_FUZZ multiplies the rounds."""

import io
import math
import os
import random
import zipfile
from contextlib import suppress
from pathlib import Path

from bot.cli.entrants import read_ratings
from bot.errors import UserError
from bot.games.game import check_sides
from bot.sheets.writing import HEADER, write_csv
from tests.sheets.files import read_sheet

SAMPLES = Path(__file__).with_name("samples")
ROUNDS = int(os.environ.get("EVENCOURT_FUZZ", "1"))
CELLS = [
    *HEADER,
    *("", "", "", "Ann", "Bo", "Cy & Dev", "A v B", "21", "15", "0", "1", "2", "999", "-3", "1e9", "21-15", "0-0"),
    *("21-15 9-21", "2026-11-06", "6/11", "29 Feb", "31/31/31", "0000-00-00", "46000", "19:10", "²", "٣", "〃", "'"),
    *("Winner", "Loser", "Team A", "Team B", "Score", "Game 1", "Year", "Month", "Day", "Partner", "rating", "?"),
    *("retired", "Total", "\u200d", "さん", "スコア", "&", "W", "x" * 40, "ß", "İ", "ſep 1"),
]  # fmt: skip


def survives(data):
    """How many games came out."""
    with suppress(UserError):
        assert all(map(math.isfinite, read_ratings(data).values()))
    try:
        sheet = read_sheet(data, day_first=True)
    except UserError as refusal:
        assert str(refusal).endswith((".", "”"))
        return 0
    if not sheet.games:
        return 0
    for game in sheet.games:
        check_sides(game.a, game.b)
        assert math.isfinite(game.score.lead)
    assert read_sheet(write_csv(sheet.games)).games == sheet.games
    return len(sheet.games)


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 1, 9])] = rng.choice(
            [rng.randbytes(1), b'"', b",", b"\n", b"9", b""]
        )
    return bytes(data)


def texts():
    plain = read_sheet((SAMPLES / "expected.csv").read_bytes())
    return [path.read_bytes() for path in sorted(SAMPLES.glob("*sv"))] + [write_csv(plain.games)]


def test_damaged_text():
    rng, samples = random.Random(1), texts()
    assert sum(survives(damaged(rng.choice(samples), rng)) for _ in range(200 * ROUNDS)) > 0


def test_replaced_cells():
    rng, samples = random.Random(2), texts()
    games = 0
    for _ in range(200 * ROUNDS):
        rows = [line.split(b",") for line in rng.choice(samples).splitlines()]
        for row in rng.choices(rows, k=rng.randint(1, 12)):
            row[rng.randrange(len(row))] = rng.choice(CELLS).encode()
        games += survives(b"\n".join(map(b",".join, rows)))
    assert games > 0


def test_random_tables():
    rng = random.Random(3)
    games = 0
    for _ in range(300 * ROUNDS):
        pools = [rng.sample(CELLS, 2) for _ in range(rng.randint(1, 9))]
        rows = [
            rng.sample(CELLS, len(pools)),
            *([rng.choice(p) for p in pools] for _ in range(rng.randint(0, 6))),
        ]
        games += survives("\n".join(map(",".join, rows)).encode())
    assert games > 0


def test_damaged_workbooks():
    rng, whole = random.Random(4), (SAMPLES / "workbook.xlsx").read_bytes()
    source = zipfile.ZipFile(io.BytesIO(whole))
    games = survives(whole)
    for _ in range(4 * ROUNDS):
        file, victim = (
            io.BytesIO(),
            rng.choice([name for name in source.namelist() if name.startswith("xl/")]),
        )
        with zipfile.ZipFile(file, "w") as archive:
            for name in source.namelist():
                archive.writestr(
                    name, damaged(source.read(name), rng) if name == victim else source.read(name)
                )
        games += survives(file.getvalue()) + survives(damaged(whole, rng))
    assert games >= 6

"""Times importing and exporting a large club on the command line: python -m benchmarks.sheets [GAMES]"""

import os
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path
from time import perf_counter

MAKE = """import sys
from datetime import date
from bot.ratings.simulation import simulate
from bot.sheets.writing import write_csv
games = int(sys.argv[1])
club = simulate(min(games // 125, 2000), games, games_a_day=100, last_day=date.fromisoformat(sys.argv[2]))
sys.stdout.buffer.write(write_csv(club.games))"""


def measure(name, database, output, *arguments):
    start = perf_counter()
    with output.open("wb") as file:
        process = subprocess.Popen(
            [sys.executable, "-m", "bot", *map(str, arguments)],
            stdout=file,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"EVENCOURT_DB": str(database)},
        )
        _pid, status, used = os.wait4(process.pid, 0)
    assert status == 0, name
    seconds, processor = perf_counter() - start, used.ru_utime + used.ru_stime
    print(f"| {name} | {seconds:.1f} | {processor:.1f} | {used.ru_maxrss // 1024} |")


def main(games=50_000):
    with tempfile.TemporaryDirectory() as name:
        export, plain, book, said, back, *clubs = (Path(name, str(n)) for n in range(8))
        # In a process of its own, because a child's peak memory starts at its parent's.
        made = subprocess.check_output([sys.executable, "-c", MAKE, str(games), str(date.today())])
        export.write_bytes(made)
        print(f"| {games:,} games | Seconds | Processor seconds | MB |\n|---|---|---|---|")
        measure("Import the CSV export", clubs[0], said, "import", export)
        if games <= 100_000:  # a larger one is past the limit on uploads
            rows = (line.split(",") for line in made.decode().splitlines()[1:])
            lines = [f"{day},{a} & {b},{c} & {d},{x}-{y}" for day, a, b, c, d, x, y, *_rules in rows]
            plain.write_text("\n".join(["Date,Team A,Team B,Score", *lines]))
            measure("Import a club's own layout", clubs[1], said, "import", plain)
        measure("Send it again", clubs[0], said, "import", export)
        measure("Export the whole club", clubs[0], book, "export", "--all")
        measure("Import the whole club", clubs[2], said, "import", book)
        measure("Export the games", clubs[2], back, "export")
        assert back.read_bytes() == made
        print(f"The workbook has {book.stat().st_size / 2**20:.1f} MiB.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

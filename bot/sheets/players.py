"""A list of players and their ratings."""

import csv
import io


def read_ratings(data: bytes) -> dict[str, float]:
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    return {row[0]: float(row[1]) for row in rows if row and row[1] != "rating"}

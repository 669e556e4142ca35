"""Reading a file as an empty club would."""

from datetime import date

from bot.sheets.choices import Choices
from bot.sheets.reading import Reader
from cogs.sheets.read import read_file


def read_sheet(data, today=date.max, progress=lambda done, total: None, **choices):
    data = data.encode() if isinstance(data, str) else data
    return read_file(data, Reader(Choices(**choices), today, progress=progress))


def played(sheet):
    """Each game as `Ann+Bo 21-15 Cy+Dev`."""
    return [f"{'+'.join(g.a)} {g.score.a}-{g.score.b} {'+'.join(g.b)}" for g in sheet.games]


def doubts(sheet):
    return " ".join(doubt.text for doubt in sheet.doubts)

"""Brings each language's file up to date with the code: `python -m tests.catalogue`."""

from pathlib import Path

from babel.messages import Catalog, extract, pofile

from bot.i18n import LOCALES

ROOT = Path(__file__).parents[1]


def template():
    found = Catalog()
    for package in "bot", "cogs":
        for _file, _line, message, _comments, _context in extract.extract_from_dir(ROOT / package):
            found.add(message)
    return found


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, locale=path.stem)


if __name__ == "__main__":
    for path in LOCALES.glob("*.po"):
        catalogue = read(path)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=0, ignore_obsolete=True)

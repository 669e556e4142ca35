"""The fonts of pictures: two that come with the bot, and the host's for characters that those lack."""

from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

lazy from matplotlib.font_manager import fontManager
lazy from matplotlib.ft2font import FT2Font


class Font(NamedTuple):
    family: str
    path: str


def _packaged(family: str, package: str, file: str) -> Font:
    """Without importing the package: matplotlib is slow to load, and the other would change its settings."""
    found = find_spec(package)
    assert found and found.origin
    return Font(family, str(Path(found.origin).parent / file))


PLAIN = _packaged("DejaVu Sans", "matplotlib", "mpl-data/fonts/ttf/DejaVuSans.ttf")
BOLD = _packaged("DejaVu Sans", "matplotlib", "mpl-data/fonts/ttf/DejaVuSans-Bold.ttf")
JAPANESE = _packaged("IPAexGothic", "matplotlib_fontja", "fonts/ipaexg.ttf")


@cache
def _characters(font: Font) -> frozenset[int]:
    return frozenset(FT2Font(font.path).get_charmap())


@cache
def having(character: str) -> Font:
    """The plain one if no font has it."""
    if character < "\u0180" or character in "–−…↑·":  # the usual ones, which spare loading any font
        return PLAIN
    for font in PLAIN, JAPANESE:
        if ord(character) in _characters(font):
            return font
    for entry in sorted(
        fontManager.ttflist, key=lambda entry: ("Sans" not in entry.name, entry.name, entry.fname)
    ):
        with suppress(OSError, RuntimeError):  # matplotlib's list may be older than the fonts
            # Last Resort has a box for every character.
            if "Last" not in entry.name and FT2Font(entry.fname).get_char_index(ord(character)):
                return Font(entry.name, entry.fname)
    return PLAIN

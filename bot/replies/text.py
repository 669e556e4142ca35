"""Safe Markdown, and tables that fit a phone."""

import re
from collections.abc import Iterable, Iterator, Sequence

lazy from wcwidth import wcswidth

from bot.club.record import Record, as_shown
from bot.games.game import Game
from bot.games.handicap import expected_score
from bot.games.score import Format
from bot.i18n import _, ngettext

PHONE_COLUMNS = 36

_MARKUP = re.compile(
    r"[\\*_~`|<\[]|^[->#+]|(?<=https):|(?<=http):|(?<=^\d)\.|(?<=(?i:discord))\.|(?<=(?i:discordapp))\.",
    re.MULTILINE,
)
# All but Latin, Greek, Cyrillic, punctuation and arrows, which every monospaced font draws one cell wide.
_UNEVEN = re.compile(r"[^\x00-\u052f\u1e00-\u1fff\u2010-\u2027\u2190-\u2193]")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def block(text: str) -> str:
    """A code block that backticks in a name cannot close."""
    return "```\n" + re.sub("`(?=`)", "`\u200b", text) + "\n```"


def plain(markdown: str) -> str:
    """Strips a reply of its Markdown, for a terminal."""
    out, in_block = [], False
    for line in markdown.split("\n"):
        if line == "```":
            in_block = not in_block
        elif in_block:
            out.append(line.replace("\u200b", ""))
        else:
            out.append(re.sub(r"\\(.)|\*\*|`|^-# ", r"\1", line))
    return "\n".join(out)


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def dotted(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)


def small(*notes: str | None) -> str:
    return lines(*(f"-# {note}" for note in notes if note))


def width(text: str) -> int:
    return len(text) if text.isascii() else max(wcswidth(text), 0)


def short(label: str, columns: int) -> str:
    """Shortens a name by cutting its middle, because long names often differ at the end."""
    if width(label) <= columns:
        return label
    start, end = label[: -(columns // 4)], label[-(columns // 4) :]
    while width(start + end) >= columns:
        start = start[:-1]
    return f"{start}…{end}"


def clipped(label: str, most: int) -> str:
    """Cuts text to one of Discord's limits, which some clients count in UTF-16."""
    data = label.encode("utf-16-le")
    return label if len(data) <= 2 * most else data[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def table(rows: Iterable[Sequence[str] | str], name_column: int | None = 0) -> str:
    """Names to the left and figures to the right. A plain string is a heading.

    Fonts differ on the width of a kanji or an emoji. So such names go last.
    """
    rows = list(rows)
    if any(_UNEVEN.search("".join(row)) for row in rows if not isinstance(row, str)):
        return block("\n".join(_names_last(rows, name_column)))
    return block("\n".join(_names_first(rows, name_column or 0)))


def _widths(rows: Sequence[Sequence[str] | str]) -> list[int]:
    cells = [row for row in rows if not isinstance(row, str)]
    return [max(map(width, column)) for column in zip(*cells, strict=True)]


def _padded(row: Sequence[str], widths: Sequence[int]) -> list[str]:
    return [" " * (size - width(cell)) + cell for cell, size in zip(row, widths, strict=True)]


def _names_first(rows: Sequence[Sequence[str] | str], column: int) -> Iterator[str]:
    """Lays out the rows. A name that does not fit gets a line to itself."""
    widths = _widths(rows)
    if widths:
        others = sum(widths) - widths[column] + len(widths) - 1
        widths[column] = min(widths[column], max(PHONE_COLUMNS - others, 0))
    for row in rows:
        if isinstance(row, str):
            yield row
            continue
        padded, name = _padded(row, widths), row[column]
        if width(name) > widths[column]:
            yield " ".join([*padded[:column], name])
            padded[:column], name = [" " * size for size in widths[:column]], ""
        padded[column] = name + " " * (widths[column] - width(name))
        yield " ".join(padded).rstrip()


def _names_last(rows: Sequence[Sequence[str] | str], column: int | None) -> Iterator[str]:
    """Lays out the figures and then the name, which goes below them if it does not fit."""
    cells = [list(row) for row in rows if not isinstance(row, str)]
    names = ["" if column is None else row.pop(column) for row in cells]
    figures = _aligned(_evened(cells))
    if width(figures[0]) + max(map(width, names)) >= PHONE_COLUMNS:
        figures = _aligned(cells)  # narrower, and out by a little in some fonts
    laid_out = zip(figures, names, strict=True)
    for row in rows:
        start, name = (row, "") if isinstance(row, str) else next(laid_out)
        joint = " " if width(start) + width(name) < PHONE_COLUMNS else "\n  "
        yield f"{start}{joint}{name}".rstrip()


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = _widths(rows)
    return [" ".join(_padded(row, widths)) for row in rows]


def _evened(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Pads with ideographic spaces until a column's cells have equally many wide characters, so any font aligns them."""

    def wide(cell: str) -> int:
        return width(cell) - len(cell)

    most = [max(map(wide, column)) for column in zip(*rows, strict=True)]
    return [
        ["\u3000" * (count - wide(cell)) + cell for cell, count in zip(row, most, strict=True)]
        for row in rows
    ]


def tag(name: str) -> str:
    """A player's tag as it is shown. The two that the bot itself names are in the club's language."""
    return {"m": _("m"), "f": _("f")}.get(name, name)


def signed(value: float, decimals: int = 1) -> str:
    value = float(as_shown(value, decimals))
    return f"{value:+.{decimals}f}" if value else f"{0:.{decimals}f}"


def percent(chance: float) -> str:
    """Writes a chance as a percentage, never 0 or 100: nothing in sport is certain."""
    return f"{min(max(round(chance * 100), 1), 99)}%"


def games(count: int) -> str:
    return ngettext("{n:,} game", "{n:,} games", count).format(n=count)


def side(record: Record, players: Iterable[int]) -> str:
    return " & ".join(escape(record.name(player)) for player in players)


def versus(record: Record, a: Sequence[int], b: Sequence[int], start_a: int = 0, start_b: int = 0) -> str:
    """Writes a line-up by short names, with any head start."""
    return _("{a} vs {b}").format(
        a=_started(escape(record.pair(a)), start_a), b=_started(escape(record.pair(b)), start_b)
    )


def _started(side: str, start: int) -> str:
    return f"{side} ({start:+})" if start else side


def listing(names: Sequence[str], most: int = 12) -> str:
    shown = ", ".join(map(escape, names[:most]))
    return (
        _("{names} and {count} more").format(names=shown, count=len(names) - most)
        if len(names) > most
        else shown
    )


def players(record: Record, ids: Iterable[int], most: int = 12) -> str:
    return listing([record.short(player) for player in ids], most)


def new_players(names: Sequence[str]) -> str:
    return (
        ngettext("New player: {names}", "New players: {names}", len(names)).format(names=listing(names))
        if names
        else ""
    )


def settling(record: Record, game: int) -> str:
    """Warns of the games over which damping phases in, when winners who beat the forecast may still fall."""
    note = _("Up to a club's tenth game, all points are drawn towards zero: a few games prove little.")
    return note if record.settings.method == "adaptive" and 3 < game <= 10 else ""


def reviewed() -> str:
    return _(
        "I have reviewed how far apart the club's players are, which rescales everyone's points."
        " Gains leave that out."
    )


def expected(margin: float, format: Format) -> str:
    score = expected_score(margin, format)
    return f"{score[0]}-{score[1]}" if score else _("too close to call")


def result(record: Record, game: Game[int], *, tight: bool = False) -> str:
    """Who beat whom, with whatever is unusual about the score."""
    game = game.winners_first()
    score = game.score
    a, b = (
        _started(escape(record.pair(who)) if tight else side(record, who), start)
        for who, start in ((game.a, score.start_a), (game.b, score.start_b))
    )
    figures = "{}-{}".format(*score.reached) if score.reached else score
    without_score = {
        "unscored": _("{a} beat {b}"),
        "walkover": _("{a} beat {b} by walkover"),
        "retired": _("{a} beat {b}, who retired at {score}")
        if score.reached
        else _("{a} beat {b}, who retired"),
    }
    text = _("{a} drew with {b} {score}") if score.a == score.b else _("{a} beat {b} {score}")
    text = without_score.get(score.ending, text).format(a=a, b=b, score=figures)
    if score.is_total:
        return text
    if score.timed:
        return _("{result} (timed)").format(result=text)
    if score.ending == "tiebreak":
        return _("{result} (match tie-break)").format(result=text)
    if score.ending == "finished" and score.format.target != record.length:
        return _("{result} (to {target})").format(result=text, target=score.format.target)
    return text


def spans(numbers: Sequence[int], most: int = 12) -> str:
    """`3-5, 9` for 3, 4, 5 and 9."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    shown = [str(first) if first == last else f"{first}-{last}" for first, last in runs]
    return ", ".join(shown if len(shown) <= most else [*shown[: most - 1], "…", shown[-1]])


def example(line: str) -> str:
    """A line to type, in the club's language."""
    return f"`{_(line)}`"

"""A bracket in a picture. Each match has a line of its own, between the two that lead to it, so names have room."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.draws.bracket import BYE
from bot.i18n import _
from bot.replies.canvas import BLUE, GREY, INK, LINE, MARGIN, SMALL, TINT, WIDTH, Canvas
from cogs.competitions.show import words
from cogs.competitions.show.pages import Page

_INDENT, _GAP, _PAD, _SCORE, _SEED = 48, 14, 8, 62, 70


@dataclass
class BracketPainter:
    sheet: Canvas
    competition: Competition
    names: Mapping[int, str]
    odds: Mapping[int, str]

    def paint(self, page: Page, y: int) -> int:
        """Paints from `y` down, and returns where it ends."""
        matches = self.competition.brackets[page.part].matches
        nodes = sorted(filter(page.holds, matches), key=lambda node: (node + 0.5) / (1 << node.bit_length()))
        deepest = max(node.bit_length() for node in nodes)
        wide = WIDTH - 2 * MARGIN - _INDENT * (deepest - page.root.bit_length())
        boxes = {}  # by node: its right edge, its top and its bottom
        for node in nodes:
            x = MARGIN + _INDENT * (deepest - node.bit_length())
            top, y = self._match(matches[node], x, y, wide, named=x > MARGIN or node == nodes[0])
            boxes[node] = x + wide, top, y
            y += _GAP
        for node, (right, top, bottom) in boxes.items():
            if node != page.root:
                elbow, middle, (_right, *edges) = right + _INDENT / 2, (top + bottom) / 2, boxes[node // 2]
                self.sheet.line((right, middle), (elbow, middle), (elbow, edges[node % 2]))
        if (third := self.competition.brackets.get("third place")) and (page.part, page.root) == ("main", 1):
            y = self._match(third.matches[1], MARGIN, y + LINE // 2, wide, named=True)[1] + _GAP
        return y

    def _match(self, match: Match, x: int, y: int, wide: int, *, named: bool) -> tuple[int, int]:
        """Paints its box, under its round's name if it is `named`. Returns the box's top and bottom."""
        if named:
            self.sheet.text(x, y + LINE / 2 - 4, words.round_of(match.fixture), SMALL, colour=GREY)
            y += LINE - 4
        return y, self._side(match, 1, x, self._side(match, 0, x, y, wide), wide)

    def _side(self, match: Match, side: int, x: int, y: int, wide: int) -> int:
        sheet, seed, won = self.sheet, match.seeds[side], match.won == side
        notes, left = self._notes(match, side), x + 2 * _PAD
        numbered = seed and self.competition.event.kind == "knockout"
        widths = [max(sheet.measure(note, SMALL, bold=True) + 2 * _PAD, _SCORE) for note, _colour in notes]
        room = wide - 4 * _PAD - sum(widths) - _SEED * bool(numbered)
        name = _("Bye") if seed == BYE else words.source(self.competition, match.fixture, side)
        lines = sheet.wrap(self.names[seed] if seed else name, room, bold=won) or [""]
        high, right = len(lines) * LINE + _PAD, x + wide - 2.0 * _PAD
        sheet.box(x, y, wide, high, TINT if won else None)
        if numbered:
            sheet.text(left, y + high / 2, str(seed), SMALL, colour=GREY)
            left += _SEED
        for i, line in enumerate(lines):
            colour = GREY if match.won == 1 - side or not seed else INK
            sheet.text(left, y + _PAD / 2 + (i + 0.5) * LINE, line, bold=won, colour=colour)
        for (note, colour), step in zip(reversed(notes), reversed(widths), strict=True):
            sheet.text(
                right, y + high / 2, note, SMALL, colour=colour, bold=won or colour == BLUE, align="right"
            )
            right -= step
        return y + high

    def _notes(self, match: Match, side: int) -> list[tuple[str, str]]:
        """What stands to the right of a name, each with its colour."""
        if not (seed := match.seeds[side]):
            return []
        start, notes = (match.fixture.start_a, match.fixture.start_b)[side], []
        if match.state == "disputed" and not side:
            notes.append((_("ruling needed"), GREY))
        if (match.forfeit or match.state == "void") and match.won != side:
            notes.append((words.given_up(match), GREY))
        notes.append((f"{start:+}" if start else "", BLUE))
        if match.state in ("open", "waiting") and match.fixture.part == "main":
            notes.append((self.odds.get(seed, ""), GREY))
        notes += [(str(score[side]), INK) for score in match.scores_shown]
        return [note for note in notes if note[0]]

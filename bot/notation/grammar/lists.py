"""A list of people, cut into parts that can each be settled without the others."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bot.errors import UserError
from bot.games.player import Who
from bot.i18n import _
from bot.notation.choices import MARGIN, OFFERED, Draft, Picks
from bot.notation.grammar.lineups import ignoring, offer
from bot.notation.grammar.paths import Path
from bot.notation.grammar.phrases import Kind, Piece
from bot.notation.grammar.words import lattice
from bot.notation.names.naming import Names, Person
from bot.notation.names.vocabulary import is_weighty

Group = tuple[Who, ...]

_EXCLUDING = ("not", "except", "without")
_WAYS = 8  # to read one part


@dataclass(frozen=True)
class Part:
    pieces: tuple[Piece, ...]  # as it most likely reads
    drafts: list[Draft[Group]]
    refusal: UserError | None = None  # if it names somebody who is not in the club

    @property
    def people(self) -> list[Person]:
        return [piece.person for piece in self.pieces if piece.person]

    @property
    def unused(self) -> bool:
        return any(piece.unused for piece in self.pieces)

    def has(self, *kinds: Kind) -> bool:
        return any(piece.kind in kinds for piece in self.pieces)


def parts_of(text: str, names: Names, options: Collection[str] = ()) -> list[Part]:
    words = lattice(text, names, listing=True, options=options)
    seen: set[Person] = set()
    found = []
    for start, stop in words.stretches(MARGIN + 1):
        paths = list(islice(words.paths(start, stop, lambda: OFFERED), _WAYS))
        found.append(_part(paths, names, seen))
        seen.update(found[-1].people)
    return list(_heeding_denials(found))


def _part(paths: list[Path], names: Names, seen: set[Person]) -> Part:
    drafts = []
    for path in paths:
        people = [piece.person for piece in path.pieces if piece.person]
        if all(person.choices for person in people):
            # Tom, Tom may be two players.
            own = tuple(replace(p) if p in seen and len(p.choices) > 1 and p.fit else p for p in people)
            drafts.append(_draft(path, own, " ".join(p.text for p in path.pieces if p.kind is Kind.REMARK)))
    unknown = [p.person for p in paths[0].pieces if p.person and not p.person.choices]
    if not unknown:
        return Part(paths[0].pieces, drafts)
    known = tuple(p.person for p in paths[0].pieces if p.person and p.person.choices)
    left_out = _draft(paths[0]._replace(doubtful=True), known, " ".join(person.text for person in unknown))
    return Part(paths[0].pieces, [replace(left_out, question=str(unknown[0].refusal))], unknown[0].refusal)


def _draft(path: Path, people: tuple[Person, ...], ignored: str) -> Draft[Group]:
    def build(picks: Picks) -> Group:
        return tuple(picks[person].who for person in people)

    layout = ", ".join(["{}"] * len(people))
    unused = " ".join(piece.text for piece in path.pieces if piece.unused)
    question = _("I cannot use “{text}” here.").format(text=unused[:32]) if unused else ""
    notes = "", ignoring(ignored)
    return Draft(path.cost, people, layout, build, path.doubtful, (), notes, offer(people), question)


def _heeding_denials(found: Sequence[Part]) -> Iterator[Part]:
    """Adds the reading without Bob to "not Bob" or "Bob can't come"."""
    remarks = [
        "",
        *(
            " ".join(p.text.lower() for p in s.pieces if p.kind is Kind.REMARK and not p.unused)
            for s in found
        ),
        "",
    ]
    for before, part, after in zip(remarks, found, remarks[2:], strict=False):
        denied = before.endswith(_EXCLUDING) or (is_weighty(after) and not after.endswith(_EXCLUDING))
        if denied and part.people and not part.refusal:
            without = _draft(
                Path(part.drafts[0].cost - 1, (), False), (), " ".join(p.text for p in part.people)
            )
            yield replace(part, drafts=[without, *part.drafts])
        else:
            yield part

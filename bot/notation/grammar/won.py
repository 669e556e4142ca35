"""Reads `!won`, which names as little as it can: the game is one that is on a court."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot import limits
from bot.errors import UserError
from bot.games.days import read_day
from bot.games.meanings import format_for
from bot.games.player import Who
from bot.games.score import Ending, Pair
from bot.i18n import _
from bot.notation.choices import Draft, Picks, settle
from bot.notation.grammar.details import Details, read_details, with_asides
from bot.notation.grammar.lineups import notes, unordered
from bot.notation.grammar.outcomes import games_and_tally, lead, mirrored, refuse_too_many, tallied
from bot.notation.grammar.paths import Path
from bot.notation.grammar.phrases import NUMBERS, VERBS, Kind, Piece
from bot.notation.grammar.sides import PARTING, tangled
from bot.notation.grammar.words import lattice
from bot.notation.names.context import Context
from bot.notation.names.naming import Names, Person, filled
from bot.notation.names.vocabulary import is_name_like, is_remark
from bot.notation.readings import Readings


@dataclass(frozen=True)
class Win:
    """With no winners, the game is the one on `court`, and who won it is still to be asked."""

    winners: tuple[Who, ...]
    losers: tuple[Who, ...]
    court: int | None
    scores: tuple[Pair, ...]  # from the winners' side. Unscored games from a tally are 1-0 or 0-1
    target: int | None
    ending: Ending
    friendly: bool = False


def read_won(text: str, context: Context) -> Readings[Win]:
    playing = frozenset(player for a, b in context.on_court for player in a + b)
    names = Names(replace(context, tonight=playing or context.tonight), create=False)
    words = lattice(text, names, unused={Kind.LABEL})
    readings = settle(
        [words.drafts(0, words.length, lambda path: _drafts(path, names), with_asides)],
        _("Which side won this game?"),
        lambda found: (
            _side(found[0].winners, context),
            replace(found[0], winners=(), losers=()),
            unordered(found[0].losers),
        ),
    )
    return readings.map(lambda found: found[0])


def _side(winners: tuple[Who, ...], context: Context) -> object:
    """The side that the winners are on, since partners are the same answer to who won."""
    players = {who.player for who in winners}
    sides = [side for sides in context.on_court for side in sides if winners and players <= set(side)]
    return sides[0] if len(sides) == 1 and not any(who.member for who in winners) else unordered(winners)


def _drafts(path: Path, names: Names) -> Iterator[Draft[Win]]:
    pieces = [piece for piece in path.pieces if piece.person is not names.partner]
    details, kinds = read_details(pieces), [piece.kind for piece in pieces]
    if Kind.START in kinds or (
        details.day and read_day(details.day, names.context.today) != names.context.today
    ):
        raise UserError(
            _("For a head start of your own or another day, use !result."), "!result AB CD+6 21-19"
        )
    if details.timed and not details.scores:
        raise UserError(_("The score is missing."))
    if set(kinds) >= VERBS:
        raise tangled()
    template = Win((), (), details.court, *_scores(details, names.context), details.friendly)
    score = next((i for i, kind in enumerate(kinds) if kind in NUMBERS), len(kinds))
    remark = next((i for i in range(score, len(kinds)) if kinds[i] is Kind.REMARK), len(kinds))
    # In "21-15 well played Bob" and "21-15 Bob was great", Bob may be on either side.
    aside = remark - (
        remark < len(kinds) and kinds[remark - 1] is Kind.PERSON and Kind.VERSUS not in kinds[score:remark]
    )
    first, second = _named(pieces[:aside])
    spoken_of = [p.person for p in pieces[aside:] if p.person and p.person.known and not p.person.pronoun]
    if any(p.person and not (p.person.known or p.person.pronoun) for p in pieces[aside:]):
        raise UserError(_("Name only the winners: one of them is enough."))
    unsure = not first and (bool(spoken_of) or _may_be_a_name(pieces[score:]))
    if not first and second:
        path = path._replace(cost=path.cost + 2)  # "v patel" is a player before it is "against Patel"
    if not first and (second or details.court is None or Kind.LOST in kinds):
        first = [names.sender]
    ways = [(second, first) if Kind.LOST in kinds[:aside] else (first, second)]
    if Kind.RETIRED in kinds and kinds[kinds.index(Kind.RETIRED) - 1] is Kind.PERSON and not second:
        ways = [([], first), (first, [])]  # Bob retired
    if unsure:
        ways += [([person], []) for person in spoken_of[:2]]
    doubtful = path.doubtful or unsure or Kind.LOST in kinds[aside:]
    for place, (winners, losers) in enumerate(ways):
        yield _draft(
            template,
            winners,
            losers,
            names,
            path._replace(cost=path.cost + place / 10, doubtful=doubtful),
            details,
        )


def _may_be_a_name(after_score: Sequence[Piece]) -> bool:
    """Whether the one word after the score may be a stranger: 21-15 Zed."""
    remarks = [piece.text for piece in after_score if piece.kind is Kind.REMARK]
    return (
        len(remarks) == 1 and remarks[0].isalnum() and not (is_remark(remarks[0]) or is_name_like(remarks[0]))
    )


def _named(pieces: Sequence[Piece]) -> tuple[list[Person], list[Person]]:
    """Those before the verb, and those after it. A score parts them only if somebody came before it."""
    sides: tuple[list[Person], list[Person]] = [], []
    parted = False
    for piece in pieces:
        if piece.person:
            sides[parted].append(piece.person)
        elif piece.kind in PARTING and (sides[0] or piece.kind not in NUMBERS | {Kind.TO}):
            parted = True
    return sides


def _scores(details: Details, context: Context) -> tuple[tuple[Pair, ...], int | None, Ending]:
    games, tally = games_and_tally(details, format_for(details.target, context.format))
    refuse_too_many(len(games))
    for a, b in games:
        if max(a, b) > limits.POINTS:
            raise UserError(_("{a}-{b} is not a possible score.").format(a=a, b=b))
    if details.forfeit:
        return games, details.target, "walkover" if details.forfeit is Kind.WALKOVER else "retired"
    ending: Ending = "unscored" if not games else "timed" if details.timed else "finished"
    games = games or (tallied(tally) if tally else ())
    if games and not lead(games):
        raise UserError(_("A tie has no winners. Report it with !result."))
    return mirrored(games) if lead(games) < 0 else games, details.target, ending


def _draft(
    template: Win, winners: list[Person], losers: list[Person], names: Names, path: Path, details: Details
) -> Draft[Win]:
    if len(winners) > 2 or len(losers) > 2:
        raise UserError(_("Name only the winners: one of them is enough."))
    people = filled(winners + losers)

    def build(picks: Picks) -> Win:
        everyone = tuple(picks[person].who for person in people)
        names.refuse_repeats(everyone)
        won, lost = everyone[: len(winners)], everyone[len(winners) :]
        return replace(template, winners=won or (_opponents(lost, names) if lost else ()), losers=lost)

    a, b = (" & ".join(["{}"] * len(side)) for side in (winners, losers))
    layout = (
        _("{a} beat {b}").format(a=a, b=b)
        if a and b
        else _("{side} lost").format(side=b)
        if b
        else _("{side} won").format(side=a or "…")
    )
    return Draft(path.cost, people, layout, build, path.doubtful, notes=notes(details))


def _opponents(losers: tuple[Who, ...], names: Names) -> tuple[Who, ...]:
    players = {who.player for who in losers}
    found = [b for sides in names.context.on_court for a, b in (sides, sides[::-1]) if players <= set(a)]
    if len(found) != 1:
        raise UserError(_("Name only the winners: one of them is enough."))
    return tuple(map(Who, found[0]))

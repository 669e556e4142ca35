"""An edited message: each line keeps its own game, whatever is added, changed or deleted around it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from bot.club.change import Change
from bot.club.club import Club
from bot.club.request import Request
from bot.club.results import history
from bot.club.results.placing import Placed
from bot.club.stored import today
from bot.games.game import Game
from bot.storage import games
from bot.storage.games import StoredGame


@dataclass
class Retyped:
    new_lines: list[int] = field(default_factory=list)
    corrected: dict[int, Game[int]] = field(default_factory=dict)  # by number
    returned: dict[int, Game[int]] = field(default_factory=dict)  # their lines were put back
    dropped: list[int] = field(default_factory=list)  # their lines were taken out
    still_undone: list[int] = field(default_factory=list)


async def games_of_message(club: Club, request: Request) -> list[StoredGame]:
    """What an edited message reported before, with today's ids."""
    if not (request.edited and request.source):
        return []
    async with club.database.reading() as db:
        return [today(club.record, stored) for stored in await games.of_message(db, club.id, request.source)]


def revise(change: Change, old: StoredGame, new: Placed) -> None:
    """An organiser's correction needs no confirming."""
    change.correct_game(old.number, new.game, old.place)
    waits = change.record.settings.confirm and not change.request.organiser
    change.set_games([old.number], waits=waits, fixture=new.fixture)


async def apply(
    club: Club, change: Change, earlier: Sequence[StoredGame], lines: Sequence[Placed]
) -> Retyped:
    """A line that has not changed leaves its game alone, however that was corrected."""
    if not earlier:
        return Retyped(list(range(len(lines))))
    change.kind = "retype"
    done, past = Retyped(), {stored.number: await _past(club, change, stored) for stored in earlier}
    as_typed = {number: game for number, (game, _dropped) in past.items()}
    owners = _owners(earlier, as_typed, [placed.game for placed in lines])
    for line, placed in enumerate(lines):
        if not (stored := owners.get(line)):
            done.new_lines.append(line)
            continue
        if stored.line != line:
            change.set_games([stored.number], line=line)
        changed = placed.game != as_typed[stored.number] or placed.fixture != stored.fixture
        if changed:
            revise(change, stored, placed)
        if past[stored.number][1]:
            change.set_games([stored.number], live=True)
            done.returned[stored.number] = placed.game if changed else stored.game
        elif not stored.live and (changed or stored.line is None):
            done.still_undone.append(stored.number)
        elif changed:
            done.corrected[stored.number] = placed.game
    for stored in earlier:
        if stored.line is not None and stored not in owners.values():
            change.set_games([stored.number], line=None)
            if stored.live:
                change.set_games([stored.number], live=False)
                done.dropped.append(stored.number)
    return done


async def _past(club: Club, change: Change, stored: StoredGame) -> tuple[Game[int], bool]:
    """The game as its message last said it, and whether it is undone only because its line was taken out."""
    _stored, versions = await history.of_game(club, stored.number)
    typed = [
        v.after for v in versions if v.made.kind == "retype" and not v.made.undone and v.after != v.before
    ]
    game = typed[-1] if typed else versions[0].before if versions else stored.game
    switches = [version.made.kind for version in versions if version.live is not None]
    dropped = not stored.live and switches[-1:] == ["retype"]
    return game.renamed({player: change.record.roster.now(player) for player in game.players}), dropped


def _owners(
    earlier: Sequence[StoredGame], as_typed: dict[int, Game[int]], lines: Sequence[Game[int]]
) -> dict[int, StoredGame]:
    """The game that each line stands for."""
    present = sorted(
        (stored for stored in earlier if stored.line is not None), key=lambda stored: stored.line or 0
    )
    matcher = SequenceMatcher(None, [as_typed[stored.number] for stored in present], lines, autojunk=False)
    owners = {j + k: present[i + k] for i, j, size in matcher.get_matching_blocks() for k in range(size)}

    def likeness(stored: StoredGame, line: int) -> int:
        old, new = as_typed[stored.number], lines[line]
        return 10 * (old == new) + len(set(old.players) & set(new.players)) + (old.score == new.score)

    # Then lines that were moved or put back, then the changed ones by what they have in common.
    pairs = [(stored, line) for stored in earlier for line in range(len(lines))]
    pairs.sort(key=lambda pair: (-likeness(*pair), pair[0].line is None, abs((pair[0].line or 0) - pair[1])))
    for stored, line in pairs:
        fits = stored.line is not None or set(as_typed[stored.number].players) == set(lines[line].players)
        if fits and line not in owners and stored not in owners.values():
            owners[line] = stored
    return owners

"""Members put slips right: by editing, undoing and restoring, typed or with buttons old and new."""

from dataclasses import replace

from tests.year import screen
from tests.year.competition import winner
from tests.year.model import NIGHT, Difference, side
from tests.year.reporting import result_wording, rivals_for, scores_of, won_by_a
from tests.year.season import intention


def _competition_of(season, game):
    return next((c for c in season.competitions if game.stage in (c.table_stage, c.knockout_stage)), None)


def may_change(season, number):
    """Whether the model can say what a change to that game does."""
    game = season.model.game(number)
    if game.stage in (None, NIGHT):
        return True
    competition = _competition_of(season, game)
    if not competition or not competition.nothing_follows(season.model, game):
        return False
    if season.model.cells["live", number] or game.stage == competition.table_stage:
        return True
    return game.pairing in season.model.matches(game.stage)


def _overfull(season, changes):
    """Whether a match would have a game after the one that decided it."""
    after = season.model.after(changes)
    games = [after.game(key[1]) for key in changes if key[0] in ("game", "live")]
    return any(
        winner(after.matches(game.stage)[game.pairing][:-1], competition.best_of)
        for game in games
        if (competition := _competition_of(season, game))
    )


def _recent(season, *, live=True):
    numbers = [number for number, is_live in season.model.each("live").items() if is_live == live][-8:]
    numbers = [number for number in numbers if may_change(season, number)]
    return season.rng.choice(numbers) if numbers else None


def _who_may(season, number):
    return season.rng.choice(["You", season.reporters[number]])


def _waits(season, member):
    return season.confirming and member != "You"


def _as_it_really_was(season, game, *, same_winners=False):
    """Another score or the other winners, or in a friendly another player."""
    if not same_winners and game.stage is None and season.chance(0.3):
        other = season.rng.choice([name for name in season.model.players if name not in game.players])
        changed = replace(game, b=side((other, *game.b[1:])))
        on_court = any(shown.fixture.players == changed.players for shown in season.on_boards)
        if not (on_court or rivals_for(season, changed)):
            return changed
    return won_by_a(season, game if same_winners or season.chance(0.5) else game.turned(), scored=True)


async def _corrected(season, member, number, game):
    changes = {("game", number): game, ("waits", number): _waits(season, member)}
    refusable = _overfull(season, changes)
    await season.answer(member, screen.truth_of(game), may_cancel=refusable)
    return await season.expect(member, changes, refusable=refusable)


def _is_nameable(season, game):
    return game.ending != "walkover" and not any(map(season.model.is_forgotten, game.players))


@intention(4)
async def edit_by_number(season):
    if not (number := _recent(season)) or not _is_nameable(season, old := season.model.game(number)):
        return
    member, score_alone = _who_may(season, number), season.chance(0.4)
    game = _as_it_really_was(season, old, same_winners=score_alone)
    if game != old:
        whole = result_wording(season, member, game.players, f"!edit {number}")(game)
        await season.say(member, f"!edit {number} {scores_of([game], game.a)}" if score_alone else whole)
        await _corrected(season, member, number, game)


@intention(0.7)
async def call_it_a_friendly(season):
    """A game that was taken for a competition's match leaves it, and the match is to be played again."""
    if not (number := _recent(season)):
        return
    old = season.model.game(number)
    if _competition_of(season, old) and old.score and not any(old.starts):
        member = _who_may(season, number)
        await season.say(member, f"!edit {number} friendly")
        await _corrected(season, member, number, replace(old, stage=None))


@intention(4)
async def edit_the_message(season):
    model = season.model
    if not season.messages:
        return
    message = season.rng.choice(season.messages[-8:])
    number, old = message.number, message.game
    if model.games.get(number) != old or not may_change(season, number) or not _is_nameable(season, old):
        return
    if (game := _as_it_really_was(season, old)) != old:
        await season.retype(message.member, message.sent, message.wording(game))
        season.messages.remove(message)
        if await _corrected(season, message.member, number, game):
            season.messages.append(replace(message, game=game))


@intention(1)
async def edit_a_message_that_names_someone_forgotten(season):
    """The game may take the new score or not, but the name stays gone."""
    model = season.model
    for message in season.messages:
        number, old = message.number, message.game
        if model.games.get(number) == old and any(map(model.is_forgotten, old.players)) and old.stage is None:
            game = won_by_a(season, old, scored=True)
            season.messages.remove(message)
            await season.retype(message.member, message.sent, message.wording(game))
            await season.answer(message.member, screen.nothing, may_cancel=True)
            changes = {("game", number): game, ("waits", number): _waits(season, message.member)}
            season.model = model.after(season.compare(changes, {}))
            season.last.pop(message.member, None)
            return


@intention(2)
async def undo_by_number(season):
    if number := _recent(season):
        member, game, tonight = _who_may(season, number), season.model.game(number), season.record.night
        await season.say(member, f"!undo {number}")
        await season.expect(member, {("live", number): False})
        del season.last[member]  # that was an undo, and another goes further back
        shown = [each.fixture.players for each in season.tonight]
        owed = game.stage == NIGHT and game.day == tonight and _is_nameable(season, game)
        if owed and game.players not in shown:
            raise Difference("no result is owed for a game that was undone", game)


@intention(0.5)
async def meddle(season):
    """Someone who neither played nor reported a friendly cannot undo it."""
    number, member = _recent(season), "A spectator"
    if number and season.reporters[number] != member and season.model.game(number).stage is None:
        await season.say(member, f"!undo {number}")
        await season.expect(member, refusable=True)


def _may_be_refused(season, changes):
    """A friendly can always come back, unless a merge has put someone on both its sides."""
    games = [season.model.game(key[1]) for key, value in changes.items() if key[0] == "live" and value]
    twice = any(len(set(game.players)) < len(game.players) for game in games)
    return twice or any(game.stage == NIGHT for game in games) or _overfull(season, changes)


@intention(2)
async def restore_by_number(season):
    if number := _recent(season, live=False):
        member = _who_may(season, number)
        changes = {("live", number): True, ("waits", number): _waits(season, member)}
        await season.say(member, f"!restore {number}")
        await season.expect(member, changes, refusable=_may_be_refused(season, changes))


def _is_foreseeable(season, deed):
    """Whether the model knows what taking that deed back would do by now."""
    cells = season.model.cells
    for key, value in deed.after.items():
        if key[0] in ("game", "live", "waits"):
            stays = key[0] != "game" or getattr(deed.before[key], "stage", None) == value.stage
            if not (stays and may_change(season, key[1])):
                return False
        elif cells[key] != value or (key[0] == "sign-up" and not season.is_ahead(key[1])):
            return False
        elif key[0] == "sign-up" and value and deed.before[key] and deed.before[key].places < value.places:
            return False  # whoever has moved up since may keep the place
        elif key[0] == "player" and cells[key] != key[1]:
            return False  # who played the games since the merge is anyone's guess
    return True


async def taken_back(season, deed, *, at_once):
    """The deed is taken back whole. Later it may be refused, and it must be if its cells have changed since."""
    cells = season.model.cells
    changed = {key[0] for key, value in deed.after.items() if key[0] != "waits" and cells[key] != value}
    if changed == {"live"}:  # some of a report's games have been undone singly, and the rest may follow
        season.model = season.model.after(season.compare({}, deed.before))
        return
    if changed:
        await season.expect(deed.member, refusable=True)
        return
    back = [key[1] for key, value in deed.before.items() if key[0] in ("live", "game") and value]
    unconfirmed = deed.before | {("waits", number): season.confirming for number in back}
    as_it_is = {key: value for key, value in deed.before.items() if key[0] != "waits"}
    outcomes = [deed.before] if at_once else [deed.before, unconfirmed, as_it_is]
    await season.answer(deed.member, screen.nothing, may_cancel=True)
    await season.expect(deed.member, *outcomes, refusable=not at_once or not deed.before)


async def regret(season, deed):
    """What was just done was a slip."""
    if season.buttons and season.buttons[-1].deed is deed and season.chance(0.5):
        await season.tap_old(deed.member, season.buttons.pop())
    else:
        await season.say(deed.member, "!undo")
    await taken_back(season, deed, at_once=True)
    season.last.pop(deed.member, None)


@intention(3)
async def undo_my_last(season):
    member = season.anyone()
    if (deed := season.last.get(member)) and _is_foreseeable(season, deed):
        await season.say(member, "!undo")
        await taken_back(season, deed, at_once=False)
        season.last.pop(member, None)


@intention(4)
async def tap_an_old_button(season):
    if season.buttons:
        button = season.rng.choice(season.buttons[-10:])
        if _is_foreseeable(season, button.deed):
            season.buttons.remove(button)
            await season.tap_old(button.deed.member, button)
            await taken_back(season, button.deed, at_once=False)
            season.last.pop(button.deed.member, None)


@intention(12)
async def confirm(season):
    """An organiser confirms the result that a reply showed, which may have been corrected since."""
    if season.confirms and season.chance(0.6):
        button = season.confirms.pop(season.rng.randrange(len(season.confirms)))
        shown = {key[1]: game for key, game in button.deed.after.items()}
        waiting = [number for number in shown if number in season.model.waiting]
        if waiting:
            same = all(season.model.cells["game", number] == shown[number] for number in waiting)
            await season.tap_old("You", button)
            outcomes = [{("waits", number): False for number in waiting}] * same
            await season.expect("You", *outcomes, refusable=not same or len(waiting) < len(shown))
    elif waiting := season.model.waiting:
        await season.say("You", f"!confirm {waiting[0]}")
        await season.expect("You", {("waits", waiting[0]): False})

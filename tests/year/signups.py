"""The organiser plans nights, and members say on which days they will come."""

from dataclasses import replace
from datetime import timedelta

from tests.year import screen
from tests.year.model import SignUp
from tests.year.reporting import typed
from tests.year.roster import first
from tests.year.season import intention

_GUESTS = "Kofi Mensah", "Noor Aziz"


def _date(day):
    return f"{day.day} {day:%b}"


@intention(1.5)
async def plan_a_night(season):
    day = season.today + timedelta(days=season.rng.randint(1, 5))
    if len(season.planned) < 2 and day not in season.planned:
        plan = SignUp(season.rng.randint(1, 3), season.rng.randint(2, 5))
        await season.say("You", f"!night on {_date(day)} 19:30 courts {plan.courts} max {plan.places}")
        await season.expect("You", {("sign-up", day): plan})


@intention(0.7)
async def change_a_plan(season):
    """What is not named stays."""
    if season.planned:
        day = season.rng.choice(season.planned)
        plan = season.model.cells["sign-up", day]
        if season.chance(0.5):
            words, plan = f"19:30 courts {plan.courts % 3 + 1}", replace(plan, courts=plan.courts % 3 + 1)
        else:
            words, plan = f"max {plan.places + 1}", replace(plan, places=plan.places + 1)
        await season.say("You", f"!night on {_date(day)} {words}")
        await season.expect("You", {("sign-up", day): plan})


def _answered(season, day, name):
    """Whoever is on the list comes off it, and anyone else joins its end."""
    plan, own = season.model.cells["sign-up", day], season.model.names_of(name)
    rest = tuple(other for other in plan.names if other not in own)
    return {("sign-up", day): replace(plan, names=rest if rest != plan.names else (*rest, name))}


@intention(6)
async def answer_a_sign_up(season):
    if not season.planned:
        return
    day, name = season.rng.choice(season.planned), season.rng.choice(season.model.players)
    if (names := season.model.signed_up(day)) and season.chance(0.25):
        name = season.rng.choice(names)
    member, coming = name if name in season.accounts else "You", name not in names
    post = season.sign_up_post(day)
    if member == name and post and season.chance(0.6):
        await season.tap(member, post, screen.control(post, "^Coming" if coming else "^Can't"))
    else:
        days = [f"{day:%A}", f"on {day:%a}", _date(day)]
        if season.planned == [day] and not season.night_board:
            days += [""] * 3
        who = "" if member == name else typed(season, name)
        await season.say(
            member, " ".join(f"!{'in' if coming else 'out'} {who} {season.rng.choice(days)}".split())
        )
        await season.answer(member, screen.saying(_date(day)))
    await season.expect(member, _answered(season, day, name))


@intention(0.5)
async def bring_a_guest(season):
    """The form takes one new name, though it has two words."""
    name = next((name for name in _GUESTS if first(name) not in season.names), None)
    day = season.rng.choice(season.planned or [None])
    if name and day and (post := season.sign_up_post(day)):
        plan, guest = season.model.cells["sign-up", day], first(name)
        await season.tap("You", post, screen.control(post, "Guest"), name)
        await season.answer("You", screen.saying(name))
        changes = {("player", guest): guest, ("sign-up", day): replace(plan, names=(*plan.names, guest))}
        season.model = season.model.after(season.compare(changes))
        season.names[guest] = name
        season.last.pop("You", None)

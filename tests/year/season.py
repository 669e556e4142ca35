"""One club's run: the members' hands and eyes, the clock, and the comparison of the record with the model."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from tests.year import screen
from tests.year.model import NIGHT, Difference, Model

NIGHTS_OPEN = time(19, 30, tzinfo=UTC)
INTENTIONS = {}
_A_MOMENT = 0.05  # seconds a step takes: so short that the bot's timer fires only when time is let pass


def intention(weight):
    """Registers something that members do, and how often. It returns at once if this is no time for it."""

    def register(function):
        INTENTIONS[function.__name__] = function, weight
        return function

    return register


@dataclass(frozen=True)
class Deed:
    """What a member did, as the cells before and after."""

    member: str
    before: dict
    after: dict


@dataclass(frozen=True)
class Button:
    """An Undo, Restore or Confirm that is still on somebody's phone."""

    deed: Deed
    post: object
    control: object
    copy: object  # makes the message again, if it has changed since


class Season:
    def __init__(self, hall, record, rng, names):
        self.hall, self.record, self.rng, self.names = hall, record, rng, names
        self.model = Model({("player", name): name for name in names})
        self.accounts = {"You": hall.chat.you}
        self.confirming = False
        self.length = self.night_target = 21  # of the club's games, and of tonight's
        self.nights = set()  # the days that have had one
        self.competitions, self.founded = [], 0
        self.last = {}  # by member, their latest deed, if the model knows what undoing it does
        self.reporters, self.messages, self.buttons, self.confirms = {}, [], [], []
        self.steps, self.transcript = 0, []
        self.news, self._boards, self._sign_ups = [], {}, {}
        self.doing, self.sent = "founding", None  # the intention in hand, and the latest typed message

    @property
    def now(self):
        return self.hall.env.now()

    @property
    def today(self):
        return self.now.date()

    def chance(self, share):
        return self.rng.random() < share

    def anyone(self):
        return self.rng.choice(list(self.accounts))

    def is_ahead(self, day):
        return datetime.combine(day, NIGHTS_OPEN) > self.now

    @property
    def planned(self):
        return [day for day, plan in self.model.each("sign-up").items() if plan and self.is_ahead(day)]

    # Looking

    def _exists(self, post):
        return post.id in self.hall.env.backend.messages[post.channel]

    @property
    def on_boards(self):
        return [*screen.board(post, self.night_target) for post in self._boards.values()]

    @property
    def tonight(self):
        return [shown for shown in self.on_boards if shown.fixture.stage == NIGHT]

    @property
    def night_board(self):
        return next(filter(screen.is_night_board, self._boards.values()), None)

    @property
    def usual_target(self):
        """What a friendly is played to, unless its report says otherwise."""
        return self.length if self.night_target == self.length or not self.record.night else None

    def _reply(self):
        """The latest news that is not just a board being kept current."""
        return next((post for post in self.news if post.id not in self._boards), self.news[0])

    def sign_up_post(self, day):
        posts = (post for post in self._sign_ups.values() if f" {day.day} {day:%b}" in post.text)
        return next(filter(self._exists, posts), None)

    def look(self, what, *, step=True):
        """Takes in what the bot has just posted, and checks the rulebook."""
        self.news, self.steps = self.hall.last, self.steps + step
        self.transcript.append((self.now, what, self.news))
        boards = {post.id: post for post in (*self._boards.values(), *self.news) if self._exists(post)}
        self._boards = {id: p for id, p in boards.items() if screen.is_night_board(p) or screen.board(p, 21)}
        posts = {post.id: post for post in (*self._sign_ups.values(), *self.news)}
        self._sign_ups = {id: post for id, post in posts.items() if screen.control(post, "^Coming")}
        self.record.read()
        screen.check_courts(self.on_boards)

    # Doing

    async def say(self, member, line, files=()):
        self.hall.env.backend.advance_clock(_A_MOMENT)
        if line.startswith("/"):
            await self.hall.say(line, self.accounts[member])
        else:
            self.sent = await self.accounts[member].send(self.hall.chat.channel, line, attachments=files)
            self.hall.last = self.hall.chat.news()
        self.look(f"{member}: {line}")
        if not self.news:
            raise Difference("no reply", line)
        return self._reply()

    async def arrange(self, line):
        """The organiser says something that changes no cell of the model, and that nobody will undo."""
        post = await self.say("You", line)
        self.compare({})
        self.last.pop("You", None)
        return post

    async def retype(self, member, message, line):
        await self.hall.edit(message, line, self.accounts[member])
        self.look(f"{member} edits “{message.content}” to: {line}")

    async def tap(self, member, post, control, typed=None):
        if not control:
            raise Difference("nothing to tap", [each.label for each in post.controls])
        self.hall.env.backend.advance_clock(_A_MOMENT)
        self.hall.last = await self.hall.chat.press(post, [control], self.accounts[member], typed)
        self.look(f"{member} taps [{control.label}] {typed or ''} under “{post.text.partition('\n')[0]}”")
        replaced = (each for each in self.news if each.id == post.id and each.id not in self._boards)
        return next(replaced, self._reply()) if self.news else post

    async def keep(self, deed, pattern):
        """The button of the latest reply that fits, to be tapped later."""
        found = screen.find(self.news, pattern)
        return found and Button(deed, *found, await self.hall.keep(found[0]))

    async def tap_old(self, member, button):
        post, backend = button.post, self.hall.env.backend
        if self._exists(post) and button.control.id in str(
            backend.get_message(post.channel, post.id).components
        ):
            await self.tap(member, post, button.control)
        else:
            backend.advance_clock(_A_MOMENT)
            copy = button.copy()
            self.hall.last = await self.hall.chat.press(copy, [button.control], self.accounts[member])
            if not any(each.id == copy.id for each in self.hall.last):
                with suppress(KeyError):
                    del backend.messages[copy.channel][copy.id]
            self.look(
                f"{member} taps the old [{button.control.label}] under “{post.text.partition('\n')[0]}”"
            )

    async def answer(self, member, truth, *, may_cancel=False):
        """Answers any questions truthfully. Nothing may be stored until then."""
        for _ in range(3):
            if not (post := screen.question(self.news)):
                return
            self.compare({})
            best = max(post.controls, key=lambda control: truth(control.label))
            if not truth(best.label):
                if not may_cancel:
                    raise Difference("no true answer", [control.label for control in post.controls])
                best = screen.control(post, "^Cancel$")
            await self.tap(member, post, best)
        raise Difference("too many questions")

    async def wait(self, until=None, **span):
        """The clock jumps, and the bot's timer fires once."""
        self.hall.env.backend.advance_clock(
            ((until or self.now + timedelta(**span)) - self.now).total_seconds()
        )
        await self.hall.wait(seconds=0)
        self.look("Time passes", step=False)

    # Judging

    def compare(self, *outcomes):
        """Gives the first of these changes to the model that makes it agree with the record."""
        stored = self.record.facts
        expected = [self.model.after(each).facts(self.record.night, self.is_ahead) for each in outcomes]
        if stored in expected:
            return outcomes[expected.index(stored)]
        facts = expected[0]
        wrong = sorted((key for key in stored | facts if stored.get(key) != facts.get(key)), key=str)
        lines = [f"\n  {key}\n    model  {facts.get(key)}\n    record {stored.get(key)}" for key in wrong]
        raise Difference(_aspect(wrong[0], facts.get(wrong[0]), stored.get(wrong[0])), "".join(lines))

    async def expect(self, member, *outcomes, refusable=False):
        """The member's deed had one of these outcomes. Gives it, or None if it was refused."""
        changes = self.compare(*outcomes, *[{}] * refusable)
        if refusable and not changes:
            if not self.news:
                raise Difference("no reply")
            self.last.pop(member, None)
            return None
        # A game that is taken back keeps its number and its result.
        new = {key[1] for key in changes if key[0] == "live" and key not in self.model.cells}
        own = {k: v for k, v in changes.items() if k[0] not in ("game", "waits") or k[1] not in new}
        deed = Deed(member, {key: self.model.cells.get(key, False) for key in own}, own)
        self.model, self.last[member] = self.model.after(changes), deed
        self.reporters |= dict.fromkeys(new, member)
        if own and (button := await self.keep(deed, "^(Undo|Restore)")):
            self.buttons.append(button)
        shown = Deed(
            member, {}, {key: self.model.cells["game", key[1]] for key in changes if key[0] == "waits"}
        )
        if shown.after and (button := await self.keep(shown, "^Confirm$")) and not button.post.private:
            self.confirms.append(button)
        return deed


def _aspect(key, expected, stored):
    """What kind of difference it is."""
    if key[0] != "game":
        return key[0]
    if not (expected and stored):
        return "a game is missing" if expected else "a game too many"
    return "a game's " + next(
        name for name, value in vars(expected).items() if getattr(stored, name) != value
    )

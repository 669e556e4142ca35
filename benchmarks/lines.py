"""Reads generated result lines, answers each question truthfully, and counts what would be stored."""

import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from benchmarks.typists import KINDS, TODAY, Typed, Typist, club
from bot.errors import UserError
from bot.games.game import Game, Result
from bot.games.score import Format, Score
from bot.notation.grammar import people, results
from bot.notation.names.context import Context
from bot.notation.names.directory import Directory

TO_21 = Format.usual(21)
_OLD = Game((1,), (2,), Score(21, 15, TO_21), TODAY)
READERS: dict[str, Callable[[str, Context], object]] = {
    "report": results.read_report,
    "correction": lambda text, context: results.read_correction(text, context, _OLD),
    "sides": lambda text, context: results.read_sides(text, context, create=True),
    "won": results.read_won,
    "people": lambda text, context: people.read_people(
        text, context, create=True, words=["guest"]
    ).together(),
    "known people": lambda text, context: people.read_people(text, context, create=False),
    "person": lambda text, context: people.read_person(text, context, create=True),
    "two": lambda text, context: people.read_two(text, context, create=True, between=["into"]),
    "teams": lambda text, context: people.read_teams(text, context, create=True),
    "new names": people.read_new_names,
    "person and name": people.read_person_and_name,
}


def is_right(found: tuple[Result, ...], typed: Typed) -> bool:
    read = [({w.player for w in r.a}, {w.player for w in r.b}, r.scores, r.day) for r in found]
    return read == [
        (set(typed.a), set(typed.b), tuple(Score(a, b, TO_21) for a, b in typed.scores), typed.day)
    ]


def outcome(typed: Typed, context: Context) -> str:
    """A truthful member cancels a question that does not offer their game."""
    try:
        readings = results.read_report(typed.text, context)
    except UserError:
        return "refused"
    if readings.question is None:
        return "stored" if is_right(readings.options[0].value, typed) else "wrong"
    return "asked" if any(is_right(option.value, typed) for option in readings.options) else "cancelled"


def trials(kind: str, lines: int, seed: int, size: int | None = None) -> Iterator[tuple[Typed, Context]]:
    """A new club for every hundred lines."""
    rng = random.Random(f"{kind} {seed}")
    for start in range(0, lines, 100):
        players = club(kind, size or rng.choice([16, 24, 40]), rng)
        typist = Typist(players, kind == "Japanese", rng)
        context = Context(Directory(players), TODAY, TO_21, sender=1)
        for _ in range(min(100, lines - start)):
            yield typist.line(), context


def long_messages(context: Context) -> dict[str, str]:
    """Messages of 4,000 characters, each hard in its own way."""
    rng = random.Random(0)
    names = [player.name for player in context.directory.players.values()]
    firsts = [name.split()[0] for name in names]

    def nonsense() -> str:
        return "".join(rng.choices("abcdefghilmnoprstu", k=rng.randint(3, 9)))

    def game(pool: list[str]) -> str:
        return "{} {} vs {} {} 21-15".format(*rng.sample(pool, 4))

    messages = {
        "full names": ", ".join(names * 2),
        "first names": " ".join(firsts * 3),
        "a night's first names": " ".join(firsts[:100]),
        "unknown words": " ".join(nonsense() for _ in range(900)),
        "a night of strangers": " ".join(nonsense().title() for _ in range(150)),
        "twenty games": "\n".join(game(names) for _ in range(20)),
        "twenty doubtful games": "\n".join(
            game(firsts) + " " + " ".join(nonsense() for _ in range(8)) for _ in range(20)
        ),
        "twenty games with me": "\n".join(f"me vs {name} 15-10" for name in names[:20]),
        "mentions": " ".join(f"<@{n}>" for n in range(100, 700)),
        "many games": "\n".join(game(names) for _ in range(100)),
    }
    repeated = [
        "A ",
        "v ",
        "21-15 ",
        "a",
        "9",
        "ﷺ",
        "山田と",
        "あ",
        "'a ",
        "(",
        "so ",
        "Tom ",
        "\u0301\u0316",
        "-",
        "a-",
        "@a ",
        "1\n",
    ]
    messages |= {repr(piece): piece * 4000 for piece in repeated}
    return {name: text[:4000] for name, text in messages.items()}


def seconds(read: Callable[[str, Context], object], text: str, context: Context) -> float:
    """Processor time, so that other work on the machine does not count."""
    start = time.thread_time()
    with suppress(UserError):
        read(text, context)
    return time.thread_time() - start


def crowded() -> Context:
    """A club of 400, in which neither the sender nor anybody mentioned has a player yet."""
    players = club("full names", 400, random.Random(0))
    mentions = {n: f"member{n}" for n in range(100, 700)}
    return Context(Directory(players), TODAY, TO_21, sender=2, sender_name="shuttler", mentions=mentions)


def main(seed: int) -> None:
    columns = "stored", "asked", "cancelled", "refused", "wrong"
    print("| Club | " + " | ".join(columns) + " | Plain lines stored unasked |")
    for kind in KINDS:
        counts, plain = Counter[str](), Counter[bool]()
        for typed, context in trials(kind, 2_000, seed):
            counts[result := outcome(typed, context)] += 1
            if not typed.slip and not typed.ambiguous:
                plain[result == "stored"] += 1
        share = f"{plain[True] / plain.total():.1%} of {plain.total():,}"
        print(f"| {kind} | " + " | ".join(f"{counts[column]:,}" for column in columns) + f" | {share} |")
    times = [
        1000 * seconds(results.read_report, t.text, c) for t, c in trials("full names", 2_000, seed, 400)
    ]
    slow = sum(ms > 5 for ms in times) / len(times)
    p99 = statistics.quantiles(times, n=100)[-1]
    print(
        f"A line in a club of 400: median {statistics.median(times):.2f} ms, 99% {p99:.1f} ms, {slow:.1%} over 5 ms"
    )
    context = crowded()
    print(
        f"Asking which of 400 players `me` is: {1000 * seconds(results.read_report, 'me vs <@1> 21-15', context):.1f} ms"
    )
    slowest = max(
        (seconds(read, text, context), reader, name)
        for name, text in long_messages(context).items()
        for reader, read in READERS.items()
    )
    print(f"Slowest long message: {1000 * slowest[0]:.0f} ms ({slowest[1]}, {slowest[2]})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)

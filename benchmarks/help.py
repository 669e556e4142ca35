"""Asks `!help` the model-written questions, and counts those whose first answer is right. `-v` lists the others."""

import random
import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple

from cogs.features import FEATURES
from cogs.help.pages import HelpPage
from cogs.help.search import Index, Topic


class Question(NamedTuple):
    text: str
    right: list[str]


def read(name: str) -> list[Question]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    parted = (line.split(" | ") for line in lines if not line.startswith("#"))
    return [Question(text, right.split(", ")) for text, right in parted]


def sets() -> dict[str, list[Question]]:
    """The questions by set. Only `later` is a fair test: the misses of the others have been read, and many mended."""
    questions = read("questions.txt")
    random.Random(0).shuffle(questions)
    return {
        "tuning": questions[:50],
        "more": read("questions_more.txt"),
        "aside": questions[50:],
        "later": read("questions_later.txt"),
    }


def label(topic: Topic) -> str:
    return f"#{topic.name}" if isinstance(topic, HelpPage) else topic.name


def measure(index: Index, name: str, questions: list[Question], *, verbose: bool) -> None:
    first, offered, times = [], 0, []
    for question in questions:
        start = time.process_time()
        found = [*map(label, index.find(question.text))]
        times.append(1000 * (time.process_time() - start))
        offered += any(each in question.right for each in found)
        if found and found[0] in question.right:
            first.append(question)
        elif verbose:
            print(f"  {question.text}: {found}, not {question.right}")
    english = [sum(each.text.isascii() for each in some) for some in (first, questions)]
    print(
        f"{name}: {len(first)} of {len(questions)} right first (English {english[0]} of {english[1]}),"
        f" {offered} offered; median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms"
    )


def main(arguments: list[str]) -> None:
    declared = [vars(method)["commands"] for cog in FEATURES.cogs for _name, method in cog.methods()]
    index = Index([*commands for commands in declared])
    for name, questions in sets().items():
        if name in arguments or not set(arguments) - {"-v"}:
            measure(index, name, questions, verbose="-v" in arguments)


if __name__ == "__main__":
    main(sys.argv[1:])

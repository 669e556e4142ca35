"""The `evencourt` command. Each verb's module is imported only when it is used, to start quickly."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from bot import limits
from bot.errors import UserError
from bot.sheets.choices import ROLES, UNUSED


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="evencourt", description="Ratings in points, and even games, for a racket club."
    )
    verbs = top.add_subparsers(required=True, metavar="COMMAND")

    def verb(name: str, function: str, summary: str) -> argparse.ArgumentParser:
        added = verbs.add_parser(name, help=summary, description=summary)
        added.set_defaults(function=function)
        return added

    chat = verb("chat", "serving.chat", "Talk to the bot on this computer, with no token")
    chat.add_argument("--demo", action="store_true", help="use a throwaway simulated club")
    chat.add_argument("--browser", action="store_true", help="show the chat as a web page on this computer")
    verb("setup", "setup.setup", "Save the bot's token and show how to go live")
    verb("run", "serving.run", "Connect to Discord")
    import_ = verb("import", "data.import_", "Add a file's games or members to a club")
    export = verb("export", "data.export", "Print a club's games as CSV, or the whole club as a workbook")
    verb("backup", "data.backup", "Copy the database, even while the bot runs").add_argument(
        "path", type=Path
    )
    evaluate = verb("evaluate", "analysis.evaluate", "Forecast each game of a file from the games before it")
    plan = verb("plan", "analysis.plan", "Print an evening's games from a file of name,rating rows")
    simulate = verb(
        "simulate", "analysis.simulate", "See how soon each method finds a simulated club's true order"
    )

    for reader in import_, evaluate, plan:
        reader.add_argument("file", type=Path)
    for reader in import_, evaluate:
        _reading_options(reader)
    import_.add_argument(
        "--duplicates", choices=("keep", "drop"), help="for games that the club has from elsewhere"
    )
    export.add_argument("--all", action="store_true", help="the whole club, as an xlsx workbook")
    for of_club in import_, export:
        of_club.add_argument(
            "--server", type=_id, metavar="ID", help="a Discord server's club, not the local chat's"
        )
        of_club.add_argument(
            "--channel", type=_id, metavar="ID", default=0, help="a channel that has its own club"
        )
    for judge in evaluate, simulate:
        judge.add_argument("--method", metavar="M", help="one method instead of all")
    evaluate.add_argument("--forecasts", type=Path, metavar="OUT.csv", help="write every forecast")
    evaluate.add_argument("--chart", type=Path, metavar="OUT.png", help="draw accuracy over time")
    plan.add_argument("--courts", type=int, required=True, metavar="C")
    plan.add_argument("--rounds", type=int, required=True, metavar="R")
    plan.add_argument("--csv", action="store_true", help="print round,court,a1,a2,b1,b2")
    simulate.add_argument("--players", type=int, default=24, metavar="N")
    simulate.add_argument("--games", type=int, default=500, metavar="N")
    simulate.add_argument("--drift", type=float, default=0, metavar="POINTS", help="how far strengths wander")
    simulate.add_argument(
        "--newcomers", type=int, default=0, metavar="N", help="players who join along the way"
    )
    simulate.add_argument("--seed", type=int, default=0, metavar="N")
    simulate.add_argument("--log", type=Path, metavar="OUT.csv", help="write the games")
    return top


def _reading_options(reader: argparse.ArgumentParser) -> None:
    add = reader.add_argument
    add("--sheet", metavar="NAME", help="read only this sheet, or * for every table")
    add(
        "--columns",
        type=_roles,
        metavar="ROLES",
        help=f"what each column holds, with commas: {' '.join(ROLES)}",
    )
    add("--length", type=_length, metavar="N", help="the games are to N; 0 counts only the winners")
    order = reader.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_const", const=True, help="01/02 is 1 February")
    order.add_argument(
        "--month-first", action="store_const", const=False, dest="day_first", help="01/02 is 2 January"
    )
    add("--encoding", type=_encoding, metavar="NAME", help="such as utf-8, cp1252 or cp932")
    add("--pairs", choices=("split", "whole"), help="whether Ann Bob is two partners or one name")
    add("--repeats", choices=("keep", "drop"), help="for rows that look pasted twice")
    add("--starts", choices=("keep", "drop"), help="whether columns of handicaps are head starts")
    add("--as-read", action="store_true", help="accept the reading in spite of its warnings")


def _roles(text: str) -> tuple[str, ...]:
    roles = tuple(role.strip().lower() or UNUSED for role in text.split(","))
    if not set(roles) <= ROLES.keys():
        raise argparse.ArgumentTypeError(f"choose for each column from: {' '.join(ROLES)}")
    return roles


def _length(text: str) -> int:
    if not text.isdecimal() or int(text) >= limits.POINTS:
        raise argparse.ArgumentTypeError(f"a length is a number below {limits.POINTS}")
    return int(text)


def _encoding(text: str) -> str:
    try:
        "a".encode(text)
    except LookupError:
        raise argparse.ArgumentTypeError("there is no such encoding") from None
    return text


def _id(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**63:
        raise argparse.ArgumentTypeError("an id is the long number from Copy Server ID or Copy Channel ID")
    return int(text)


def main() -> None:
    options = parser().parse_args()
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    module, function = options.function.split(".")
    try:
        getattr(import_module(f"bot.cli.{module}"), function)(options)
        sys.stdout.flush()
    except UserError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as with `evencourt export | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"{error.filename or 'Error'}: {error.strerror}")

"""The `evencourt` command. Each verb's module is imported only when it is used, to start quickly."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path

from bot.errors import UserError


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
    import_ = verb("import", "data.import_", "Add the games of a CSV, TSV or xlsx file to a club")
    export = verb("export", "data.export", "Print a club's games as CSV")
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
        order = reader.add_mutually_exclusive_group()
        order.add_argument("--day-first", action="store_const", const=True, help="01/02 is 1 February")
        order.add_argument(
            "--month-first", action="store_const", const=False, dest="day_first", help="01/02 is 2 January"
        )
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

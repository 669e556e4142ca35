"""`evaluate`, `simulate` and `plan`: work on files, with no database."""

import csv
import sys
from argparse import Namespace

from bot.cli.entrants import read_ratings
from bot.cli.reading import file_of, progress, questions, read
from bot.club.record.settings import Settings
from bot.draws import plan as planning
from bot.errors import UserError
from bot.files import read_upload
from bot.i18n import _
from bot.ratings import methods, simulation
from bot.ratings.compare import against_truth
from bot.ratings.log import log_of
from bot.replies.text import plain, signed
from bot.sheets.writing import as_text, write_csv
from cogs.standings.show import methods as show


def _chosen(options: Namespace) -> list[methods.Method]:
    return [methods.find(options.method)] if options.method else list(methods.METHODS.values())


def evaluate(options: Namespace) -> None:
    chosen, sheet = _chosen(options), read(options, *file_of(options), Settings())
    if asked := questions(sheet, options) or ([] if sheet.games else [_("That file holds no games.")]):
        raise UserError("\n".join(asked))
    for note in sheet.notes:
        print(note, file=sys.stderr)
    for place, reason in sheet.skipped:
        print(_("Skipped {place}: {reason}").format(place=place, reason=reason), file=sys.stderr)
    log, _names = log_of(sheet.games, sheet.length)
    with progress(_("Forecasting")) as report:
        found = methods.evaluate(log, chosen, report)
    print(plain(show.evaluation(found, "adaptive")))
    print(_("Margins are in points of a game to {length}.").format(length=sheet.length))
    if options.forecasts:
        with options.forecasts.open("w", newline="", encoding="utf-8") as file:
            out = csv.writer(file)
            out.writerow(["game", "method", "margin", "win_chance"])
            for each in found:
                forecasts = enumerate(zip(each.margins.tolist(), each.chances.tolist(), strict=True), 1)
                out.writerows(
                    [game, each.method.name, f"{margin:z.6f}", f"{chance:.6f}"]
                    for game, (margin, chance) in forecasts
                )
    if options.chart and (chart := show.accuracy_chart(found)):
        options.chart.write_bytes(chart.data)


def simulate(options: Namespace) -> None:
    chosen = _chosen(options)
    club = simulation.simulate(
        options.players, options.games, seed=options.seed, drift=options.drift, newcomers=options.newcomers
    )
    if options.log:
        options.log.write_bytes(write_csv(club.games))
    with progress(_("Working")) as report:
        curves = against_truth([club], chosen, report)
    print(_("Kendall's rank correlation with the true strengths: 1 is the true order, 0 is no relation."))
    for row in show.learning(curves):
        print(" ".join(f"{cell:>8}" for cell in row))


def plan(options: Namespace) -> None:
    ratings = read_ratings(read_upload(options.file))
    names, points = list(ratings), list(ratings.values())
    rounds = planning.plan(points, options.courts, options.rounds)
    if options.csv:
        out = csv.writer(sys.stdout, lineterminator="\n")
        out.writerow(["round", "court", "a1", "a2", "b1", "b2"])
        for number, lineups in enumerate(rounds, 1):
            out.writerows(
                [number, court, *(as_text(names[p]) for p in lineup.players)]
                for court, lineup in enumerate(lineups, 1)
            )
        return
    for number, lineups in enumerate(rounds, 1):
        print(_("Round {number}").format(number=number))
        for court, lineup in enumerate(lineups, 1):
            a, b = (" & ".join(names[p] for p in side) for side in (lineup.a, lineup.b))
            margin = sum(points[p] for p in lineup.a) - sum(points[p] for p in lineup.b)
            print(
                f"  {_('Court {court}').format(court=court)}: {_('{a} vs {b}').format(a=a, b=b)} ({signed(margin)})"
            )
        playing = {player for lineup in lineups for player in lineup.players}
        if waiting := [name for player, name in enumerate(names) if player not in playing]:
            print("  " + _("Sitting out: {names}").format(names=", ".join(waiting)))

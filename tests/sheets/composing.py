"""Known games in layouts composed at random, and how the reader fares on each. It shares no code with the reader."""

import csv
import io
import random
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

import openpyxl

from tests.sheets.files import read_sheet

# The reader knows none of the words of the last four.
KEYS = (
    "date time player team partner opponent winner loser score set round venue court umpire notes home away"
)
LANGUAGES = [
    dict(zip(KEYS.split(), words.split("|"), strict=True))
    for words in (
        "Date|Time|Player|Team|Partner|Opponent|Winner|Loser|Score|Set|Round|Venue|Court|Umpire|Notes|Home|Away",
        "Played on|Start|Name|Pair|Partner name|Opp|Won by|Lost|Points|Game|Stage|Hall|Table|Entered by|Comment|Red|Blue",
        "day|time|p|side|mate|against|win|loss|pts|g|week|location|crt|ref|info|us|them",
        "Datum|Uhrzeit|Spieler|Mannschaft|Partner|Gegner|Sieger|Verlierer|Punkte|Satz|Runde|Halle|Feld|Schiri|Notiz|Heim|Gast",
        "Fecha|Hora|Jugador|Pareja|Compañero|Rival|Ganador|Perdedor|Puntos|Set|Jornada|Sede|Pista|Árbitro|Notas|Local|Visitante",
        "Date|Heure|Joueur|Équipe|Partenaire|Adversaire|Vainqueur|Perdant|Score|Manche|Tour|Salle|Terrain|Arbitre|Remarque|Domicile|Extérieur",
        "日付|時刻|選手|ペア|パートナー|相手|勝者|敗者|得点|ゲーム|回戦|会場|コート|審判|備考|赤|白",
        "Päivä|Aika|Pelaaja|Joukkue|Kaveri|Vastustaja|Voittaja|Häviäjä|Pisteet|Erä|Kierros|Paikka|Kenttä|Tuomari|Huom|Koti|Vieras",
        "Dzień|Godzina|Gracz|Drużyna|Kolega|Przeciwnik|Zwycięzca|Przegrany|Wynik|Partia|Runda|Hala|Kort|Sędzia|Uwagi|Gospodarz|Gość",
        "Дата|Время|Игрок|Команда|Партнёр|Соперник|Победитель|Проигравший|Счёт|Партия|Тур|Зал|Корт|Судья|Заметки|Хозяева|Гости",
        "Tarih|Saat|Oyuncu|Takım|Eş|Rakip|Kazanan|Kaybeden|Skor|Oyun|Tur|Salon|Saha|Hakem|Açıklama|Ev|Deplasman",
    )
]
FIRST = "Ann Bo Chloé Dev Emma Felix Gus Hana Ivo Juno Kim Lena Milo Nora Olu Pia Quin Raj Søren Tom May Will"
LAST = "Quill Voss Marsh Finch Pike Holt Rowe Birch O'Brien García Lee King Dale Moss Wren Ash"
KANJI = "山田 佐藤 鈴木 高橋 田中 伊藤 渡辺 中村 小林 加藤 吉田 山口 松本 井上 木村 清水 林 森 佐々木 長谷川 石川 前田"
DAYS = ("%Y-%m-%d", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y", "%Y/%m/%d", "%b %d, %Y")


@dataclass
class Match:
    day: date
    a: list
    b: list
    games: list

    @property
    def a_won(self):
        return 2 * sum(x > y for x, y in self.games) > len(self.games)

    def turned(self):
        return Match(self.day, self.b, self.a, [(y, x) for x, y in self.games])


@dataclass
class Composed:
    data: bytes
    games: Counter


def game(day, a, b, x, y):
    """Equal for one game, whichever side or partner is written first."""
    return day, frozenset([(frozenset(a), x), (frozenset(b), y)])


def _people(rng):
    count, style = rng.randint(6, 20), rng.choice(["first", "first", "full", "full", "initial", "kanji"])
    names = rng.sample((KANJI if style == "kanji" else FIRST).split(), count)
    if style in ("full", "initial"):
        return [f"{name} {rng.choice(LAST.split())[: 1 if style == 'initial' else None]}" for name in names]
    return names


def _score(rng, target):
    if rng.random() < 0.12:
        high, low = {6: rng.choice([(7, 5), (7, 6)]), 10: (10, 9)}.get(target, (target + 2, target))
    else:
        high, low = target, rng.randint(0 if target < 11 else target // 4, target - 2)
    return (high, low) if rng.random() < 0.5 else (low, high)


def _matches(rng, people, size, personal):
    target, best_of = rng.choice([21, 21, 21, 15, 11, 10, 6]), rng.choice([1, 1, 3])
    fixed, some_singles = rng.random() < 0.15 and not personal, size == 2 and rng.random() < 0.2
    pairs, day = [people[at : at + size] for at in range(0, len(people) - 1, size)], date(2025, 9, 14)
    for _ in range(rng.choice([6, 10, 20, 40, 80])):
        chosen = [people[0], *rng.sample(people[1:], 3)] if personal else rng.sample(people, 4)
        a, b = rng.sample(pairs, 2) if fixed else (chosen[:size], chosen[2 : 2 + size])
        if some_singles and rng.random() < 0.25:
            a, b = a[:1], b[:1]
        games = []
        while max(sum(x > y for x, y in games), sum(x < y for x, y in games)) <= best_of // 2:
            games.append(_score(rng, target))
        yield Match(day, a, b, games)
        day += timedelta(rng.choice([0, 0, 0, 7]))


def _side_columns(rng, words, kind, size):
    """The columns of side A and of side B, and a word for each side. A column is a header and a function."""
    names = {
        "numbers": [f"{words['team']} 1", f"{words['team']} 2"],
        "letters": [f"{words['team']} A", f"{words['team']} B"],
        "home": [words["home"], words["away"]],
        "winners": [words["winner"], words["loser"]],
        "personal": [words["player"], words["opponent"]],
    }[kind]
    if size == 1 or (kind != "personal" and rng.random() < 0.4):
        mark = rng.choice([" & ", " / ", "/", " + ", ", ", " and ", " - "])
        if size == 1 and kind in ("numbers", "letters"):
            names = [name.replace(words["team"], words["player"]) for name in names]
        return [
            [(name, lambda m, s=s: mark.join(getattr(m, s)))] for name, s in zip(names, "ab", strict=True)
        ], names
    headers = [
        f"{name} {rng_word}{n}"
        for rng_word in [rng.choice(["", f"{words['player']} "])]
        for name in names
        for n in (1, 2)
    ]
    if kind == "personal":
        headers[:2] = words["player"], words["partner"]
    elif kind == "numbers" and rng.random() < 0.5:
        headers = [f"{words['player']} {n}" for n in (1, 2, 3, 4)]
    elif kind == "letters" and rng.random() < 0.5:
        headers = ["A1", "A2", "B1", "B2"]
    seats = [lambda m, s=s, n=n: "".join(getattr(m, s)[n : n + 1]) for s in "ab" for n in (0, 1)]
    columns = list(zip(headers, seats, strict=True))
    return [columns[:2], columns[2:]], names


def _score_columns(rng, words, names, most):
    """The scores' columns, and the two of a single game's points if they may stand beside their sides."""
    dash, between = rng.choice(["-", "-", "-", ":", " - ", "–", "/"]), rng.choice([", ", " ", "; "])
    between = ", " if dash == " - " else between

    def cell(m, at):
        return between.join(f"{x}{dash}{y}" for x, y in m.games[at])

    def points(m, at, side):
        return m.games[at][side] if at < len(m.games) else ""

    way = rng.choice(["cell", "points", "cells"])
    if way == "cell" or (way == "cells" and most == 1):
        return [(words["score"], lambda m: cell(m, slice(None)))]
    if way == "cells":
        return [(f"{words['set']} {n + 1}", lambda m, n=n: cell(m, slice(n, n + 1))) for n in range(most)]
    places = [(n, side) for n in range(most) for side in (0, 1)]
    if rng.random() < 0.25:
        places.sort(key=lambda place: place[1])
    return [
        (
            f"{words['set']} {n + 1} {names[side]}" if most > 1 else f"{names[side]} {words['score']}",
            lambda m, n=n, side=side: points(m, n, side),
        )
        for n, side in places
    ]


def _extras(rng, words, people, matches):
    """Groups of columns that hold no part of a game."""
    place = {id(m): at for at, m in enumerate(matches)}
    team = {name: ["Owls", "Foxes", "Herons", "Otters"][at % 4] for at, name in enumerate(people)}
    stage = rng.choice(
        [lambda n: n // 3 + 1, lambda n: f"R{n // 3 + 1}", lambda n: ["Group A", "Semi", "Final"][n % 3]]
    )
    venues = rng.sample(["North Hall", "Leisure Centre", "Riverside", "Old School"], rng.randint(1, 3))
    return [
        [("#", lambda m: place[id(m)] + 1)],
        [(words["round"], lambda m: stage(place[id(m)]))],
        [(words["venue"], lambda m: rng.choice(venues))],
        [(words["court"], lambda m: rng.randint(1, 4))],
        [(words["time"], lambda m: f"{10 + place[id(m)] % 13}:{rng.choice(['00', '15', '20', '30', '45'])}")],
        [(words["notes"], lambda m: rng.choice(["", "", "", "close one", "new shuttles", "great rallies"]))],
        [(words["umpire"], lambda m: rng.choice([p for p in people if p not in m.a + m.b]))],
        [
            (f"{words['team']} {words[w]}", lambda m, s=s: team[getattr(m, s)[0]])
            for w, s in (("home", "a"), ("away", "b"))
        ],
        [(f"Elo {n}", lambda m: rng.randint(900, 1300)) for n in (1, 2)],
        [("+/-", lambda m: sum(x - y for x, y in m.games))],
    ]


def _other_sheets(rng, words, people):
    played = [(name, rng.randint(0, 9), rng.randint(0, 9)) for name in people]
    return {
        "Table": [
            ["Pos", words["player"], "P", "W", "L", words["score"]],
            *([at, name, w + lost, w, lost, 2 * w] for at, (name, w, lost) in enumerate(played, 1)),
        ],
        "Members": [
            [words["player"], "Phone", "Paid"],
            *([name, f"07700 9{at:05}", "yes"] for at, name in enumerate(people)),
        ],
        "Rota": [
            [words["date"], words["venue"], words["umpire"]],
            *([f"2025-10-{at:02}", "North Hall", name] for at, name in enumerate(people, 1)),
        ],
        "Grid": [
            ["", *people],
            *([name, *(rng.randint(0, 3) if name != p else "" for p in people)] for name in people),
        ],
        "Read me": [["Club ladder"], ["Enter one match a row"]],
    }


def compose(seed):
    rng = random.Random(seed)
    words, people, size = rng.choice([*LANGUAGES[:3], *LANGUAGES]), _people(rng), rng.choice([1, 2, 2])
    kind = rng.choice(["numbers", "letters", "home", "winners", "personal"])
    matches = list(_matches(rng, people, size, kind == "personal"))
    matches = [m.turned() if kind == "winners" and not m.a_won else m for m in matches]
    (a, b), names = _side_columns(rng, words, kind, size)
    scores = _score_columns(rng, words, names, max(len(m.games) for m in matches))
    naming = kind != "winners" and rng.random() < 0.3
    winner_first, bare = (naming and rng.random() < 0.2 for _ in range(2))
    if winner_first and len(scores) == 1:
        [(header, cell)] = scores
        scores = [(header, lambda m: cell(m if m.a_won else m.turned()))]
    if bare:
        groups = [a + b]
    elif len(scores) == 2 and rng.random() < 0.4:
        groups = [rng.choice([a + scores[:1] + b + scores[1:], a + scores + b])]
    else:
        groups = [a + b, scores]
    if naming:
        say = rng.choice([lambda m: " & ".join(m.a if m.a_won else m.b), lambda m: names[not m.a_won]])
        groups.append([(words["winner"], say)])
    days = rng.choice(DAYS) if rng.random() < 0.85 else None
    groups += [[(words["date"], lambda m: m.day.strftime(days))]] if days else []
    groups += rng.sample(_extras(rng, words, people, matches), rng.choice([0, 1, 2, 2, 3, 4]))
    rng.shuffle(groups)
    columns = [column for group in groups for column in group]
    rows = [[cell(m) for _header, cell in columns] for m in matches]
    if rng.random() < 0.85:
        style = rng.choice([str, str, str.upper, lambda header: header.lower().replace(" ", "_")])
        rows.insert(0, [style(header) for header, _cell in columns])
        rows[:0] = [["Club results"], []] if rng.random() < 0.15 else []
    games = Counter(
        game(m.day if days else None, m.a, m.b, x, y)
        for m in matches
        for x, y in ([(int(m.a_won), int(not m.a_won))] if bare else m.games)
    )
    return Composed(_saved(rng, rows, _other_sheets(rng, words, people)), games)


def _saved(rng, rows, others):
    if rng.random() < 0.75:
        text = io.StringIO()
        csv.writer(text, delimiter=rng.choice(",,;\t")).writerows(rows)
        return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig"]))
    sheets = [("Results", rows), *rng.sample(list(others.items()), rng.randint(0, 4))]
    rng.shuffle(sheets)
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for name, lines in sheets:
        page = book.create_sheet(name)
        for line in lines:
            page.append(line)
    book.save(file)
    return file.getvalue()


def games_of(sheet):
    return Counter(game(g.day, g.a, g.b, g.score.a, g.score.b) for g in sheet.games)


def outcome(seed):
    """A warning counts as a question where the reading is right, and only a real question excuses a wrong one."""
    file = compose(seed)
    sheet, told = read_sheet(file.data), {}
    if games_of(sheet) == file.games and not sheet.doubts:
        return "right"
    if not sheet.games and not sheet.members:
        return "menus"
    asked = [doubt for doubt in sheet.doubts if doubt.answers]
    if not asked and sheet.skipped and not games_of(sheet) - file.games:
        return "right, but for rows reported as skipped"
    if not asked:
        return "right, with a warning" if games_of(sheet) == file.games else "misread"
    for told in asked[0].answers.values():
        if games_of(read_sheet(file.data, **told)) == file.games:
            return "right after one question"
    return "asked, and needs more"

"""The pure parts of competitions, and the state that follows from their games."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import networkx
import numpy as np
import pytest

from benchmarks.competitions import lower_bound, slots, umpire
from bot.club.competitions import chances
from bot.draws import bracket, groups, partners, rallies
from bot.draws.tables import group_keys, order
from bot.games.handicap import rally_chance
from bot.games.score import Format
from tests.competitions import drawn, played_on, with_results
from tests.rallies import played_out

SIZES = range(2, 129)


def any_scores(rng):
    def scores(fixture):
        games = []
        while max(sum(a > b for a, b in games), sum(a < b for a, b in games)) <= fixture.best_of // 2:
            games.append((21, rng.randrange(15, 20))[:: rng.choice((1, -1))])
        return games

    return scores


def by_seed(fixture):
    return [(21, 10) if fixture.a < fixture.b else (10, 21)]


def with_scores(competition, scores):
    """By the winner and the loser."""
    results = []
    for fixture in (match.fixture for match in competition.matches):
        a, b = fixture.a + fixture.b
        if games := scores.get((a, b)) or [game[::-1] for game in scores.get((b, a), ())]:
            results.append((fixture, games))
    return with_results(competition, results)


def test_the_worked_seeding():
    first_round = [match.seeds for match in drawn("knockout", 8).having("open")]
    assert first_round == [(1, 8), (4, 5), (3, 6), (2, 7)]
    assert [match.seeds for match in drawn("knockout", 5).matches] == [
        (4, 5),
        (1, None),
        (3, 2),
        (None, None),
    ]


def test_the_worked_group_order():
    ann, bob, chloe, dev = 1, 2, 3, 4
    scores = {(ann, bob): [(21, 19)], (bob, chloe): [(21, 10)], (chloe, ann): [(21, 18)]}
    [table] = with_scores(
        drawn("round robin", 4), scores | {(p, dev): [(21, 15)] for p in (ann, bob, chloe)}
    ).tables
    assert [(row.seed, row.scored - row.conceded) for row in table.rows] == [
        (bob, 15),
        (ann, 5),
        (chloe, -2),
        (dev, -18),
    ]


def by_the_book(entries, beat, figures):
    """The regulation, as it is worded."""
    if len(entries) == 2 and beat[np.ix_(entries, entries)].any():
        return sorted(entries, key=lambda one: -beat[one, entries].sum())
    if len(entries) < 2:
        return entries
    values = sorted({figures[0][entry] for entry in entries}, reverse=True)
    levels = ([entry for entry in entries if figures[0][entry] == value] for value in values)
    return [entry for level in levels for entry in by_the_book(level, beat, figures[1:])]


def test_group_orders_agree_with_the_regulation():
    rng = np.random.default_rng(0)
    for size in rng.integers(3, 8, 600).tolist():
        result = np.triu(rng.choice([1, -1, 0], (size, size), p=[0.45, 0.45, 0.1]), 1)
        beat, (games, points), lot = (
            (result - result.T > 0).astype(int),
            rng.integers(-1, 2, (2, size)),
            rng.permutation(size),
        )
        expected = by_the_book(list(range(size)), beat, [beat.sum(1), games, points, lot])
        assert order(group_keys(beat, games, points), lot).tolist() == expected


def test_in_boxes_a_defeat_is_better_than_not_playing():
    scores = {(1, 2): [(21, 5)]}
    assert with_scores(drawn("boxes", 3), scores).tables[0].order == [1, 2, 3]
    assert with_scores(drawn("round robin", 3), scores).tables[0].order == [1, 3, 2]


def test_dealing_and_promotion():
    assert groups.snake(10, 3) == [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]]
    assert [groups.how_many(entries, 4) for entries in (3, 5, 6, 9, 10, 128)] == [1, 1, 2, 2, 3, 32]
    assert groups.boxes(11, 2) == [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]]
    assert groups.promoted(groups.boxes(15, 3)) == [1, 2, 3, 6, 7, 4, 5, 8, 11, 12, 9, 10, 13, 14, 15]
    assert groups.promoted([[1, 2, 3], [4], [5, 6, 7], [8, 9, 10]]) == [1, 2, 3, 4, 5, 6, 8, 7, 9, 10]


def test_everyone_meets_everyone_in_their_group_exactly_once():
    for entries in SIZES:
        for pools in (
            groups.snake(entries, 1),
            groups.snake(entries, groups.how_many(entries, 4)),
            groups.boxes(entries, groups.how_many(entries, 5)),
        ):
            assert sorted(seed for pool in pools for seed in pool) == list(range(1, entries + 1))
            assert max(map(len, pools)) - min(map(len, pools)) <= 1
            wanted = [
                (number, *pair) for number, pool in enumerate(pools, 1) for pair in combinations(pool, 2)
            ]
            assert sorted(groups.order_of_play(pools)) == wanted


def test_seeds_are_kept_apart_and_get_the_byes():
    for entries in SIZES:
        start = drawn("knockout", entries)
        end, size = played_on(start, by_seed), bracket.size_for(entries)
        assert len(end.matches) == entries - 1 and end.champion.seed == 1
        assert {seed for m in start.matches if m.fixture.node >= size // 2 for seed in m.seeds} == set(
            range(size - entries + 1, entries + 1)
        )
        for match in end.matches:  # with no upset, the last 8 are seeds 1 to 8 and add up to 9
            assert sum(match.seeds) == bracket.left_in(match.fixture.node) + 1


@pytest.mark.parametrize(("advance", "most_groups"), [(2, 42), (3, 4), (4, 4)])
def test_two_from_a_group_meet_as_late_as_possible(advance, most_groups):
    for count in range(1, most_groups + 1):
        lines = bracket.qualifiers((advance,) * count)
        assert sorted(filter(None, lines)) == [(g + 1, p + 1) for g in range(count) for p in range(advance)]
        for (i, one), (j, other) in combinations([each for each in enumerate(lines) if each[1]], 2):
            parts = 2 if one[1] + other[1] == 3 else 4
            assert one[0] != other[0] or i * parts // len(lines) != j * parts // len(lines)
        byes = {lines[i ^ 1][1] for i, line in enumerate(lines) if not line}
        playing = {line[1] for i, line in enumerate(lines) if line and lines[i ^ 1]}
        assert max(byes, default=0) <= min(playing)


def test_nobody_is_on_two_courts():
    rng = random.Random(0)
    for entries in SIZES:
        waiting = [
            match[1:] for match in groups.order_of_play(groups.snake(entries, groups.how_many(entries, 4)))
        ]
        courts, playing, played, total = rng.randint(1, 20), [], 0, len(waiting)
        while waiting or playing:
            busy = [seed for match in playing for seed in match]
            assert len(set(busy)) == len(busy)
            if len(playing) < courts and (ready := groups.next_on(waiting, busy)) is not None:
                playing.append(waiting.pop(ready))
            else:
                played += bool(playing.pop(rng.randrange(len(playing))))
        assert played == total


def test_a_group_stage_takes_at_most_one_slot_more_than_it_must():
    rng = np.random.default_rng(0)
    assert lower_bound(groups.snake(8, 2), 3) == 4 and lower_bound(groups.snake(10, 2), 9) == 5
    for entries in range(3, 25):
        for size in 4, 6, entries:
            pools = groups.snake(entries, groups.how_many(entries, size))
            for courts in {1, 2, 3, entries // 3, entries // 2}:
                assert slots(pools, courts, rng)[0] - lower_bound(pools, courts) in (0, 1)
    assert slots(groups.snake(16, 4), 2, rng) == (12, 0)


def test_a_ruling_never_leaves_an_entry_twice_in_the_bracket():
    rng, ruled = random.Random(2), 0
    for entries in [6, 9, 12, 20] * 12:
        start = drawn("groups", entries)
        now = played_on(start, any_scores(rng), sum(bool(row.pool) for row in start.rows) + rng.randint(1, 2))
        corrected = rng.sample([m.fixture for m in now.matches if m.fixture.pool], 4)
        now = with_results(now, [(fixture, any_scores(rng)(fixture)) for fixture in corrected])
        stand = {match.fixture.id: match.seeds for match in now.having("disputed")}
        now = replace(now, rows=[replace(row, seeds=stand.get(row.id, row.seeds)) for row in now.rows])
        end, ruled = played_on(now, any_scores(rng)), ruled + bool(stand)
        losers = [match.seeds[1 - match.won] for match in end.knockout.values()]
        assert len({*losers, end.champion.seed}) == len(end.brackets["main"].sources)
    assert ruled > 15


def test_drawn_pairs_are_as_even_as_can_be():
    rng = random.Random(0)
    for _case in range(20):
        points = {player: rng.randrange(-50, 50) for player in range(10)}
        graph = networkx.Graph()
        graph.add_weighted_edges_from(
            (a, b, (points[a] + points[b]) ** 2) for a, b in combinations(points, 2)
        )

        def unevenness(pairs, points=points):
            assert sorted(player for pair in pairs for player in pair) == list(points)
            return sum((points[a] + points[b]) ** 2 for a, b in pairs)

        assert unevenness(partners.even_pairs(list(points), points)) == unevenness(
            networkx.min_weight_matching(graph)
        )
        mixed = partners.even_pairs(range(5), points, range(5, 10))
        assert all(a < 5 <= b for a, b in mixed)
        assert unevenness(mixed) == min(
            unevenness(list(enumerate(way))) for way in permutations(range(5, 10))
        )


@pytest.mark.parametrize(("players", "games"), [(4, 3), (5, 4), (6, 4), (7, 4), (8, 7), (18, 6), (128, 4)])
def test_an_americano_gives_everyone_as_many_games_and_new_partners(players, games):
    rows = drawn("americano", np.random.default_rng(0).normal(0, 3, players).tolist()).rows
    assert all(len(set(row.seeds)) == 4 for row in rows)
    assert Counter(seed for row in rows for seed in row.seeds) == dict.fromkeys(range(1, players + 1), games)
    assert len({frozenset(side) for row in rows for side in (row.seeds[:2], row.seeds[2:])}) == 2 * len(rows)


def test_filling_in_at_an_americano_earns_nothing():
    end = played_on(drawn("americano", 5, games=1), lambda fixture: [(21, 20)])
    assert len(end.matches) == 2 and [row.played for row in end.tables[0].rows] == [1] * 5


@pytest.mark.parametrize(
    ("margin", "starts"), [(0, (0, 0)), (4, (0, 0)), (6, (0, 6)), (-9, (7, -3)), (3, (0, 8))]
)
def test_simulated_games_agree_with_the_exact_rally_model(margin, starts):
    format, rng = Format(21, setting=not any(starts), cap=30), np.random.default_rng(0)
    game = played_out(rally_chance(margin, format), *starts, format)
    for needed, expected in ((1, 1), game), ((2, 2), game**2 * (3 - 2 * game)), ((2, 1), game**2):
        played = rallies.play(np.full(40_000, margin / 21), np.array(starts)[:, None], format, needed, 0, rng)
        assert played.won.mean() == pytest.approx(expected, abs=0.012)


@pytest.mark.parametrize(
    ("kind", "played"), [("knockout", 1), ("groups", 3), ("round robin", 5), ("americano", 2)]
)
@pytest.mark.parametrize("handicaps", [False, True])
def test_title_chances_agree_with_playing_it_out(kind, played, handicaps):
    truth, rng = [4.0, 1.0, 2.0, 0.0, -1.0, -3.0], np.random.default_rng(0)
    now = played_on(drawn(kind, [3, 2, 1, 0, -1, -2], handicaps=handicaps), umpire(truth, rng), played)
    said = chances.simulate(now, np.tile([0, *truth], (4000, 1)).T / 21, 0, rng)
    titles = Counter(played_on(now, umpire(truth, rng)).champion.seed for _run in range(300))
    assert sum(said.values()) == pytest.approx(1)
    assert said == pytest.approx({seed: titles[seed] / 300 for seed in said}, abs=0.07)


@pytest.mark.parametrize(("players", "games"), [(9, 8), (10, 8), (11, 8), (12, 11), (14, 8)])
def test_an_americano_repeats_no_partnership(players, games):
    for seed in range(1, 7):
        points = np.random.default_rng(seed).normal(0, 3, players).tolist()
        rows = drawn("americano", points, games=games, opened_at=seed).rows
        assert len({frozenset(side) for row in rows for side in (row.seeds[:2], row.seeds[2:])}) == 2 * len(
            rows
        )
        assert all(len(set(row.seeds)) == 4 for row in rows)


@pytest.mark.parametrize("kind", ["knockout", "groups"])
def test_with_a_plate_nobody_plays_just_one_match(kind):
    rng = random.Random(0)
    for entries in range(6, 41):
        end = played_on(drawn(kind, entries, plate=True, third=True), any_scores(rng))
        played = Counter(seed for match in end.having("played") for seed in match.seeds)
        assert end.over and len(played) == entries and min(played.values()) >= 2
        plate = [seed for seed in end.brackets["plate"].lines.values() if seed]
        assert len(set(plate)) == len(plate) and end.champion.seed not in plate

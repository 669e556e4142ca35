"""The team search against brute force, which tries every set of pairs."""

import random
from itertools import combinations

import pytest

from bot.draws.team import pick


def teams(players, count):
    if not count:
        yield ()
        return
    for first, second in combinations(players, 2):
        later = [player for player in players if player > first and player != second]
        yield from (((first, second), *others) for others in teams(later, count - 1))


@pytest.mark.parametrize("seed", range(60))
def test_no_team_is_stronger_or_better_shaped(seed):
    rng = random.Random(seed)
    size, shape = rng.randint(4, 12), rng.choice(["any", "even", "strong"])
    count, share = rng.randint(1, min(size // 2, 3 if size > 10 else 5)), rng.choice([0, 0.1, 1])
    points = {player: rng.randint(-6, 6) for player in range(size)}
    effects = {pair: rng.randint(-4, 4) for pair in combinations(points, 2) if rng.random() < share}
    sexes = {player: "mf"[player % 2] for player in points} if seed % 3 == 0 else None
    keep = [(0, 3)] if seed % 4 == 0 else []

    def strengths(team):
        return [points[a] + points[b] + effects.get((min(a, b), max(a, b)), 0) for a, b in team]

    allowed = [
        team
        for team in teams(list(points), count)
        if set(keep) <= set(team) and not (sexes and any(sexes[a] == sexes[b] for a, b in team))
    ]
    found = pick(points, effects, count, keep, sexes, shape)
    squad = {*pair for pair in found}
    theirs = [strengths(team) for team in allowed if {*pair for pair in team} == squad]
    assert tuple(sorted(tuple(sorted(pair)) for pair in found)) in allowed
    assert max(map(sum, theirs)) == max(sum(strengths(team)) for team in allowed)
    assert strengths(found) == sorted(strengths(found), reverse=True)
    merit = {"any": sum, "even": sorted, "strong": lambda each: sorted(each, reverse=True)}[shape]
    assert merit(strengths(found)) == max(map(merit, theirs))


def test_a_pairs_effect_can_bring_a_weaker_player_in():
    points = {1: 5, 2: 4, 3: 3}
    assert pick(points, {(1, 3): 0.9}, 1) == [(1, 2)]
    assert pick(points, {(1, 3): 1.1}, 1) == [(1, 3)]

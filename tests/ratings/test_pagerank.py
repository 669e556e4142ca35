import networkx
import pytest

from bot.ratings.methods import METHODS
from bot.ratings.simulation import simulate
from tests.ratings.typed_log import typed_log

rate = METHODS["pagerank"].rate


@pytest.mark.parametrize("games", [3, 12, 200])
def test_singles_agree_with_networkx(games):
    club = simulate(10, games, singles=1)
    graph = networkx.MultiDiGraph([(*game.b, *game.a) for game in (g.winners_first() for g in club.games)])
    ratings = dict(zip(club.names, rate(club.log) / 100, strict=True))
    expected = networkx.pagerank(graph, tol=1e-12, max_iter=1000)
    assert {name: ratings[name] for name in expected} == pytest.approx(expected)


def test_a_doubles_loss_is_one_vote_split_between_the_winners():
    # C's two votes go 1.5 to A and 0.5 to B; D's one is halved. The tie is no vote.
    shares = [1 + 0.85 * (0.75 + 0.5), 1 + 0.85 * (0.25 + 0.5), 1, 1]
    expected = [100 * share / sum(shares) for share in shares]
    assert rate(typed_log("AB CD 21-15, C A 3-21, A D 9-9")) == pytest.approx(expected)

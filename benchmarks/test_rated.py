"""How much faster a batch runs with the default rated bot than with the bots that search."""

from statistics import median

import pytest

import rogueboard as rb


@pytest.mark.parametrize(
    ("scenario", "peer", "settings", "games", "peer_games", "at_least"),
    [
        ("bosses/queen", "medium", {"boss.level": "low"}, 400, 16, 15),
        ("gensou/standard", "medium", {"players.black": "medium"}, 300, 6, 15),
        ("bosses/king", "medium", {"boss.level": "strong"}, 100, 3, 50),
        ("enemies/level-4", "greedy", {}, 10_000, 10_000, 0.5),
        ("enemies/level-9", "greedy", {}, 2000, 2000, 0.5),
    ],
)
def test_default_batch(benchmark, race, report, scenario, peer, settings, games, peer_games, at_least):
    """Both run on one thread. Each round plays other games."""
    if benchmark.disabled:
        games, peer_games, settings = 2, 2, settings | {"max_turns": 8}
    ours, theirs = [], []

    def play_ours():
        ours.append(games / rb.simulate(scenario, games, seed=len(ours), workers=1).seconds)

    def play_theirs():
        seconds = rb.simulate(scenario, peer_games, len(theirs), settings, bot=peer, workers=1).seconds
        theirs.append(peer_games / seconds)
        return seconds

    race(play_ours, play_theirs, rounds=5)
    report(
        f"Games a second of {scenario}, the default ÷ {peer}",
        [own / other for own, other in zip(ours[1:], theirs, strict=True)],
        f"{median(ours[1:]):,.1f} against {median(theirs):,.1f}",
        at_least=at_least,
    )

"""Random games of every pair of rule sets and of all together, checked at each decision and then played again.

Set ROGUEBOARD_SOAK_GAMES to the games for each mixture, and pass -s to see how they end.
"""

import os
from collections import Counter
from itertools import combinations

import pytest

import rogueboard as rb
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.board.components import GameState
from rogueboard.systems.enemies.collision import collision, propose_move
from tests.soak.random_play import BoardSoak

pytestmark = pytest.mark.slow

FEWEST_GAMES, CLOSE_LOOK_EVERY = 40, 250

BOSSES = ["bosses/kings-son", "bosses/queen", "bosses/jester", "bosses/king"]
MONSTERS = {
    "enemy.grunt.fighter": "pawn",
    "enemy.ogre": {"hp": 3, "size": [2, 2], "fighter": "rook"},
    "enemy.wraith": {"sight": 2, "attack": "both", "move": "bishop", "strike": [3, 1], "fighter": "knight"},
    "enemy.archer": {"hp": 1, "sight": 3, "attack": "ranged", "ai": "keep-distance"},
    "spawn": [
        {"enemy": enemy, "zone": "a4:h5", "turn": turn}
        for turn in (0, 15)
        for enemy in ("ogre", "wraith", "archer", "grunt")
    ],
    "allow_enemies_with_boss": True,
}
ALL_CHEATS = {
    f"cheats.{name}.enabled": True
    for name in ("horses", "shake", "slack", "enchant", "slam", "mind-control", "on-top", "back-off")
}
SWITCHES = {
    "enemies": MONSTERS,
    "boss": {},
    "spells": {"spells.draft": 9, "spells.points": 20, "spells.summoning": True, "spells.sides": ["white", "black"]},
    "duels": {"duel.captures": True},
    "champions": {"champions": {"d1": "ash-knight", "b1": "ash-knight"}},
}
MIXTURES = [*combinations(SWITCHES, 2), ("enemies", "boss", "spells"), tuple(SWITCHES)]


def tables_of(mixture):
    """The scenarios that the mixture's games are shared out among."""
    settings = {key: value for name in mixture for key, value in SWITCHES[name].items()}
    if "boss" in mixture:
        bases = [*((boss, {}) for boss in BOSSES), ("bosses/queen", ALL_CHEATS | {"boss.cheats_can_mate": False})]
    else:
        bases = [("chess", {}), *[("enemies/level-1", {})] * ("enemies" in mixture)]
    return [BoardScenario.load(name, {"max_turns": 300} | settings | more) for name, more in bases]


def soak(scenarios, games, folder):
    tables, endings = [BoardSoak(scenario) for scenario in scenarios], Counter()
    for seed in range(games):
        table = tables[seed % len(tables)]
        endings[table.play(seed)] += 1
        if seed % CLOSE_LOOK_EVERY == len(tables) - 1:
            table.resimulate(seed).replay(films=False).save(folder / "replay.json")
            assert rb.read_replay(folder / "replay.json").verify() is None
    return endings


GAMES = int(os.environ.get("ROGUEBOARD_SOAK_GAMES") or FEWEST_GAMES)


@pytest.mark.usefixtures("rough_odds")
@pytest.mark.parametrize("mixture", MIXTURES, ids="+".join)
def test_random_games_of_each_mixture_break_no_rule_and_replay_exactly(mixture, tmp_path):
    print(f"\n{'+'.join(mixture)}: {dict(soak(tables_of(mixture), GAMES, tmp_path))}", end="")


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("mix/everything", {}),
        ("gensou/four-player", {"enemies.enabled": True, "enemies.count": 6, "duel.captures": True, "max_turns": 200}),
        ("enemies/level-10", {"spells.draft": 16, "spells.points": 50, "duel.captures": True}),
    ],
)
def test_random_games_on_other_boards_do_too(name, settings, tmp_path):
    print(f"\n{name}: {dict(soak([BoardScenario.load(name, settings)], GAMES, tmp_path))}", end="")


@propose_move.rule(-1)
def barge(w: World, enemy: int, tile: int, event: int, cause: int) -> bool:
    interlude, GameState(w).environment_phase = GameState(w).environment_phase, False
    collision(w, enemy, tile, event, cause)
    GameState(w).environment_phase = interlude
    return True


def test_the_soak_notices_enemies_that_step_aside_from_in_front_of_a_king(tmp_path):
    scenario = BoardScenario.load("chess", MONSTERS)
    scenario.layout.rules[propose_move.slot] = [barge]
    with pytest.raises(
        AssertionError, match=r"a king that check binds is attacked|a king or piece that cannot be taken"
    ):
        soak([scenario], 2000, tmp_path)

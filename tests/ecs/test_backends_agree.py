"""However a game is stepped, it is the same game."""

import gc
import random
from concurrent.futures import ThreadPoolExecutor

import esper
import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from tests.ecs.helpers import hashed_state
from tests.plain.levels import generate

FIGHTS = [name for name in rb.list_scenarios() if ScenarioSource.read(name, None).is_duel]
BOARDS = [name for name in rb.list_scenarios() if name not in (*FIGHTS, "campaign", "rogue")]


def three_ways(name, settings, seed):
    through_esper = Game(BoardScenario.load(name, settings), seed)
    return through_esper, through_esper.copy(), Game(BoardScenario.load(name, settings, interpreted=True), seed).copy()


def play_alike(games, moves, seed):
    rng = random.Random(seed)
    for _ in range(moves):
        assert len({hashed_state(game) for game in games}) == 1
        if games[0].outcome:
            break
        action = games[0].suggest(rng.choice(["greedy", "random"]))
        first, *others = (game.step(action) for game in games)
        assert others == [first, first]
        check_invariants(games[0].world)
    assert len({game.digest() for game in games}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_esper_compiled_and_interpreted_give_one_digest(name):
    # The largest horde keeps its way of finding paths, on a board that the interpreter can cross.
    small = {"board.width": 40, "board.height": 40, "spawn": [{"count": 300, "zone": "a12:an40"}]}
    small["army"] = [{"piece": "rook", "zone": "a1:an9", "count": 40}]
    play_alike(three_ways(name, small if name.endswith("256") else {}, 11), 8 if "horde" in name else 40, name)


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGHTS)
def test_esper_compiled_and_interpreted_fight_alike(name):
    settings = {"players.white": "expert"}
    through_esper, interpreted = (Duel(modes.load(name, settings, how), 11) for how in (False, True))
    duels = through_esper, through_esper.copy(), interpreted.copy()
    for _ in range(240):
        first, *others = ((duel.tick(), hashed_state(duel)) for duel in duels)
        assert others == [first, first]
    assert len({duel.digest() for duel in duels}) == 1


@pytest.mark.slow
def test_the_three_ways_agree_on_generated_levels():
    played = 0
    for seed in range(60):
        try:
            games = three_ways("enemies/level-1", generate(seed), seed)
        except rb.ScenarioError:
            continue
        play_alike(games, 10, seed)
        played += 1
    assert played > 45


def test_the_bots_choose_alike_compiled_and_interpreted():
    compiled, _, interpreted = three_ways("enemies/level-8", {}, 2)
    for bot in ["greedy", "random"] * 3:
        action = compiled.suggest(bot)
        assert interpreted.suggest(bot) == action
        compiled.step(action), interpreted.step(action)


def test_a_played_game_is_stepped_by_esper_processors_in_the_schedules_order(monkeypatch):
    game, passes = rb.load("enemies/level-5", seed=1), []
    process = esper.process
    monkeypatch.setattr(
        esper, "process", lambda: passes.append([type(p).__name__ for p in esper._processors]) or process()
    )
    twin = game.copy()
    twin.play("e2e4")
    assert passes == []
    game.play("e2e4")
    systems = "turn knockback victory strike defeat detection highlight pursuit waves time_limit"
    assert passes[0] == systems.split()


def test_esper_components_are_live_views_of_the_state():
    game = rb.load("enemies/level-1", seed=1, settings={"board.fen": "8/8/8/8/8/8/8/K3R3", "spawn.1.tile": "e5"})
    with game.entities():
        ((_, (health, position)),) = esper.get_components(rb.Health, rb.Position)
        assert (health.hp, position.x, position.y, len(esper.get_component(rb.Piece))) == (2, 4, 4, 2)
        health.hp = 1
        assert game.at("e5").hp == game.units()[-1].hp == 1
        game.play("e1e5")
        assert esper.get_component(rb.Health) == []
    game.undo()
    with game.entities():
        assert len(esper.get_component(rb.Health)) == 1


@pytest.mark.slow
def test_games_leave_the_callers_esper_world_alone_and_take_their_own_with_them():
    def play():
        rb.load("enemies/level-1", seed=1).play("e2e4")
        gc.collect()

    gc.collect()  # So that the first game deletes the worlds that other tests left.
    play()
    current, worlds = esper.current_world, len(esper.list_worlds())
    for _ in range(5):
        play()
    assert (esper.current_world, len(esper.list_worlds())) == (current, worlds)


def test_games_on_several_threads_do_not_meet():
    def finish(index):
        game = rb.load("enemies/level-6", seed=4, game=index, settings={"players.white": "greedy"})
        game.play()
        return game.digest()

    with ThreadPoolExecutor(4) as pool:
        digests = list(pool.map(finish, range(12)))
    assert digests == rb.simulate("enemies/level-6", games=12, seed=4, bot="greedy").table["digest"].to_pylist()

"""A mod that does everything it may, at random, breaks no board."""

import os

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.scenarios.mods.mod import LOADED
from tests.mods.conftest import MOD_HEADER, _loaded_once, enable_mods

GAMES = int(os.environ.get("ROGUEBOARD_SOAK_GAMES", 0)) // 100 or 2
HAVOC = """
from rogueboard import mod
BLOW = mine.event("blow", "{side}'s {piece} is blown about on {tile}")
ODDS = (40, 25)
class Scorch(State, mod=mine, per="tile"):
    burnt: bool

@helper
def anywhere(w: World) -> int:
    return tile_at(w, roll(w, 10) - 1, roll(w, 10) - 1)

@helper
def havoc(w: World) -> None:
    tile = anywhere(w)
    if roll(w, ODDS[0]) < 4 and mod.remove(w, unit_at(w, tile), BLOW):
        Scorch(w, tile).burnt = True
    if roll(w, ODDS[1]) < 8:
        move(w, unit_at(w, anywhere(w)), tile, BLOW)
    if roll(w, 3000) == 0:
        finish(w, roll(w, 3) - 1, BLOW)
    for enemy in each(w, Enemy):
        rb.Health(w, enemy).hp += roll(w, 50) == 0

@mine.system("start")
def at_start(w): havoc(w)
@mine.system("before-turn")
def before(w): havoc(w)
@mine.system("after-turn")
def after(w): havoc(w)
@mine.system("after-round")
def later(w): havoc(w)
@mine.on_move
def on_move(w, piece, source): havoc(w)
@mine.on_removal
def on_removal(w, unit, by): havoc(w)
@mine.blocks
def block(w, attacker, victim): return roll(w, 5) == 0
@mine.forbids("it is scorched")
def forbid(w, piece, target): return Scorch(w, target).burnt
"""
BOARDS = ["chess", "enemies/level-9", "bosses/kings-son", "bosses/queen", "bosses/jester", "bosses/king"]
BOARDS += ["gensou/chaos", "gensou/four-player", "bloody/board", "mix/everything"]


@pytest.fixture(scope="module")
def havoc(tmp_path_factory):
    (path := tmp_path_factory.mktemp("mod") / "havoc.py").write_text(MOD_HEADER + HAVOC)
    return _loaded_once(path)[0]


def test_a_hook_may_remove_the_piece_that_is_capturing(written):
    written("""
        BLAST = mine.event("blast", "The {piece} on {tile} goes up too")
        @mine.on_removal
        def explode(w, unit, by):
            remove(w, by, BLAST)
    """)
    game = rb.load("chess", 1, enable_mods("mine") | {"players.black": "human"})
    game.play("e4"), game.play("d5")
    assert str(game.play("exd5")[-1]) == "The pawn on d5 goes up too"
    assert (game.at("d5"), game.at("e4"), len(game.units())) == (None, None, 30)
    check_invariants(game.world)


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_havoc_breaks_no_invariant_and_replays_exactly(name, havoc):
    LOADED["mine"], blows = havoc, 0
    scenario = modes.load(name, enable_mods("mine") | {"max_turns": 60})
    for seed in range(GAMES):
        game = modes.start(scenario, seed)
        while not game.outcome:
            events = game.step(game.suggest("random" if game.turn % 8 else "low"))
            blows += sum(event.cause == "mine/blow" for event in events)
            check_invariants(game.world)
        assert game.replay(films=False).verify() is None
    assert blows


@pytest.mark.slow
def test_havoc_is_the_same_compiled_and_interpreted(havoc):
    LOADED["mine"] = havoc
    settings = enable_mods("mine") | {"max_turns": 12, "players.white": "random"}
    games = [modes.start(modes.load("enemies/level-9", settings, interpreted), 3) for interpreted in (False, True)]
    assert games[0].play() == games[1].play() and games[0].digest() == games[1].digest()
    assert games[0].digest() != rb.load("enemies/level-9", 3, enable_mods("mine")).digest()

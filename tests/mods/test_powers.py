"""Mods add actions, moves, units and pictures, ask what is attacked, and have their state shown."""

import numpy as np
import pytest

import rogueboard as rb
from rogueboard import envs, mod
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.mods.mod import LOADED
from rogueboard.scenarios.text.messages import progress_line
from tests.enemies.helpers import archer, guard, settings_for
from tests.envs.helpers import plane
from tests.mods.conftest import EXAMPLES, enable_mods

GRAVEYARD = settings_for("Ka1 Rh1", guard("h5", hp=1), guard("c8")) | {"mods.necromancer.mortal": "foe1"}


def interpreted(scenario, settings):
    """A mod that is written for one test is not worth compiling."""
    return rb.Game(BoardScenario.load(scenario, enable_mods("mine") | settings, interpreted=True), 1)


def chess(fen):
    return interpreted("chess", {"board.fen": fen, "players.black": "human"})


def play(game, moves):
    for move in moves.split():
        game.step(move)
    return game


@pytest.fixture(scope="module")
def loaded_necromancer():
    return mod.load(EXAMPLES / "necromancer")[0]


@pytest.fixture
def graveyard(loaded_necromancer):
    LOADED["necromancer"] = loaded_necromancer
    return rb.load("enemies/level-1", seed=1, settings=GRAVEYARD)


def test_a_mod_marks_tiles_and_adds_an_enemy_with_its_own_pictures(graveyard):
    (grave,) = play(graveyard, "h1h5").scene().status.marked
    assert (grave.title, grave.tiles, grave.look[:10]) == ("Grave", ("h5",), "grave.svg#")
    assert grave.text == "Something rises here when the rounds run out. Rounds 2."
    graveyard.step("h5h1")
    assert "A ghoul rises on h5" in map(str, graveyard.step("a1b1"))
    assert graveyard.scene().stage.enemies["ghoul"].look.startswith("ghoul.svg#")
    assert play(graveyard, "b1a1").at("h5") is None  # It has its behaviours, and gives chase.
    assert graveyard.replay().verify() is None


def test_a_mods_action_is_typed_saved_and_replayed(graveyard, tmp_path):
    with pytest.raises(rb.IllegalAction, match=r"that bless is not allowed here. Choose a grave"):
        graveyard.step("bless:h5")
    play(graveyard, "h1h5 Bless:H5").save(tmp_path / "game.save")
    restored = rb.restore(tmp_path / "game.save")
    assert [str(decision.action) for decision in restored.history] == ["h1h5", "bless:h5"]
    assert (restored.scene().status.marked, restored.turn) == ((), 2)


def test_an_agent_sees_a_mods_state_and_may_take_its_action(graveyard):
    env = envs.aec_env("enemies/level-1", GRAVEYARD)
    env.reset(seed=1)
    env.step(env.encode("h1h5"))
    observation = env.observe("white")
    assert plane(env, observation, "necromancer/Grave.rounds") == {"h5": 2}
    assert np.flatnonzero(observation["action_mask"])[-1] == env.encode("bless:h5")
    env.step(env.encode("bless:h5"))
    assert plane(env, env.observe("white"), "necromancer/Grave.rounds") == {}


def test_every_drop_has_an_index_of_its_own_and_the_pockets_are_observed():
    fen = "4k3/8/8/3Q~4/8/8/8/4K3[QNPPr] w - - 0 1"
    env = envs.aec_env("variants/crazyhouse", {"board.fen": fen, "players.black": "human"})
    env.reset(seed=1)
    observation, game = env.observe("white"), rb.load("variants/crazyhouse", settings={"board.fen": fen})
    assert observation["action_mask"].sum() == len(game.legal_actions())
    assert plane(env, observation, "crazyhouse/Pocket.count:white:pawn")["a1"] == 2
    assert plane(env, observation, "crazyhouse/Pocket.count:black:rook")["a1"] == 1
    assert plane(env, observation, "crazyhouse/Promoted") == {"d5": 1}


def test_a_scenario_may_change_a_mods_enemy_and_a_misnamed_kind_is_refused(graveyard):
    stronger = rb.load("enemies/level-1", settings=GRAVEYARD | {"enemy.ghoul.hp": 5}).scene().stage.enemies["ghoul"]
    assert (stronger.hp, stronger.look[:9]) == (5, "ghoul.svg")
    with pytest.raises(rb.ScenarioError, match=r"mods.necromancer.undead: .* 'goul'; did you mean ghoul"):
        rb.load("enemies/level-1", settings=GRAVEYARD | {"mods.necromancer.undead": "goul"})


def test_a_mods_enemies_join_a_game_of_chess_unless_enemies_are_switched_off(graveyard):
    assert "ghoul" in rb.load("chess", settings=enable_mods("necromancer")).scene().stage.enemies
    assert not rb.load("chess", settings=enable_mods("necromancer") | {"enemies.enabled": False}).scene().stage.enemies


def test_a_default_kind_that_the_board_lacks_is_no_units_kind(written):
    written("""
        class Rules(Keys, mod=mine):
            prey: Kind = key("ogre", "who may not be taken")

        @mine.forbids("it is protected")
        def spare(w, piece, target):
            return unit_at(w, target) != NOBODY and kind_of(w, unit_at(w, target)) == Rules(w).prey
    """)
    position = {"board.fen": "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"}
    assert len(interpreted("chess", position).legal_actions("e4")) == 2
    assert len(interpreted("chess", position | {"mods.mine.prey": "pawn"}).legal_actions("e4")) == 1


SIDESTEP = """
    @mine.permits
    def sidestep(w, piece, target):
        at = tile_of(w, piece)
        beside = rank_of(w, at) == rank_of(w, target) and abs(file_of(w, at) - file_of(w, target)) == 1
        return kind_of(w, piece) == PAWN and beside
"""


def test_a_permitted_move_is_offered_once_written_clearly_and_bound_by_check(written):
    written(SIDESTEP)
    game = chess("4r1k1/8/8/8/8/2P5/3PP3/4K3 w - - 0 1")
    assert sorted(str(action) for action in game.legal_actions("c3")) == ["c3b3", "c3c4", "c3d3"]
    assert [game.san(move) for move in ("c3d3", "d2d3")] == ["c3-d3", "d3"]
    assert str(game.read_action("c3-d3")) == "c3d3"
    with pytest.raises(rb.IllegalAction, match="your king would be in check"):
        game.step("e2f2")


def test_a_permitted_move_can_answer_what_would_be_mate(written):
    written(SIDESTEP)
    game = play(chess("k7/2K5/1p6/8/8/8/8/7R w - - 0 1"), "Ra1")
    assert (game.history[-1].san, [str(action) for action in game.legal_actions()]) == ("Ra1+", ["b6a6"])


def test_an_action_may_not_expose_the_king(written):
    written("""
        VANISH = mine.action("vanish", "{source}:vanish", "{piece} vanishes")

        @mine.offers
        def offer_all(w, side):
            for piece in each(w, Piece):
                if side_of(w, piece) == side:
                    offer(w, VANISH, tile_of(w, piece), NOWHERE, 0)

        @mine.plays(VANISH)
        def vanish(w, source, target, kind):
            remove(w, unit_at(w, source), VANISH)
    """)
    game = chess("4r1k1/8/8/8/8/8/3PN3/4K3 w - - 0 1")
    assert [str(action) for action in game.legal_actions() if action.mod_action] == ["d2:vanish"]
    assert [str(event) for event in game.step("d2:vanish")] == ["Pawn vanishes"]


def test_a_mod_adds_its_own_piece_until_its_room_is_used_up(written):
    written("""
        mine = Mod("mine", units=2)
        mine.piece("wazir", moves={"leaps": [[0, 1]]})
        ARRIVES = mine.event("arrives", "A {piece} arrives")

        class Rules(Keys, mod=mine):
            recruit: Kind = key("wazir", "who arrives")

        @mine.system("start")
        def recruit(w):
            for file in range(4):
                add_unit(w, Rules(w).recruit, WHITE, tile_at(w, file, 0), ARRIVES)
    """)
    game = chess("4k3/8/8/8/8/8/8/N3K3 w - - 0 1")
    assert game.fen().split()[0] == "4k3/8/8/8/8/8/8/NWW1K3"
    assert [str(action) for action in game.legal_actions("b1")] == ["b1b2"]


def test_a_mod_does_not_take_the_row_of_a_piece_that_waits_to_respawn(written):
    written("""
        mine = Mod("mine", units=1)
        ARRIVES = mine.event("arrives", "A {piece} arrives")

        @mine.system("before-turn")
        def recruit(w):
            for file in range(2, 4):
                add_unit(w, KNIGHT, WHITE, tile_at(w, file, 2), ARRIVES)
    """)
    back = {"piece.knight.abilities": ["back"], "ability.back": {"trigger": "removed", "effects": "respawn"}}
    game = play(interpreted("enemies/level-1", settings_for("Kb2", archer("e7"), **back)), "c3e4 b2c3")
    assert game.at("e4") is None and game.at("d3") is None
    assert [spot.tile for spot in game.scene().status.returning] == ["c3"]


def test_a_mod_asks_what_pieces_attack_and_enemies_have_marked(written):
    written("""
        class Seen(State, mod=mine):
            by_white: int
            by_black: int

        class Secret(State, mod=mine, hidden=True):
            number: int

        @mine.system("before-turn")
        def count(w):
            Seen(w).by_white = Seen(w).by_black = 0
            for file in range(-1, 9):
                Seen(w).by_white += is_attacked(w, tile_at(w, file, 1), WHITE)
                Seen(w).by_black += is_attacked(w, tile_at(w, file, 1), BLACK)
    """)
    game = play(interpreted("enemies/level-1", settings_for("Ka1 Rh1", archer("h5"))), "h1h2")
    assert progress_line(game.scene()).endswith("Seen by white: 7. Seen by black: 1.")
    zap = {"shape": "square", "side": "enemy", "effects": "damage"}
    mage = archer("g3", attack="none", abilities=["zap"])
    game = play(interpreted("enemies/level-1", settings_for("Ka1 Rh1", mage, ability={"zap": zap})), "h1h2")
    assert progress_line(game.scene()).endswith("Seen by black: 3.")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('mine.action("hop", "{source}{target}", "x")', "cannot be a notation"),
        ('mine.action("hop", "pass", "x")', "cannot be a notation"),
        ('mine.enemy("imp", hp=0)', "enemy.imp.hp"),
        ('mine.enemy("imp", look="../imp.png")', "imp.png"),
        ('class Mud(State, mod=mine, per="tile", colour="muddy"):\n    depth: int', "'muddy' is not a colour"),
        ('class Hand(State, mod=mine, per="pocket"):\n    full: bool', "exactly one field"),
        ('A = mine.action("hop", "hop", "x")\n@mine.offers\ndef f(w, side):\n    pass', "mine/hop has no rule"),
        ("@mine.on_move\ndef f(w, a, b):\n    offer(w, 0, a, b, 0)", "only a rule marked @offers"),
        ("@mine.permits\ndef f(w, a, b):\n    return add_unit(w, 0, 0, b, 0) > 0", "may only look"),
        ('@mine.system("start")\ndef f(w):\n    add_unit(w, PAWN, WHITE, 0, 0)', "how many units the mod may add"),
    ],
)
def test_a_mistake_is_named(written, body, cause):
    with pytest.raises(mod.ModError, match=cause):
        written(body)
        chess("4k3/8/8/8/8/8/8/4K3 w - - 0 1")

"""The bitboards are only an index: on generated boards and pieces they give all that the mailbox gives, in its order.

Set ROGUEBOARD_SOAK_BITBOARDS to how many scenarios of each kind to try, and pass -s to see what they met.
"""

import os
import random
from collections import Counter

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.ecs import scheduler
from rogueboard.ecs.primitives import mark
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState
from rogueboard.ecs.snapshots import digest
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.systems.ai.rated.components import PolicyEntry
from rogueboard.systems.ai.rated.policy import score_moves
from rogueboard.systems.bitboards import install
from rogueboard.systems.board.components import WHITE, Army, GameState, Invulnerable
from rogueboard.systems.board.hooks import move_order_score, prepare_ordering
from rogueboard.systems.chess.bitboard_movegen import generate_from_bitboards
from tests.cheats.helpers import NOW, fight, play
from tests.mods.conftest import enable_mods, no_mod_stays_loaded, written  # noqa: F401
from tests.soak import positions
from tests.soak.ability_generator import AbilityGenerator
from tests.soak.scenario_checks import ScenarioCheck

SCENARIOS = int(os.environ.get("ROGUEBOARD_SOAK_BITBOARDS") or 25)
PLIES = 40
SIZES = [(8, 8), (8, 8), (7, 9), (9, 7), (16, 4), (4, 16), (32, 2), (2, 32), (5, 5), (6, 4), (10, 6), (3, 3), (21, 3)]
STEPS = [[0, 1], [1, 1], [1, 2], [0, 2], [2, 2], [1, 3], [2, 3], [0, 3]]


def own_pieces(seed, folder):
    """Any shape of board, with walls, castling, and pieces that leap and ride."""
    chance = random.Random(seed)
    cells, pieces = positions.cells(chance, *chance.choice(SIZES), sides=2), {}
    for letter, usual in zip("ACD"[: chance.randint(0, 3)], chance.sample("NBRQ", 3), strict=False):
        leap, *slides = chance.sample(STEPS, chance.randint(1, 3))
        moves = {"leaps": [leap], "slides": slides} | (
            {"range": chance.randint(2, 3)} if slides and chance.random() < 0.4 else {}
        )
        pieces[f"piece-{letter.lower()}"] = {"letter": letter, "moves": moves}
        cells[cells == usual], cells[cells == usual.lower()] = letter, letter.lower()
    return "chess", {"board": {"layout": positions.layout(cells)}, "piece": pieces}


def with_abilities(seed, folder):
    """Terrain, enemies, cheats, and abilities that freeze, shield and set things off."""
    drawn = AbilityGenerator(seed)
    check = ScenarioCheck(drawn.base, drawn.settings, seed, folder, interprets=False)
    check.load()  # Drops the keys that are refused.
    return check.base, check.settings


def built_in(seed, folder):
    names = (
        "chess",
        "gensou/chaos",
        "bosses/king",
        "bosses/jester",
        "variants/chess960",
        "variants/spell",
        "gensou/standard",
    )
    return names[seed % len(names)], {}


def listed(w, noisy_only=False):
    ActionGen(w).noisy_only = noisy_only
    end = scheduler.list_actions(w, 0)
    ActionGen(w).noisy_only = False
    return w.columns[ActionList]["action"][:end].tolist()


def assert_counted_as_listed(w):
    actions, rows = listed(w), w.columns[ActionList]["action"]
    for row in range(min(len(actions), 50)):
        rows[: len(actions)] = 0  # A row that is left from the full list must not pass for a written one.
        assert (scheduler.count_actions(w, 0), scheduler.counted_action(w, row)) == (len(actions), actions[row])


def advice(w, actions):
    """What the search and the rated bots make of the actions."""
    side = scheduler.deciding_side(w)
    prepare_ordering(w, side)
    exchanges = [move_order_score(w, action) for action in actions]
    return exchanges, w.columns[PolicyEntry]["logit"][: score_moves(w, side, 1500)].tolist()


def compare_games(fast, general, seed, met):
    chance = random.Random(seed)
    for w in fast, general:
        scheduler.reset_game(w, seed, 0)
        scheduler.advance(w)
    for _ in range(PLIES):
        assert digest(fast) == digest(general)
        if SchedulerState(fast).over:
            break
        actions = listed(general)
        assert (listed(fast), listed(fast, True)) == (actions, listed(general, True))
        assert_counted_as_listed(fast)
        row = chance.randrange(len(actions))
        if not GameState(fast).chance_node:
            some = chance.sample(actions, min(6, len(actions)))
            assert advice(fast, some) == advice(general, some)
        met.update(positions=1, checks=GameState(fast).check)
        for w in fast, general:
            scheduler.apply_action(w, actions[row])
            scheduler.advance(w)
    check_invariants(fast)


@pytest.mark.parametrize("draw", [own_pieces, with_abilities, built_in])
def test_bitboards_agree_with_the_mailbox(draw, monkeypatch, tmp_path):
    met = Counter()
    for seed in range(SCENARIOS if draw is not built_in else SCENARIOS // 3):
        try:
            base, settings = draw(seed, tmp_path)
            fast = modes.load(base, settings)
        except rb.ScenarioError:
            continue
        if generate_from_bitboards in fast.layout.kernels:
            with monkeypatch.context() as patch:
                patch.setattr(install, "MAX_TILES", 0)
                general = modes.load(base, settings)
            assert generate_from_bitboards not in general.layout.kernels
            try:
                compare_games(*(each.world(bots=["elo-1500"]) for each in (fast, general)), seed, met)
            except AssertionError as error:
                raise pytest.fail.Exception(f"seed {seed}: {error}") from error
            met["scenarios"] += 1
    print(f"\n{dict(met)}")
    assert met["positions"] > 4 * SCENARIOS and met["checks"]


def both_worlds(monkeypatch, base, settings, moves=""):
    fast = rb.load(base, 1, settings | {"players.black": "human"})
    monkeypatch.setattr(install, "MAX_TILES", 0)
    general = rb.load(base, 1, settings | {"players.black": "human"})
    assert generate_from_bitboards in set(fast.world.layout.kernels) - set(general.world.layout.kernels)
    play(fast, moves), play(general, moves)
    return fast.world, general.world


@pytest.mark.parametrize(
    "fen",
    [
        "5b2/rP2K1P1/8/8/8/8/8/k7 w - - 0 1",  # A pinned pawn is counted, and the promotions after it are written.
        "8/8/8/K2pP2r/8/8/8/4k3 w - d6 0 1",  # Taking en passant would uncover the king.
    ],
)
def test_positions_that_random_play_seldom_reaches(monkeypatch, fen):
    fast, general = both_worlds(monkeypatch, "chess", {"board.fen": fen})
    assert listed(fast) == listed(general)
    assert_counted_as_listed(fast)


def test_a_rook_that_shelters_its_king_cannot_castle(monkeypatch):
    settings = {"board.fen": "k7/8/8/7r/P7/4K2R b K - 0 1", "board.width": 10, "board.height": 6}
    fast, general = both_worlds(monkeypatch, "chess", settings, "h3j3 a3 j3j1")
    assert listed(fast) == listed(general)


def test_an_invulnerable_king_still_keeps_away_from_the_other(monkeypatch):
    fast, general = both_worlds(monkeypatch, "bosses/king", {"board.fen": "8/8/8/2k5/8/2K4r/8/8 w - - 0 1"})
    for w in fast, general:
        mark(w, Invulnerable, Army(w, WHITE).king, True)
    assert listed(fast) == listed(general) and len(listed(fast)) == 5


def test_the_kings_undo_leaves_the_index_fresh():
    game = fight(back_off=NOW | {"abilities": ["undo"]})
    play(game, "e4 d5")
    assert game.at("e2") and not game.at("e4")
    check_invariants(game.world)


@pytest.mark.parametrize(
    "rule",
    [
        '@mine.forbids("no")\ndef rule(w, piece, target): return file_of(w, target) == 2',
        "@mine.permits\ndef rule(w, piece, target): return rank_of(w, target) == 2 and kind_of(w, piece) == PAWN",
    ],
    ids=["forbids", "permits"],
)
def test_a_mod_that_reads_the_list_of_moves_has_it_written(written, rule):  # noqa: F811
    written(rule)
    settings = enable_mods("mine") | {"board.fen": "7k/8/8/8/8/8/1PP5/K7 w - - 0 1", "players.black": "human"}
    assert_counted_as_listed(modes.start(modes.load("chess", settings, interpreted=True), 1).world)


def test_a_stale_bitboard_breaks_an_invariant():
    w = rb.load("chess", 1).world
    w.columns[install.c.KindBitboard]["squares"][0] ^= np.int64(1 << 30)
    with pytest.raises(ValueError, match="index of the board is stale"):
        check_invariants(w)

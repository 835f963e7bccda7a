"""What counts as spam, and how bots adapt to it."""

import os
import random

import pytest

import rogueboard as rb
from tests.duels.helpers import ALWAYS, BLACK, PIECES, WHITE, fight, frames, held, mashed, play

# ROGUEBOARD_LOOP_SEEDS=5 searches on that many seeds, with the usual effort.
SEEDS = int(os.environ.get("ROGUEBOARD_LOOP_SEEDS", 0))

# Each of these beats a bot that does not adapt.
LOOPS = [
    ("pawn", "every 16: towards, attack 14"),
    ("knight", "every 11: towards, attack 7"),
    ("bishop", "every 10: towards, block 0-8, attack 4"),
    ("rook", "every 30: jump 4, attack 26, dodge 29-12"),
    ("queen", "every 14: towards, attack 2, dodge 9, attack 12"),
    ("king", "every 25: towards, block 1-2, attack 19"),
]
# Each of these goes for a weak spot of a bot that has adapted: blows from overhead, a blink, a parry or a charge.
TRICKS = [
    ("knight", "every 50: towards, jump 5-21, attack 13, attack 26, block 30-20"),
    ("knight", "every 125: away, special 0, block 8-40, jump 14, jump 23, jump 37, dodge 92, block 118-12"),
    ("bishop", "every 96: right, attack 0, block 22-52, block 28-65, jump 59, block 60-15, attack 66-23, left 81-30"),
    ("rook", "every 141: attack 0, block 53, towards 55-97, block 56-84, attack 71, block 123, block 127-14"),
    ("queen", "every 85: towards, jump 8-15, dodge 17, attack 28, away 45-2, block 53-21"),
    ("king", "every 139: towards, attack 3, jump 53, away 67, attack 74, attack 93, jump 120-21, attack 121"),
]
ROOTED = {f"move.{move}.knockback": 0 for move in ("short-sword", "rapier", "second-cut", "third-cut")}
UNHURT = {"fighter.pawn.health": 10_000}


def predictable(script, piece="pawn", gap=30, until=400):
    return frames(play(fight(piece, gap=gap, settings=ROOTED | UNHURT), until, script), "predictable", WHITE)


def loop_wins(piece, loop, settings=None):
    cast = {"duel.white": piece, "duel.black": piece, "duelist.x.loop": loop, "players.white": "x"}
    return rb.simulate("bloody/duel", 20, 1, cast | (settings or {})).rates["white"].value


@pytest.mark.parametrize(
    ("script", "gap"),
    [
        pytest.param({mashed(1): "attack"}, 30, id="mashing"),
        pytest.param({range(1, 400, 50): "attack"}, 30, id="a rhythm"),
        pytest.param({(1, 28, 55, 89, 118, 157): "attack"}, 30, id="no pause"),
        pytest.param({(1, 70): "attack"}, 400, id="swinging at the air"),
        pytest.param({(61, 90): "dodge", 125: "dodge"}, 30, id="dodging nothing"),
        pytest.param({ALWAYS: "right"}, 0, id="shoving"),
        pytest.param({(1, 40, 95, 125, 170): "block"}, 400, id="blocking nothing"),
        pytest.param({ALWAYS: "block", (5, 50, 110): "attack"}, 30, id="attacking with block held"),
        pytest.param({(1, 50, 110, 158, 225): "jump"}, 400, id="hopping"),
        pytest.param({(1, 50, 110): "attack"}, 105, id="falling short"),
    ],
)
def test_spam_is_announced_once(script, gap):
    assert len(predictable(script, gap=gap)) == 1


def test_uneven_blows_a_combo_and_one_miss_are_not_spam():
    assert predictable({(1, 50, 130, 171, 290, 352): "attack"}) == []
    assert predictable({mashed(1, 25): "attack"}, "queen") == []
    assert predictable({1: "attack", held(60, 200): "block"}, gap=400) == []


def test_a_block_or_a_swing_that_answers_the_foe_is_not_spam():
    def marks(duel, white, black):
        return frames(play(duel, 200, white, black), "predictable", WHITE)

    assert marks(fight("pawn", "bishop", gap=400), {(20, 59, 114): "block"}, {(1, 40, 95): "attack"}) == []
    slow_walk = {"fighter.pawn.speed": 120, "fighter.pawn.health": 10_000, "move.hammer.knockback": 140}
    assert marks(fight("rook", gap=130, settings=slow_walk), {(2, 70): "attack"}, {ALWAYS: "left"}) == []


@pytest.mark.parametrize(("presses", "is_spam"), [((32, 92), True), ((3, 63), False)])
def test_a_shot_is_wild_if_another_is_about_to_hit_the_shooter(presses, is_spam):
    unmoved = {"move.sacred-flame.knockback": 0, "move.sacred-flame.hitstun": 1}
    happenings = play(fight("bishop", "bishop", 400, unmoved), 120, {presses: "attack"}, {(1, 61): "attack"})
    assert bool(frames(happenings, "predictable", WHITE)) == is_spam


def test_the_meter_drains():
    assert predictable({(1, 70, 700, 790): "attack"}, gap=400, until=800) == [70, 790]


def test_a_bot_that_has_adapted_parries_a_blow_too_quick_to_see():
    def parries(adapts):
        seats = {"players.black": "average", "duelist.average.adapts": adapts, "duel.training": True}
        seats |= {"move.hammer.knockback": 0}
        happenings = play(fight("knight", "rook", settings=seats), 600, {ALWAYS: "right", mashed(1): "attack"})
        return len(frames(happenings, "parry", BLACK))

    assert parries(100) >= 8 > 2 * parries(0)


@pytest.mark.slow
@pytest.mark.parametrize(("piece", "loop"), LOOPS)
def test_a_loop_loses_once_the_bot_adapts(piece, loop):
    assert loop_wins(piece, loop) <= 0.1
    assert loop_wins(piece, loop, {"duelist.average.adapts": 0}) > 0.5


@pytest.mark.slow
@pytest.mark.parametrize(("piece", "loop"), TRICKS)
def test_no_trick_beats_it_either(piece, loop):
    assert loop_wins(piece, loop) <= 0.25


@pytest.mark.slow
@pytest.mark.parametrize(
    ("piece", "throughout", "presses", "gaps"),
    [
        ("bishop", "block", {"attack": 0}, (30, 100)),
        ("pawn", "block", {"attack": 0}, (15, 60)),
        ("bishop", "", {"jump": 0, "attack": 40}, (45, 70)),
    ],
)
def test_nor_do_the_same_presses_at_uneven_times(piece, throughout, presses, gaps):
    chance, frame, holds = random.Random(1), 0, [throughout]
    while (frame := frame + chance.randint(*gaps)) < 3500:
        holds += [f"{button} {frame + delay}" for button, delay in presses.items()]
    assert loop_wins(piece, f"every 3600: {', '.join(holds)}") <= 0.1


@pytest.mark.slow
def test_bots_seldom_spam():
    for piece in PIECES:
        batch = rb.simulate("bloody/duel", 40, 1, {"duel.white": piece, "duel.black": piece})
        assert sum(batch.events.get("predictable", {}).values()) < 0.25 * 2 * batch.games


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 1 + max(1, SEEDS)))
def test_a_search_finds_no_loop_that_beats_the_average_bot_and_no_endless_string(seed):
    audit = rb.audit("bloody/duel", 200 if SEEDS else 20, seed, {"players.black": "average"})
    assert [finding.sentence for finding in audit.findings] == []

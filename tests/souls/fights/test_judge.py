"""The Grief-Bound Judge holds his blows back, then mirrors the last run's build."""

import pytest

from rogueboard.scenarios.arena.encounter import EncounterResult
from rogueboard.scenarios.arena.loadout import BossMemory, Build
from tests.duels.helpers import PIECES, after_defense, approx_units
from tests.souls.fights.helpers import (
    LONG,
    PLAYER,
    STILL,
    UNREAD,
    boss_moves,
    causes,
    events_of_kind,
    health,
    place_near,
    reach_phase,
    start_fight,
    until,
    wait,
    words,
)

CUTS = ("second-cut", "third-cut")


def last_run(piece="rook", weapon="standard", dodge=None):
    return BossMemory(fights=3, last_piece=piece, last_weapon=weapon, last_dodge=dodge)


@pytest.mark.slow
def test_his_swings_are_delayed_by_up_to_30_frames():
    only = {"arena_boss.judge.phases.1.moves": ["gavel"], "arena_boss.judge.attack": 0}
    duel, delays = start_fight("judge", settings=LONG | UNREAD | only), set()
    for found in wait(duel, 30_000):
        if found.kind == "begin":
            began = found.frame
        elif found.kind == "hit":
            delays.add(found.frame - began - duel.ring.moves["gavel"].startup)
    assert (min(delays), max(delays)) == (0, 30)
    assert len(delays) > 25


@pytest.mark.parametrize("piece", PIECES)
def test_his_second_phase_is_the_last_run_s_class_with_a_boss_s_health(piece):
    duel = start_fight("judge", Build("knight" if piece == "pawn" else "pawn"), last_run(piece), LONG)
    assert duel.fighter("black").piece is None
    happenings = reach_phase(duel, 2)
    assert (duel.fighter("black").piece, causes(happenings)) == (piece, {"last-build"})
    assert (len(words(happenings, "last-build")), words(happenings, "mirror")) == (1, [])
    assert health(duel) == duel.fighter("black").max_health / 2
    used = {found.move for found in boss_moves(wait(duel, 900))}
    assert duel.ring.kits[piece].moves["attack"] in used <= {*duel.ring.kits[piece].moves.values(), *CUTS}
    assert "flask" not in used


@pytest.mark.parametrize(("weapon", "power"), [("standard", 1), ("heavy", 1.3), ("flame", 1)])
def test_he_mirrors_the_last_run_s_weapon(weapon, power):
    own = Build(weapon="heavy" if weapon == "standard" else "standard")
    duel = start_fight("judge", own, last_run("pawn", weapon), STILL | {"souls.mirror": "swing"})
    reach_phase(duel, 2)
    assert health(duel) == 170
    place_near(duel)
    assert events_of_kind(until(duel, "hit"), "hit")[0].amount == approx_units(after_defense(15 * power, 10))
    assert bool(events_of_kind(wait(duel, 60), "burn", fighter=PLAYER)) == (weapon == "flame")


@pytest.mark.slow
@pytest.mark.parametrize(("dodge", "ways"), [("left", {"left"}), ("right", {"right"}), (None, {"left", "right"})])
def test_he_mirrors_the_last_run_s_dodge(dodge, ways):
    dodger = {"souls.mirror": "varied", "duelist.varied.dodge": 70}
    taken = set()
    for seed, piece in enumerate(PIECES):
        duel = start_fight("judge", None, last_run(piece, dodge=dodge), LONG | dodger, seed, "varied")
        reach_phase(duel, 2)
        wait(duel, 3000)
        taken |= {way for way in ("left", "right") if getattr(duel.habits("black"), f"dodge_{way}")}
    assert taken == ways


def test_on_a_first_run_he_mirrors_the_present_build_and_speaks_of_no_last_time():
    duel = start_fight("judge", Build("queen", "heavy"), settings=STILL)
    happenings = reach_phase(duel, 2)
    assert (duel.fighter("black").piece, "heavy" in duel.fighter("black").marks) == ("queen", True)
    assert (causes(happenings), words(happenings, "last-build")) == ({"mirror"}, [])


@pytest.mark.parametrize("memory", [BossMemory(), last_run("rook", "heavy")])
def test_the_phase_shard_leaves_him_a_plain_pawn(memory):
    duel = start_fight("judge", Build("queen", "flame", phase_shard=True), memory, STILL)
    assert not EncounterResult.of(duel.world).shard_used
    happenings = reach_phase(duel, 2)
    judge = duel.fighter("black")
    assert (judge.piece, judge.health, judge.marks & {"flame", "heavy"}) == ("pawn", 170, set())
    assert (causes(happenings), len(words(happenings, "phase-shard"))) == ({"phase-shard"}, 1)
    assert EncounterResult.of(duel.world).shard_used


def test_the_phase_shard_is_not_spent_on_a_boss_who_copies_nobody():
    duel = start_fight("watcher", Build(phase_shard=True), settings=STILL)
    reach_phase(duel, 2)
    assert not EncounterResult.of(duel.world).shard_used


def test_the_phase_shard_blocks_only_one_copying_phase():
    twice = {"arena_boss.judge.phases.1.mirrors": "class"}
    duel = start_fight("judge", Build("queen", phase_shard=True), last_run("rook"), STILL | twice)
    assert duel.fighter("black").piece == "pawn"
    reach_phase(duel, 2)
    assert duel.fighter("black").piece == "rook"

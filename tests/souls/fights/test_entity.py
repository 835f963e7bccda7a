"""The Entity copies the player, then mixes the old bosses' moves, then throws the file away."""

import itertools

import pytest

from rogueboard.scenarios.arena.encounter import EncounterResult
from rogueboard.scenarios.arena.loadout import BossMemory, Build
from tests.duels.helpers import PIECES
from tests.souls.fights.helpers import (
    LONG,
    RESTING,
    STILL,
    UNREAD,
    boss_moves,
    causes,
    counter_chances,
    end_phase,
    events_of_kind,
    health,
    make_memory,
    place_near,
    reach_phase,
    repertoire,
    roll,
    set_health,
    start_fight,
    tap,
    wait,
)

OPTIONAL = ("ash-knight", "fractured", "ash-sister")


@pytest.mark.parametrize("piece", PIECES)
def test_its_first_phase_is_the_present_class(piece):
    duel = start_fight("entity", Build(piece), BossMemory(last_piece="knight" if piece == "pawn" else "pawn"), LONG)
    happenings = wait(duel, 900)
    assert duel.fighter("black").piece == piece
    assert [found.frame for found in events_of_kind(happenings, "adapt", cause="mirror")] == [1]
    assert events_of_kind(happenings, "begin", fighter=1, move=duel.ring.kits[piece].moves["attack"])


@pytest.mark.parametrize(
    ("favourite", "marks"), [(None, {"flame"}), ("heavy", {"heavy"}), ("lost-long-ago", {"flame"})]
)
def test_it_takes_up_the_most_used_weapon_or_else_the_present_one(favourite, marks):
    duel = start_fight("entity", Build(weapon="flame"), BossMemory(favourite_weapon=favourite), STILL)
    assert duel.fighter("black").marks & {"flame", "heavy"} == marks
    reach_phase(duel, 2)
    kept = marks if favourite == "heavy" else set()
    assert (duel.fighter("black").marks & {"flame", "heavy"}, duel.fighter("black").piece) == (kept, None)
    reach_phase(duel, 3)
    assert not duel.fighter("black").marks & {"flame", "heavy"}


def test_the_phase_shard_makes_its_first_phase_a_pawn():
    duel = start_fight("entity", Build("rook", phase_shard=True))
    assert (duel.fighter("black").piece, health(duel), causes(duel.tick())) == ("pawn", 450, {"phase-shard"})
    assert EncounterResult.of(duel.world).shard_used


@pytest.mark.parametrize(("boss", "phase", "most"), [("entity", 1, 450), ("judge", 2, 170)])
def test_a_copied_king_heals_by_parrying_but_cannot_undo_a_phase(boss, phase, most):
    duel = start_fight(boss, Build("king"), settings=STILL | {"souls.mirror": "parry"})
    reach_phase(duel, phase)
    set_health(duel, 1, duel.ring.boss.phases[0] - 14)
    happenings = []
    for _ in range(3):
        place_near(duel)
        happenings += tap(duel, {"attack"}, 150)
    assert [found.amount for found in events_of_kind(happenings, "heal", fighter=1)] == [10, 4, 0]
    assert (health(duel), duel.frame().phase) == (most, phase)


@pytest.mark.slow
@pytest.mark.parametrize("met", [(), *((boss,) for boss in OPTIONAL), OPTIONAL])
def test_its_second_phase_has_the_moves_of_the_watcher_the_judge_and_the_optional_bosses_that_were_met(met):
    duel = start_fight("entity", Build(met=met), settings=LONG | UNREAD | {"arena_boss.entity.attack": 0})
    reach_phase(duel, 2)
    used = {found.move for found in boss_moves(wait(duel, 16_000))}
    assert used == set().union(*(repertoire(duel, boss) for boss in ("watcher", "judge", *met)))


def test_it_learns_during_a_phase():
    duel = start_fight("entity", settings=LONG)
    reach_phase(duel, 2)
    assert "dodge-left" in causes(roll(duel, "left", 12) + wait(duel, 1500))
    roll(duel, "right", 30)
    wait(duel, 60)
    assert {"dodge-left", "dodge-right"} & causes(wait(duel, 2500)) == {"dodge-right"}


def test_its_third_phase_ignores_the_saved_file():
    past = make_memory(deaths=5, class_uses=50, dodge_left=500, items=90, attacks=5000)
    known, stranger = (start_fight("entity", Build("rook"), memory, RESTING) for memory in (past, BossMemory()))
    for duel in known, stranger:
        reach_phase(duel, 2)
    assert counter_chances(known) != counter_chances(stranger)
    for duel in known, stranger:
        reach_phase(duel, 3)
        roll(duel, "right", 3)
        wait(duel, 60)
    assert counter_chances(known) == counter_chances(stranger)
    assert counter_chances(known)["way"] == 1


def test_its_third_phase_uses_the_last_ten_seconds():
    duel = start_fight("entity", settings=LONG | RESTING)
    reach_phase(duel, 3)
    roll(duel, "left", 1)
    wait(duel, 9 * 60)
    assert counter_chances(duel)["way"] == -1
    wait(duel, 2 * 60)
    assert (counter_chances(duel)["way"], counter_chances(duel)["dodge"]) == (0, 0)


def test_the_last_ten_seconds_reach_back_into_the_phase_before():
    duel = start_fight("entity", settings=RESTING)
    reach_phase(duel, 2)
    roll(duel, "left", 3)
    wait(duel, 330 - duel.frame().number)  # In the middle of a second
    end_phase(duel)
    assert (duel.frame().phase, counter_chances(duel)["way"]) == (3, -1)


def test_its_third_phase_takes_up_other_moves_every_eight_seconds():
    duel = start_fight("entity", settings=LONG | UNREAD)
    happenings = reach_phase(duel, 3) + wait(duel, 480 * 20)
    shuffles = [found.frame for found in events_of_kind(happenings, "adapt", cause="reshuffle")]
    assert shuffles[0] == events_of_kind(happenings, "phase")[-1].frame + 1
    assert {b - a for a, b in itertools.pairwise(shuffles)} == {480}
    # A move that was picked before a reshuffle may begin just after it.
    hands = [{h.move for h in boss_moves(happenings) if a + 70 < h.frame < b} for a, b in itertools.pairwise(shuffles)]
    assert len(set().union(*hands)) > 2 * max(map(len, hands))
    assert len(set(map(frozenset, hands))) > 15

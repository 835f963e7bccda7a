"""The Forsaken Ash Sister attacks with riddles, then burns lore, and minds cruelty."""

from dataclasses import replace

import pytest

from rogueboard.scenarios.arena.encounter import EncounterResult
from rogueboard.scenarios.arena.loadout import Build
from tests.duels.helpers import approx_units
from tests.souls.fights.helpers import (
    LONG,
    PLAYER,
    TOUGH,
    TOUGH_BOSSES,
    UNREAD,
    causes,
    events_of_kind,
    health,
    reach_phase,
    set_health,
    start_fight,
    start_long_fight,
    until,
    wait,
    words,
)

HARMLESS = {"arena_boss.ash-sister.attack": 0}


def asked(build=None, settings=None, seed=1):
    duel = start_fight("ash-sister", build, settings=HARMLESS | (settings or {}), seed=seed)
    until(duel, "riddle", cause="asked")
    return duel


def buttons(duel):
    """The right answer's button, and the two wrong ones."""
    riddle = duel.frame().riddle
    (truth,) = (answer for question, answer, *_ in duel.ring.boss.riddles if question == riddle.question)
    names = [f"answer-{place}" for place in (1, 2, 3)]
    return names.pop(riddle.answers.index(truth)), names


def test_a_riddle_pauses_the_fight():
    duel = asked(Build(weapon="flame"))
    before, habits = duel.frame(), duel.habits()
    happenings = wait(duel, 100, {"right", "attack"}) + wait(duel, 100, {"item", "jump", "dodge"}) + duel.tick()
    assert (happenings, duel.habits()) == ([], habits)
    assert replace(duel.frame(), riddle=None) == replace(before, riddle=None)
    assert (before.riddle.frames_left, duel.frame().riddle.frames_left) == (600, 399)


@pytest.mark.slow
def test_riddles_and_their_three_answers_are_shuffled():
    orders, questions = set(), set()
    for seed in range(60):
        duel = asked(seed=seed)
        riddle = duel.frame().riddle
        (written,) = (answers for question, *answers in duel.ring.boss.riddles if question == riddle.question)
        orders.add(tuple(written.index(answer) for answer in riddle.answers))
        questions.add(riddle.question)
    assert len(orders) == 6
    assert {tuple(sorted(order)) for order in orders} == {(0, 1, 2)}
    assert len(questions) == len(duel.ring.boss.riddles)


@pytest.mark.parametrize("seed", range(6))
def test_a_right_answer_costs_her_a_third_of_her_first_phase(seed):
    duel = asked(seed=seed)
    (verdict,) = events_of_kind(duel.tick({buttons(duel)[0]}), "riddle")
    assert (verdict.cause, health(duel), health(duel, "white")) == ("right", approx_units(280 - 140 / 3), 100)
    assert duel.frame().riddle is None


def test_three_right_answers_to_three_riddles_end_her_first_phase_and_the_riddles():
    duel, questions = start_fight("ash-sister", settings=HARMLESS), set()
    for _ in range(3):
        until(duel, "riddle", cause="asked")
        questions.add(duel.frame().riddle.question)
        duel.tick({buttons(duel)[0]})
    assert (len(questions), duel.frame().phase, health(duel)) == (3, 2, 140)
    assert not events_of_kind(wait(duel, 1500), "riddle")


@pytest.mark.parametrize(("piece", "most"), [("pawn", 100), ("rook", 180)])
@pytest.mark.parametrize("choice", [0, 1])
def test_a_wrong_answer_costs_15_percent_of_the_most_health_whatever_the_defense(piece, most, choice):
    duel = asked(Build(piece))
    set_health(duel, PLAYER, 50)
    (verdict,) = events_of_kind(duel.tick({buttons(duel)[1][choice], "block"}), "riddle")
    assert (verdict.cause, health(duel, "white"), health(duel)) == ("wrong", approx_units(50 - 0.15 * most), 280)


def test_pressing_every_answer_at_once_is_wrong():
    assert events_of_kind(asked().tick({"answer-1", "answer-2", "answer-3"}), "riddle", cause="wrong")


def test_a_button_that_was_already_down_answers_nothing():
    duel = start_fight("ash-sister", settings=HARMLESS)
    assert [found.cause for found in events_of_kind(wait(duel, 500, {"answer-1"}), "riddle")] == ["asked"]


def test_after_ten_seconds_the_answer_is_late_and_costs_the_same():
    duel = asked()
    assert wait(duel, 599) == []
    assert events_of_kind(duel.copy().tick({buttons(duel)[0]}), "riddle", cause="right")
    assert events_of_kind(duel.tick(), "riddle", cause="late")
    assert health(duel, "white") == 85


def test_the_time_limit_can_be_turned_off():
    duel = asked(settings={"souls.riddle_seconds": 0})
    assert (wait(duel, 3000), duel.frame().riddle.frames_left) == ([], None)
    assert events_of_kind(duel.tick({buttons(duel)[0]}), "riddle", cause="right")


def test_a_wrong_answer_can_kill():
    duel = asked()
    set_health(duel, PLAYER, 15)
    duel.tick({buttons(duel)[1][0]})
    assert (duel.outcome.winner, health(duel, "white"), duel.frame().riddle) == ("black", 0, None)


def accuracy(wits, unheard=()):
    settings = HARMLESS | {"duelist.average.wits": wits}
    duels = (start_fight("ash-sister", Build(unheard=unheard), None, settings, seed, "average") for seed in range(100))
    closings = [until(duel, "riddle", cause="asked") and until(duel, "riddle")[0].cause for duel in duels]
    assert "late" not in closings
    return closings.count("right")


@pytest.mark.slow
@pytest.mark.parametrize(("wits", "least", "most"), [(0, 0, 0), (70, 56, 84), (100, 100, 100)])
def test_a_bot_answers_with_its_set_accuracy(wits, least, most):
    assert least <= accuracy(wits) <= most


@pytest.mark.slow
def test_a_bot_that_skipped_the_dialogue_can_only_guess():
    riddles = tuple(start_fight("ash-sister").settings["arena_boss"]["ash-sister"]["riddles"])
    assert 19 <= accuracy(100, riddles) <= 47


@pytest.mark.parametrize("seconds", [0, 10])
def test_a_bot_with_one_button_never_stalls_a_riddle(seconds):
    duel = start_fight("ash-sister", settings={"souls.riddle_seconds": seconds}, player="only-block")
    assert events_of_kind(duel.play(), "riddle")
    assert duel.outcome


@pytest.mark.parametrize(("offences", "factor"), [(1, 1.05), (3, 1.15), (5, 1.25), (6, 1.25), (1000, 1.25)])
def test_each_offence_adds_five_percent_to_her_damage_up_to_a_quarter(offences, factor):
    kind, cruel = (until(start_long_fight("ash-sister", Build(offences=count)), "hit") for count in (0, offences))
    assert events_of_kind(cruel, "hit")[0].amount == approx_units(factor * events_of_kind(kind, "hit")[0].amount)
    assert ("cruelty" in causes(kind), "cruelty" in causes(cruel), len(words(cruel, "cruelty"))) == (False, True, 1)


def test_no_other_boss_minds_offences():
    kind, cruel = (until(start_long_fight("judge", Build(offences=count)), "hit") for count in (0, 5))
    assert kind == cruel


def fire_and_scorches(lore, boss="ash-sister"):
    duel = start_fight(
        boss, Build(lore=lore), settings=LONG | UNREAD | {"arena_boss.entity.phases.2.borrows": ["ash-sister"]}
    )
    early = wait(duel, 600) + reach_phase(duel, 2)
    happenings = wait(duel, 4000)
    fire = [hit.frame for hit in events_of_kind(happenings, "hit") if duel.ring.moves[hit.move].look == "faith-fire"]
    assert 2 < len(fire) < len(events_of_kind(happenings, "hit"))
    return (
        fire,
        [found.frame for found in events_of_kind(early + happenings, "scorch")],
        EncounterResult.of(duel.world).burnt,
    )


@pytest.mark.parametrize("lore", [0, 2, 1000])
def test_each_hit_of_faith_fire_burns_one_entry_while_there_are_any(lore):
    fire, scorches, burnt = fire_and_scorches(lore)
    assert (scorches, burnt) == (fire[:lore], len(fire[:lore]))


def test_the_entity_s_borrowed_fire_burns_no_lore():
    assert fire_and_scorches(5, "entity")[1:] == ([], 0)


def test_faith_fire_is_marked_on_the_floor_and_can_be_walked_out_of():
    only = {"arena_boss.ash-sister.phases.2.moves": ["faith-fire"]}
    duel = start_fight("ash-sister", Build(lore=3), settings=TOUGH | TOUGH_BOSSES | only)
    reach_phase(duel, 2)
    until(duel, "fire", move="faith-fire")
    (mark,) = duel.frame().shots
    assert (mark.wait >= 18, mark.box.right - mark.box.left > duel.fighter("white").width) == (True, True)
    assert events_of_kind(wait(duel.copy(), mark.wait + 5, {"block"}), "scorch")
    assert not events_of_kind(wait(duel, mark.wait + 15, {"left"}), "scorch")

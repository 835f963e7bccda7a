"""The run between its fights. The fights' results are handed in, so that each rule is tested alone."""

import random

import pytest

import rogueboard as rb
from rogueboard.scenarios.souls.memory import Memory
from rogueboard.scenarios.souls.story import STORY
from tests.souls.helpers import LOST, WON, at_camp, choices, hear, keepsakes, settle, win


def test_a_run_starts_with_a_class_and_a_weapon():
    run = at_camp(1, start=())
    assert choices(run) == ["pawn", "knight", "bishop", "rook", "queen", "king"]
    run.choose("rook")
    assert choices(run) == ["standard", "flame"]
    page = run.choose("flame")
    assert (page.place, page.sheet.piece, page.sheet.weapon.key, page.sheet.floor) == ("camp", "rook", "flame", 1)


def test_a_choice_that_is_not_open_is_refused_and_changes_nothing():
    run = at_camp(2)
    before = run.page()
    for key, words in ("skip", "not a choice here"), ("equip", "You carry only one"):
        with pytest.raises(rb.IllegalAction, match=words):
            run.choose(key)
    with pytest.raises(rb.IllegalAction, match="no fight is due"):
        run.leave_fight()
    assert run.page() == before


def test_only_the_knight_and_the_fractured_one_can_be_skipped():
    camps = [at_camp(floor) for floor in range(1, 6)]
    assert [run.page().boss for run in camps] == ["ash-knight", "watcher", "fractured", "judge", "entity"]
    assert ["skip" in choices(run) for run in camps] == [True, False, True, False, False]


def test_the_sister_is_at_the_first_three_camps_and_the_lorekeeper_at_all():
    camps = [choices(at_camp(floor)) for floor in range(1, 6)]
    assert ["ash-sister" in camp for camp in camps] == [True, True, True, False, False]
    assert all("lorekeeper" in camp for camp in camps)


def test_the_first_ashlight_buys_exactly_one_level():
    run = at_camp(1)
    run.choose("level")
    assert run.choose("attack").sheet.ashlight == 0
    assert choices(run) == ["back"]
    assert run.journey.build().levels == {"attack": 1}


def test_each_level_costs_more_than_the_last():
    run = at_camp(1)
    run.journey.ashlight = 1000
    run.choose("level")
    assert [run.choose(stat).sheet.ashlight for stat in ("health", "stamina", "health")] == [900, 790, 670]


def test_dialogue_that_is_heard_out_becomes_lore_and_answers_a_riddle():
    run = at_camp(1)
    assert "floors" in run.journey.build().unheard
    hear(run, "lorekeeper")
    build = run.journey.build()
    assert ("floors" in build.unheard, build.lore, build.offences) == (False, 1, 0)
    assert run.journey.memory.lore == ["the-stair"]


def test_skipped_dialogue_is_an_offence_once_and_teaches_nothing():
    run = at_camp(1)
    for key in "lorekeeper", "talk", "skip", "talk", "next", "skip":
        run.choose(key)
    build = run.journey.build()
    assert (build.offences, build.lore, run.journey.memory.dialogue_skipped) == (1, 0, 1)


def test_skipping_what_an_earlier_run_heard_is_no_offence():
    run = at_camp(1, Memory(lore=["the-stair"]))
    for key in "lorekeeper", "talk", "skip":
        run.choose(key)
    assert (run.journey.build().offences, run.journey.build().lore) == (0, 1)


def test_betraying_and_killing_need_confirming():
    page = at_camp(1).choose("ash-sister")
    assert [choice.key for choice in page.choices if choice.confirm] == ["betray", "kill"]


@pytest.mark.parametrize(("deed", "ashlight", "offences"), [("betray", 300, 0), ("kill", 400, 1)])
def test_wronging_the_sister_puts_the_hidden_boss_in_the_lorekeepers_room(deed, ashlight, offences):
    run = at_camp(1)
    for key in "ash-sister", deed, "next":
        run.choose(key)
    assert "ash-sister" not in choices(run)
    page = run.choose("lorekeeper")
    assert (page.place, page.boss, page.sheet.ashlight) == ("haunt", "ash-sister", ashlight)
    assert (run.journey.build().offences, run.journey.memory.betrayed_ash_sister) == (offences, True)


def test_an_earlier_runs_betrayal_does_not_haunt_this_one():
    assert at_camp(1, Memory(betrayed_ash_sister=True)).choose("lorekeeper").place == "room"


def test_a_killed_lorekeeper_is_gone_for_the_run_and_summons_nobody():
    run = at_camp(1)
    for key in "lorekeeper", "kill", "next", "skip":
        run.choose(key)
    assert "lorekeeper" not in choices(run)
    assert (run.journey.build().offences, run.journey.memory.npcs_killed) == (1, 1)


def haunted(floor=1):
    run = at_camp(floor)
    if floor == 1:
        hear(run, "lorekeeper")
        hear(run, "ash-sister")
    for key in "ash-sister", "betray", "next", "lorekeeper":
        run.choose(key)
    return run


@pytest.mark.parametrize("get_past", [win, lambda run: run.choose("skip")], ids=["victory", "barred-door"])
def test_the_lorekeeper_returns_so_the_fragment_is_never_stranded(get_past):
    run = haunted(3)
    get_past(run)
    assert run.choose("lorekeeper").sheet.floor == 3
    assert "fragment" in choices(run)


def test_burnt_lore_is_lost_for_the_run_only_and_victory_restores_it():
    run = haunted()
    run.choose("fight")
    settle(run, None, burnt=1)
    run.choose("journal")
    assert choices(run) == ["the-stair", "back"]
    assert "ashlight" in run.journey.build().unheard
    assert run.journey.memory.lore == ["the-stair", "ashlight"]
    run.choose("back")
    run.choose("lorekeeper")
    win(run, burnt=1)
    run.choose("journal")
    assert choices(run) == ["the-stair", "ashlight", "back"]


def test_the_ash_ring_gives_later_runs_all_the_lore():
    run = haunted()
    win(run)
    assert (keepsakes(run), run.journey.build().lore) == (["ash-ring"], 2)
    later = at_camp(1, run.journey.memory)
    assert (later.journey.build().lore, later.journey.build().unheard) == (len(STORY.lore), ())


def test_the_knight_drops_his_stash_a_heavy_weapon_and_a_passive():
    run = at_camp(1)
    win(run)
    run.choose("equip")
    sheet = run.choose("heavy").sheet
    assert sheet.ashlight == 100 + 120 + 240
    build = run.journey.build()
    assert (build.weapon, build.passives, build.met) == ("heavy", (sheet.passives[0].key,), ("ash-knight",))


def test_the_knights_passive_follows_the_seed():
    def dropped(seed):
        win(run := at_camp(1, seed=seed))
        return run.page().sheet.passives[0].key

    drops = [dropped(seed) for seed in range(40)]
    assert set(drops) == set(STORY.passive)
    assert drops == [dropped(seed) for seed in range(40)]


def test_the_watchers_memory_fragment_unlocks_a_chapter():
    before = at_camp(2)
    before.choose("lorekeeper")
    assert "fragment" not in choices(before)
    run = at_camp(3)
    assert keepsakes(run) == ["memory-fragment"]
    run.choose("lorekeeper")
    assert run.choose("fragment").title == "The First Entry"
    assert (keepsakes(run), run.journey.lore) == ([], ["the-first-entry"])


def test_the_phase_shard_may_be_kept_for_the_entity():
    run = at_camp(3)
    assert "shard" not in choices(run)
    win(run)
    assert not run.journey.build().phase_shard
    run.choose("shard")
    assert "You wrap the Phase Shard up again." in run.choose("shard").text
    assert not run.journey.build().phase_shard
    win(run)
    run.choose("shard")
    run.choose("fight")
    assert run.duel.fighter("black").piece == "pawn"
    assert "phase-shard" in [found.cause for found in run.duel.tick()]


def test_the_fractured_ones_phase_shard_is_carried_until_it_is_used():
    run = at_camp(3)
    win(run)
    run.choose("shard")
    run.choose("fight")
    settle(run, None)
    assert run.journey.build().phase_shard
    win(run, shard_used=True)
    assert not run.journey.build().phase_shard
    assert "shard" not in choices(run)


def test_the_judges_shard_of_remorse_shows_one_memory():
    run = at_camp(5)
    run.choose("remorse")
    assert run.choose("ash-sister").title == "The Sister's Memory"
    run.choose("back")
    run.choose("back")
    assert "remorse" not in choices(run)
    assert run.journey.lore == ["the-sisters-memory"]


def test_the_entity_gives_an_ending_and_the_whole_endings_page_for_good():
    run = at_camp(5)
    win(run)
    assert choices(run) == ["ashes", "heir"]
    assert run.choose("heir").title == "The Heir"
    assert run.outcome == rb.Outcome("white", "heir")
    page = run.choose("next")
    assert (page.place, len(page.text), page.choices) == ("endings", 5, ())
    later, blank = at_camp(1, run.journey.memory), at_camp(1)
    for each in later, blank:
        each.choose("journal")
    assert "endings" not in choices(blank)
    assert "The Heir (reached)" in later.choose("endings").text[1]


@pytest.mark.parametrize(
    ("third_camp", "last_camp", "earned"),
    [
        ("", "remorse lorekeeper back back", ["mercy"]),
        ("ash-sister betray next", "remorse lorekeeper back back", []),
        ("ash-sister betray next lorekeeper WIN", "", ["ember"]),
        ("lorekeeper kill next ash-sister kill next", "", ["silence"]),
    ],
)
def test_deeds_open_further_endings(third_camp, last_camp, earned):
    run = at_camp(3)
    for key in f"{third_camp} skip WIN {last_camp} WIN".split():
        win(run) if key == "WIN" else run.choose(key)
    assert choices(run) == ["ashes", "heir", *earned]


def test_death_ends_the_run_and_the_memory_survives():
    run = at_camp(2, start=("queen", "flame"))
    run.choose("fight")
    page = settle(run, LOST, dodge_left=1, dodge_right=4)
    assert (page.place, page.choices, run.outcome) == ("death", (), rb.Outcome("black", "watcher"))
    known = run.journey.memory.boss_memory("watcher", "queen")
    assert (known.deaths, known.class_uses, known.habits.dodge_right) == (1, 1, 4)
    assert (known.last_piece, known.last_weapon, known.last_dodge) == ("queen", "flame", "right")


def test_leaving_a_fight_is_no_death_but_is_remembered():
    run = at_camp(2)
    run.choose("fight")
    page, memory = settle(run, None, dodge_left=2), run.journey.memory
    assert (page.place, page.sheet.floor, run.outcome) == ("camp", 2, None)
    assert (memory.dodge_left_count, memory.total_deaths_to_boss, memory.last_build) == (2, {}, None)


def test_the_camp_shows_what_is_known_and_can_erase_it():
    run = at_camp(1, Memory(dodge_right_count=5))
    assert "You favour the right" in run.choose("memory").text[0]
    assert run.choose("forget").text == ("It knows nothing of you yet.",)


@pytest.mark.slow
def test_wandering_at_random_never_gets_stuck_and_sees_every_place():
    seen, dice = set(), random.Random(1)
    for seed in range(60):
        run = at_camp(1, start=(), seed=seed)
        while (page := run.page()).choices or page.place == "fight":
            seen.add(page.place)
            if page.choices:
                run.choose(dice.choice(choices(run)))
            else:
                settle(run, dice.choice([WON] * 6 + [LOST, None]), burnt=dice.randrange(3))
        assert run.outcome
        seen.add(page.place)
    assert len(seen) == 19

"""A designer's own boss, written in a file."""

import random

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.systems.souls.settings import ArenaBossTable, GearTable, PhaseTable, SoulsTable
from tests.duels.helpers import PIECES, after_defense, approx_units
from tests.duels.test_soak import ROUNDS, limits
from tests.souls.fights.helpers import bodies, boss_moves, events_of_kind, health, reach_phase, until, wait, words
from tests.souls.fights.test_soak import soak

BELL = """
title = "The belfry"

[souls]
boss = "bell"

[arena_boss.bell]
name = "The Cracked Bell"
health = 90
attack = 10

[[arena_boss.bell.phases]]
moves = ["toll"]

[[arena_boss.bell.phases]]
moves = ["toll", "pulse"]
bodies = 3
riddle_every = 600

[arena_boss.bell.lines]
greeting = ["dong.", "Ding, ding, ding."]

[arena_boss.bell.riddles]
tongue = { question = "What has a tongue?", answer = "A bell", wrong = ["A wall", "A well"] }

[move.toll]
kind = "strike"
startup = 25
active = 4
recovery = 30
reach = 100
"""
FIRST, SECOND = "arena_boss.bell.phases.1", "arena_boss.bell.phases.2"


@pytest.fixture
def bell(tmp_path):
    (tmp_path / "bell.toml").write_text(BELL, encoding="utf-8")
    return tmp_path / "bell.toml"


def test_a_boss_from_a_file_fights_speaks_splits_and_asks(bell):
    duel = rb.load(bell, seed=1)
    assert (duel.ring.boss.name, health(duel)) == ("The Cracked Bell", 90)
    happenings = until(duel, "hit")
    assert [(hit.move, hit.amount) for hit in events_of_kind(happenings, "hit")] == [
        ("toll", approx_units(after_defense(10, 10)))
    ]
    assert words(happenings + reach_phase(duel, 2), "greeting") == ["Dong.", "Ding, ding, ding."]
    assert [body.health for body in bodies(duel)] == [15, 15, 15]
    until(duel, "riddle")
    assert sorted(duel.frame().riddle.answers) == ["A bell", "A wall", "A well"]


@pytest.mark.slow
def test_a_boss_from_a_file_can_be_simulated_and_its_save_needs_no_file(bell, tmp_path):
    assert sum(rb.simulate(bell, 20, 1, workers=1).outcomes.values()) == 20
    duel = rb.load(bell, seed=1)
    wait(duel, 200)
    duel.save(tmp_path / "save.json")
    bell.unlink()
    assert wait(rb.restore(tmp_path / "save.json"), 300) == wait(duel, 300) != []


def test_a_right_answer_takes_a_whole_third_of_the_phase_from_a_split_boss(bell):
    duel = rb.load(bell, 1, {f"{SECOND}.bodies": 5})
    reach_phase(duel, 2)
    until(duel, "riddle")
    duel.tick({f"answer-{duel.frame().riddle.answers.index('A bell') + 1}"})
    assert health(duel) == 30


@pytest.mark.parametrize("met", ["watcher", "fractured"])
def test_a_move_that_two_bosses_share_is_borrowed_if_either_was_met(bell, met):
    lenders = {f"arena_boss.{boss}.phases.1.moves": ["sweep"] for boss in ("watcher", "fractured")}
    borrower = {f"{FIRST}.borrows_if_met": ["watcher", "fractured"], "arena_boss.bell.attack": 0, "souls.met": [met]}
    duel = rb.load(bell, 1, lenders | borrower).copy()
    assert "sweep" in {found.move for found in boss_moves(wait(duel, 6000))}


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("souls.boss", "bel", "bell"),
        ("souls.class", "wizard", "pawn"),
        ("souls.weapon", "flaem", "flame"),
        ("souls.passives", ["keen"], "keen-edge"),
        ("souls.met", ["nobody"], "no boss called"),
        ("souls.mirror", "genius", "no duelist called"),
        ("souls.levels.health", -1, "0"),
        ("souls.counters.dodge", "toll", "at least 18"),
        ("souls.counters.items", "flask", "is a flask"),
        ("souls.counters.rook", "flight", "is a flight"),
        ("souls.counters.items", "lung", "lunge"),
        ("arena_boss.bell.health", 0, "1"),
        ("arena_boss.bell.helth", 5, "health"),
        ("arena_boss.bell.punishes", "greed", "cruelty"),
        ("arena_boss.bell.phases", [], "1"),
        ("arena_boss.bell.riddles.tongue.wrong", ["A wall"], "two"),
        ("arena_boss.bell.riddles.tongue.wrong", ["A wall", "a bell "], "differ"),
        (f"{FIRST}.moves", ["tol"], "toll"),
        (f"{FIRST}.moves", ["flask"], "is a flask"),
        (f"{FIRST}.moves", [], "nothing to fight with"),
        (f"{FIRST}.borrows", ["wacher"], "watcher"),
        (f"{FIRST}.bodies", 9, "8"),
        (f"{FIRST}.rest", [5], "two moves"),
        (f"{SECOND}.riddle_every", 5, "at least 60"),
        ("arena_boss.watcher.phases.1.riddle_every", 300, "no riddles"),
        ("duel.training", True, "no dummy"),
        ("duel.black", "rook", "souls.boss"),
        ("players.black", "human", "boss"),
    ],
)
def test_a_bad_boss_is_refused_with_the_key_and_the_cause(bell, key, value, cause):
    with pytest.raises(rb.ScenarioError) as refusal:
        rb.load(bell, settings={key: value})
    _, named, problem = str(refusal.value).partition(key)
    assert named
    assert cause in problem


@pytest.mark.parametrize("change", [{"move.snare.warning": 17}, {"move.snare.kind": "strike"}])
def test_a_snare_must_be_a_pillar_with_18_frames_of_warning(bell, change):
    assert rb.load(bell, settings={"move.snare.warning": 18}).ring.boss.key == "bell"
    with pytest.raises(rb.ScenarioError, match="pillar with a warning of at least 18"):
        rb.load(bell, settings=change)


def extreme_settings(path, chance):
    tables = {"souls": SoulsTable, "arena_boss.bell": ArenaBossTable, "weapon.flame": GearTable}
    tables |= {FIRST: PhaseTable, SECOND: PhaseTable}
    choices = {f"{key}.{name}": ends for key, table in tables.items() for name, ends in limits(table).items()}
    choices |= {f"souls.levels.{stat}": [200] for stat in ("health", "attack", "defense", "stamina")}
    for phase in FIRST, SECOND:
        choices |= {f"{phase}.mirrors": ["class", "last-build"], f"{phase}.recalls": ["live", "recent"]}
        choices |= {f"{phase}.size": [[10, 10], [200, 200]], f"{phase}.rest": [[0, 0], [600, 0]]}
    del choices["souls.attackers"]
    while True:
        settings = {key: chance.choice(ends) for key, ends in choices.items() if chance.random() < 0.3}
        settings |= {"souls.class": chance.choice(PIECES), "souls.weapon": "flame"}
        settings |= {"arena_boss.bell.punishes": chance.choice(["unlevelled", "healing", "cruelty"])}
        try:
            return [modes.load(path, settings, interpreted) for interpreted in (False, True)]
        except rb.ScenarioError:
            continue


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10 * ROUNDS))
def test_extreme_bosses_break_no_invariant_and_overflow_nothing(bell, seed):
    compiled, interpreted = (modes.start(arena, seed).copy() for arena in extreme_settings(bell, random.Random(seed)))
    for duel in compiled, interpreted:
        soak(duel, random.Random(seed), 200)
    assert compiled.digest() == interpreted.digest()
    assert compiled.outcome or soak(compiled, random.Random(seed), 1000).number > 0

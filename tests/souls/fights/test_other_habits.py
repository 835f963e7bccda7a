"""Item spam, passivity, aggression, class and deaths. Each answer is an event that names its cause."""

import pytest

from rogueboard.scenarios.arena.build import Build
from tests.duels.helpers import PIECES
from tests.souls.fights.helpers import (
    BOSSES,
    HEALTH,
    LEVELLED,
    LONG,
    PLAYER,
    RESTING,
    STILL,
    UNREAD,
    causes,
    fighting,
    health,
    meet,
    of,
    reading,
    remembering,
    stand_by,
    tap,
    until,
    wait,
    words,
)

each_boss = pytest.mark.parametrize("boss", BOSSES)
SEEDS = range(30)
SPAMMER = remembering(items=30)
TURTLE = remembering(attacks=50, passive_frames=30_000)
MASHER = remembering(attacks=2000)
BALANCED = remembering(attacks=500, passive_frames=9000, items=5)


def answers(happenings, cause):
    """The moves that were begun for that cause."""
    adapted = of(happenings, "adapt", cause=cause)
    assert all(of(happenings, "begin", frame=a.frame, fighter=a.fighter, move=a.move) for a in adapted)
    return [found.move for found in adapted]


def drink(duel, ticks=60):
    return tap(duel, {"item"}, ticks)


@each_boss
def test_after_two_flasks_in_ten_seconds_the_next_is_lunged_at(boss):
    duel = fighting(boss, settings=STILL)
    assert "item-spam" not in causes(drink(duel) + drink(duel))
    happenings = drink(duel)
    assert answers(happenings, "item-spam") == ["lunge"]
    assert len(words(happenings, "item-spam")) == 1
    assert of(happenings, "hit", fighter=PLAYER, move="lunge")
    assert not of(happenings, "heal")


@pytest.mark.parametrize(("between", "lunges"), [(600, 1), (601, 0)])
def test_flasks_more_than_ten_seconds_apart_are_no_spam(between, lunges):
    duel = fighting("watcher", settings=STILL | {"arena_boss.watcher.phases.1.moves": ["guard"]})
    drink(duel, between)
    drink(duel, 100)
    assert len(answers(drink(duel), "item-spam")) == lunges


@pytest.mark.slow
@each_boss
def test_a_remembered_spammer_risks_a_lunge_at_the_first_flask(boss):
    def lunges(memory):
        return sum(len(answers(drink(fighting(boss, None, memory, RESTING, seed), 5), "item-spam")) for seed in SEEDS)

    assert lunges(BALANCED) == 0 < lunges(SPAMMER) < len(SEEDS)


@each_boss
def test_a_player_who_only_blocks_is_closed_in_on_and_grabbed(boss):
    happenings = wait(fighting(boss), 3000, {"block"})
    assert set(answers(happenings, "passivity")) == {"grab"}
    assert len(words(happenings, "passivity")) == 1
    assert of(happenings, "hit", fighter=PLAYER, move="grab")
    assert not of(happenings, "block", move="grab")


def swing_now_and_then(duel):
    return [found for _ in range(30) for found in tap(duel, {"attack"}, 100)]


@pytest.mark.slow
@each_boss
def test_a_remembered_turtle_is_grabbed_even_while_attacking(boss):
    assert not answers(swing_now_and_then(fighting(boss, memory=BALANCED)), "passivity")
    assert set(answers(swing_now_and_then(fighting(boss, memory=TURTLE)), "passivity")) == {"grab"}


def mash(duel, ticks):
    stand_by(duel)
    return [found for _ in range(ticks // 2) for found in tap(duel, {"attack"}, 2)]


@each_boss
def test_mashing_is_parried_and_countered(boss):
    happenings = mash(fighting(boss, settings=STILL), 300)
    assert set(answers(happenings, "aggression")) == {"guard"}
    assert len(words(happenings, "aggression")) == 1
    parry, hit = of(happenings, "parry", fighter=1)[0], of(happenings, "hit", fighter=PLAYER)[0]
    assert (hit.move, hit.frame > parry.frame) == ("riposte", True)


def test_attacks_with_pauses_between_them_are_not_parried():
    duel = fighting("watcher", settings=STILL)
    stand_by(duel)
    happenings = [found for _ in range(10) for found in tap(duel, {"attack"}, 55)]
    assert (len(of(happenings, "hit", fighter=1)), causes(happenings)) == (10, set())


@pytest.mark.slow
@each_boss
def test_a_remembered_masher_is_parried_sooner(boss):
    def parries(memory):
        return sum("aggression" in causes(mash(fighting(boss, None, memory, RESTING, s), 50)) for s in SEEDS[:20])

    assert parries(BALANCED) == 0 < parries(MASHER) < 20


def provoke(boss, piece, seed, class_uses=50):
    """Do once what the class is known for."""
    duel = fighting(boss, Build(piece), remembering(class_uses=class_uses), RESTING, seed)
    stand_by(duel, 300 if piece == "bishop" else 30)
    return tap(duel, {"jump" if piece in ("knight", "queen") else "attack"}, 70)


CLASS_ANSWERS = {"bishop": "lunge", "knight": "uppercut", "queen": "uppercut", "rook": "backstep", "king": "backstep"}


@each_boss
@pytest.mark.parametrize("piece", CLASS_ANSWERS)
def test_bishops_are_rushed_queens_and_knights_met_in_the_air_and_rooks_and_kings_baited(boss, piece):
    happenings = next(found for seed in SEEDS if "class" in causes(found := provoke(boss, piece, seed)))
    assert answers(happenings, "class") == [CLASS_ANSWERS[piece]]
    assert len(words(happenings, "class")) == 1


@pytest.mark.slow
@pytest.mark.parametrize("piece", CLASS_ANSWERS)
def test_a_class_s_answer_lands(piece):
    trials = [found for seed in SEEDS if "class" in causes(found := provoke("watcher", piece, seed))]
    assert any(of(happenings, "hit", fighter=PLAYER) for happenings in trials)
    if piece in ("rook", "king"):
        assert not any(of(happenings, "hit", fighter=1) for happenings in trials)


def test_the_pawn_has_no_trick_to_answer():
    assert not any("class" in causes(provoke("watcher", "pawn", seed)) for seed in SEEDS)


@pytest.mark.slow
def test_a_familiar_class_is_answered_more_often():
    new, familiar = (sum("class" in causes(provoke("watcher", "rook", s, uses)) for s in SEEDS) for uses in (0, 50))
    assert new < familiar


def test_each_death_sharpens_every_read_up_to_the_fifth():
    habits = {"dodge_left": 30, "dodge_right": 20, "items": 20, "attacks": 2000}
    mild = {"souls.read_chance": 20, "souls.death_bonus": 3, "arena_boss.judge.insight": 100}
    reads = [reading(meet("judge", None, remembering(deaths=n, **habits), mild)) for n in (0, 1, 2, 3, 4, 5, 6, 999)]
    for name in "dodge", "items", "aggression", "piece":
        chances = [read[name] for read in reads]
        assert chances[:6] == sorted(set(chances)), name
    assert {read["passivity"] for read in reads} == {0}


@each_boss
def test_deaths_bring_new_lines_up_to_the_fifth(boss):
    openings = [meet(boss, LEVELLED, remembering(deaths=deaths)).tick() for deaths in (0, 1, 2, 5, 500)]
    none, one, two, five, many = (words(happenings, "deaths") for happenings in openings)
    assert (none, len(one), len(two), len(five)) == ([], 1, 1, 1)
    assert one != two
    assert five == many
    assert ["deaths" in causes(happenings) for happenings in openings] == [False, True, True, True, True]


@each_boss
def test_deaths_never_add_health_or_damage(boss):
    assert health(meet(boss, memory=remembering(deaths=50))) == HEALTH[boss]
    fresh, beaten = (of(wait(fighting(boss, None, remembering(deaths=n), UNREAD), 600), "hit") for n in (0, 50))
    assert fresh == beaten != []


@pytest.mark.parametrize("piece", PIECES)
def test_no_read_passes_75_percent(piece):
    keen = LONG | {"souls.read_chance": 100, "arena_boss.watcher.insight": 1000}
    for habits in {"attacks": 10**9}, {"passive_frames": 2 * 10**9}:
        memory = remembering(1, 99, 10**9, dodge_right=10**9, items=10**9, **habits)
        assert sorted(reading(meet("watcher", Build(piece), memory, keen)).values()) == [0, 1, 75, 75, 75, 75]


def test_a_boss_never_breaks_off_a_wind_up_for_a_counter():
    duel = fighting("judge", settings={"arena_boss.judge.phases.1.moves": ["gavel"], "duel.apart": 900} | UNREAD)
    drink(duel)
    drink(duel)
    until(duel, "begin", move="gavel")
    happenings = drink(duel, 15)
    assert of(happenings, "begin", move="flask")
    assert (causes(happenings), duel.fighter("black").move) == (set(), "gavel")

"""Item spam, passivity, aggression, class and deaths. Each answer is an event that names its cause."""

import pytest

from rogueboard.scenarios.arena.loadout import Build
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
    counter_chances,
    events_of_kind,
    health,
    make_memory,
    place_near,
    start_fight,
    start_long_fight,
    tap,
    until,
    wait,
    words,
)

each_boss = pytest.mark.parametrize("boss", BOSSES)
SEEDS = range(30)
SPAMMER = make_memory(items=30)
TURTLE = make_memory(attacks=50, passive_frames=30_000)
MASHER = make_memory(attacks=2000)
BALANCED = make_memory(attacks=500, passive_frames=9000, items=5)


def answers(happenings, cause):
    """The moves that were begun for that cause."""
    adapted = events_of_kind(happenings, "adapt", cause=cause)
    assert all(events_of_kind(happenings, "begin", frame=a.frame, fighter=a.fighter, move=a.move) for a in adapted)
    return [found.move for found in adapted]


def drink(duel, ticks=60):
    return tap(duel, {"item"}, ticks)


@each_boss
def test_after_two_flasks_in_ten_seconds_the_next_is_lunged_at(boss):
    duel = start_long_fight(boss, settings=STILL)
    assert "item-spam" not in causes(drink(duel) + drink(duel))
    happenings = drink(duel)
    assert answers(happenings, "item-spam") == ["lunge"]
    assert len(words(happenings, "item-spam")) == 1
    assert events_of_kind(happenings, "hit", fighter=PLAYER, move="lunge")
    assert not events_of_kind(happenings, "heal")


@pytest.mark.parametrize(("between", "lunges"), [(600, 1), (601, 0)])
def test_flasks_more_than_ten_seconds_apart_are_no_spam(between, lunges):
    duel = start_long_fight("watcher", settings=STILL | {"arena_boss.watcher.phases.1.moves": ["guard"]})
    drink(duel, between)
    drink(duel, 100)
    assert len(answers(drink(duel), "item-spam")) == lunges


@pytest.mark.slow
@each_boss
def test_a_remembered_spammer_risks_a_lunge_at_the_first_flask(boss):
    def lunges(memory):
        return sum(
            len(answers(drink(start_long_fight(boss, None, memory, RESTING, seed), 5), "item-spam")) for seed in SEEDS
        )

    assert lunges(BALANCED) == 0 < lunges(SPAMMER) < len(SEEDS)


@each_boss
def test_a_player_who_only_blocks_is_closed_in_on_and_grabbed(boss):
    happenings = wait(start_long_fight(boss), 3000, {"block"})
    assert set(answers(happenings, "passivity")) == {"grab"}
    assert len(words(happenings, "passivity")) == 1
    assert events_of_kind(happenings, "hit", fighter=PLAYER, move="grab")
    assert not events_of_kind(happenings, "block", move="grab")


def swing_now_and_then(duel):
    return [found for _ in range(30) for found in tap(duel, {"attack"}, 100)]


@pytest.mark.slow
@each_boss
def test_a_remembered_turtle_is_grabbed_even_while_attacking(boss):
    def grabs(memory):
        deaf = {"souls.counters.rhythm": ""}  # Or its parries would keep so even a player from swinging.
        return answers(swing_now_and_then(start_long_fight(boss, memory=memory, settings=deaf)), "passivity")

    assert not grabs(BALANCED)
    assert set(grabs(TURTLE)) == {"grab"}


def mash(duel, ticks):
    place_near(duel)
    return [found for _ in range(ticks // 2) for found in tap(duel, {"attack"}, 2)]


@each_boss
def test_mashing_is_parried_and_countered(boss):
    happenings = mash(start_long_fight(boss, settings=STILL), 300)
    assert set(answers(happenings, "aggression")) == {"guard"}
    assert len(words(happenings, "aggression")) == 1
    parry, hit = events_of_kind(happenings, "parry", fighter=1)[0], events_of_kind(happenings, "hit", fighter=PLAYER)[0]
    assert (hit.move, hit.frame > parry.frame) == ("riposte", True)


def test_attacks_with_uneven_pauses_between_them_are_not_parried():
    duel = start_long_fight("watcher", settings=STILL)
    place_near(duel)
    happenings = [
        found for pause in (55, 70, 45, 90, 60, 80, 50, 100, 65, 40) for found in tap(duel, {"attack"}, pause)
    ]
    assert (len(events_of_kind(happenings, "hit", fighter=1)), causes(happenings)) == (10, set())


@pytest.mark.slow
@each_boss
def test_a_remembered_masher_is_parried_sooner(boss):
    def parries(memory):
        return sum(
            "aggression" in causes(mash(start_long_fight(boss, None, memory, RESTING, s), 50)) for s in SEEDS[:20]
        )

    assert parries(BALANCED) == 0 < parries(MASHER) < 20


def provoke(boss, piece, seed, class_uses=50):
    """Do once what the class is known for."""
    duel = start_long_fight(boss, Build(piece), make_memory(class_uses=class_uses), RESTING, seed)
    place_near(duel, 300 if piece == "bishop" else 30)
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
    assert any(events_of_kind(happenings, "hit", fighter=PLAYER) for happenings in trials)
    if piece in ("rook", "king"):
        assert not any(events_of_kind(happenings, "hit", fighter=1) for happenings in trials)


def test_a_pawn_meets_a_blow_that_breaks_its_shield():
    assert {move for seed in SEEDS for move in answers(provoke("watcher", "pawn", seed, 10), "class")} == {
        "shield-breaker"
    }


@pytest.mark.slow
def test_a_familiar_class_is_answered_more_often():
    new, familiar = (sum("class" in causes(provoke("watcher", "rook", s, uses)) for s in SEEDS) for uses in (0, 50))
    assert new < familiar


def test_each_death_sharpens_every_read_up_to_the_fifth():
    habits = {"dodge_left": 30, "dodge_right": 20, "items": 20, "attacks": 2000}
    mild = {"souls.read_chance": 20, "souls.death_bonus": 3, "arena_boss.judge.insight": 100}
    reads = [
        counter_chances(start_fight("judge", None, make_memory(deaths=n, **habits), mild))
        for n in (0, 1, 2, 3, 4, 5, 6, 999)
    ]
    for name in "dodge", "items", "aggression", "piece":
        chances = [read[name] for read in reads]
        assert chances[:6] == sorted(set(chances)), name
    assert {read["passivity"] for read in reads} == {0}


@each_boss
def test_deaths_bring_new_lines_up_to_the_fifth(boss):
    openings = [start_fight(boss, LEVELLED, make_memory(deaths=deaths)).tick() for deaths in (0, 1, 2, 5, 500)]
    none, one, two, five, many = (words(happenings, "deaths") for happenings in openings)
    assert (none, len(one), len(two), len(five)) == ([], 1, 1, 1)
    assert one != two
    assert five == many
    assert ["deaths" in causes(happenings) for happenings in openings] == [False, True, True, True, True]


@each_boss
def test_deaths_never_add_health_or_damage(boss):
    assert health(start_fight(boss, memory=make_memory(deaths=50))) == HEALTH[boss]
    fresh, beaten = (
        events_of_kind(wait(start_long_fight(boss, None, make_memory(deaths=n), UNREAD), 600), "hit") for n in (0, 50)
    )
    assert fresh == beaten != []


@pytest.mark.parametrize("piece", PIECES)
def test_no_read_passes_75_percent(piece):
    keen = LONG | {"souls.read_chance": 100, "arena_boss.watcher.insight": 1000}
    for habits in {"attacks": 10**9}, {"passive_frames": 2 * 10**9}:
        memory = make_memory(1, 99, 10**9, dodge_right=10**9, items=10**9, **habits)
        assert sorted(counter_chances(start_fight("watcher", Build(piece), memory, keen)).values()) == [
            0,
            1,
            75,
            75,
            75,
            75,
        ]


def test_a_boss_never_breaks_off_a_wind_up_for_a_counter():
    duel = start_long_fight(
        "judge", settings={"arena_boss.judge.phases.1.moves": ["gavel"], "duel.apart": 900} | UNREAD
    )
    drink(duel)
    drink(duel)
    until(duel, "begin", move="gavel")
    happenings = drink(duel, 15)
    assert events_of_kind(happenings, "begin", move="flask")
    assert (causes(happenings), duel.fighter("black").move) == (set(), "gavel")

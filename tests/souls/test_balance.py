"""What the bosses are tuned for. Each is seeded, so a failure is a change and not luck."""

import json
import random
from pathlib import Path

import pytest

import rogueboard as rb
from tests.duels.helpers import PIECES
from tests.duels.test_soak import ROUNDS
from tests.souls.fights.helpers import BOSSES

LEFT = {"dodge_left_count": 200, "dodge_right_count": 10}

# A habit, the boss, who has it, and what the boss remembers before and after
MEMORIES = [
    ("dodge direction", "watcher", "left-roller", "pawn", {}, LEFT),
    ("item spam", "watcher", "healer", "pawn", {}, {"items_used": {"flask": 30}, "boss_fights": 10}),
    ("passivity", "watcher", "turtle", "pawn", {}, {"attacks": 100, "passive_frames": 6000}),
    ("aggression", "fractured", "masher", "king", {}, {"attacks": 350, "passive_frames": 100}),
    ("class", "watcher", "expert", "rook", {}, {"class_usage": {"rook": 10}}),
    ("deaths", "watcher", "left-roller", "pawn", {}, {"total_deaths_to_boss": {"watcher": 5}}),
]

MAIN_BOSSES = "watcher", "judge", "entity"


def uneven(period, least, most, button, chance):
    """Presses whose gaps repeat only with the whole period."""
    frame, presses = 0, []
    while (frame := frame + chance.randint(least, most)) < period:
        presses.append(f"{button} {frame}")
    return ", ".join(presses)


CHANCE = random.Random(1)
LOOPS = {
    "dodge and attack": "every 56: towards, dodge 0, attack 22",
    "two halves": "every 127: towards, dodge 0, attack 22, dodge 52, attack 81, attack 99",
    "block and attack": "every 90: towards, block 30-85, attack 0, item 86",
    "no rhythm": f"every 3600: towards, {uneven(3600, 15, 70, 'attack', CHANCE)}, "
    f"{uneven(3600, 40, 120, 'dodge', CHANCE)}, {uneven(3600, 200, 400, 'special', CHANCE)}",
}

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def quick_fights(specialize_for):
    specialize_for("souls/watcher")


def remembering(folder, boss, bot, piece, before, after, games):
    """Paired fights against a boss with each of two memory files."""
    for name, memory in ("before", before), ("after", after):
        (folder / f"{name}.json").write_text(json.dumps(memory))
    settings = {"souls.class": piece, "souls.memory": str(folder / "before.json")}
    change = {"souls.memory": str(folder / "after.json")}
    return rb.compare(f"souls/{boss}", change=change, settings=settings, bot=bot, games=games, seed=1)


def rates(bot, games):
    matrix = rb.matrix("souls/watcher", games, 1, bot=bot)
    assert matrix.defenders == list(BOSSES)
    return [pairing.wins.value for row in matrix.pairings.values() for pairing in row.values()]


@pytest.mark.parametrize("button", ["attack", "shoot", "special", "block", "dodge", "jump", "item"])
def test_no_boss_falls_to_one_button_with_any_class(button):
    assert max(rates(f"only-{button}", 20)) < 0.1


def test_varied_play_can_beat_every_boss_with_every_class_but_no_main_boss_nearly_always():
    matrix = rb.matrix("souls/watcher", 100, 1, bot="varied")
    assert min(pairing.wins.value for row in matrix.pairings.values() for pairing in row.values()) >= 0.25
    assert max(row[boss].wins.value for row in matrix.pairings.values() for boss in MAIN_BOSSES) <= 0.9


def test_the_king_does_not_run_out_of_time():
    batch = rb.simulate("souls/entity", 50, 1, {"souls.class": "king"}, bot="varied")
    assert "timeout" not in batch.reasons


@pytest.mark.parametrize("piece", PIECES)
def test_the_judges_copy_is_the_harder_of_his_phases(piece):
    def wins(phase):
        alone = {"arena_boss.judge.phases": [phase], "arena_boss.judge.health": 170, "souls.flasks": 0}
        return rb.simulate("souls/judge", 40, 1, alone | {"souls.class": piece}, bot="varied").rates["white"].value

    first, copy = rb.load("souls/judge").settings["arena_boss"]["judge"]["phases"]
    assert wins(copy) < wins(first)


@pytest.mark.parametrize("name", LOOPS)
def test_no_boss_falls_to_a_loop(name):
    looping = {"duelist.x.loop": LOOPS[name], "souls.weapon": "flame"}
    matrix = rb.matrix("souls/watcher", 10, 1, looping, bot="x")
    for boss in BOSSES:
        assert max(row[boss].wins.value for row in matrix.pairings.values()) <= (0.1 if boss in MAIN_BOSSES else 0.25)


@pytest.mark.parametrize(
    ("boss", "piece", "weapon", "presses", "gaps"),
    [
        ("ash-knight", "pawn", "flame", {"attack": 0, "dodge": 30}, (52, 72)),
        ("fractured", "rook", "heavy", {"attack": 0, "dodge": 55}, (70, 100)),
    ],
)
def test_no_boss_falls_to_a_dodge_and_an_attack_at_uneven_times(boss, piece, weapon, presses, gaps):
    chance, frame, holds = random.Random(1), 0, ["towards"]
    while (frame := frame + chance.randint(*gaps)) < 3500:
        holds += [f"{button} {frame + delay}" for button, delay in presses.items()]
    settings = {"duelist.x.loop": f"every 3600: {', '.join(holds)}", "souls.class": piece, "souls.weapon": weapon}
    assert rb.simulate(f"souls/{boss}", 100, 1, settings, bot="x").rates["white"].value <= 0.15


# The class that loops best against the bosses that are nearest to their limits, or else every class against them all
SEARCHES = (
    [("watcher", "rook"), ("fractured", "knight")] if ROUNDS == 1 else [(name, None) for name in (*BOSSES, "run")]
)


@pytest.mark.parametrize(("scenario", "piece"), SEARCHES)
def test_a_fresh_search_finds_no_loop(scenario, piece):
    """By default it searches briefly. ROGUEBOARD_SOAK_GAMES=200 searches in full."""
    games, settings = (50, {"souls.class": piece}) if piece else (100 * ROUNDS, {})
    assert not rb.audit(f"souls/{scenario}", games, 1, settings).findings


@pytest.mark.parametrize(("boss", "piece"), [("watcher", "rook"), ("fractured", "knight"), ("ash-knight", "bishop")])
def test_only_the_count_of_lapses_stops_a_script_that_has_no_rhythm(boss, piece):
    script = (Path(__file__).parent / "scripts" / f"{piece}.txt").read_text()
    settings = {"duelist.x.loop": script, "souls.class": piece, "souls.weapon": "heavy"}
    wary, unwary = (
        rb.simulate(f"souls/{boss}", 100, 1, settings | more, bot="x").rates["white"].value
        for more in ({}, {"souls.lapses": 0})
    )
    assert wary <= 0.05
    assert unwary >= 0.15


@pytest.mark.parametrize("case", MEMORIES, ids=lambda case: case[0])
def test_a_remembered_habit_costs_at_least_fifteen_points(case, tmp_path):
    assert remembering(tmp_path, *case[1:], games=300).difference.value <= -0.15


def test_a_right_roller_does_not_suffer_from_a_memory_of_left_rolls(tmp_path):
    assert remembering(tmp_path, "watcher", "right-roller", "pawn", {}, LEFT, 300).difference.value >= 0

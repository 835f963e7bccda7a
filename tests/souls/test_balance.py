"""What the bosses are tuned for. Each is seeded, so a failure is a change and not luck."""

import json

import pytest

import rogueboard as rb
from tests.souls.fights.helpers import BOSSES

LEFT = {"dodge_left_count": 200, "dodge_right_count": 10}

# A habit, the boss, who has it, and what the boss remembers before and after
MEMORIES = [
    ("dodge direction", "watcher", "left-roller", "pawn", {}, LEFT),
    ("item spam", "watcher", "healer", "pawn", {}, {"items_used": {"flask": 30}, "boss_fights": 10}),
    ("passivity", "watcher", "turtle", "pawn", {}, {"attacks": 100, "passive_frames": 6000}),
    ("aggression", "fractured", "masher", "pawn", {}, {"attacks": 350, "passive_frames": 100}),
    ("class", "watcher", "average", "rook", {}, {"class_usage": {"rook": 10}}),
    ("deaths", "watcher", "left-roller", "pawn", {}, {"total_deaths_to_boss": {"watcher": 5}}),
]

pytestmark = pytest.mark.slow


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


def test_varied_play_can_beat_every_boss_with_every_class():
    assert min(rates("varied", 100)) >= 0.25


@pytest.mark.parametrize("case", MEMORIES, ids=lambda case: case[0])
def test_a_remembered_habit_costs_at_least_fifteen_points(case, tmp_path):
    assert remembering(tmp_path, *case[1:], games=300).difference.value <= -0.15


def test_a_right_roller_does_not_suffer_from_a_memory_of_left_rolls(tmp_path):
    assert remembering(tmp_path, "watcher", "right-roller", "pawn", {}, LEFT, 300).difference.value >= 0

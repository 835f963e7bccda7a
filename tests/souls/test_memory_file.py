"""What entity.json survives."""

import json
import subprocess
import sys
import time

import pytest

import rogueboard as rb
from rogueboard.scenarios.app import memory_writer
from rogueboard.scenarios.arena.loadout import Build, Habits
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.memory import MAX_COUNT, FightUpdate
from rogueboard.systems.board.components import PIECES

DEATH = FightUpdate(Build("rook", "flame"), Habits(dodge_left=3, dodge_right=1, items=2, heals=2), "watcher", died=True)
WRITER = """
import sys
from rogueboard.scenarios.souls import memory, memory_file
print(flush=True)
input()
for _ in range(int(sys.argv[1])):
    memory_file.update(memory_file.locate(), [memory.increment_field("dodge_left_count")])
"""


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "entity.json"


def writers(count, writes):
    """Processes that all start to write at the same moment."""
    command = [sys.executable, "-c", WRITER, str(writes)]
    started = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(count)]
    for process in started:
        process.stdout.readline()
    for process in started:
        process.stdin.write(b"\n")
        process.stdin.flush()
    return started


def test_the_five_keys_are_at_the_top_by_their_exact_names(path):
    memory_file.update(path, [DEATH, DEATH])
    wanted = {
        "dodge_left_count": 6,
        "most_used_weapon": "flame",
        "class_usage": {"rook": 2},
        "items_used": {"flask": 4},
        "total_deaths_to_boss": {"watcher": 2},
    }
    assert wanted.items() <= json.loads(path.read_text()).items()


def test_the_most_used_weapon_is_not_the_last_used(path):
    memory_file.update(path, [DEATH, DEATH, FightUpdate(Build("rook", "heavy"), Habits(), "judge")])
    assert memory_file.read(path).most_used_weapon == "flame"


@pytest.mark.parametrize(
    ("content", "key", "name"),
    [
        ({"most_used_weapon": "Katana"}, "most_used_weapon", "katana"),
        ({"last_build": {"weapon": "axe", "class": "Rook"}}, "last_build.weapon", "axe"),
        ({"last_build": {"class": "wizard", "dodge": "left"}}, "last_build.class", "wizard"),
        ({"last_build": {"dodge": "up\x1b"}}, "last_build.dodge", "up\\x1b"),
        ({"class_usage": {" Rook": 1, "knigth": 7}}, "class_usage", "knigth"),
    ],
)
def test_a_name_that_the_bosses_ignore_is_told_of_and_the_rest_counts(path, content, key, name):
    path.write_text(json.dumps(content | {"attacks": 3}))
    memory, (warning,) = memory_file.read_or_blank(path)
    assert memory.attacks == 3 and warning.startswith(f"{path}: {key}: the bosses ignore '{name}', which is not ")
    assert warning in memory_writer.describe()


@pytest.mark.slow
def test_a_batch_is_told_of_an_unknown_weapon(path):
    path.write_text('{"most_used_weapon": "katana"}')
    (warning,) = rb.simulate("souls/entity", 1, 1, {"souls.memory": path}).warnings
    assert "souls.memory: most_used_weapon: the bosses ignore 'katana'" in warning


@pytest.mark.parametrize(("text", "cause"), [('{"most_used_weapon": "axe"}', "ignore 'axe'"), ("{", "not valid JSON")])
def test_check_reads_the_memory_that_a_scenario_names(path, text, cause, command):
    path.write_text(text)
    done = command("check", "souls/watcher", "--set", f"souls.memory={path}", "--json")
    (warning,) = json.loads(done.stdout)["warnings"]
    assert warning.startswith(f"souls.memory: {path}: ") and cause in warning


@pytest.mark.parametrize("piece", PIECES)
def test_nothing_that_a_fight_teaches_is_doubted(path, piece):
    memory_file.update(
        path, [FightUpdate(Build(piece, weapon), Habits(), "watcher") for weapon in ("standard", "heavy")]
    )
    memory, warnings = memory_file.read_or_blank(path)
    assert (memory.class_usage, warnings) == ({piece: 2}, [])


def test_unknown_keys_are_kept_even_by_a_reset(path):
    path.write_text('{"mood": {"a": [1, null]}, "dodge_left_count": 9, "lore": ["the-vow"], "unlocks": ["ash-ring"]}')
    memory_file.update(path, [DEATH])
    assert json.loads(path.read_text())["dodge_left_count"] == 12
    assert memory_writer.reset() == []
    after = json.loads(path.read_text())
    assert (after["mood"], after["lore"], after["unlocks"]) == ({"a": [1, None]}, ["the-vow"], ["ash-ring"])
    assert (after["dodge_left_count"], after["total_deaths_to_boss"]) == (0, {})
    assert memory_writer.describe() == ("It knows nothing of you yet.",)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_written_by_hand_needs_no_stamp_and_only_some_keys(path, encoding):
    lines = ["{", '"dodge_left_count": 40,', '"class_usage": {"Knight": 7},', '"most_used_weapon": " Flame",']
    lines += ['"items_used": 5,', '"total_deaths_to_boss": {"The Ash-Soaked Knight": 2, "watcher": 1}', "}"]
    path.write_bytes("\r\n".join(lines).encode(encoding))
    known = memory_file.read(path).boss_memory("ash-knight", "knight")
    assert known.habits == Habits(dodge_left=40, items=5)
    assert (known.deaths, known.class_uses, known.favourite_weapon) == (2, 7, "flame")


def test_a_bare_number_of_deaths_counts_for_every_boss(path):
    path.write_text('{"total_deaths_to_boss": 3}')
    memory_file.update(path, [DEATH])
    assert [memory_file.read(path).deaths_to(boss) for boss in ("watcher", "judge")] == [4, 3]


def test_absurd_numbers_are_clamped_to_fit_the_rules(path):
    huge = 10**30
    tables = {"items_used": {"a": huge, "b": huge, "c": huge}, "total_deaths_to_boss": {"judge": huge, "all": huge}}
    path.write_text(json.dumps({"dodge_left_count": huge, **tables}))
    memory = memory_file.read(path)
    DEATH(memory)
    known = memory.boss_memory("judge", "pawn")
    assert known.habits.dodge_left == known.habits.items == known.deaths == MAX_COUNT < 2**31


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"dodge_left_count": 4',
        b"[1]",
        b"\xff\x00\xfe",
        b'{"dodge_left_count": -1}',
        b'{"attacks": NaN}',
        pytest.param(b"[" * 100_000, id="deep"),
        pytest.param(b"{}" + b" " * 2_000_000, id="huge"),
    ],
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(path, content):
    for name in "entity-damaged.json", "entity-damaged-2.json":
        path.write_bytes(content)
        assert "damaged" in memory_file.read_or_blank(path)[1][0]
        assert path.read_bytes() == content
        (warning,) = memory_file.update(path, [DEATH])
        assert name in warning
        assert (path.parent / name).read_bytes() == content
        assert memory_file.read(path).dodge_left_count == 3


@pytest.mark.parametrize("content", ['{"format": "rogueboard-save"}', '{"format": "rogueboard-memory", "version": 2}'])
def test_another_kind_of_file_or_a_newer_one_is_left_alone(path, content):
    path.write_text(content)
    with pytest.raises(rb.FileError, match="left alone"):
        memory_file.update(path, [DEATH])
    assert path.read_text() == content


def test_a_folder_that_cannot_be_written_is_only_a_warning(home):
    home.write_text("a file in the folder's place")
    assert "cannot be written" in memory_writer.reset()[0]


def test_the_screen_names_each_habit(path):
    memory_file.update(path, [DEATH, FightUpdate(Build("rook"), Habits(attacks=9, passive_frames=600))])
    assert memory_writer.describe() == (
        "You favour the left: 3 dodges left and 1 right.",
        "You have attacked 9 times, and hung back for 10 seconds.",
        "You have reached for 2 flasks in 1 boss fight.",
        "You are most often a Rook: 2 fights.",
        "Your hand goes to the flame blade.",
        "The Watcher in Code has killed you 1 time.",
    )


@pytest.mark.slow
def test_games_that_write_at_once_lose_no_update(path):
    for process in writers(2, 300):
        process.communicate(timeout=120)
    assert memory_file.read(path).dodge_left_count == 600


@pytest.mark.slow
def test_a_writer_that_is_killed_leaves_a_whole_file_and_no_stuck_lock(path):
    ballast = "x" * 900_000  # So that much of the writer's time is spent in mid-write
    path.write_text(json.dumps({"ballast": ballast}))
    for attempt in range(5):
        (process,) = writers(1, 10**9)
        before, deadline = memory_file.read(path).dodge_left_count, time.monotonic() + 60
        while memory_file.read(path).dodge_left_count < before + 5 and time.monotonic() < deadline:
            pass  # Each of these reads races a write, too.
        time.sleep(attempt / 1000)
        process.kill()
        process.communicate()
        assert memory_file.update(path, [DEATH]) == []
        assert memory_file.read(path).ballast == ballast
        assert memory_file.read(path).dodge_left_count >= before + 8

"""A full disk, or a kill in the middle of a write, leaves all that was stored as it was."""

import os
from functools import partial

import pytest

import rogueboard as rb
from rogueboard.ecs import atomic_file, scheduler
from rogueboard.ecs.jit import cache
from rogueboard.scenarios.app import user_data as shelf
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.config import scaffold
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.memory import increment_field
from tests.hardening import sample_sessions
from tests.hardening.resource_limits import KILLED, run_with_limits

FULL = "cannot be written: File too large"

either_way = pytest.mark.parametrize("dies", [False, True], ids=["full disk", "kill"])


def contents(folder, hidden=False):
    found = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}
    return {name: path.read_bytes() for name, path in found.items() if hidden or "/." not in f"/{name}"}


def moved(game):
    game.play(game.suggest("greedy"))
    return game


# Each gives a function that stores something new every time that it is called.


def save(folder):
    game = rb.load("enemies/level-9", 3)
    return lambda: moved(game).save(folder / "game.json")


def autosave(folder):
    game = rb.load("enemies/level-9", 3)
    keeper = Autosave(game)
    return lambda: moved(game) and keeper.save()


def replay(folder):
    duel = rb.load("bloody/duel", 3)
    return lambda: sample_sessions.play_frames(duel, 5).replay().save(folder / "duel.json")


def run(folder):
    played = rb.load("souls/run", 3, {"souls.class": "rook", "souls.weapon": "flame"})
    keeper = Autosave(played)

    def store():
        played.choose("fight")
        sample_sessions.play_frames(played.duel, 5)
        played.leave_fight()
        return keeper.save()

    return store


def campaign(folder):
    played = rb.load("campaign", 3)
    game, keeper = played.begin(), Autosave(played)
    return lambda: moved(game) and keeper.save()


def memory(folder):
    return partial(memory_file.update, folder / "entity.json", [increment_field("npcs_killed")])


def profile(folder):
    return lambda: shelf.Profile(volume=shelf.Profile.read().volume - 1).write()


def scenario(folder):
    level = rb.load("enemies/level-9", 3).scenario
    return lambda: scaffold.write(level, shelf.scenario_path("mine"), "Mine")


@pytest.mark.slow
@either_way
@pytest.mark.parametrize("thing", [save, autosave, replay, run, campaign, memory, profile, scenario])
def test_a_write_that_stops_halfway_loses_nothing_and_the_next_one_works(thing, dies, home):
    store = thing(home)
    store()
    before, everything = contents(home), contents(home, hidden=True)
    answer = run_with_limits(store, disk=100, dies=dies)
    assert answer == KILLED if dies else FULL in answer
    assert contents(home) == before
    assert dies or contents(home, hidden=True) == everything
    assert FULL not in str(store())
    assert contents(home) != before


def test_a_later_save_removes_what_a_kill_left_long_ago_and_nothing_else(tmp_path):
    def killed():
        before = set(tmp_path.iterdir())
        assert run_with_limits(store, disk=100, dies=True) == KILLED
        (scratch,) = set(tmp_path.iterdir()) - before
        return scratch

    store = partial(atomic_file.replace, tmp_path / "game.json", bytes(200))
    old, fresh = killed(), killed()
    (notes := tmp_path / ".rogueboard-notes").touch()
    for path in old, notes:
        os.utime(path, (0, 0))
    store()
    assert set(tmp_path.iterdir()) == {fresh, notes, tmp_path / "game.json"}


def test_what_the_entity_learnt_while_the_disk_was_full_is_written_later(home, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    store = run(home)
    with monkeypatch.context() as patch:
        patch.setattr("os.replace", full_disk)
        assert "No space left" in store()[-1]
    assert store() == []
    assert memory_file.read(home / "entity.json").boss_fights == 2


@pytest.mark.slow
@pytest.mark.parametrize(("room", "dies"), [(600, False), (600, True), (40_000, False), (40_000, True)])
def test_a_batch_that_cannot_be_written_leaves_the_older_one_and_can_be_resumed(room, dies, tmp_path):
    """The smaller room stops its first file, and the larger one only its last."""
    batch = partial(rb.simulate, "enemies/level-1", 20, workers=1, out=(out := tmp_path / "results"))
    batch(seed=1)
    before = contents(out)
    answer = run_with_limits(partial(batch, seed=2), disk=room, dies=dies)
    assert answer == KILLED if dies else "FileError" in answer and "cannot be written" in answer
    assert contents(out) == before
    assert bool(list(out.rglob("*.page"))) == (room == 40_000)
    assert batch(seed=2, resume=True).digest == rb.simulate("enemies/level-1", 20, 2).digest
    rb.simulate("enemies/level-1", 20, 2, out=tmp_path / "unbroken")
    assert contents(out, hidden=True).keys() == contents(tmp_path / "unbroken", hidden=True).keys()


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """A cache of one file. Nothing is linked from it."""
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path / "cache"))
    cache.write(cache.entry_path(scheduler.advance), b"code" * 100)
    (path,) = (tmp_path / "cache").iterdir()
    return path


@either_way
def test_a_cached_file_outlives_a_write_that_stops_halfway(cached, dies):
    answer = run_with_limits(partial(cache.write, cached, b"other" * 100), disk=100, dies=dies)
    assert (answer, atomic_file.read_checksummed(cached)) == (KILLED if dies else "None", b"code" * 100)


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: bytes(len(old)), lambda old: old[:-1] + b"!"])
def test_a_damaged_cached_file_counts_as_missing(cached, damage):
    cached.write_bytes(damage(cached.read_bytes()))
    assert atomic_file.read_checksummed(cached) is None


def test_a_cache_that_one_user_fills_can_be_read_by_another(cached):
    mask = os.umask(0o022)
    try:
        cache.write(cache.entry_path(scheduler.reset_game), b"code")
    finally:
        os.umask(mask)
    (path,) = cached.parent.glob("reset_game-*")
    assert path.stat().st_mode & 0o777 == 0o644

"""Saves, replays and the player's profile."""

import json
import random

import esper
import pytest

import rogueboard as rb
from rogueboard.scenarios.app.user_data import Profile, caption, save_replay
from rogueboard.scenarios.persist import files
from tests.hardening.fuzzing import read_for_editing


@pytest.fixture
def save(midgame, tmp_path):
    midgame.save(tmp_path / "my game.json")
    return tmp_path / "my game.json"


@pytest.fixture
def replay(midgame, tmp_path):
    midgame.replay().save(tmp_path / "replay.json")
    return tmp_path / "replay.json"


def edit(path, change, sign=False):
    content = read_for_editing(path)
    change(content)
    if sign:
        content["checksum"] = files.checksum({k: content[k] for k in content.keys() - files.HEADER_KEYS - {"checksum"}})
    path.write_text(json.dumps(content))


def test_a_restored_game_continues_and_undoes_as_the_original(midgame, save):
    restored = rb.restore(save)
    assert (restored.digest(), restored.seed) == (midgame.digest(), 3)
    while not midgame.outcome:
        assert restored.play(midgame.suggest()) == midgame.play(midgame.suggest())
    while midgame.can_undo:
        midgame.undo(), restored.undo()
    assert restored.digest() == midgame.digest()


def test_a_save_needs_no_scenario_file(tmp_path):
    level = tmp_path / "mine.toml"
    level.write_text('extends = "enemies/level-1"\n[enemy.grunt]\nhp = 7')
    rb.load(level, seed=1).save(tmp_path / "save.json")
    level.unlink()
    assert rb.restore(tmp_path / "save.json").units()[-1].hp == 7


def test_a_state_that_its_moves_do_not_lead_to_is_restored_as_it_was_and_can_be_replayed(midgame, tmp_path):
    with midgame.entities():
        for _, health in esper.get_component(rb.Health):
            health.hp = 1
    midgame.save(tmp_path / "edited.json")
    restored = rb.restore(tmp_path / "edited.json")
    assert (restored.digest(), restored.can_undo) == (midgame.digest(), False)
    restored.play(restored.suggest())
    assert restored.replay().verify() is None


def test_a_save_survives_an_editor(midgame, save):
    text = json.dumps(json.loads(save.read_text()), indent=2, sort_keys=True).replace("\n", "\r\n")
    save.write_bytes(text.encode("utf-8-sig"))
    assert rb.restore(save).digest() == midgame.digest()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: content[: len(content) // 2], "damaged"),
        (lambda content: b"", "damaged"),
        (lambda content: b"\xff\xfe\xfd" + content, "damaged"),
        (lambda content: b"[" * 100_000, "damaged"),
        (lambda content: b"[1, 2]", "not a Rogueboard save"),
        (lambda content: content.replace(b'"seed":3', b'"seed":4'), "checksum"),
        (lambda content: content.replace(b'"version":2', b'"version":3'), "format 3"),
        (lambda content: content.replace(b"rogueboard-save", b"rogueboard-replay"), "but a replay"),
    ],
)
def test_a_damaged_save_is_refused_by_name_and_left_as_it_is(save, damage, cause):
    save.write_bytes(damaged := damage(save.read_bytes()))
    with pytest.raises(rb.FileError, match=rf"my game\.json: .*{cause}"):
        rb.restore(save)
    assert save.read_bytes() == damaged


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda save: save["state"]["Position"]["tile"].__setitem__(0, 10**6), "no such row"),
        (lambda save: save["state"]["Position"]["x"].__setitem__(0, 7), "coordinates differ"),
        (lambda save: save["state"]["Health"].update(hp=["many"]), "Health.hp does not fit"),
        (lambda save: save["state"].update(Luck={"left": [1]}), "Luck.left does not fit"),
        (lambda save: save["state"]["SchedulerState"].update(depth=[0]), "nobody is to move"),
        (lambda save: save["settings"].update(max_turns="x"), "max_turns"),
        (lambda save: save.pop("moves"), "moves"),
    ],
)
def test_an_impossible_save_is_refused_even_with_a_good_checksum(save, change, cause):
    edit(save, change, sign=True)
    with pytest.raises(rb.FileError, match=cause):
        rb.restore(save)


def test_a_failed_save_leaves_the_older_one(midgame, save, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    older = save.read_bytes()
    midgame.play(midgame.suggest())
    monkeypatch.setattr("os.replace", full_disk)
    with pytest.raises(rb.FileError, match="No space left"):
        midgame.save(save)
    assert save.read_bytes() == older


def test_watching_a_replay_runs_no_rules(midgame, replay):
    edit(replay, lambda content: content.update(settings={"from": "another version"}))
    *_, (last, events) = rb.read_replay(replay).scenes()
    assert last == midgame.scene()
    midgame.undo()
    assert list(events) == midgame.play(midgame.suggest())


def test_verify_names_the_first_step_that_differs(replay):
    assert rb.read_replay(replay).verify() is None
    edit(replay, lambda content: content["steps"][4].update(action="a1a9"))
    assert rb.read_replay(replay).verify().startswith("step 4 differs: a1a9")
    edit(replay, lambda content: content["settings"]["enemy"]["archer"].update(ai="hold"))
    assert rb.read_replay(replay).verify().startswith("step 1 (")
    edit(replay, lambda content: content.update(seed=4))
    assert rb.read_replay(replay).verify().startswith("step 0 differs")


@pytest.mark.slow
def test_a_damaged_replay_is_refused_or_can_still_be_drawn(replay):
    from rogueboard.renderers.export.images import render_scene

    whole, rng, refused = replay.read_text(), random.Random(1), 0
    for _ in range(120):
        content = holder = json.loads(whole)
        key = rng.choice(["stage", "steps", "steps"])
        while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.9:
            holder = holder[key]
            key = rng.choice(list(holder)) if isinstance(holder, dict) else rng.randrange(len(holder))
        holder[key] = rng.choice([None, -1, 10**9, "zz99", "", [], {}])
        replay.write_text(json.dumps(content))
        try:
            scenes = list(rb.read_replay(replay).scenes())
        except rb.FileError:
            refused += 1
        else:
            assert render_scene(*scenes[-1]).width > 0
    assert 60 < refused < 120


def test_a_files_name_tells_its_title_result_and_length(midgame):
    assert caption(save_replay(midgame)) == "The bridge wardens, 5 moves"
    game = rb.load("enemies/level-1", seed=1, settings={"max_turns": 1, "title": "../Été 2"})
    game.play("e4")
    assert caption(save_replay(game)) == "Été 2, out of time, 1 move"


def test_the_profile_records_wins_only_at_unchanged_levels_and_keeps_unknown_keys(home):
    def won(**settings):
        game = rb.load("enemies/level-1", seed=1, settings=settings)
        while not game.outcome:
            game.play(game.suggest())
        return game

    profile = Profile(volume=3)
    assert (profile.record(won(max_turns=99)), profile.record(won()), profile.record(won())) == (False, True, False)
    profile.write()
    assert Profile.read().model_dump() == profile.model_dump()
    assert json.loads((home / "profile.json").read_text())["volume"] == 3


def test_a_damaged_profile_is_set_aside(home):
    home.mkdir()
    (home / "profile.json").write_text("{oops")
    with pytest.raises(rb.FileError, match=r"profile-damaged\.json"):
        Profile.read()
    assert (Profile.read(), (home / "profile-damaged.json").read_text()) == (Profile(), "{oops")

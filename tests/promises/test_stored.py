"""What a release stored opens whole. The files in `format-1/` stand for users' own, so they are never written again."""

import json
import random
import shutil
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard.ecs.columns import State
from rogueboard.ecs.kernels import Rule
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.persist import files, migrations
from rogueboard.scenarios.souls import memory_file
from tests.conftest import every_kernel
from tests.hardening.sample_sessions import play_randomly

FORMAT_1_DIR = Path(__file__).with_name("format-1")
STAMPS = "version", "rogueboard", "checksum"


def lost(then, now, above=""):
    """The places in an old file whose values a new one lacks. The new one may hold more."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [place for key in then for place in lost(then[key], now.get(key, ...), f"{above}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [place for n, pair in enumerate(zip(then, now, strict=True)) for place in lost(*pair, f"{above}.{n}")]
    return [] if then == now else [above]


def lost_from(name, rewritten):
    kind = json.loads(rewritten.read_text())["format"].removeprefix("rogueboard-")
    then = {key: value for key, value in files.read(FORMAT_1_DIR / name, kind).items() if key not in STAMPS}
    return lost(then, files.read(rewritten, kind))


@pytest.mark.parametrize("kind", ["enemies", "king", "spells", "mixed", "boss", "run", "campaign"])
def test_a_save_loses_nothing_and_plays_on(kind, tmp_path):
    played = rb.restore(FORMAT_1_DIR / (name := f"{kind}-save.json"))
    played.save(tmp_path / name)
    assert lost_from(name, tmp_path / name) == []
    before = played.digest()
    play_randomly(played, random.Random(1))
    assert played.digest() != before


@pytest.mark.parametrize(
    ("kind", "fen", "decisions"),
    [
        ("enemies", "1R7/9/9/9/9/9/2PPPPP2/2B1K1N2 w - - 0 6", 5),
        ("king", "rnbqkbnr/1kkk1kk1/5kk1/8/2k1P3/P1NP1N2/1PP2PPP/R1BQK2R w KQkq - 0 7", 12),
        ("spells", "rnbqkb1r/pp3ppp/5n2/3p4/4P3/2N2P2/PP1PPPPP/R1BQKBNR w KQkq - 0 7", 14),
        ("mixed", "rnbqkbnr/ppp2ppp/5N2/3p4/8/5N2/PPPPPPPP/R1BQKB1R w KQkq - 2 4", 12),
    ],
)
def test_a_saved_board_means_what_it_meant_and_keeps_its_undo(kind, fen, decisions):
    game = rb.restore(FORMAT_1_DIR / f"{kind}-save.json")
    assert (game.fen(), len(game.history), game.can_undo) == (fen, decisions, True)


@pytest.mark.parametrize(
    ("kind", "frame", "health"), [("mixed", 90, (80, 100)), ("boss", 150, (83.64, 300)), ("run", 120, (96.5, 260))]
)
def test_a_saved_fight_is_still_under_way(kind, frame, health):
    played = rb.restore(FORMAT_1_DIR / f"{kind}-save.json")
    duel = played if kind == "boss" else played.duel
    assert (duel.frame().number, (duel.fighter("white").health, duel.fighter("black").health)) == (frame, health)


def test_a_saved_campaign_is_where_it_was_left():
    campaign = rb.restore(FORMAT_1_DIR / "campaign-save.json")
    assert (campaign.cleared, campaign.stage) == (["first-blood", "scout", "sheepfold"], "raiders")
    assert campaign.current.fen() == "8/8/8/1N6/8/8/PPPPPPPP/R1BQKBNR w KQ - 0 3"


@pytest.mark.parametrize(("kind", "length"), [("enemies", 5), ("spells", 14), ("mixed", 12), ("boss", 150)])
def test_a_replay_loses_nothing_and_goes_as_it_went(kind, length, tmp_path):
    replay = rb.read_replay(FORMAT_1_DIR / (name := f"{kind}-replay.json"))
    replay.save(tmp_path / name)
    assert (lost_from(name, tmp_path / name), replay.length, replay.verify()) == ([], length, None)


def test_files_whose_keys_a_formatter_sorted_are_the_same_games():
    assert rb.restore(FORMAT_1_DIR / "sorted-save.json").digest() == "fde5f56107f67ab4"
    replay = rb.read_replay(FORMAT_1_DIR / "sorted-replay.json")
    assert (replay.length, replay.verify()) == (150, None)


def test_an_autosave_in_the_middle_of_a_boards_duel_goes_on_from_its_frame():
    game = rb.restore(FORMAT_1_DIR / "duel-autosave.json")
    assert (game.digest(), len(game.duel.pressed), len(game.history)) == ("786f0fc75f38bd51", 40, 3)


def test_a_game_of_a_results_folder_is_played_again_as_it_went(command):
    facts = json.loads(command("replay", FORMAT_1_DIR / "results", "--game", 2, "--verify", "--json").stdout)
    assert (facts["steps"], facts["outcome"]["reason"], facts["verified"]) == (5, "cleared", True)


def test_a_memory_loses_nothing(tmp_path):
    path = Path(shutil.copy(FORMAT_1_DIR / "entity.json", tmp_path))
    assert memory_file.update(path, []) == []
    assert (lost_from(path.name, path), memory_file.read(path).dodge_left_count) == ([], 27)


def test_a_profile_loses_nothing(home):
    home.mkdir()
    path = Path(shutil.copy(FORMAT_1_DIR / "profile.json", home))
    (profile := Profile.read()).write()
    assert (lost_from(path.name, path), profile.volume, profile.cleared["enemies/level-1"].turns) == ([], 35, 6)


def test_every_name_that_a_state_of_format_1_may_hold_leads_to_one_of_todays():
    def subclasses(kind):
        return [found for each in kind.__subclasses__() for found in (each, *subclasses(each))]

    lines = [line.split() for line in (FORMAT_1_DIR / "state-names.txt").read_text().splitlines()]
    old = {words[1]: {field: [] for field in words[2:]} for words in lines if words[0] == "column"}
    old["Frame"]["task"] = [words[1] for words in lines if words[0] == "hook"]
    old["Flow"]["system"] = [words[1] for words in lines if words[0] == "system"]
    new = migrations.rename_state(old)

    rules = [kernel for kernel in every_kernel() if isinstance(kernel, Rule)]
    columns = {column.title_: column.dtype_.names or () for column in subclasses(State) if hasattr(column, "title_")}
    assert [len(fields) for fields in new.values()] == [len(fields) for fields in old.values()]
    assert [title for title, fields in new.items() if not set(fields) <= set(columns[title])] == []
    assert set(new["Continuation"]["task"]) <= {rule.hook.name for rule in rules}
    assert set(new["SchedulerState"]["system"]) <= {rule.name for rule in rules}


def test_a_loss_is_noticed_and_a_gain_is_not():
    then = {"hp": [1, {"left": 2}], "name": None}
    assert lost(then, {"hp": [1, {"left": 2, "most": 3}], "name": None, "new": 0}) == []
    assert lost(then, {"hp": [1, {"left": 3}]}) == [".hp.1.left", ".name"]

"""Saves, replays, films and kept odds that are not as they were written."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.arena import odds
from rogueboard.scenarios.arena.recording import delta_decode, delta_encode
from tests.duels.captures.helpers import board, play_capture_duel
from tests.duels.helpers import bots
from tests.hardening.fuzzing import dump_with_checksum, read_for_editing

GONE = object()


@pytest.fixture(scope="module")
def duel():
    duel = rb.load("bloody/duel", seed=1, settings=bots("queen", "bishop", {"duel.seconds": 3, "duel.apart": 100}))
    duel.play()
    return duel


def damage(path, key, value):
    """`value` may be a function of the old one. A save gets a checksum to match, as if a faulty version wrote it."""
    content = holder = read_for_editing(path)
    *parents, last = [int(part) if part.isdigit() else part for part in key.split(".")]
    for part in parents:
        holder = holder[part]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value(holder[last]) if callable(value) else value
    path.write_text(dump_with_checksum(content))


def with_field(name, number):
    """Sets one field of a reel in every frame."""

    def change(reel):
        values = delta_decode(reel["numbers"], 10**7).reshape(len(reel["fields"]), -1).copy()
        values[reel["fields"].index(name)] = number
        return reel | {"numbers": delta_encode(values)}

    return change


FIGHT = [
    ("buttons", "not base 64", "buttons"),
    ("buttons", lambda text: text[:-8], "buttons"),
    ("buttons", 7, "buttons"),
    ("seats", {"white": "expert"}, "seats"),
    ("seats.black", "nobody", "nobody"),
    ("seed", -1, "seed"),
    ("start.Body.x", ["far"], "Body.x"),
    ("settings.duel.white", "dragon", "duel.white"),
]
FILM = [
    ("ticks", lambda ticks: ticks + 1, "frames"),
    ("ticks", 10**9, "(ticks|limit of 648,000 frames)"),
    ("reels.1.numbers", lambda text: text[:40], "cut short"),
    ("reels.1.rows", 1000, "rows"),
    ("reels.1", with_field("state", 99), "state"),
    ("reels.1", with_field("state", 0), "fighter"),
    ("reels.1", with_field("move", 400), "move"),
    ("reels.1", with_field("max_health", 0), "max_health"),
    ("reels.1", with_field("max_stamina", 0), "max_stamina"),
    ("reels.0", with_field("reason", 250), "ending"),
    ("ring.kits.pawn", GONE, "arena"),
    ("ring.players", {}, "players"),
    ("ring.width", 0, "arena"),
    ("happenings.1", [{"kind": "hit", "cause": "white", "frame": 1, "fighter": 9}], "not there"),
]


@pytest.mark.parametrize(("key", "value", "words"), [*FIGHT, ("state", GONE, "state"), ("state", 5, "state")])
def test_a_damaged_save_is_refused(duel, tmp_path, key, value, words):
    duel.save(path := tmp_path / "fight.json")
    damage(path, key, value)
    with pytest.raises(rb.FileError, match=rf"(?s)fight\.json: the save is damaged.*{words}"):
        rb.restore(path)


def test_an_edited_or_halved_save_is_refused(duel, tmp_path):
    duel.save(path := tmp_path / "fight.json")
    text = path.read_text()
    for wrong, words in (text.replace('"seed":1', '"seed":2'), "checksum"), (text[: len(text) // 2], "damaged"):
        path.write_text(wrong)
        with pytest.raises(rb.FileError, match=words):
            rb.restore(path)


def test_a_save_is_no_replay_and_a_replay_no_save(duel, tmp_path):
    duel.save(tmp_path / "save.json")
    duel.replay().save(tmp_path / "replay.json")
    with pytest.raises(rb.FileError, match="but a save"):
        rb.read_replay(tmp_path / "save.json")
    with pytest.raises(rb.FileError, match="but a replay"):
        rb.restore(tmp_path / "replay.json")


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [*FIGHT[:4], ("buttons", delta_encode([0] * 7), "buttons"), *((f"film.{key}", *rest) for key, *rest in FILM)],
)
def test_a_damaged_replay_is_refused(duel, tmp_path, key, value, words):
    duel.replay().save(path := tmp_path / "fight.json")
    damage(path, key, value)
    with pytest.raises(rb.FileError, match=rf"fight\.json: the replay is damaged.*{words}"):
        rb.read_replay(path)


@pytest.mark.parametrize(("key", "value", "words"), FILM[:5])
def test_a_boards_replay_with_a_damaged_film_is_refused(tmp_path, key, value, words):
    play_capture_duel(game := board(), "d1d5", "white")
    game.replay().save(path := tmp_path / "board.json")
    damage(path, f"steps.2.film.{key}", value)
    with pytest.raises(rb.FileError, match=rf"board\.json: the replay is damaged.*{words}"):
        rb.read_replay(path)


@pytest.mark.parametrize(("key", "value"), [("pressed", "?!"), ("state.Vitals.hp", [2**40])])
def test_a_boards_save_with_a_damaged_duel_is_refused(tmp_path, key, value):
    game = board()
    game.play("d1d5")
    game.tick()
    game.save(path := tmp_path / "board.json")
    damage(path, f"duel.{key}", value)
    with pytest.raises(rb.FileError, match=r"board\.json: the save is damaged: .*(buttons|Vitals.hp)"):
        rb.restore(path)


def test_a_replay_under_changed_rules_still_shows_and_names_the_first_frame_that_differs(duel, tmp_path):
    duel.replay().save(path := tmp_path / "fight.json")
    damage(path, "settings.duel.defense_scale", 1)
    replay = rb.read_replay(path)
    first = min(frame.number for frame, happenings in replay.film.frames() for found in happenings if found.amount)
    assert (replay.film[-1][0], replay.verify()) == (duel.frame(), f"frame {first} differs")


@pytest.mark.parametrize("text", ["", "words", "50" * 52])
def test_damaged_odds_are_measured_again(text, tmp_path, monkeypatch):
    expected = board().odds("d1d5")
    (path := tmp_path / "odds.bin").write_text(text)
    monkeypatch.setattr(odds, "_cache_path", lambda *_: path)
    assert board().odds("d1d5") == expected
    assert path.read_bytes() != text.encode()

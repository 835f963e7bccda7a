"""A duel depends only on its settings, its seed and its buttons, however it is run."""

import itertools
import pickle

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from tests.duels.helpers import BOTH_HUMAN, PIECES, bots

pytestmark = pytest.mark.slow

PAIRINGS = list(itertools.product(PIECES, repeat=2))
EACH_ONCE = [("pawn", "king"), ("knight", "bishop"), ("rook", "queen")]


def digests(duel, most=10_000):
    found = []
    while not duel.outcome and len(found) < most:
        duel.tick()
        found.append(duel.digest())
    return found


@pytest.mark.parametrize(("white", "black"), PAIRINGS)
def test_every_frame_of_a_bot_duel_is_the_same_after_a_rollback(white, black):
    duel = rb.load("bloody/duel", seed=5, settings=bots(white, black)).copy()
    before = duel.world.state.copy()
    while not duel.outcome:
        first = duel.tick(), duel.digest()
        if not duel.outcome:
            duel.tick()  # The future must leave nothing behind outside the state.
        duel.world.state[:] = before
        assert (duel.tick(), duel.digest()) == first
        before[:] = duel.world.state


@pytest.mark.parametrize(("white", "black"), EACH_ONCE)
def test_the_buttons_alone_give_the_same_duel(white, black):
    duel, people = (rb.load("bloody/duel", seed=2, settings=bots(white, black, seats)) for seats in ({}, BOTH_HUMAN))
    while not duel.outcome:
        happenings = duel.tick()
        assert people.tick(*(fighter.buttons for fighter in duel.frame().fighters)) == happenings
        assert people.digest() == duel.digest()


@pytest.mark.parametrize(("white", "black"), EACH_ONCE)
def test_esper_the_compiled_loop_the_interpreter_and_a_batch_agree(white, black):
    settings = bots(white, black, {"duel.seconds": 8, "duel.apart": 200})
    stepped = rb.load("bloody/duel", seed=3, settings=settings)
    looped, interpreted = stepped.copy(), modes.start(modes.load("bloody/duel", settings, interpreted=True), 3)
    assert digests(stepped) == digests(looped) == digests(interpreted)
    assert stepped.frame() == interpreted.frame()
    assert rb.simulate("bloody/duel", 1, 3, settings).table["digest"].to_pylist() == [stepped.digest()]


def test_another_seed_gives_another_duel():
    assert len({digests(rb.load("bloody/duel", seed=seed, settings=bots()), 300)[-1] for seed in range(5)}) == 5


def test_looking_at_a_duel_and_copying_it_change_nothing():
    watched, alone = (rb.load("bloody/duel", seed=4, settings=bots("queen", "bishop")) for _ in range(2))
    for _ in range(30):
        digests(watched, 10)
        assert str(watched).startswith(f"frame {watched.frame().number}")
        digests(watched.copy(), 20)
    assert watched.digest() == digests(alone, 300)[-1]


def test_a_batch_does_not_depend_on_its_workers():
    one, three = (rb.simulate("bloody/duel", 200, 9, bots("knight", "queen"), workers=n) for n in (1, 3))
    assert (one.digest, one.outcomes, one.steps, one.damage) == (
        three.digest,
        three.outcomes,
        three.steps,
        three.damage,
    )
    assert one.outcomes["white"] + one.outcomes["black"] == 200


def test_each_duel_of_a_batch_can_be_fought_alone():
    settings = bots("bishop", "rook")
    rows = rb.simulate("bloody/duel", 20, 9, settings).table.to_pylist()
    for row in rows[::6]:
        duel = rb.load("bloody/duel", 9, settings, game=row["game"])
        duel.play()
        assert (duel.digest(), duel.outcome.winner, duel.frame().number) == (
            row["digest"],
            row["outcome"],
            row["steps"],
        )


@pytest.mark.parametrize(("white", "black"), EACH_ONCE)
def test_a_save_from_the_middle_of_a_duel_goes_on_the_same(white, black, tmp_path):
    duel = rb.load("bloody/duel", seed=6, settings=bots(white, black))
    digests(duel, 157)
    duel.save(tmp_path / "save.json")
    restored, unpickled = rb.restore(tmp_path / "save.json"), pickle.loads(pickle.dumps(duel))
    assert restored.frame() == duel.frame()
    assert digests(restored) == digests(unpickled) == digests(duel)
    assert (restored.replay().length, restored.replay().verify()) == (duel.frame().number, None)


def test_a_save_keeps_a_buffered_press_and_a_change_of_seats(tmp_path):
    duel = rb.load("bloody/duel", seed=6, settings=BOTH_HUMAN | {"duel.apart": 900})
    duel.tick({"dodge"})
    while duel.fighter("white").busy > 2:
        duel.tick()
    duel.tick({"attack"})
    duel.seat("black", "novice")
    duel.save(tmp_path / "save.json")
    restored = rb.restore(tmp_path / "save.json")
    assert digests(restored, 4) == digests(duel, 4)
    assert (restored.fighter("white").state, restored.ring.players["black"]) == ("windup", "novice")


def test_a_training_too_long_for_a_replay_can_still_be_saved(tmp_path, monkeypatch):
    monkeypatch.setattr("rogueboard.scenarios.arena.recording.MAX_TICKS", 100)
    duel = rb.load("bloody/training", seed=1, settings={"players.black": "hop"})
    digests(duel, 130)
    duel.save(tmp_path / "save.json")
    assert digests(rb.restore(tmp_path / "save.json"), 50) == digests(duel, 50)
    with pytest.raises(rb.FileError, match="over the limit"):
        duel.replay()


def test_a_replay_shows_every_frame_as_it_was(tmp_path):
    duel = rb.load("bloody/duel", seed=8, settings=bots("queen", "bishop"))
    seen = [(duel.frame(), ())]
    while not duel.outcome:
        happenings = tuple(duel.tick())
        seen.append((duel.frame(), happenings))
    duel.replay().save(tmp_path / "replay.json")
    replay = rb.read_replay(tmp_path / "replay.json")
    assert list(replay.film.frames()) == seen
    assert (replay.outcome, replay.verify(), replay.resimulate().digest()) == (duel.outcome, None, duel.digest())
    assert (list(replay.cut(50).film.frames()), replay.cut(50).verify()) == (seen[:51], None)

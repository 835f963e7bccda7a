"""Champions, and what the Entity learns from a board's duels."""

import json

import pytest

import rogueboard as rb
from rogueboard.scenarios.app import memory_writer
from tests.cheats.helpers import parse_pieces, result
from tests.duels.captures.helpers import win
from tests.mixed_rules.helpers import DUELS, army, duel, mixed
from tests.spells.helpers import question
from tests.terminal.helpers import read_memory

pytestmark = pytest.mark.usefixtures("rough_odds")

WATCHER = {"champions.d5": "watcher", "souls.seconds": 2}
FRAIL = {"arena_boss.watcher.health": 2, "duel.apart": 60, "souls.seconds": 10}
POSITION = "Ka1 Rd1 Ng3 kh8 nd5 ph5"


def roll_left(game, times):
    for frame in range(40 * times):
        game.duel.tick(white={"left", "dodge"} if frame % 40 == 0 else None)


def test_attacking_a_piece_with_a_champion_starts_its_boss_fight_with_the_attacker_as_the_class():
    game = mixed(POSITION, WATCHER)
    assert game.at("d5").champion == "watcher"
    game.play("d1d5")
    assert (game.duel.ring.boss.key, game.fighter("white").kind) == ("watcher", "rook")
    assert game.duel.seats == {"white": "human", "black": "boss"}


def test_the_other_captures_are_duels_only_if_duels_are_on():
    game = mixed(POSITION, WATCHER)
    game.play("g3h5")
    assert (question(game), game.at("h5").kind) == (None, "knight")
    game = mixed(POSITION, WATCHER, DUELS)
    game.play("g3h5")
    assert (question(game), game.duel.ring.boss) == ("duel", None)


def test_a_champion_fights_for_an_attacker_too_and_starts_each_fight_at_full_health():
    settings = WATCHER | {"duel.persistent_wounds": True, "duel.apart": 60, "souls.seconds": 60}
    game = mixed("Ka1 Pc3 Pe2 kh8 nd5", settings, side="b")
    game.play("d5c3")
    assert (game.to_move, game.duel.ring.attacker) == ("white", "black")
    full = game.fighter("black").health
    while game.fighter("black").health == full:
        game.tick(white={"right", "attack"} if game.duel.frame().number % 2 else {"right"})
    while game.duel:
        game.tick()
    game.play("--")
    game.play("c3e2")
    assert game.fighter("black").health == full


def test_beating_the_kings_champion_wins_the_game():
    game = mixed("Ka1 Qd1 kd8", {"champions.d8": "watcher"}, FRAIL)
    game.play("d1d8")
    game.play("auto")
    assert result(game) == ("white", "king-taken")


def test_two_champions_stand_aside_for_an_ordinary_duel():
    game = mixed(POSITION, WATCHER, DUELS, {"champions.d1": "watcher"})
    duel(game, "d1d5", "white")
    assert (army(game), game.at("d5").champion) == (parse_pieces("Ka1 Rd5 Ng3 kh8 ph5"), "watcher")


def test_flasks_weapons_and_levels_are_off_on_a_board_unless_they_are_given():
    def body(*tables):
        game = mixed(POSITION, *tables)
        game.play("d1d5")
        return game.fighter("white").flasks, game.fighter("white").max_health

    assert body(DUELS) == body(WATCHER) == (0, 180)
    assert body(WATCHER, {"souls.flasks": 2, "souls.levels.health": 2}) == (2, 198)


def test_a_persons_board_duel_feeds_the_memory_and_a_champion_reads_it(home):
    game = mixed(POSITION, WATCHER, DUELS, {"duel.seconds": 20, "duel.apart": 400})
    game.play("g3h5")
    roll_left(game, 3)
    assert memory_writer.write(game.duel) == []
    assert (read_memory(home)["dodge_left_count"], read_memory(home)["class_usage"]) == (3, {"knight": 1, "pawn": 1})
    game.play("auto")
    game.play("--")
    game.play("d1d5")
    assert json.loads(game.duel.known)["habits"]["dodge_left"] == 3


def test_the_duels_of_bots_and_those_left_to_them_teach_nothing(home):
    game = mixed(POSITION, DUELS)
    game.play("g3h5")
    memory_writer.write(game.duel)
    game.play("auto")
    rb.simulate("bloody/board", games=1, seed=1, settings=DUELS | {"max_turns": 30}, bot="random")
    assert not (home / "entity.json").exists()


def test_undo_does_not_take_back_what_the_entity_has_learnt(home):
    game = mixed(POSITION, DUELS, back_off={"abilities": ["undo"], "first": 1})
    game.play("g3h5")
    fight = game.duel
    win(game, "white")
    memory_writer.write(fight)
    game.play("--")
    assert (game.at("h5").kind, read_memory(home)["attacks"]) == ("pawn", 1)


@pytest.mark.slow
def test_a_fight_with_a_champion_saves_and_replays_after_the_memory_has_changed(home, tmp_path):
    home.mkdir()
    (home / "entity.json").write_text('{"dodge_left_count": 90, "total_deaths_to_boss": 4}')
    game = mixed(POSITION, WATCHER, {"souls.seconds": 8})
    game.play("d1d5")
    roll_left(game, 2)
    game.save(tmp_path / "save.json")
    (home / "entity.json").write_text('{"dodge_right_count": 90}')
    twin = rb.restore(tmp_path / "save.json")
    assert (twin.digest(), twin.duel.pressed) == (game.digest(), game.duel.pressed)
    assert (twin.play("auto"), twin.digest()) == (game.play("auto"), game.digest())
    game.replay().save(tmp_path / "replay.json")
    replay = rb.read_replay(tmp_path / "replay.json")
    assert (replay.verify(), replay.steps[-1].film.ring.boss.key) == (None, "watcher")


@pytest.mark.parametrize("memory", ["{", '{"fights": -1}', '{"habits": {"dodge_left": 99999999999}}'])
def test_a_record_with_an_impossible_memory_is_refused(memory):
    game = mixed(POSITION, WATCHER)
    game.play("d1d5")
    with pytest.raises(rb.IllegalAction, match="not the buttons of a duel"):
        game.play(f"fought:@{memory}")


@pytest.mark.parametrize(("settings", "deed"), [(FRAIL, "lost"), ({"souls.seconds": 60}, "won")])
def test_the_log_and_the_story_of_a_death_name_the_champion(settings, deed):
    game = mixed(POSITION, WATCHER | settings)
    [challenge] = [event for event in game.step("d1d5") if event.kind == "duel"]
    assert str(challenge).endswith("on d5. The Watcher in Code fights for the knight")
    while deed == "won" and not game.duel.outcome:  # The rook stands still. Otherwise a bot fights for it.
        game.duel.tick()
    [capture] = [event for event in game.settle_duel() if event.kind == "capture"]
    assert f"The Watcher in Code {deed} the fight for" in str(capture)
    [death] = game.replay(films=False).deaths()
    assert death.causes[-1].words.endswith(f". The Watcher in Code {deed} the fight for Black's knight.")

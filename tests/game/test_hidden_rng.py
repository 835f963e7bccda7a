"""Nothing that a bot is handed tells it a roll to come."""

import pickle

import pytest

import rogueboard as rb
from rogueboard import mod
from rogueboard.ecs.rng import RngState
from rogueboard.lab.execution.rerun import rerun_game
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.mods.mod import LOADED
from tests.duels.captures.helpers import board

# After White's first move an enemy arrives on one of 32 tiles.
WAVE = {"spawn": [{"enemy": "grunt", "zone": "a8:a8"}, {"enemy": "grunt", "zone": "a4:h7", "turn": 1}], "max_turns": 2}
LEVEL, GAMES = "enemies/level-1", 12


def arrival(game):
    return game.units()[-1].tile


class Seer:
    """Plays its first move on whatever `look` makes of the game, and counts the arrivals that it foretold."""

    def __init__(self, look):
        self.look, self.foretold, self.right, self.asked = look, None, 0, 0

    def __call__(self, game):
        if game.turn:
            self.right, self.asked = self.right + (arrival(game) == self.foretold), self.asked + 1
            return "b3"
        ahead = self.look(game)
        ahead.step("a3")
        self.foretold = arrival(ahead)
        return "a3"


LOOKS = {
    "itself": lambda game: game,
    "copy": lambda game: game.copy(),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "seed": lambda game: rb.load(LEVEL, game.seed, WAVE, game=game.index),
}


@pytest.mark.parametrize("look", LOOKS)
def test_a_function_that_plays_ahead_does_not_foresee_a_spawn(look):
    rb.simulate(LEVEL, GAMES, 1, WAVE, bot=(seer := Seer(LOOKS[look])))
    assert seer.right <= 2 < GAMES == seer.asked


def test_a_mods_bot_that_plays_ahead_does_not_foresee_a_spawn(tmp_path):
    (path := tmp_path / "mine.py").write_text('from rogueboard.mod import Mod\nmine = Mod("mine")\n', "utf-8")
    try:
        mod.load(path)
        LOADED["mine"].bots_["mine/seer"] = seer = Seer(LOOKS["copy"])
        rb.simulate(LEVEL, GAMES, 1, WAVE, bot="mine/seer", workers=1)
    finally:
        LOADED.clear()
    assert seer.right <= 2 < GAMES == seer.asked


def test_a_plain_copy_has_the_games_dice_and_a_seeded_one_its_own():
    def after_a_move(game):
        game.step("a3")
        return arrival(game)

    game = rb.load(LEVEL, 1, WAVE)
    seeded = [[after_a_move(game.copy(seed=seed)) for seed in range(8)] for _ in range(2)]
    assert seeded[0] == seeded[1] and len(set(seeded[0])) > 4
    assert after_a_move(game.copy()) == after_a_move(game)


def follow_the_dice(game):
    actions = game.legal_actions()
    return actions[game.seed % len(actions)]


def fidget(duel, side):
    return [("left", "right", "attack")[duel.seed % 3]]


@pytest.mark.parametrize(
    ("name", "settings", "bot"),
    [(LEVEL, WAVE | {"max_turns": 5}, follow_the_dice), ("bloody/duel", {"duel.seconds": 2}, fidget)],
)
def test_a_game_that_is_played_again_alone_shows_the_bot_the_same_dice(name, settings, bot):
    digests = rb.simulate(name, 2, 1, settings, bot=bot).table["digest"].to_pylist()
    lineup = BatchJob.fill(modes.load(name, settings), bot)
    assert [rerun_game(lineup, 1, number).digest() for number in range(2)] == digests


def test_a_duel_that_a_function_is_shown_holds_none_of_the_real_dice():
    settings, seen = {"duel.seconds": 1}, set()

    def peek(duel, side):
        seen.update(RngState(each.world).game for each in (duel, duel.rewound()))
        return []

    rb.simulate("bloody/duel", 1, 1, settings, bot=peek)
    assert len(seen) > 30
    assert RngState(rb.load("bloody/duel", 1, settings).world).game not in seen


@pytest.mark.slow
def test_seeded_copies_of_a_boss_fight_go_their_own_ways_and_each_replays():
    def after_a_while(duel):
        for _ in range(200):
            duel.tick(white="right")
        return str(duel)

    after_a_while(duel := rb.load("souls/watcher", 1, {"fighter.pawn.health": 1000}))
    twins = [duel.copy(seed=seed) for seed in (1, 1, 2, 3)]
    assert {str(twin) for twin in twins} == {str(duel)}
    ends = [after_a_while(twin) for twin in twins]
    assert ends[0] == ends[1] and len(set(ends)) > 1
    assert twins[2].replay().verify() is None


def test_a_seeded_copy_keeps_a_half_fought_duel_but_not_its_dice():
    game = board("4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1")
    game.step("exd5")
    for _ in range(20):
        game.tick(white="right")
    twin = game.copy(seed=5)
    assert (str(twin.duel), twin.duel.pressed) == (str(game.duel), game.duel.pressed)
    assert RngState(twin.duel.world).game != RngState(game.duel.world).game

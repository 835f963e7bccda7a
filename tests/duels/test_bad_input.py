"""Each refusal names its cause and changes nothing."""

import pytest

import rogueboard as rb
from tests.duels.captures.helpers import QUICK, board
from tests.duels.helpers import BOTH_HUMAN, bots


@pytest.mark.parametrize(
    ("buttons", "words"),
    [
        ({"white": {"atack"}}, "'atack'.*attack"),
        ({"white": ["right", "punch"]}, "'punch'"),
        ({"white": [7]}, "'7'"),
        ({"white": {"attack"}, "black": {"block"}}, "black is played by average"),
    ],
)
def test_wrong_buttons_are_refused(buttons, words):
    duel = rb.load("bloody/duel", seed=1, settings={"players.black": "average"})
    before = duel.digest()
    with pytest.raises(rb.IllegalAction, match=words):
        duel.tick(**buttons)
    assert (duel.digest(), duel.replay().length) == (before, 0)


@pytest.mark.parametrize("buttons", ["Right, ATTACK", "right attack", ["attack", "right", "right"]])
def test_buttons_may_be_written_loosely(buttons):
    duel = rb.load("bloody/duel", settings=BOTH_HUMAN)
    duel.tick(buttons)
    assert duel.fighter(" White").buttons == {"right", "attack"}


def test_a_fight_has_only_two_sides_and_known_bots():
    duel = rb.load("bloody/duel")
    before = dict(duel.seats)
    with pytest.raises(rb.IllegalAction, match="'red'"):
        duel.fighter("red")
    with pytest.raises(rb.ScenarioError, match=r"'exprt'.*expert"):
        duel.seat("black", "exprt")
    assert duel.seats == before


def test_a_duel_that_is_over_takes_no_more_frames():
    duel = rb.load("bloody/duel", seed=1, settings=bots())
    duel.play()
    before = duel.digest()
    with pytest.raises(rb.IllegalAction, match="over"):
        duel.tick()
    assert (duel.finish(), duel.digest()) == ([], before)


ANYWHERE = [
    ("duel.seconds", 0, "1 to 600"),
    ("duel.block", 101, "0 to 100"),
    ("duel.block", 0.65, "whole number"),
    ("duel.parry", "both", "stun or damage_bonus"),
    ("duel.secnds", 5, "seconds"),
    ("duel.stand_in", "human", "duelist"),
    ("fighter.pawn.health", 0, "1 to 10,000"),
    ("fighter.pawn.defense", -5, "0 to 10,000"),
    ("fighter.pawn.defence", 5, "defense"),
    ("fighter.pawn.size", [50], "width and height"),
    ("fighter.pawn.on_attack", "hamer", "hammer"),
    ("fighter.knigt.health", 5, "knight"),
    ("move.hamer.startup", 5, "missing"),
    ("move.hammer.kind", "slap", "strike"),
    ("move.hammer.hits", 10, "active frames"),
    ("move.hammer.top", 0, "above bottom"),
    ("move.hammer.charge_to", 30, "only a shot"),
    ("move.hammer.longest", 30, "stance"),
    ("move.rapier.chain", "second-cat", "second-cut"),
    ("move.dart.speed", 0, "needs a speed"),
    ("move.sacred-flame.charge_to", 5, "after charge_from"),
    ("duelist.human.delay", 5, "person"),
    ("duelist.expert.delay", 0, "from 1"),
]
IN_THE_ARENA = [
    ("duel.white", "nite", "knight"),
    ("players.black", "medium", "medium"),
    ("players.red", "human", "only White and Black"),
    ("board.width", 9, "no board"),
]
ON_THE_BOARD = [
    ("duel.bots.white", "exprt", "expert"),
    ("duel.bots.red", "expert", "sides = 4"),
    ("duel.resolve", "dice", "fight, or odds"),
    ("duel.training", True, "must have a loser"),
    ("players.black", "expert", "expert"),
]


@pytest.mark.parametrize(
    ("scenario", "key", "value", "words"),
    [("bloody/duel", *case) for case in ANYWHERE + IN_THE_ARENA]
    + [("bloody/board", *case) for case in ANYWHERE + ON_THE_BOARD],
)
def test_a_bad_setting_is_refused_by_its_key_and_cause(scenario, key, value, words):
    with pytest.raises(rb.ScenarioError) as refusal:
        rb.load(scenario, settings={key: value})
    assert ".".join(key.split(".")[: 1 if key.startswith("board") else 2]) in str(refusal.value)
    assert words in str(refusal.value)


def test_a_misspelt_move_is_answered_with_the_one_that_was_meant():
    with pytest.raises(rb.ScenarioError, match="hammer"):
        rb.load("bloody/duel", settings={"move.hamer.startup": 5})


def test_wounds_cannot_persist_where_duels_are_rolled():
    with pytest.raises(rb.ScenarioError, match=r"persistent_wounds.*fight"):
        rb.load("bloody/board", settings={"duel.resolve": "odds", "duel.persistent_wounds": True})


def test_duels_need_somebody_to_fight():
    with pytest.raises(rb.ScenarioError, match=r"add a \[\[spawn\]\] table or black pieces"):
        rb.load("bloody/board", settings=QUICK | {"board.fen": "8/8/8/8/8/8/8/K3R3 w - - 0 1"})


def test_a_board_with_no_duel_has_no_frames():
    game = board()
    for attempt in game.tick, game.settle_duel, lambda: game.fighter("white"):
        with pytest.raises(rb.IllegalAction, match="no duel"):
            attempt()
    with pytest.raises(rb.IllegalAction, match="auto"):
        game.play("auto")
    assert game.history == []


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("a2a3", "a duel comes first"),
        ("pass", "a duel comes first"),
        ("", "a duel comes first"),
        ("fought:", "buttons"),
        ("fought:!!", "buttons"),
        ("fought:é", "not the buttons"),
        ("fought:AAAA", "not the buttons"),
        ("fought:eJxjYGBgAAAABAAB", "do not end"),
    ],
)
def test_a_waiting_duel_refuses_anything_but_its_result(action, words):
    game = board()
    game.play("d1d5")
    game.tick({"attack"})
    before = game.digest()
    with pytest.raises(rb.IllegalAction, match=words):
        game.play(action)
    with pytest.raises(rb.IllegalAction, match="kick"):
        game.tick({"kick"})
    assert (game.digest(), len(game.history), game.duel.frame().number) == (before, 1, 1)

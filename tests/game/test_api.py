"""The Python API around a game in progress."""

import copy

import pytest

import rogueboard as rb

DUEL = {"board.fen": "8/8/8/8/8/8/8/K3R3", "spawn.1.tile": "e5"}


class Recorder:
    def __init__(self):
        self.shown = []

    def show(self, scene, events):
        self.shown.append((scene.status.turn, [event.kind for event in events]))


def test_a_seed_fixes_the_opening_and_other_seeds_and_games_differ():
    def opening(**options):
        return str(rb.load("enemies/level-4", **options))

    assert opening(seed=5) == opening(seed=5)
    assert len({opening(seed=5), opening(seed=6), opening(seed=5, game=1)}) == 3
    fresh = rb.load("enemies/level-4")
    assert opening(seed=fresh.seed) == str(fresh)


@pytest.mark.parametrize("seed", [-1, 2**63, 1.5, "7"])
def test_a_seed_out_of_range_is_refused(seed):
    with pytest.raises(rb.ScenarioError, match="seed: expected a whole number"):
        rb.load("enemies/level-1", seed=seed)


def test_a_game_prints_as_a_board_with_hp_and_red_tiles():
    game = rb.load("enemies/level-1", seed=1, settings={"board.layout": ".#.\n...\nK.R", "spawn.1.tile": "c3"})
    game.play("c1c2")
    assert str(game).splitlines() == ["3  .   ##  g2", "2  .   .  [R ]", "1  K   .   .", "   a   b   c"]


@pytest.mark.parametrize("duplicate", [rb.Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent_and_keeps_its_undo(midgame, duplicate):
    digest, twin = midgame.digest(), duplicate(midgame)
    twin.undo()
    assert (twin.turn, midgame.turn, midgame.digest()) == (4, 5, digest)


def test_undo_walks_back_to_the_opening_and_the_same_moves_bring_the_same_waves():
    game, digests, moves = rb.load("enemies/level-6", seed=2), [], []
    while not game.outcome:
        digests.append(game.digest())
        moves.append(game.suggest())
        game.play(moves[-1])
    end = game.digest()
    for digest in reversed(digests):
        game.undo()
        assert game.digest() == digest
    with pytest.raises(rb.IllegalAction, match="no move to undo"):
        game.undo()
    for move in moves:
        game.play(move)
    assert game.digest() == end


def test_a_preview_shows_the_hit_but_not_the_answer_and_changes_nothing():
    game = rb.load("enemies/level-1", seed=1, settings=DUEL)
    digest, preview = game.digest(), game.preview("e1e5")
    assert [(event.kind, event.target) for event in preview] == [("hit", "e5"), ("knockback", "e6"), ("move", "e5")]
    assert game.digest() == digest
    assert game.play("e1e5")[:3] == preview


def test_asking_a_bot_changes_nothing(midgame):
    digest = midgame.digest()
    assert midgame.suggest("greedy") in midgame.legal_actions()
    assert midgame.digest() == digest


def test_a_bot_cannot_foresee_where_a_wave_will_land():
    from rogueboard.ecs.rng import reseed_rules

    game = rb.load("enemies/level-6", seed=1, settings={"spawn.3.turn": 1, "spawn.3.ranks": [3, 4]})
    choices, futures = set(), set()
    for key in range(20):
        twin = game.copy()
        reseed_rules(twin.world, key)
        choices.add(twin.suggest())
        twin.play("e1d1")
        futures.add(str(twin))
    assert len(choices) == 1 < len(futures)


def test_a_bot_in_the_seat_plays_to_the_end():
    game = rb.load("enemies/level-2", seed=1, settings={"players.white": "greedy"})
    assert game.play()[-1].kind == "end"
    assert (game.to_move, game.legal_actions(), game.outcome.winner) == (None, [], "white")


def test_an_action_from_another_position_is_refused(midgame):
    stale = rb.load("enemies/level-1", seed=1).legal_actions()[0]
    with pytest.raises(rb.IllegalAction):
        midgame.play(stale)


def test_any_object_with_show_is_a_renderer():
    game, live, later = rb.load("enemies/level-1", seed=1, settings=DUEL), Recorder(), Recorder()
    game.watch(live)
    game.play("e1e5")
    game.replay().watch(later)
    game.undo()
    assert live.shown == [(0, []), (1, ["hit", "knockback", "move", "highlight"]), (0, [])]
    assert later.shown == live.shown[:2]


def test_events_read_as_sentences():
    game = rb.load("enemies/level-1", seed=1, settings=DUEL)
    assert list(map(str, game.play("e1e5") + game.play("a1a2"))) == [
        "Rook hits grunt on e5: 1 HP left",
        "Grunt is knocked back to e6",
        "Rook moves from e1 to e5",
        "Grunt on e6 marks e5",
        "King moves from a1 to a2",
        "Grunt strikes e5",
        "Your rook on e5 falls to the grunt",
        "Grunt lunges to e5",
    ]

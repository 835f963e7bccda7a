"""A scenario's own kinds of piece move, check, promote and are stored as the usual ones are."""

import itertools
import random

import numpy as np
import pytest

import rogueboard as rb
from rogueboard import envs
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.systems.board.hooks import evaluate, evaluate_positional
from tests.chess.helpers import game_after, legal

AMAZON = {"amazon": {"moves": "queen + knight", "worth": 12}}
MENAGERIE = {
    "nightrider": {"letter": "H", "moves": {"slides": [[1, 2]]}},
    "dabbaba": {"moves": {"leaps": [[0, 2]], "slides": [[1, 1]], "range": 2}},
    "camel": {"moves": {"like": "king", "leaps": [[1, 3]]}, "promotion": False},
    "skipper": {"moves": {"slides": [[0, 2]]}},
}
# The same moves, written out again for the model: each letter's steps, with their ranges
STEPS = {
    "H": {(1, 2): 9},
    "D": {(0, 2): 1, (1, 1): 2},
    "C": {(0, 1): 1, (1, 1): 1, (1, 3): 1},
    "S": {(0, 2): 9},
    "R": {(0, 1): 9},
    "B": {(1, 1): 9},
    "K": {(0, 1): 1, (1, 1): 1},
}


def reach(board, start):
    for (a, b), most in STEPS[board[start].upper()].items():
        for dx, dy in {(x * i, y * j) for x, y in ((a, b), (b, a)) for i in (1, -1) for j in (1, -1)}:
            for count in range(1, most + 1):
                end = start[0] + count * dx, start[1] + count * dy
                if not (0 <= end[0] < 8 and 0 <= end[1] < 8):
                    break
                yield end
                if end in board:
                    break


def is_in_check(board, white):
    king = next(cell for cell, letter in board.items() if letter == "kK"[white])
    return any(king in reach(board, cell) for cell, letter in board.items() if letter.isupper() != white)


def model_moves(board, white):
    for start in [cell for cell, letter in board.items() if letter.isupper() == white]:
        for end in reach(board, start):
            after = {cell: letter for cell, letter in board.items() if cell != start} | {end: board[start]}
            if (end not in board or board[end].isupper() != white) and not is_in_check(after, white):
                yield "".join(f"{'abcdefgh'[x]}{y + 1}" for x, y in (start, end))


@pytest.mark.parametrize("unused", [0, 12])
def test_checks_pins_and_mates_agree_with_a_plain_model(unused):
    """With twelve more kinds first, those in play share one bit of the line table."""
    spare = {f"spare-{letter}": {"letter": letter, "moves": "king"} for letter in "aefgijlmotuv"[:unused]}
    first, checks = game_after("rhdskcbh/8/8/8/8/8/8/RHDSKCBH w", piece=spare | MENAGERIE), 0
    for seed in range(4):
        game, rng = first.copy(), random.Random(seed)
        while not game.outcome and game.turn < 60:
            letters, white = game.scene().stage.piece_letters, game.to_move == "white"
            board = {
                (u.x, u.y): letters[u.kind] if u.side == "white" else letters[u.kind].lower() for u in game.units()
            }
            assert legal(game) == sorted(model_moves(board, white)), game.fen()
            assert bool(game.scene().status.check) == is_in_check(board, white)
            checks += is_in_check(board, white)
            action = rng.choice(game.legal_actions())
            assert game.read_action(game.san(action), strict=True) == action
            game.step(action)
        check_invariants(game.world)
    assert checks > 10


def test_an_own_piece_mates_and_stalemates():
    assert game_after("k7/8/8/8/8/8/8/2A4K w", "Ac6#", piece=AMAZON).history[-1].san == "Ac6#"
    wazir = {"wazir": {"moves": {"leaps": [[0, 1]]}}}
    assert game_after("k7/2K5/8/1W6/8/8/8/8 w", "Wb6 Ka7 Wb5 Ka8", piece=wazir).outcome is None
    assert game_after("k7/2K5/8/W7/8/8/8/8 w", "Wa6", piece=wazir).outcome.reason == "stalemate"


def test_a_pawn_may_become_an_own_piece_unless_its_table_says_not():
    game = game_after("7k/P7/8/8/8/8/8/K7 w", piece=MENAGERIE)
    assert {str(action)[4:] for action in game.legal_actions("a7")} == set("qrbnhds")
    with pytest.raises(rb.IllegalAction, match="a pawn may become Q, R, B, N, H, D, S"):
        game.step("a8=C")
    assert "Pawn becomes a nightrider on a8" in map(str, game.step("a8=H"))
    game.step("Kh7")
    assert {action.target for action in game.legal_actions("a8")} == {"b6", "c4", "d2", "c7", "e6", "g5"}
    assert game.fen().startswith("H7/7k/")


def test_sentences_and_refusals_name_it():
    game = game_after("k2r4/8/8/3a4/8/8/8/3R2AK w", piece=AMAZON)
    with pytest.raises(rb.IllegalAction, match="an amazon cannot move from g1 to f4"):
        game.step("g1f4")
    with pytest.raises(rb.IllegalAction, match="no amazon of yours can go to f4"):
        game.step("Af4")
    game.step("Ag2")
    assert "White's rook on d1 falls to the amazon" in map(str, game.step("Kb8") + game.step("Kh2") + game.step("Axd1"))
    game = game_after("k7/8/8/3a4/8/8/8/K2R4 w", piece=AMAZON)
    assert "Black's amazon on d5 falls to the rook" in map(str, game.step("Rxd5"))
    assert game.scene().stage.pieces["amazon"].moves == "Moves as a queen or a knight."


@pytest.mark.parametrize(("worth", "taken"), [(2, "c5"), (8, "e5")])
def test_bots_go_by_its_worth(worth, taken):
    game = game_after(
        "7k/6pp/8/2r1w3/3P4/7P/PP4PK/8 w", piece={"wazir": {"moves": {"leaps": [[0, 1]]}, "worth": worth}}
    )
    assert {game.suggest(bot).target for bot in ("greedy", "medium", "elo-2200")} == {taken}


def test_the_evaluation_is_even_in_a_mirrored_position_and_counts_a_lost_piece():
    def score(fen):
        world = game_after(fen, piece=AMAZON).world
        return evaluate(world, 0) + evaluate_positional(world, 0)

    even = score("a3k3/pppppppp/8/8/8/8/PPPPPPPP/A3K3 w")
    assert abs(even) < 40
    assert 1000 < score("4k3/pppppppp/8/8/8/8/PPPPPPPP/A3K3 w") - even < 1500


@pytest.mark.parametrize(("moves", "worth"), [("knight", 3), ("rook", 5), ("queen", 8), ("rook + knight", 8)])
def test_worth_is_estimated_when_it_is_left_out(moves, worth):
    game = game_after("k7/8/8/8/8/8/8/K7 w", piece={"fairy": {"moves": moves}})
    assert game.scene().stage.pieces["fairy"].worth == worth


LEVEL = {
    "piece": {"camel": {"moves": {"leaps": [[1, 3]]}}, "idol": {"moves": "none", "worth": 0}},
    "board.layout": "......\n......\n......\n......\n......\nKC...I",
    "army": [{"piece": "camel", "zone": "e1"}],
    "spawn": [{"tile": "c4"}],
}


def test_it_fights_enemies_and_survives_a_save_and_a_replay(tmp_path):
    game = rb.load("enemies/level-1", 1, LEVEL)
    assert {action.target for action in game.legal_actions("b1")} == {"a4", "c4", "e2"}
    assert (game.at("e1").kind, game.legal_actions("f1")) == ("camel", [])
    assert "Camel hits grunt on c4: 1 HP left" in map(str, game.play("Cc4"))
    game.save(tmp_path / "game.json")
    assert rb.restore(tmp_path / "game.json").digest() == game.digest()
    game.replay().save(tmp_path / "replay.json")
    replay = rb.read_replay(tmp_path / "replay.json")
    assert replay.verify() is None
    assert replay.stage.piece_letters["idol"] == "I"


def test_each_promotion_has_an_action_of_its_own_in_an_environment():
    settings = {"piece": MENAGERIE, "board.fen": "r1r4k/1P6/8/8/8/8/8/1K6 w", "players.black": "human"}
    env = envs.aec_env("chess", settings)
    env.reset(seed=1)
    mask = env.last()[0]["action_mask"]
    assert len(np.flatnonzero(mask)) == len(game_after(settings["board.fen"], piece=MENAGERIE).legal_actions()) == 22
    assert len(mask) == 64 * 64 + 64 * 3 * 6 + 1
    assert "kind:nightrider" in env.unwrapped.features


def test_the_most_moves_that_a_board_can_have_fit_the_list():
    leaps = [list(pair) for pair in itertools.combinations_with_replacement(range(5), 2)][1:]
    game = rb.load(
        "enemies/level-1", 1, LEVEL | {"piece": {"camel": {"moves": {"leaps": leaps}}, "idol": {"moves": "none"}}}
    )
    assert len(game.legal_actions("b1")) == 6 * 5 - 4


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"yeti": {}}, "piece.yeti.moves: missing; give usual pieces"),
        ({"knigt": {"look": "ogre"}}, "did you mean piece.knight"),
        ({"knave": {"moves": "rook"}}, "piece.knave.letter: K stands for the king"),
        ({"yeti": {"moves": "rook", "letter": "YY"}}, "piece.yeti.letter: expected one letter"),
        ({"yeti": {"moves": "rok + knight"}}, "piece.yeti.moves: no usual piece is called 'rok'; did you mean rook"),
        ({"yeti": {"moves": "pawn"}}, "only a pawn has a pawn's moves"),
        ({"yeti": {"moves": [[1, 2]]}}, "steps go in a table"),
        ({"yeti": {"moves": {"like": "rook", "leaps": [[2, 0]]}}}, "can reach the same tile"),
        ({"yeti": {"moves": {"leaps": [[0, 0]]}}}, "go somewhere"),
        ({"yeti": {"moves": {"leaps": [[1, 8]]}}}, "piece.yeti.moves.leaps: expected jumps"),
        ({"Yeti": {"moves": "rook"}}, "small letters"),
        ({"knight": {"worth": 4}}, "piece.knight.worth: that is fixed for a knight"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(table, message):
    with pytest.raises(rb.ScenarioError, match=message):
        rb.load("chess", 1, {"piece": table})

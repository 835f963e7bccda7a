"""King of the Hill, Three-check, Atomic and Crazyhouse, which are built-in mods."""

import ast
import random
from collections import Counter
from functools import cache
from pathlib import Path

import chess.variant
import pytest

import rogueboard as rb
from rogueboard import mod
from rogueboard.ecs.scheduler import ActionList, advance, apply_action, list_actions
from rogueboard.scenarios.board.notation import decode_action
from rogueboard.scenarios.mods.discovery import BUILT_IN
from rogueboard.scenarios.text.messages import progress_line
from tests.variants.python_chess import GAMES, WINNERS, compare_random_games, is_drawn_by_claim, pick_move

BOARDS = {
    "king-of-the-hill": chess.variant.KingOfTheHillBoard,
    "three-check": chess.variant.ThreeCheckBoard,
    "atomic": chess.variant.AtomicBoard,
    "crazyhouse": chess.variant.CrazyhouseBoard,
}
MODULES = sorted(path for path in (Path(mod.__file__).parent / "variants").glob("*.py") if path.stem != "__init__")


def start(variant, fen=None, **settings):
    position = {"board.fen": fen} if fen else {}
    return rb.load(f"variants/{variant}", seed=1, settings={"players.black": "human", **position, **settings})


def play(game, moves):
    for move in moves.split():
        game.step(move)
    return game


@pytest.mark.parametrize("variant", BOARDS)
def test_the_notation_of_random_games_agrees_with_python_chess(variant):
    assert compare_random_games(f"variants/{variant}", BOARDS[variant], max(1, GAMES // 50))["moves"] > 0


@pytest.mark.parametrize("variant", BOARDS)
def test_the_moves_and_results_of_random_games_agree_with_python_chess(variant):
    """This steps the world itself, which is several times quicker than a `Game` that names every move."""
    first, endings = start(variant), Counter()
    text_of = cache(lambda code: str(decode_action(code, first.scenario.builder)))
    for index in range(GAMES):
        game, board, rng = first.copy(), BOARDS[variant](), random.Random(index)
        w, actions = game.world, game.world.columns[ActionList]["action"]
        while not (board.is_game_over() or is_drawn_by_claim(board)):
            moves = {board.uci(move): move for move in board.legal_moves}
            offered = {text_of(code): code for code in actions[: list_actions(w, 0)].tolist()}
            assert offered.keys() == moves.keys(), board.fen()
            move = pick_move(board, list(moves.values()), rng)
            apply_action(w, offered[board.uci(move)])
            advance(w)
            board.push(move)
        assert game.fen() == board.fen()
        assert game.outcome.winner == WINNERS[board.outcome().winner if board.outcome() else None], board.fen()
        endings.update({game.outcome.reason: 1, "moves": board.ply()})
    print(variant, dict(endings))


@pytest.mark.parametrize(
    ("variant", "fen"),
    [
        ("atomic", "8/8/8/8/8/8/3k4/r3K2R w K - 0 1"),  # Beside the other king, but f1 is in the rook's line
        ("atomic", "8/8/8/8/8/8/5k2/r3K2R w K - 0 1"),  # He shields the whole way.
        ("atomic", "4r3/8/8/8/8/3k4/3QK3/8 w - - 0 1"),  # Neither king can be taken.
        ("atomic", "3qk3/8/8/8/8/8/4r3/3QK3 w - - 0 1"),  # A blast answers a check.
        ("atomic", "4k3/8/8/2npP3/8/8/8/4K3 w - d6 0 1"),
        ("atomic", "4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1"),
        ("atomic", "2b1k3/8/8/8/8/8/8/2B1K3 w - - 0 1"),
        ("atomic", "4kb2/8/8/8/8/8/8/2B1K3 w - - 0 1"),
        ("three-check", "4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1"),
        ("three-check", "4k3/8/8/8/8/8/8/1N2K3 w - - 1+2 0 1"),
        ("king-of-the-hill", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        ("crazyhouse", "6k1/5ppp/8/8/8/8/8/R3K3[n] w - - 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w - - 0 1"),
        ("crazyhouse", "3Q~k3/8/8/8/8/8/8/4K3[RPp] b - - 120 90"),
    ],
)
def test_rare_positions_agree_with_python_chess(variant, fen):
    game, board = start(variant, fen), BOARDS[variant](fen)
    assert (game.outcome is not None) == board.is_game_over()
    moves = [] if board.is_game_over() else list(board.legal_moves)
    assert sorted(map(str, game.legal_actions())) == sorted(map(board.uci, moves))
    for move in moves:
        after, san = play(game.copy(), board.uci(move)), board.san(move)
        board.push(move)
        assert (after.history[-1].san, after.fen(), bool(after.outcome)) == (san, board.fen(), board.is_game_over())
        board.pop()


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.stem)
def test_a_variant_uses_only_what_a_mod_may(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert {getattr(node, "module", None) for node in imports} == {"rogueboard.mod"}
    assert {alias.name for node in imports for alias in node.names} <= set(mod.__all__)
    attributes = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    assert not [name for name in attributes if name.startswith("_") or name.endswith("_")]
    assert path.stem.replace("_", "-") in BUILT_IN


def test_a_position_repeats_across_captures_in_crazyhouse():
    game = start("crazyhouse", "r3k3/8/8/8/8/8/8/R3K3[Nn] w - - 0 1")
    play(game, "N@a7 N@a2 Rxa2 Rxa7 Ra1 Ra8 N@a7 N@a2 Rxa2 Rxa7 Ra1")
    assert game.outcome is None
    assert play(game, "Ra8").outcome.reason == "repetition"


@pytest.mark.parametrize(
    ("variant", "given", "written"),
    [
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3/nPQ w - - 0 1", "4k3/8/8/8/8/8/8/4K3[QPn] w - - 0 1"),
        ("crazyhouse", "4k3/p7/8/8/8/8/8/4K3/ w - - 0 1", "4k3/p7/8/8/8/8/8/4K3[] w - - 0 1"),
        ("three-check", "4k3/p7/8/8/8/8/8/4K3 w - - 0 1 +2+0", "4k3/p7/8/8/8/8/8/4K3 w - - 1+3 0 1"),
    ],
)
def test_the_fens_of_lichess_are_read(variant, given, written):
    assert start(variant, given).fen() == written


@pytest.mark.parametrize(
    ("scenario", "fen", "cause"),
    [
        ("chess", "4k3/8/8/8/8/8/8/4K3[Q] w - - 0 1", "it has a pocket, which this game does not"),
        ("variants/atomic", "4k3/8/8/8/8/8/8/4K3 w - - 2+2 0 1", "variants/three-check does"),
        ("variants/crazyhouse", "4k3/8/8/8/8/8/8/4K3[K] w - - 0 1", "a pocket cannot hold 'K'"),
        ("variants/crazyhouse", f"4k3/8/8/8/8/8/8/4K3[{'P' * 201}] w - - 0 1", "the limit is 200"),
    ],
)
def test_a_fen_with_parts_that_the_game_cannot_keep_is_refused(scenario, fen, cause):
    with pytest.raises(rb.ScenarioError, match=cause):
        rb.load(scenario, settings={"board.fen": fen})


@pytest.mark.parametrize(
    ("variant", "fen", "move", "cause"),
    [
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[Pn] w - - 0 1", "N@f3", "you have no knight in your pocket"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3[Pn] w - - 0 1", "P@a8", "not go on the first or last rank"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/r3K3[N] w - - 0 1", "N@f3", "leave your king in check"),
        ("atomic", "4k3/8/8/8/8/8/3p4/3QK3 w - - 0 1", "Qxd2", "would destroy your own king"),
    ],
)
def test_a_refusal_names_its_cause(variant, fen, move, cause):
    with pytest.raises(rb.IllegalAction, match=cause):
        start(variant, fen).step(move)


def test_the_terminal_says_how_to_drop_and_lists_the_pockets(command):
    fen = "board.fen=4k3/8/8/8/8/8/8/4K3[QPp] w - - 0 1"
    words = " ".join(str(command("show", "variants/crazyhouse", "--set", fen)).split())
    assert "Drop: type PIECE@TILE." in words
    assert "White's pocket: 1 pawn, 1 queen." in progress_line(start("crazyhouse", fen.partition("=")[2]).scene())


def test_a_preview_shows_the_blast():
    events = start("atomic", "4k3/8/2n5/3p4/4P3/8/8/4K3 w - - 0 1").preview("exd5")
    assert {event.source for event in events if event.cause == "atomic/blast"} == {"c6", "d5"}


def test_pockets_and_checks_are_shown_saved_and_replayed(tmp_path):
    game = play(start("crazyhouse"), "e4 d5 exd5 Qxd5 p@e4")
    assert game.scene().status.pockets == {"white": {}, "black": {"pawn": 1}}
    game.save(tmp_path / "game.save")
    assert rb.restore(tmp_path / "game.save").fen() == game.fen()
    assert game.replay().verify() is None
    assert "3. @e4" in game.pgn()
    counters = play(start("three-check"), "e4 d5 Bb5+").scene().status.counters
    assert [(each.title, each.side, each.value) for each in counters] == [
        ("Checks to give", "white", 2),
        ("Checks to give", "black", 3),
    ]


@pytest.mark.parametrize("bot", ["greedy", "low"])
@pytest.mark.parametrize(
    ("variant", "fen", "wins"),
    [
        ("king-of-the-hill", "4k3/8/7q/8/8/2K5/8/7R w - - 0 1", "Kd4#"),
        ("three-check", "4k3/8/8/8/8/8/6r1/4KB2 w - - 1+3 0 1", "Bb5#"),
        ("atomic", "4k3/3p4/8/8/q7/8/2P5/3QK3 w - - 0 1", "Qxd7#"),
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/4K3[N] w - - 0 1", "N@f7#"),
    ],
)
def test_a_bot_takes_the_variants_own_win(variant, fen, wins, bot):
    game = start(variant, fen)
    assert game.san(game.suggest(bot)) == wins

"""How well the search plays. These take minutes, and they report: only an illegal move fails them."""

import math
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import pairwise

import chess
import chess.engine
import pytest

import rogueboard as rb
from tests.conftest import public_data  # noqa: F401

RIVAL_ELO = 2500


@pytest.fixture
def engine():
    """Yield a function that starts a UCI engine, which is closed after the test."""
    with ExitStack() as stack:
        yield lambda *command: stack.enter_context(chess.engine.SimpleEngine.popen_uci(list(command), timeout=300))


@pytest.fixture
def ours(engine):
    """Return Rogueboard's UCI engine, once it is ready."""
    started = engine(sys.executable, "-m", "rogueboard", "uci")
    started.ping()
    return started


def scored(points):
    """Return the mean of the points as text, with its 95% interval and the Elo difference that it implies."""
    mean = sum(points) / len(points)
    spread = 1.96 * math.sqrt(sum((point - mean) ** 2 for point in points)) / len(points)
    low, elo, high = (-400 * math.log10(1 / min(0.999, max(0.001, mean + n * spread)) - 1) for n in (-1, 0, 1))
    tally = f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"
    return f"{mean:.1%} ± {spread:.1%} ({tally}), {elo:+.0f} Elo ({low:+.0f} to {high:+.0f})"


def test_against_stockfish(benchmark, engine, peer, public_data, note):  # noqa: F811
    """Each opening is played from both sides at once. One engine thinks at a time in each, so it needs two cores."""
    openings = (
        (public_data / "openings" / "8moves_v3_300.fen").read_text().splitlines()[: 1 if benchmark.disabled else 100]
    )

    def play(side):
        players = {side: engine(sys.executable, "-m", "rogueboard", "uci"), not side: engine(peer("stockfish"))}
        players[not side].configure({"UCI_LimitStrength": True, "UCI_Elo": RIVAL_ELO})
        points = []
        for fen in openings:
            board = chess.Board(fen)
            while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
                board.push(players[board.turn].play(board, chess.engine.Limit(time=0.1), game=fen).move)
            points.append(float(board.turn != side) if board.is_checkmate() else 0.5)
        return points

    with ThreadPoolExecutor(2) as pool:
        white, black = benchmark.pedantic(lambda: list(pool.map(play, chess.COLORS)))
    note(f"Against Stockfish at UCI_Elo {RIVAL_ELO}, 0.1 s a move: {scored(white + black)}")


def test_tactics(benchmark, ours, public_data, note):  # noqa: F811
    def solve(name):
        lines = (public_data / "tactics" / name).read_text().splitlines()[: 1 if benchmark.disabled else None]
        puzzles = [chess.Board.from_epd(line) for line in lines]
        solved = sum(ours.play(board, chess.engine.Limit(time=1)).move in keys["bm"] for board, keys in puzzles)
        note(f"{name}, 1 s each: {solved} of {len(puzzles)} solved")

    benchmark.pedantic(lambda: [solve(name) for name in ("mate_in_2.epd", "bratko_kopec.epd")])


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(["greedy", "low", "medium", "strong"])))
def test_levels(benchmark, note, weaker, stronger):
    def play(side, other):
        seats = {f"players.{side}": stronger, f"players.{other}": weaker}
        outcomes = rb.simulate("chess", 1 if benchmark.disabled else 100, 1, seats).outcomes
        return [1] * outcomes[side] + [0.5] * outcomes["draw"] + [0] * outcomes[other]

    points = benchmark.pedantic(lambda: play("white", "black") + play("black", "white"))
    note(f"{stronger} against {weaker}: {scored(points)}")

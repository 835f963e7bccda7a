"""Perft and search beside Fairy-Stockfish."""

import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import rogueboard as rb
from benchmarks.conftest import digest_of, timed

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
NODES = 150_000


@pytest.fixture
def engines(peer):
    """Start our engine and Fairy-Stockfish. Each is a function that sends UCI commands and returns the reply."""

    def start(*command):
        process = stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )

        def ask(commands, last):
            print(commands, file=process.stdin, flush=True)
            lines = []
            while not (line := process.stdout.readline()).startswith(last):
                assert line, "the engine has stopped"
                lines.append(line)
            return [*lines, line]

        ask("uci\nisready", "readyok")
        return ask

    with ExitStack() as stack:
        yield start(sys.executable, "-m", "rogueboard", "uci"), start(peer("fairy-stockfish"))


@pytest.mark.parametrize(
    ("name", "fen", "depth"), [("the start", START, 5), ("Kiwipete", KIWIPETE, 4)], ids=["start", "kiwipete"]
)
def test_perft(engines, race, compare, name, fen, depth):
    """The digest is of the count after each first move, on which the two engines must agree."""
    answers = set()

    def perft(ask):
        def count():
            *lines, total = ask(f"go perft {depth}", "Nodes searched")
            answers.add((int(total.split()[-1]), *sorted(line.strip() for line in lines if line[4:6].count(":"))))

        ask(f"position fen {fen}\nisready", "readyok")
        return count

    rounds = race(perft(engines[0]), timed(perft(engines[1])), 15)
    (answer,) = answers
    ours, theirs = ([answer[0] / each for each in seconds] for seconds in zip(*rounds, strict=True))
    compare(f"Perft {depth} from {name} ÷ Fairy-Stockfish", ours, theirs, "nodes", digest_of(answer), at_least=6)


def test_search(engines, race, compare):
    """The positions are from one game of the `strong` bot's. The digest is of our nodes and choice in each."""
    game, fens = rb.load("chess", 1, {"players.black": "human"}), []
    while not game.outcome and game.turn < 100:
        if game.turn % 12 == 0:
            fens.append(game.fen())
        game.step(game.suggest("strong"))
    rates, answers = ([], []), (set(), set())

    def search(side):
        found, seconds = [], 0
        for fen in fens:
            engines[side](f"ucinewgame\nposition fen {fen}\nisready", "readyok")
            start = time.perf_counter()
            lines = engines[side](f"go nodes {NODES}", "bestmove")
            seconds += time.perf_counter() - start
            words = [line for line in lines if " nodes " in line][-1].split()
            found.append((int(words[words.index("nodes") + 1]), lines[-1]))
        rates[side].append(sum(nodes for nodes, _ in found) / seconds)
        answers[side].add(tuple(found))
        return seconds

    race(lambda: search(0), lambda: search(1), 7)
    (answer,) = answers[0]
    compare("Search ÷ Fairy-Stockfish", *rates, "nodes", digest_of(answer), at_least=2)

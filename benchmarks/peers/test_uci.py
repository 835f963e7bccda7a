"""Perft and search beside Fairy-Stockfish and Stockfish. Every round starts a new process of each engine."""

import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

import rogueboard as rb
from benchmarks.conftest import digest_of

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
OURS = sys.executable, "-m", "rogueboard", "uci"
NODES = 300_000


@contextmanager
def engine(*command):
    """Yield a function that sets up a position, sends a `go`, and returns the reply and the seconds that it took."""

    def ask(commands, last):
        print(commands, file=process.stdin, flush=True)
        lines = []
        while not (line := process.stdout.readline()).startswith(last):
            assert line, "the engine has stopped"
            lines.append(line)
        return [*lines, line]

    def go(fen, limit, last):
        ask(f"ucinewgame\nposition fen {fen}\nisready", "readyok")
        start = time.perf_counter()
        return ask(f"go {limit}", last), time.perf_counter() - start

    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        ask("uci\nisready", "readyok")
        yield go


@pytest.mark.parametrize(
    ("name", "fen", "depth"), [("the start", START, 6), ("Kiwipete", KIWIPETE, 5)], ids=["start", "kiwipete"]
)
def test_perft(peer, race, compare, benchmark, name, fen, depth):
    """The digest is of the count after each first move, on which the three engines must agree."""
    commands = {"ours": OURS, "Fairy-Stockfish": [peer("fairy-stockfish")], "Stockfish": [peer("stockfish")]}
    rates, answers = {who: [] for who in commands}, set()

    def count(who):
        with engine(*commands[who]) as go:
            (*lines, total), seconds = go(fen, f"perft {3 if benchmark.disabled else depth}", "Nodes searched")
        nodes = int(total.split()[-1])
        answers.add((nodes, *sorted(line.strip() for line in lines if line[4:6].count(":"))))
        rates[who].append(nodes / seconds)
        return seconds

    race(lambda: count("ours"), lambda: count("Fairy-Stockfish") + count("Stockfish"), 3)
    (answer,) = answers
    for who, target in ("Fairy-Stockfish", 10), ("Stockfish", None):
        compare(f"Perft {depth} from {name} ÷ {who}", rates["ours"], rates[who], "nodes", digest_of(answer), target)


def test_search(peer, race, compare, benchmark):
    """The positions are from one game of the `strong` bot's. The digest is of our nodes and choice in each."""
    game, fens = rb.load("chess", 1, {"players.black": "human"}), []
    while not game.outcome and game.turn < (1 if benchmark.disabled else 100):
        if game.turn % 12 == 0:
            fens.append(game.fen())
        game.step(game.suggest("strong"))
    commands, rates, answers = (OURS, [peer("fairy-stockfish")]), ([], []), (set(), set())

    def search(side):
        with engine(*commands[side]) as go:
            replies = [go(fen, f"nodes {NODES}", "bestmove") for fen in fens]
        found = []
        for lines, _ in replies:
            words = [line for line in lines if " nodes " in line][-1].split()
            found.append((int(words[words.index("nodes") + 1]), lines[-1]))
        seconds = sum(seconds for _, seconds in replies)
        rates[side].append(sum(nodes for nodes, _ in found) / seconds)
        answers[side].add(tuple(found))
        return seconds

    race(lambda: search(0), lambda: search(1), 5)
    (answer,) = answers[0]
    compare("Search ÷ Fairy-Stockfish", *rates, "nodes", digest_of(answer), at_least=2.5)

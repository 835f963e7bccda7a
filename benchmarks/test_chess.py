"""Chess beside Fairy-Stockfish and OpenSpiel, on one thread each."""

import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import rogueboard as rb
from benchmarks.conftest import random_plies, timed

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
NODES = 150_000


@pytest.fixture
def engines(peer):
    """Ours and theirs, both driven over UCI. Each is sent commands, and answers with the lines up to a last word."""

    def start(*command):
        process = stack.enter_context(subprocess.Popen(command, stdin=-1, stdout=-1, text=True))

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


@pytest.mark.parametrize(("name", "fen", "depth"), [("start position", START, 5), ("Kiwipete", KIWIPETE, 4)])
def test_perft(engines, race, report, name, fen, depth):
    counts = set()

    def perft(ask):
        ask(f"position fen {fen}\nisready", "readyok")
        return lambda: counts.add(int(ask(f"go perft {depth}", "Nodes searched")[-1].split()[-1]))

    rounds = race(perft(engines[0]), timed(perft(engines[1])), 15)
    (nodes,) = counts
    ours, theirs = (nodes / min(seconds) / 1e6 for seconds in zip(*rounds, strict=True))
    detail = f"at best {ours:.0f} against {theirs:.0f} million nodes a second; {nodes:,} nodes"
    report(f"Perft, {name}, against Fairy-Stockfish", [peer / own for own, peer in rounds], detail, at_least=3)


@pytest.mark.parametrize(("scenario", "target"), [("chess", 5), ("gensou/standard", 2)])
def test_random_games(race, report, scenario, target):
    ours, settings = [], {"players.white": "random", "players.black": "random"}
    rounds = race(lambda: ours.append(rb.simulate(scenario, 2000, 1, settings, workers=1)), random_plies, 9)
    theirs = [peer for _, peer in rounds]
    rates = [batch.steps / batch.seconds for batch in ours[1:]]
    detail = f"at best {max(rates):,.0f} against {max(theirs):,.0f} plies a second; digest {ours[0].digest[:12]}"
    report(
        f"Random games of {scenario}, against OpenSpiel's chess",
        [a / b for a, b in zip(rates, theirs, strict=False)],
        detail,
        at_least=target,
    )


def test_search(engines, race, report):
    """The positions are from one game of the `strong` bot's, from its opening to its end."""
    game, fens = rb.load("chess", 1, {"players.black": "human"}), []
    while not game.outcome and game.turn < 100:
        fens += [game.fen()] * (game.turn % 12 == 0)
        game.step(game.suggest("strong"))
    rates = [], []

    def search(side):
        nodes = seconds = 0
        for fen in fens:
            engines[side](f"ucinewgame\nposition fen {fen}\nisready", "readyok")
            start = time.perf_counter()
            words = [line for line in engines[side](f"go nodes {NODES}", "bestmove") if " nodes " in line][-1].split()
            nodes, seconds = nodes + int(words[words.index("nodes") + 1]), seconds + time.perf_counter() - start
        rates[side].append(nodes / seconds)
        return seconds

    race(lambda: search(0), lambda: search(1), 7)
    ratios = [own / peer for own, peer in zip(rates[0][1:], rates[1], strict=False)]
    detail = f"at best {max(rates[0]):,.0f} against {max(rates[1]):,.0f} nodes a second, in {len(fens)} positions"
    report("Search, against Fairy-Stockfish", ratios, detail, at_least=1.5)

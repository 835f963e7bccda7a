"""Any text that a person or another program sends is understood, or refused with a cause and with nothing changed."""

import random
import re
from functools import cache, partial

import chess
import pytest

import rogueboard as rb
from rogueboard.uci import Engine
from tests.hardening import sample_sessions
from tests.hardening.fuzzing import fuzz, mutate_text

FENS = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/8/8/8/k2pP2R/8/8/4K3 b - e3 0 1",
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
    "4k3/8/8/3pP3/8/8/8/R3K2R w KQ d6 99 60",
    "r4k3r/10/10/10/10/10/10/10/4P5/R4K3R w Kq - 0 1",
]
LAYOUTS = ["..k..\n.#.#.\n.....\nP.#.P\nR.K.N\n", ". . . . . .\n# # . . # #\n. . . . . .\n. P P . . .\nR . K . B Q\n"]
PGN = """[Event "A \\"quoted\\" one"]
[White "Réti"]
[Result "1-0"]

1. e4 {best} d5 2. exd5 (2. e5 $2 c5 (2... Bf5)) e5 3. dxe6 e.p. Nf6 ; so
4. exf7+ Ke7 5. Nf3 Rg8 6. fxg8=Q a6 7. Be2 b5 8. O-O 1-0

[SetUp "1"]
[FEN "4k3/8/8/3pP3/8/8/8/R3K2R w KQ d6 0 60"]

60. O-O-O -- 61. Rxd5!? *
"""
TALKS = [
    ["position startpos moves e2e4 e7e5 g1f3", "go depth 2 nodes 300 searchmoves b8c6 d7d6"],
    [f"position fen {FENS[3]} moves e5d6", "go wtime 20 btime 20 winc 1 binc 1 movestogo 3"],
    ["setoption name Move Overhead value 5", "ucinewgame", "position startpos", "go mate 1 movetime 5"],
    ["position startpos moves d2d4", "go ponder wtime 10 btime 10", "ponderhit", "go perft 2", "go infinite"],
]
POSITIONS = {
    "chess": partial(sample_sessions.board, "chess", 0, {"board.fen": FENS[0]}),
    "promotion": partial(sample_sessions.board, "chess", 0, {"board.fen": FENS[2]}),
    "wide": partial(sample_sessions.board, "enemies/level-1", 1, {"board.width": 30, "board.height": 12}),
    "enemies": partial(sample_sessions.board, "enemies/level-9", 5),
    "boss": partial(sample_sessions.board, "bosses/king", 12),
    "spells": partial(sample_sessions.board, "gensou/chaos", 14),
    "summons": partial(sample_sessions.board, "gensou/summoning", 10),
    "four": partial(sample_sessions.board, "gensou/four-player", 9),
    "duel": partial(sample_sessions.mixed, duels=1),
}


def is_plain(error):
    """A message is for a terminal, and does not speak of Python's insides."""
    return 0 < len(str(error).encode()) < 9000 and not re.search(
        r"[\0\x1b]|int\(\)|sys\.set_int|NoneType|index out of", str(error)
    )


def try_position(scenario, settings, dice):
    print(ascii(settings))
    try:
        game = rb.load(scenario, 1, settings)
    except rb.ScenarioError as error:
        assert is_plain(error) and re.search(r"board\.|spawn\.|players\.", str(error))
        return None
    return game


def try_fen(seed):
    fen = mutate_text((dice := random.Random(seed)).choice(FENS), dice)
    if game := try_position("chess", {"board.fen": fen, "players.black": "human", "chess.draws": "unclaimed"}, dice):
        written, stage = game.fen(), game.scene().stage
        if (stage.width, stage.height) == (8, 8) and not game.outcome and (oracle := chess.Board(written)).is_valid():
            assert sorted(map(str, game.legal_actions())) == sorted(move.uci() for move in oracle.legal_moves)
        sample_sessions.play_randomly(game, dice, 2)
    return bool(game)


def try_layout(seed):
    layout = mutate_text((dice := random.Random(seed)).choice(LAYOUTS), dice, "KQRBNPkp.#")
    settings = {"board.layout": layout} | ({} if "k" in layout else {"spawn.1": {"enemy": "grunt"}})
    if game := try_position("chess" if "k" in layout else "enemies/level-1", settings, dice):
        assert sum(unit.hp is None for unit in game.units()) == sum(map(str.isalpha, layout))
        sample_sessions.play_randomly(game, dice, 2)
    return bool(game)


@cache
def position(name):
    game = POSITIONS[name]()
    if game.duel:
        return game, ["auto", "resign", str(game.read_action("auto"))]
    legal = game.legal_actions()
    spells = [str(action) for action in legal if action.spell]
    return game, [*map(str, legal), *map(game.san, legal[:80]), *spells, "pass", "resign", "O-O", "summon:marisa:a1"]


def try_action(seed):
    game, texts = position((dice := random.Random(seed)).choice(list(POSITIONS)))
    text = mutate_text(dice.choice(texts), dice, re.findall(r"[\w-]+", " ".join(texts)))
    print(ascii(text))
    twin = game.copy()
    try:
        twin.step(text)
    except rb.IllegalAction as error:
        assert is_plain(error) and twin.digest() == game.digest()
        return False
    action = twin.history[-1].action
    assert action.resigns or action.ends_duel or action in game.legal_actions()
    return True


def try_pgn(folder, seed):
    text = mutate_text(PGN, random.Random(seed), [*PGN.split(), "\n\n", '[FEN "8/8 w"]', '[Variant "x"]', "Z0"])
    (path := folder / "games.pgn").write_bytes(text.encode(errors="surrogatepass"))
    print(ascii(text))
    try:
        games = list(rb.read_pgn(path))
    except rb.FileError as error:
        assert is_plain(error) and str(error).startswith(f"{path}: ")
        return False
    path.write_text("".join(game.pgn() for game in games), "utf-8")
    assert [game.fen() for game in rb.read_pgn(path)] == [game.fen() for game in games]
    return True


@cache
def engine():
    said = []
    return Engine(said.append), said


def try_uci(seed):
    lines, (player, said) = list((dice := random.Random(seed)).choice(TALKS)), engine()
    at = dice.randrange(len(lines))
    lines[at] = mutate_text(lines[at], dice, " ".join(map(" ".join, TALKS)).split())
    print(ascii(lines))
    said.clear()
    # A search of any length is followed by `stop`.
    player.run([*(sent for line in lines for sent in (line, "stop")[: 1 + (line is lines[at])]), "stop", "isready"])
    assert said[-1] == "readyok"
    assert all(re.match(r"(info|bestmove|readyok|\w+: \d+|\nNodes)", line) and is_plain(line) for line in said)
    return not any(line.startswith("info string") for line in said)


def test_a_fen_is_refused_or_has_the_moves_that_python_chess_gives_it():
    fuzz(try_fen, 100)


def test_a_layout_is_refused_or_plays_with_every_piece_that_it_draws():
    fuzz(try_layout, 60)


@pytest.mark.slow
def test_an_action_is_refused_or_is_a_legal_one():
    fuzz(try_action, 400)


@pytest.mark.slow
def test_a_pgn_file_is_refused_or_can_be_written_and_read_again(tmp_path):
    fuzz(partial(try_pgn, tmp_path), 25)


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_the_uci_engine_outlives_any_line():
    fuzz(try_uci, 25)

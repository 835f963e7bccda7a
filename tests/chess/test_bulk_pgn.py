"""Reading moves in bulk gives exactly the game that reading them one at a time does."""

import random
import re

import pytest

import rogueboard as rb
from rogueboard.scenarios.chess import pgn_import
from rogueboard.scenarios.chess.move_reader import MoveReader
from rogueboard.scenarios.persist import pgn_parser

CROWDED = "3k4/PP4P1/8/2N1N2Q/1N3N2/4Q2Q/1pp3p1/4K3 w - - 0 1"


def state_before(game, decision):
    game.set_state(decision.before)
    return game.world.state.tobytes()


def read(path):
    """All that the file's games hold, and the error that ends the reading."""
    found = []
    try:
        for game in rb.read_pgn(path):
            past = game.copy()
            history = [(d.side, d.action, d.action.code, d.san, state_before(past, d)) for d in game.history]
            found.append((history, game.digest(), game.tags, game.recorded_moves, game.outcome))
    except rb.FileError as error:
        found.append(str(error))
    return found


def random_game(scenario, seed, settings=None):
    game = rb.load(scenario, seed, {"players.black": "human", **(settings or {})}).copy()
    while not game.outcome and game.turn < 70:
        game.step(game.suggest("random"))
    return game


@pytest.mark.parametrize(
    ("scenario", "settings"),
    [
        ("chess", {}),
        ("chess", {"board.fen": CROWDED}),
        *((f"variants/{name}", {}) for name in ("chess960", "capablanca", "atomic", "crazyhouse", "three-check")),
    ],
)
def test_the_history_is_that_of_the_game_as_it_was_played(tmp_path, monkeypatch, scenario, settings):
    games, path = [random_game(scenario, seed, settings) for seed in range(2)], tmp_path / "games.pgn"
    path.write_text("\n\n".join(game.pgn() for game in games), "utf-8")
    in_bulk = read(path)
    assert [[step[3] for step in found[0]] for found in in_bulk] == [[d.san for d in game.history] for game in games]
    monkeypatch.setattr(MoveReader, "play", lambda *arguments: 0)
    assert read(path) == in_bulk


def test_every_spelling_means_what_it_does_to_a_single_step(tmp_path, monkeypatch):
    words = (
        "e4 ee4 xe4 2e4 e2e4 e2-e4 Pe4 Pee4 Pe5 exd4 ed4 d4 exd3 Nd2 Nbd2 N1d2 Nb1xd2 N-c3 Kg1 e1g1 e1h1 O-O 0-0 O-O-O"
    )
    words += " a8 a8Q a8=n a7a8q a8=K a8=P e4=Q Ba3 ba3 bxa3 Zf3 Nf9 j4"
    path, start = tmp_path / "move.pgn", '[FEN "4k3/P7/8/8/3p4/p3PN2/1P2P3/RN2K2R w KQ - 0 1"]\n1. '
    reader = MoveReader(rb.load("chess", 0, pgn_import._IMPORT_SETTINGS | {"board.fen": start[6:-6]}).scenario, None)
    monkeypatch.setattr(pgn_import.PgnPlayer, "_reader_for", lambda *arguments: reader)

    def read_each():
        for word in words.split():
            path.write_text(start + word, "utf-8")
            yield read(path)

    in_bulk = list(read_each())
    monkeypatch.setattr(MoveReader, "play", lambda *arguments: 0)
    assert list(read_each()) == in_bulk


def test_plain_moves_never_reach_the_slow_path_and_each_game_is_its_own(tmp_path, monkeypatch):
    path, shuffle = tmp_path / "games.pgn", "Nf3 Nf6 Ng1 Ng8 " * 70
    path.write_text(f'[White "A"]\n1. f3 e5 2. g4 Qh4# 0-1\n[White "B"]\n{shuffle}*', "utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(pgn_import, "_play_word", None)
        first, second = rb.read_pgn(path)
    assert [game.scene().stage.title[0] for game in (first, second)] == ["A", "B"]
    assert (first.outcome.reason, len(second.history)) == ("checkmate", 280)
    first.undo()
    first.play("d5")
    first.save(tmp_path / "save.json")
    restored = rb.restore(tmp_path / "save.json")
    assert ([d.san for d in restored.history], restored.settings["title"][0]) == (["f3", "e5", "g4", "d5"], "A")
    assert second.fen().startswith("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w")


def test_runs_of_plain_moves_are_parsed_as_their_tokens_are(tmp_path, monkeypatch):
    words = "1. 2. 12... 3 e4 Nf3+ exd5# O-O O-O-O -O - e8=Q e8 Q N e.p. ! 1-0 * {x} {Nf3} (d4) $1 ; 0-0 Bb5"
    chance, path = random.Random(1), tmp_path / "games.pgn"

    def parse():
        try:
            return list(pgn_parser.read_games(path))
        except rb.FileError as error:
            return str(error)

    for _ in range(200):
        text = "".join(
            chance.choice(words.split()) + chance.choice([" ", " ", " ", "\n", "\n\n", ""]) for _ in range(12)
        )
        path.write_text(f'[Result "1-0"]\n{text}', "utf-8")
        in_runs = parse()
        with monkeypatch.context() as patch:
            patch.setattr(pgn_parser, "PLAIN_MOVES", re.compile("(?!)"))
            assert parse() == in_runs, text

"""Reading a PGN file with each game's history, against python-chess reading the same file."""

import random

import chess.pgn
import pytest

import rogueboard as rb
from benchmarks.conftest import digest_of, timed

GAMES, PLIES = 500, 70  # A game between people lasts about that long.


def write_games(path, count, with_clocks):
    """Write games between rated bots, with the tags that a chess site gives them and with other players in each."""
    chance, scenario = random.Random(1), rb.load("chess", settings={"players.black": "human"}).scenario
    with path.open("w", encoding="utf-8") as file:
        for index in range(count):
            game, record = rb.Game(scenario, 1, index).copy(), chess.pgn.Game()
            node, length = record, chance.randrange(20, 2 * PLIES - 20)
            while not game.outcome and game.turn < length:
                game.step(action := game.suggest("elo-1200"))
                node = node.add_variation(chess.Move.from_uci(str(action)))
                node.set_clock(chance.randrange(600) if with_clocks else None)
            record.headers.update(White=f"white{index}", Black=f"black{index}", Result=chance.choice(["1-0", "0-1"]))
            record.headers.update(WhiteElo="1200", BlackElo="1200", TimeControl="600+0", Termination="Normal")
            print(record, end="\n\n", file=file)


@pytest.mark.parametrize("with_clocks", [False, True], ids=["plain", "clocks"])
def test_read_pgn(race, compare, benchmark, tmp_path, with_clocks):
    """Each side lists every move. Ours also has each move's SAN and the state before it, which python-chess lacks."""
    count, path, read = 5 if benchmark.disabled else GAMES, tmp_path / "games.pgn", {}
    write_games(path, count, with_clocks)

    def read_ours():
        read["ours"] = [[(str(d.action), d.san, len(d.before)) for d in game.history] for game in rb.read_pgn(path)]

    def read_theirs():
        with path.open(encoding="utf-8") as file:
            games = iter(lambda: chess.pgn.read_game(file), None)
            read["theirs"] = [[move.uci() for move in game.mainline_moves()] for game in games]

    rounds = race(read_ours, timed(read_theirs), 7)
    assert [[move for move, *_ in game] for game in read["ours"]] == read["theirs"]
    ours, theirs = ([count / each for each in seconds] for seconds in zip(*rounds, strict=True))
    what = f"read_pgn{', with a clock comment on each move' if with_clocks else ''} ÷ python-chess"
    compare(what, ours, theirs, "games", digest_of(read["theirs"]), at_least=1)

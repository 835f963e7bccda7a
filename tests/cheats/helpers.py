"""Short ways to set up a boss fight and to read it.

Both seats are human, either side may pass with "--", and nothing is drawn unless a test asks for `DRAWS`, so a test
need play only the moves that matter to it.
"""

import chess

import rogueboard as rb
from tests.enemies.helpers import events_of_kind

START = chess.STARTING_FEN
DRAWS = {"draws": "automatic"}
NO_MATES = {"cheats_can_mate": False}
NOW = {"first": 1, "every": 100}  # After the boss's first move, and not again
SHAKE_NOW = {"counts": "turns", "every": 1}


def fen(position, side="w", rights="-", clock=0):
    """From pieces such as "Ke1 ke8", with White's in capitals."""
    board = chess.BaseBoard(None)
    for piece in position.split():
        board.set_piece_at(chess.parse_square(piece[1:]), chess.Piece.from_symbol(piece[0]))
    return f"{board.board_fen()} {side} {rights} - {clock} 1"


def fight(position=None, side="w", rights="-", *, against="chess", seed=1, max_turns=None, **tables):
    """Each keyword is a table of settings: `boss`, `chess`, `bots`, or a cheat, which is thereby switched on."""
    settings = {"players.black": "human", "chess.null_moves": True, "chess.draws": "unclaimed"}
    if position:
        settings["board.fen"] = position if "/" in position else fen(position, side, rights)
    if max_turns:
        settings["max_turns"] = max_turns
    for name, table in tables.items():
        if name not in ("boss", "chess", "bots"):
            name, table = f"cheats.{name.replace('_', '-')}", {"enabled": True} | table
        settings |= {f"{name}.{key}": value for key, value in table.items()}
    return rb.load(against, seed=seed, settings=settings)


def play(game, moves):
    """All the events of all the moves."""
    return [event for move in moves.split() for event in game.play(move)]


def reseeded(game, seeds=40):
    """The same fight from its start, under each of so many seeds."""
    return (rb.Game(game.scenario, seed) for seed in range(seeds))


def play_each_seed(game, moves, seeds=40):
    """The game and its events after the moves, under each of so many seeds."""
    return [(twin, play(twin, moves)) for twin in reseeded(game, seeds)]


def play_until_seed(game, moves, wanted):
    """The fight after the moves, under the first seed that has the wanted luck."""
    for twin in reseeded(game, 400):
        play(twin, moves)
        if wanted(twin):
            return twin
    raise AssertionError("no seed has that luck")


def idle(game):
    """Pass. A horse cannot, so it makes the jump that takes nothing and stays farthest from White."""
    if not game.scene().status.jumping:
        return game.play("--")
    return game.play(min(game.legal_actions(), key=lambda jump: (bool(game.at(jump.target)), -int(jump.target[1]))))


def timeline(game, turns):
    """Idle to the end of that turn of the boss, in a game that White began. Each event comes with the boss's turn."""
    found = []
    while game.turn < 2 * turns or game.scene().status.jumping:
        events = idle(game)
        found += [((game.turn + 1) // 2, event) for event in events]
    return found


def turns_with(history, cause, kind="cheat"):
    """The boss's turns in a timeline that had such an event."""
    return [turn for turn, event in history if (event.kind, event.cause) == (kind, cause)]


def fired(events):
    return [event.cause for event in events_of_kind("cheat", events)]


def fizzled(events):
    return [event.cause for event in events_of_kind("fizzle", events)]


def _written(kind, side, tile):
    letter = chess.piece_symbol(chess.PIECE_NAMES.index(kind))
    return (letter.upper() if side == "white" else letter) + tile


def pieces_lost_to(events, cause):
    """The pieces that left the board for that cause."""
    return {_written(e.name, e.side, e.source) for e in events_of_kind("capture", events) if e.cause == cause}


def pieces(game):
    return {_written(unit.kind, unit.side, unit.tile) for unit in game.units()}


def parse_pieces(position):
    return set(position.split())


def marked(game, mark):
    return {unit.tile for unit in game.units() if mark in unit.marks}


def moves(game, tile=None):
    return {str(action) for action in game.legal_actions(tile)}


def movers(game):
    return {action.source for action in game.legal_actions()}


def rights(game):
    return game.fen().split()[2]


def countdown(game, cheat):
    (found,) = (entry for entry in game.scene().status.countdowns if entry.cheat == cheat)
    return found.turns


def result(game):
    return game.outcome and (game.outcome.winner, game.outcome.reason)

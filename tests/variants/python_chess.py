"""Plays random games of a variant beside python-chess, and compares the two after every move."""

import os
import random
from collections import Counter

import chess

import rogueboard

GAMES = int(os.environ.get("ROGUEBOARD_VARIANT_GAMES", "2"))
WINNERS = {chess.WHITE: "white", chess.BLACK: "black", None: None}


def is_drawn_by_claim(board):
    """Return whether the position is a draw that python-chess waits to have claimed, and Rogueboard declares."""
    return board.is_fifty_moves() or board.is_repetition(3)


def pick_move(board, moves, rng):
    """Return a random move. Castling is favoured, and rooks and kings wait for it, or it would seldom be seen."""
    weights = [
        30 if board.is_castling(move) else 0.2 if board.castling_rights and loses_a_right(board, move) else 1
        for move in moves
    ]
    return rng.choices(moves, weights)[0]


def loses_a_right(board, move):
    return bool(chess.BB_SQUARES[move.from_square] & (board.castling_rights | board.kings))


def compare_game(game, board, rng, is_drawn=is_drawn_by_claim):
    """Play one random game on both, and count its castlings, promotions and ending."""
    seen = Counter()
    while not (board.is_game_over() or is_drawn(board)):
        assert game.fen() == board.fen()
        assert game.outcome is None, board.fen()
        moves = sorted(board.legal_moves, key=str)
        assert sorted(map(str, game.legal_actions())) == [board.uci(move) for move in moves], board.fen()
        move = pick_move(board, moves, rng)
        san = board.san(move)
        seen.update(moves=1, castlings=board.is_castling(move), promotions=bool(move.promotion))
        game.step(game.read_action(san, strict=True))
        assert (str(game.history[-1].action), game.history[-1].san) == (board.uci(move), san), board.fen()
        board.push(move)
    assert game.fen() == board.fen()
    assert game.outcome, board.fen()
    assert game.outcome.winner == WINNERS[board.outcome().winner if board.outcome() else None], board.fen()
    seen[game.outcome.reason] += 1
    return seen


def compare_random_games(scenario, make_board, games=GAMES, seed=0, is_drawn=is_drawn_by_claim):
    """Compare so many games of the scenario. `make_board` takes the first FEN, and returns python-chess's board."""
    seen, first = Counter(), rogueboard.load(scenario, seed=seed, settings={"players.black": "human"})
    for index in range(games):
        game = rogueboard.Game(first.scenario, seed, index).copy()  # A copy steps without esper, which is quicker.
        seen += compare_game(game, make_board(game.fen()), random.Random(f"{seed} {index}"), is_drawn)
    return seen

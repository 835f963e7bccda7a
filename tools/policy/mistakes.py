"""Compares how often people and the rated bots make mistakes in the same positions, as Stockfish judges them."""

import chess
import chess.engine
import numpy as np

from tools.policy.games import BANDS, OPENING_PLIES, HumanGame, in_band
from tools.policy.positions import Replayer

DEPTH = 8
MAX_SCORE = 1000  # Scores are clamped to this.
MAX_LEAD = 500  # A position counts only if it is this near to equal.
MISTAKE = 200  # The centipawns that a mistake loses, at least


def _score(engine: chess.engine.SimpleEngine, board: chess.Board) -> int:
    """Return the clamped score for the side to move."""
    if board.is_checkmate():
        return -MAX_SCORE
    if board.is_stalemate():
        return 0
    found = engine.analyse(board, chess.engine.Limit(depth=DEPTH), info=chess.engine.INFO_SCORE)["score"]
    return max(-MAX_SCORE, min(MAX_SCORE, found.relative.score(mate_score=100 * MAX_SCORE)))


def _judge(
    engine: chess.engine.SimpleEngine, replayer: Replayer, game: HumanGame, ply: int, random: np.random.Generator
) -> list[bool] | None:
    """Return whether the person's move and one drawn by the bot are mistakes, or None if the position is too uneven."""
    board = chess.Board()
    for move in game.moves[:ply]:
        board.push_uci(move)
    board = board.copy(stack=False)
    if board.legal_moves.count() == 1 or abs(before := _score(engine, board)) > MAX_LEAD:
        return None
    rating = next(rating for reached, rating, _ in replayer.walk(game) if reached == ply)
    chances = replayer.chances(rating)
    moves = game.moves[ply], replayer.move_name(random.choice(len(chances), p=chances))
    losses = {}
    for move in dict.fromkeys(moves):
        board.push_uci(move)
        losses[move] = before + _score(engine, board)
        board.pop()
    return [losses[move] >= MISTAKE for move in moves]


def mistake_table(games: list[HumanGame], stockfish: str, positions: int) -> list[str]:
    """Return each band's rates of mistakes, over up to that many positions, with 95% intervals."""
    replayer, random = Replayer(), np.random.default_rng(0)
    lines = ["| Rating | Positions | People's mistakes | The bots' |", "|---" * 4 + "|"]
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
        for band in BANDS:
            pool = [
                (game, ply)
                for game in games
                for ply in range(OPENING_PLIES, len(game.moves))
                if in_band(game.ratings[ply % 2], band)
            ]
            verdicts = []
            for index in random.permutation(len(pool)):
                if verdict := _judge(engine, replayer, *pool[index], random):
                    verdicts.append(verdict)
                if len(verdicts) == positions:
                    break
            rates = np.mean(verdicts, axis=0)
            cells = [f"{rate:.1%} ± {196 * np.sqrt(rate * (1 - rate) / len(verdicts)):.1f}" for rate in rates]
            lines.append(f"| {band} | {len(verdicts):,} | {' | '.join(cells)} |")
    return lines

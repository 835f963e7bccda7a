"""Plays whole games of chess between rated bots that are 400 points apart."""

import numpy as np

from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING, rated_name
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.components import NO_WINNER, SIDES

GAP = 400


def match_scores(stronger: int, weaker: int, games: int, seed: int = 0) -> list[float]:
    """Return the stronger bot's score in each game. It has each colour in half of them."""
    scenario, scores = BoardScenario.load("chess"), []
    for side in range(2):
        seats = {SIDES[side]: rated_name(stronger), SIDES[1 - side]: rated_name(weaker)}
        world = scenario.seated_world(seats, {GameResult: games // 2, StopFlag: 1})
        play_games(world, seed, side * games, games // 2)
        winners = world.columns[GameResult]["winner"]
        scores += ((winners == side) + (winners == NO_WINNER) / 2).tolist()
    return scores


def match_table(games: int) -> list[str]:
    """Return the stronger bot's score in each match, with a 95% interval."""
    lines = ["| Match | Score |", "|---" * 2 + "|"]
    for weaker in range(MIN_RATING, MAX_RATING - GAP + 1, 200):
        scores = match_scores(weaker + GAP, weaker, games)
        error = 196 * np.std(scores) / np.sqrt(len(scores))
        lines.append(f"| {weaker + GAP} against {weaker} | {np.mean(scores):.1%} ± {error:.1f} |")
    return lines

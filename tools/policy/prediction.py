"""Measures how well the rated bots predict people's moves."""

import numpy as np

from tools.policy.games import BANDS, OPENING_PLIES, HumanGame, in_band
from tools.policy.positions import Replayer


def prediction_table(games: list[HumanGame]) -> list[str]:
    """Return, by band of rating, how often the bot's likeliest move is the person's, and its log loss."""
    replayer, rows = Replayer(), []
    for game in games:
        for ply, rating, played in replayer.walk(game):
            if ply >= OPENING_PLIES and len(chances := replayer.chances(rating)) > 1:
                guess = chances.argmax() == played
                rows.append((game.ratings[ply % 2], guess, -np.log(chances[played]), np.log(len(chances))))
    table = np.array(rows)
    parts = {str(band): table[[in_band(rating, band) for rating in table[:, 0]]] for band in BANDS} | {"All": table}
    lines = [
        "| Rating | Positions | Likeliest move is the person's | Log loss | Log loss of any legal move |",
        "|---" * 5 + "|",
    ]
    for name, part in parts.items():
        if not len(part):
            continue
        _, right, loss, uniform = part.mean(axis=0)
        lines.append(f"| {name} | {len(part):,} | {right:.1%} | {loss:.2f} | {uniform:.2f} |")
    return lines

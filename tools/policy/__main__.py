"""The commands that fit the policy network and measure the rated bots. GAMES is a table of people's games."""

from pathlib import Path
from typing import get_args

import numpy as np
import typer

from rogueboard.systems.ai.rated import network
from tools.policy import habits, trainer
from tools.policy.dataset import make_examples
from tools.policy.games import Part, read_games
from tools.policy.matches import match_table
from tools.policy.mistakes import mistake_table
from tools.policy.prediction import prediction_table

app = typer.Typer(add_completion=False, help=__doc__)


@app.command()
def fit(games: Path, epochs: int = 3) -> None:
    """Fit the network to the training games, from nothing, and rewrite it."""
    training, validation = (make_examples(read_games(games, part)) for part in ("training", "validation"))
    weights = trainer.quantize(trainer.fit(training, validation, epochs, print))
    np.save(Path(network.__file__).with_name(network.WEIGHTS_FILE), weights)


@app.command()
def predictions(games: Path) -> None:
    """Print how well the bots predict the moves of the test games."""
    print(*prediction_table(read_games(games, "test")), sep="\n")


@app.command()
def mistakes(games: Path, stockfish: str = "stockfish", positions: int = 4000) -> None:
    """Print how often people and the bots make mistakes in positions of the test games."""
    print(*mistake_table(read_games(games, "test"), stockfish, positions), sep="\n")


@app.command()
def overlooking(games: Path) -> None:
    """Print how often people overlook a threat in the training games, for `overlook` in strength.toml."""
    print(*habits.overlook_table(read_games(games, "training")), sep="\n")


@app.command()
def finishing(games: Path) -> None:
    """Print how well people and the bots mate a lone king. Few games come to that, so it uses them all."""
    print(*habits.finishing_table([game for part in get_args(Part) for game in read_games(games, part)]), sep="\n")


@app.command()
def matches(games: int = 400) -> None:
    """Print the scores of matches between bots that are 400 points apart."""
    print(*match_table(games), sep="\n")


if __name__ == "__main__":
    app()

"""The commands that generate training games and fit the network."""

import secrets
from pathlib import Path

import numpy as np
import typer

from rogueboard.systems.chess.evaluation import nnue
from tools.training import self_play, trainer
from tools.training.dataset import training_examples

app = typer.Typer(add_completion=False)


@app.command()
def play(folder: Path, minutes: int = 60, nodes: int = 16) -> None:
    """Add a file of games to the folder each minute."""
    folder.mkdir(parents=True, exist_ok=True)
    for _ in range(minutes):
        seed = secrets.randbits(60)
        samples, bitboards = self_play.play(seed, nodes, 60)
        np.savez(folder / f"{seed}.npz", samples=samples, troops=bitboards)


@app.command()
def fit(folder: Path, epochs: int = 3) -> None:
    """Train the network further on every game in the folder, and rewrite it."""
    paths = sorted(folder.glob("*.npz"), key=lambda path: path.stat().st_mtime)
    examples = np.concatenate([training_examples(np.load(path)) for path in paths])
    file = Path(nnue.__file__).with_name(nnue.WEIGHTS_FILE)
    np.save(file, trainer.fit(np.load(file), examples, epochs, print))


if __name__ == "__main__":
    app()

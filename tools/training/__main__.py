import secrets
from pathlib import Path

import numpy as np
import typer

from rogueboard.systems.chess import network
from tools.training import fitting, games

SHIPPED = Path(network.__file__).with_name(network.FILE)

app = typer.Typer(add_completion=False)


@app.command()
def play(folder: Path, minutes: int = 60, nodes: int = 350) -> None:
    """Add a file of games to the folder each minute."""
    folder.mkdir(parents=True, exist_ok=True)
    for _ in range(minutes):
        seed = secrets.randbits(60)
        samples, troops = games.play(seed, nodes, 60)
        np.savez(folder / f"{seed}.npz", samples=samples, troops=troops)


@app.command()
def fit(folder: Path, epochs: int = 6, out: Path = SHIPPED) -> None:
    """Train a new network on every game in the folder."""
    files = [np.load(path) for path in sorted(folder.glob("*.npz"), key=lambda path: path.stat().st_mtime)]
    lessons = fitting.prepare(*(np.concatenate([file[name] for file in files]) for name in ("samples", "troops")))
    np.save(out, fitting.fit(lessons, epochs, print))


app()

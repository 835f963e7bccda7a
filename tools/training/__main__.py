import secrets
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray

from rogueboard.systems.chess import network, terms, weights
from tools.training import fitting, games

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
def fit(folder: Path, epochs: int = 6) -> None:
    """Train on every game in the folder, and rewrite the network and the weights."""
    files = [np.load(path) for path in sorted(folder.glob("*.npz"), key=lambda path: path.stat().st_mtime)]
    lessons = fitting.prepare(*(np.concatenate([file[name] for file in files]) for name in ("samples", "troops")))
    write(*fitting.fit(lessons, epochs, print))


def write(rows: NDArray[np.int16], numbers: NDArray[np.int64]) -> None:
    np.save(Path(network.__file__).with_name(network.FILE), rows)
    lines = [f'"""{weights.__doc__}"""', "", "NUMBERS = {"]
    for name, start in terms.STARTS.items():
        stages = [" ".join(map(str, stage)) for stage in numbers[start : start + terms.SIZES[name]].T]
        texts = ["\n".join(f'"{part}"' for part in textwrap.wrap(text, 100, drop_whitespace=False)) for text in stages]
        lines.append(f'"{name}": ({", ".join(texts)}),')
    Path(weights.__file__).write_text("\n".join([*lines, "}\n"]), encoding="utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", weights.__file__], check=True)


if __name__ == "__main__":
    app()

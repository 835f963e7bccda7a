"""Draws the tutorial's pictures from the level on its page: `python -m tools.tutorial_pictures`. It needs Chromium."""

import contextlib
import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

import rogueboard as rb

DOCS = Path(__file__).parent.parent / "docs"
WIDTH = 400


def shrink(source: Path, name: str, width: int) -> None:
    """Save a small copy of a picture in docs/."""
    picture = Image.open(source).convert("RGB")
    picture.thumbnail((width, 2 * width), Image.Resampling.LANCZOS)
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(DOCS / name, optimize=True)


def draw(game: rb.Game, name: str, scratch: Path) -> None:
    """Save a picture of a game's position."""
    images = rb.ImageRenderer()
    images.show(game.scene(), [])
    images.save(scratch / name)
    shrink(scratch / name, name, WIDTH)


def photograph(report: Path, name: str, height: int) -> None:
    """Save a picture of the top of a report, as Chromium shows it."""
    picture = report.with_name(name)
    options = "--headless", "--no-sandbox", "--hide-scrollbars", f"--window-size=900,{height}"
    subprocess.run(["chromium", *options, f"--screenshot={picture}", report.as_uri()], check=True, capture_output=True)
    shrink(picture, name, 720)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        scratch = Path(folder)
        level = Path("gate.toml")  # The report shows this path.
        level.write_text(re.findall("```toml\n(.*?)```", (DOCS / "tutorial.md").read_text("utf-8"), re.S)[0], "utf-8")
        game = rb.load(level, seed=1)
        draw(game, "tutorial-start.png", scratch)
        while not game.highlighted():
            game.play(game.suggest())
        draw(game, "tutorial-warning.png", scratch)
        rb.sweep(level, {"enemy.ogre.hp": "2..8"}, games=1000, seed=1, out=scratch / "sweep")
        photograph(scratch / "sweep" / "report.html", "tutorial-sweep.png", 730)


if __name__ == "__main__":
    main()

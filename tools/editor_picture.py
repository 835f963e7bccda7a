"""Photographs the editor at work: `python -m tools.editor_picture docs/editor.png`. It needs a display."""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from rogueboard.editor import start_analyst
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import open_window
from rogueboard.scenarios.editing.live import EASIER
from rogueboard.scenarios.editing.painting import Brush, Tool

SIZE = 1600, 900

_LEVEL = '''\
extends = "enemies/bestiary"
title = "The ford"
theme = "overworld"
spawn = [
    { enemy = "grunt", count = 3, zone = "e7:h8" },
    { enemy = "archer", tile = "b7" },
    { enemy = "archer", tile = "f6" },
    { enemy = "hound", count = 2, ranks = [8], turn = 4 },
]

[board]
layout = """
. . . . . . . .
. . . . . . . .
. # . . . . # .
~ ~ . . ~ . . ~
. . . . . . . .
. . O . . . . .
. . . P P . . .
. R . . K . N .
"""

[goal]
protect = ["b1"]
'''


def photograph(file: Path) -> Image.Image:
    """Paint an ogre into the level, ask how to make it easier, and return the window once it has the answers."""
    window = open_window()
    import pyglet

    from rogueboard.renderers.window.app import App

    window.set_size(*SIZE)
    app = App(window, LaunchRequest(edit=str(file), start_analyst=start_analyst))

    def wait_for(condition: Callable[[], object]) -> None:
        while not condition():
            time.sleep(0.2)
            window.dispatch_events()
            app.tick(0.2)

    wait_for(lambda: hasattr(app.screen, "model"))
    model = app.screen.model
    wait_for(lambda: model.figures.settled)
    before = model.figures
    model.choose(Brush(Tool.ENEMY, "ogre"))
    model.draw_on_board(lambda draft: draft.paint(model.brush, [(2, 5)]))
    wait_for(lambda: model.figures is not before and model.figures.settled and model.figures.findings is not None)
    model.analyst.suggest(EASIER)
    wait_for(lambda: model.suggestions and model.suggestions.done)
    app.on_draw()
    shot = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data()
    picture = Image.frombytes("RGBA", (shot.width, shot.height), shot.get_bytes("RGBA", -4 * shot.width))
    app.close()
    return picture.convert("RGB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("png", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROGUEBOARD_HOME"] = home  # So that nothing is left among the player's own files
        (file := Path(home, "ford.toml")).write_text(_LEVEL, "utf-8")
        photograph(file).save(arguments.png, optimize=True)


if __name__ == "__main__":
    main()

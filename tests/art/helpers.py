"""Small scenarios with pictures of one colour, which a test can then look for."""

import numpy as np
from PIL import Image

import rogueboard as rb
from rogueboard.renderers.export.images import render_scene

MAGENTA, LIME = (255, 0, 255), (0, 255, 0)
LEVEL = 'extends = "enemies/level-1"\n'


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def png(path, colour=MAGENTA, size=(40, 40)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, colour).save(path, "png")
    return path


def svg(body, attributes='viewBox="0 0 10 10"'):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {namespaces} {attributes}>{body}</svg>"


def level_with_look(folder, look):
    return write(folder / "level.toml", f"{LEVEL}[enemy.grunt]\nlook = '{look}'\n")


def pixels_of(image, colour=MAGENTA):
    """How many pixels are about that colour."""
    return int((abs(np.asarray(image.convert("RGB"), int) - colour).max(axis=2) < 24).sum())


def drawn(scenario, settings=None):
    return render_scene(rb.load(scenario, seed=1, settings=settings).scene())

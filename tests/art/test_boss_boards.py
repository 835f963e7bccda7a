"""The bosses' own boards: that they can be read, and that they show wherever the boss does."""

from typing import get_args

import numpy as np
import pytest
from PIL import Image

import rogueboard as rb
from rogueboard.renderers import assets, palette
from rogueboard.renderers.export import images
from rogueboard.renderers.window.board.cutscenes import routines
from rogueboard.renderers.window.sound import SOUNDS
from rogueboard.systems.board.settings import BossTheme, MapTheme
from rogueboard.systems.cheats.settings import Defeat, Entrance

# Each takes linear RGB to what is seen (Viénot, Brettel and Mollon's projections).
VISIONS = {
    "usual": np.eye(3),
    "protanopia": [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
    "deuteranopia": [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
}


def least_contrast(theme, overlay, vision):
    """The least difference, over the theme's tiles, that the overlay makes to the pixels that it covers."""

    def seen(image):
        linear = (np.asarray(image)[np.asarray(overlay)[..., 3] > 0, :3] / 255) ** 2.2
        return np.clip(linear @ np.transpose(vision), 0, 1) ** (1 / 2.2)

    names = [assets.themed(f"tile-{shade}-{variant}", theme) for shade in ("light", "dark") for variant in (1, 2, 3)]
    tiles = [assets.render_sprite(name, 32, 32) for name in names]
    return min(np.linalg.norm(seen(Image.alpha_composite(tile, overlay)) - seen(tile), axis=1).mean() for tile in tiles)


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("thing", ["pawn", "black-pawn", "warning", "shield", "RED", "GOLD", "AMBER", "PURPLE"])
def test_pieces_and_marks_show_as_well_on_a_bosss_board_as_on_the_worlds(thing, vision):
    if thing.isupper():
        overlay = Image.new("RGBA", (32, 32), (*getattr(palette, thing), 97))
    else:
        overlay = assets.render_sprite(thing, 32, 32)
    usual = min(least_contrast(theme, overlay, VISIONS[vision]) for theme in ("castle", *get_args(MapTheme)))
    for theme in get_args(BossTheme):
        assert least_contrast(theme, overlay, VISIONS[vision]) >= 0.95 * usual, theme


def test_an_exported_picture_shows_the_board_and_frame_of_the_kings_phase():
    def tile_and_frame(game):
        picture = images.render_scene(game.scene())
        return picture.getpixel((70, 400)), picture.getpixel((28, 400))

    game = rb.load("bosses/king", 1, {"board.fen": "4k3/p7/8/8/8/8/8/R3K3 w - - 0 1"})
    looks = [tile_and_frame(rb.load("chess")), tile_and_frame(game)]
    game.step("a1a7")
    looks.append(tile_and_frame(game))
    assert [len(set(part)) for part in zip(*looks, strict=True)] == [3, 3]


def test_every_entrance_and_defeat_can_be_played():
    assert (set(routines.ENTRANCES), set(routines.DEFEATS)) == (set(get_args(Entrance)), set(get_args(Defeat)))
    for name, routine in routines.ENTRANCES.items():
        assert {routine.sound, f"fanfare-{name}"} <= SOUNDS.keys()
        assert (routine.motion(0, 1).alpha, routine.motion(1, 1)) == (0, pytest.approx((0, 0, 0, 1)))
    for routine in routines.DEFEATS.values():
        assert routine.sound in SOUNDS
        assert (routine.motion(0, 1), routine.motion(1, 1).alpha) == (pytest.approx((0, 0, 0, 1)), 0)

"""The pictures of the world that a duel is fought in. Nothing here needs OpenGL, so exported images share them.

From back to front there are the far view, some props, a fence, the floor and the two walls.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageChops

from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.arena.view import Staging
from rogueboard.scenarios.view import BoardInfo

Size = tuple[int, int]

FLOOR_BEHIND, FLOOR_DEPTH = 30, 128  # Points from the floor's back edge to the fighters' feet, and to its front edge
PROP_PARALLAX, FENCE_PARALLAX = 0.5, 0.85  # How much of the camera's movement each layer shows

_TILE, _TILE_PIXELS = 96, 64  # A tile's width under the fighters in arena pixels, and in the picture that is sampled
_BACK_SCALE, _FRONT_SCALE, _RANKS = 0.8, 1.77, 4  # The floor's perspective
_BORROWED_WALLS = {"captains-cabin": "pirate-seas", "throne-room": "kings-court", "ruined-throne": "kings-court"}
_DIM_LIGHT = 128, 128, 160
_FENCE_WIDTH, _FENCE_HEIGHT, _PROP_GAP = 343, 50, 700  # Kept small, since software OpenGL pays for every pixel
_HALL_SIZE, _HALL_FLOOR, _HALL_SCALE = (
    (1800, 1000),
    760,
    1.225,
)  # A hall's drawing, its floor line, and its units a pixel
_BACKDROP_SIZE, _BACKDROP_FLOOR = (1300, 1000), 780


class World(NamedTuple):
    """A board's theme and the items of its scenery, or else the name of a Souls `hall`'s drawing.

    A board's world `is_dim` in a fight with a boss, so that the boss's telegraphs stand out as they do in its hall.
    """

    theme: str = "castle"
    scenery: tuple[tuple[str, str], ...] = ()
    hall: str = ""
    is_dim: bool = False

    @classmethod
    def of(cls, staging: Staging, hall: str = "") -> "World":
        """Return the world that the staging names. If it names none, that is the hall, or else the castle."""
        if not staging.theme:
            return cls(hall=hall)
        return cls(staging.theme, tuple(staging.scenery.items()), is_dim=bool(hall))

    @property
    def light(self) -> palette.Colour:
        """The colour that its pictures are multiplied by."""
        return _DIM_LIGHT if self.is_dim else palette.WHITE

    def own(self, part: str) -> str | None:
        """Return the sprite of the scenario's own picture for a part of the scenery, if it has one."""
        return assets.own_sprite(dict(self.scenery).get(part, ""), "cover")

    def layer(self, name: str) -> str | None:
        """Return the sprite of the theme's "far", "prop" or "fence", or None if a backdrop is all that it has."""
        if self.hall or self.own("backdrop"):
            return None
        drawing = assets.themed(f"arena-{name}", self.theme)
        is_at_castle = assets.themed("backdrop", self.theme) == "backdrop"
        return drawing if is_at_castle or drawing != f"arena-{name}" else None


def far_image(world: World, size: Size, horizon: int) -> Image.Image:
    """Return the far view, which ends so many pixels down. It darkens towards the top, where the HUD is."""
    width, image = size[0], Image.new("RGBA", size, palette.NIGHT)
    if own := world.own("backdrop"):
        view = Image.blend(board_art.on_night(assets.render_sprite(own, width, horizon)), _night((width, horizon)), 0.2)
    elif world.hall:
        view = _upper_part(world.hall, _HALL_SIZE, _HALL_FLOOR, (width, horizon), 1400)
    elif far := world.layer("far"):
        view = _upper_part(far, (1600, 700), 700, (width, horizon), 1400)
    else:
        backdrop = assets.themed("backdrop", world.theme)
        view = _upper_part(backdrop, _BACKDROP_SIZE, _BACKDROP_FLOOR, (width, horizon), 1300)
    image.paste(_lit(view, world))
    if not world.hall:
        shade = _gradient((width, max(1, 2 * horizon // 5)), 200, 0)
        image.paste(palette.NIGHT, (0, 0), shade)
    return image


def _upper_part(name: str, drawn: Size, bottom: int, size: Size, across: int) -> Image.Image:
    """Return the middle of a drawing down to the line `bottom`, at that size. It is `across` units wide, or less."""
    scale = max(size[0] / across, size[1] / bottom)
    whole = assets.render_sprite(name, math.ceil(drawn[0] * scale), math.ceil(drawn[1] * scale))
    left, low = (whole.width - size[0]) // 2, math.floor(bottom * scale)
    return board_art.on_night(whole.crop((left, low - size[1], left + size[0], low)))


def floor_image(world: World, size: Size, span: float) -> Image.Image:
    """Return `span` arena pixels of floor in perspective. It is the board's own tiles, fading to dark at the front."""
    if world.hall:
        middle = _HALL_SIZE[0] / 2
        hall, half = assets.render_sprite(world.hall, *_HALL_SIZE), min(middle, span * _HALL_SCALE / 2)
        box = middle - half, _HALL_FLOOR, middle + half, _HALL_FLOOR + FLOOR_DEPTH
        floor = board_art.on_night(hall.resize(size, Image.Resampling.BILINEAR, box))
    else:
        light = far_image(world, (64, 32), 32).crop((0, 16, 64, 32)).resize((1, 1), Image.Resampling.BOX)
        floor = Image.blend(_lit(_tiles_in_perspective(world, size, span), world), light.resize(size), 0.24)
        floor.paste(palette.NIGHT, (0, 0), _gradient((size[0], max(1, size[1] // 6)), 130, 0))
    fade = _gradient(size, 0, 255).point(lambda level: round(255 * min(1, 0.08 + 0.95 * (level / 255) ** 1.9)))
    return Image.composite(_night(size), floor, fade)


def _tiles_in_perspective(world: World, size: Size, span: float) -> Image.Image:
    """Return the board's tiles as a floor whose lines meet over the arena's middle."""
    board = BoardInfo("", "", "", 1, 1, None, (), {}, theme=world.theme, scenery=dict(world.scenery))
    block = board_art.floor_image(board, _TILE_PIXELS)
    blocks = 2 * math.ceil(span / _BACK_SCALE / _TILE / board_art.FLOOR_BLOCK / 2)
    flat = Image.new("RGBA", (blocks * block.width, _RANKS * _TILE_PIXELS))
    for column in range(blocks):
        flat.paste(block, (column * block.width, 0))
    width, height = size[0], 2 * size[1]  # The far ranks are squeezed, so they are sampled finely and averaged.
    growth, middle = (_FRONT_SCALE / _BACK_SCALE - 1) / height, flat.width / 2
    across = span / width / _TILE / _BACK_SCALE * _TILE_PIXELS
    down = flat.height * (1 + growth * height) / height
    matrix = across, middle * growth, middle - across * width / 2, 0, down, 0, 0, growth
    floor = flat.transform((width, height), Image.Transform.PERSPECTIVE, matrix, Image.Resampling.BILINEAR)
    return floor.reduce((1, 2))


def _lit(picture: Image.Image, world: World) -> Image.Image:
    """Return the picture in the world's light."""
    return ImageChops.multiply(picture, Image.new("RGBA", picture.size, world.light))


def _night(size: Size) -> Image.Image:
    """Return a picture of the window's plain colour."""
    return Image.new("RGBA", size, palette.NIGHT)


def _gradient(size: Size, top: int, bottom: int) -> Image.Image:
    """Return a mask that runs from one level at its top to another at its bottom."""
    return Image.linear_gradient("L").point(lambda level: top + (bottom - top) * level // 255).resize(size)


class Placed(NamedTuple):
    """A sprite of the scenery, at a point of its layer."""

    sprite: Sprite
    at: Point
    facing: int = 1


def props(world: World, middle: float, span: float) -> Iterator[Placed]:
    """Yield the trees, masts or columns that stand behind the fence, over `span` arena pixels about the middle."""
    if name := world.layer("prop"):
        for number, x in enumerate(_spread(middle, span, _PROP_GAP)):
            yield Placed(Sprite(name, -66, -540, 132, 540), (x, 0), (-1) ** number)


def fence(world: World, middle: float, span: float) -> Iterator[Placed]:
    """Yield the lengths of the fence along the floor's back edge. They overlap, so that no seam shows."""
    if name := world.layer("fence"):
        sprite = Sprite(name, -_FENCE_WIDTH / 2 - 1, 1 - _FENCE_HEIGHT, _FENCE_WIDTH + 2, _FENCE_HEIGHT)
        yield from (Placed(sprite, (x, 0)) for x in _spread(middle, span, _FENCE_WIDTH))


def walls(world: World, width: float) -> Iterator[Placed]:
    """Yield the arena's two walls, with each side's banner. A scenario's own wall is stacked up a plain one."""
    own, theme = world.own("wall"), _BORROWED_WALLS.get(world.theme, world.theme)
    drawing = "arena-plain-wall" if world.hall or own else assets.themed("arena-wall", theme)
    for side, x, facing in ("white", 0, 1), ("black", width, -1):
        yield Placed(Sprite(drawing, -100, -640, 110, 660).of(side), (x, 0), facing)
        if own:
            yield from (Placed(Sprite(own, -72, -70, 70, 70), (x, y), facing) for y in range(20, 600, 70))


def _spread(middle: float, span: float, gap: float) -> list[float]:
    """Return places `gap` apart that cover the span, and lie evenly to both sides of the middle."""
    count = math.ceil(span / gap / 2)
    return [middle + (number + 0.5) * gap for number in range(-count, count)]

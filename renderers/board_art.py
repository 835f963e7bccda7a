"""Draws the part of a board that never changes: its floor, walls, terrain and zones, and the backdrop around it."""

from dataclasses import replace
from itertools import pairwise, product

from PIL import Image, ImageDraw

from rogueboard.renderers.assets import (
    backdrop_image,
    own_sprite,
    render_sprite,
    scale_to_cover,
    terrain_sprite,
    themed,
)
from rogueboard.renderers.palette import INK, NIGHT, zone_colour
from rogueboard.renderers.text.raster import draw_text, text_length
from rogueboard.scenarios.view import BoardInfo, Scene

FLOOR_BLOCK = 4  # The floor repeats after so many tiles.

_FLOOR_VARIANTS = (1, 1, 2, 1, 1, 3, 1, 1, 2, 1, 1, 1, 1, 1, 3, 1)
_FRAME_SIDE, _FRAME_BAND, _FRAME_TILES = 700, 26, 8  # In a frame's drawing


def board_of(scene: Scene) -> BoardInfo:
    """Return the scene's board as it looks now. A boss's second phase may have a theme of its own."""
    board = scene.stage
    if board.boss and board.boss.second_phase.theme and scene.is_second_phase:
        return replace(board, theme=board.boss.second_phase.theme)
    return board


def has_frame(board: BoardInfo) -> bool:
    """Return whether the board's theme has a frame of its own."""
    return themed("frame", board.theme) != "frame"


def paste_frame(image: Image.Image, board: BoardInfo, box: tuple[int, int, int, int], band: int) -> None:
    """Paste the theme's frame, `band` pixels thick, inside the box. Its sides stretch, and its corners do not."""
    x, y, width, height = box
    side, corner = round(band * _FRAME_SIDE / _FRAME_BAND), min(2 * band, width // 3, height // 3)
    drawing = render_sprite(themed("frame", board.theme), side, side)
    source, across, down = (list(pairwise((0, corner, end - corner, end))) for end in (side, width, height))
    for column, row in product(range(3), repeat=2) if corner else ():
        (left, right), (top, bottom) = across[column], down[row]
        part = drawing.crop((source[column][0], source[row][0], source[column][1], source[row][1]))
        # The ornaments lie between the coordinates of a chessboard. On another size they would lie under them.
        if (column, row) == (1, 2) and board.width != _FRAME_TILES:
            part = part.crop((0, 0, 1, corner))
        elif (column, row) == (0, 1) and board.height != _FRAME_TILES:
            part = part.crop((0, 0, corner, 1))
        part = part.resize((right - left, bottom - top), Image.Resampling.BILINEAR)
        image.paste(part.convert("RGB"), (x + left, y + top), part)


def floor_sprite(board: BoardInfo, shade: str, variant: int = 1) -> str:
    """Return the sprite of a "light" or "dark" tile: the scenario's own, or else its theme's."""
    own = own_sprite(board.scenery.get(shade, ""), "cover")
    own = own or own_sprite(board.theme, "shaded" if shade == "dark" else "cover")
    return own or themed(f"tile-{shade}-{variant}", board.theme)


def wall_sprite(board: BoardInfo) -> str:
    """Return the sprite of a wall: the scenario's own, or else its theme's."""
    return own_sprite(board.scenery.get("wall", ""), "cover") or themed("wall", board.theme)


def ground_sprites(board: BoardInfo) -> dict[tuple[int, int], str]:
    """Return the sprite that lies over the floor on each tile that has one, by its file and rank."""
    sprites = dict.fromkeys(board.walls, wall_sprite(board))
    for key, terrain in board.terrain.items():
        sprites |= dict.fromkeys(terrain.tiles, terrain_sprite(key, terrain))
    return sprites


def floor_image(board: BoardInfo, tile: int) -> Image.Image:
    """Return a square block of floor tiles whose lower left one is dark, as a1 is."""
    block = Image.new("RGBA", (FLOOR_BLOCK * tile,) * 2)
    for index, variant in enumerate(_FLOOR_VARIANTS):
        row, column = divmod(index, FLOOR_BLOCK)
        shade, corner = "dark" if (row + column) % 2 else "light", (column * tile, row * tile)
        # The theme's tile shows through the clear parts of a scenario's own.
        block.paste(render_sprite(themed(f"tile-{shade}-{variant}", board.theme), tile, tile), corner)
        block.alpha_composite(render_sprite(floor_sprite(board, shade, variant), tile, tile), corner)
    return block


def board_image(board: BoardInfo, tile: int, flipped: bool = False) -> Image.Image:
    """Return a picture of the board's floor, walls and terrain."""

    def corner(x: int, y: int, size: int) -> tuple[int, int]:
        return ((board.width - x - size) * tile, y * tile) if flipped else (x * tile, (board.height - y - size) * tile)

    image, block = Image.new("RGB", (board.width * tile, board.height * tile)), floor_image(board, tile)
    for y in range(0, board.height, FLOOR_BLOCK):
        for x in range(0, board.width, FLOOR_BLOCK):
            image.paste(block, corner(x, y, FLOOR_BLOCK))
    for (x, y), name in ground_sprites(board).items():
        sprite = render_sprite(name, tile, tile)
        image.paste(sprite, corner(x, y, 1), sprite)
    return image


def draw_zones(image: Image.Image, board: BoardInfo, tile: int) -> None:
    """Tint, frame and label the mods' zones on a picture from `board_image`."""
    pen, size = ImageDraw.Draw(image, "RGBA"), max(11, tile // 6)
    for name, x, y, width, height in board.zones:
        left, top, colour = x * tile, (board.height - y - height) * tile, zone_colour(board.zone_colours.get(name))
        box, line = (left, top, left + width * tile - 1, top + height * tile - 1), max(1, tile // 24)
        pen.rectangle(box, (*colour, 77), INK, line + 1)
        pen.rectangle(box, None, colour, line)
        label = " ".join(name.split())
        if text_length(label, size, "Bold") + size < width * tile:
            draw_text(image, (left + size / 2, top + size / 3), label, INK, size, "Bold")


def board_backdrop(board: BoardInfo, width: int, height: int) -> Image.Image:
    """Return the picture around a board. Only its edges show, so ours is stretched a little before it is cropped."""
    if own := own_sprite(board.scenery.get("backdrop", ""), "cover"):
        return on_night(render_sprite(own, width, height))
    name = themed("backdrop", board.theme)
    if name == "backdrop":
        whole = backdrop_image(round(height * 16 / 9), height)
    else:
        whole = render_sprite(name, round(height * min(max(width / height, 1.0), 1.6)), height)
    return scale_to_cover(whole, (width, height))


def on_night(picture: Image.Image) -> Image.Image:
    """Return a copy of the picture with its clear parts filled in, as a background needs."""
    return Image.alpha_composite(Image.new("RGBA", picture.size, NIGHT), picture)

"""Draws our vector art with resvg and Pillow, at exactly the size asked for. Nothing here needs OpenGL."""

import io
import math
import zlib
from functools import cache, lru_cache
from pathlib import Path

import resvg_py
from PIL import Image, ImageDraw, ImageOps

from rogueboard.renderers.palette import INK, NIGHT, PANEL, zone_colour
from rogueboard.renderers.text.raster import draw_text, text_length
from rogueboard.scenarios.view import BoardInfo, Unit

ART_DIR = Path(__file__).with_name("art")
FLOOR_BLOCK = 4  # The floor repeats after so many tiles.
STATUS_OVERLAYS = {
    "frozen": "ice",
    "rooted": "roots",
    "warded": "barrier",
    "angry": "anger",
    "doll": "strings",
}  # By mark
STATUS_SPRITES = {"shielded": "shield", "invulnerable": "cloud"} | STATUS_OVERLAYS  # All that a still picture shows

_FALLBACK_SPRITE, _FALLBACK_ICON = "slime", "icon-dice"
# The other sides' pieces are White's in other colours: body, shade, highlight and cloth.
_WHITE_ARMY = ("#f4ecd8", "#cdbf9f", "#ffffff", "#3d7dd8")
_ARMIES = {
    "black": ("#55575e", "#3a3c43", "#d5d8de", "#d63a3a"),
    "red": ("#e04a3f", "#a52b32", "#ffd0bd", "#8c1c2c"),
    "blue": ("#3f8cf0", "#2857b5", "#d6ecff", "#213a8f"),
}
_FLOOR_VARIANTS = (1, 1, 2, 1, 1, 3, 1, 1, 2, 1, 1, 1, 1, 1, 3, 1)


@cache
def _svg_paths() -> dict[str, Path]:
    """Return the path of each SVG file of the art, by its name."""
    return {path.stem: path for path in ART_DIR.glob("*.svg")}


@lru_cache(256)
def render_svg(name: str, width: int, height: int, hue: int = 0) -> Image.Image:
    """Return a drawing stretched to the size, with its hue turned by `hue` 256ths. Do not modify the result."""
    side, _, piece = name.partition("-")
    fallback = _svg_paths()[_FALLBACK_ICON if name.startswith("icon-") else _FALLBACK_SPRITE]
    text = _svg_paths().get(piece if side in _ARMIES else name, fallback).read_text(encoding="utf-8")
    for white, other in zip(_WHITE_ARMY, _ARMIES.get(side, ()), strict=False):
        text = text.replace(white, other)
    text = text.replace("<svg ", f'<svg width="{width}" height="{height}" preserveAspectRatio="none" ', 1)
    image = Image.open(io.BytesIO(resvg_py.svg_to_bytes(text, skip_system_fonts=True))).convert("RGBA")
    if hue:
        tone, *rest = image.convert("RGB").convert("HSV").split()
        turned = Image.merge("HSV", (tone.point([(value + hue) % 256 for value in range(256)]), *rest))
        image = Image.merge("RGBA", (*turned.convert("RGB").split(), image.getchannel("A")))
    return image


def enemy_sprite(kind: str, look: str) -> tuple[str, int]:
    """Return the drawing and hue of an enemy type. One that borrows another's drawing gets a hue of its own."""
    return look, 0 if kind.lower() == look else 40 + zlib.crc32(kind.encode(errors="replace")) % 176


def unit_sprite(unit: Unit, board: BoardInfo) -> tuple[str, int]:
    """Return the drawing and hue of a unit on the board."""
    if unit.kind in board.enemies:
        return enemy_sprite(unit.kind, board.enemies[unit.kind].look)
    return piece_sprite("pretender" if "pretender" in unit.marks else unit.kind, unit.side), 0


def unit_portrait(unit: Unit, board: BoardInfo) -> tuple[str, int]:
    """Return the drawing and hue for a unit's card: its character's emblem, or else its sprite."""
    return (character_emblem(unit.character, board), 0) if unit.character else unit_sprite(unit, board)


def piece_sprite(kind: str, side: str | None) -> str:
    """Return the name of a piece's drawing in its side's colours."""
    return f"{side}-{kind}" if side in _ARMIES else kind


def character_emblem(character: str | None, board: BoardInfo) -> str:
    """Return the name of the character's emblem, or of a default one."""
    known = board.characters.get(character or "")
    return name if known and (name := f"emblem-{known.emblem}") in _svg_paths() else "emblem-stranger"


def themed(name: str, theme: str) -> str:
    """Return the name of the theme's version of a tile, a wall or the backdrop, or the castle's if it has none."""
    head, dash, tail = name.partition("-")
    return own if (own := f"{head}-{theme}{dash}{tail}") in _svg_paths() else name


def floor_image(tile: int, theme: str = "castle") -> Image.Image:
    """Return a square block of floor tiles whose lower left one is dark, as a1 is."""
    block = Image.new("RGBA", (FLOOR_BLOCK * tile,) * 2)
    for index, variant in enumerate(_FLOOR_VARIANTS):
        row, column = divmod(index, FLOOR_BLOCK)
        shade = "dark" if (row + column) % 2 else "light"
        block.paste(render_svg(themed(f"tile-{shade}-{variant}", theme), tile, tile), (column * tile, row * tile))
    return block


def board_image(board: BoardInfo, tile: int, flipped: bool = False) -> Image.Image:
    """Return a picture of the board's floor and walls."""

    def corner(x: int, y: int, size: int) -> tuple[int, int]:
        return ((board.width - x - size) * tile, y * tile) if flipped else (x * tile, (board.height - y - size) * tile)

    image, block = Image.new("RGB", (board.width * tile, board.height * tile)), floor_image(tile, board.theme)
    for y in range(0, board.height, FLOOR_BLOCK):
        for x in range(0, board.width, FLOOR_BLOCK):
            image.paste(block, corner(x, y, FLOOR_BLOCK))
    for x, y in board.walls:
        image.paste(render_svg(themed("wall", board.theme), tile, tile), corner(x, y, 1))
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


@lru_cache(2)
def backdrop_image(width: int, height: int) -> Image.Image:
    """Return the castle's backdrop. Its sky is drawn small and stretched, since gradients are slow to draw."""
    sky = render_svg("sky", 160, 90).resize((width, height), Image.Resampling.BILINEAR)
    return Image.alpha_composite(sky, render_svg("backdrop", width, height))


@lru_cache(2)
def board_backdrop(theme: str, width: int, height: int) -> Image.Image:
    """Return the picture around a board. Only its edges show, so it is stretched a little before it is cropped."""
    across = round(height * min(max(width / height, 1.0), 1.6))
    name = themed("backdrop", theme)
    whole = backdrop_image(round(height * 16 / 9), height) if name == "backdrop" else render_svg(name, across, height)
    return scale_to_cover(whole, (width, height))


def scale_to_cover(image: Image.Image, size: tuple[int, int], focus: float = 0.5) -> Image.Image:
    """Return the image scaled and cropped to the size. `focus` chooses the part to keep, from 0 (left) to 1."""
    return ImageOps.fit(image, (max(1, size[0]), max(1, size[1])), Image.Resampling.BILINEAR, centering=(focus, 0.5))


def pad_with_panel(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Return a copy of the image, extended to the size with the panel's colour."""
    whole = Image.new("RGBA", size, PANEL)
    whole.paste(image)
    return whole


def arena_backdrop(name: str, size: tuple[int, int], corner: tuple[float, float], across: float) -> Image.Image:
    """Return an arena's backdrop, placed so that its floor begins at `corner` and is `across` pixels wide.

    The drawing is 1800 by 1000. Its floor is at 760, and runs from 312 to 1488.
    """
    scale = across / 1176
    whole = render_svg(name, 1800, 1000) if scale < 1.3 else render_svg(name, 3600, 2000)
    image = Image.new("RGBA", size, NIGHT)
    whole = whole.resize((round(1800 * scale), round(1000 * scale)), Image.Resampling.BILINEAR)
    image.paste(whole, (round(corner[0] - 312 * scale), round(corner[1] - 760 * scale)))
    return image


def hp_pips(hp: int, most: int, across: float) -> list[tuple[float, bool]] | None:
    """Return each HP pip's offset from the middle in tiles and whether it is full, or None if they would not fit."""
    spacing = 0.17
    if max(hp, most) > math.floor(across * 0.9 / spacing):
        return None
    count = max(hp, most)
    return [((index - (count - 1) / 2) * spacing, index < hp) for index in range(count)]

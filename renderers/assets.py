"""Our vector art and our font, drawn with Pillow at exactly the size asked for. Nothing here needs OpenGL."""

import io
import math
import zlib
from functools import cache, lru_cache
from pathlib import Path

import fontpkg_barlow
import resvg_py
from PIL import Image, ImageDraw, ImageFont, ImageOps

from rogueboard.renderers.palette import INK, NIGHT, PANEL, zone_colour
from rogueboard.scenarios.view import BoardInfo, Unit

ART_DIR = Path(__file__).with_name("art")
FONT_DIR = fontpkg_barlow.ROOT / "files"
FLOOR_BLOCK = 4  # The floor repeats after so many tiles.
STATUS_OVERLAYS = {
    "frozen": "ice",
    "rooted": "roots",
    "warded": "barrier",
    "angry": "anger",
    "doll": "strings",
}  # By mark
STATUS_SPRITES = {"shielded": "shield", "invulnerable": "cloud"} | STATUS_OVERLAYS  # All that a still picture shows

_FALLBACK_SPRITE = "slime"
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
    return {path.stem: path for path in ART_DIR.glob("*.svg")}


@lru_cache(256)
def render_svg(name: str, width: int, height: int, hue: int = 0) -> Image.Image:
    """A drawing, stretched to the size and turned `hue` 256ths round the colour wheel. Do not draw on the result."""
    side, _, piece = name.partition("-")
    text = (
        _svg_paths().get(piece if side in _ARMIES else name, _svg_paths()[_FALLBACK_SPRITE]).read_text(encoding="utf-8")
    )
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
    """The drawing and hue of an enemy type. One that borrows another's picture gets a colour of its own."""
    return look, 0 if kind.lower() == look else 40 + zlib.crc32(kind.encode(errors="replace")) % 176


def unit_sprite(unit: Unit, stage: BoardInfo) -> tuple[str, int]:
    if unit.kind in stage.enemies:
        return enemy_sprite(unit.kind, stage.enemies[unit.kind].look)
    return piece_sprite("pretender" if "pretender" in unit.marks else unit.kind, unit.side), 0


def unit_portrait(unit: Unit, stage: BoardInfo) -> tuple[str, int]:
    """What stands for it on a card: a character's emblem, or else its costume."""
    return (character_emblem(unit.character, stage), 0) if unit.character else unit_sprite(unit, stage)


def piece_sprite(kind: str, side: str | None) -> str:
    return f"{side}-{kind}" if side in _ARMIES else kind


def character_emblem(character: str | None, stage: BoardInfo) -> str:
    known = stage.characters.get(character or "")
    return name if known and (name := f"emblem-{known.emblem}") in _svg_paths() else "emblem-stranger"


def themed(name: str, theme: str) -> str:
    """The theme's own drawing of a tile, a wall or the backdrop. The castle's stand in for any that is missing."""
    head, dash, tail = name.partition("-")
    return own if (own := f"{head}-{theme}{dash}{tail}") in _svg_paths() else name


def floor_image(tile: int, theme: str = "castle") -> Image.Image:
    """A block of flagstones whose lower left is dark, as a1 is."""
    block = Image.new("RGBA", (FLOOR_BLOCK * tile,) * 2)
    for index, variant in enumerate(_FLOOR_VARIANTS):
        row, column = divmod(index, FLOOR_BLOCK)
        shade = "dark" if (row + column) % 2 else "light"
        block.paste(render_svg(themed(f"tile-{shade}-{variant}", theme), tile, tile), (column * tile, row * tile))
    return block


def board_image(stage: BoardInfo, tile: int, flipped: bool = False) -> Image.Image:
    """A whole board's floor and walls."""

    def corner(x: int, y: int, size: int) -> tuple[int, int]:
        return ((stage.width - x - size) * tile, y * tile) if flipped else (x * tile, (stage.height - y - size) * tile)

    image, block = Image.new("RGB", (stage.width * tile, stage.height * tile)), floor_image(tile, stage.theme)
    for y in range(0, stage.height, FLOOR_BLOCK):
        for x in range(0, stage.width, FLOOR_BLOCK):
            image.paste(block, corner(x, y, FLOOR_BLOCK))
    for x, y in stage.walls:
        image.paste(render_svg(themed("wall", stage.theme), tile, tile), corner(x, y, 1))
    return image


def draw_zones(image: Image.Image, stage: BoardInfo, tile: int) -> None:
    """Tint, frame and label the mods' zones on a picture from `board_image`."""
    pen, face = ImageDraw.Draw(image, "RGBA"), font(max(11, tile // 6), "Bold")
    for name, x, y, width, height in stage.zones:
        left, top, colour = x * tile, (stage.height - y - height) * tile, zone_colour(stage.zone_colours.get(name))
        box, line = (left, top, left + width * tile - 1, top + height * tile - 1), max(1, tile // 24)
        pen.rectangle(box, (*colour, 77), INK, line + 1)
        pen.rectangle(box, None, colour, line)
        label = " ".join(name.split())
        if pen.textlength(label, face) + face.size < width * tile:
            pen.text((left + face.size / 2, top + face.size / 3), label, INK, face)


@lru_cache(2)
def backdrop_image(width: int, height: int) -> Image.Image:
    """Gradients are slow to draw and lose nothing by being stretched, so the sky is drawn small."""
    sky = render_svg("sky", 160, 90).resize((width, height), Image.Resampling.BILINEAR)
    return Image.alpha_composite(sky, render_svg("backdrop", width, height))


@lru_cache(2)
def board_backdrop(theme: str, width: int, height: int) -> Image.Image:
    """What lies around a board. Its edges are what shows, so it is stretched a little before it is cropped."""
    across = round(height * min(max(width / height, 1.0), 1.6))
    name = themed("backdrop", theme)
    whole = backdrop_image(round(height * 16 / 9), height) if name == "backdrop" else render_svg(name, across, height)
    return scale_to_cover(whole, (width, height))


def scale_to_cover(image: Image.Image, size: tuple[int, int], focus: float = 0.5) -> Image.Image:
    """Scaled to cover the size. Where it is too wide, `focus` says which part is kept, from 0 for the left."""
    return ImageOps.fit(image, (max(1, size[0]), max(1, size[1])), Image.Resampling.BILINEAR, centering=(focus, 0.5))


def pad_with_panel(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A copy, with the panel's colour to its right."""
    whole = Image.new("RGBA", size, PANEL)
    whole.paste(image)
    return whole


def arena_backdrop(name: str, size: tuple[int, int], corner: tuple[float, float], across: float) -> Image.Image:
    """An arena's backdrop, placed so that the floor begins at `corner` and is so many pixels `across`.

    The drawing is 1800 by 1000. Its floor is at 760, and runs from 312 to 1488.
    """
    k = across / 1176
    whole = render_svg(name, 1800, 1000) if k < 1.3 else render_svg(name, 3600, 2000)
    image = Image.new("RGBA", size, NIGHT)
    whole = whole.resize((round(1800 * k), round(1000 * k)), Image.Resampling.BILINEAR)
    image.paste(whole, (round(corner[0] - 312 * k), round(corner[1] - 760 * k)))
    return image


@lru_cache(128)
def font(size: int, weight: str = "Medium") -> ImageFont.FreeTypeFont:
    path = FONT_DIR / f"Barlow-{weight}.ttf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def hp_pips(hp: int, most: int, across: float) -> list[tuple[float, bool]] | None:
    """Each HP pip's offset from the middle in tiles, and whether it is full. None if they would not fit."""
    spacing = 0.17
    if max(hp, most) > math.floor(across * 0.9 / spacing):
        return None
    count = max(hp, most)
    return [((index - (count - 1) / 2) * spacing, index < hp) for index in range(count)]

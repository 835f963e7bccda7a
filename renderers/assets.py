"""Names the sprite for each thing in a game, and draws sprites at exactly the size asked for, without OpenGL.

A sprite's name is that of one of our SVG files, or a style and its arguments, as in "letter:black:A". A style draws a
scenario's own picture, or a stand-in for one.
"""

import math
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageEnhance, ImageOps

from rogueboard.renderers import own_art
from rogueboard.renderers.palette import (
    AMBER,
    ARMIES,
    GREEN,
    LIT,
    NIGHT,
    PANEL,
    PAPER,
    RED,
    STEEL,
    STONE,
    YELLOW,
    parse_colour,
)
from rogueboard.renderers.svg_cache import rasterize
from rogueboard.scenarios.art.picture_store import find_picture
from rogueboard.scenarios.view import Ability, BoardInfo, Boss, MarkedTiles, Scene, Terrain, Unit
from rogueboard.systems.board.geometry import tile_xy
from rogueboard.systems.looks import ENEMY_LOOKS, PIECE_LOOKS, TERRAIN_LOOKS, is_picture

ART_DIR = Path(__file__).with_name("art")
STATUS_OVERLAYS = {
    "frozen": "ice",
    "rooted": "roots",
    "warded": "barrier",
    "angry": "anger",
    "doll": "strings",
}  # By mark
STATUS_SPRITES = {"shielded": "shield", "invulnerable": "cloud"} | STATUS_OVERLAYS  # All that a still picture shows
PORTRAIT_SHARE = 0.58  # Of a tile's side, in its lower right corner, which leaves the piece's head clear

_FALLBACK_SPRITE, _FALLBACK_ICON = "slime", "icon-dice"
# The other sides' pieces are White's in other colours: body, shade, highlight and cloth.
_WHITE_ARMY = ("#f4ecd8", "#cdbf9f", "#ffffff", "#3d7dd8")
_ARMIES = {
    "black": ("#55575e", "#3a3c43", "#d5d8de", "#d63a3a"),
    "red": ("#e04a3f", "#a52b32", "#ffd0bd", "#8c1c2c"),
    "blue": ("#3f8cf0", "#2857b5", "#d6ecff", "#213a8f"),
}
_STYLED = re.compile(r"(picture|figure|cover|shaded|piece|letter|plain|mark|corner):([^:]*):(.*)", re.DOTALL)
_WHOLE_TILE_LOOKS = {"goal", "wave", "warning", "worn", *TERRAIN_LOOKS}
_DARK_TILE = 0.72  # The brightness of a dark tile, where one picture is the whole floor


@cache
def _svg_paths() -> dict[str, Path]:
    """Return the path of each SVG file of the art, by its name."""
    return {path.stem: path for path in ART_DIR.glob("*.svg")}


@lru_cache(256)
def render_sprite(name: str, width: int, height: int, hue: int = 0) -> Image.Image:
    """Return a sprite at that size, with its hue turned by `hue` 256ths. Do not modify the result.

    Our own drawings are stretched to the size, and a scenario's pictures keep their proportions.
    """
    if styled := _STYLED.fullmatch(name):
        with suppress(OSError, ValueError):  # A picture's pixels are not decoded until now.
            return _render_styled(styled[1], styled[2], styled[3], (width, height))
    side, _, piece = name.partition("-")
    fallback = _svg_paths()[_FALLBACK_ICON if name.startswith("icon-") else _FALLBACK_SPRITE]
    text = _svg_paths().get(piece if side in _ARMIES else name, fallback).read_text(encoding="utf-8")
    text = _in_colours(text, side)
    text = text.replace("<svg ", f'<svg width="{width}" height="{height}" preserveAspectRatio="none" ', 1)
    image = rasterize(text)
    if hue:
        tone, *rest = image.convert("RGB").convert("HSV").split()
        turned = Image.merge("HSV", (tone.point([(value + hue) % 256 for value in range(256)]), *rest))
        image = Image.merge("RGBA", (*turned.convert("RGB").split(), image.getchannel("A")))
    return image


def _in_colours(svg: str, side: str) -> str:
    """Return a drawing of White's in that side's colours."""
    for white, other in zip(_WHITE_ARMY, _ARMIES.get(side, ()), strict=False):
        svg = svg.replace(white, other).replace(white.upper(), other)
    return svg


def _render_styled(style: str, option: str, subject: str, size: tuple[int, int]) -> Image.Image:
    """Return a sprite in one of the styles. `option` is a side or a colour, and `subject` a look or a letter."""
    if style == "plain":
        return own_art.plain_terrain(size, parse_colour(option, STONE), subject)
    if style in ("mark", "corner"):
        return _render_mark(subject, option, size, in_corner=style == "corner")
    if style == "letter":
        return own_art.with_letter(render_sprite(piece_sprite("lettered-piece", option), *size), subject)
    if style == "piece":
        return _render_piece(subject, option if option in ARMIES else "white", size)
    content = find_picture(subject) or b""
    if style == "picture":
        return own_art.contained(content, size)
    if style == "figure":
        return own_art.figure(content, size)
    image = own_art.covering(content, size)
    return ImageEnhance.Brightness(image).enhance(_DARK_TILE) if style == "shaded" else image


def _render_piece(look: str, side: str, size: tuple[int, int]) -> Image.Image:
    """Return a look as a side's piece. An SVG in White's colours is repainted, and any other is put on a stand."""
    content = find_picture(look)
    if content and own_art.is_svg(content) and _WHITE_ARMY[0].encode() in content.lower():
        return own_art.contained(_in_colours(content.decode(), side).encode(), size)
    body = render_sprite(own_sprite(look) or look, max(1, round(0.8 * size[0])), max(1, round(0.8 * size[1])))
    return own_art.on_stand(body, render_sprite(piece_sprite("piece-stand", side), *size), side)


def _render_mark(look: str, colour: str, size: tuple[int, int], in_corner: bool) -> Image.Image:
    """Return a marked tile. A look that is only an emblem goes in the corner of a tint, where no unit hides it."""
    sprite = look_sprite(look, "star") if look or colour else "icon-danger"
    if look in _WHOLE_TILE_LOOKS or (own_sprite(look) and not in_corner):
        tile = own_art.tinted_tile(size, parse_colour(colour, AMBER)) if colour else Image.new("RGBA", size)
        return Image.alpha_composite(tile, render_sprite(sprite, *size))
    usual = AMBER if look in ("", "blast") else PAPER
    tile = own_art.tinted_tile(size, parse_colour(colour, usual), is_faint=bool(look and not colour))
    if look or not colour:
        side = max(1, round(0.32 * size[0]))
        emblem = render_sprite(sprite, side, side)
        if look == "star":  # It is drawn in white, which is lost beside a white piece.
            emblem = ImageChops.multiply(emblem, Image.new("RGBA", emblem.size, YELLOW))
        tile.alpha_composite(emblem, (size[0] // 50, size[1] // 50))
    return tile


def own_sprite(look: str, style: str = "picture") -> str | None:
    """Return the sprite of a scenario's own picture, or None if the look is built in or its picture is missing.

    The style is "picture" for all of it, "figure" for a unit, "cover" to fill its place, or "shaded" to fill it darker.
    """
    return f"{style}::{look}" if find_picture(look) else None


def look_sprite(look: str, stand_in: str) -> str:
    """Return the sprite of an ability's or a mark's look, or the stand-in if there is none."""
    drawn = (name for name in (f"terrain-{look}", look) if name in _svg_paths())
    return own_sprite(look) or next(drawn, stand_in)


def enemy_sprite(kind: str, look: str) -> tuple[str, int]:
    """Return the sprite and hue of an enemy type. One that borrows another's drawing gets a hue of its own."""
    if own := own_sprite(look, "figure"):
        return own, 0
    if look in PIECE_LOOKS:
        return piece_sprite(look, "red"), 0
    if look not in ENEMY_LOOKS:
        look = kind.lower() if kind.lower() in ENEMY_LOOKS else _FALLBACK_SPRITE
    return look, 0 if kind.lower() == look else 40 + zlib.crc32(kind.encode(errors="replace")) % 176


def unit_sprite(unit: Unit, board: BoardInfo) -> tuple[str, int]:
    """Return the sprite and hue of a unit on the board."""
    if unit.kind in board.enemies:
        return enemy_sprite(unit.kind, board.enemies[unit.kind].look)
    if "pretender" in unit.marks:
        return piece_sprite("pretender", unit.side), 0
    character = board.characters.get(unit.character or "")
    own = piece_look_sprite(character.look, unit.side) if character and character.piece == unit.kind else None
    return own or kind_sprite(unit.kind, unit.side, board), 0


def unit_portrait(unit: Unit, board: BoardInfo) -> tuple[str, int]:
    """Return the sprite and hue for a unit's card: its character's portrait, or else its sprite."""
    return (character_portrait(unit.character, board), 0) if unit.character else unit_sprite(unit, board)


def kind_sprite(kind: str, side: str | None, board: BoardInfo) -> str:
    """Return the sprite of a kind of piece in its side's colours. With no look, an own piece wears its letter."""
    known = board.pieces.get(kind)
    sprite = piece_look_sprite(known.look if known else "", side) or piece_look_sprite(kind.lower(), side)
    return sprite or f"letter:{side}:{known.letter if known else '?'}"


def piece_look_sprite(look: str, side: str | None) -> str | None:
    """Return the sprite of a piece that has that look, or None if it has none or its picture is missing."""
    if look in PIECE_LOOKS:
        return piece_sprite(look, side)
    return f"piece:{side}:{look}" if look in ENEMY_LOOKS or find_picture(look) else None


def piece_sprite(drawing: str, side: str | None) -> str:
    """Return the sprite of one of our drawings of White's, in that side's colours."""
    return f"{side}-{drawing}" if side in _ARMIES else drawing


def badge_sprites(unit: Unit) -> list[str]:
    """Return the badge for each of the unit's marks that has one, such as a goal's. Each is the size of a tile."""
    return [badge for mark in unit.marks if (badge := f"badge-{mark}") in _svg_paths()]


def character_portrait(character: str | None, board: BoardInfo) -> str:
    """Return the sprite of a built-in character's face, or the emblem of one who has no face or is given an emblem."""
    known = board.characters.get(character or "")
    return face_sprite(known.key, known.emblem) if known else _emblem_sprite("")


def face_sprite(character: str, emblem: str) -> str:
    """Return what `character_portrait` does, given the character's key and her emblem."""
    face = f"face-{character}"
    return face if emblem == character and face in _svg_paths() else _emblem_sprite(emblem)


def character_emblem(character: str | None, board: BoardInfo) -> str:
    """Return the sprite of the character's emblem, or of a default one."""
    return _emblem_sprite(known.emblem if (known := board.characters.get(character or "")) else "")


def _emblem_sprite(emblem: str) -> str:
    """Return the sprite of an emblem, or of a default one."""
    return own_sprite(emblem) or (name if (name := f"emblem-{emblem}") in _svg_paths() else "emblem-stranger")


def ability_sprite(ability: Ability, character: str | None, board: BoardInfo) -> str:
    """Return the sprite that stands for an ability: that of the relic or character who has it, or else its look."""
    if relic := next((relic for relic in board.relics if relic.key == ability.relic), None):
        return relic_sprite(relic.look)
    return character_emblem(character, board) if character else look_sprite(ability.look, "star")


def relic_sprite(look: str) -> str:
    """Return the sprite of a relic's look."""
    return own_sprite(look) or (name if (name := f"relic-{look}") in _svg_paths() else "relic-gem")


def own_cheat_sprite(cheat: str, board: BoardInfo) -> str:
    """Return the sprite of a cheat that the scenario has made from an ability, or "" for a built-in cheat."""
    return next((ability_sprite(ability, None, board) for ability in board.abilities_of(f"cheats.{cheat}")), "")


def boss_sprite(boss: Boss, mood: str = "") -> str:
    """Return the sprite of a boss's portrait. Its `mood` is "gloating", "beaten" or none."""
    if own := own_sprite(boss.moods.get(mood, "")) or own_sprite(boss.portrait):
        return own
    name = f"boss-{'stranger' if is_picture(boss.portrait) else boss.portrait}"
    return f"{name}-{mood}" if mood else name


def mark_sprite(mark: MarkedTiles, is_occupied: bool = False) -> str:
    """Return the sprite that covers a marked tile. Under a unit, a scenario's own picture shrinks into a corner."""
    return f"{'corner' if is_occupied and is_picture(mark.look) else 'mark'}:{mark.colour}:{mark.look}"


def marked_cells(scene: Scene) -> Iterator[tuple[MarkedTiles, str, list[tuple[int, int]]]]:
    """Yield each of the scene's marks with a sprite, and the file and rank of each tile that this sprite covers."""
    for mark in scene.status.marked:
        by_sprite: dict[str, list[tuple[int, int]]] = {}
        for cell in map(tile_xy, mark.tiles):
            by_sprite.setdefault(mark_sprite(mark, cell in scene.occupants), []).append(cell)
        yield from ((mark, sprite, cells) for sprite, cells in by_sprite.items())


def terrain_sprite(key: str, terrain: Terrain) -> str:
    """Return the sprite of a terrain: its look, or our drawing of that name, or a tile of its colour."""
    if own := own_sprite(terrain.look, "cover"):
        return own
    if terrain.look in TERRAIN_LOOKS:
        return look_sprite(terrain.look, "wall")
    if key in TERRAIN_LOOKS and not terrain.colour:
        return look_sprite(key, "wall")
    red, green, blue = RED if terrain.hazard else STEEL if terrain.slippery else LIT if terrain.blocks else GREEN
    colour = terrain.colour or f"#{red:02x}{green:02x}{blue:02x}"
    return f"plain:{colour}:{terrain.symbol or terrain.name[:1].upper()}"


def themed(name: str, theme: str) -> str:
    """Return the name of the theme's version of a tile, a wall or the backdrop, or the castle's if it has none."""
    head, dash, tail = name.partition("-")
    return own if (own := f"{head}-{theme}{dash}{tail}") in _svg_paths() else name


@lru_cache(2)
def backdrop_image(width: int, height: int) -> Image.Image:
    """Return the castle's backdrop. Its sky is drawn small and stretched, since gradients are slow to draw."""
    sky = render_sprite("sky", 160, 90).resize((width, height), Image.Resampling.BILINEAR)
    return Image.alpha_composite(sky, render_sprite("backdrop", width, height))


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
    whole = render_sprite(name, 1800, 1000) if scale < 1.3 else render_sprite(name, 3600, 2000)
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

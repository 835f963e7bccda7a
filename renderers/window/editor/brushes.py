"""The brushes that a level offers, and the sprite, the name and the advice of each."""

from functools import lru_cache
from typing import NamedTuple

from rogueboard.renderers import assets, board_art
from rogueboard.renderers.window.editor.controls import capitalized
from rogueboard.scenarios.config.stock import stock_tables
from rogueboard.scenarios.editing.level import Level
from rogueboard.scenarios.editing.painting import Brush, Tool

TOOLS = {"V": Tool.SELECT, "E": Tool.ERASE, "I": Tool.PICK}  # Those of the top bar, by their keys
SHORTCUTS = TOOLS | {"W": Tool.WALL}


class BrushCard(NamedTuple):
    """How a brush is shown. `about` describes what it paints, and `advice` says how to use it."""

    sprite: str
    name: str
    about: str
    advice: str
    hue: int = 0


_PAINT = "Click or drag to paint. Hold Shift for a rectangle. The right button erases."
_PLAIN = {
    Tool.SELECT: BrushCard("icon-select", "Move", "", "Drag anything to move it. Click an enemy to select it."),
    Tool.ERASE: BrushCard(
        "icon-erase", "Erase", "", "Click or drag to erase. The right button does so with any brush."
    ),
    Tool.PICK: BrushCard("icon-pick", "Pick", "", "Click anything on the board to paint more of it."),
    Tool.ZONE: BrushCard("icon-zone", "Zone", "", "Drag out the selected enemies' zone. Hold Shift to add to it."),
    Tool.REACH: BrushCard(
        "goal",
        "Reach",
        "The player wins by bringing the king here.",
        "Click a tile or drag a zone. Do it again to remove it.",
    ),
    Tool.PROTECT: BrushCard(
        "badge-protected",
        "Protect",
        "The player loses if this piece falls.",
        "Click a piece. Click it again to remove the mark.",
    ),
    Tool.SLAY: BrushCard(
        "badge-target",
        "Slay",
        "The player wins by slaying every enemy of this type, whatever others are left.",
        "Click an enemy. Click it again to remove the mark.",
    ),
}


def shelves(level: Level) -> dict[str, list[Brush]]:
    """Return the brushes that paint, under their headings. Black's pieces are offered once Black has any."""
    letters = list(level.letters)
    if any(letter.islower() for letter in level.pieces.values()):
        letters += [letter.lower() for letter in level.letters]
    built_in = [name for name in stock_tables("terrain") if name in level.terrain]
    terrain = dict.fromkeys([*built_in, *level.terrain])  # Using one must not move its brush.
    return {
        "Ground": [Brush(Tool.WALL), *(Brush(Tool.TERRAIN, name) for name in terrain)],
        "Pieces": [Brush(Tool.PIECE, letter) for letter in letters],
        "Enemies": [Brush(Tool.ENEMY, name) for name in level.enemies],
        "Goals": [Brush(Tool.REACH), Brush(Tool.PROTECT), Brush(Tool.SLAY)],
    }


def is_offered(level: Level, brush: Brush) -> bool:
    """Return whether the level still has what the brush paints."""
    if brush.tool is Tool.PIECE:
        return brush.name.upper() in level.letters
    return not brush.name or brush.name in (level.enemies if brush.tool is Tool.ENEMY else level.terrain)


def piece_sprite(level: Level, letter: str) -> str:
    """Return the sprite of the piece that a letter stands for."""
    return assets.kind_sprite(level.letters[letter.upper()], "white" if letter.isupper() else "black", level.scenery)


def enemy_sprite(level: Level, name: str) -> tuple[str, int]:
    """Return the sprite and the hue of an enemy type, which may be unknown."""
    return assets.enemy_sprite(name, level.enemies[name].look or "" if name in level.enemies else "")


def terrain_sprite(level: Level, name: str) -> str:
    """Return the sprite of a kind of terrain."""
    return assets.terrain_sprite(name, level.scenery.terrain[name])


@lru_cache(128)
def card_of(level: Level, brush: Brush) -> BrushCard:
    """Return how a brush is shown."""
    if brush.tool is Tool.WALL:
        return BrushCard(
            board_art.wall_sprite(level.scenery), "Wall", "Nothing can stand on it or slide past it.", _PAINT
        )
    if brush.tool is Tool.TERRAIN:
        terrain = level.scenery.terrain[brush.name]
        about = " ".join([terrain.description, *(f"{trait.rstrip('.')}." for trait in terrain.traits)])
        return BrushCard(terrain_sprite(level, brush.name), capitalized(terrain.name), about, _PAINT)
    if brush.tool is Tool.PIECE:
        kind = level.letters[brush.name.upper()]
        name = capitalized(kind) if brush.name.isupper() else f"Black {kind}"
        advice = "Click a tile to put the king there." if kind == "king" else _PAINT
        return BrushCard(piece_sprite(level, brush.name), name, "", advice)
    if brush.tool is Tool.ENEMY:
        sprite, hue = enemy_sprite(level, brush.name)
        advice = "Click a tile to put one there, or drag out a zone in which it appears at random."
        return BrushCard(
            sprite, capitalized(level.enemy_name(brush.name)), _about_enemy(level, brush.name), advice, hue
        )
    return _PLAIN[brush.tool]


def _about_enemy(level: Level, name: str) -> str:
    """Return an enemy type's main numbers, and its description."""
    table = dict(level.enemies[name])
    attack = {"none": "no attack", "both": "melee and ranged"}.get(table["attack"], table["attack"])
    facts = [f"{table['hp']} HP", f"sight {table['sight']}", attack]
    if table["ai"] == "hold" or table["move"] == "none":
        facts.append("never moves")
    elif isinstance(table["move"], str) and table["move"] != "king":
        facts.append(f"moves like a {table['move']}")
    if table["size"] != [1, 1]:
        facts.append("{}×{} tiles".format(*table["size"]))
    return f"{', '.join(facts)}. {table['description'] or ''}"

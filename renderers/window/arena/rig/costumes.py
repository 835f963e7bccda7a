"""The sprites that a fighter is put together from: those of a piece, of an enemy, or of a scenario's own picture."""

from functools import lru_cache
from typing import NamedTuple

from rogueboard.renderers import assets
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.arena.view import Appearance, DuelInfo, Fighter
from rogueboard.systems.looks import PIECE_LOOKS


class Outfit(NamedTuple):
    """A figure's build, in the pixels of a fighter who is 90 tall.

    `blade` is how far it strikes beyond the hand, and `rest` is the degrees added to its weapon's angle when idle.
    `neck` is measured from the hip. One that has a `trunk` has no arms, and lunges with its whole body: `trunk` is
    where its hip rests, and `legs` is how far ahead of that each pair of legs is.
    """

    blade: float
    weapon: str = ""
    cloth: str = ""
    shield: bool = False
    shoulders: float = 7
    rest: float = 0
    neck: Point = (0, 29)
    trunk: Point | None = None
    legs: tuple[float, ...] = ()
    shot: str = ""  # A drawing that flies in place of its fighter's shot


OUTFITS = {
    "pawn": Outfit(56, "sword", "scarf", shield=True),
    "knight": Outfit(57, "lance", "scarf", rest=-30),
    "bishop": Outfit(48, "staff", rest=30),
    "rook": Outfit(77, "hammer", shoulders=16, rest=18),
    "queen": Outfit(68, "rapier", "cape", rest=-22),
    "king": Outfit(75, "greatsword", "cape", shield=True, shoulders=11, rest=12),
}
# By enemy look. Each has those of `_CREATURE_PARTS` for which there is a drawing called fighter-LOOK-PART.
CREATURES = {
    "grunt": Outfit(52, shoulders=9, neck=(1, 26)),
    "archer": Outfit(18, shoulders=9, rest=-48, shot="arrow"),
    "wraith": Outfit(44, shoulders=11, rest=-40),
    "sentinel": Outfit(74, shoulders=17, rest=30, neck=(1, 33)),
    "ogre": Outfit(72, shoulders=21, rest=14, neck=(6, 32)),
    "healer": Outfit(51, shoulders=10, rest=32),
    "summoner": Outfit(50, shoulders=10, rest=20),
    "armoured": Outfit(58, shield=True, shoulders=15, rest=8),
    "pusher": Outfit(26, shoulders=16, rest=-44),
    "hound": Outfit(20, neck=(24, 14), trunk=(-12, 40), legs=(-17, 15)),
    "charger": Outfit(18, neck=(20, 2), trunk=(-10, 36), legs=(-18, 14)),
    "crawler": Outfit(22, neck=(40, 4), trunk=(-26, 26), legs=(-32, -6, 20)),
    "bomber": Outfit(8, trunk=(0, 26), legs=(0,)),
    "mortar": Outfit(16, trunk=(0, 22)),
    "slime": Outfit(18, trunk=(0, 22)),
}
_PICTURE = Outfit(14, trunk=(0, 22))
_CREATURE_PARTS = {
    "body": (-64, -80, 128, 106),
    "head": (-46, -62, 92, 80),
    "jaw": (-46, -62, 92, 80),
    "weapon": (-36, -38, 126, 76),
    "shield": (-20, -26, 40, 52),
    "limb": (-9, -9, 38, 18),
    "boot": (-11, -13, 28, 17),
    "glove": (-11, -11, 22, 22),
}


class Costume(NamedTuple):
    """A fighter's build, the picture for its HUD, and its sprites by part. It may lack any part but the body."""

    outfit: Outfit
    portrait: Sprite
    parts: dict[str, Sprite]
    is_creature: bool = False


def costume_of(fighter: Fighter, ring: DuelInfo) -> Costume:
    """Return what a fighter is drawn as: the unit that it stands for, unless its kit has a look of its own."""
    kit = ring.kit_of(fighter)
    piece = fighter.piece if fighter.piece in OUTFITS else "pawn"
    return costume(piece, fighter.side, kit.look if kit else "", ring.staging.appearances.get(fighter.side))


@lru_cache(64)
def costume(piece: str, side: str, look: str = "", unit: Appearance | None = None) -> Costume:
    """Return the costume of a usual piece, as its fighter's `look` or else the `unit` on a board changes it."""
    if unit and unit.enemy and not look:
        name, hue = assets.enemy_sprite(unit.enemy, unit.look)
        if name in CREATURES:
            return _creature(name, hue)
        if unit.look not in PIECE_LOOKS:
            whole = Sprite(name, -50, -74, 100, 100, faces=-1)
            return Costume(_PICTURE, _portrait(name), {"body": whole}, is_creature=True)
    if unit:
        side, look = "red" if unit.enemy else unit.side, look or unit.look
    dressed = _creature(look) if look in CREATURES else _piece(look if look in OUTFITS else piece, side, look)
    if not (unit and unit.character):
        return dressed
    face = Sprite(assets.face_sprite(unit.character, unit.emblem), -33, -56, 66, 66)
    has_look = dressed.is_creature or assets.own_sprite(look)
    return dressed._replace(portrait=face, parts=dressed.parts if has_look else dressed.parts | {"head": face})


def _piece(piece: str, side: str, look: str) -> Costume:
    """Return a usual piece's costume in a side's colours. Any other `look` takes the head's place."""
    outfit = OUTFITS[piece]
    parts = {
        "body": Sprite(f"fighter-{piece}-body", -30, -40, 60, 56),
        "head": Sprite(f"fighter-{piece}-head", -38, -54, 76, 68),
        "weapon": Sprite(f"fighter-{outfit.weapon}", -26, -24, 110, 48),
        "limb": Sprite("fighter-limb", -6, -7, 32, 14),
        "boot": Sprite("fighter-boot", -10, -12, 26, 16),
        "glove": Sprite.centred("fighter-glove", 18),
    }
    if outfit.shield:
        parts["shield"] = Sprite.centred("fighter-shield", 32, 48)
    if outfit.cloth:
        parts["cloth"] = Sprite(f"fighter-{outfit.cloth}", -30, -6, 42, 56)
    if look in PIECE_LOOKS and look not in OUTFITS:
        parts["head"] = _portrait(look)
    parts = {part: sprite.of(side) for part, sprite in parts.items()}
    if own := assets.own_sprite(look):
        parts["head"] = Sprite(own, -30, -52, 60, 60)
    return Costume(outfit, parts["head"], parts)


def _creature(look: str, hue: int = 0) -> Costume:
    """Return the costume of a built-in enemy look, with its hue turned as on the board."""
    parts = {
        part: Sprite(name, *box, hue=hue)
        for part, box in _CREATURE_PARTS.items()
        if (name := assets.look_sprite(f"fighter-{look}-{part}", ""))
    }
    return Costume(CREATURES[look], _portrait(look, hue), parts, is_creature=True)


def _portrait(name: str, hue: int = 0) -> Sprite:
    """Return a drawing from the board, where everything faces left, in the place of a head."""
    return Sprite(name, -33, -55, 66, 66, hue=hue, faces=-1)

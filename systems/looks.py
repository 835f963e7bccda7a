"""The names of the built-in drawings that a scenario may choose, and the form in which it names a picture of its own.

Once a picture has been read, its path is followed by `#` and a digest of its content, as in "art/imp.png#3fa9…".
Renderers find the picture by that digest alone, so a path in a save or a replay is never opened.
"""

import re

ENEMY_LOOKS = (
    *("grunt", "archer", "hound", "wraith", "mortar", "sentinel", "ogre", "crawler", "slime"),
    *("charger", "healer", "summoner", "bomber", "armoured", "pusher"),
)
PIECE_LOOKS = ("pawn", "knight", "bishop", "rook", "queen", "king", "archbishop", "chancellor")
TERRAIN_LOOKS = ("lava", "water", "ice", "pit", "wall")
MARK_LOOKS = ("goal", "wave", "star", "warning", "shield", "blast", "crystal", "snowflake", "clock", "swirl")
RELIC_LOOKS = (
    "gem",
    *("iron-gauntlet", "ringing-maul", "thunder-horseshoe", "gale-fan", "lodestone"),
    *("apple-of-discord", "tower-shield", "long-pike", "golden-spurs", "muster-drum"),
    *("dragons-teeth", "war-banner", "powder-keg", "funeral-bell", "obsidian-dagger"),
    *("phoenix-feather", "crown-of-thorns", "grail", "warlords-sword", "lions-mantle"),
    *("sun-sceptre", "bodyguards-oath", "frost-lantern", "winter-censer", "gorgons-eye"),
    *("headsmans-axe", "storm-jar", "bone-quiver", "hunting-horn", "siege-cannon"),
    *("leaden-plate", "demons-mask"),
    *("princes-pony", "queens-hat", "jesters-bells"),
)

DIGEST_DIGITS = 24

_PICTURE = re.compile(rf"(.*\.(?:png|svg))(?:#([0-9a-f]{{{DIGEST_DIGITS}}}))?", re.IGNORECASE | re.DOTALL)


def is_picture(look: str) -> bool:
    """Return whether the look names a PNG or SVG file, rather than a built-in drawing."""
    return bool(_PICTURE.fullmatch(look))


def picture_path(look: str) -> str:
    """Return the look as its author wrote it, without a picture's digest."""
    return found[1] if (found := _PICTURE.fullmatch(look)) else look


def picture_digest(look: str) -> str | None:
    """Return the digest of the picture that the look names, or None if it names none that has been read."""
    return found[2] if (found := _PICTURE.fullmatch(look)) else None

"""The built-in variants of chess, by the names that PGN's Variant tag gives them."""

import re

CHESS, CHESS960 = "chess", "variants/chess960"

# Each scenario's tag, and then the other spellings that sites and programs use
VARIANT_TAGS = {
    CHESS: ("Standard", "", "Chess", "Classical", "Normal", "From Position"),
    CHESS960: ("Chess960", "Fischerandom", "Fischer Random", "Fischer Random Chess", "FRC", "960", "Freestyle"),
    "variants/king-of-the-hill": ("King of the Hill", "KOTH"),
    "variants/three-check": ("Three-check", "3-check"),
    "variants/atomic": ("Atomic",),
    "variants/crazyhouse": ("Crazyhouse", "ZH"),
    "variants/capablanca": ("Capablanca",),
    "variants/spell": ("Spell Chess",),
}


def scenario_of_variant(tag: str) -> str:
    """Return the scenario that the tag names, whatever its capitals and spaces. Raises ValueError."""
    for scenario, spellings in VARIANT_TAGS.items():
        if _simplified(tag) in map(_simplified, spellings):
            return scenario
    raise ValueError(f"the variants that can be read are {', '.join(tags[0] for tags in VARIANT_TAGS.values())}")


def _simplified(tag: str) -> str:
    """Return the tag in small letters, without spaces, hyphens, or a last word "chess"."""
    return re.sub(r"[\s_-]", "", tag.lower()).removesuffix("chess")

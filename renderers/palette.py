"""The colours that the window and exported images share."""

import re

Colour = tuple[int, int, int]

NIGHT: Colour = (20, 18, 28)
PANEL: Colour = (31, 28, 44)
RAISED: Colour = (47, 42, 66)
LIT: Colour = (68, 61, 96)
STONE: Colour = (138, 122, 160)
INK: Colour = (27, 23, 38)
WHITE: Colour = (255, 255, 255)
PAPER: Colour = (244, 236, 216)
MUTED: Colour = (166, 160, 188)
GOLD: Colour = (240, 186, 76)
YELLOW: Colour = (255, 226, 64)
PURPLE: Colour = (186, 112, 255)
RED: Colour = (229, 56, 59)
ROSE: Colour = (255, 132, 128)
AMBER: Colour = (255, 160, 64)
BLUE: Colour = (88, 160, 255)
STEEL: Colour = (150, 205, 255)
GREEN: Colour = (112, 214, 128)

ARMIES: dict[str, Colour] = {"white": PAPER, "black": (96, 98, 108), "red": (224, 74, 63), "blue": (63, 140, 240)}

# By the names that a mod may give. White is the default, since it suggests neither danger nor safety.
ZONES = {"white": WHITE, "red": RED, "orange": AMBER, "yellow": YELLOW, "green": GREEN, "blue": BLUE, "purple": PURPLE}

# What the window shows in place of the colours that carry a meaning, for players who confuse red with green.
COLOUR_BLIND: dict[Colour, Colour] = {
    RED: (232, 10, 0),
    ROSE: (218, 102, 101),
    AMBER: (255, 189, 0),
    YELLOW: (228, 255, 166),
    GREEN: (151, 238, 255),
    BLUE: (40, 110, 255),
    PURPLE: (176, 90, 193),
}


def zone_colour(name: str | None) -> Colour:
    """Return the colour that a mod has named for a zone, or the default."""
    return ZONES.get(name or "white", WHITE)


def parse_colour(code: str, default: Colour) -> Colour:
    """Return the colour that a scenario gives as "#rrggbb", or the default if it gives none."""
    if not re.fullmatch("#[0-9a-f]{6}", code):
        return default
    red, green, blue = bytes.fromhex(code[1:])
    return red, green, blue

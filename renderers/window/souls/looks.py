"""How each boss looks in each of its phases."""

from typing import NamedTuple

from rogueboard.renderers.palette import Colour
from rogueboard.renderers.window.arena.sprites import Sprite

# A body is drawn in a square of 200 units. It stands on the line 195 down, and what can be hit is 165 tall.
BODY_UNITS = 165
BLADE = 0.72  # A weapon's length beyond the hand, in body heights


class Guise(NamedTuple):
    """`height` is the size at which the drawing is kept, and `title` is shown when the phase begins."""

    art: str
    height: int
    colour: Colour
    title: str = ""

    @property
    def body(self) -> Sprite:
        k = self.height / BODY_UNITS
        return Sprite(f"souls-{self.art}", -100 * k, -195 * k, 200 * k, 200 * k)


class Look(NamedTuple):
    """`gait` is march, glide or float. `rest` is the angle at which the weapon is carried."""

    weapon: str
    gait: str
    rest: float
    guises: tuple[Guise, ...]

    def guise(self, phase: int) -> Guise:
        return self.guises[min(max(phase, 1), len(self.guises)) - 1]

    def weapon_sprite(self, guise: Guise) -> Sprite:
        k = guise.height * BLADE / 154
        return Sprite(f"souls-{self.weapon}", -40 * k, -40 * k, 200 * k, 80 * k)


LOOKS = {
    "ash-knight": Look(
        "greatsword",
        "march",
        58,
        (Guise("ash-knight-1", 130, (255, 176, 112)), Guise("ash-knight-2", 130, (255, 112, 48), "The embers wake")),
    ),
    "watcher": Look(
        "cursor",
        "float",
        -34,
        (Guise("watcher-1", 120, (88, 240, 160)), Guise("watcher-2", 120, (255, 84, 100), "It has seen enough")),
    ),
    "fractured": Look(
        "sliver",
        "glide",
        -28,
        (
            Guise("fractured-1", 140, (143, 216, 238)),
            Guise("fractured-2", 96, (190, 170, 255), "One becomes two"),
            Guise("fractured-3", 60, (255, 154, 216), "Two become four"),
        ),
    ),
    "judge": Look(
        "gavel",
        "glide",
        72,
        (Guise("judge", 150, (143, 176, 255)), Guise("judge", 150, (120, 200, 255), "The accused is called")),
    ),
    "entity": Look(
        "void-blade",
        "float",
        -40,
        (
            Guise("entity-2", 160, (200, 120, 255)),
            Guise("entity-2", 160, (224, 96, 255), "All that you have fought"),
            Guise("entity-3", 160, (255, 84, 208), "The record is thrown away"),
        ),
    ),
    "ash-sister": Look(
        "censer",
        "glide",
        84,
        (Guise("ash-sister-1", 120, (222, 214, 200)), Guise("ash-sister-2", 120, (255, 200, 74), "No more questions")),
    ),
}


def known(look: str) -> str:
    """A scenario may name a look that there is no art for."""
    return look if look in LOOKS else "entity"


def look_of(look: str) -> Look:
    return LOOKS[known(look)]


def hall_of(look: str) -> str:
    return f"souls-hall-{known(look)}"

"""How each boss looks in each of its phases."""

from typing import NamedTuple

from rogueboard.renderers.palette import Colour
from rogueboard.renderers.window.arena.sprites import Sprite

# A body is drawn in a square of 200 units. It stands on the line 195 down, and what can be hit is 165 tall.
BODY_UNITS = 165
BLADE_LENGTH = 0.72  # A weapon's length beyond the hand, in body heights


class PhaseSkin(NamedTuple):
    """A boss's look in one phase.

    `height` is the body height, in arena pixels, that the art is rendered for. `title` is shown when the phase begins.
    """

    art: str
    height: int
    colour: Colour
    title: str = ""

    @property
    def body(self) -> Sprite:
        """The body's sprite, which pivots on its feet."""
        scale = self.height / BODY_UNITS
        return Sprite(f"souls-{self.art}", -100 * scale, -195 * scale, 200 * scale, 200 * scale)


class BossSkin(NamedTuple):
    """A boss's look. `gait` is "march", "glide" or "float", and `rest` is the weapon's angle when idle.

    `arrival` is "drop", "descend" or "gather". `remains` is what flies from it: "dust", "spark", "shard", "tear" or
    "flame".
    """

    weapon: str
    gait: str
    rest: float
    phase_skins: tuple[PhaseSkin, ...]
    arrival: str
    remains: str

    def phase_skin(self, phase: int) -> PhaseSkin:
        """Return the skin for a phase, counted from 1. Phases beyond the last skin reuse it."""
        return self.phase_skins[min(max(phase, 1), len(self.phase_skins)) - 1]

    def weapon_sprite(self, phase_skin: PhaseSkin) -> Sprite:
        """Return the weapon's sprite, scaled to a phase's body."""
        scale = phase_skin.height * BLADE_LENGTH / 154
        return Sprite(f"souls-{self.weapon}", -40 * scale, -40 * scale, 200 * scale, 80 * scale)


BOSS_SKINS = {
    "ash-knight": BossSkin(
        "greatsword",
        "march",
        58,
        (
            PhaseSkin("ash-knight-1", 130, (255, 176, 112)),
            PhaseSkin("ash-knight-2", 130, (255, 112, 48), "The embers wake"),
        ),
        arrival="drop",
        remains="dust",
    ),
    "watcher": BossSkin(
        "cursor",
        "float",
        -34,
        (
            PhaseSkin("watcher-1", 120, (88, 240, 160)),
            PhaseSkin("watcher-2", 120, (255, 84, 100), "It has seen enough"),
        ),
        arrival="descend",
        remains="spark",
    ),
    "fractured": BossSkin(
        "sliver",
        "glide",
        -28,
        (
            PhaseSkin("fractured-1", 140, (143, 216, 238)),
            PhaseSkin("fractured-2", 96, (190, 170, 255), "One becomes two"),
            PhaseSkin("fractured-3", 60, (255, 154, 216), "Two become four"),
        ),
        arrival="gather",
        remains="shard",
    ),
    "judge": BossSkin(
        "gavel",
        "glide",
        72,
        (PhaseSkin("judge", 150, (143, 176, 255)), PhaseSkin("judge", 150, (120, 200, 255), "The accused is called")),
        arrival="descend",
        remains="tear",
    ),
    "entity": BossSkin(
        "void-blade",
        "float",
        -40,
        (
            PhaseSkin("entity-2", 160, (200, 120, 255)),
            PhaseSkin("entity-2", 160, (224, 96, 255), "All that you have fought"),
            PhaseSkin("entity-3", 160, (255, 84, 208), "The record is thrown away"),
        ),
        arrival="gather",
        remains="spark",
    ),
    "ash-sister": BossSkin(
        "censer",
        "glide",
        84,
        (
            PhaseSkin("ash-sister-1", 120, (222, 214, 200)),
            PhaseSkin("ash-sister-2", 120, (255, 200, 74), "No more questions"),
        ),
        arrival="gather",
        remains="flame",
    ),
}


def skin_key(look: str) -> str:
    """Return `look` if there is art for it, and otherwise the Entity's key."""
    return look if look in BOSS_SKINS else "entity"


def boss_skin(look: str) -> BossSkin:
    """Return the skin that a boss with this look is drawn in."""
    return BOSS_SKINS[skin_key(look)]


def boss_backdrop(look: str) -> str:
    """Return the name of the backdrop of a boss's hall."""
    return f"souls-hall-{skin_key(look)}"

"""A boss's shots and pillars, and the warning on the floor before a pillar rises."""

import math

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.souls.boss.telegraphs import BEAM, HOOP, PERIL
from rogueboard.scenarios.arena.view import Box, Move, Shot

FLAME, SHARD = Sprite("souls-flame", -32, -62, 64, 64), Sprite.centred("souls-shard", 48)
EYE, _WAVE = Sprite.centred("souls-eye", 44), Sprite.centred("souls-wave", 64)
SPRITES = FLAME, SHARD, EYE, _WAVE
SHOT_LOOKS = "pulse", "shard", "wave", "ember"

_PILLARS = {"faith-fire": (255, 208, 96), "verdict": (143, 190, 255)}


def draw_shot(viewport: Viewport, shot: Shot, look: str, colour: palette.Colour, clock: float) -> None:
    """Draw a projectile in one of the `SHOT_LOOKS`."""
    box, direction = shot.box, shot.direction
    at, size = ((box.left + box.right) / 2, (box.bottom + box.top) / 2), max(26, box.top - box.bottom)
    viewport.put(fx.GLOW, at, size=(size / 24,) * 2, colour=palette.AMBER if look == "ember" else colour, alpha=0.8)
    if look == "wave":
        for back, share in (44, 0.45), (24, 0.7), (0, 1.1 + 0.08 * math.sin(36 * clock)):
            crest = Box(box.left - 8 - direction * back, 0, box.right + 8 - direction * back, share * box.top)
            viewport.fill(_WAVE, crest, direction, colour, min(1, share))
    elif look == "shard":
        viewport.put(fx.STREAK, (at[0] - 26 * direction, at[1]), 0, direction, (0.6, 0.5), colour, 0.5)
        viewport.put(SHARD, at, 0, direction, (size / 24, size / 24 * (0.8 + 0.2 * math.sin(30 * clock))), colour)
    elif look == "ember":
        viewport.put(fx.SHOTS["flame"], at, 0, direction, (size / 36 * (1 + 0.1 * math.sin(45 * clock)), size / 36))
    else:
        for echo in range(3):
            across = size / 80 * (1.1 - 0.25 * echo)
            viewport.put(
                HOOP, (at[0] - 15 * echo * direction, at[1]), 0, 1, (0.7 * across, across), colour, 1 - 0.3 * echo
            )
        viewport.put(fx.SPARK, at, 500 * clock, size=(size / 40,) * 2)


def draw_warning(viewport: Viewport, shot: Shot, move: Move, progress: float, clock: float) -> None:
    """Draw the red area where a pillar will rise, with a bar that fills from the middle as `progress` nears 1."""
    box, canvas = shot.box, viewport.canvas
    middle, half = (box.left + box.right) / 2, (box.right - box.left) / 2
    viewport.fill(BEAM, box._replace(top=min(box.top, 260)), 1, palette.RED, 0.3 + 0.3 * progress)
    for x in box.left, box.right:
        viewport.fill(BEAM, Box(x - 1.5, 0, x + 1.5, box.top), 1, palette.ROSE)
    canvas.fill(viewport.rect(Box(box.left, -12, box.right, 0)), palette.RED)
    canvas.fill(viewport.rect(Box(middle - half * progress, -9, middle + half * progress, -3)), palette.WHITE)
    at, pulse = (middle, 132), (1 + 0.08 * math.sin(22 * clock),) * 2
    viewport.put(EYE if move.look == "snare" else PERIL, at, size=pulse)


def draw_pillar(viewport: Viewport, shot: Shot, move: Move, colour: palette.Colour, clock: float) -> None:
    """Draw a pillar that has risen, in the style of its move's look."""
    box, colour = shot.box, _PILLARS.get(move.look, colour)
    middle, width = (box.left + box.right) / 2, box.right - box.left
    viewport.canvas.fill(viewport.rect(box), colour, 0.45)
    viewport.fill(BEAM, box._replace(left=middle - 0.3 * width, right=middle + 0.3 * width), 1, palette.WHITE)
    for index in range(6):
        rise, side = (index / 6 + 2.2 * clock) % 1, (-1) ** index
        at = middle + 0.22 * width * side, rise * (box.top - 70)
        if move.look == "faith-fire":
            viewport.put(FLAME, at, 0, side, (width / 64 * (1 - 0.4 * rise), 1.6), colour, 1 - rise**2)
        elif move.look == "verdict":
            viewport.put(SHARD, (at[0], box.top - 40 - at[1]), -90, 1, (2.2, 1.2), colour)
        else:
            viewport.put(HOOP, (middle, rise * box.top), size=(width / 85, 0.2), colour=palette.WHITE, alpha=1 - rise)
    viewport.put(fx.BURST, (middle, 6), size=(width / 55, 0.5), colour=palette.WHITE)

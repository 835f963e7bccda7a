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


def draw_shot(ground: Viewport, shot: Shot, look: str, colour: palette.Colour, clock: float) -> None:
    box, way = shot.box, shot.direction
    at, size = ((box.left + box.right) / 2, (box.bottom + box.top) / 2), max(26, box.top - box.bottom)
    ground.put(fx.GLOW, at, size=(size / 24,) * 2, colour=palette.AMBER if look == "ember" else colour, alpha=0.8)
    if look == "wave":
        for back, share in (44, 0.45), (24, 0.7), (0, 1.1 + 0.08 * math.sin(36 * clock)):
            crest = Box(box.left - 8 - way * back, 0, box.right + 8 - way * back, share * box.top)
            ground.fill(_WAVE, crest, way, colour, min(1, share))
    elif look == "shard":
        ground.put(fx.STREAK, (at[0] - 26 * way, at[1]), 0, way, (0.6, 0.5), colour, 0.5)
        ground.put(SHARD, at, 0, way, (size / 24, size / 24 * (0.8 + 0.2 * math.sin(30 * clock))), colour)
    elif look == "ember":
        ground.put(fx.SHOTS["flame"], at, 0, way, (size / 36 * (1 + 0.1 * math.sin(45 * clock)), size / 36))
    else:
        for echo in range(3):
            across = size / 80 * (1.1 - 0.25 * echo)
            ground.put(HOOP, (at[0] - 15 * echo * way, at[1]), 0, 1, (0.7 * across, across), colour, 1 - 0.3 * echo)
        ground.put(fx.SPARK, at, 500 * clock, size=(size / 40,) * 2)


def draw_warning(ground: Viewport, shot: Shot, move: Move, done: float, clock: float) -> None:
    """Red, as on the board, and as wide and tall as the pillar will be. It fills from the middle."""
    box, canvas = shot.box, ground.canvas
    middle, half = (box.left + box.right) / 2, (box.right - box.left) / 2
    ground.fill(BEAM, box._replace(top=min(box.top, 260)), 1, palette.RED, 0.3 + 0.3 * done)
    for x in box.left, box.right:
        ground.fill(BEAM, Box(x - 1.5, 0, x + 1.5, box.top), 1, palette.ROSE)
    canvas.fill(ground.rect(Box(box.left, -12, box.right, 0)), palette.RED)
    canvas.fill(ground.rect(Box(middle - half * done, -9, middle + half * done, -3)), palette.WHITE)
    at, beat = (middle, 132), (1 + 0.08 * math.sin(22 * clock),) * 2
    ground.put(EYE if move.look == "snare" else PERIL, at, size=beat)


def draw_pillar(ground: Viewport, shot: Shot, move: Move, colour: palette.Colour, clock: float) -> None:
    box, colour = shot.box, _PILLARS.get(move.look, colour)
    middle, width = (box.left + box.right) / 2, box.right - box.left
    ground.canvas.fill(ground.rect(box), colour, 0.45)
    ground.fill(BEAM, box._replace(left=middle - 0.3 * width, right=middle + 0.3 * width), 1, palette.WHITE)
    for index in range(6):
        rise, side = (index / 6 + 2.2 * clock) % 1, (-1) ** index
        at = middle + 0.22 * width * side, rise * (box.top - 70)
        if move.look == "faith-fire":
            ground.put(FLAME, at, 0, side, (width / 64 * (1 - 0.4 * rise), 1.6), colour, 1 - rise**2)
        elif move.look == "verdict":
            ground.put(SHARD, (at[0], box.top - 40 - at[1]), -90, 1, (2.2, 1.2), colour)
        else:
            ground.put(HOOP, (middle, rise * box.top), size=(width / 85, 0.2), colour=palette.WHITE, alpha=1 - rise)
    ground.put(fx.BURST, (middle, 6), size=(width / 55, 0.5), colour=palette.WHITE)

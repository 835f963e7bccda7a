"""The scene behind a page of a run: the player, the camp's people or a boss."""

import math
from collections.abc import Collection
from functools import partial

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena.rig.costumes import OUTFITS, costume
from rogueboard.renderers.window.arena.rig.poses import pose_of
from rogueboard.renderers.window.arena.rig.skeleton import Skeleton
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.souls.ambient_particles import draw_ambient_particles
from rogueboard.renderers.window.souls.boss.animator import BossAnimator
from rogueboard.renderers.window.souls.boss.hazards import FLAME
from rogueboard.renderers.window.souls.boss.skins import boss_backdrop, boss_skin
from rogueboard.scenarios.arena.view import Box, DuelInfo, Fighter
from rogueboard.scenarios.souls.state import ASH_RING, FRAGMENT, PHASE_SHARD, REMORSE
from rogueboard.scenarios.souls.story import LOREKEEPER, SISTER, STORY
from rogueboard.scenarios.souls.view import Page

NPC_SPRITES = {LOREKEEPER: "souls-lorekeeper", SISTER: "souls-sister"}

# An arena of the usual size, so that the floor is where it is in a fight
_HALL = DuelInfo("", "", 960, 480, {}, {}, {})
_BONFIRE = Sprite("souls-bonfire", -45, -84, 90, 90)
_NPC_POSITIONS = {LOREKEEPER: (170, 1), SISTER: (790, -1)}
_PRIZES = {
    "ash-knight": "weapon-heavy",
    "watcher": FRAGMENT,
    "fractured": PHASE_SHARD,
    "judge": REMORSE,
    SISTER: ASH_RING,
}
_BOSS_HALL_PLACES = "fight", "spoils", "death", "haunt", "throne", "practice"
_ENTITY_PLACES = "ending", "endings", "memory"


def draw_camp_scene(
    canvas: Canvas, page: Page, present: Collection[str], hovered: str, clock: float
) -> dict[str, Rect]:
    """Draw a page's scene, and return the rectangles of the clickable figures by choice key.

    `present` is the people at the camp fire, and `hovered` is the key of the choice that is pointed at.
    """
    boss = None
    if page.place in _BOSS_HALL_PLACES:
        boss = page.boss
    elif page.place in _ENTITY_PLACES:
        boss = "entity"
    choosing_loadout = page.place in ("class", "weapon")
    if boss:
        backdrop = boss_backdrop(boss)
    elif choosing_loadout:
        backdrop = boss_backdrop(STORY.floor[0].boss)
    else:
        backdrop = "souls-hall-camp"
    viewport = Viewport.fitted(canvas, _HALL)
    _draw_hall(viewport, backdrop)
    colour = boss_skin(boss).phase_skin(1).colour if boss else palette.AMBER
    draw_ambient_particles(canvas, viewport.rect(Box(0, 0, _HALL.width, _HALL.height)), colour, 20, clock)
    places = {}
    if page.place == "class":
        for index, choice in enumerate(page.choices):
            x = 130 + 140 * index
            _draw_piece(viewport, choice.key, x, "won" if choice.key == hovered else "idle", clock + index)
            places[choice.key] = viewport.rect(Box(x - 50, 0, x + 50, 120))
    elif page.sheet.piece:
        state = {"death": "down", "spoils": "won"}.get(page.place, "idle")
        _draw_piece(viewport, page.sheet.piece, 480 if page.place == "ending" else 350, state, clock)
    if boss and page.place not in ("spoils", "ending", "endings"):
        phase = len(boss_skin(boss).phase_skins) if page.place == "throne" else 1
        draw_boss(canvas, boss, viewport.point(630 if page.sheet.piece else 480, 0), 140 * viewport.zoom, clock, phase)
    elif page.place == "spoils":
        _draw_prize(viewport, page, colour, clock)
    elif not (boss or choosing_loadout):
        _draw_fire(viewport, clock)
        for person in present:
            x, facing = _NPC_POSITIONS[person]
            if person == hovered:
                viewport.put(fx.GLOW, (x, 65), size=(2.6, 3), colour=palette.GOLD, alpha=0.5)
            breath = 1 + 0.012 * math.sin(2 * clock + x)
            viewport.put(Sprite(NPC_SPRITES[person], -75, -146, 150, 150), (x, 0), 0, facing, (1, breath))
            places[person] = viewport.rect(Box(x - 45, 0, x + 45, 135))
    return places


def _draw_hall(viewport: Viewport, name: str) -> None:
    """Fill the window with a hall's drawing, with its floor lined up with the viewport's."""
    canvas, scale, (x, y) = viewport.canvas, viewport.canvas.scale, viewport.origin
    size = canvas.pixels(canvas.whole)[2:]
    make = partial(assets.arena_backdrop, name, size, (x * scale, y * scale), _HALL.width * viewport.zoom * scale)
    canvas.sprite_batch.blit_background("hall", (name, size), make)


def draw_boss(
    canvas: Canvas, look: str, feet: Point, height: float, clock: float = 0, phase: int = 1, shade: float = 0
) -> None:
    """Draw an idle boss standing at `feet`. `shade` runs from 0 for full colour to 1 for a silhouette."""
    animator = BossAnimator.posed(look, phase, clock)
    animator.draw(Viewport(canvas, feet, height / animator.fighter.height), palette.LIT, shade)


def draw_portrait(canvas: Canvas, person: str, rect: Rect) -> None:
    """Draw the framed head and shoulders of one of the camp's people."""
    canvas.box(rect.inset(-2), palette.GOLD, radius=12)
    canvas.box(rect, palette.RAISED)
    bust = canvas.art(NPC_SPRITES[person], 1.75 * rect.width, 1.75 * rect.height)
    canvas.put(bust.part(0.225, 0.07, 0.225 + 1 / 1.75, 0.07 + 1 / 1.75), rect.inset(2))


def _draw_piece(viewport: Viewport, piece: str, x: float, state: str, clock: float) -> None:
    """Draw the player's piece on the floor. `state` is "idle", "won" or "down"."""
    outfit = OUTFITS[piece]
    body = Fighter(0, "white", piece, piece, x, 0, 50, 90, 1, 1, 1, 0, 0, state)
    pose = pose_of(body, None, outfit.blade, clock, rising=False, shield=outfit.shield)
    if state == "idle":
        pose = pose._replace(blade=pose.blade + outfit.rest)
    y, spin = (-19, 88) if state == "down" else (0, 0)
    viewport.put(fx.GLOW, (x, 0), size=(1.6, 0.3), colour=palette.INK)
    Skeleton(costume(piece, "white"), pose, (x, y), spin=spin, wind=10 + 4 * math.sin(5 * clock)).draw(viewport)


def _draw_prize(viewport: Viewport, page: Page, colour: palette.Colour, clock: float) -> None:
    """Draw the item that the page's boss leaves behind, if there is one."""
    if prize := _PRIZES.get(page.boss or ""):
        at = 600, 70 + 6 * math.sin(2 * clock)
        viewport.put(fx.GLOW, at, size=(3.4, 3.4), colour=colour, alpha=0.6)
        viewport.put(Sprite.centred(f"souls-{prize}", 100), at)


def _draw_fire(viewport: Viewport, clock: float) -> None:
    """Draw the camp's bonfire, flickering with the clock."""
    viewport.put(fx.GLOW, (480, 26), size=(3.4 + 0.15 * math.sin(7 * clock),) * 2, colour=palette.AMBER, alpha=0.45)
    viewport.put(_BONFIRE, (480, 0))
    for dx, size, colour in (-13, 0.6, palette.RED), (13, 0.65, palette.RED), (0, 0.9, palette.AMBER):
        flicker = math.sin(9 * clock + dx)
        viewport.put(FLAME, (480 + dx, 10), 5 * flicker, 1, (0.8 * size, size * (1 + 0.12 * flicker)), colour)
    viewport.put(FLAME, (480, 10), 0, -1, (0.4, 0.45 + 0.06 * math.sin(13 * clock)), palette.YELLOW)

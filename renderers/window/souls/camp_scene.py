"""Who stands on the floor behind a page: the player, the people of the camp, or a boss."""

import math
from collections.abc import Collection

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import effects as fx
from rogueboard.renderers.window.arena.rig.poses import pose_of
from rogueboard.renderers.window.arena.rig.skeleton import OUTFITS, Skeleton
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.arena.viewport import Viewport, draw_arena_backdrop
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

_HALL = DuelInfo("", "", 960, 480, {}, {}, {})  # So that the floor is where it is in a fight
_BONFIRE = Sprite("souls-bonfire", -45, -84, 90, 90)
_NPC_POSITIONS = {LOREKEEPER: (170, 1), SISTER: (790, -1)}
_PRIZES = {
    "ash-knight": "weapon-heavy",
    "watcher": FRAGMENT,
    "fractured": PHASE_SHARD,
    "judge": REMORSE,
    SISTER: ASH_RING,
}
_IN_A_HALL = "fight", "spoils", "death", "haunt", "throne", "practice"
_AT_THE_ROOT = "ending", "endings", "memory"


def draw_camp_scene(canvas: Canvas, page: Page, present: Collection[str], lit: str, clock: float) -> dict[str, Rect]:
    """`lit` is the key of the choice that is pointed at. Answers with where the choices that are figures stand."""
    boss = page.boss if page.place in _IN_A_HALL else "entity" if page.place in _AT_THE_ROOT else None
    at_the_gate = page.place in ("class", "weapon")
    draw_arena_backdrop(
        canvas, boss_backdrop(boss or STORY.floor[0].boss) if boss or at_the_gate else "souls-hall-camp", _HALL
    )
    ground, colour = Viewport.fitted(canvas, _HALL), boss_skin(boss).phase_skin(1).colour if boss else palette.AMBER
    draw_ambient_particles(canvas, ground.rect(Box(0, 0, _HALL.width, _HALL.height)), colour, 20, clock)
    places = {}
    if page.place == "class":
        for index, choice in enumerate(page.choices):
            x = 130 + 140 * index
            _draw_piece(ground, choice.key, x, "won" if choice.key == lit else "idle", clock + index)
            places[choice.key] = ground.rect(Box(x - 50, 0, x + 50, 120))
    elif page.sheet.piece:
        state = {"death": "down", "spoils": "won"}.get(page.place, "idle")
        _draw_piece(ground, page.sheet.piece, 480 if page.place == "ending" else 350, state, clock)
    if boss and page.place not in ("spoils", "ending", "endings"):
        phase = len(boss_skin(boss).phase_skins) if page.place == "throne" else 1
        draw_boss(canvas, boss, ground.point(630 if page.sheet.piece else 480, 0), 140 * ground.zoom, clock, phase)
    elif page.place == "spoils":
        _draw_prize(ground, page, colour, clock)
    elif not (boss or at_the_gate):
        _draw_fire(ground, clock)
        for person in present:
            x, facing = _NPC_POSITIONS[person]
            if person == lit:
                ground.put(fx.GLOW, (x, 65), size=(2.6, 3), colour=palette.GOLD, alpha=0.5)
            breath = 1 + 0.012 * math.sin(2 * clock + x)
            ground.put(Sprite(NPC_SPRITES[person], -75, -146, 150, 150), (x, 0), 0, facing, (1, breath))
            places[person] = ground.rect(Box(x - 45, 0, x + 45, 135))
    return places


def draw_boss(
    canvas: Canvas, look: str, feet: Point, height: float, clock: float = 0, phase: int = 1, shade: float = 0
) -> None:
    """`shade` is how far it is lost in the dark."""
    figure = BossAnimator.posed(look, phase, clock)
    figure.draw(Viewport(canvas, feet, height / figure.fighter.height), palette.LIT, shade)


def draw_portrait(canvas: Canvas, person: str, rect: Rect) -> None:
    canvas.box(rect.inset(-2), palette.GOLD, radius=12)
    canvas.box(rect, palette.RAISED)
    bust = canvas.art(NPC_SPRITES[person], 1.75 * rect.width, 1.75 * rect.height)
    canvas.put(bust.part(0.225, 0.07, 0.225 + 1 / 1.75, 0.07 + 1 / 1.75), rect.inset(2))


def _draw_piece(ground: Viewport, piece: str, x: float, state: str, clock: float) -> None:
    outfit, body = OUTFITS[piece], Fighter(0, "white", piece, piece, x, 0, 50, 90, 1, 1, 1, 0, 0, state)
    pose, fallen = pose_of(body, None, outfit.blade, clock, False, outfit.shield), state == "down"
    ground.put(fx.GLOW, (x, 0), size=(1.6, 0.3), colour=palette.INK)
    pose = pose._replace(blade=pose.blade + outfit.rest * (state == "idle"))
    Skeleton(piece, "white", pose, (x, -19 * fallen), spin=88 * fallen, wind=10 + 4 * math.sin(5 * clock)).draw(ground)


def _draw_prize(ground: Viewport, page: Page, colour: palette.Colour, clock: float) -> None:
    if prize := _PRIZES.get(page.boss or ""):
        at = 600, 70 + 6 * math.sin(2 * clock)
        ground.put(fx.GLOW, at, size=(3.4, 3.4), colour=colour, alpha=0.6)
        ground.put(Sprite.centred(f"souls-{prize}", 100), at)


def _draw_fire(ground: Viewport, clock: float) -> None:
    ground.put(fx.GLOW, (480, 26), size=(3.4 + 0.15 * math.sin(7 * clock),) * 2, colour=palette.AMBER, alpha=0.45)
    ground.put(_BONFIRE, (480, 0))
    for dx, size, colour in (-13, 0.6, palette.RED), (13, 0.65, palette.RED), (0, 0.9, palette.AMBER):
        flicker = math.sin(9 * clock + dx)
        ground.put(FLAME, (480 + dx, 10), 5 * flicker, 1, (0.8 * size, size * (1 + 0.12 * flicker)), colour)
    ground.put(FLAME, (480, 10), 0, -1, (0.4, 0.45 + 0.06 * math.sin(13 * clock)), palette.YELLOW)

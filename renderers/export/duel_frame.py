"""Draws a frame of a duel as a Pillow image, for export."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from rogueboard.renderers import assets, palette
from rogueboard.renderers.text.raster import draw_text
from rogueboard.renderers.window.arena import scenery
from rogueboard.renderers.window.arena.rig.costumes import costume_of
from rogueboard.renderers.window.arena.rig.poses import HEIGHT, pose_of, roll_progress
from rogueboard.renderers.window.arena.rig.skeleton import Skeleton
from rogueboard.renderers.window.arena.sprites import Sprite
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.souls.boss.poses import boss_pose
from rogueboard.renderers.window.souls.boss.skins import BossSkin, boss_backdrop, boss_skin
from rogueboard.scenarios.arena.view import Box, Fighter, Frame, Happening, Move
from rogueboard.systems.board.settings import printable

SIZE = 800, 400
_FLOOR_ORIGIN, _FLOOR_WIDTH = (16, 360), 768
_POINT = 2 / 3  # The pixels that one of the window's points comes to
_MAX_NAME = 26
_FLARES = {"hit": ("fx-burst", palette.AMBER), "block": ("spark", palette.BLUE), "parry": ("fx-ring", palette.YELLOW)}


def render_frame(frame: Frame, happenings: Sequence[Happening] = ()) -> Image.Image:
    """Return a picture of the frame, with a flash for each hit, block and parry among the events."""
    picture = _FrameImage(frame)
    for fighter in reversed(frame.fighters):
        picture.fighter(fighter)
    for projectile in frame.shots:
        look = "fx-dart" if frame.ring.moves[projectile.move].look == "dart" else "fx-flame"
        if projectile.direction:
            picture.cover(look, projectile.box, projectile.direction, 1.4)
        else:
            picture.cover("glow", projectile.box, 1, 1, palette.AMBER)
    for happening in happenings:
        if happening.kind in _FLARES:
            look, colour = _FLARES[happening.kind]
            picture.put(Sprite.centred(look, 70), (happening.x, happening.y), colour=colour)
    picture.bars()
    return picture.image


def gif_palette(frame: Frame) -> Image.Image:
    """Return an image whose palette serves every frame of the duel."""
    image = render_frame(frame)
    colours = palette.RED, palette.AMBER, palette.YELLOW, palette.PURPLE, palette.BLUE, palette.WHITE
    for place, ink in enumerate(colours):
        image.paste(ink, (20 * place, 0, 20 * place + 20, 20))
    return image.quantize(255, Image.Quantize.MAXCOVERAGE)


@lru_cache(1)
def _backdrop(world: scenery.World, width: int) -> Image.Image:
    """Return the picture of a world, around an arena of that width."""
    zoom = _FLOOR_WIDTH / width
    span, horizon = SIZE[0] / zoom, _FLOOR_ORIGIN[1] - round(_POINT * scenery.FLOOR_BEHIND)
    picture = _ArenaImage(scenery.far_image(world, SIZE, horizon).convert("RGB"), zoom)
    for sprite, (x, y), facing in *scenery.props(world, width / 2, span), *scenery.fence(world, width / 2, span):
        picture.put(sprite, (x, y + (_FLOOR_ORIGIN[1] - horizon) / zoom), 0, facing)
    picture.image.paste(scenery.floor_image(world, (SIZE[0], round(_POINT * scenery.FLOOR_DEPTH)), span), (0, horizon))
    for sprite, at, facing in scenery.walls(world, width):
        picture.put(sprite, at, 0, facing)
    return picture.image


class _ArenaImage:
    """A picture that is drawn on in arena coordinates."""

    def __init__(self, image: Image.Image, zoom: float) -> None:
        self.image, self.zoom = image, zoom

    def put(
        self,
        sprite: Sprite,
        at: Point,
        angle: float = 0,
        facing: int = 1,
        size: Point = (1, 1),
        colour: palette.Colour = palette.WHITE,
        alpha: float = 1,
        wash: float = 0,
    ) -> None:
        """Draw a sprite at a point of the arena. With a `colour`, only its silhouette is drawn."""
        across, down = size[0] * self.zoom, size[1] * self.zoom
        width, height = (min(SIZE[0], max(1, round(n))) for n in (sprite.width * across, sprite.height * down))
        picture = assets.render_sprite(sprite.name, width, height, sprite.hue)
        picture = picture if sprite.faces > 0 else picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        picture = picture.rotate(angle, Image.Resampling.BICUBIC, True)
        picture = picture if facing > 0 else picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        dx, dy = (sprite.left + sprite.width / 2) * across, (sprite.top + sprite.height / 2) * down
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        x = _FLOOR_ORIGIN[0] + at[0] * self.zoom + facing * (dx * cos + dy * sin) - picture.width / 2
        y = _FLOOR_ORIGIN[1] - at[1] * self.zoom + dy * cos - dx * sin - picture.height / 2
        self.image.paste(picture if colour == palette.WHITE else colour, (round(x), round(y)), picture)


class _FrameImage(_ArenaImage):
    """A frame's picture while it is being drawn."""

    def __init__(self, frame: Frame) -> None:
        ring = frame.ring
        world = scenery.World.of(ring.staging, boss_backdrop(ring.boss.look) if ring.boss else "")
        world = world._replace(is_dim=False)  # No telegraphs are drawn here.
        super().__init__(_backdrop(world, ring.width).copy(), _FLOOR_WIDTH / ring.width)
        self.frame = frame

    def cover(self, name: str, box: Box, facing: int, grown: float, colour: palette.Colour = palette.WHITE) -> None:
        """Draw a sprite over a box, enlarged by the factor `grown`."""
        sprite = Sprite.centred(name, grown * (box.right - box.left), grown * (box.top - box.bottom))
        self.put(sprite, ((box.left + box.right) / 2, (box.bottom + box.top) / 2), 0, facing, colour=colour)

    def fighter(self, fighter: Fighter) -> None:
        """Draw a fighter, with its stance and the arc of its attack."""
        ring = self.frame.ring
        move, costume = ring.moves.get(fighter.move or ""), costume_of(fighter, ring)
        pose = pose_of(fighter, move, costume.outfit.blade, self.frame.number / 60, True, costume.outfit.shield)
        if fighter.state in ("idle", "walk"):
            pose = pose._replace(blade=pose.blade + costume.outfit.rest)
        spin = -360 * roll_progress(fighter, move)
        skeleton = Skeleton(costume, pose, (fighter.x, fighter.y), fighter.facing, fighter.height / HEIGHT, spin)
        if fighter.state == "down":
            skeleton.spin, drop = skeleton.fallen
            skeleton.at = min(max(fighter.x, 60), ring.width - 60), -drop * skeleton.size
        if ring.boss and fighter.side == "black":
            self.boss(fighter, move, boss_skin(ring.boss.look))
        else:
            skeleton.draw(self)
        if move and move.kind == "stance":
            self.cover("fx-stonewall", fighter.hurtbox, fighter.facing, 1.3)
        if fighter.hitbox:
            self.cover("fx-arc", fighter.hitbox, fighter.facing, 1)

    def boss(self, body: Fighter, move: Move | None, look: BossSkin) -> None:
        """Draw one of a boss's bodies, and its weapon."""
        skin, pose = look.phase_skin(self.frame.phase), boss_pose(body, move, look.rest)
        size = (body.height / skin.height,) * 2
        hand = body.x + pose.ahead * body.height * body.facing, body.y + pose.up * body.height
        self.put(skin.body, (body.x, body.y), -pose.lean, body.facing, size)
        self.put(look.weapon_sprite(skin), hand, pose.blade, body.facing, size)

    def bars(self) -> None:
        """Draw each side's name, health and stamina, and the clock."""
        pen, frame = ImageDraw.Draw(self.image), self.frame
        for fighter in {body.side: body for body in reversed(frame.fighters)}.values():
            direction, (left, most) = 1 if fighter.side == "white" else -1, frame.health[fighter.side]
            edge, stamina = SIZE[0] / 2 - direction * 370, fighter.stamina / max(1, fighter.max_stamina)
            anchor = "lm" if direction > 0 else "rm"
            name = printable(frame.ring.name_of(fighter)).upper()[:_MAX_NAME]
            draw_text(self.image, (edge, 20), name, palette.PAPER, 18, "Black", anchor=anchor)
            for top, bottom, length, share, colour in (
                (34, 52, 330, left / most, palette.GREEN),
                (57, 63, 180, stamina, palette.BLUE),
            ):
                for part, ink in (1, palette.INK), (min(1, share), colour):
                    if part > 0:
                        ends = sorted((edge, edge + direction * length * part))
                        pen.rectangle((ends[0], top, ends[1], bottom), ink)
        if frame.frames_left is not None:
            seconds = str(math.ceil(frame.frames_left / 60))
            draw_text(self.image, (SIZE[0] / 2, 42), seconds, palette.PAPER, 32, "Black", anchor="mm")

"""Draws scenes and duels into PNG and GIF files.

They are drawn from the game's state; tools/record_gif.py captures the window itself.
"""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageDraw

from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.export import duel_frame
from rogueboard.renderers.text.fonts import barlow
from rogueboard.renderers.text.raster import draw_text
from rogueboard.scenarios.arena.recording import Recording
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.text.messages import describe_events, progress_line, standing_lines
from rogueboard.scenarios.view import Event, Scene, Unit
from rogueboard.systems.board.geometry import tile_xy

MAX_FRAMES = 1000

_BOARD_PIXELS, _MAX_TILE, _MIN_TILE = 720, 72, 4
_MIN_WIDTH, _MARGIN, _HEADER, _LINE, _FRAME = 480, 16, 64, 20, 23
_FRAME_MS, _LAST_FRAME_MS = 900, 2500
_MAX_DUEL_FRAMES = 600  # They are all in memory at once.


class ImageRenderer:
    """A renderer that keeps the scenes it is shown, and draws them on `save`."""

    def __init__(self) -> None:
        self.frames: list[tuple[Scene, Sequence[Event]]] = []

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Keep the scene and its events as the next frame."""
        self.frames.append((scene, events))

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write a .gif of every frame, or a .png of the last. It replaces only our own picture, unless forced."""
        frames = self.frames if _image_format(path) == "gif" else self.frames[-1:]
        if not frames:
            raise FileError(f"{path}: nothing has been shown yet, so there is nothing to draw")
        if len(frames) > MAX_FRAMES:
            raise FileError(f"{path}: a GIF takes up to {MAX_FRAMES:,} steps; end it sooner with --step")
        _write(path, (render_scene(*frame) for frame in frames), len(frames), _FRAME_MS, force)


def export_duel(recording: Recording, path: StrPath, *, force: bool = False) -> None:
    """Write a .gif of the whole duel, at up to 20 frames a second, or a .png of its last frame."""
    if _image_format(path) == "png":
        return _write(path, iter([duel_frame.render_frame(*recording[-1])]), 1, 0, force)
    stride = 3 * math.ceil(len(recording) / 3 / _MAX_DUEL_FRAMES)
    ticks, colours = range(recording.ticks % stride, len(recording), stride), duel_frame.gif_palette(recording[0][0])
    frames = (
        (recording[tick][0], [h for n in range(tick - stride + 1, tick + 1) for h in recording.happenings.get(n, ())])
        for tick in ticks
    )
    # One palette for all lets the file hold only what moves.
    images = (duel_frame.render_frame(*shot).quantize(palette=colours, dither=Image.Dither.NONE) for shot in frames)
    return _write(path, images, len(ticks), stride * 1000 // 60, force)


def _image_format(path: StrPath) -> str:
    """Return "gif" or "png" by the path's suffix, or raise a FileError."""
    if (kind := Path(path).suffix.lower().removeprefix(".")) not in ("gif", "png"):
        raise FileError(f"{path}: the name must end in .gif or .png")
    return kind


def _write(path: StrPath, images: Iterator[Image.Image], count: int, milliseconds: int, force: bool) -> None:
    """Write `count` images to one file, showing each but the last for so many milliseconds."""
    files.check_output(path, _image_format(path), force=force)  # Drawing may take a while.
    durations = [milliseconds] * (count - 1) + [_LAST_FRAME_MS]
    animation = {"save_all": True, "append_images": images, "duration": durations, "loop": 0} if count > 1 else {}
    content = io.BytesIO()
    next(images).save(content, _image_format(path), **animation)
    files.export(path, _image_format(path), content.getvalue(), force=force)


def render_scene(scene: Scene, events: Sequence[Event] = ()) -> Image.Image:
    """Return a picture of the board, under its title and a line of status, and over any goals and pockets."""
    board_info = scene.stage
    board = _BoardImage(
        scene, min(_MAX_TILE, max(_MIN_TILE, _BOARD_PIXELS // max(board_info.width, board_info.height)))
    )
    board.draw(events)
    if board_art.has_frame(board_info):
        board.add_frame()
    width = max(_MIN_WIDTH, board.image.width + 2 * _MARGIN)
    standings = standing_lines(scene.status)
    # The footer's height is the same in every frame of a GIF.
    status = scene.status
    rows = len(status.goals) + len({counter.title for counter in status.counters}) + len(status.pockets)
    image = Image.new("RGB", (width, board.image.height + _HEADER + _MARGIN + rows * _LINE), palette.NIGHT)
    image.paste(board.image, ((width - board.image.width) // 2, _HEADER))
    draw_text(image, (_MARGIN, 8), " ".join(board_info.title.split()), palette.PAPER, 24, "Bold")
    cheats = "".join(f"{line}  " for event, line in describe_events(events) if event.kind in ("cheat", "ability"))
    bare = replace(scene, status=replace(status, goals=(), counters=(), pockets={}))
    draw_text(image, (_MARGIN, 38), cheats + progress_line(bare), palette.MUTED, 15)
    for row, line in enumerate(standings):
        draw_text(image, (_MARGIN, _HEADER + board.image.height + 8 + row * _LINE), line, palette.GOLD, 15)
    return image


class _BoardImage:
    """A board's picture while it is being drawn."""

    def __init__(self, scene: Scene, tile: int) -> None:
        self.scene, self.tile = scene, tile
        self.image = board_art.board_image(board_art.board_of(scene), tile)
        board_art.draw_zones(self.image, scene.stage, tile)
        self.pen = ImageDraw.Draw(self.image, "RGBA")

    def draw(self, events: Sequence[Event]) -> None:
        """Draw the highlights, markers, units and telegraphs, from the bottom layer up."""
        scene, tile = self.scene, self.tile
        highlights = {name: palette.GOLD for event in events if event.is_move for name in (event.source, event.target)}
        highlights |= {unit.tile: palette.YELLOW for unit in scene.units.values() if "charging" in unit.marks}
        for name, colour in (highlights | {scene.status.check: palette.RED}).items():
            if name:
                x, y = tile_xy(name)
                self.pen.rectangle((self._point(x, y + 1), self._point(x + 1, y)), (*colour, 90))
        for _, sprite, cells in assets.marked_cells(scene):
            for x, y in cells:
                self._paste(assets.render_sprite(sprite, tile, tile), x, y + 1)
        for x, y in map(tile_xy, scene.highlighted):
            self._paste(assets.render_sprite("warning", tile, tile), x, y + 1)
        for aura in scene.status.auras:
            (left, bottom), (right, top) = tile_xy(aura.tile), tile_xy(aura.corner or aura.tile)
            corners = (
                self._point(min(left, right), max(bottom, top) + 1),
                self._point(max(left, right) + 1, min(bottom, top)),
            )
            self.pen.rectangle(corners, (*palette.PURPLE, 60), palette.PURPLE, 3)
        for look, size, spots in ("gap", tile, scene.status.gaps), ("marker", tile // 3 + 1, scene.status.markers):
            for x, y in (tile_xy(spot.tile) for spot in spots):
                self._paste(assets.render_sprite(look, size, size), x, y + 1)
        for unit in scene.units.values():
            self._unit(unit)
        for order, telegraph in enumerate(scene.telegraphs if tile >= 24 else (), 1):
            enemy, (x, y) = scene.units[telegraph.unit], tile_xy(telegraph.target)
            for corner in ((enemy.x, enemy.y + enemy.height), (x, y + 1)):
                centre = self._point(corner[0] + 0.18, corner[1] - 0.18)
                self.pen.circle(centre, 0.16 * tile, palette.RED, palette.INK, 2)
                draw_text(self.image, centre, str(order), palette.WHITE, tile // 4, "Bold", anchor="mm")

    def add_frame(self) -> None:
        """Put the theme's frame round the finished picture."""
        framed = Image.new("RGB", (self.image.width + 2 * _FRAME, self.image.height + 2 * _FRAME), palette.NIGHT)
        if board_art.has_frame(board := board_art.board_of(self.scene)):  # A second phase's theme may have none.
            board_art.paste_frame(framed, board, (0, 0, *framed.size), _FRAME)
        framed.paste(self.image, (_FRAME, _FRAME))
        self.image = framed

    def _point(self, x: float, y: float) -> tuple[int, int]:
        """Return the pixel at a point that is given in tiles from the lower left."""
        return round(x * self.tile), round((self.scene.stage.height - y) * self.tile)

    def _paste(self, picture: Image.Image, left: float, top: float) -> None:
        """Paste a picture onto the image, keeping its transparency."""
        self.image.paste(picture, self._point(left, top), picture)

    def _unit(self, unit: Unit) -> None:
        """Draw a unit with its statuses, badges and hit points."""
        look, hue = assets.unit_sprite(unit, self.scene.stage)
        body = assets.render_sprite(look, unit.width * self.tile, unit.height * self.tile, hue)
        self._paste(body, unit.x, unit.y + unit.height)
        for mark in unit.marks:
            if mark in assets.STATUS_SPRITES:
                size = self.tile // 2 if mark == "angry" else self.tile
                self._paste(assets.render_sprite(assets.STATUS_SPRITES[mark], size, size), unit.x, unit.y + 1)
        for place, badge in enumerate(assets.badge_sprites(unit)):
            self._paste(assets.render_sprite(badge, self.tile, self.tile), unit.x, unit.y + unit.height - 0.3 * place)
        if unit.character:
            portrait, share = assets.character_portrait(unit.character, self.scene.stage), assets.PORTRAIT_SHARE
            size = max(1, int(share * self.tile))
            self._paste(assets.render_sprite(portrait, size, size), unit.x + 1 - share, unit.y + share)
        if unit.champion:
            size = self.tile * 2 // 5 + 1
            self._paste(assets.render_sprite("champion", size, size), unit.x, unit.y + 0.42)
        if unit.armour and self.tile >= 16:
            size = self.tile * 3 // 8
            self._paste(assets.render_sprite("armour", size, size), unit.x, unit.y + 0.52)
            middle_of_shield = self._point(unit.x + 0.19, unit.y + 0.34)
            draw_text(self.image, middle_of_shield, str(unit.armour), palette.INK, self.tile // 5, "Black", anchor="mm")
        if unit.hp is None or self.tile < 16:
            return
        middle, base = unit.x + unit.width / 2, unit.y + 0.1
        pips = assets.hp_pips(unit.hp, self.scene.stage.enemies[unit.kind].hp, unit.width)
        for offset, full in pips or ():
            fill = palette.GREEN if full else palette.RAISED
            self.pen.circle(self._point(middle + offset, base), 0.075 * self.tile, fill, palette.INK)
        if pips is None:
            face = barlow(self.tile // 4, "Bold")
            self.pen.text(
                self._point(middle, base), str(unit.hp), palette.GREEN, face, "mm", stroke_width=2, stroke_fill=0
            )

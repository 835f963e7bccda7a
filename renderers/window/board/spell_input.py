"""Input for games with spells or with mods' actions: aiming them, answering questions and previewing effects."""

import math
from collections.abc import Callable

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.board.cursor import Cell
from rogueboard.renderers.window.board.move_input import MoveInput
from rogueboard.renderers.window.board.overlays import spell_overlay
from rogueboard.renderers.window.board.overlays.annotations import draw_arrow, draw_badge, draw_tile_arrow
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect, cell_centre
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.view import Event, Unit
from rogueboard.systems.board.geometry import tile_name, tile_xy

_PREVIEW_SPRITES = {
    "freeze": "ice",
    "root": "roots",
    "ban": "badge-banned",
    "ward": "barrier",
    "gap": "gap",
    "stun": "clock",
    "recharge": "crystal",
    "transparent": "badge-transparent",
}
_MANY_TARGETS = 24  # More than this get a fainter tint, which would otherwise hide the board.
_MAX_BEAMS = 8  # One in each direction. A spell with more casts is no beam, and is not previewed to find that out.


class SpellInput(MoveInput):
    """Move input that can also arm a spell or a mod's action, which the next click plays."""

    def __init__(
        self, game: Game, view: BoardView, play: Callable[[Action], None], refuse: Callable[[str], None]
    ) -> None:
        super().__init__(game, view, play, refuse)
        self.armed: list[Action] = []  # The casts of the spell that is being aimed
        self._misses: dict[Cell, float] = {}  # The chance that a capture there is dodged or blocked

    @property
    def asks_for_caster(self) -> bool:
        """Whether several pieces can cast the armed spell, so that the next click chooses the caster."""
        return len({action.source for action in self.armed}) > 1 and not self.view.scene.status.question

    @property
    def only_cast(self) -> Action | None:
        """The armed spell's action if it needs no target, or else None."""
        return self.armed[0] if len(self.armed) == 1 and not self.armed[0].target else None

    def clear(self) -> bool:
        """Clear the selection and disarm the spell. Return whether there was either."""
        was_armed = bool(self.armed)
        self.armed, self._misses = [], {}
        had_piece = super().clear()
        return had_piece or was_armed

    def arm(self, casts: list[Action]) -> None:
        """Start aiming a spell, given its legal casts. The selected piece is the caster if it can be."""
        own = [action for action in casts if self.piece and action.source == self.piece.tile]
        self.clear()
        self.armed = own or casts

    def take_question(self) -> bool:
        """Select the piece, or arm the spell, that answers a pending question. Return whether it did."""
        question = self.view.scene.status.question
        if not question or self.armed or self.piece:
            return False
        if question.kind == "bite":
            self.pick_up(self.view.scene.occupants[tile_xy(question.tile)])
        else:
            self.armed = [action for action in self.game.legal_actions() if action.spell]
        return bool(self.armed or self.piece)

    def choices(self) -> list[Cell]:
        """Return the tiles worth clicking: the armed spell's targets, or else those of an ordinary move."""
        return list(self._targets()) if self.armed else super().choices()

    def pick_up(self, unit: Unit) -> None:
        """Select a piece, and look up its moves, their duel odds and each capture's chance to miss."""
        super().pick_up(unit)
        chances = {cell: self.game.chance_to_miss(actions[0]) for cell, actions in self._moves.items()}
        self._misses = {cell: chance for cell, chance in chances.items() if chance}

    def press(self, point: Point) -> None:
        """Choose the armed spell's caster or target. With no spell armed, select or move a piece."""
        cell = self.view.camera.cell(point)
        if not self.armed:
            super().press(point)
        elif self.asks_for_caster:
            self.armed = [action for action in self.armed if cell and action.source == tile_name(*cell)]
        elif cell in (targets := self._targets()) and cell:
            self._play(targets[cell])
        elif not self.view.scene.status.question:
            self.clear()
            super().press(point)

    def release(self, point: Point) -> None:
        """Drop a piece that was dragged from a pocket on the tile under `point`, or else a dragged piece."""
        cell = self.view.camera.cell(point)
        if cell and self.armed and self.armed[0].piece and not self.armed[0].source and cell in self._targets():
            self._play(self._targets()[cell])
        else:
            super().release(point)

    def _targets(self) -> dict[Cell, Action]:
        """Return the cast that a click on each tile chooses. For a spell with no target, any tile of its area does."""
        if cast := self.only_cast:
            area = [tile for event in self._preview(cast)[:1] for tile in event.tiles]
            return {tile_xy(tile): cast for tile in (*area, cast.source) if tile}
        if self.asks_for_caster:
            return {tile_xy(action.source or ""): action for action in reversed(self.armed)}
        casts = self.armed[::-1]
        beams = {cell: cast for cast in casts for cell in self._beam(cast)} if len(casts) <= _MAX_BEAMS else {}
        return beams | {tile_xy(cast.target or ""): cast for cast in casts}

    def _beam(self, cast: Action) -> list[Cell]:
        """Return the area of a cast if it is one straight line from the caster, any tile of which can aim it."""
        if not (cast.spell and cast.source and cast.target):
            return []
        x, y = tile_xy(cast.source)
        area = [tile_xy(tile) for event in self._preview(cast)[:1] for tile in event.tiles]
        bearings = {math.atan2(rank - y, file - x) for file, rank in (tile_xy(cast.target), *area)}
        return area if len(bearings) == 1 else []

    def _preview(self, action: Action) -> list[Event]:
        """Return the events that the action would cause, or none if previewing it raises ScenarioError."""
        try:
            return super()._preview(action)
        except ScenarioError:  # The player is told if the action is played.
            return self._previews.setdefault(action, [])

    # Drawing

    def draw_floor(self, canvas: Canvas, pointer: Point) -> None:
        """Draw the highlights under the units, adding a spell's targets, its casters and a corner already chosen."""
        super().draw_floor(canvas, pointer)
        camera, targets, question = self.view.camera, self._targets(), self.view.scene.status.question
        for cell in targets:
            if tile_name(*cell) in self.view.last_move:  # Over gold, purple would look pink.
                canvas.fill(camera.rect(*cell).inset(2), palette.MUTED)
            tint = 0.42 if len(targets) <= _MANY_TARGETS else 0.2
            canvas.fill(camera.rect(*cell).inset(2), palette.PURPLE, 0.75 if cell == camera.cell(pointer) else tint)
            canvas.frame(camera.rect(*cell).inset(0.07 * camera.tile), palette.PAPER, 1.5, 0.8)
        for source in {action.source for action in self.armed if action.source}:
            canvas.frame(camera.rect(*tile_xy(source)), palette.PURPLE, 4)
        if question and question.kind == "corner" and question.target:
            canvas.frame(camera.rect(*tile_xy(question.target)), palette.GOLD, 5)

    def draw_marks(self, canvas: Canvas, pointer: Point) -> None:
        """Draw the marks over the units, adding a reaction's arrow, the chances to miss and a spell's preview."""
        super().draw_marks(canvas, pointer)
        view, question = self.view, self.view.scene.status.question
        if question and question.kind == "reaction" and question.target:
            draw_tile_arrow(canvas, view.camera, question.tile, question.target, palette.RED)
        for cell, odds in self._misses.items():
            words = "Blocked" if odds == 1 else f"{odds:.0%} miss"
            draw_badge(
                canvas, view.camera, view.camera.point(cell[0] + 0.5, cell[1] + 0.86), words, palette.AMBER, 0.24
            )
        cast = self.only_cast or self._targets().get(view.camera.cell(pointer) or (-1, -1))
        if cast and not self.asks_for_caster:
            self._draw_preview(canvas, self._preview(cast))
        elif self.armed and (kind := self.armed[0].piece) and view.camera.cell(pointer):
            sprite = assets.kind_sprite(kind, self.game.to_move, view.scene.stage)
            canvas.picture(sprite, Rect.around(pointer, view.camera.tile), alpha=0.4)

    def _draw_preview(self, canvas: Canvas, events: list[Event]) -> bool:
        """Draw an action's preview with its spell effects: statuses, summons, shifts and areas."""
        view, camera = self.view, self.view.camera
        for event in events:
            source, target = (tile_xy(tile or "a1") for tile in (event.source, event.target))
            if event.kind in _PREVIEW_SPRITES:
                canvas.picture(_PREVIEW_SPRITES[event.kind], camera.rect(*target), alpha=0.8)
            elif event.kind in ("summon", "spawn"):
                view.ghost(canvas, Unit(0, event.name or "", event.side or "", *target), target, 0.6)
            elif event.kind in ("swap", "push", "warp"):
                draw_arrow(canvas, view.camera, cell_centre(source), cell_centre(target), palette.PURPLE)
            elif event.kind == "stop" and event.unit in view.scene.units:
                view.ghost(canvas, view.scene.units[event.unit or 0], source, 0.6)
                canvas.picture(
                    "clock", Rect.around(camera.point(source[0] + 0.22, source[1] + 0.78), 0.44 * camera.tile)
                )
            elif event.kind == "aura" and event.source and event.target:
                canvas.frame(spell_overlay.area_between(camera, event.source, event.target), palette.GOLD, 5)
            elif event.kind == "ability" and self.armed and not self.only_cast:
                for tile in event.tiles:
                    canvas.fill(camera.rect(*tile_xy(tile)), palette.PURPLE, 0.25)
        return super()._draw_preview(canvas, events)

"""The part of the play screen that takes the player's moves, premoves and spells, by mouse or keyboard."""

from collections.abc import Sequence, Set
from functools import partial

from rogueboard.renderers.window.board.bot_worker import hint_text
from rogueboard.renderers.window.board.cursor import ARROWS, Cell
from rogueboard.renderers.window.board.move_input import MoveInput
from rogueboard.renderers.window.board.play.game_screen import GameScreen
from rogueboard.renderers.window.board.premove_input import PremoveInput
from rogueboard.renderers.window.board.spell_input import SpellInput
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.drawing.widgets import Button
from rogueboard.renderers.window.keys import ENTER_KEYS
from rogueboard.renderers.window.panel.scoresheet import LoggedStep
from rogueboard.renderers.window.panel.spell_bar import SpellBar
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app import red_tiles
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.audit.hints import Hint
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.text.messages import hero_side
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.board.geometry import tile_xy


class InputScreen(GameScreen):
    """Turns clicks and keys into the actions of a running game."""

    def __init__(self, host: ScreenHost, game: Game, autosave: Autosave | None = None) -> None:
        super().__init__(host, game, autosave)
        self.bar: SpellBar | None = None
        if game.scenario.stage.abilities or game.scenario.stage.actions:
            spell_input = SpellInput(game, self.view, self._choose, self._refuse)
            self.bar = SpellBar(spell_input, self.panel, self._choose, self._refuse, self._cursor_to_target)
            self.panel.controls, self.panel.pocket_buttons = self.bar.draw, self.bar.pocket_button
        self.move_input = self.bar.spell_input if self.bar else MoveInput(game, self.view, self._choose, self._refuse)
        self.premove = PremoveInput(game, self.view, hero_side(game.scenario.stage) or "")
        self._warned_of: set[Action] = set()  # The moves that the player has been asked about in this position

    def _log_earlier_step(self, logged: LoggedStep) -> None:
        super()._log_earlier_step(logged)
        if self.bar:
            self.bar.number_spells(logged.scene)

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Reset the input, and show the step."""
        self.move_input.clear()
        self.move_input.hint, self._warned_of = None, set()
        if self.game.outcome or not events:
            self.premove.clear()
        if self.bar:
            self.bar.active = False
            self.bar.number_spells(scene)
        super().show(scene, events)

    def look_at(self, step: int) -> None:
        if self.panel.scoresheet:
            self.move_input.clear()
            self.premove.clear()
            self.move_input.hint = None
        super().look_at(step)

    def _advance(self, seconds: float) -> bool:
        """Advance the game, the spell bar and any premove."""
        has_changed = super()._advance(seconds)
        if self.bar:
            self._update_spells(self.bar)
        if self._humans_turn and not (self.view.is_animating or self.host.dialog_is_open):
            self._play_premove()
        return has_changed

    def _play_premove(self) -> None:
        """Play the premove if it is legal, or else drop it. It waits while a spell's question is open."""
        is_due = self.premove.piece and not self.view.scene.status.question
        if is_due and (action := self.premove.take(self.move_input)):
            self._choose(action)

    def _update_spells(self, bar: SpellBar) -> None:
        """Enable the spell bar on a human's turn, pass if that is all there is to do, and start on any question."""
        game = self.game
        bar.by_keys = self.cursor.shown
        bar.active = self._humans_turn and not self.view.is_animating
        if bar.active and not self.bot_worker.stuck and bar.should_auto_pass():
            bar.active = False
            self._play(game.read_action("pass"))
        elif bar.active and bar.spell_input.take_question():
            self._cursor_to_target()

    def _choose(self, action: Action) -> None:
        """Play the player's action. If it dooms their king, ask first, but only once."""
        if action in self._warned_of or not (warning := red_tiles.king_warning(self.game, action)):
            self._play(action)
            return
        self._warned_of.add(action)
        self.move_input.clear()
        self.host.sound_player.play("warn")
        answers = (
            Button("Play it anyway", partial(self._play, action)),
            Button("Think again", lambda: None, primary=True),
        )
        self.host.ask(warning, answers)

    def _after_undo(self) -> None:
        """Take back any automatic passes that an undo has landed on, and autosave."""
        while self.bar and self.bar.should_auto_pass() and self.game.can_undo:  # Or it would only pass again.
            self.game.undo()
        super()._after_undo()

    def _cancel_aim(self) -> None:
        """Take back the first half of a spell's aim. It is no move, so it does not count as an undo."""
        has_undone = self.game.has_undone
        self.game.undo()
        self.game.has_undone = has_undone
        self._after_change()

    def ask_hint(self) -> None:
        """Start a search for a hint."""
        self.bot_worker.ask_for_hint(self._show_hint)

    def _show_hint(self, hint: Hint) -> None:
        """Show the suggested action on the board and in words, and scroll its piece into view."""
        self.move_input.hint = action = hint.action
        if action.source and not self.aiming:
            self.cursor.cell = tile_xy(action.source)
        self._advise(f"{hint_text(self.game, action)} {hint.promise}".rstrip())
        if action.source and (piece := self.game.at(action.source)):
            self.view.camera.reveal(piece.x, piece.y)

    def intercept_key(self, name: str) -> bool:
        """Take Enter for the cursor's tile while the cursor shows, before the primary button gets it."""
        ui = self._ui
        free = ui and not (ui.focus or ui.modal or self._shows_result or self.duel_popup or self._offers_pass)
        if free and self.cursor.shown and name in ENTER_KEYS:
            self._choose_tile()
            return True
        return False

    def key(self, name: str, command: bool) -> None:
        """Handle the keys for promotion, undo, browsing the history, skipping an animation and choosing a tile."""
        if self.move_input.promote(name):
            return
        if name == "ESCAPE":
            self._escape()
        elif name == "BACKSPACE" or (name == "Z" and command):
            self.undo()
        elif self._ui and self._ui.modal:
            return
        elif name in ARROWS and self._ui and (self._shows_result or self.duel_popup):
            self._ui.steer(ARROWS[name][0], -ARROWS[name][1])
        elif name in ("COMMA", "PERIOD", "HOME", "END"):
            shown = self.panel.shown
            self.look_at({"COMMA": shown - 1, "PERIOD": shown + 1, "HOME": 0, "END": len(self.game.history)}[name])
        elif name == "SPACE" and self.view.is_animating:
            self.view.skip_animation()
        elif name in ("SPACE", "ENTER"):
            self._choose_tile()
        else:
            super().key(name, command)

    def _escape(self) -> None:
        """Cancel the innermost popup or selection, or leave the screen if there is none."""
        question = None if self.game.bot_to_move else self.view.scene.status.question
        if self.bar and self.bar.summoning:
            self.bar.summoning = False
        elif self.move_input.promotions:
            self.move_input.clear()
        elif self._shows_result:
            self._dismissed = True
        elif self.clear_focus() or self.premove.clear():
            return
        elif self.browsing:
            self.look_at(len(self.game.history))
        elif question and question.kind == "corner":
            self._cancel_aim()
            return
        elif question or not self.move_input.clear():
            self.exit_screen()
        self.clear_focus()

    def _choose_tile(self) -> None:
        """Click the cursor's tile, or show the cursor if it is hidden."""
        if self.cursor.shown:
            self.press(self.cursor.point, True)
            self.release(self.cursor.point)
        else:
            self.cursor.push("UP")

    def _cursor_to_target(self) -> None:
        """Move the cursor to one of the spell's targets, if the keyboard is in use."""
        if self._ui and (self.cursor.shown or self._ui.focus):
            self.cursor.shown = False  # A hidden cursor stays on its tile if that is a target.
            self.cursor.hop(self.move_input.choices())
            self.clear_focus()

    def stops(self) -> list[Cell]:
        """Return the tiles that the N key moves between. On a human's turn, they are those worth clicking."""
        return self.move_input.choices() if self._humans_turn else super().stops()

    def press(self, point: Point, main: bool) -> None:
        """Pass a click to the move input, skipping any animation. Another mouse button clears the selection.

        While the player is browsing the history, a click on the board returns to the present position.
        """
        super().press(point, main)
        if not main:
            self.move_input.clear()
        elif self.browsing:
            if self.view.camera.cell(point):
                self.look_at(len(self.game.history))
        elif self._takes_premoves and not self._steering:
            self.premove.press(point)
        elif not (self._steering or self.game.bot_to_move or self.game.duel or self.bot_worker.is_stepping):
            unseen_cheat = self.view.is_animating and self.view.has_vital_cue
            self.view.skip_animation()
            if self.premove.target or unseen_cheat:
                self.premove.clear()
            if self.game.outcome:
                self._dismissed = False
            elif not unseen_cheat:  # A cheat may have changed what the click was meant for.
                self._play_premove()  # A piece that was selected for one is now selected for this move.
                self.move_input.press(point)

    def drag(self, point: Point, motion: Point, main: bool) -> None:
        """Drag the selected piece, or else pan the camera."""
        if main and self.move_input.piece and not self._steering:
            self.move_input.drag(point)
        elif not (main and self.premove.drag(point)):
            super().drag(point, motion, main)

    def release(self, point: Point) -> None:
        self.premove.release(point)
        self.move_input.release(point)

    def right_press(self, point: Point, modifiers: Set[str]) -> None:
        """Cancel the selection or the premove, or with neither begin an arrow or a circle."""
        if not (self.move_input.clear() | self.premove.clear()):
            super().right_press(point, modifiers)

    @property
    def _takes_premoves(self) -> bool:
        """Whether a click chooses a premove, since a bot is to move against a human."""
        is_human = self.game.scenario.seats.get(self.premove.side) == "human"
        return is_human and bool(self.game.bot_to_move) and not (self.game.duel or self._is_over)

    @property
    def _offers_pass(self) -> bool:
        """Whether the pass button is showing, because no piece can move."""
        return self._humans_turn and not self.view.is_animating and self.game.must_pass

    @property
    def aiming(self) -> bool:
        """Whether the player is choosing a target, for a selected piece or for a spell."""
        return self.move_input.piece is not None or self.casting

    @property
    def casting(self) -> bool:
        return bool(self.bar and self.bar.active and (self.bar.spell_input.armed or self.view.scene.status.question))

    def draw_floor(self, canvas: Canvas, pointer: Point) -> None:
        self.premove.draw_floor(canvas)
        self.move_input.draw_floor(canvas, pointer)

    def draw_marks(self, canvas: Canvas, pointer: Point) -> None:
        self.premove.draw_marks(canvas)
        self.move_input.draw_marks(canvas, pointer)

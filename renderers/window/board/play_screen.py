"""The screen on which a board game is played: its buttons, its clock and its popups."""

from dataclasses import replace
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.board.cutscenes.title_card import card_band
from rogueboard.renderers.window.board.play.input_screen import InputScreen
from rogueboard.renderers.window.board.result_popup import draw_result_popup, next_level
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.panel.chess_clock import ChessClock, draw_clocks
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.audit.review import unreviewable
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import RESIGN, Action
from rogueboard.scenarios.text.messages import hero_side


class BoardPlayScreen(InputScreen):
    """Plays a board game. A subclass that sets `one_life` gets no undo, restart, manual save or take-over."""

    def __init__(self, host: ScreenHost, game: Game, autosave: Autosave | None = None) -> None:
        """Set up the screen for playing `game`.

        `autosave` is the campaign's when the game is a stage of one. By default the game gets its own.
        """
        super().__init__(host, game, autosave)
        is_timed = game.can_be_timed and game.has_human and self.autosave.session is game  # Not in a campaign
        self.chess_clock = ChessClock(host, game, self._play, self._autosave) if is_timed else None
        self._watch_game()

    def _advance(self, seconds: float) -> bool:
        """Advance the game, and run the clock while the player is free to move."""
        has_changed = super()._advance(seconds)
        if self.chess_clock and not (self.view.is_animating or self.host.dialog_is_open or self.bot_worker.is_stepping):
            has_changed |= self.chess_clock.run(seconds)
        return has_changed

    def _choose(self, action: Action) -> None:
        """Start a paused clock, and play the player's action."""
        if self.chess_clock:
            self.chess_clock.resume()
        super()._choose(action)

    def press(self, point: Point, main: bool) -> None:
        """Skip a cutscene with a click, which then does nothing else."""
        if self.view.playing_cutscene:
            self.view.skip_animation()
        else:
            super().press(point, main)

    def key(self, name: str, command: bool) -> None:
        """Skip a cutscene with Escape or Enter, as with Space."""
        super().key("SPACE" if self.view.playing_cutscene and name in ("ESCAPE", "ENTER") else name, command)

    def lose_focus(self) -> None:
        if self.chess_clock:
            self.chess_clock.pause()

    def _ask_to_resign(self) -> None:
        """Open a dialog that asks the player whether to resign or play on."""
        choices = Button("Play on", lambda: None), Button("Resign", partial(self._play, RESIGN), "resign", primary=True)
        self.host.ask("Resign this game?", choices)

    def _ask_to_restart(self) -> None:
        """Restart with the same seed, asking first if the game is under way."""
        if self.game.turn and not self._is_over:
            again = Button("Start again", self._give_up_and_restart, "restart", primary=True)
            self.host.ask("Start again, and give up this game?", (Button("Play on", lambda: None), again))
        else:
            self.restart(self.game.seed)

    def draw(self, ui: Ui) -> None:
        game = self.game
        self.panel.clocks = (lambda ui, rect: draw_clocks(ui, game, rect)) if self.chess_clock and game.clock else None
        self.draw_board_and_panel(ui, self._buttons(), self._footer())
        self.move_input.draw_picker(ui)
        if self.bar:
            self.bar.draw_summons(ui)
        if cutscene := self.view.playing_cutscene:
            if cutscene.now > cutscene.card.start:
                band = card_band(self.view.camera.room)
                skip = Button("Skip", self.view.skip_animation, "next", primary=True)
                ui.button(Rect.around((band.centre[0], band.bottom + 10), 104, 30), skip)
        elif self._shows_result:
            dismiss = partial(self.key, "ESCAPE", False)
            recap_hint = f"{ui.key_label('W')} tells why each piece died. " if self.panel.fallen else ""
            draw_result_popup(
                ui,
                self.view.camera.port,
                game.scene(),
                final_blow=self._final_blow,
                is_new_best=self._is_new_best,
                dismiss=dismiss,
                buttons=self._result_buttons(),
                review=self._review_button(),
                advice=recap_hint,
                note=self._result_note(),
            )
        elif self.browsing:
            port, back = self.view.camera.port, partial(self.look_at, len(game.history))
            ui.frame(port, palette.BLUE, 4)
            ui.button(
                Rect.around((port.centre[0], port.y - 14), 190, 30), Button("Back to the game", back, primary=True)
            )
        elif self.game.outcome and self._dismissed and (onward := self._onward_button()):
            port = self.view.camera.port
            ui.button(Rect.around((port.centre[0], port.y - 19), 240, 34), onward)
        elif self.duel_popup:
            self.duel_popup.draw(ui)
        elif self._offers_pass:
            passing = Button(
                "No piece can move: pass", partial(self._play, *game.legal_actions()), key="X", primary=True
            )
            ui.button(Rect.around(self.view.camera.port.centre, 280, 52), passing)
        elif self.chess_clock and self.chess_clock.paused and not self._is_over:
            port = self.view.camera.port
            ui.button(Rect.around(port.centre, 220, 52), replace(self.chess_clock.button(), primary=True))

    def _buttons(self) -> list[Button]:
        """Return the side panel's buttons."""
        game, human = self.game, self._humans_turn
        # With more than two sides, a pending question must be answered before resigning.
        must_answer = len(game.scenario.seats) > 2 and self.view.scene.status.question
        chess_buttons = []
        if game.scenario.stage.is_chess:
            chess_buttons = [
                Button("Resign", self._ask_to_resign if human and not must_answer else None, "resign", "G"),
                Button("Write a PGN file", self.export, "export", "P"),
            ]
        return [
            *self._second_chance(Button("Undo", self.undo if game.can_undo else None, "undo", "U")),
            Button("Hint", self.ask_hint if human else None, "hint", "H"),
            *self.flip_buttons(),
            *chess_buttons,
            *([self.chess_clock.button()] if self.chess_clock else []),
            self._review_button(),
            *self._second_chance(Button("Start again", self._ask_to_restart, "restart", "R")),
            *self._second_chance(Button("Save", None if self._is_over else self.save, "save", "S")),
            self.host.settings_button(),
            self.host.help_button(),
            self.exit_button(),
        ]

    def _footer(self) -> str:
        """Return the line at the foot of the side panel."""
        batch = f", game {self.game.index}" if self.game.index else ""
        return "  ·  ".join(filter(None, (f"Seed {self.game.seed}{batch}", self.host.reload_status)))

    def _second_chance(self, button: Button) -> list[Button]:
        """Return in a list a button that lets a position be played again. With one life, the list is empty."""
        return [] if self.one_life else [button]

    def _review_button(self) -> Button:
        """Return the button that reviews a game once it is over."""
        can_review = self.game.outcome and self.game.history and not unreviewable(self.game.scenario)
        return Button("Review", self.review if can_review else None, "review", "V")

    def _result_note(self) -> str:
        """Return a line for the result popup about what the game has earned, or "" if there is none."""
        return ""

    def _onward_button(self) -> Button | None:
        """Return the button that stays on the board once the result popup is closed, if the game leads anywhere."""
        return None

    def _result_buttons(self) -> list[Button]:
        """Return the result popup's buttons: undo and retry after a defeat, or else play again and go on."""
        menu, following = self.exit_button(), next_level(self.game.scenario.name)
        if self.one_life:
            return [replace(menu, primary=True)]
        side, outcome = hero_side(self.game.scenario.stage), self.game.outcome
        if self._humans_out or (side and outcome and outcome.winner != side):
            undo = Button("Take it back", self.undo if self.game.can_undo else None, "undo")
            return [menu, undo, Button("Try again", partial(self.restart, self.game.seed), "restart", primary=True)]
        buttons = [menu, Button("Play again", self.restart, "restart", primary=not following)]
        if following:
            label = "Next level" if "level-" in following else "Next boss"
            buttons.append(Button(label, partial(self.host.open, LaunchRequest(following)), "next", primary=True))
        return buttons

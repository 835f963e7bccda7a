"""The screen on which a board game is played."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.board import history
from rogueboard.renderers.window.board.base_screen import BoardScreen
from rogueboard.renderers.window.board.bot_worker import BotWorker, hint_text
from rogueboard.renderers.window.board.cursor import ARROWS, Cell
from rogueboard.renderers.window.board.duel_popup import DuelPopup
from rogueboard.renderers.window.board.move_input import MoveInput
from rogueboard.renderers.window.board.premove_input import PremoveInput
from rogueboard.renderers.window.board.replay_screen import BoardReviewScreen
from rogueboard.renderers.window.board.result_popup import draw_result_popup, next_level
from rogueboard.renderers.window.board.spell_input import SpellInput
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.keys import ENTER_KEYS
from rogueboard.renderers.window.panel.chess_clock import ChessClock, draw_clocks
from rogueboard.renderers.window.panel.scoresheet import LoggedStep
from rogueboard.renderers.window.panel.spell_bar import SpellBar
from rogueboard.renderers.window.saving import queue_save
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app import recorder, red_tiles, user_data
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.audit.hints import Hint
from rogueboard.scenarios.audit.review import unreviewable
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import AUTO, RESIGN, Action
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.text.messages import hero_side
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.board.geometry import tile_xy
from rogueboard.systems.enemies.behaviours import ATTACK_CAUSES

_RESULT_DELAY = 0.45  # So that a click that skips the last animation cannot press a button too
_MATE_DELAY = 1.3  # Time to see the last position
_BOT_DELAY = 0.25  # An instant reply is hard to follow.


class BoardPlayScreen(BoardScreen):
    """Plays a board game: input, bots, hints, undo, saving and the result. It is the game's renderer."""

    def __init__(self, host: ScreenHost, game: Game, autosave: Autosave | None = None) -> None:
        """Set up the screen for playing `game`.

        `autosave` is the campaign's when the game is a stage of one. By default the game gets its own.
        """
        super().__init__(host, game.scene())
        self.game, self.source = game, game.scenario.source
        self.autosave = autosave or Autosave(game)
        self.bar: SpellBar | None = None
        if game.scenario.stage.abilities or game.scenario.stage.actions:
            spell_input = SpellInput(game, self.view, self._choose, self._refuse)
            self.bar = SpellBar(spell_input, self.panel, self._choose, self._refuse, self._cursor_to_target)
            self.panel.controls, self.panel.pocket_buttons = self.bar.draw, self.bar.pocket_button
        self.move_input = self.bar.spell_input if self.bar else MoveInput(game, self.view, self._choose, self._refuse)
        self.premove = PremoveInput(game, self.view, hero_side(game.scenario.stage) or "")
        is_timed = game.can_be_timed and game.has_human and self.autosave.session is game  # Not in a campaign
        self.chess_clock = ChessClock(host, game, self._play, self._autosave) if is_timed else None
        self._warned_of: set[Action] = set()  # The moves onto red that the player has been asked about in this position
        self.duel_popup: DuelPopup | None = None
        self.bot_worker = BotWorker(host.jobs, game, self._refuse)
        self._dismissed = False  # Whether the player has closed the result popup
        self._is_new_best = False
        self._is_awaiting_review = False
        self._replay_unsaved = False
        self._humans_out = False  # Whether every human is out of a four-player game that bots can play on
        self._advice = ""  # A hint or refusal, which holds for one position only
        self._final_blow = ""  # What ended the game, for the result popup
        self._idle_seconds = 0.0  # Since the last animation ended
        for logged in history.logged_steps(game):
            self.panel.note(logged)
            if self.bar:
                self.bar.number_spells(logged.scene)
        game.watch(self)

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Animate and log a step, and reset the input. The game calls this after every change."""
        self.move_input.clear()
        self.move_input.hint, self.duel_popup, self._warned_of = None, None, set()
        if self.game.outcome or not events:
            self.premove.clear()
        were_out = self._humans_out
        self._humans_out = not self.game.outcome and self.game.humans_are_out
        self._dismissed = self._dismissed and were_out and self._humans_out  # The bots' moves do not reopen the popup.
        if self.bar:
            self.bar.active = False
            self.bar.number_spells(scene)
        self.bot_worker.invalidate()
        self.host.drop_toast(self._advice)
        blows = (e for e in events if (e.kind, e.name) == ("capture", "king") and e.cause in ATTACK_CAUSES)
        self._final_blow = next((f"{event}." for event in blows), "")
        if self._humans_out and not were_out and any(event.cause == "resignation" for event in events):
            self._final_blow = "You resigned."
        self._idle_seconds = 0.0
        last = self.game.history[-1] if self.game.history else None
        self.view.show(scene, events)
        move = (last.side, last.san) if last else (None, None)
        self.panel.note(LoggedStep(len(self.game.history), scene, events, *move))
        if last and not events:
            self.view.last_move = {name for name in (last.action.source, last.action.target) if name}

    @property
    def browsing(self) -> bool:
        """Whether the board shows an earlier position."""
        return self.panel.shown < len(self.game.history)

    def look_at(self, step: int) -> None:
        """Show the position after `step`, without changing the game. It needs a scoresheet."""
        if self.panel.scoresheet:
            logged = self.panel.scoresheet.moments[min(max(step, 0), len(self.game.history))]
            self.move_input.clear()
            self.premove.clear()
            self.shapes.clear()
            self.move_input.hint, self._dismissed = None, True
            self.bot_worker.invalidate()
            if logged.step != self.panel.shown:
                self.view.show(logged.scene, logged.events if logged.step == self.panel.shown + 1 else [])
                self.view.highlight_last_move(logged.events)
                self.panel.shown = logged.step

    # Actions

    def _choose(self, action: Action) -> None:
        """Play the player's action. If it leaves their king on a red tile, ask first, but only once."""
        if self.chess_clock:
            self.chess_clock.resume()
        if action in self._warned_of or not red_tiles.leaves_king_on_red(self.game, action):
            self._play(action)
            return
        self._warned_of.add(action)
        self.move_input.clear()
        self.host.sound_player.play("warn")
        answers = (
            Button("Play it anyway", partial(self._play, action)),
            Button("Think again", lambda: None, primary=True),
        )
        self.host.ask(red_tiles.WARNING, answers)

    def _play(self, action: Action) -> None:
        """Play an action, or show why it failed. On a crowded board it is played on another thread, and shown later."""
        if self.game.scenario.builder.units > history.MAX_QUICK_UNITS:
            self.bot_worker.step(action, self._after_change)
            return
        try:
            self.game.step(action)
        except RogueboardError as error:  # A designer's abilities can set each other off without end.
            self.bot_worker.stuck = True
            self._refuse(str(error))
        else:
            self._after_change()

    def _after_change(self) -> None:
        """Autosave after a step or an undo. If the game is over, record its result and its replay."""
        self._replay_unsaved = True
        if self.game.outcome:
            self._is_new_best = recorder.record_best_result(self.game, self.autosave, self.host.profile)
            if self._is_new_best:
                self.host.save_profile()
            self.leave()
        else:
            self._autosave()

    def _refuse(self, reason: str) -> None:
        """Tell the player why something cannot be done."""
        self.host.sound_player.play("refuse")
        self._advise(f"{reason[:1].upper()}{reason[1:]}.")

    def _advise(self, words: str) -> None:
        """Show a toast that lasts no longer than this position."""
        self._advice = words
        self.host.toast(words)

    def undo(self) -> None:
        """Take back the last move, and any automatic passes that it would land on."""
        if self.bot_worker.is_stepping and not self.bot_worker.undos:
            self.bot_worker.invalidate()
        elif self.game.can_undo and self.game.scenario.builder.units > history.MAX_QUICK_UNITS:
            self.bot_worker.undo(self._after_undo)
        elif self.game.can_undo:
            self.game.undo()
            self._after_undo()

    def _after_undo(self) -> None:
        """Take back any automatic passes that an undo has landed on, and autosave."""
        while self.bar and self.bar.should_auto_pass() and self.game.can_undo:  # Or it would only pass again.
            self.game.undo()
        self._after_change()

    def _cancel_aim(self) -> None:
        """Take back the first half of a spell's aim. It is no move, so it does not count as an undo."""
        has_undone = self.game.has_undone
        self.game.undo()
        self.game.has_undone = has_undone
        self._after_change()

    def review(self) -> None:
        """Open the review of the game, once another thread has made its replay."""

        def show(replay: Replay) -> None:
            if self._is_awaiting_review:
                self._is_awaiting_review = False
                self.host.push_screen(BoardReviewScreen(self.host, replay))

        self._is_awaiting_review = True
        self.host.jobs.start(partial(self.game.copy().replay, films=False), show)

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

    def save(self) -> None:
        """Write a manual save in the background."""
        saved = "Saved. Find it under Replays and saves in the menu."
        self.host.jobs.queue(self.autosave.prepare_manual_save(), lambda _: self.host.toast(saved))

    def export(self) -> None:
        """Write the game as a PGN file in the background."""
        stage, write = self.game.scenario.stage, partial(user_data.save_pgn, self.game.copy())
        note = ". It is for reading; to watch this game, use Replays." if stage.boss or stage.abilities else ""
        self.host.jobs.queue(write, lambda path: self.host.toast(f"Wrote {path}{note}"))

    def _ask_to_resign(self) -> None:
        """Open a dialog that asks the player whether to resign or play on."""
        choices = Button("Play on", lambda: None), Button("Resign", partial(self._play, RESIGN), "resign", primary=True)
        self.host.ask("Resign this game?", choices)

    def restart(self, seed: int | None = None) -> None:
        """Open the scenario again: the same game with this game's `seed`, or a new one with None."""
        index = 0 if seed is None else self.game.index
        self.host.open(LaunchRequest(scenario=self.game.scenario, seed=seed, index=index, drafted=seed is not None))

    def _ask_to_restart(self) -> None:
        """Restart with the same seed, asking first if the game is under way."""
        if self.game.turn and not self._is_over:
            again = Button("Start again", self._give_up_and_restart, "restart", primary=True)
            self.host.ask("Start again, and give up this game?", (Button("Play on", lambda: None), again))
        else:
            self.restart(self.game.seed)

    def _give_up_and_restart(self) -> None:
        """Discard the game's own autosave, and restart with the same seed."""
        if self.autosave.session is self.game:  # A campaign's autosave is kept.
            queue_save(self.host, self.autosave.prepare_discard())
        self.restart(self.game.seed)

    def _autosave(self) -> None:
        """Queue an autosave of the game."""
        queue_save(self.host, self.autosave.prepare())

    def leave(self) -> None:
        """Save the game or its result, with a replay if anything has been played since the last one."""
        self.bot_worker.invalidate()
        self._is_awaiting_review = False
        store = recorder.prepare_leave_board(self.game, self.autosave, with_replay=self._replay_unsaved)
        self._replay_unsaved = False
        queue_save(self.host, lambda: store().warnings)

    def lose_focus(self) -> None:
        if self.chess_clock:
            self.chess_clock.pause()

    # Input

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Advance the animations and any pending duel, and start a bot's search when it is to move."""
        if not (self.view.is_animating or self.bot_worker.is_stepping):
            self._idle_seconds += seconds * self.view.speed
            is_chess_move = self.view.scene.stage.is_chess and not self.view.scene.status.question
            delay = _BOT_DELAY if is_chess_move else 0
            waits = self._humans_out and not self._dismissed  # For the player to close the result popup
            if self.game.duel and not waits:
                self._update_duel(seconds)
            elif (bot := self.game.bot_to_move) and self._idle_seconds >= delay and not (self.browsing or waits):
                self.bot_worker.ask(bot, self._play)
        if self.bar:
            self._update_spells(self.bar)
        has_ticked = False
        if self._humans_turn and not (self.view.is_animating or self.host.dialog_is_open):
            self._play_premove()
        if self.chess_clock and not (self.view.is_animating or self.host.dialog_is_open or self.bot_worker.is_stepping):
            has_ticked = self.chess_clock.run(seconds)
        return super().update(seconds, keys) or has_ticked or bool(self.duel_popup and self.duel_popup.closing)

    def _play_premove(self) -> None:
        """Play the premove if it is legal, or else drop it. It waits while a spell's question is open."""
        is_due = self.premove.piece and not self.view.scene.status.question
        if is_due and (action := self.premove.take(self.move_input)):
            self._choose(action)

    def _update_duel(self, seconds: float) -> None:
        """Open or advance the popup of the pending duel."""
        if not (self.browsing or self.host.dialog_is_open):
            settle = partial(self._play, AUTO)
            self.duel_popup = self.duel_popup or DuelPopup(self.host, self.game, self.view, settle, self.autosave)
            self._replay_unsaved |= self.duel_popup.closing  # Even a part of a duel goes into the replay.
            self.duel_popup.update(seconds)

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

    # Drawing

    @property
    def _is_over(self) -> bool:
        """Whether the game is over for the human players."""
        return bool(self.game.outcome) or self._humans_out

    @property
    def _shows_result(self) -> bool:
        """Whether the result popup is showing."""
        delay = _MATE_DELAY if self.view.scene.stage.is_chess else _RESULT_DELAY
        return self._is_over and self._idle_seconds > delay and not (self._dismissed or self.panel.recap)

    @property
    def _humans_turn(self) -> bool:
        """Whether a human may act on the board that is shown."""
        waits = self.game.bot_to_move or self.browsing or self.game.duel or self.bot_worker.is_stepping
        return bool(self.game.to_move) and not waits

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

    def draw(self, ui: Ui) -> None:
        game, human = self.game, self._humans_turn
        # With more than two sides, a pending question must be answered before resigning.
        must_answer = len(game.scenario.seats) > 2 and self.view.scene.status.question
        chess_buttons = []
        if game.scenario.stage.is_chess:
            chess_buttons = [
                Button("Resign", self._ask_to_resign if human and not must_answer else None, "resign", "G"),
                Button("Write a PGN file", self.export, "export", "P"),
            ]
        buttons = [
            Button("Undo", self.undo if game.can_undo else None, "undo", "U"),
            Button("Hint", self.ask_hint if human else None, "hint", "H"),
            *self.flip_buttons(),
            *chess_buttons,
            *([self.chess_clock.button()] if self.chess_clock else []),
            self._review_button(),
            Button("Start again", self._ask_to_restart, "restart", "R"),
            Button("Save", None if self._is_over else self.save, "save", "S"),
            self.host.settings_button(),
            self.host.help_button(),
            self.exit_button(),
        ]
        self.panel.clocks = (lambda ui, rect: draw_clocks(ui, game, rect)) if self.chess_clock and game.clock else None
        batch = f", game {game.index}" if game.index else ""
        self.draw_board_and_panel(
            ui, buttons, "  ·  ".join(filter(None, (f"Seed {game.seed}{batch}", self.host.reload_status)))
        )
        self.move_input.draw_picker(ui)
        if self.bar:
            self.bar.draw_summons(ui)
        if self._shows_result:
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
            )
        elif self.browsing:
            port, back = self.view.camera.port, partial(self.look_at, len(game.history))
            ui.frame(port, palette.BLUE, 4)
            ui.button(
                Rect.around((port.centre[0], port.y - 14), 190, 30), Button("Back to the game", back, primary=True)
            )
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

    def _review_button(self) -> Button:
        """Return the button that reviews a game once it is over."""
        can_review = self.game.outcome and self.game.history and not unreviewable(self.game.scenario)
        return Button("Review", self.review if can_review else None, "review", "V")

    def _result_buttons(self) -> list[Button]:
        """Return the result popup's buttons: undo and retry after a defeat, or else play again and go on."""
        menu, following = self.exit_button(), next_level(self.game.scenario.name)
        side, outcome = hero_side(self.game.scenario.stage), self.game.outcome
        if self._humans_out or (side and outcome and outcome.winner != side):
            undo = Button("Take it back", self.undo if self.game.can_undo else None, "undo")
            return [menu, undo, Button("Try again", partial(self.restart, self.game.seed), "restart", primary=True)]
        buttons = [menu, Button("Play again", self.restart, "restart", primary=not following)]
        if following:
            label = "Next level" if "level-" in following else "Next boss"
            buttons.append(Button(label, partial(self.host.open, LaunchRequest(following)), "next", primary=True))
        return buttons

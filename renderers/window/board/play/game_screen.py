"""The part of the play screen that runs the game: steps, bots, duels, undo and saving."""

from collections.abc import Sequence, Set
from functools import partial

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.board import history
from rogueboard.renderers.window.board.base_screen import BoardScreen
from rogueboard.renderers.window.board.bot_worker import BotWorker
from rogueboard.renderers.window.board.cutscenes import director
from rogueboard.renderers.window.board.duel_popup import DuelPopup
from rogueboard.renderers.window.board.replay_screen import BoardReviewScreen
from rogueboard.renderers.window.panel.scoresheet import LoggedStep
from rogueboard.renderers.window.saving import queue_save
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app import recorder, user_data
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import AUTO, Action
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.enemies.behaviours import ATTACK_CAUSES

_RESULT_DELAY = 0.45  # So that a click that skips the last animation cannot press a button too
_MATE_DELAY = 1.3  # Time to see the last position, which a boss's cutscene gives too
_BOT_DELAY = 0.25  # An instant reply is hard to follow.


class GameScreen(BoardScreen):
    """Runs a board game, and is its renderer."""

    def __init__(self, host: ScreenHost, game: Game, autosave: Autosave | None = None) -> None:
        super().__init__(host, game.scene())
        self.game, self.source = game, game.scenario.source
        self.autosave = autosave or Autosave(game)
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

    def _watch_game(self) -> None:
        """Log the steps that have been played, and have the game show every later one here."""
        for logged in history.logged_steps(self.game):
            self._log_earlier_step(logged)
        self.game.watch(self)
        director.open_game(self.host, self.game, self.view)

    def _log_earlier_step(self, logged: LoggedStep) -> None:
        """Log a step that was played before the screen opened."""
        self.panel.note(logged)

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Animate and log a step. The game calls this after every change."""
        self.duel_popup = None
        were_out = self._humans_out
        self._humans_out = not self.game.outcome and self.game.humans_are_out
        self._dismissed = self._dismissed and were_out and self._humans_out  # The bots' moves do not reopen the popup.
        self.bot_worker.invalidate()
        self.host.drop_toast(self._advice)
        blows = (e for e in events if (e.kind, e.name) == ("capture", "king") and e.cause in ATTACK_CAUSES)
        self._final_blow = next((f"{event}." for event in blows), "")
        if self._humans_out and not were_out and any(event.cause == "resignation" for event in events):
            self._final_blow = "You resigned."
        self._idle_seconds = 0.0
        last = self.game.history[-1] if self.game.history else None
        before = self.view.scene
        self.view.show(scene, events)
        director.follow_step(self.view, before, events)
        move = (last.side, last.san) if last else (None, None)
        self.panel.note(LoggedStep(len(self.game.history), scene, events, *move))
        if last and not events:
            self.view.last_move = {name for name in (last.action.source, last.action.target) if name}

    @property
    def browsing(self) -> bool:
        """Whether the board shows an earlier position."""
        return self.panel.shown < len(self.game.history)

    @property
    def _is_over(self) -> bool:
        """Whether the game is over for the human players."""
        return bool(self.game.outcome) or self._humans_out

    @property
    def _shows_result(self) -> bool:
        """Whether the result popup is showing."""
        delay = _MATE_DELAY if self.stage and self.stage.is_chess and not self.stage.boss else _RESULT_DELAY
        return self._is_over and self._idle_seconds > delay and not (self._dismissed or self.panel.recap)

    @property
    def _humans_turn(self) -> bool:
        """Whether a human may act on the board that is shown."""
        waits = self.game.bot_to_move or self.browsing or self.game.duel or self.bot_worker.is_stepping
        return bool(self.game.to_move) and not waits

    def look_at(self, step: int) -> None:
        """Show the position after `step`, without changing the game. It needs a scoresheet."""
        if self.panel.scoresheet:
            logged = self.panel.scoresheet.moments[min(max(step, 0), len(self.game.history))]
            self.shapes.clear()
            self._dismissed = True
            self.bot_worker.invalidate()
            if logged.step != self.panel.shown:
                self.view.show(logged.scene, logged.events if logged.step == self.panel.shown + 1 else [])
                self.view.highlight_last_move(logged.events)
                self.panel.shown = logged.step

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
        if self.one_life:
            return
        if self.bot_worker.is_stepping and not self.bot_worker.undos:
            self.bot_worker.invalidate()
        elif self.game.can_undo and self.game.scenario.builder.units > history.MAX_QUICK_UNITS:
            self.bot_worker.undo(self._after_undo)
        elif self.game.can_undo:
            self.game.undo()
            self._after_undo()

    def _after_undo(self) -> None:
        """Autosave once a move has been taken back."""
        self._after_change()

    def review(self) -> None:
        """Open the review of the game, once another thread has made its replay."""

        def show(replay: Replay) -> None:
            if self._is_awaiting_review:
                self._is_awaiting_review = False
                self.host.push_screen(BoardReviewScreen(self.host, replay, self.one_life))

        self._is_awaiting_review = True
        self.host.jobs.start(partial(self.game.copy().replay, films=False), show)

    def save(self) -> None:
        """Write a manual save in the background."""
        saved = "Saved. Find it under Replays and saves in the menu."
        self.host.jobs.queue(self.autosave.prepare_manual_save(), lambda _: self.host.toast(saved))

    def export(self) -> None:
        """Write the game as a PGN file in the background."""
        stage, write = self.game.scenario.stage, partial(user_data.save_pgn, self.game.copy())
        note = ". It is for reading; to watch this game, use Replays." if stage.boss or stage.abilities else ""
        self.host.jobs.queue(write, lambda path: self.host.toast(f"Wrote {path}{note}"))

    def restart(self, seed: int | None = None) -> None:
        """Open the scenario again: the same game with this game's `seed`, or a new one with None."""
        index = 0 if seed is None else self.game.index
        request = LaunchRequest(scenario=self.game.scenario, seed=seed, index=index, drafted=seed is not None)
        if seed is None and self.game.settings.get("spells", {}).get("picks"):
            request.settings = {"spells.picks": []}  # A new game has a new draft.
        self.host.open(request)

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

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Advance the game and the animations."""
        self._advance_cutscene(seconds)
        has_changed = self._advance(seconds)
        return super().update(seconds, keys) or has_changed

    def _advance_cutscene(self, seconds: float) -> None:
        """Advance any cutscene while no dialog covers it. A routed army is back once the result is closed."""
        if not self.host.dialog_is_open:
            self.view.advance_cutscene(seconds)
        if self._is_over and (self._dismissed or self.panel.recap):
            self.view.cutscene = None

    def _advance(self, seconds: float) -> bool:
        """Advance any pending duel, or start a bot's search when it is to move. Return whether to draw a frame."""
        if not (self.view.is_animating or self.bot_worker.is_stepping):
            self._idle_seconds += seconds * self.view.speed
            is_chess_move = self.view.scene.stage.is_chess and not self.view.scene.status.question
            delay = _BOT_DELAY if is_chess_move else 0
            waits = self._humans_out and not self._dismissed  # For the player to close the result popup
            if self.game.duel and not waits:
                self._update_duel(seconds)
            elif (bot := self.game.bot_to_move) and self._idle_seconds >= delay and not (self.browsing or waits):
                self.bot_worker.ask(bot, self._play)
        return bool(self.duel_popup and self.duel_popup.closing)

    def _update_duel(self, seconds: float) -> None:
        """Open or advance the popup of the pending duel."""
        if not (self.browsing or self.host.dialog_is_open):
            settle = partial(self._play, AUTO)
            self.duel_popup = self.duel_popup or DuelPopup(self.host, self.game, self.view, settle, self.autosave)
            self._replay_unsaved |= self.duel_popup.closing  # Even a part of a duel goes into the replay.
            self.duel_popup.update(seconds)

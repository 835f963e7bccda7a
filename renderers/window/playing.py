"""The screen on which a game is played."""

import itertools
from collections.abc import Callable, Sequence, Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.request import Request
from rogueboard.renderers.window.canvas import Canvas
from rogueboard.renderers.window.hand import Hand
from rogueboard.renderers.window.rects import Point, Rect
from rogueboard.renderers.window.screen import Host
from rogueboard.renderers.window.table import Table
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios import home
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.narrator import score_line, tell, verdict
from rogueboard.scenarios.notation import Action
from rogueboard.scenarios.scene import Event, Scene
from rogueboard.scenarios.sources import built_in

_PROMOTION_KEYS = {"Q": "queen", "R": "rook", "B": "bishop", "N": "knight"}
_ENDING_DELAY = 0.45  # So that a click that skips the last animation cannot press a button too
_MOST_UNITS_TO_RETRACE = 2000  # Beyond this, saving every move or logging a resumed game would be felt.


class Playing(Table):
    def __init__(self, host: Host, game: Game) -> None:
        super().__init__(host, game.scene())
        self.game = game
        self.hand = Hand(game, self.view, self._play, self._refuse)
        self._small = game.scenario.plan.units <= _MOST_UNITS_TO_RETRACE
        self._position = 0  # Counts changes, so that a bot's late answer can be told from a fresh one.
        self._thinking = self._dismissed = self._best = self._unkept = False
        self._blow = ""  # What ended the game
        self._since_the_end = 0.0
        if self._small and game.history:
            for scene, events in game.replay().scenes():
                self.panel.note(scene.status.turn, events)
        game.watch(self)

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        self.hand.clear()
        self.hand.hint, self._dismissed = None, False
        self._position += 1
        self._blow = next((f"{tell(e)}." for e in events if e.kind == "capture" and e.name == "king"), "")
        self._since_the_end = 0.0
        super().show(scene, events)
        if not events and self.game.history:
            last = self.game.history[-1].action
            self.view.last_move = {name for name in (last.source, last.target) if name}

    # Deeds

    def _play(self, action: Action) -> None:
        self.game.step(action)
        self._changed()

    def _changed(self) -> None:
        self._unkept = True
        if self.game.outcome:
            self._best = self.host.profile.record(self.game)
            if self._best:
                self.host.keep_profile()
            self.leave()
        elif self._small:
            self._autosave()

    def _refuse(self, reason: str) -> None:
        self.host.speaker.play("refuse")
        self.host.toast(f"{reason[:1].upper()}{reason[1:]}.")

    def undo(self) -> None:
        if self.game.can_undo:
            self.game.undo()
            self._changed()

    def ask_hint(self) -> None:
        self._think("greedy", self._take_hint)

    def _take_hint(self, action: Action) -> None:
        self.hand.hint = action
        self.host.toast(f"Try {action.source} to {action.target}." if action.source else "You can only pass.")
        if action.source and (piece := self.game.at(action.source)):
            self.view.camera.reveal(piece.x, piece.y)

    def _think(self, bot: str, then: Callable[[Action], None]) -> None:
        position = self._position

        def answered(action: Action) -> None:
            self._thinking = False
            if position == self._position:
                then(action)

        if not self._thinking and not self.game.outcome:
            self._thinking = True
            self.host.jobs.start(partial(self.game.copy().suggest, bot), answered)

    def save(self) -> None:
        saved = "Saved. Find it under Saved games in the menu."
        self.host.jobs.queue(partial(home.save, self.game.copy()), lambda _: self.host.toast(saved))

    def restart(self, seed: int | None = None) -> None:
        self.host.open(Request(scenario=self.game.scenario, seed=seed, index=0 if seed is None else self.game.index))

    def _ask_to_restart(self) -> None:
        restart = partial(self.restart, self.game.seed)
        if self.game.turn and not self.game.outcome:
            choices = Button("Play on", lambda: None), Button("Start again", restart, "restart", primary=True)
            self.host.ask("Start again, and give up this game?", choices)
        else:
            restart()

    def _autosave(self) -> None:
        if self.game.scenario.has_human:
            self.host.jobs.queue(partial(home.autosave, self.game.copy()))

    def leave(self) -> None:
        self._position += 1
        if self._unkept:
            self._unkept = False
            self._autosave()
            self.host.jobs.queue(partial(home.keep_replay, self.game.copy()))

    # Input

    def update(self, seconds: float, keys: Set[str]) -> bool:
        if (bot := self.game.bot_to_move) and not self.view.performing:
            self._think(bot, self._play)
        if self.game.outcome and not self.view.performing:
            self._since_the_end += seconds
        return super().update(seconds, keys)

    def key(self, name: str, command: bool) -> None:
        if self.hand.promotions and name in _PROMOTION_KEYS:
            self.hand.promote(_PROMOTION_KEYS[name])
        elif name == "ESCAPE" and self._shows_ending:
            self._dismissed = True
        elif name == "ESCAPE":
            if not self.hand.clear():
                self.host.open(Request())
        elif name == "BACKSPACE" or (name == "Z" and command):
            self.undo()
        elif name == "SPACE":
            self.view.hurry()
        else:
            super().key(name, command)

    def press(self, point: Point, main: bool) -> None:
        super().press(point, main)
        if not main:
            self.hand.clear()
        elif not self._steering and not self.game.bot_to_move:
            self.view.hurry()
            if self.game.outcome:
                self._dismissed = False
            else:
                self.hand.press(point)

    def drag(self, point: Point, motion: Point, main: bool) -> None:
        if main and self.hand.piece and not self._steering:
            self.hand.drag(point)
        else:
            super().drag(point, motion, main)

    def release(self, point: Point) -> None:
        self.hand.release(point)

    # Drawing

    @property
    def _shows_ending(self) -> bool:
        return self._since_the_end > _ENDING_DELAY and not self._dismissed

    @property
    def aiming(self) -> bool:
        return self.hand.piece is not None

    def draw_floor(self, canvas: Canvas, pointer: Point) -> None:
        self.hand.draw_floor(canvas, pointer)

    def draw_marks(self, canvas: Canvas, pointer: Point) -> None:
        self.hand.draw_marks(canvas, pointer)

    def draw(self, ui: Ui) -> None:
        game, human = self.game, self.game.to_move and not self.game.bot_to_move
        buttons = [
            Button("Undo", self.undo if game.can_undo else None, "undo", "U"),
            Button("Hint", self.ask_hint if human else None, "hint", "H"),
            Button("Start again", self._ask_to_restart, "restart", "R"),
            Button("Save", None if game.outcome else self.save, "save", "S"),
            self.host.sound_button(),
            self.host.help_button(),
            Button("Menu", partial(self.host.open, Request()), "menu", "Esc"),
        ]
        batch = f", game {game.index}" * bool(game.index)
        self.draw_table(ui, buttons, f"Seed {game.seed}{batch}  ·  {self.host.watch_note or game.scenario.name}")
        self.hand.draw_picker(ui)
        if self._shows_ending:
            self._draw_ending(ui)
        elif human and not self.view.performing and game.must_pass:
            rect = Rect.around(self.view.camera.port.centre, 280, 52)
            ui.button(rect, Button("No piece can move: pass", partial(self._play, *game.legal_actions()), primary=True))

    def _draw_ending(self, ui: Ui) -> None:
        status = self.view.scene.status
        assert status.outcome
        won, (headline, reason) = status.outcome.winner == "white", verdict(status.outcome, self.view.scene.stage)
        colour, port = palette.GOLD if won else palette.ROSE, self.view.camera.port
        ui.fill(port, palette.NIGHT, 0.4)
        ui.buttons.append((port, Button("Look at the board", partial(self.key, "ESCAPE", False))))
        room = ui.card(Rect.around(port.centre, 520, 290), colour)
        middle = room.centre[0]
        ui.text(headline, (middle, room.y + 30), 52, colour, "Black", 0.5)
        ui.paragraph(self._blow or reason, Rect(room.x, room.y + 84, room.width, 54), 19, align=0.5)
        score = score_line(self.view.scene) + ("  ·  your best yet" if won and self._best else "")
        ui.text(score, (middle, room.y + 140), 16, palette.MUTED, align=0.5)
        menu, following = Button("Menu", partial(self.host.open, Request()), "menu"), self._next_level()
        if won:
            buttons = [menu, Button("Play again", self.restart, "restart", primary=not following)]
            if following:
                buttons.append(Button("Next level", partial(self.host.open, Request(following)), "next", primary=True))
        else:
            undo = Button("Take it back", self.undo if self.game.can_undo else None, "undo")
            buttons = [menu, undo, Button("Try again", partial(self.restart, self.game.seed), "restart", primary=True)]
        ui.row(Rect(room.x, room.bottom - 50, room.width, 50), buttons)

    def _next_level(self) -> str | None:
        levels = [name for name in built_in() if "level-" in name]
        return dict(itertools.pairwise(levels)).get(self.game.scenario.name)

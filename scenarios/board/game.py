"""`Game`: a game on a board in progress."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import snapshots
from rogueboard.ecs.events import LOG_RECORD, EventLog, EventRecord
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.world import Layout, World
from rogueboard.scenarios.arena.duel import Buttons, Duel
from rogueboard.scenarios.arena.view import Fighter, Happening
from rogueboard.scenarios.board import extract, notation, saves
from rogueboard.scenarios.board.notation import Action, decode_action
from rogueboard.scenarios.board.pending_duel import PendingDuel
from rogueboard.scenarios.board.pgn_export import write_pgn
from rogueboard.scenarios.board.play.action_reader import read_action
from rogueboard.scenarios.board.preview import Previewer
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario, bot_slot, rated_policy
from rogueboard.scenarios.clock import Clock
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN
from rogueboard.scenarios.errors import IllegalAction, RogueboardError, ScenarioError
from rogueboard.scenarios.session import WorldSession, register_session
from rogueboard.scenarios.text.ascii_board import render_board
from rogueboard.scenarios.text.messages import moves_made
from rogueboard.scenarios.view import Event, Renderer, Scene, Telegraph, Unit
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.board.actions import TILE_MASK, VERB_PASS, verb_of
from rogueboard.systems.board.components import SIDES, Army, GameState, Tile
from rogueboard.systems.board.events import EventUnits
from rogueboard.systems.board.turn import is_ordinary_turn
from rogueboard.systems.board.wording import pluralize


@dataclass(frozen=True, slots=True)
class Decision:
    """One entry of a game's history: who played what, and the state before it."""

    side: str
    action: Action
    san: str
    before: bytes  # The state. It is compressed if it is shorter than the world's.


@register_session
class Game(WorldSession[BoardScenario, Action]):
    """A game on a board. Make one with `rogueboard.load`.

    Game `index` of a seed is the same game as in a batch with that seed.
    """

    mode = "board"
    allows_undo = True  # A run, which has one life, switches it off.

    def __init__(self, scenario: BoardScenario, seed: int | None = None, index: int = 0) -> None:
        """Start a game of the scenario in a new world."""
        super().__init__(scenario, seed, index)
        self.history: list[Decision] = []
        self.tags: dict[str, str] = {}  # As in PGN
        self.recorded_moves: list[str] | None = None  # Those that a PGN file gave, to which its result belongs
        self.clock: Clock | None = None
        self._renderers: list[Renderer] = []
        self._scene_cache: tuple[bytes, Scene] | None = None
        self._duel: Duel | None = None
        self._begin(scenario.world(dict.fromkeys((EventRecord, EventUnits), scenario.builder.events)))
        self._look_ahead()

    # Reading the position

    @property
    def to_move(self) -> str | None:
        """The side that must decide, or None once the game is over."""
        return extract.read_to_move(self.world)

    @property
    def turn(self) -> int:
        """The turns that have been taken or lost so far, by either side."""
        return GameState(self.world).turn

    @property
    def must_pass(self) -> bool:
        """Whether passing is the only legal action."""
        return [verb_of(code) for code in self._previewer.offers()[:2].tolist()] == [VERB_PASS]

    @property
    def bot_to_move(self) -> str | None:
        """The bot whose decision the game waits for, if it is a bot's."""
        seats = self.scenario.duel_setup.duelists if GameState(self.world).chance_node else self.scenario.seats
        player = seats.get(self.to_move or "", HUMAN)
        return None if player == HUMAN else player

    @property
    def duel(self) -> Duel | None:
        """The duel that a capture waits for. Fight it with `tick`, or play "auto" to leave it to bots."""
        if self._duel is None and GameState(self.world).chance_node and not self.outcome:
            self._duel = self.pending_duel.open()
        return self._duel

    @property
    def child(self) -> Duel | None:
        """The session that runs inside this one, which is the pending duel, or None."""
        return self.duel

    @property
    def can_be_timed(self) -> bool:
        """Whether a chess clock suits the game, which takes two sides that move in turn."""
        return len(self.scenario.builder.sides) == 2 and self.scenario.stage.is_chess

    def view(self) -> Scene:
        """Return the same as `scene`, under the name that every session has."""
        return self.scene()

    def fighter(self, side: str) -> Fighter:
        """Return the side's fighter in the duel. Raises IllegalAction if there is no duel."""
        return self._open_duel().fighter(side)

    def scene(self) -> Scene:
        """Return a frozen view of the board and everything on it."""
        state = self.world.state.tobytes()  # Not only moves change it: a script can, through esper.
        if self._scene_cache is None or self._scene_cache[0] != state:
            self._scene_cache = state, extract.read_scene(self.world, self.scenario.builder, self.scenario.stage)
        return self._scene_cache[1]

    def legal_actions(self, tile: str | None = None) -> list[Action]:
        """Return all the legal actions, or those of the piece on the tile."""
        board, codes = self.scenario.builder.geometry, self._previewer.offers()
        if tile is not None:
            codes = codes[codes & TILE_MASK == board.tile(*board.read_tile(tile))]
        return list(map(self.scenario.action_of, codes.tolist()))

    def at(self, tile: str) -> Unit | None:
        """Return the unit that covers the tile. Raises ValueError if the board has no such tile."""
        board = self.scenario.builder.geometry
        unit = Tile(self.world, board.tile(*board.read_tile(tile))).unit
        return extract.read_units(self.world, self.scenario.builder, [unit])[0] if unit >= 0 else None

    def units(self) -> list[Unit]:
        """Return the pieces, then enemies in spawn order."""
        return list(self.scene().units.values())

    def telegraphs(self) -> list[Telegraph]:
        """Return the coming strikes, in the order that they will land."""
        return list(self.scene().telegraphs)

    def highlighted(self) -> set[str]:
        """Return the tiles that the coming strikes will hit."""
        return set(self.scene().highlighted)

    def fen(self, shredder: bool = False) -> str:
        """Return the position as FEN, or in Chess960 as X-FEN. Raises RogueboardError in a game of four.

        With `shredder`, each right to castle is named by its rook's file.
        """
        if len(self.scenario.builder.sides) > 2:
            raise RogueboardError("FEN has letters for only two armies")
        return notation.write_fen(self.scene(), self.world, self.scenario.builder, shredder)

    def pgn(self) -> str:
        """Return the game so far as PGN. What cheats and enemies did is in comments."""
        return write_pgn(self)

    def digest(self) -> str:
        """Return a hash of the whole state. Compare digests only within one version of Rogueboard."""
        duel_digest = snapshots.digest(self._duel.world) if self._duel and self._duel.pressed else 0
        return f"{(snapshots.digest(self.world) + duel_digest) % 2**64:016x}"

    def __str__(self) -> str:
        """Return the board drawn as text."""
        return render_board(self.scene())

    def __repr__(self) -> str:
        return f"<Game {self.scenario.name}, seed {self.seed}, turn {self.turn}>"

    # Playing

    def play(self, action: str | Action | None = None) -> list[Event]:
        """Play the action, then let bots and enemies act until a human must decide or the game ends."""
        events = [] if action is None else self.step(action)
        while self.bot_to_move:
            events += self.step(self.suggest(self.bot_to_move))
        return events

    def apply(self, action: str | Action) -> None:
        """Play one decision, as `step` does, without returning its events."""
        self.step(action)

    def step(self, action: str | Action) -> list[Event]:
        """Play one decision, whoever's it is, and run the rules up to the next. Raises IllegalAction."""
        chosen = self.read_action(action)
        state = self.world.state.tobytes()
        before = min(state, zlib.compress(state, 1), key=len)
        side, identities = self.to_move or "", extract.read_identities(self.world, self.scenario.builder)
        earns_increment = bool(self.clock and not chosen.resigns and is_ordinary_turn(self.world))
        EventLog(self.world).mode = LOG_RECORD
        try:
            san = self._previewer.decide_and_name(self.world, chosen)
            self._advance()
            self._look_ahead()
        except (ScenarioError, KeyboardInterrupt):
            self.set_state(before)
            raise
        self._duel = None
        self.history.append(Decision(side, chosen, san, before))
        self.clock = self.clock.press(side, earns_increment) if self.clock else None
        events = extract.read_events(self.world, self.scenario.builder, self.scenario.stage, identities)
        self._publish(events)
        return events

    def follow(self, ahead: "Game", events: list[Event]) -> None:
        """Take over the one step or undo that a copy of this game has played, which gave those events.

        This lets a window play a slow step on another thread.
        """
        self.world.state[:], self._duel, self._scene_cache = ahead.world.state, None, ahead._scene_cache
        self.history[:], self.clock, self.has_undone = ahead.history, ahead.clock, ahead.has_undone
        self._publish(events)

    def resume_duel(self, known: str) -> Duel:
        """Open the pending duel again from its start, and return it. Raises ValueError.

        `known` is what the champion remembers of the player, as JSON, or empty.
        """
        self._duel = self.pending_duel.reopen(known)
        return self._duel

    def tick(self, white: Buttons = None, black: Buttons = None) -> list[Happening | Event]:
        """Play a frame of the duel. After its last, the game goes on as it does after `play`."""
        duel = self._open_duel()
        events: list[Happening | Event] = [*duel.tick(white, black)]
        if duel.outcome:
            events += self.play(notation.AUTO)
        return events

    def settle_duel(self) -> list[Event]:
        """Hand the duel's result to the board, as one step. Bots fight whatever is left of it."""
        self._open_duel()
        return self.step(notation.AUTO)

    def resign(self) -> list[Event]:
        """Give up, for the side that is to move."""
        return self.step(notation.RESIGN)

    def san(self, action: str | Action) -> str:
        """Return a legal action in algebraic notation."""
        return self._previewer.san(self.read_action(action))

    def read_action(self, action: str | Action, strict: bool = False) -> Action:
        """Return the legal action that this names. Raises IllegalAction, with the reason.

        Unless `strict`, a move may be typed without regard to capitals.
        """
        return read_action(self, self._previewer, action, strict)

    def preview(self, action: str | Action) -> list[Event]:
        """Return the action's own events, as if there were no luck and no reply. The game does not change."""
        if self.duel:
            raise IllegalAction("nobody can tell how a duel will end")
        return self._previewer.preview(self.read_action(action))

    def chance_to_miss(self, action: str | Action) -> float:
        """Return the chance, from 0 to 1, that the piece which this would take dodges or blocks it."""
        return self._previewer.chance_to_miss(self.read_action(action))

    def odds(self, action: str | Action) -> float | None:
        """Return how often bots win the duel that this would start, from 0 to 1, or None if it starts none."""
        return self._previewer.odds(self.read_action(action))

    def exposes_king(self, action: str | Action) -> bool:
        """Return whether the action would leave its side's king under attack, chance aside. It need not be check."""
        return self._previewer.exposes_king(self.read_action(action))

    def suggest(self, bot: str | None = None) -> Action:
        """Return what the bot would play: by default `greedy` against enemies, and `strong` in chess.

        To think on another thread, ask a `copy`.
        """
        if outcome := self.outcome:
            raise IllegalAction(f"the game is over ({outcome.reason})")
        if GameState(self.world).chance_node:
            return notation.AUTO
        if bot is None:
            bot = "strong" if self.scenario.builder.has_opponent else "greedy"
        name = self.scenario.bot(bot, self.to_move or "")
        return decode_action(choose_action(self.world_for(name), bot_slot(name)), self.scenario.builder)

    def policy(self, bot: str) -> dict[Action, float]:
        """Return the chance that the bot picks each legal action. Raises ScenarioError if there is no such bot.

        Only rated bots and `random` draw their actions. Any other bot gives all the chance to what it would `suggest`.
        """
        name, builder = self.scenario.bot(bot, self.to_move or "black"), self.scenario.builder
        if self.outcome:
            return {}
        legal, level = self.legal_actions(), builder.boss[0] if builder.boss and name == BOSS else name
        if level == "random":
            return dict.fromkeys(legal, 1 / len(legal))
        if self.scenario.is_rated(name) and not GameState(self.world).chance_node:
            chances = rated_policy(self.world_for(name), name)
        else:
            chances = {self.suggest(name).code: 1.0}
        return {action: chances.get(action.code, 0.0) for action in legal}

    def world_for(self, bot: str) -> World:
        """Return a world in this position on which the bot can think: the game's own, or else a spare one."""
        layout = self.scenario.layout_for([bot])
        if layout is self.world.layout:
            return self.world
        if layout not in self._spare_worlds:
            self._spare_worlds[layout] = self.scenario.world(bots=[bot])
        self._spare_worlds[layout].state[:] = self.world.state
        return self._spare_worlds[layout]

    @property
    def can_undo(self) -> bool:
        """Whether there is a move for `undo` to take back."""
        return self._last_undoable() is not None

    def undo(self) -> None:
        """Go back to before the last human decision, or the last of any in a game between bots."""
        if (last := self._last_undoable()) is None:
            raise IllegalAction("there is no move to undo" if self.allows_undo else "a run has one life, and no undo")
        self.has_undone = True
        self.return_to(last)

    def return_to(self, decision: int) -> None:
        """Go back to before the decision with that index in `history`."""
        self.set_state(self.history[decision].before)
        self.clock = self.clock.take_back(len(self.history[decision:])) if self.clock else None
        del self.history[decision:]
        self._publish([])

    def set_state(self, packed: bytes) -> None:
        """Restore a `Decision.before`. The history is left as it is."""
        state = packed if len(packed) == self.world.state.nbytes else zlib.decompress(packed)
        self.world.state[:], self._duel = np.frombuffer(state, np.int64), None

    def set_position(self, state: NDArray[np.int64]) -> None:
        """Replace the state with that of another world of this scenario, and clear the history."""
        self.world.state[:], self.history, self._duel = state, [], None

    def watch(self, renderer: Renderer) -> None:
        """Show the renderer the game now, and again after every step and undo."""
        self._renderers.append(renderer)
        renderer.show(self.scene(), [])

    # Copying and saving

    def copy(self, seed: int | None = None) -> Self:
        """Return an independent game, with no renderers.

        With a `seed`, it is a new game from this position: its chance is drawn afresh, and it has no history, since
        the earlier moves were played with other dice.
        """
        clone = super().copy(seed)
        clone.history = list(self.history) if seed is None else []
        clone.tags, clone.recorded_moves = dict(self.tags), self.recorded_moves
        clone.clock, clone.has_undone, clone.allows_undo = self.clock, self.has_undone, self.allows_undo
        clone._scene_cache, clone._renderers = self._scene_cache, []
        if self._duel is None:
            clone._duel = None
        elif seed is None:
            clone._duel = self._duel.copy()
        else:
            clone._duel = clone.pending_duel.reseeded(self._duel)
        return clone

    def score(self) -> tuple[int, int]:
        """Return the moves made and the pieces lost, by which a campaign ranks the wins of a stage."""
        return moves_made(self.scene()), self.scene().status.pieces_lost

    def fingerprint(self) -> object:
        """Return a value that changes whenever its save would."""
        return self.digest(), self.clock, self.has_undone

    def has_begun(self, is_saved: bool) -> bool:
        """Return whether a person has made a decision, so that the game is worth saving."""
        if self.duel or any(self.scenario.seats[decision.side] == HUMAN for decision in self.history):
            return True
        return is_saved and self.turn > 0  # A save from another version may have come without its history.

    @property
    def humans_are_out(self) -> bool:
        """Whether every human has lost their king or resigned, in a game of four that bots may still play out."""
        seats = self.scenario.seats
        armies = [Army(self.world, SIDES.index(side)) for side, player in seats.items() if player == HUMAN]
        return len(seats) > 2 and bool(armies) and all(army.royals_lost for army in armies)

    @property
    def is_resumable(self) -> bool:
        """Whether a person still has something to play for."""
        return not (self.outcome or self.humans_are_out)

    @property
    def progress(self) -> str:
        """How far the game has come, as text such as "12 moves"."""
        return pluralize(moves_made(self.scene()), "move")

    def to_data(self) -> dict[str, Any]:
        """Return the contents of the game's save file."""
        return saves.to_data(self)

    @classmethod
    def from_data(cls, data: dict[str, Any], progress: Progress | None = None) -> "Game":
        """Return the game that a save file's contents describe."""
        return saves.from_data(data, progress)

    def replay(self, films: bool = True) -> Replay:
        """Return a replay of the game so far. Without `films` it is quicker to make, and does not show duels."""
        return Replay.of(self, films)

    @cached_property
    def pending_duel(self) -> PendingDuel:
        """The helper that opens and settles the duel that a capture waits for."""
        return PendingDuel(self.world, self.scenario, self.seed, self.index)

    @cached_property
    def _previewer(self) -> Previewer:
        """The previewer of this game's actions, made when it is first needed."""
        return Previewer(self.scenario, self.world)

    @cached_property
    def _spare_worlds(self) -> dict[Layout, World]:
        """The worlds that have the tables and the code of a search or of a rated bot, made as they are needed."""
        return {}

    def _open_duel(self) -> Duel:
        """Return the pending duel. Raises IllegalAction if there is none."""
        if not self.duel:
            raise IllegalAction("no duel is being fought")
        return self.duel

    def _look_ahead(self) -> None:
        """List the legal actions now, so that an endless chain of triggers is found while the step can be undone."""
        if self.scenario.builder.spells or self.scenario.mods:
            self._previewer.offers()

    def _publish(self, events: list[Event]) -> None:
        """Show the current scene and the events to every attached renderer."""
        for renderer in self._renderers:
            renderer.show(self.scene(), events)

    def _last_undoable(self) -> int | None:
        """Return the index in `history` that `undo` goes back to, or None."""
        seats = self.scenario.seats
        humans = [side for side, player in seats.items() if player == HUMAN] or list(seats)
        own = [
            n for n, decision in enumerate(self.history) if decision.side in humans and not decision.action.ends_duel
        ]
        return own[-1] if own and self.allows_undo else None

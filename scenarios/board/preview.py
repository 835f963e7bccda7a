"""What an action would do, found by playing it on a spare copy on which nothing gives the dice away."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import scheduler
from rogueboard.ecs.events import LOG_OFF, LOG_RECORD, EventLog
from rogueboard.ecs.world import World
from rogueboard.scenarios.board import extract, notation
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.view import Event
from rogueboard.systems.board.actions import VERB_EN_PASSANT, VERB_MOVE, source_of, target_of, verb_of
from rogueboard.systems.board.components import EMPTY, Board, GameState, Tile
from rogueboard.systems.board.events import RESIGNATION
from rogueboard.systems.board.hooks import finish_triggers, win_probability
from rogueboard.systems.board.movegen import generate_piece_moves
from rogueboard.systems.board.turn import finish_game, is_ordinary_turn, move_piece
from rogueboard.systems.chess.attacks import in_check, is_attacked_by_any, king_tile
from rogueboard.systems.chess.events import CHECKMATE
from rogueboard.systems.chess.legal_movegen import GEN_ALL, check_or_mate, generate_legal
from rogueboard.systems.contest.components import THOUSAND
from rogueboard.systems.spells.components import NO_LUCK, TriggerQueue
from rogueboard.systems.spells.turn.piece_moves import chance_to_miss


class Previewer:
    """Each `Action` that it is given must be legal on `world`."""

    def __init__(self, scenario: BoardScenario, world: World) -> None:
        self.scenario, self.plan, self.world = scenario, scenario.plan, world

    def offers(self) -> NDArray[np.int64]:
        return self.world.columns[scheduler.ActionList]["action"][: scheduler.list_actions(self.world, 0)]

    def chess_legal_moves(self) -> set[tuple[str, str]]:
        """The moves that chess allows, whatever a boss has forbidden."""
        offers, names = scheduler.ActionGen(self.world), self.plan.geometry.names
        offers.count = 0
        generate_legal(self.world, scheduler.deciding_side(self.world), GEN_ALL)
        codes = self.world.columns[scheduler.ActionList]["action"][: offers.count].tolist()
        return {(names[source_of(code)], names[target_of(code)]) for code in codes}

    def abilities_triggered_by(self, source: str, target: str) -> list[Event]:
        """Return the abilities that a refused move would fire, if they alone make it illegal.

        The list is empty if the piece cannot make the move, or if the move itself leaves its king in check.
        """
        world, board = self._scratch_without_luck(LOG_RECORD), self.plan.geometry
        start, end = (board.tile(*board.read_tile(tile)) for tile in (source, target))
        piece, side, offers = Tile(world, start).unit, scheduler.deciding_side(world), scheduler.ActionGen(world)
        offers.count = 0
        generate_piece_moves(world, piece, True)
        codes = [
            code for code in world.columns[scheduler.ActionList]["action"][: offers.count] if target_of(code) == end
        ]
        if not codes or not self._bare_move_is_safe(start, end):
            return []
        world = self._scratch_without_luck(LOG_RECORD)
        cast = extract.read_identities(world, self.plan)
        move_piece(world, int(codes[0]))
        finish_triggers(world)
        events = extract.read_events(world, self.plan, self.scenario.stage, cast)
        return [event for event in events if event.kind == "ability"] if in_check(world, side) else []

    def _bare_move_is_safe(self, start: int, end: int) -> bool:
        world = self._scratch_without_luck(LOG_OFF)
        piece, side = Tile(world, start).unit, scheduler.deciding_side(world)
        Tile(world, start).unit, Tile(world, end).unit = EMPTY, piece
        return not is_attacked_by_any(world, end if start == king_tile(world, side) else king_tile(world, side), side)

    def san(self, action: Action) -> str:
        return self.decide_and_name(self._scratch_without_luck(LOG_OFF), action)

    def decide_and_name(self, world: World, action: Action) -> str:
        """Play the action on the game's world or on a copy of it, and answer with its notation."""
        san, other = notation.write_san(action, self.offers(), self.world), 1 - scheduler.deciding_side(world)
        _decide(world, action)
        if self.plan.duels or not self.plan.has_opponent:
            return san
        if self.plan.spells or self.plan.enemies or len(self.plan.sides) > 2:
            return san + self._sign_after_turn(world)
        return san + ("", "+", "#")[not action.resigns and check_or_mate(world, other)]

    def preview(self, action: Action) -> list[Event]:
        world = self._scratch_without_luck(LOG_RECORD)
        cast = extract.read_identities(world, self.plan)
        _decide(world, action)
        if self.plan.has_opponent and self.plan.enemies and not GameState(world).chance_node:
            finish_triggers(world)
        for index, system in enumerate(() if self.plan.has_opponent else world.layout.rules[scheduler.SCHEDULE]):
            if scheduler.phase_of(system) in (scheduler.Phase.RESOLVE, scheduler.Phase.JUDGE_MOVE):
                scheduler.step_system(world, index)
        return extract.read_events(world, self.plan, self.scenario.stage, cast)

    def chance_to_miss(self, action: Action) -> float:
        is_move = self.plan.spells and verb_of(action.code) in (VERB_MOVE, VERB_EN_PASSANT)
        return chance_to_miss(self.world, action.code) / 100 if is_move else 0.0

    def odds(self, action: Action) -> float | None:
        world = self._scratch_without_luck(LOG_OFF)
        if not action.ends_duel:
            _decide(world, action)
        return win_probability(world) / THOUSAND if GameState(world).chance_node else None

    def exposes_king(self, action: Action) -> bool:
        side, world = scheduler.deciding_side(self.world), self._scratch_without_luck(LOG_OFF)
        _decide(world, action)
        scheduler.advance(world)
        return self.plan.has_opponent and is_attacked_by_any(world, king_tile(world, side), side)

    @cached_property
    def _spare(self) -> World:
        return self.world.copy()

    def _scratch_without_luck(self, log_mode: int) -> World:
        world = self._spare
        world.state[:], EventLog(world).mode = self.world.state, log_mode
        if self.plan.spells:
            TriggerQueue(world).luck = NO_LUCK
        return world

    def _sign_after_turn(self, world: World) -> str:
        """A thaw can give check and a spell can answer it, so only the referee can tell."""
        later = self._spare
        later.state[:], EventLog(later).mode = world.state, LOG_OFF
        scheduler.advance(later)
        if scheduler.SchedulerState(later).over:
            return "#" * (GameState(later).reason == CHECKMATE)
        return "+" * (GameState(later).check and is_ordinary_turn(later))


def _decide(world: World, action: Action) -> None:
    if action.resigns and Board(world).sides == 2:
        finish_game(world, 1 - scheduler.deciding_side(world), RESIGNATION)
    else:
        scheduler.apply_action(world, action.code)

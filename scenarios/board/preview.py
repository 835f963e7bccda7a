"""Finds what an action would do, or why it is refused, on a spare world that reveals no random roll."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import scheduler
from rogueboard.ecs.events import LOG_OFF, LOG_RECORD, EventLog
from rogueboard.ecs.world import World
from rogueboard.scenarios.board import extract, notation
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.mods.install import installed_mods
from rogueboard.scenarios.view import Event
from rogueboard.systems.board.actions import (
    VERB_CASTLE,
    VERB_EN_PASSANT,
    VERB_MOVE,
    VERB_SUMMON,
    VERB_TELEPORT,
    encode_action,
    verb_of,
)
from rogueboard.systems.board.components import NO_WINNER, SIDES, Board, GameState, Tile
from rogueboard.systems.board.events import RESIGNATION
from rogueboard.systems.board.hooks import finish_triggers, win_probability
from rogueboard.systems.board.reasons import Refusal, apply_explainers
from rogueboard.systems.board.refusals import OUT_OF_RANGE, castling_action, check_movement, check_mover, move_between
from rogueboard.systems.board.turn import do_move, finish_game, is_ordinary_turn
from rogueboard.systems.chess.attacks import is_attacked_by_any, king_tile
from rogueboard.systems.chess.events import CHECKMATE, KING_TAKEN, TIME_FORFEIT
from rogueboard.systems.chess.legal_movegen import check_or_mate
from rogueboard.systems.chess.refusals import LATE_EN_PASSANT, check_chess_move, check_pseudo_legal
from rogueboard.systems.contest.components import THOUSAND
from rogueboard.systems.goals.install import installed_goals
from rogueboard.systems.goals.referee import judge_goals
from rogueboard.systems.spells.components import NO_LUCK, TriggerQueue
from rogueboard.systems.spells.refusals import check_cast
from rogueboard.systems.spells.turn.casts import cast_action
from rogueboard.systems.spells.turn.piece_moves import chance_to_miss


class Previewer:
    """Answers questions about a position without changing it. Each `Action` given must be legal on `world`."""

    def __init__(self, scenario: BoardScenario, world: World) -> None:
        self.scenario, self.builder, self.world = scenario, scenario.builder, world

    def offers(self) -> NDArray[np.int64]:
        """Return the codes of the legal actions."""
        return self.world.columns[scheduler.ActionList]["action"][: scheduler.list_actions(self.world, 0)]

    def move_refusal(self, source: str, target: str) -> Refusal | None:
        """Return why the move between two tiles is refused, or None if it is legal."""
        world = self._scratch()
        return self._check_move(world, move_between(world, self._tile(source), self._tile(target)))

    def could_reach(self, source: str, target: str) -> bool:
        """Return whether the piece could make the move, if neither check nor any spell or ban held it back."""
        world = self._scratch()
        move = move_between(world, self._tile(source), self._tile(target))
        refusal = check_pseudo_legal(world, move)
        return verb_of(move) != VERB_CASTLE and (refusal is None or refusal.reason in (OUT_OF_RANGE, LATE_EN_PASSANT))

    def castling_refusal(self, king: str, long: bool) -> Refusal | None:
        """Return why the king on that tile may not castle, or None if it may."""
        world, source = self._scratch(), self._tile(king)
        side = scheduler.deciding_side(world)
        castles = (castling_action(world, source, upwards) for upwards in (True, False))
        move = next(c for c in castles if notation.is_queenside(c, SIDES[side], len(self.builder.sides)) == long)
        return self._check_move(world, move)

    def cast_refusal(self, caster: str | None, spell: str) -> Refusal | None:
        """Return why the spell is refused with no aim, or None. It is the caster's ability, teleport or summon."""
        world = self._scratch()
        if caster is None:
            return check_cast(world, encode_action(VERB_TELEPORT if spell == "teleport" else VERB_SUMMON, 0, 0, 0))
        piece = Tile(world, self._tile(caster)).unit
        return check_cast(world, cast_action(world, piece, self.builder.spells.index(spell), 0))

    def abilities_triggered_by(self, source: str, target: str) -> list[Event]:
        """Return the abilities that a pseudo-legal move would fire."""
        world = self._scratch_without_luck(LOG_RECORD)
        identities = extract.read_identities(world, self.builder)
        do_move(world, move_between(world, self._tile(source), self._tile(target)))
        finish_triggers(world)
        events = extract.read_events(world, self.builder, self.scenario.stage, identities)
        return [event for event in events if event.kind == "ability"]

    def _check_move(self, world: World, move: int) -> Refusal | None:
        """Return why the move is refused, or None, after each mechanic has had its chance to explain it."""
        if refusal := check_mover(world, move):
            return refusal
        check = check_chess_move if self.builder.has_opponent else check_movement
        return apply_explainers(world, move, check(world, move))

    def _tile(self, name: str) -> int:
        """Return the tile that a name such as "e4" stands for."""
        return self.builder.geometry.tile(*self.builder.geometry.read_tile(name))

    def san(self, action: Action) -> str:
        """Return the action in algebraic notation, with its sign for check or mate."""
        return self.decide_and_name(self._scratch_without_luck(LOG_OFF), action)

    def decide_and_name(self, world: World, action: Action) -> str:
        """Play the action on `world`, which is the game's or a copy of it, and return its algebraic notation."""
        san, other = (
            notation.write_san(action, self.offers(), self.world, self.builder),
            1 - scheduler.deciding_side(world),
        )
        _decide(world, action)
        if self.builder.duels or not self.builder.has_opponent:
            return san
        if installed_mods(self.builder).changes_laws and len(self.builder.sides) == 2 and not action.resigns:
            return san + self._sign_by_mods(world, other)
        if self.builder.spells or self.builder.enemies or len(self.builder.sides) > 2:
            return san + self._sign_after_turn(world)
        if action.resigns:
            return san
        return san + ("", "+", "#")[check_or_mate(world, other)]

    def preview(self, action: Action) -> list[Event]:
        """Return the action's own events, as if there were no luck and no reply.

        An ability that is left out for that is an "unforeseen" event. No ending is shown after one.
        """
        world = self._scratch_without_luck(LOG_RECORD)
        identities = extract.read_identities(world, self.builder)
        _decide(world, action)
        has_triggers = self.builder.enemies or installed_mods(self.builder).changes_captures
        if self.builder.has_opponent and has_triggers and not GameState(world).chance_node:
            finish_triggers(world)
        has_goals = bool(installed_goals(self.builder))
        if not self.builder.has_opponent:
            _run_phases(world, scheduler.Phase.RESOLVE, scheduler.Phase.JUDGE_MOVE)
        elif self.builder.spells and (has_goals or self.builder.enemies):
            _run_phases(world, scheduler.Phase.RESOLVE)
        if self.builder.has_opponent and has_goals and not scheduler.SchedulerState(world).depth:
            judge_goals(world)
        events = extract.read_events(world, self.builder, self.scenario.stage, identities)
        is_certain = all(event.kind != "unforeseen" for event in events)
        return [event for event in events if is_certain or event.kind != "end"]

    def chance_to_miss(self, action: Action) -> float:
        """Return the chance, from 0 to 1, that the action's victim dodges or blocks it."""
        is_move = self.builder.spells and verb_of(action.code) in (VERB_MOVE, VERB_EN_PASSANT)
        return chance_to_miss(self.world, action.code) / 100 if is_move else 0.0

    def odds(self, action: Action) -> float | None:
        """Return the attacker's chance of winning the duel that the action starts or ends, or None if there is none."""
        world = self._scratch_without_luck(LOG_OFF)
        if not action.ends_duel:
            _decide(world, action)
        return win_probability(world) / THOUSAND if GameState(world).chance_node else None

    def exposes_king(self, action: Action) -> bool:
        """Return whether the mover's king would be under attack at the next decision."""
        side, world = scheduler.deciding_side(self.world), self._scratch_without_luck(LOG_OFF)
        _decide(world, action)
        scheduler.advance(world)
        return self.builder.has_opponent and is_attacked_by_any(world, king_tile(world, side), side)

    @cached_property
    def _spare(self) -> World:
        """A scratch copy of the world, on which actions are tried."""
        return self.world.copy()

    def _scratch(self, log_mode: int = LOG_OFF) -> World:
        """Return the spare world, in the game's position and with an empty action list."""
        world = self._spare
        world.state[:], EventLog(world).mode = self.world.state, log_mode
        scheduler.ActionGen(world).count = 0
        return world

    def _scratch_without_luck(self, log_mode: int) -> World:
        """Return the spare world as `_scratch` does, with spells' chance effects switched off."""
        world = self._scratch(log_mode)
        if self.builder.spells:
            TriggerQueue(world).luck = NO_LUCK
        return world

    def _sign_by_mods(self, world: World, other: int) -> str:
        """Return `_sign_after_turn` where mods change the laws: they may have mates of their own, and draw in check."""
        sign, later = self._sign_after_turn(world), self._spare
        if sign or not scheduler.SchedulerState(later).over:
            return sign
        state = GameState(later)
        if state.winner == 1 - other and state.reason in (KING_TAKEN, *installed_mods(self.builder).mates):
            return "#"
        return "+" if state.winner == NO_WINNER and state.check else ""

    def _sign_after_turn(self, world: World) -> str:
        """Return "+", "#" or nothing, after running the rest of the turn, in which effects may give or end a check."""
        later = self._spare
        later.state[:], EventLog(later).mode = world.state, LOG_OFF
        scheduler.advance(later)
        if scheduler.SchedulerState(later).over:
            return "#" if GameState(later).reason == CHECKMATE else ""
        return "+" if GameState(later).check and is_ordinary_turn(later) else ""


def _run_phases(world: World, *phases: scheduler.Phase) -> None:
    """Run the systems of those phases, as far as the game goes on without a decision."""
    for index, system in enumerate(world.layout.rules[scheduler.SCHEDULE]):
        if scheduler.phase_of(system) in phases:
            scheduler.step_system(world, index)


def _decide(world: World, action: Action) -> None:
    """Apply the action to the world, without running the rules that follow it."""
    if action.is_time_forfeit:
        is_drawn = action.code == notation.DRAW_ON_TIME.code
        finish_game(world, NO_WINNER if is_drawn else 1 - scheduler.deciding_side(world), TIME_FORFEIT)
    elif action.resigns and Board(world).sides == 2:
        finish_game(world, 1 - scheduler.deciding_side(world), RESIGNATION)
    else:
        scheduler.apply_action(world, action.code)

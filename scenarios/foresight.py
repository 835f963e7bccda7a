"""What an action would do, found by playing it on a spare copy on which nothing gives the dice away."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import driver
from rogueboard.ecs.events import OFF, RECORD, Log
from rogueboard.ecs.world import World
from rogueboard.scenarios import notation, observer
from rogueboard.scenarios.notation import Action
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.scene import Event
from rogueboard.systems.board.actions import MOVES, TAKES_IN_PASSING, source_of, target_of, verb_of
from rogueboard.systems.board.components import EMPTY, Board, Match, Tile
from rogueboard.systems.board.hooks import aftermath, chances
from rogueboard.systems.board.moves import offer_moves_of_piece
from rogueboard.systems.board.turn import finish, is_a_turn, move_piece
from rogueboard.systems.board.vocabulary import RESIGNATION
from rogueboard.systems.chess.attacks import attacked_by_any, in_check, king_tile
from rogueboard.systems.chess.legality import ALL, check_or_mate, offer_legal
from rogueboard.systems.chess.vocabulary import CHECKMATE
from rogueboard.systems.contest.components import THOUSAND
from rogueboard.systems.spells.components import NO_LUCK, Chain
from rogueboard.systems.spells.moving import chance_to_miss


class Foresight:
    """Each `Action` that it is given must be legal on `world`."""

    def __init__(self, scenario: Scenario, world: World) -> None:
        self.scenario, self.plan, self.world = scenario, scenario.plan, world

    def offers(self) -> NDArray[np.int64]:
        return self.world.columns[driver.Offer]["action"][: driver.list_actions(self.world, 0)]

    def lawful_moves(self) -> set[tuple[str, str]]:
        """The moves that chess allows, whatever a boss has forbidden."""
        offers, names = driver.Offers(self.world), self.plan.geometry.names
        offers.count = 0
        offer_legal(self.world, driver.decider(self.world), ALL)
        codes = self.world.columns[driver.Offer]["action"][: offers.count].tolist()
        return {(names[source_of(code)], names[target_of(code)]) for code in codes}

    def set_off_by(self, source: str, target: str) -> list[Event]:
        """Return the abilities that a refused move would fire, if they alone make it illegal.

        The list is empty if the piece cannot make the move, or if the move itself leaves its king in check.
        """
        world, board = self._luckless(RECORD), self.plan.geometry
        start, end = (board.tile(*board.read_tile(tile)) for tile in (source, target))
        piece, side, offers = Tile(world, start).unit, driver.decider(world), driver.Offers(world)
        offers.count = 0
        offer_moves_of_piece(world, piece, True)
        codes = [code for code in world.columns[driver.Offer]["action"][: offers.count] if target_of(code) == end]
        if not codes or not self._bare_move_is_safe(start, end):
            return []
        world = self._luckless(RECORD)
        cast = observer.read_cast(world, self.plan)
        move_piece(world, int(codes[0]))
        aftermath(world)
        events = observer.read_events(world, self.plan, self.scenario.stage, cast)
        return [event for event in events if event.kind == "ability"] if in_check(world, side) else []

    def _bare_move_is_safe(self, start: int, end: int) -> bool:
        world = self._luckless(OFF)
        piece, side = Tile(world, start).unit, driver.decider(world)
        Tile(world, start).unit, Tile(world, end).unit = EMPTY, piece
        return not attacked_by_any(world, end if start == king_tile(world, side) else king_tile(world, side), side)

    def san(self, action: Action) -> str:
        return self.decide_and_name(self._luckless(OFF), action)

    def decide_and_name(self, world: World, action: Action) -> str:
        """Play the action on the game's world or on a copy of it, and answer with its notation."""
        san, other = notation.write_san(action, self.offers(), self.world), 1 - driver.decider(world)
        _decide(world, action)
        if self.plan.duels or not self.plan.alternates:
            return san
        if self.plan.spells or self.plan.enemies or len(self.plan.sides) > 2:
            return san + self._sign_after_turn(world)
        return san + ("", "+", "#")[not action.resigns and check_or_mate(world, other)]

    def preview(self, action: Action) -> list[Event]:
        world = self._luckless(RECORD)
        cast = observer.read_cast(world, self.plan)
        _decide(world, action)
        if self.plan.alternates and self.plan.enemies and not Match(world).gamble:
            aftermath(world)
        for index, system in enumerate(() if self.plan.alternates else world.layout.rules[driver.SCHEDULE]):
            if driver.phase_of(system) in (driver.Phase.RESOLVE, driver.Phase.JUDGE_MOVE):
                driver.take_turn(world, index)
        return observer.read_events(world, self.plan, self.scenario.stage, cast)

    def chance_to_miss(self, action: Action) -> float:
        is_move = self.plan.spells and verb_of(action.code) in (MOVES, TAKES_IN_PASSING)
        return chance_to_miss(self.world, action.code) / 100 if is_move else 0.0

    def odds(self, action: Action) -> float | None:
        world = self._luckless(OFF)
        if not action.ends_duel:
            _decide(world, action)
        return chances(world) / THOUSAND if Match(world).gamble else None

    def exposes_king(self, action: Action) -> bool:
        side, world = driver.decider(self.world), self._luckless(OFF)
        _decide(world, action)
        driver.advance(world)
        return self.plan.alternates and attacked_by_any(world, king_tile(world, side), side)

    @cached_property
    def _spare(self) -> World:
        return self.world.copy()

    def _luckless(self, log_mode: int) -> World:
        world = self._spare
        world.state[:], Log(world).mode = self.world.state, log_mode
        if self.plan.spells:
            Chain(world).luck = NO_LUCK
        return world

    def _sign_after_turn(self, world: World) -> str:
        """A thaw can give check and a spell can answer it, so only the referee can tell."""
        later = self._spare
        later.state[:], Log(later).mode = world.state, OFF
        driver.advance(later)
        if driver.Flow(later).over:
            return "#" * (Match(later).reason == CHECKMATE)
        return "+" * (Match(later).check and is_a_turn(later))


def _decide(world: World, action: Action) -> None:
    if action.resigns and Board(world).sides == 2:
        finish(world, 1 - driver.decider(world), RESIGNATION)
    else:
        driver.decide(world, action.code)

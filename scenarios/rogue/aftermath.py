"""Works out what a finished board does to the army: who is lost, who returns, who is promoted and who joins."""

from dataclasses import replace
from typing import Literal

from rogueboard.ecs.world import World
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.rogue.army import enlist, has_officer, survivors, worth_of
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import KING, PAWN, Battle, Node, RogueState, Soldier
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.components import BLACK, Army, GameState

_BROKEN_CONDITIONS = "too-slow", "unprotected"  # These lose a level, but not the run.


def take_result(
    scenario: RogueScenario, state: RogueState, node: Node, board: BoardScenario, w: World, outcome: Outcome, seed: int
) -> Battle:
    """Bring the state's army up to date with the world of its finished board, and return how the board went."""
    kinds = survivors(state.army, board, w)
    result: Literal["won", "withdrew", "lost"] = "won"
    if outcome.winner != "white":
        is_alive = state.army[0].id in kinds and (not outcome.winner or outcome.reason in _BROKEN_CONDITIONS)
        result = "withdrew" if is_alive else "lost"
    fallen = [soldier for soldier in state.army if soldier.id not in kinds and soldier.piece != KING]
    fallen.sort(key=lambda soldier: -worth_of(scenario, [soldier]))
    relics = [scenario.relics[key] for key in state.relics] if result == "won" else []
    returning = len(fallen) if node.is_boss and result == "won" else sum(relic.revives for relic in relics)
    lost, promoted = fallen[returning:], _promotions(scenario, state, kinds)
    state.promotions -= len(promoted)
    army = (promoted.get(soldier.id, soldier) for soldier in state.army if soldier not in lost)
    state.army = tuple(replace(soldier, boards=soldier.boards + (result != "lost")) for soldier in army)
    joined = enlist(scenario, state, [piece for relic in relics for piece in relic.recruits], seed)
    if result != "lost" and node.next and not has_officer(state.army):
        joined += enlist(scenario, state, scenario.table.volunteers, seed)
    turns = GameState(w).turn
    return Battle(
        node=node.key,
        title=board.settings.title,
        result=result,
        reason=outcome.reason,
        moves=(turns + 1) // 2 if node.is_boss else turns,
        slain=Army(w, BLACK).lost,
        lost=tuple(lost),
        returned=tuple(fallen[:returning]),
        promoted=tuple(promoted.values()),
        joined=tuple(joined),
    )


def _promotions(scenario: RogueScenario, state: RogueState, kinds: dict[int, str]) -> dict[int, Soldier]:
    """Return the pawns that keep their new kinds, by id: the most valuable, as far as the world allows."""
    pawns = (soldier for soldier in state.army if soldier.piece == PAWN and kinds.get(soldier.id, PAWN) != PAWN)
    promoted = [replace(soldier, piece=kinds[soldier.id], is_promoted=True) for soldier in pawns]
    promoted = sorted(
        (soldier for soldier in promoted if soldier.piece in scenario.kinds),
        key=lambda soldier: -worth_of(scenario, [soldier]),
    )
    return {soldier.id: soldier for soldier in promoted[: state.promotions]}

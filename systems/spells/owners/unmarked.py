"""Keeps an enemy's ability from harming a piece on a tile that was not marked when White last decided.

The exception is a blast that White's own action is certain to set off, since the action's preview shows that.
"""

from rogueboard.ecs.columns import Flag, State
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, Phase, push_action_if, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import WHITE, GameState, Piece, Unit
from rogueboard.systems.board.hooks import contest_capture, execute_action
from rogueboard.systems.spells.characters import is_enemy, is_terrain
from rogueboard.systems.spells.components import CAST, AbilityDef
from rogueboard.systems.spells.owners.marks import NO_PLANE, MarkedTiles, show_enemy_abilities, was_marked
from rogueboard.systems.spells.resolve import limit_targets
from rogueboard.systems.spells.targets import spot_piece, spot_tile


class Preview(State, slot=328):
    """Whether the game is still going as the preview of White's action showed."""

    holds: Flag


@system(Phase.DECIDE, 890)
def begin_preview(w: World) -> None:
    """Note that what follows White's action is previewed."""
    Preview(w).holds = GameState(w).side == WHITE


@system(Phase.JUDGE_MOVE, 1)
def end_preview(w: World) -> None:
    """Note that the action is over, and its preview with it."""
    Preview(w).holds = False


@contest_capture.rule(-100)
def end_preview_at_duel(w: World, attacker: int, victim: int, action: int) -> bool:
    """Note that no preview goes past a duel."""
    Preview(w).holds = False
    return False


@execute_action.rule(-100)
def remember_marks(w: World, a: int, b: int, action: int) -> int:
    """Fill `MarkedTiles` with what White sees as it decides, and leave the action to other rules."""
    if GameState(w).side == WHITE:
        for row in range(rows(w, MarkedTiles)):
            MarkedTiles(w, row).bits = 0
        show_enemy_abilities(w, NO_PLANE, NO_PLANE)
    return 0


@limit_targets.rule()
def spare_unmarked_pieces(w: World, owner: int, ability: int, first: int) -> None:
    """Drop White's pieces on unmarked tiles from the targets of an enemy's harmful ability that was not previewed."""
    definition = AbilityDef(w, ability)
    if definition.is_random or (definition.needs_trial and definition.trigger != CAST):  # A preview skips these.
        Preview(w).holds = False
    if Preview(w).holds or not definition.harms or is_terrain(w, owner) or not is_enemy(w, owner):
        return
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        spot = ActionList(w, row).action
        is_white = has(w, Piece, spot_piece(spot)) and Unit(w, spot_piece(spot)).side == WHITE
        push_action_if(w, spot, not is_white or was_marked(w, spot_tile(spot)))

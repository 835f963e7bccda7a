"""Holds keep a unit from moving, casting and attacking for some turns. Freeze, root and stop each give one."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_STEP, verb_of
from rogueboard.systems.board.components import GameState, Piece, Unit
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.planes import observe
from rogueboard.systems.spells.characters import update_movement
from rogueboard.systems.spells.components import AbilityRound, Frozen, TriggerQueue
from rogueboard.systems.spells.effects.common import capped_piece_value, emit_piece_event, show_unit
from rogueboard.systems.spells.effects.effect import NEW

HELD_PLANE = NEW.plane("held")


@inline
def is_on_turn(w: World, unit: int) -> bool:
    """Return whether the turn under way is the unit's own. A cast that takes no turn comes before it."""
    if rows(w, AbilityRound):
        if AbilityRound(w).enemies_act:
            return not has(w, Piece, unit)
        return has(w, Piece, unit) and Unit(w, unit).side == GameState(w).side and not AbilityRound(w).is_casting
    if has(w, Piece, unit):
        return Unit(w, unit).side == GameState(w).side and not GameState(w).environment_phase
    return verb_of(TriggerQueue(w).move) >= VERB_STEP


@kernel
def immobilise(w: World, piece: int, turns: int, event: int) -> None:
    """Hold the piece for that many turns after the present one. Of two holds, the longer one stays."""
    frozen, total = Frozen(w, piece), turns + is_on_turn(w, piece)
    if not has(w, Frozen, piece) or total >= frozen.turns:
        frozen.turns, frozen.by = total, event
    mark(w, Frozen, piece, True)
    update_movement(w, piece)
    emit_piece_event(w, event, piece, turns)


@inline
def immobilise_value(w: World, piece: int, turns: int) -> int:
    """Return what the piece's side loses by a hold of that many turns."""
    return capped_piece_value(w, piece) * min(turns, 4) // 32 + 1


@observe.rule()
def observe_holds(w: World) -> None:
    """Report each frozen or rooted unit's remaining turns, at least 1, in the observation plane."""
    for unit in each(w, Frozen):
        show_unit(w, HELD_PLANE, unit, max(1, Frozen(w, unit).turns))


def hold_mark(name: str, event: int, text: str) -> UnitMark:
    """Return the status mark shown on units that were immobilised by that kind of event, such as FREEZE or ROOT."""

    def holders(w: World) -> list[int]:
        return [unit for unit in w.entities(Frozen).tolist() if Frozen(w, unit).by == event]

    return UnitMark(name, "~", text, holders, priority=1, is_hold=True)

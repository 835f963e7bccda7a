"""Rules that let mods change the laws of chess: what a capture does, when a king is safe, and when a game is dead."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import Phase, SchedulerState, deciding_side, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Army, HasCaptureEffect, Piece, Royal
from rogueboard.systems.board.hooks import finish_triggers, on_capture
from rogueboard.systems.board.reasons import Refusal, declare_reason, explains
from rogueboard.systems.board.turn import do_move
from rogueboard.systems.chess.components import ChessState
from rogueboard.systems.chess.events import INSUFFICIENT_MATERIAL
from rogueboard.systems.chess.legality_filter import UNSAFE_EFFECTS
from rogueboard.systems.mods.components import PendingModCapture
from rogueboard.systems.mods.hooks import lacks_material, mod_on_capture

LOSES_KING = declare_reason("loses-king", "that capture would destroy your own king")


@inline
def tell_of_capture(w: World) -> None:
    """Call the mods' rules for the pending capture, if there is one."""
    pending = PendingModCapture(w)
    is_pending, attacker, victim = pending.is_pending, pending.attacker, pending.victim
    pending.is_pending, pending.attacker, pending.victim = False, 0, 0
    if is_pending and not SchedulerState(w).over:
        mod_on_capture(w, attacker, victim)


@on_capture.rule(960)
def note_capture(w: World, winner: int, loser: int, tile: int, value: int) -> None:
    """Keep a piece's capture until no rule is half done."""
    if has(w, Piece, winner):
        tell_of_capture(w)
        pending = PendingModCapture(w)
        pending.is_pending, pending.attacker, pending.victim = True, winner, loser


@finish_triggers.rule(-10)
def finish_capture(w: World) -> None:
    """Tell the mods of a capture. A test of legality does this too, so it sees what they change."""
    tell_of_capture(w)


@explains(finish_capture)
def explain_lost_king(w: World, move: int, found: Refusal | None) -> Refusal | None:
    """Say so if a capture is refused because a mod would remove the mover's king."""
    if found != Refusal(UNSAFE_EFFECTS):
        return found
    trial, side = w.copy(), deciding_side(w)
    do_move(trial, move)
    finish_capture(trial)
    return Refusal(LOSES_KING) if Army(trial, side).royals_lost else found


@system(Phase.DECIDE, 498)
def mark_capture_effects(w: World) -> None:
    """Have every capture tested for legality by playing it."""
    for piece in each(w, Piece):
        mark(w, HasCaptureEffect, piece, True)


@system(Phase.DECIDE, 492)
def mark_shielded_kings(w: World) -> None:
    """Have the capture of a king tested, since one that is shielded can stay under attack."""
    for king in each(w, Royal):
        mark(w, HasCaptureEffect, king, True)


@system(Phase.DECIDE, 497)
def judge_material(w: World) -> None:
    """Tell the referee whether a mod finds too few pieces left."""
    ChessState(w).dead = INSUFFICIENT_MATERIAL if lacks_material(w) else 0

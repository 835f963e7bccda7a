"""Finds the reason why a cast is refused, or why spells keep a piece from a move."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.scheduler import deciding_side
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_SUMMON, VERB_TELEPORT, detail_of, source_of, verb_of
from rogueboard.systems.board.components import Army, Board, GameState, Invulnerable, MovementOverride, Tile, Unit
from rogueboard.systems.board.reasons import (
    LEGAL,
    Refusal,
    declare_reason,
    explains,
    generated,
    offered_actions,
    pending_decision,
)
from rogueboard.systems.board.refusals import OUT_OF_RANGE, WRONG_DIRECTION, speculation
from rogueboard.systems.board.turn import is_ordinary_turn
from rogueboard.systems.chess.attacks import in_check, must_avoid_check
from rogueboard.systems.spells.characters import SPELL_BARRED, check_payment, is_silenced, may_cast
from rogueboard.systems.spells.components import CAST, REACTION, RECTANGLE, AbilityDef, Frozen
from rogueboard.systems.spells.tile_markers import shared_files
from rogueboard.systems.spells.trigger_queue import pick_count
from rogueboard.systems.spells.turn.casts import PICK_MENU, generate_casts
from rogueboard.systems.spells.turn.free_casts import generate_free_aims
from rogueboard.systems.spells.turn.piece_moves import BITE_MENU, REACTION_MENU, after_move

QUESTION_OPEN = declare_reason("question-open", "{prompt}")
HELD = declare_reason("held", "{name} is {held_as} for {held_for}")
NO_ENERGY = declare_reason("no-energy", "{name} has energy for only {energy}")
NOT_HER_MOVE = declare_reason("not-her-move", "{name} cannot go there. {moves}")
MUST_CAPTURE = declare_reason("must-capture", "{name} may now only take a piece that is not a king, or pass")
MUST_END_CHECK = declare_reason("must-end-check", "{name} must take again, and end the check")

IS_REACTION = declare_reason("is-reaction", "{ability} is not cast: you will be asked")
IS_AUTOMATIC = declare_reason("is-automatic", "{ability} is not cast: it happens by itself")
CASTER_HELD = declare_reason("caster-held", "{name} is {held_as}, and cannot cast")
NO_RECTANGLE = declare_reason("no-rectangle", "{ability} needs four markers that make a rectangle")
WRONG_AIM = declare_reason("wrong-aim", "{ability} cannot be aimed there")
CAST_IN_CHECK = declare_reason("cast-in-check", "your king is in check, and {ability} would not save it")
CAST_EXPOSES_KING = declare_reason("cast-exposes-king", "{ability} would expose your king")
NOTHING_TO_ACT_ON = declare_reason("nothing-to-act-on", "{ability} has nothing to act on")
NO_SAFE_GAP = declare_reason("no-safe-gap", "no gap of yours can be reached safely")
NO_SUMMONS = declare_reason("no-summons", "you can summon nobody now")


@explains(after_move)
def explain_move(w: World, move: int, found: Refusal | None) -> Refusal | None:
    """Return why spells refuse the move: an open question, a hold, low energy or a character's own moves."""
    if move in offered_actions(w):  # Chess refuses the first of a chain of captures that ends a check.
        return None
    piece, decision = Tile(w, source_of(move)).unit, pending_decision(w)
    if decision.menu in (REACTION_MENU, PICK_MENU) or (decision.menu == BITE_MENU and decision.a != piece):
        return Refusal(QUESTION_OPEN)
    if has(w, Frozen, piece):
        return Refusal(HELD)
    if found and found.reason == OUT_OF_RANGE:
        slowed = piece if found.piece == NOBODY else found.piece
        return Refusal(HELD if has(w, Frozen, slowed) else NO_ENERGY, slowed)
    if decision.menu == BITE_MENU:
        if in_check(w, decision.side):
            return Refusal(MUST_END_CHECK)
        return found or Refusal(MUST_CAPTURE)
    has_own_moves = has(w, MovementOverride, piece) and MovementOverride(w, piece).kind != Unit(w, piece).kind
    return Refusal(NOT_HER_MOVE) if has_own_moves and found == Refusal(WRONG_DIRECTION) else found


def check_cast(w: World, cast: int) -> Refusal | None:
    """Return why the side to move may not cast, teleport or summon so, or None if it may.

    The caster must be its piece and have the ability.
    """
    side = deciding_side(w)
    if not is_ordinary_turn(w):
        return None if cast in offered_actions(w) else Refusal(QUESTION_OPEN)
    if verb_of(cast) in (VERB_TELEPORT, VERB_SUMMON):
        if cast in offered_actions(w):
            return None
        return Refusal(NO_SAFE_GAP if verb_of(cast) == VERB_TELEPORT else NO_SUMMONS)
    piece, ability = Tile(w, source_of(cast)).unit, detail_of(cast)
    if AbilityDef(w, ability).trigger != CAST:
        return Refusal(IS_REACTION if AbilityDef(w, ability).trigger == REACTION else IS_AUTOMATIC)
    if not may_cast(w, piece, side):
        return Refusal(SPELL_BARRED)
    if is_silenced(w, piece, ability):
        return Refusal(CASTER_HELD)
    if (reason := check_payment(w, piece, ability)) != LEGAL:
        return Refusal(reason)
    if casts := _casts(w, piece, ability):
        return None if cast in casts else Refusal(WRONG_AIM)
    return Refusal(_why_no_aim(w, piece, ability, side))


def _casts(w: World, piece: int, ability: int) -> list[int]:
    """Return the legal casts of the piece's ability."""
    if not AbilityDef(w, ability).takes_turn:
        return generated(w, lambda: generate_free_aims(w, piece, ability, False))
    picks_left = pick_count(w, piece, ability) - 1
    return generated(w, lambda: generate_casts(w, piece, ability, picks_left, GameState(w).check, True))


def _why_no_aim(w: World, piece: int, ability: int, side: int) -> int:
    """Return the reason why a spell that can be paid for has no legal cast."""
    ranks = range(Board(w).height)
    if AbilityDef(w, ability).shape == RECTANGLE and not any(shared_files(w, side, a, b) for a in ranks for b in ranks):
        return NO_RECTANGLE
    if GameState(w).check:
        return CAST_IN_CHECK
    if must_avoid_check(w, side):
        with speculation(w):
            mark(w, Invulnerable, Army(w, side).king, True)  # So that no cast can be unsafe
            if _casts(w, piece, ability):
                return CAST_EXPOSES_KING
    return NOTHING_TO_ACT_ON

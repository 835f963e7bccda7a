"""The actions and the moves that mods add to a turn: listing them, testing that they are legal, and playing them."""

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import call_rule_at, each, has
from rogueboard.ecs.scheduler import ActionGen, ActionList, deciding_side, push_action
from rogueboard.ecs.snapshots import Speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    VERB_EN_PASSANT,
    VERB_MOD,
    VERB_MOVE,
    detail_of,
    encode_action,
    promotion_of,
    source_of,
    target_of,
    verb_of,
    with_cause,
)
from rogueboard.systems.board.components import EMPTY, PAWN, QUEEN, Board, Piece, Position, Royal, Tile, TileInfo, Unit
from rogueboard.systems.board.hooks import execute_action, finish_triggers, generate_actions, move_order_score
from rogueboard.systems.board.movegen import holds_opponent
from rogueboard.systems.board.reasons import Refusal, explains, offered_actions
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.board.turn import spend_turn
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.chess.attacks import ALL_ATTACKERS, in_check, must_avoid_check
from rogueboard.systems.chess.legality_filter import KING_ATTACKED, end_legality_test, filter_legal
from rogueboard.systems.chess.referee import can_act
from rogueboard.systems.mods.api import event_code, is_on_board, piece_kinds
from rogueboard.systems.mods.components import FIRST_CAUSE, ActionListStart, ModAction
from rogueboard.systems.mods.hooks import estimate_action, offer_mod_actions, permits_move, play_mod_action

PLAY_SLOT = play_mod_action.slot


@inline
def offer(w: World, action: int, source: int, target: int, kind: int) -> None:
    """Offer one of the mod's actions. Any of its tiles and its kind of piece that the notation lacks is ignored."""
    code = event_code(w, action)
    form = ModAction(w, code - FIRST_CAUSE)
    if not form.is_action:
        raise ValueError("that is an event, and no action; make one with Mod.action")
    if (form.has_source and not is_on_board(w, source)) or (form.has_target and not is_on_board(w, target)):
        raise IndexError("that is no tile (NOWHERE, perhaps)")
    if form.has_piece and not 0 <= kind < piece_kinds(w):
        raise IndexError("that is no kind of piece")
    fields = encode_action(VERB_MOD, source * form.has_source, target * form.has_target, kind * form.has_piece)
    push_action(w, with_cause(fields, code))


@inline
def tile_or_nowhere(tile: int) -> int:
    """Return an action's tile as a mod knows it."""
    return tile if tile else NOWHERE


@inline
def run_action(w: World, action: int) -> None:
    """Call the rule that plays a mod's action."""
    source, target = tile_or_nowhere(source_of(action)), tile_or_nowhere(target_of(action))
    call_rule_at(w, PLAY_SLOT, ModAction(w, detail_of(action) - FIRST_CAUSE).rule, source, target, promotion_of(action))


@execute_action.rule(-15)
def execute_mod_action(w: World, a: int, b: int, action: int) -> int:
    """Spend the turn on a mod's action."""
    if verb_of(action) != VERB_MOD:
        return 0
    spend_turn(w)
    run_action(w, action)
    return 1


@kernel
def leaves_king_safe(w: World, action: int, side: int) -> bool:
    """Return whether the side's king is out of check once a mod's action has been played."""
    begin_legality_test(w)
    run_action(w, action)
    finish_triggers(w)
    return end_legality_test(w, side)


@kernel
def generate_offers(w: World, side: int, just_one: bool) -> None:
    """Push the actions that mods offer, without those that leave the king in check."""
    first = ActionGen(w).count
    offer_mod_actions(w, side)
    if ActionGen(w).count == first or not must_avoid_check(w, side):
        return
    kept, check = first, in_check(w, side)
    for row in range(first, ActionGen(w).count):
        action = ActionList(w, row).action
        is_doubtful = check or ModAction(w, detail_of(action) - FIRST_CAUSE).exposes_king
        if not is_doubtful or leaves_king_safe(w, action, side):
            ActionList(w, kept).action = action
            kept += 1
            if just_one:
                break
    ActionGen(w).count = kept


@inline
def is_listed(w: World, first: int, end: int, source: int, target: int) -> bool:
    """Return whether a move between the tiles is among those rows of `ActionList`."""
    for row in range(first, end):
        action = ActionList(w, row).action
        if verb_of(action) <= VERB_EN_PASSANT and source_of(action) == source and target_of(action) == target:
            return True
    return False


@inline
def is_permitted(w: World, piece: int, target: int) -> bool:
    """Return whether a mod gives the piece a move to the tile. No such move takes a king."""
    occupant = Tile(w, target).unit
    is_open = occupant == EMPTY or (holds_opponent(w, target, Unit(w, piece).side) and not has(w, Royal, occupant))
    return is_open and not is_immobile(w, piece) and permits_move(w, piece, target)


@kernel
def generate_permitted(w: World, side: int, listed: int) -> None:
    """Push the legal moves that mods permit, unless they are in `ActionList` from the row `listed` on."""
    first = ActionGen(w).count
    for piece in each(w, Piece):
        source = Position(w, piece).tile
        for y in range(Board(w).height if Unit(w, piece).side == side else 0):
            for target in range(tile_at(w, 0, y), tile_at(w, Board(w).width, y)):
                if is_permitted(w, piece, target) and not is_listed(w, listed, first, source, target):
                    promotes = Unit(w, piece).kind == PAWN and TileInfo(w, target).promotes >> side & 1
                    push_action(w, encode_action(VERB_MOVE, source, target, QUEEN if promotes else 0))
    if Board(w).has_opponent:
        filter_legal(w, first, side, 0, ALL_ATTACKERS, False)


@generate_actions.rule(800)
def add_permitted_moves(w: World, a: int, b: int, side: int) -> int:
    """Add the moves that mods permit to a turn."""
    generate_permitted(w, side, ActionListStart(w, Speculation(w).open).row)
    return 0


@generate_actions.rule(810)
def add_offered_actions(w: World, a: int, b: int, side: int) -> int:
    """Add the actions that mods offer to a turn, unless a search wants only captures."""
    if not ActionGen(w).noisy_only:
        generate_offers(w, side, False)
    return 0


@can_act.rule(800)
def has_permitted_move(w: World, side: int) -> bool:
    """Return whether a mod permits a legal move, so that the side is not mated."""
    first = ActionGen(w).count
    generate_permitted(w, side, first)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@can_act.rule(810)
def has_offered_action(w: World, side: int) -> bool:
    """Return whether a mod offers a legal action, so that the side is not mated."""
    first = ActionGen(w).count
    generate_offers(w, side, True)
    found, ActionGen(w).count = ActionGen(w).count > first, first
    return found


@explains(add_permitted_moves)
def explain_permitted(w: World, move: int, found: Refusal | None) -> Refusal | None:
    """Accept a move that only a mod permits, or else blame the check that rules it out."""
    source, target = source_of(move), target_of(move)
    if found is None or not is_permitted(w, Tile(w, source).unit, target):
        return found
    if any((source_of(action), target_of(action)) == (source, target) for action in offered_actions(w)):
        return None
    return Refusal(KING_ATTACKED) if must_avoid_check(w, deciding_side(w)) else None


@move_order_score.rule(900)
def ask_for_estimates(w: World, action: int) -> int:
    """Add what the mods expect of a move, or of an action of theirs."""
    source, target = tile_or_nowhere(source_of(action)), tile_or_nowhere(target_of(action))
    if verb_of(action) == VERB_MOD:
        return estimate_action(w, source, target, promotion_of(action))
    if verb_of(action) == VERB_MOVE or verb_of(action) == VERB_EN_PASSANT:
        return estimate_action(w, source, target, Unit(w, Tile(w, source).unit).kind)
    return 0


@inline
def mod_action_index(w: World, action: int) -> int:
    """Return a mod's action's place in the mods' part of the RL action space: by piece, then source, then target."""
    form, width = ModAction(w, detail_of(action) - FIRST_CAUSE), Board(w).width
    index, tiles = promotion_of(action), width * Board(w).height
    if form.has_source:
        index = index * tiles + TileInfo(w, source_of(action)).y * width + TileInfo(w, source_of(action)).x
    if form.has_target:
        index = index * tiles + TileInfo(w, target_of(action)).y * width + TileInfo(w, target_of(action)).x
    return form.first_index + index

"""Mind Control! The boss plays a random move for the player, who then moves as usual."""

from rogueboard.ecs.columns import I32, Fixed
from rogueboard.ecs.driver import Flow, Offers, Phase, system
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import CASTLES, caused_by, promotion_of, verb_of
from rogueboard.systems.board.components import QUEEN, WHITE, Match, Passant
from rogueboard.systems.board.hooks import aftermath, fingerprint
from rogueboard.systems.board.rehearsal import begin_luckless_trial, ends_fairly
from rogueboard.systems.board.turn import black_turn, move_piece
from rogueboard.systems.cheats.fair_play import NOTHING, announce, draw, schedule_print, shuffle, turns_until
from rogueboard.systems.cheats.vocabulary import BY_MIND_CONTROL, CHEAT, FIZZLE
from rogueboard.systems.chess.attacks import is_exposed
from rogueboard.systems.chess.legality import ALL, can_move, offer_legal


class MindControl(Fixed, slot=154):
    first: I32
    every: I32


@kernel
def force_move(w: World, action: int) -> None:
    """It is no turn, so it neither gives nor ends a right to take en passant."""
    passant = Passant(w)
    before = passant.tile, passant.left, passant.right, passant.side
    move_piece(w, caused_by(action, BY_MIND_CONTROL))
    aftermath(w)
    passant.tile, passant.left, passant.right, passant.side = before


@inline
def may_force(w: World, action: int) -> bool:
    if verb_of(action) == CASTLES or 0 < promotion_of(action) < QUEEN:
        return False
    begin_luckless_trial(w)
    force_move(w, action)
    harmless = not (Match(w).gamble or Flow(w).over or is_exposed(w, WHITE)) and can_move(w, WHITE)
    return ends_fairly(w) and harmless


@system(Phase.RESPOND, 90)
def mind_control(w: World) -> None:
    if turns_until(black_turn(w), MindControl(w).first, MindControl(w).every):
        return
    first, action = Offers(w).count, NOTHING
    if not is_exposed(w, WHITE):
        offer_legal(w, WHITE, ALL)
        key = shuffle(w)
        action = draw(w, first, key)
        while action != NOTHING and not may_force(w, action):
            action = draw(w, first, key)
    Offers(w).count = first
    announce(w, FIZZLE if action == NOTHING else CHEAT, BY_MIND_CONTROL)
    if action != NOTHING:
        force_move(w, action)


@fingerprint.rule()
def fingerprint_mind_control(w: World) -> int:
    return schedule_print(w, BY_MIND_CONTROL, MindControl(w).first, MindControl(w).every)

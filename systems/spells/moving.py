"""A move among spells: it may be stopped, its victim may defend itself, and its piece may go on to take another."""

from rogueboard.ecs.driver import Flow, Offer, Offers, ask, offer, offer_if
from rogueboard.ecs.events import NOBODY, NOWHERE
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has
from rogueboard.ecs.snapshots import begin_trial, end_trial
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    PASS,
    PASSES,
    SHOOTS,
    STEPS,
    TAKES_IN_PASSING,
    cause_of,
    detail_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import Board, Match, Position, Royal, Side, Square, Stride, Tile, Unit
from rogueboard.systems.board.hooks import (
    contest_capture,
    declare,
    goes_on,
    moved,
    proceed,
    resist_capture,
    take_action,
)
from rogueboard.systems.board.moves import offer_moves_of_piece
from rogueboard.systems.board.turn import carry_out, spend_turn
from rogueboard.systems.board.vocabulary import BY_MOVE
from rogueboard.systems.chess.attacks import in_check
from rogueboard.systems.chess.legality import LOUD, offer_legal
from rogueboard.systems.spells.captures import CAPTURE_LINK, is_thwarted
from rogueboard.systems.spells.chain import settle
from rogueboard.systems.spells.characters import abilities_of, ability_in, announce, answers, restride, sets_off
from rogueboard.systems.spells.components import ALL_LUCK, ATTACKED, FAIR, MOVES, Ability, Chain, Energy
from rogueboard.systems.spells.escapes import offer_escaping_captures
from rogueboard.systems.spells.ground import arrive
from rogueboard.systems.spells.performing import add_link, trigger
from rogueboard.systems.spells.stops import can_stop, mover, offer_stops, stop_move


@hook(193)
def reaction_menu(w: World, a: int, b: int, side: int) -> int:
    return 0


@hook(194)
def reaction(w: World, side: int, b: int, action: int) -> int:
    return 0


@hook(195)
def bite_menu(w: World, piece: int, b: int, side: int) -> int:
    return 0


@hook(196)
def next_bite(w: World, piece: int, b: int, action: int) -> int:
    return 0


REACTION_MENU, REACTION_TASK, BITE_MENU, BITE_TASK = reaction_menu.slot, reaction.slot, bite_menu.slot, next_bite.slot


@kernel
def offer_bites(w: World, piece: int) -> int:
    """Answers with their number."""
    first = Offers(w).count
    if Board(w).alternates:
        if offer_legal(w, Unit(w, piece).side, LOUD):
            offer_escaping_captures(w, piece)
    else:
        offer_moves_of_piece(w, piece, False)
    end, Offers(w).count = Offers(w).count, first
    for row in range(first, end):
        action = Offer(w, row).action
        victim = Tile(w, target_of(action)).unit
        offer_if(w, action, source_of(action) == Position(w, piece).tile and victim >= 0 and not has(w, Royal, victim))
    return Offers(w).count - first


@inline
def end_move(w: World) -> None:
    chain = Chain(w)
    chain.move = chain.eater = chain.bites = 0


@goes_on.rule()
def finish_move(w: World, piece: int) -> bool:
    chain, first = Chain(w), Offers(w).count
    hungry, chain.eater = chain.eater == piece + 1 and cause_of(chain.move) == BY_MOVE, 0
    hungry = hungry and has(w, Unit, piece) and not Flow(w).over and offer_bites(w, piece) > 0
    if hungry:
        chain.bites, Match(w).aside = chain.bites + 1, True
        ask(w, Unit(w, piece).side, BITE_MENU, BITE_TASK, piece, 0)
    else:
        end_move(w)
    Offers(w).count = first
    return hungry


@kernel
def go_through(w: World) -> None:
    action, piece, Chain(w).eater = Chain(w).move, mover(w), 0
    if verb_of(action) >= STEPS:
        proceed(w, action)
    else:
        carry_out(w, action)
    if not Match(w).gamble:
        finish_move(w, piece)


@kernel
def hear_objections(w: World, after: int) -> bool:
    """Ask the next side that could stop the declared move, if there is one."""
    side = Side(w, after).next
    while side != Unit(w, mover(w)).side and Chain(w).luck == FAIR:
        if can_stop(w, side):
            Match(w).aside = True
            ask(w, side, REACTION_MENU, REACTION_TASK, side, 0)
            return True
        side = Side(w, side).next
    return False


@inline
def play_unless_stopped(w: World, after: int) -> None:
    if not hear_objections(w, after):
        go_through(w)


@declare.rule()
def declare_intrusion(w: World, action: int) -> bool:
    Chain(w).move = action
    return hear_objections(w, Unit(w, mover(w)).side)


@take_action.rule(-10)
def declare_move(w: World, a: int, b: int, action: int) -> int:
    if verb_of(action) > TAKES_IN_PASSING or verb_of(action) == PASSES:
        return 0
    spend_turn(w)
    Chain(w).move = action
    play_unless_stopped(w, Match(w).side)
    return 1


@reaction_menu.rule()
def offer_reactions(w: World, a: int, b: int, side: int) -> int:
    offer(w, PASS)
    offer_stops(w, side, False)
    return 0


@reaction.rule()
def react(w: World, side: int, b: int, action: int) -> int:
    Match(w).aside = False
    if action == PASS:
        play_unless_stopped(w, side)
    else:
        stop_move(w, Tile(w, source_of(action)).unit, detail_of(action), target_of(action))
        end_move(w)
    return 1


@bite_menu.rule()
def offer_next_bite(w: World, piece: int, b: int, side: int) -> int:
    offer_if(w, PASS, not in_check(w, side))
    offer_bites(w, piece)
    return 0


@next_bite.rule()
def bite_again(w: World, piece: int, b: int, action: int) -> int:
    Match(w).aside, Chain(w).move = False, action
    if action == PASS:
        end_move(w)
    else:
        play_unless_stopped(w, Match(w).side)
    return 1


@inline
def defend(w: World, victim: int, attacker: int, blocks: bool) -> None:
    for place in range(abilities_of(w, victim) if answers(w, victim, ATTACKED) else 0):
        number = ability_in(w, victim, place)
        ability = Ability(w, number)
        if ability.trigger == ATTACKED and ability.blocks == blocks and sets_off(w, attacker, number):
            add_link(w, number, victim, attacker)


@contest_capture.rule(500)
def evade(w: World, attacker: int, victim: int, action: int) -> bool:
    """A shot cannot be dodged."""
    Chain(w).move = action
    if not answers(w, victim, ATTACKED) or verb_of(action) == SHOOTS:
        return False
    defend(w, victim, attacker, False)
    settle(w)
    return is_thwarted(w, attacker, victim)


@resist_capture.rule(500)
def meet_defences(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    Chain(w).cause = cause
    defend(w, victim, attacker, True)
    add_link(w, CAPTURE_LINK, attacker, victim)
    settle(w)
    return True


@kernel
def chance_to_miss(w: World, action: int) -> int:
    """The percentage of tries at this capture that its victim would foil."""
    begin_trial(w)
    Chain(w).luck = ALL_LUCK
    carry_out(w, action)
    odds = Chain(w).odds
    end_trial(w)
    return odds


@inline
def tire(w: World, piece: int, source: int) -> None:
    here, bar = Position(w, piece), Energy(w, piece)
    files, ranks = abs(here.x - Square(w, source).x), abs(here.y - Square(w, source).y)
    bar.left = max(0, bar.left - (max(files, ranks) if files * ranks == 0 or files == ranks else 1))
    announce(w, piece, bar.ability, NOBODY, NOWHERE)


@moved.rule(20)
def after_move(w: World, piece: int, source: int) -> None:
    if has(w, Energy, piece) and not Match(w).interlude:  # A move that is forced on it costs nothing.
        tire(w, piece, source)
    if has(w, Energy, piece) or has(w, Stride, piece):
        restride(w, piece)
    arrive(w, piece)
    trigger(w, piece, MOVES, NOBODY)
    settle(w)

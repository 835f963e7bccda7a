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
    TAKES_IN_PASSING,
    detail_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import Match, Position, Royal, Side, Square, Stride, Tile, Unit
from rogueboard.systems.board.hooks import contest_capture, moved, take_action
from rogueboard.systems.board.turn import carry_out, spend_turn
from rogueboard.systems.chess.legality import LOUD, offer_legal
from rogueboard.systems.spells.captures import CAPTURE_LINK
from rogueboard.systems.spells.chain import settle
from rogueboard.systems.spells.characters import announce, restride
from rogueboard.systems.spells.components import ALL_LUCK, ATTACKED, FAIR, MOVES, Chain, Stamina
from rogueboard.systems.spells.ground import arrive
from rogueboard.systems.spells.performing import add_link, trigger
from rogueboard.systems.spells.stops import can_stop, offer_stops, stop_move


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
    offer_legal(w, Unit(w, piece).side, LOUD)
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


@kernel
def go_through(w: World) -> None:
    chain, first = Chain(w), Offers(w).count
    carry_out(w, chain.move)
    eater, chain.eater = chain.eater - 1, 0
    if has(w, Unit, eater) and not Flow(w).over and offer_bites(w, eater):
        chain.bites, Match(w).aside = chain.bites + 1, True
        ask(w, Match(w).side, BITE_MENU, BITE_TASK, eater, 0)
    else:
        end_move(w)
    Offers(w).count = first


@kernel
def hear_objections(w: World, after: int) -> None:
    """Ask the next side that could stop the declared move, or else play it."""
    side = Side(w, after).next
    while side != Match(w).side and Chain(w).luck == FAIR:
        if can_stop(w, side):
            Match(w).aside = True
            ask(w, side, REACTION_MENU, REACTION_TASK, side, 0)
            return
        side = Side(w, side).next
    go_through(w)


@take_action.rule(-10)
def declare_move(w: World, a: int, b: int, action: int) -> int:
    if verb_of(action) > TAKES_IN_PASSING or verb_of(action) == PASSES:
        return 0
    spend_turn(w)
    Chain(w).move = action
    hear_objections(w, Match(w).side)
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
        hear_objections(w, side)
    else:
        stop_move(w, Tile(w, source_of(action)).unit, detail_of(action), target_of(action))
        end_move(w)
    return 1


@bite_menu.rule()
def offer_next_bite(w: World, piece: int, b: int, side: int) -> int:
    offer(w, PASS)
    offer_bites(w, piece)
    return 0


@next_bite.rule()
def bite_again(w: World, piece: int, b: int, action: int) -> int:
    Match(w).aside, Chain(w).move = False, action
    if action == PASS:
        end_move(w)
    else:
        hear_objections(w, Match(w).side)
    return 1


@contest_capture.rule(500)
def meet_defences(w: World, attacker: int, victim: int, action: int) -> bool:
    Chain(w).move = action
    trigger(w, victim, ATTACKED, attacker)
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
    here, bar = Position(w, piece), Stamina(w, piece)
    files, ranks = abs(here.x - Square(w, source).x), abs(here.y - Square(w, source).y)
    bar.left = max(0, bar.left - (max(files, ranks) if files * ranks == 0 or files == ranks else 1))
    announce(w, piece, bar.ability, NOBODY, NOWHERE)


@moved.rule()
def after_move(w: World, piece: int, source: int) -> None:
    if has(w, Stamina, piece):
        tire(w, piece, source)
    if has(w, Stamina, piece) or has(w, Stride, piece):
        restride(w, piece)
    arrive(w, piece)
    trigger(w, piece, MOVES, NOBODY)
    settle(w)

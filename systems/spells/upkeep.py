"""What happens between turns: statuses run out, stamina returns, the fallen come back, and threats are noticed."""

from rogueboard.ecs.driver import Flow, Phase, system
from rogueboard.ecs.events import NOBODY, NOWHERE
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Army, Board, Capturable, Invulnerable, Match, Piece, Position, Unit
from rogueboard.systems.chess.attacks import attacked, attacks, king_tile
from rogueboard.systems.spells.arrivals import come_back
from rogueboard.systems.spells.captures import most_stamina
from rogueboard.systems.spells.chain import settle
from rogueboard.systems.spells.characters import (
    abilities_of,
    ability_in,
    announce,
    answers,
    is_boosted,
    restride,
    sets_off,
)
from rogueboard.systems.spells.components import (
    THREATENED,
    TURN_END,
    Ability,
    Chain,
    Character,
    Effect,
    Fallen,
    Frozen,
    Persona,
    Stamina,
)
from rogueboard.systems.spells.effects.pieces import release
from rogueboard.systems.spells.performing import add_link, trigger


@system(Phase.DECIDE, 400)
def lower_shields(w: World) -> None:
    """A shield lasts for the other sides' turns, so it runs out as its bearer's begins."""
    for piece in each(w, Invulnerable):
        if Unit(w, piece).side == Match(w).side:
            Invulnerable(w, piece).turns -= 1
            mark(w, Invulnerable, piece, Invulnerable(w, piece).turns > 0)


@inline
def notice_threats(w: World, piece: int) -> None:
    for place in range(abilities_of(w, piece)):
        ability = ability_in(w, piece, place)
        if Ability(w, ability).trigger == THREATENED:
            for foe in each(w, Piece):
                hostile = Unit(w, foe).side != Unit(w, piece).side
                if hostile and sets_off(w, foe, ability) and attacks(w, foe, Position(w, piece).tile):
                    add_link(w, ability, piece, foe)
                    break


@inline
def defy_check(w: World, side: int) -> None:
    """Ignoring check is no deed, but a player should see why the move was allowed."""
    king = Army(w, side).king
    if has(w, Capturable, king) and has(w, Character, king) and Board(w).sides == 2:
        ability = Persona(w, Character(w, king).number).unbound_by
        if attacked(w, king_tile(w, side), 1 - side):
            announce(w, king, ability, NOBODY, NOWHERE)


@system(Phase.RESOLVE, 500)
def end_turn(w: World) -> None:
    side = Match(w).side
    for piece in each(w, Stamina):
        if Unit(w, piece).side == side:
            bar = Stamina(w, piece)
            bar.left = min(most_stamina(w, piece), bar.left + Effect(w, bar.effect).extra + is_boosted(w, piece))
            restride(w, piece)
    for piece in each(w, Fallen):
        if Unit(w, piece).side == side and Army(w, side).units:
            come_back(w, piece)
    for piece in each(w, Character):
        if Unit(w, piece).side == side and answers(w, piece, TURN_END):
            trigger(w, piece, TURN_END, NOBODY)
    if Chain(w).tail or Chain(w).lost:
        settle(w)
    for piece in each(w, Frozen):
        if Unit(w, piece).side == side:
            Frozen(w, piece).turns -= 1
            if Frozen(w, piece).turns == 0:
                release(w, piece)
    for piece in each(w, Character):
        if answers(w, piece, THREATENED):
            notice_threats(w, piece)
    if Chain(w).tail:
        settle(w)
    if not Flow(w).over:
        defy_check(w, side)

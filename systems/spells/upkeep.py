"""What happens between turns: statuses run out, energy returns, the fallen come back, and threats are noticed."""

from rogueboard.ecs.driver import Flow, Phase, system
from rogueboard.ecs.events import NOBODY, NOWHERE
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, lowest_bit
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    EMPTY,
    Army,
    Board,
    Capturable,
    Match,
    Piece,
    Position,
    Side,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import aftermath
from rogueboard.systems.board.tiles import tile_at
from rogueboard.systems.chess.attacks import attacked, attacks, king_tile
from rogueboard.systems.spells.arrivals import come_back
from rogueboard.systems.spells.captures import most_energy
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
    NONE,
    THREATENED,
    TURN_END,
    Ability,
    Chain,
    Character,
    Effect,
    Energy,
    Fallen,
    Frozen,
    Ground,
    Persona,
    Purse,
)
from rogueboard.systems.spells.effects.pieces import release
from rogueboard.systems.spells.ground import flip_gap, ground_row
from rogueboard.systems.spells.performing import add_link, trigger


@aftermath.rule(500)
def tidy_up(w: World) -> None:
    """Cheats and enemies put units on tiles, and take them off, with no thought for spells."""
    settle(w)
    if Match(w).interlude and Flow(w).depth == 0:  # A boss's undo may keep this round from its end.
        Chain(w).move = 0
    for side in range(Board(w).sides):
        for y in range(Board(w).height if Purse(w, side).ground else 0):
            files = Ground(w, ground_row(w, side, y)).gaps
            while files:
                tile, files = tile_at(w, lowest_bit(files), y), files & files - 1
                if Tile(w, tile).unit != EMPTY:
                    flip_gap(w, side, tile, Tile(w, tile).unit)


@inline
def melt(w: World, unit: int) -> None:
    Frozen(w, unit).turns -= 1
    if Frozen(w, unit).turns == 0:
        release(w, unit)


@system(Phase.CLOSE, 500)
def end_round(w: World) -> None:
    for enemy in each(w, Frozen):
        if not has(w, Piece, enemy):
            melt(w, enemy)
    Chain(w).move = 0
    tidy_up(w)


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
    """Announce the ability that ignores check, so that a player sees why the move was allowed."""
    king = Army(w, side).king
    if has(w, Capturable, king) and has(w, Character, king) and Board(w).sides == 2:
        ability = Persona(w, Character(w, king).number).unbound_by
        if ability != NONE and attacked(w, king_tile(w, side), 1 - side):
            announce(w, king, ability, NOBODY, NOWHERE)


@system(Phase.RESOLVE, 500)
def end_turn(w: World) -> None:
    side, four = Match(w).side, Board(w).sides > 2
    for piece in each(w, Energy):
        if Unit(w, piece).side == side:
            bar = Energy(w, piece)
            bar.left = min(most_energy(w, piece), bar.left + Effect(w, bar.effect).extra + is_boosted(w, piece))
            restride(w, piece)
    for piece in each(w, Fallen):
        if Unit(w, piece).side == side and Army(w, side).royals_lost == 0:
            come_back(w, piece)
    for piece in each(w, Character):
        if Unit(w, piece).side == side and answers(w, piece, TURN_END):
            trigger(w, piece, TURN_END, NOBODY)
    if Chain(w).tail or Chain(w).lost or Purse(w, side).ground or Purse(w, Side(w, side).next).ground or four:
        tidy_up(w)
    for piece in each(w, Frozen):
        if Unit(w, piece).side == side and has(w, Piece, piece):
            melt(w, piece)
    for piece in each(w, Character):
        if answers(w, piece, THREATENED):
            notice_threats(w, piece)
    if Chain(w).tail:
        settle(w)
    if not Flow(w).over:
        defy_check(w, side)

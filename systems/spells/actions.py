"""What a side may do with its turn besides a move: cast a spell, step through a gap, or summon a character."""

from rogueboard.ecs.driver import Offer, Offers, offer, offer_if
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, lowest_bit, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    CASTS,
    SMITES,
    SUMMONS,
    TELEPORTS,
    action_of,
    caused_by,
    detail_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import EMPTY, KING, PAWN, Board, Match, Position, Square, Tile, Unit
from rogueboard.systems.board.hooks import offer_actions, take_action
from rogueboard.systems.board.rehearsal import begin_luckless_trial
from rogueboard.systems.board.tiles import tile_at
from rogueboard.systems.board.turn import spend_turn
from rogueboard.systems.board.units import shift
from rogueboard.systems.chess.attacks import in_check, is_bound
from rogueboard.systems.chess.legality import can_move, forbids
from rogueboard.systems.chess.referee import can_act
from rogueboard.systems.chess.sifting import ends_safely
from rogueboard.systems.spells.arrivals import bring_in, free_row
from rogueboard.systems.spells.casting import begin_cast, offer_casts
from rogueboard.systems.spells.chain import picks_of, settle
from rogueboard.systems.spells.characters import abilities_of, ability_in, answers, can_pay, is_boosted, may_cast
from rogueboard.systems.spells.components import (
    CAPTURES,
    CAST,
    Ability,
    Called,
    Character,
    Effect,
    Ground,
    Persona,
    Purse,
    Spellbook,
)
from rogueboard.systems.spells.effects.pieces import make_invulnerable
from rogueboard.systems.spells.effects.places import is_first_rank
from rogueboard.systems.spells.escapes import offer_escaping_captures
from rogueboard.systems.spells.ground import arrive, ground_row, opens_gaps
from rogueboard.systems.spells.vocabulary import BY_SPELL, WARP


@kernel
def appear(w: World, action: int) -> None:
    """Play a teleport or a summons."""
    side = Match(w).side
    if verb_of(action) == SUMMONS:
        persona = Persona(w, detail_of(action))
        Purse(w, side).points -= persona.price
        bring_in(w, side, persona.kind, detail_of(action), target_of(action))
    else:
        piece = Tile(w, source_of(action)).unit
        turns = Effect(w, Persona(w, Character(w, piece).number).gap).amount + is_boosted(w, piece)
        shift(w, piece, target_of(action), WARP, BY_SPELL)
        arrive(w, piece)
        if turns:
            make_invulnerable(w, piece, turns)
    settle(w)


@kernel
def offer_if_safe(w: World, action: int, sure: bool) -> None:
    if not sure:
        begin_luckless_trial(w)
        appear(w, action)
        sure = ends_safely(w, Match(w).side)
    if sure:
        offer(w, action)


@inline
def offer_teleports(w: World, piece: int, side: int) -> None:
    for y in range(Board(w).height):
        files = Ground(w, ground_row(w, side, y)).gaps
        while files:
            tile, files = tile_at(w, lowest_bit(files), y), files & files - 1
            offer_if_safe(w, action_of(TELEPORTS, Position(w, piece).tile, tile, 0), not is_bound(w, side))


@inline
def can_be_summoned(w: World, number: int, side: int) -> bool:
    persona, had = Persona(w, number), Called(w, number).sides
    unused = had == 0 if Spellbook(w).unique else had >> side & 1 == 0
    return persona.in_pool and persona.kind != KING and unused


@kernel
def offer_summons(w: World, side: int) -> None:
    """An officer comes onto the first rank, and a pawn onto the second."""
    cheapest = Purse(w, side).points + 1
    for number in range(rows(w, Persona)):
        cheapest = min(cheapest, Persona(w, number).price)
    for tile in range(rows(w, Tile) if cheapest <= Purse(w, side).points and free_row(w, side) != NOBODY else 0):
        if Tile(w, tile).unit == EMPTY:
            second = Square(w, tile).double_step >> side & 1 == 1
            for number in range(rows(w, Persona) if second or is_first_rank(w, tile, side) else 0):
                persona = Persona(w, number)
                fits = (persona.kind == PAWN) == second and persona.price <= Purse(w, side).points
                if fits and can_be_summoned(w, number, side):
                    offer_if_safe(w, caused_by(action_of(SUMMONS, 0, tile, 0), number), not Match(w).check)


@kernel
def offer_chain_escapes(w: World, side: int) -> None:
    """Offer the first captures of chains that end a check. As with moves, a boss forbids one only if a move is left."""
    first = Offers(w).count
    for piece in each(w, Character):
        if Unit(w, piece).side == side and answers(w, piece, CAPTURES):
            offer_escaping_captures(w, piece)
    only_way = Offers(w).count > first and not can_move(w, side)
    end, Offers(w).count = Offers(w).count, first
    for row in range(first, end):
        action = Offer(w, row).action
        offer_if(w, action, only_way or not forbids(w, action, side))


@offer_actions.rule(10)
def offer_spells(w: World, a: int, b: int, side: int) -> int:
    loud = Offers(w).loud
    for piece in each(w, Character):
        if may_cast(w, piece, side):
            for place in range(abilities_of(w, piece) if answers(w, piece, CAST) else 0):
                number = ability_in(w, piece, place)
                ability = Ability(w, number)
                if ability.trigger == CAST and (ability.verb == SMITES or not loud) and can_pay(w, piece, number):
                    offer_casts(w, piece, number, picks_of(w, piece, number) - 1, Match(w).check, True)
            if opens_gaps(w, piece) and not loud:
                offer_teleports(w, piece, side)
    if Spellbook(w).summoning and not loud and not Spellbook(w).barred >> side & 1:
        offer_summons(w, side)
    if Match(w).check:
        offer_chain_escapes(w, side)
    return 0


@can_act.rule()
def has_a_spell(w: World, side: int) -> bool:
    first, check = Offers(w).count, Match(w).check
    Match(w).check = in_check(w, side)  # A cheat asks in its rehearsal, before the referee has seen the position.
    offer_spells(w, 0, 0, side)
    Match(w).check = check
    found, Offers(w).count = Offers(w).count > first, first
    return found


@take_action.rule(10)
def use_spell(w: World, a: int, b: int, action: int) -> int:
    if not CASTS <= verb_of(action) <= SUMMONS:
        return 0
    spend_turn(w)
    if verb_of(action) <= SMITES:
        begin_cast(w, action)
    else:
        appear(w, action)
    return 1

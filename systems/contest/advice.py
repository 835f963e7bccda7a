"""What the board's bots make of duels. They never fight one to find out: they go by measured odds."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, inner
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import MOVES, TAKES_IN_PASSING, promotion_of, source_of, verb_of
from rogueboard.systems.board.components import (
    KING,
    PAWN_VALUE,
    STAKE,
    Board,
    Kind,
    Match,
    Piece,
    Royal,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import chances, evaluate, promise, take_stock
from rogueboard.systems.board.turn import victim_tile
from rogueboard.systems.contest.champions import championed
from rogueboard.systems.contest.components import THOUSAND, BossOdds, Challenge, Champion, Mettle, Odds, Wounds
from rogueboard.systems.contest.duels import is_duel, kit_of
from rogueboard.systems.duel.components import Kit

KINDS = KING + 1
HIT_POINT = 150
METTLE = 300  # What a piece that always won would be worth more than one that always lost


@inline
def odds_row(w: World, side: int, other_side: int, kind: int, other_kind: int) -> int:
    return ((side * Board(w).sides + other_side) * KINDS + kind) * KINDS + other_kind


@inline
def vigour(w: World, piece: int) -> int:
    """The fourth power of its share of health, in 1,024ths, since a duel is many blows and a lead in them tells."""
    most = Kit(inner(w), kit_of(w, piece)).health
    share = 1024 * max(1, most - Wounds(w, piece).lost) // most
    return (share * share * share * share >> 30) + 1


@kernel
def odds_of(w: World, attacker: int, defender: int) -> int:
    """In thousandths. They are measured at full health, and only estimated from there for the wounded."""
    if not is_duel(w, attacker, defender):
        return THOUSAND
    ours, theirs, backed = Unit(w, attacker).side, Unit(w, defender).side, championed(w, attacker, defender)
    wins = Odds(w, odds_row(w, ours, theirs, kit_of(w, attacker), kit_of(w, defender))).wins
    if backed != NOBODY:
        foe = attacker + defender - backed
        row = (Champion(w, backed).boss * Board(w).sides + Unit(w, foe).side) * KINDS + kit_of(w, foe)
        wins = BossOdds(w, row).wins if backed == defender else THOUSAND - BossOdds(w, row).wins
    if Wounds(w, attacker).lost == Wounds(w, defender).lost == 0:
        return wins
    good, bad = (wins + 1) * vigour(w, attacker), (THOUSAND + 1 - wins) * vigour(w, defender)
    return THOUSAND * good // (good + bad)


@chances.rule()
def odds_of_challenge(w: World) -> int:
    return odds_of(w, Challenge(w).attacker, Challenge(w).defender)


@take_stock.rule(10)
def size_up_armies(w: World) -> None:
    for row in range(Board(w).sides * KINDS):
        side, total, foes = row // KINDS, 0, 0
        for foe in each(w, Piece):
            if Unit(w, foe).side != side:
                total += Odds(w, odds_row(w, side, Unit(w, foe).side, row % KINDS, Unit(w, foe).kind)).wins
                foes += 1
        Mettle(w, row).worth = METTLE * total // (THOUSAND * max(1, foes)) - METTLE // 4


@inline
def mettle_of(w: World, piece: int) -> int:
    unit = Unit(w, piece)
    worth, lost = Mettle(w, unit.side * KINDS + unit.kind).worth, Wounds(w, piece).lost
    if lost:
        worth -= (PAWN_VALUE * min(9, unit.worth) + worth) * lost // (2 * Kit(inner(w), unit.kind).health)
    return worth


@inline
def stake_of(w: World, piece: int) -> int:
    if not has(w, Piece, piece):  # An enemy stakes one hit point.
        return HIT_POINT
    return STAKE if has(w, Royal, piece) else PAWN_VALUE * Unit(w, piece).worth + mettle_of(w, piece)


@inline
def expected_gain(w: World, attacker: int, defender: int) -> int:
    wins = odds_of(w, attacker, defender)
    prize = stake_of(w, defender) + PAWN_VALUE * has(w, Royal, attacker)  # A king's victim joins him.
    price = stake_of(w, attacker) + PAWN_VALUE * has(w, Royal, defender)
    return (wins * prize - (THOUSAND - wins) * price) // THOUSAND


@evaluate.rule()
def evaluate_fighters(w: World, side: int) -> int:
    score, pending = 0, Challenge(w)
    for piece in each(w, Piece):
        score += mettle_of(w, piece) * (1 if Unit(w, piece).side == side else -1)
    if Match(w).gamble:
        stands = (Unit(w, pending.attacker).side == side) - (Unit(w, pending.defender).side == side)
        score += stands * expected_gain(w, pending.attacker, pending.defender)
    return score


@promise.rule()
def promise_of_duel(w: World, action: int) -> int:
    if verb_of(action) != MOVES and verb_of(action) != TAKES_IN_PASSING:
        return 0
    piece = Tile(w, source_of(action)).unit
    victim = Tile(w, victim_tile(w, action, Unit(w, piece).side)).unit
    prize = PAWN_VALUE * (Kind(w, promotion_of(action)).worth - 1)  # With no promotion that kind is PAWN, and this 0.
    return prize if victim < 0 else expected_gain(w, piece, victim) + prize * odds_of(w, piece, victim) // THOUSAND

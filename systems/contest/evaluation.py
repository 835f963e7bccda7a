"""Evaluates duels for the board's search, which uses measured odds and never fights one out."""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, inner_world
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_EN_PASSANT, VERB_MOVE, promotion_of, source_of, verb_of
from rogueboard.systems.board.components import (
    GAME_VALUE,
    PAWN_VALUE,
    Board,
    GameState,
    Piece,
    Royal,
    Tile,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.hooks import action_gain, evaluate, move_order_score, on_search_start, win_probability
from rogueboard.systems.board.turn import victim_tile
from rogueboard.systems.contest.champions import piece_with_champion
from rogueboard.systems.contest.components import (
    THOUSAND,
    BossOdds,
    Champion,
    ContestRules,
    DuelOdds,
    DuelValue,
    PendingCapture,
    Wounds,
)
from rogueboard.systems.contest.duels import is_duel, kit_of
from rogueboard.systems.duel.components import Kit

ENEMY_HP_VALUE = 150
DUEL_VALUE_RANGE = 300  # What a piece that always won would be worth more than one that always lost


@inline
def odds_row(w: World, side: int, other_side: int, kit: int, other_kit: int) -> int:
    """Return the row of DuelOdds for an attacker and a defender."""
    kits = ContestRules(w).kits
    return ((side * Board(w).sides + other_side) * kits + kit) * kits + other_kit


@inline
def health_factor(w: World, piece: int) -> int:
    """Return the fourth power of the piece's share of its health, in 1,024ths, as a lead grows over many hits."""
    most = Kit(inner_world(w), kit_of(w, piece)).health
    share = 1024 * max(1, most - Wounds(w, piece).lost) // most
    return (share * share * share * share >> 30) + 1


@kernel
def win_odds(w: World, attacker: int, defender: int) -> int:
    """Return the attacker's chance of winning, in thousandths. It is measured at full health and scaled for wounds."""
    if not is_duel(w, attacker, defender):
        return THOUSAND
    ours, theirs, championed = (
        Unit(w, attacker).side,
        Unit(w, defender).side,
        piece_with_champion(w, attacker, defender),
    )
    wins = DuelOdds(w, odds_row(w, ours, theirs, kit_of(w, attacker), kit_of(w, defender))).wins
    if championed != NOBODY:
        foe = attacker + defender - championed
        block = Champion(w, championed).boss * Board(w).sides + Unit(w, foe).side
        row = block * ContestRules(w).kits + kit_of(w, foe)
        wins = BossOdds(w, row).wins if championed == defender else THOUSAND - BossOdds(w, row).wins
    if Wounds(w, attacker).lost == Wounds(w, defender).lost == 0:
        return wins
    good, bad = (wins + 1) * health_factor(w, attacker), (THOUSAND + 1 - wins) * health_factor(w, defender)
    return THOUSAND * good // (good + bad)


@win_probability.rule()
def pending_duel_odds(w: World) -> int:
    """Return the attacker's chance of winning the pending duel, in thousandths."""
    return win_odds(w, PendingCapture(w).attacker, PendingCapture(w).defender)


@on_search_start.rule(10)
def compute_duel_values(w: World) -> None:
    """Fill in DuelValue from each kit's mean odds against the other sides' pieces."""
    kits = ContestRules(w).kits
    for row in range(Board(w).sides * kits):
        side, total, foes = row // kits, 0, 0
        for foe in each(w, Piece):
            if Unit(w, foe).side != side:
                total += DuelOdds(w, odds_row(w, side, Unit(w, foe).side, row % kits, kit_of(w, foe))).wins
                foes += 1
        DuelValue(w, row).worth = DUEL_VALUE_RANGE * total // (THOUSAND * max(1, foes)) - DUEL_VALUE_RANGE // 4


@inline
def duel_value(w: World, piece: int) -> int:
    """Return what the piece's odds add to its value, less a penalty for its wounds."""
    unit, kit = Unit(w, piece), kit_of(w, piece)
    worth, lost = DuelValue(w, unit.side * ContestRules(w).kits + kit).worth, Wounds(w, piece).lost
    if lost:
        worth -= (PAWN_VALUE * min(9, unit.worth) + worth) * lost // (2 * Kit(inner_world(w), kit).health)
    return worth


@inline
def stake_of(w: World, piece: int) -> int:
    """Return what losing a duel would cost the unit's side."""
    if not has(w, Piece, piece):  # An enemy stakes one hit point.
        return ENEMY_HP_VALUE
    return GAME_VALUE if has(w, Royal, piece) else PAWN_VALUE * Unit(w, piece).worth + duel_value(w, piece)


@inline
def expected_gain(w: World, attacker: int, defender: int) -> int:
    """Return the expected value of the duel to the attacker's side."""
    wins = win_odds(w, attacker, defender)
    prize = stake_of(w, defender) + PAWN_VALUE * has(w, Royal, attacker)  # A king's victim joins him.
    price = stake_of(w, attacker) + PAWN_VALUE * has(w, Royal, defender)
    return (wins * prize - (THOUSAND - wins) * price) // THOUSAND


@evaluate.rule()
def evaluate_fighters(w: World, side: int) -> int:
    """Return the side's lead in duel values, plus its expected gain from a pending duel."""
    score, pending = 0, PendingCapture(w)
    for piece in each(w, Piece):
        score += duel_value(w, piece) * (1 if Unit(w, piece).side == side else -1)
    if GameState(w).chance_node:
        viewpoint = (Unit(w, pending.attacker).side == side) - (Unit(w, pending.defender).side == side)
        score += viewpoint * expected_gain(w, pending.attacker, pending.defender)
    return score


@move_order_score.rule()
def duel_order_score(w: World, action: int) -> int:
    """Return a move's score for move ordering: the expected gain of its duel and its promotion."""
    if verb_of(action) != VERB_MOVE and verb_of(action) != VERB_EN_PASSANT:
        return 0
    piece = Tile(w, source_of(action)).unit
    victim = Tile(w, victim_tile(w, action, Unit(w, piece).side)).unit
    prize = PAWN_VALUE * (UnitKind(w, promotion_of(action)).worth - 1)  # No promotion reads as PAWN, which gives 0.
    return prize if victim < 0 else expected_gain(w, piece, victim) + prize * win_odds(w, piece, victim) // THOUSAND


@action_gain.rule()
def expect_duel(w: World, action: int) -> int:
    """Return how much less than a sure capture a rated bot expects of a duel."""
    if verb_of(action) != VERB_MOVE and verb_of(action) != VERB_EN_PASSANT:
        return 0
    piece = Tile(w, source_of(action)).unit
    victim = Tile(w, victim_tile(w, action, Unit(w, piece).side)).unit
    if victim < 0 or not is_duel(w, piece, victim):
        return 0
    sure_gain = stake_of(w, victim) if has(w, Royal, victim) else PAWN_VALUE * Unit(w, victim).worth
    return expected_gain(w, piece, victim) - (sure_gain if has(w, Piece, victim) else ENEMY_HP_VALUE)

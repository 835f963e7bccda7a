"""Random games of every Gensou scenario, checked at every decision by compiled code of this file's own.

Set ROGUEBOARD_SOAK_GAMES to the games for each scenario (5000 makes 20,000 in all), and pass -s to see the share that
time out and the pairs of abilities that have fired in one game.
"""

import os
from collections import Counter
from itertools import combinations, count

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.ecs.chance import pick
from rogueboard.ecs.driver import Flow, Offer, advance, begin, decide, decider, list_actions
from rogueboard.ecs.events import CAUSES, COUNT, Log
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, rows
from rogueboard.ecs.snapshots import Trials
from rogueboard.ecs.world import World
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.board.actions import CASTLES, MOVES, PASS, PASSES, SUMMONS, source_of, target_of, verb_of
from rogueboard.systems.board.audit import audit
from rogueboard.systems.board.components import (
    BISHOP,
    EMPTY,
    KING,
    KNIGHT,
    PAWN,
    ROOK,
    Army,
    Board,
    Capturable,
    Invulnerable,
    Match,
    Piece,
    Position,
    Royal,
    Side,
    Square,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import offer_actions
from rogueboard.systems.board.moves import offer_moves
from rogueboard.systems.board.turn import castling_rook_tile, is_a_turn
from rogueboard.systems.board.units import unit_key
from rogueboard.systems.spells.characters import abilities_of, ability_in
from rogueboard.systems.spells.components import (
    FAIR,
    KNACKS,
    MOST,
    MOST_POINTS,
    REACTION,
    Ability,
    Chain,
    Character,
    Charge,
    Energy,
    Frozen,
    Puppeteer,
    Purse,
    Uses,
)
from rogueboard.systems.spells.ground import has_gap

SCENARIOS = ["gensou/standard", "gensou/chaos", "gensou/summoning", "gensou/four-player"]
FEWEST_GAMES, MOST_ROUNDS = 100, 2000
AUDIT_EVERY = 50

FAULTS = [
    "",
    "a side has no action",
    "the capture of a king that check binds, of a friend or of an invulnerable piece is offered",
    "the waiting king is attacked",
    "a king has left without being captured",
    "the key, an army's count or the tiles are wrong",
    "a charge, a purse, an energy bar or a freeze is out of range",
    "a gap lies under a piece",
    "a doll is not one of its owner's pawns, or is missing",
    "a frozen piece may act",
    "a chain or a trial is unfinished",
    "a pawn stands on its last rank",
]
STUCK, BAD_CAPTURE, KING_EXPOSED, KING_GONE, BOARD, RANGE, GAP, DOLL, FROZEN, CHAIN, UNPROMOTED = range(1, len(FAULTS))


@inline
def hits(w: World, piece: int, king: int) -> bool:
    kind, way = Unit(w, piece).kind, Side(w, Unit(w, piece).side)
    dx, dy = Position(w, king).x - Position(w, piece).x, Position(w, king).y - Position(w, piece).y
    steps = max(abs(dx), abs(dy))
    if has(w, Frozen, piece) or (has(w, Energy, piece) and Energy(w, piece).left < steps):
        return False
    if kind == PAWN:
        return abs(dx) == 1 and dy == way.dy
    if kind == KNIGHT or kind == KING:  # noqa: SIM109
        return abs(dx * dy) == 2 if kind == KNIGHT else steps == 1
    if not (dx * dy == 0 and kind != BISHOP) and not (abs(dx) == abs(dy) and kind != ROOK):
        return False
    for step in range(1, steps):
        if Tile(w, Position(w, piece).tile + step * (dy // steps * Board(w).stride + dx // steps)).unit != EMPTY:
            return False
    return True


@kernel
def fault_in_offers(w: World, offers: int) -> int:
    for row in range(offers):
        action = Offer(w, row).action
        verb, source, target = verb_of(action), source_of(action), target_of(action)
        if verb != PASSES and verb != SUMMONS and has(w, Frozen, Tile(w, source).unit):
            return FROZEN
        if verb == CASTLES and has(w, Frozen, Tile(w, castling_rook_tile(w, source, target)).unit):
            return FROZEN
        victim = Tile(w, target).unit
        if verb == MOVES and victim != EMPTY:
            bound = has(w, Royal, victim) and not has(w, Capturable, victim)
            if bound or has(w, Invulnerable, victim) or Unit(w, victim).side == decider(w):
                return BAD_CAPTURE
    for king in each(w, Royal):
        if is_a_turn(w) and Unit(w, king).side != decider(w) and not has(w, Capturable, king):
            for piece in each(w, Piece):
                if Unit(w, piece).side == decider(w) and hits(w, piece, king):
                    return KING_EXPOSED
    return 0 if offers else STUCK


@kernel
def fault_on_board(w: World) -> int:
    key, pieces = 0, 0
    for side in range(Board(w).sides):
        units = 0
        for piece in each(w, Piece):
            units += Unit(w, piece).side == side
            if has_gap(w, side, Position(w, piece).tile):
                return GAP
        if units != Army(w, side).units:
            return BOARD
    for piece in each(w, Piece):
        here = Position(w, piece)
        square = Square(w, here.tile)
        key, pieces = key ^ unit_key(w, piece), pieces + 1
        if Tile(w, here.tile).unit != piece or square.wall or square.x != here.x or square.y != here.y:
            return BOARD
        if Unit(w, piece).kind == PAWN and square.promotes >> Unit(w, piece).side & 1:
            return UNPROMOTED
    for tile in range(rows(w, Tile)):
        pieces -= Tile(w, tile).unit >= 0
    return BOARD if pieces or key != Match(w).key else 0


@kernel
def fault_in_spells(w: World) -> int:
    chain = Chain(w)
    if chain.head or chain.tail or chain.running or chain.foiled or chain.luck != FAIR or Trials(w).open:
        return CHAIN
    if is_a_turn(w) and (chain.move or chain.eater or chain.bites or Match(w).aside):
        return CHAIN
    for side in range(Board(w).sides):
        if not 0 <= Purse(w, side).points <= MOST_POINTS:
            return RANGE
    for piece in each(w, Character):
        for place in range(abilities_of(w, piece)):
            ability, charges = Ability(w, ability_in(w, piece, place)), Charge(w, KNACKS * piece + place).count
            if not (-1 if ability.once else 0) <= charges <= (1 if ability.trigger <= REACTION else MOST):
                return RANGE
    for piece in each(w, Energy):
        if not 0 <= Energy(w, piece).left <= 16:
            return RANGE
    for piece in each(w, Frozen):
        if not (has(w, Piece, piece) and 1 <= Frozen(w, piece).turns <= 5):
            return RANGE
    for owner in each(w, Puppeteer):
        pawns, dolls = 0, 0
        for piece in each(w, Piece):
            if Unit(w, piece).kind == PAWN and Unit(w, piece).side == Unit(w, owner).side:
                pawns, dolls = pawns + 1, dolls + (Puppeteer(w, owner).doll == piece)
        if dolls != min(pawns, 1) or (pawns == 0 and Puppeteer(w, owner).doll >= 0):
            return DOLL
    return 0


@inline
def kings_but(w: World, spared: int) -> int:
    """A bit for each side whose king is on the board, and is not that piece."""
    sides = 0
    for king in each(w, Royal):
        sides |= (king != spared) << Unit(w, king).side
    return sides


@kernel
def first_fault(w: World, seed: int) -> int:
    begin(w, seed, 0)
    advance(w)
    while not Flow(w).over:
        offers = list_actions(w, 0)
        fault = max(fault_in_offers(w, offers), fault_on_board(w), fault_in_spells(w))
        if fault:
            return fault
        action = Offer(w, pick(seed, Flow(w).decisions, offers)).action
        move = Chain(w).move if action == PASS else action  # A pass lets a declared move go through.
        victim = Tile(w, target_of(move)).unit if verb_of(move) == MOVES else EMPTY
        safe = kings_but(w, victim if has(w, Capturable, victim) else EMPTY)
        decide(w, action)
        advance(w)
        if safe & ~kings_but(w, EMPTY):
            return KING_GONE
    return fault_on_board(w)


def load(name):
    sides = Scenario.load(name, {}).plan.sides
    return Scenario.load(name, {f"players.{side}": "human" for side in sides})


def write_replay(scenario, seed, decisions, folder):
    game, path = rb.Game(scenario, seed), folder / f"seed-{seed}.json"
    for decision in range(decisions):
        actions = game.legal_actions()
        game.step(actions[pick(seed, decision, len(actions))])
    game.replay().save(path)
    return path


def play_out(scenario, world, seed, folder):
    """Answers with the abilities that fired."""
    uses, Log(world).mode = world.columns[Uses]["count"], COUNT
    uses[:] = 0
    try:
        fault, unfinished = FAULTS[first_fault(world, seed)], 0
        if not fault and seed % AUDIT_EVERY == 0:
            audit(world)
    except Exception as error:
        fault, unfinished = repr(error), 1  # Its last decision might raise again.
    if fault:
        path = write_replay(scenario, seed, Flow(world).decisions - unfinished, folder)
        pytest.fail(f"{scenario.name}, seed {seed}: {fault}. Its replay is {path}")
    return [scenario.plan.spells[number] for number in np.flatnonzero(uses)]


def report(endings, abilities, met):
    for name, reasons in endings.items():
        games = reasons.total()
        print(f"\n{name}: {reasons['timeout'] / games:.1%} of {games:,} games timed out; {dict(reasons)}", end="")
    pairs = list(combinations(abilities, 2))
    print(f"\n{len(met)} of {len(pairs)} pairs of abilities have fired in one game (# where they have):")
    for one in abilities:
        row = ("\\" if one == other else "#" if {(one, other), (other, one)} & met else "." for other in abilities)
        print(f"{one:>20} {' '.join(row)}")


def test_random_games_break_no_rule_and_go_on_until_every_ability_has_fired(tmp_path):
    games = int(os.environ.get("ROGUEBOARD_SOAK_GAMES") or FEWEST_GAMES)
    tables = {name: (scenario, scenario.world()) for name in SCENARIOS for scenario in [load(name)]}
    abilities = tables[SCENARIOS[0]][0].plan.spells
    endings, silent, met = {name: Counter() for name in SCENARIOS}, set(abilities), set()
    for seed in count():
        if seed >= games and not silent:
            break
        assert seed < games + MOST_ROUNDS, f"these never fire: {sorted(silent)}"
        for name, (scenario, world) in tables.items():
            fired = play_out(scenario, world, seed, tmp_path)
            endings[name][CAUSES[Match(world).reason]] += 1
            silent.difference_update(fired)
            met.update(combinations(fired, 2))
    report(endings, abilities, met)


def test_the_soak_notices_rules_that_ignore_check_and_writes_a_replay(tmp_path):
    scenario = load("gensou/standard")
    scenario.layout.rules[offer_actions.slot] = [offer_moves]
    world = scenario.world()
    with pytest.raises(pytest.fail.Exception, match=r"gensou/standard, seed \d+: .*king.*Its replay is"):
        for seed in range(20):
            play_out(scenario, world, seed, tmp_path)
    (path,) = tmp_path.glob("seed-*.json")
    assert len(rb.read_replay(path).steps) == Flow(world).decisions + 1

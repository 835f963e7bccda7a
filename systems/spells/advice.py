"""What the bots should know of spells. These are opinions; they decide nothing."""

from rogueboard.ecs.driver import Flow, Frame
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import count_bits, each, has, mix
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    CASTS,
    MOVES,
    SUMMONS,
    TELEPORTS,
    detail_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import PAWN_VALUE, Board, Invulnerable, Kind, Position, Square, Tile, Unit
from rogueboard.systems.board.hooks import evaluate, fingerprint, promise
from rogueboard.systems.spells.casting import PICK_TASK
from rogueboard.systems.spells.chain import picks_of
from rogueboard.systems.spells.characters import abilities_of, ability_in, charge_row, is_boosted
from rogueboard.systems.spells.components import (
    KNACKS,
    NONE,
    REACTION,
    RECTANGLE,
    Ability,
    Angry,
    Aura,
    Chain,
    Character,
    Charge,
    Energy,
    Fallen,
    Frozen,
    Ground,
    Persona,
    Puppeteer,
    Purse,
    Spellbook,
)
from rogueboard.systems.spells.effects.pieces import worth_of_holding
from rogueboard.systems.spells.effects.places import AURA_WORTH
from rogueboard.systems.spells.effects.worth import POINT, SLIGHT, value_of
from rogueboard.systems.spells.ground import ground_row, opens_gaps
from rogueboard.systems.spells.performing import foresee
from rogueboard.systems.spells.targets import centre_of

OPEN_GAP = 45  # The first only
CORNER = 6  # For each of the first few markers that share a rank or file with another
USEFUL_POINTS = 15
PROMOTION = 8 * PAWN_VALUE  # What a pawn gains by becoming a queen


@inline
def ground_worth(w: World, piece: int, side: int) -> int:
    """A rectangle is too far off for a search to see, so each step towards one counts."""
    gaps = files = pairs = 0
    for y in range(Board(w).height):
        ground = Ground(w, ground_row(w, side, y))
        gaps, pairs = gaps | ground.gaps, pairs + (count_bits(ground.markers) > 1) + count_bits(files & ground.markers)
        files |= ground.markers
    marks = Persona(w, Character(w, piece).number).marks
    return OPEN_GAP * (gaps != 0 and opens_gaps(w, piece)) + CORNER * min(4, pairs) * marks


@inline
def character_worth(w: World, piece: int, side: int) -> int:
    worth, barred = SLIGHT * has(w, Angry, piece), Spellbook(w).barred >> side & 1
    for place in range(abilities_of(w, piece)):
        ability, charges = Ability(w, ability_in(w, piece, place)), Charge(w, KNACKS * piece + place).count
        if ability.charges == NONE:
            worth += ability.worth
        elif ability.trigger > REACTION or not barred:
            recasts = ability.cost != NONE and charges != NONE  # It can be cast again for as long as the piece lives.
            worth += ability.worth * min(max(0, charges), 3) + (ability.worth >> 1) * recasts
    persona = Persona(w, Character(w, piece).number)
    if persona.marks or persona.gap != NONE:
        worth += ground_worth(w, piece, side)
    return worth + AURA_WORTH * has(w, Aura, piece) + SLIGHT * is_boosted(w, piece)


@inline
def share(w: World, owner: int, side: int, worth: int) -> int:
    """With several rivals, one's gain is only a part of the side's loss."""
    return worth if owner == side else -(worth // (Board(w).sides - 1))


@evaluate.rule()
def evaluate_spells(w: World, side: int) -> int:
    score = 0
    for piece in each(w, Character):
        score += share(w, Unit(w, piece).side, side, character_worth(w, piece, Unit(w, piece).side))
    for piece in each(w, Frozen):
        score -= share(w, Unit(w, piece).side, side, worth_of_holding(w, piece, Frozen(w, piece).turns))
    for piece in each(w, Fallen):
        score += share(w, Unit(w, piece).side, side, value_of(w, piece) * 3 >> 2)
    for owner in range(Board(w).sides):
        points = 0 if Spellbook(w).barred >> owner & 1 else Purse(w, owner).points
        useful = 2 * points if Spellbook(w).summoning else min(points, USEFUL_POINTS)
        score += share(w, owner, side, POINT * useful)
    return score


@kernel
def promise_of_cast(w: World, piece: int, number: int, aim: int) -> int:
    ability, frame = Ability(w, number), Frame(w, Flow(w).depth - 1)
    price = ability.worth if Charge(w, charge_row(w, piece, number)).count else POINT * max(0, ability.cost)
    if ability.trigger == REACTION:
        move = Chain(w).move
        victim, mover = Tile(w, target_of(move)).unit, Tile(w, source_of(move)).unit
        saved = value_of(w, victim) if victim >= 0 and Unit(w, victim).side == Unit(w, piece).side else 0
        return saved + PROMOTION * (promotion_of(move) != 0) - price - SLIGHT * (aim != Position(w, mover).tile)
    if ability.shape == RECTANGLE:
        if frame.task != PICK_TASK:
            return SLIGHT
        files, ranks = Square(w, aim).x - Square(w, frame.b).x, Square(w, aim).y - Square(w, frame.b).y
        return foresee(w, piece, number, NOBODY, frame.b, aim) + abs(files * ranks)
    worth = foresee(w, piece, number, NOBODY, centre_of(w, piece, number, NOBODY), aim)
    return worth if frame.task == PICK_TASK else worth * max(1, picks_of(w, piece, number)) - price


@promise.rule()
def promise_of_spell(w: World, action: int) -> int:
    verb, piece, victim = verb_of(action), Tile(w, source_of(action)).unit, Tile(w, target_of(action)).unit
    if verb == MOVES and has(w, Character, victim):
        return character_worth(w, victim, Unit(w, victim).side) >> 1
    if verb == SUMMONS:
        return PAWN_VALUE * Kind(w, Persona(w, detail_of(action)).kind).worth >> 2
    if verb == TELEPORTS:
        return SLIGHT
    if verb < CASTS:
        return 0
    guess = promise_of_cast(w, piece, detail_of(action), target_of(action))
    # A spell with dozens of aims, each of little worth, must not crowd out the moves.
    return 0 if 0 < guess < 2 * SLIGHT and Frame(w, Flow(w).depth - 1).task != PICK_TASK else guess


@fingerprint.rule()
def fingerprint_spells(w: World) -> int:
    total = 0
    for piece in each(w, Character):
        state = Character(w, piece).number << 2 | has(w, Angry, piece) << 1 | (Character(w, piece).gait != 0)
        for place in range(abilities_of(w, piece)):
            state = state << 8 | Charge(w, KNACKS * piece + place).count & 0xFF
        total ^= mix(state, Position(w, piece).tile << 8 | Energy(w, piece).left * has(w, Energy, piece))
    for piece in each(w, Frozen):
        total ^= mix(-1 - Frozen(w, piece).turns, Position(w, piece).tile)
    for piece in each(w, Invulnerable):
        total ^= mix(-200 - Invulnerable(w, piece).turns, Position(w, piece).tile)
    for piece in each(w, Puppeteer):
        if Puppeteer(w, piece).doll != NOBODY:
            total ^= mix(-400 - Position(w, piece).tile, Position(w, Puppeteer(w, piece).doll).tile)
    for piece in each(w, Aura):
        aura = Aura(w, piece)
        total ^= mix(aura.left << 24 | aura.right << 16 | aura.bottom << 8 | aura.top, -Position(w, piece).tile)
    for piece in each(w, Fallen):
        total ^= mix(-300, Character(w, piece).home)
    for side in range(Board(w).sides):
        total ^= mix(Purse(w, side).ground + side, Purse(w, side).points)
    return total >> 8

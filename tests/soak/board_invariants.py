"""What must hold on any board at every decision, in compiled code that shares nothing with the rules' own checks."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, rows
from rogueboard.ecs.scheduler import ActionList, deciding_side
from rogueboard.ecs.snapshots import Speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    VERB_CAST,
    VERB_CAST_REMOVAL,
    VERB_CASTLE,
    VERB_CHANCE,
    VERB_MOVE,
    VERB_PASS,
    VERB_SUMMON,
    detail_of,
    source_of,
    target_of,
    verb_of,
)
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
    GameState,
    Invulnerable,
    MovementOverride,
    Piece,
    Position,
    Royal,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.turn import castling_rook_tile, is_ordinary_turn
from rogueboard.systems.board.units import zobrist_key
from rogueboard.systems.chess.attacks import shields_king
from rogueboard.systems.contest.components import Champion, ContestRules, PendingCapture, Wounds
from rogueboard.systems.enemies.behaviours.knockback import PendingKnockback
from rogueboard.systems.enemies.components import Enemy, EnemyRound, EnemyType, Health, StrikeQueue, Telegraph
from rogueboard.systems.spells.characters import ability_count, ability_in_slot, is_named
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    MAX_COUNT,
    MAX_POINTS,
    NORMAL_LUCK,
    REACTION,
    AbilityCharges,
    AbilityDef,
    AbilityRound,
    Character,
    Energy,
    Frozen,
    Puppeteer,
    SideSpellState,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.pieces.armour import Armour
from rogueboard.systems.spells.effects.pieces.transparent import Transparent
from rogueboard.systems.spells.owners.warnings import AbilityWarning, Warned, first_warning
from rogueboard.systems.spells.tile_markers import has_gap
from tests.soak.faults import (
    BAD_MOVE,
    BOARD,
    DOLL,
    KING_EXPOSED,
    KING_GONE,
    MISPLACED,
    OWNER,
    RANGE,
    STRAY,
    STUCK,
    UNFINISHED,
    WARNING,
)


@inline
def hits(w: World, piece: int, king: int) -> bool:
    kind, way = Unit(w, piece).kind, SideInfo(w, Unit(w, piece).side)
    dx, dy = Position(w, king).x - Position(w, piece).x, Position(w, king).y - Position(w, piece).y
    steps = max(abs(dx), abs(dy))
    if has(w, Frozen, piece) or (has(w, Energy, piece) and Energy(w, piece).left < steps):
        return False
    if (
        has(w, MovementOverride, piece) and MovementOverride(w, piece).kind > KING
    ):  # Moves of its own are not judged here.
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


@inline
def can_jump(w: World) -> bool:
    for _ in each(w, Transparent):
        return True
    return False


@kernel
def check_move_list(w: World, offers: int) -> int:
    for row in range(offers):
        action = ActionList(w, row).action
        verb, source, target = verb_of(action), source_of(action), target_of(action)
        if VERB_CAST <= verb <= VERB_CAST_REMOVAL and (
            AbilityDef(w, detail_of(action)).needs_bearer or not is_ordinary_turn(w)
        ):
            continue  # A frozen king still bears the relics, and a cast that has begun may be finished.
        if verb != VERB_PASS and verb != VERB_SUMMON and verb != VERB_CHANCE and has(w, Frozen, Tile(w, source).unit):
            return BAD_MOVE
        if verb == VERB_CASTLE and has(w, Frozen, Tile(w, castling_rook_tile(w, source, target)).unit):
            return BAD_MOVE
        if verb == VERB_MOVE and Tile(w, target).unit != EMPTY:
            victim = Tile(w, target).unit
            bound = has(w, Royal, victim) and not has(w, Capturable, victim) and not can_jump(w)
            if (
                bound
                or (has(w, Invulnerable, victim) and has(w, Piece, victim))
                or Unit(w, victim).side == deciding_side(w)
            ):
                return BAD_MOVE
    for side in range(Board(w).sides * Board(w).has_opponent):
        king = Army(w, side).king
        if not (has(w, Capturable, king) or has(w, Royal, king)):
            return KING_GONE
        if (
            is_ordinary_turn(w)
            and side != deciding_side(w)
            and not (has(w, Capturable, king) or has(w, Invulnerable, king))
            and not shields_king(w, side, Position(w, king).tile)
        ):
            for piece in each(w, Piece):
                if Unit(w, piece).side != side and hits(w, piece, king):
                    return KING_EXPOSED
    return 0 if offers else STUCK


@inline
def check_unit(w: World, unit: int) -> int:
    here = Position(w, unit)
    square = TileInfo(w, here.tile)
    if Tile(w, here.tile).unit != unit or square.wall or square.x != here.x or square.y != here.y:
        return BOARD
    if has(w, Piece, unit) == has(w, Enemy, unit) or has(w, Enemy, unit) != has(w, Health, unit):
        return STRAY
    is_character = has(w, Character, unit) and is_named(w, unit)
    if has(w, Enemy, unit) and (Health(w, unit).hp <= 0 or is_character or has(w, Champion, unit)):
        return STRAY
    if Unit(w, unit).kind == PAWN and square.promotes >> Unit(w, unit).side & 1:
        return MISPLACED
    for side in range(Board(w).sides if rows(w, TriggerQueue) else 0):
        if has_gap(w, side, here.tile) and (is_ordinary_turn(w) or not rows(w, EnemyRound)):
            return MISPLACED
    return 0


@kernel
def check_board(w: World) -> int:
    key, covered, armies = 0, 0, 0  # Each side has 16 bits of `armies`.
    for unit in each(w, Unit):
        fault, body = check_unit(w, unit), UnitKind(w, Unit(w, unit).kind)
        if fault:
            return fault
        key, covered = key ^ zobrist_key(w, unit), covered + body.width * body.height
        armies += 1 << 16 * Unit(w, unit).side
    for unit in range(rows(w, Unit)):
        held = has(w, Character, unit) or has(w, Enemy, unit) or has(w, Frozen, unit) or has(w, Telegraph, unit)
        if held and not has(w, Unit, unit):
            return STRAY
    for tile in range(rows(w, Tile)):
        covered -= Tile(w, tile).unit >= 0
    for side in range(rows(w, Army)):
        armies -= Army(w, side).units << 16 * side
    return BOARD if covered or armies or key != GameState(w).key else 0


@kernel
def check_between_turns(w: World) -> int:
    match = GameState(w)
    if (
        Speculation(w).open
        or match.no_triggers_for
        or (rows(w, TriggerQueue) and (TriggerQueue(w).tail or TriggerQueue(w).luck != NORMAL_LUCK))
    ):
        return UNFINISHED
    if not is_ordinary_turn(w):
        return 0
    if Board(w).sides > 2 and Army(w, match.side).royals_lost:
        return STUCK
    if (
        match.sub_decision
        or match.chance_node
        or match.environment_phase
        or (rows(w, PendingCapture) and PendingCapture(w).move)
    ):
        return UNFINISHED
    if rows(w, EnemyRound) and (
        EnemyRound(w).strikes or EnemyRound(w).kept or EnemyRound(w).tiles_struck or EnemyRound(w).interrupt
    ):
        return UNFINISHED
    for unit in each(w, Unit):
        if has(w, PendingKnockback, unit) or (
            rows(w, Wounds) and Wounds(w, unit).lost and not ContestRules(w).keeps_wounds
        ):
            return UNFINISHED
    for enemy in each(w, Telegraph):
        listed = 0
        for row in range(EnemyRound(w).warnings):
            listed += StrikeQueue(w, row).enemy == enemy
        if listed != 1:
            return WARNING
    return 0


@kernel
def check_owners(w: World) -> int:
    for enemy in each(w, Enemy):
        if Health(w, enemy).hp > EnemyType(w, Unit(w, enemy).kind).hp:
            return OWNER
    for unit in each(w, Armour):
        if not has(w, Unit, unit) or Armour(w, unit).points < 1:
            return OWNER
    for unit in range(rows(w, Warned)):
        aims = 0
        for row in range(first_warning(w, unit), first_warning(w, unit + 1)):
            aims += AbilityWarning(w, row).centre != 0
        if has(w, Warned, unit) != (aims > 0) or (aims and not has(w, Enemy, unit)):
            return OWNER
    if rows(w, AbilityRound) and is_ordinary_turn(w) and (AbilityRound(w).enemies_act or AbilityRound(w).is_casting):
        return UNFINISHED
    return 0


@kernel
def check_roster(w: World) -> int:
    """What holds while the characters and abilities are the built-in ones."""
    chain = TriggerQueue(w)
    if chain.head or chain.tail or chain.running or chain.foiled or chain.luck != NORMAL_LUCK or Speculation(w).open:
        return UNFINISHED
    if is_ordinary_turn(w) and (chain.move or chain.chain_capturer or chain.bites or GameState(w).sub_decision):
        return UNFINISHED
    for side in range(Board(w).sides):
        if not 0 <= SideSpellState(w, side).points <= MAX_POINTS:
            return RANGE
    for piece in each(w, Character):
        for place in range(ability_count(w, piece)):
            ability, charges = (
                AbilityDef(w, ability_in_slot(w, piece, place)),
                AbilityCharges(w, ABILITY_SLOTS * piece + place).count,
            )
            if (
                not (-1 if ability.once else 0)
                <= charges
                <= (max(1, ability.charges) if ability.trigger <= REACTION else MAX_COUNT)
            ):
                return RANGE
    for piece in each(w, Energy):
        if not 0 <= Energy(w, piece).left <= 16:
            return RANGE
    for piece in each(w, Frozen):
        if not (has(w, Unit, piece) and 1 <= Frozen(w, piece).turns <= 5):
            return RANGE
    for owner in each(w, Puppeteer):
        pawns, dolls = 0, 0
        for piece in each(w, Piece):
            if Unit(w, piece).kind == PAWN and Unit(w, piece).side == Unit(w, owner).side:
                pawns, dolls = pawns + 1, dolls + (Puppeteer(w, owner).doll == piece)
        if dolls != min(pawns, 1) or (pawns == 0 and Puppeteer(w, owner).doll >= 0):
            return DOLL
    return 0

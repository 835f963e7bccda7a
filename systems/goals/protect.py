"""Protect: lose with any of the pieces that start on certain tiles."""

from collections import Counter
from dataclasses import replace

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, mark, rows
from rogueboard.ecs.scheduler import on_new_game
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOVE, source_of, target_of, verb_of
from rogueboard.systems.board.components import BLACK, GAME_VALUE, Board, GameState, Piece, Position, Tile
from rogueboard.systems.board.hooks import action_gain, evaluate, hash_rule_state, move_order_score, on_remove
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.planes import observe, show_tile
from rogueboard.systems.board.tile_math import king_distance
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.chess.attacks import is_attacked
from rogueboard.systems.enemies.components import Enemy
from rogueboard.systems.enemies.evaluation import DangerMap, is_threatened
from rogueboard.systems.goals.components import UNPROTECTED, GoalRules, GoalTile, Protected, judge_position
from rogueboard.systems.goals.goal import (
    NEW,
    Goal,
    GoalSetup,
    Progress,
    for_side,
    is_in_play,
    is_lost_for_good,
    is_white_piece,
)
from rogueboard.systems.goals.settings import listed

PROTECTED = NEW.plane("goal-protected")

SAFE_DISTANCE = 4
CROWDING_PENALTY = 30  # For each step by which an enemy is nearer to a protected piece than that
ATTACK_PENALTY = 60  # For a protected piece that is attacked, and can still move away
RESCUE_BONUS = 900  # For moving a protected piece out of danger
_MAX_KINDS_NAMED = 2


@on_new_game.rule(500)
def mark_protected(w: World) -> None:
    """Mark the pieces that start on the listed tiles."""
    for piece in each(w, Piece):
        mark(w, Protected, piece, GoalTile(w, Position(w, piece).tile).has_protected)


@on_remove.rule(35)
def forget_protected(w: World, unit: int, by: int, cause: int) -> None:
    """Take the mark from a piece that falls, unless it may come back."""
    if is_lost_for_good(w, unit, by):
        mark(w, Protected, unit, False)


@inline
def count_protected(w: World) -> int:
    """Return the number of protected pieces that White still has."""
    count = 0
    for piece in each(w, Protected):
        count += is_in_play(w, piece)
    return count


@judge_position.rule(0)
def judge_protect(w: World) -> bool:
    """Lose if a protected piece has fallen or changed sides."""
    if count_protected(w) >= GoalRules(w).protected:
        return False
    finish_game(w, BLACK, UNPROTECTED)
    return True


@hash_rule_state.rule()
def hash_protected(w: World) -> int:
    """Tell a protected piece from another of its kind."""
    key = 0
    for piece in each(w, Protected):
        key ^= hash_mix(PROTECTED, Position(w, piece).tile)
    return key >> 8


@evaluate.rule()
def evaluate_protect(w: World, side: int) -> int:
    """Count the enemies near each protected piece against White, and any attack on one by the army."""
    score = 0
    for piece in each(w, Protected):
        if not has(w, Piece, piece):
            continue
        tile = Position(w, piece).tile
        for enemy in each(w, Enemy):
            score -= CROWDING_PENALTY * max(0, SAFE_DISTANCE - king_distance(w, tile, Position(w, enemy).tile))
        if Board(w).has_opponent and is_attacked(w, tile, BLACK):
            score -= GAME_VALUE if GameState(w).side == BLACK else ATTACK_PENALTY
    return for_side(side, score)


@inline
def is_unsafe(w: World, tile: int) -> bool:
    """Return whether the army attacks the tile, or an enemy has marked it."""
    marked = rows(w, DangerMap) > 0 and is_threatened(w, tile)
    return marked or (Board(w).has_opponent and is_attacked(w, tile, BLACK))


@kernel
def protect_gain(w: World, action: int) -> int:
    """Return what a move gains by taking a protected piece, or by moving one out of danger."""
    if verb_of(action) != VERB_MOVE:
        return 0
    source, target = source_of(action), target_of(action)
    if has(w, Protected, Tile(w, target).unit):
        return GAME_VALUE
    if not has(w, Protected, Tile(w, source).unit):
        return 0
    return RESCUE_BONUS * (is_unsafe(w, source) - is_unsafe(w, target))


@move_order_score.rule()
def order_protect(w: World, action: int) -> int:
    """Order moves by `protect_gain`."""
    return protect_gain(w, action)


@action_gain.rule()
def rate_protect(w: World, action: int) -> int:
    """Tell a rated bot of `protect_gain`."""
    return protect_gain(w, action)


@observe.rule()
def observe_protected(w: World) -> None:
    """Report where the protected pieces stand."""
    for piece in each(w, Protected):
        if is_white_piece(w, piece):
            show_tile(w, PROTECTED, Position(w, piece).tile, 1)


def progress(w: World) -> Progress:
    """Return how many of the protected pieces stand."""
    alive, total = count_protected(w), GoalRules(w).protected
    if total == 1:
        return Progress("alive" if alive else "lost")
    return Progress(f"{alive} of {total} alive")


def install(setup: GoalSetup) -> Goal | None:
    """Note the tiles of the pieces to protect. Raises SettingError if White has no piece on one."""
    tiles = list(dict.fromkeys(setup.white_piece_on("goal.protect", text) for text in listed(setup.table.protect)))
    if not tiles:
        return None
    setup.tiles["has_protected"][tiles], setup.rules["protected"] = True, len(tiles)
    pieces = setup.white_pieces
    kinds, army = Counter(pieces[tile] for tile in tiles), Counter(pieces.values())
    names = [
        f"{'marked ' if count < army[kind] else ''}{kind}{'s' if count > 1 else ''}" for kind, count in kinds.items()
    ]
    whom = " and ".join(names) if len(names) <= _MAX_KINDS_NAMED else "marked pieces"
    return replace(MECHANIC, rule_text=f"protect your {whom}")


MECHANIC = Goal(
    key="protect",
    title="Protect",
    rule_text="protect the marked pieces",
    wins=False,
    install=install,
    progress=progress,
    columns=[Protected],
    rules=[
        mark_protected,
        forget_protected,
        judge_protect,
        hash_protected,
        evaluate_protect,
        order_protect,
        rate_protect,
        observe_protected,
    ],
    unit_marks=[UnitMark("protected", "$", "White loses if this piece is lost.", Protected)],
    extra_planes=[PROTECTED],
)

"""Slay: win by killing every enemy, or every enemy of one type. Against an army, the usual way is to mate."""

from dataclasses import replace

from rogueboard.ecs.events import NOWHERE
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOVE, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    BLACK,
    GAME_VALUE,
    PAWN,
    WHITE,
    Army,
    Board,
    Piece,
    Position,
    Royal,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import action_gain, evaluate, move_order_score, prepare_ordering
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.planes import observe, show_tile
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.board.tile_math import king_distance
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.enemies.components import Enemy, EnemyRound, EnemyType, Health, Wave, WaveProgress
from rogueboard.systems.enemies.evaluation import DangerScan
from rogueboard.systems.goals.components import SLAIN, GoalRules, judge_position
from rogueboard.systems.goals.goal import NEW, Goal, GoalSetup, Progress, for_side, is_white_piece

TARGET = NEW.plane("goal-target")

TARGET_HP_VALUE = 250  # On top of what any enemy's hit point is worth
APPROACH_BONUS = 15  # For each step that a hunter stands nearer to the target


@inline
def is_target(w: World, unit: int) -> bool:
    """Return whether the unit is an enemy of the type to slay."""
    return has(w, Enemy, unit) and Unit(w, unit).kind == GoalRules(w).target


@kernel
def target_hp_left(w: World) -> int:
    """Return the hit points of the targets, counting those that have yet to arrive."""
    kind, total = GoalRules(w).target, 0
    for enemy in each(w, Enemy):
        if is_target(w, enemy):
            total += Health(w, enemy).hp
    for wave in range(rows(w, Wave)):
        if Wave(w, wave).kind == kind:
            total += (Wave(w, wave).count - WaveProgress(w, wave).count) * EnemyType(w, kind).hp
    return total


@inline
def first_target_tile(w: World) -> int:
    """Return the tile of the target that came first, or NOWHERE."""
    for enemy in each(w, Enemy):
        if is_target(w, enemy):
            return Position(w, enemy).tile
    return NOWHERE


@judge_position.rule(20)
def judge_slay(w: World) -> bool:
    """Win if no target is left."""
    if target_hp_left(w) > 0:
        return False
    finish_game(w, WHITE, SLAIN)
    return True


@prepare_ordering.rule(15)
def head_for_target(w: World, side: int) -> None:
    """Have bots head for a target rather than the first enemy, or for none if no death wins."""
    DangerScan(w).goal = first_target_tile(w)


@inline
def is_hunter(w: World, piece: int) -> bool:
    """Return whether the piece is one that a bot sends after the target."""
    return is_white_piece(w, piece) and Unit(w, piece).kind != PAWN and not has(w, Royal, piece)


@evaluate.rule()
def evaluate_slay(w: World, side: int) -> int:
    """Count the targets' hit points against White, and the distance of its hunters from the first of them."""
    score, tile = -TARGET_HP_VALUE * target_hp_left(w), first_target_tile(w)
    if tile != NOWHERE:
        for piece in each(w, Piece):
            if is_hunter(w, piece):  # Measured from afar, so that losing a hunter is never a gain
                far = max(Board(w).width, Board(w).height)
                score += APPROACH_BONUS * (far - king_distance(w, Position(w, piece).tile, tile))
    return for_side(side, score)


@kernel
def slay_gain(w: World, action: int) -> int:
    """Return what a move gains by hitting a target, or by bringing a hunter nearer to one."""
    if verb_of(action) != VERB_MOVE:
        return 0
    source, target, goal = source_of(action), target_of(action), DangerScan(w).goal
    mover = Tile(w, source).unit
    if is_target(w, Tile(w, target).unit):
        return for_side(Unit(w, mover).side, GAME_VALUE if target_hp_left(w) == 1 else TARGET_HP_VALUE)
    if goal == NOWHERE or not is_hunter(w, mover):
        return 0
    return APPROACH_BONUS * (king_distance(w, source, goal) - king_distance(w, target, goal))


@move_order_score.rule()
def order_slay(w: World, action: int) -> int:
    """Order moves by `slay_gain`."""
    return slay_gain(w, action)


@action_gain.rule()
def rate_slay(w: World, action: int) -> int:
    """Tell a rated bot of `slay_gain`."""
    return slay_gain(w, action)


@observe.rule()
def observe_targets(w: World) -> None:
    """Report where the targets stand."""
    for enemy in each(w, Enemy):
        if is_target(w, enemy):
            show_tile(w, TARGET, Position(w, enemy).tile, 1)


def targets(w: World) -> list[int]:
    """Return the targets on the board."""
    return [enemy for enemy in each(w, Enemy) if is_target(w, enemy)]


def progress(w: World) -> Progress:
    """Return the hit points that the targets have left."""
    kind, waves, left = GoalRules(w).target, w.columns[Wave], target_hp_left(w)
    total = max(left, int(waves["count"][waves["kind"] == kind].sum()) * EnemyType(w, kind).hp)
    return Progress(f"{left:,} HP left", total - left, total)


def progress_of_all(w: World) -> Progress:
    """Return how many of a level's enemies have been slain."""
    if Board(w).has_opponent:
        return Progress()
    slain = Army(w, BLACK).lost
    total = slain + Army(w, BLACK).units + EnemyRound(w).to_come
    return Progress(f"{slain:,} of {total:,}", slain, total)


def install(setup: GoalSetup) -> Goal | None:
    """Set which deaths win. Raises SettingError if those enemies never come, or come too late."""
    builder, table = setup.builder, setup.table
    if builder.enemies and table.slay is not True:
        builder.rules.append(head_for_target)
    if table.slay is False:
        return None
    spawns = [spawn for spawn in setup.settings.spawn if spawn.count] if builder.enemies else []
    if table.slay is True:
        setup.rules["slays_all"] = True
        text = "beat the black king" if builder.duels else "checkmate the black king"
        if not builder.has_opponent:
            text = "slay every enemy"
            _check_arrival(setup, max((spawn.turn for spawn in spawns), default=0))
        return replace(MECHANIC, rule_text=text, progress=progress_of_all, rules=(), unit_marks=(), extra_planes=())
    names = list(dict.fromkeys(spawn.enemy for spawn in spawns))
    name = next((name for name in names if name.casefold() == str(table.slay).strip().casefold()), None)
    if name is None:
        hint = did_you_mean(table.slay, names) if names else "this board has no enemies"
        raise SettingError("goal.slay", f"no [[spawn]] table brings an enemy called {table.slay[:40]!r}; {hint}")
    spawns = [spawn for spawn in spawns if spawn.enemy == name]
    _check_arrival(setup, max(spawn.turn for spawn in spawns))
    setup.rules["target"] = builder.kinds.index(name)
    which = "the" if sum(spawn.count for spawn in spawns) == 1 else "every"
    return replace(MECHANIC, rule_text=f"slay {which} {setup.settings.enemy[name].name or name}")


def _check_arrival(setup: GoalSetup, turn: int) -> None:
    """Raise SettingError if slaying is the only way to win, and an enemy that comes after that turn is too late."""
    table = setup.table
    if table.within and turn >= table.within and not (table.survive or table.reach or setup.builder.has_opponent):
        raise SettingError("goal.within", f"an enemy that must be slain arrives only after turn {turn:,}")


MECHANIC = Goal(
    key="slay",
    title="Slay",
    rule_text="slay the target",
    wins=True,
    install=install,
    progress=progress,
    rules=[judge_slay, evaluate_slay, order_slay, rate_slay, observe_targets],
    unit_marks=[UnitMark("target", "@", "Slay every enemy with this mark to win.", targets)],
    extra_planes=[TARGET],
)

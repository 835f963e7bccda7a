"""Reach: win by bringing a piece, the runner, to a tile or a zone."""

import re
from dataclasses import replace

import numpy as np

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, mark, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, on_new_game
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import VERB_MOVE, promotion_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import BLACK, GAME_VALUE, WHITE, Board, Piece, Position, Tile, Unit
from rogueboard.systems.board.geometry import TILE_PATTERN
from rogueboard.systems.board.hooks import action_gain, evaluate, hash_rule_state, move_order_score, on_remove
from rogueboard.systems.board.mechanic import TileMark, UnitMark
from rogueboard.systems.board.movegen import generate_piece_moves
from rogueboard.systems.board.planes import observe, show_tile
from rogueboard.systems.board.settings import SettingError, as_setting_error, did_you_mean
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.enemies.behaviours import push
from rogueboard.systems.goals.components import (
    REACHED,
    UNPROTECTED,
    GoalDistance,
    GoalRules,
    GoalTile,
    Runner,
    judge_position,
)
from rogueboard.systems.goals.goal import (
    NEW,
    Goal,
    GoalSetup,
    Progress,
    for_side,
    is_in_play,
    is_lost_for_good,
    is_white_piece,
    rounds_played,
)
from rogueboard.systems.goals.paths import NO_PATH, Distances, Ground, distances_by_kind, runner_distances
from rogueboard.systems.goals.settings import listed
from rogueboard.systems.terrain.components import DEADLY, SLIPPERY
from rogueboard.systems.terrain.ground import has_terrain, resting_tile
from rogueboard.systems.terrain.install import tiles_with

ZONE, RUNNER = NEW.plane("goal-zone"), NEW.plane("goal-runner")

DETOUR = 1 << 10  # Added to a distance that ignores terrain, where no path respects it
MOVE_VALUE = 80  # What a bot gives for each move less to make
URGENT_MOVE_VALUE = 200  # The same where nothing else wins, or time is short. It outbids a hit on an enemy.
AGAINST_HABIT = 3  # A rated bot's habits are those of chess, which keep a king at home.
NEARNESS_VALUE = 600  # Divided by the moves to make, since the last few matter most
LOST_PATH_MOVES = 8  # What having no path counts as, beyond the board's width and height
_MAX_ZONES_NAMED = 3


@on_new_game.rule(501)
def mark_runners(w: World) -> None:
    """Mark the pieces that may reach the goal."""
    for piece in each(w, Piece):
        mark(w, Runner, piece, GoalTile(w, Position(w, piece).tile).has_runner)


@on_remove.rule(36)
def forget_runner(w: World, unit: int, by: int, cause: int) -> None:
    """Take the mark from a piece that falls, unless it may come back."""
    if is_lost_for_good(w, unit, by):
        mark(w, Runner, unit, False)


@judge_position.rule(10)
def judge_reach(w: World) -> bool:
    """Win if a runner stands on the goal. Lose if none is left, and nothing else can win."""
    runners = 0
    for piece in each(w, Runner):
        runners += is_in_play(w, piece)
        if is_white_piece(w, piece) and GoalTile(w, Position(w, piece).tile).is_goal:
            finish_game(w, WHITE, REACHED)
            return True
        if not (has(w, Piece, piece) or is_in_play(w, piece)):  # Its respawn has failed, and its row may be reused.
            mark(w, Runner, piece, False)
    if runners > 0 or not GoalRules(w).needs_runner:
        return False
    finish_game(w, BLACK, UNPROTECTED)
    return True


@hash_rule_state.rule()
def hash_runners(w: World) -> int:
    """Tell a runner from another piece of its kind."""
    key = 0
    for piece in each(w, Runner):
        key ^= hash_mix(RUNNER, Position(w, piece).tile)
    return key >> 8


@inline
def distance_from(w: World, kind: int, tile: int) -> int:
    """Return the row of `GoalDistance` for that kind of piece on that tile."""
    return GoalDistance(w, kind * rows(w, Tile) + tile).moves


@inline
def distance_of(w: World, piece: int) -> int:
    """Return `distance_from` where the piece stands."""
    return distance_from(w, Unit(w, piece).kind, Position(w, piece).tile)


@inline
def distance_after(w: World, action: int) -> int:
    """Return `distance_from` where the move ends, after any slide or promotion."""
    piece, end = Tile(w, source_of(action)).unit, target_of(action)
    if has_terrain(w):
        end = resting_tile(w, piece, source_of(action), end)
    return distance_from(w, promotion_of(action) if promotion_of(action) else Unit(w, piece).kind, end)


@kernel
def nearest_runner(w: World) -> int:
    """Return the runner with the fewest moves to make, or NOBODY."""
    nearest = NOBODY
    for piece in each(w, Runner):
        if is_white_piece(w, piece) and (nearest == NOBODY or distance_of(w, piece) < distance_of(w, nearest)):
            nearest = piece
    return nearest


@inline
def is_obstructed(w: World, piece: int) -> bool:
    """Return whether units are in the way of every move that would bring the piece nearer."""
    first, found = ActionGen(w).count, False
    generate_piece_moves(w, piece, True)
    for row in range(first, ActionGen(w).count):
        found |= distance_after(w, ActionList(w, row).action) < distance_of(w, piece)
    ActionGen(w).count = first
    return not found


@inline
def move_value(w: World) -> int:
    """Return what a bot gives for each move less to make."""
    return URGENT_MOVE_VALUE if GoalRules(w).needs_runner or GoalRules(w).within else MOVE_VALUE


@inline
def distance_value(w: World, distance: int) -> int:
    """Return White's score for being at that distance. It is a penalty, which shrinks towards the goal."""
    rules, moves = GoalRules(w), distance
    if distance >= DETOUR:
        lost = Board(w).width + Board(w).height + LOST_PATH_MOVES
        moves = 2 * lost if distance >= NO_PATH else lost + min(lost, distance - DETOUR)
    score = NEARNESS_VALUE // max(1, moves) - move_value(w) * moves
    if rules.needs_runner and 0 < rules.within < rounds_played(w) + moves:
        score -= GAME_VALUE
    return score


@evaluate.rule()
def evaluate_reach(w: World, side: int) -> int:
    """Score the nearest runner's distance. One that is obstructed counts as half a move further off."""
    runner = nearest_runner(w)
    distance = NO_PATH if runner == NOBODY else distance_of(w, runner)
    score = distance_value(w, distance)
    if runner != NOBODY and is_obstructed(w, runner):
        score = (score + distance_value(w, distance + 1)) >> 1
    return for_side(side, score)


@kernel
def reach_gain(w: World, action: int) -> int:
    """Return what a move gains by bringing a runner nearer to the goal than any is now."""
    if verb_of(action) != VERB_MOVE:
        return 0
    piece = Tile(w, source_of(action)).unit
    if not (has(w, Runner, piece) and is_white_piece(w, piece)):
        return 0
    nearest, after = nearest_runner(w), distance_after(w, action)
    if after == 0:
        return GAME_VALUE
    gain = distance_value(w, after) - distance_value(w, distance_of(w, nearest))
    limit = 2 * move_value(w)
    return max(-limit if piece == nearest else 0, min(limit, gain))


@move_order_score.rule()
def order_reach(w: World, action: int) -> int:
    """Order moves by `reach_gain`."""
    return reach_gain(w, action)


@action_gain.rule()
def rate_reach(w: World, action: int) -> int:
    """Tell a rated bot of `reach_gain`. Against an army, a step forward counts for more."""
    gain = reach_gain(w, action)
    return AGAINST_HABIT * gain if Board(w).has_opponent and 0 < gain < GAME_VALUE else gain


@observe.rule()
def observe_reach(w: World) -> None:
    """Report the goal's tiles, and where the runners stand."""
    for tile in range(rows(w, GoalTile)):
        if GoalTile(w, tile).is_goal:
            show_tile(w, ZONE, tile, 1)
    for piece in each(w, Runner):
        if is_white_piece(w, piece):
            show_tile(w, RUNNER, Position(w, piece).tile, 1)


def progress(w: World) -> Progress:
    """Return the moves that the nearest runner would need, if no unit were in its way."""
    runner = nearest_runner(w)
    if runner == NOBODY:
        return Progress("lost")
    if GoalTile(w, Position(w, runner).tile).is_goal:
        return Progress("reached")
    moves = distance_of(w, runner)
    return Progress(f"{pluralize(moves, 'move')} away" if moves < DETOUR else "no clear path")


def install(setup: GoalSetup) -> Goal | None:
    """Find the goal's tiles, the runners and their distances. Raises SettingError if no runner can get there."""
    builder, table = setup.builder, setup.table
    if not (zones := listed(table.reach)):
        if table.piece:
            raise SettingError("goal.piece", "it says who must reach the goal, but goal.reach names no tile")
        return None
    goal = _goal_tiles(setup, zones)
    runners, who = _runners(setup)
    if there := set(goal).intersection(runners):
        raise SettingError("goal.reach", f"{who} starts on {builder.geometry.names[min(there)]}, and would win at once")
    moves = runner_distances(builder, setup.settings, goal, runners, table.within)
    if builder.opening.terrain:
        plain = distances_by_kind(builder, Ground.of(builder, with_terrain=False), goal, runners.values())
        moves = np.minimum(moves, plain + DETOUR)
        ys, xs = np.nonzero(tiles_with(builder, DEADLY))
        moves[:, builder.geometry.tile(xs, ys)] = NO_PATH
    builder.tables[GoalDistance] = moves.ravel().view(GoalDistance.dtype_)
    setup.tiles["is_goal"][goal] = setup.tiles["has_runner"][list(runners)] = True
    setup.rules["needs_runner"] = table.slay is False and not table.survive
    where = " or ".join(zones) if len(zones) <= _MAX_ZONES_NAMED else "a marked tile"
    return replace(
        MECHANIC,
        rule_text=f"bring {who} to {where}",
        tiles=[builder.geometry.names[tile] for tile in goal],
        warning=_check_path(setup, moves, runners, who),
    )


def _goal_tiles(setup: GoalSetup, zones: list[str]) -> list[int]:
    """Return the zones' tiles on which a piece can stand. Raises SettingError if there is none."""
    builder = setup.builder
    inside = np.zeros_like(builder.walls)
    for zone in zones:
        with as_setting_error("goal.reach"):
            files, ranks = builder.geometry.read_zone(zone)
        inside[ranks.start : ranks.stop, files.start : files.stop] = True
    if not (inside := inside & ~builder.walls).any():
        raise SettingError("goal.reach", "no piece can stand there, since it is a wall or terrain that blocks")
    if not (inside := inside & ~tiles_with(builder, DEADLY)).any():
        raise SettingError("goal.reach", "no piece can stand there, since the terrain is deadly")
    ys, xs = np.nonzero(inside)
    return list(builder.geometry.tile(xs, ys).tolist())


def _runners(setup: GoalSetup) -> tuple[dict[int, int], str]:
    """Return the kind of each runner by its first tile, and what to call them. Raises SettingError if there is none."""
    pieces, text = setup.white_pieces, setup.table.piece or "king"
    if text == "any":
        tiles, who = list(pieces), "any piece"
    elif text not in setup.builder.piece_names and re.fullmatch(TILE_PATTERN, text):
        tiles = [setup.white_piece_on("goal.piece", text)]
        kind = pieces[tiles[0]]
        who = f"your {kind}" if list(pieces.values()).count(kind) == 1 else f"your marked {kind}"
    else:
        tiles = [tile for tile, kind in pieces.items() if kind == text]
        who = f"your {text}" if len(tiles) == 1 else f"one of your {text}s"
    if not tiles:
        hint = did_you_mean(text, [*dict.fromkeys(pieces.values()), "any"])
        raise SettingError("goal.piece", f"White starts with no {text[:40]!r} to reach the goal; {hint}")
    return {tile: setup.builder.kinds.index(pieces[tile]) for tile in tiles}, who


def _check_path(setup: GoalSetup, moves: Distances, runners: dict[int, int], who: str) -> str:
    """Raise SettingError if no runner can arrive in time. Return a warning instead if some rule might carry one."""
    builder, within = setup.builder, setup.table.within
    fewest = min(int(moves[kind, tile]) for tile, kind in runners.items())
    if fewest >= NO_PATH:
        key, problem = "reach", f"{who} has no way there, by its own moves and round the walls"
    elif fewest >= DETOUR:
        key, problem = "reach", f"the terrain leaves {who} no way there"
    elif within and fewest > within:
        key, problem = "within", f"{who} needs {fewest:,} moves to reach the goal"
    else:
        return ""
    has_shortcut = key == "within" and (builder.castles or "pawn" in (builder.kinds[k] for k in runners.values()))
    pushed = push.MECHANIC in builder.mechanics
    carried = builder.spells or builder.boss or setup.settings.mods or tiles_with(builder, SLIPPERY).any()
    if carried or pushed or has_shortcut:
        return f"goal.{key}: {problem}, unless some rule helps it"
    raise SettingError(f"goal.{key}", problem)


MECHANIC = Goal(
    key="reach",
    title="Reach",
    rule_text="bring the runner to the goal",
    wins=True,
    install=install,
    progress=progress,
    columns=[Runner],
    rules=[
        mark_runners,
        forget_runner,
        judge_reach,
        hash_runners,
        evaluate_reach,
        order_reach,
        rate_reach,
        observe_reach,
    ],
    tile_marks=[TileMark(ZONE, "Goal", "White wins when a piece with the runner's mark stands here.", look="goal")],
    unit_marks=[UnitMark("runner", ">", "White wins when this piece reaches the goal.", Runner)],
    extra_planes=[RUNNER],
)

"""Decides how deeply a board is searched, and which fixed line is tried, from a few games of a seed of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from statistics import median_low

from rogueboard.ecs.rng import RngState
from rogueboard.scenarios.audit.findings import CHEAP_WIN, FORCED_LOSS, STALL, UNWINNABLE
from rogueboard.scenarios.audit.stalls import IdlePlayer
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.solver import NOT_FOUND, WON, Solver
from rogueboard.systems.audit.components import AVOID_LOSS, FORCE_WIN, KEEP_HOPE

LOSS_MOVES, MAX_LOSS_MOVES = 6, 30
SHORT_WIN = 4  # A win that needs no more moves than this is cheap, if it is there on every seed.
LINE_SHARE = 0.6  # Of the seeds, which one fixed line must win
DEEP_GAMES = 16  # These first games are searched further than the rest.
REFUGE_GAMES = 4  # In these first games, the king looks for a tile where he is safe.
BOT_MOVES = 300

# Budgets, in positions
LOSS_BUDGET, WIN_BUDGET, HOPE_BUDGET = 400_000, 60_000, 20_000
_EACH_GAME, _EACH_DEEP_GAME, _ONCE = 2_500, 40_000, 100_000

_SEED, _SAMPLE, _SMALL_SAMPLE = 20_240_229, 24, 4
_RIVAL_MOVES = 12
_PROMISING, _FINALISTS, _FINAL_GAMES = 0.4, 6, 120
_HOPE_MOVES, _MAX_HOPE_MOVES = 24, 40
MANY_UNITS, MAX_UNITS = 64, 1000  # Bots play few games with more than the first, and none with more than the second.
_SHORTEST_USUAL = 5  # No win is far shorter than a usual one of fewer moves.


@dataclass
class Plan:
    """What is done with each game of a board.

    Losses are looked for within `loss_moves`. Wins are looked for within `win_moves`, or `deep_win_moves` in the first
    games. A game that starts from `known_start` is known to have no such loss if `is_known_safe`, and no such win if
    `is_known_slow`. `usual` is the length of the bot's wins, or 0, and the bot plays only the first `bot_games`, unless
    that is None.
    """

    loss_moves: int = LOSS_MOVES
    win_moves: int = 0
    deep_win_moves: int = 0
    known_start: str = ""
    is_known_safe: bool = False
    is_known_slow: bool = False
    usual: int = 0
    bot_games: int | None = 0
    seeks_hopeless: bool = False
    is_often_hopeless: bool = False  # So it is worth a search even where the bot has not played and failed
    seeks_stalls: bool = False
    line: list[int] = field(default_factory=list)


def make_plan(solver: Solver, loss_moves: int | None, kinds: Sequence[str]) -> Plan:
    """Return the plan for finding those kinds of flaw. `loss_moves` is how far the user wants to look for losses."""
    builder, plan = solver.scenario.builder, Plan(loss_moves or LOSS_MOVES)
    plan.seeks_hopeless = UNWINNABLE in kinds
    if builder.has_opponent and loss_moves is None:
        has_one_start, plan.known_start = _has_one_start(solver), start_name(solver)
        moves, _, is_known_safe = _affordable(solver, AVOID_LOSS, LOSS_MOVES, has_one_start)
        plan.loss_moves, plan.is_known_safe = max(1, moves), is_known_safe
    if builder.units > MAX_UNITS or set(kinds) <= {FORCED_LOSS}:
        return plan
    lines = _plan_rivals(solver, plan) if builder.has_opponent else _plan_level(solver, plan)
    plan.seeks_stalls = STALL in kinds and not builder.has_opponent
    if CHEAP_WIN not in kinds:
        return replace(plan, win_moves=0, deep_win_moves=0)
    for game in range(2):
        solver.begin(_SEED, game)
        if solver.shortest_win(plan.deep_win_moves, WIN_BUDGET)[0] != NOT_FOUND:
            lines.append(solver.quickest_win(plan.deep_win_moves, WIN_BUDGET).line)
    plan.line = _best_line(solver, lines)
    return plan


def start_name(solver: Solver) -> str:
    """Return a short name for the solver's position, apart from its dice."""
    return blake2b(solver.position_key(), digest_size=12).hexdigest()


def longest_cheap_win(usual: int) -> int:
    """Return the most moves of a win that is far shorter than the usual: a quarter, or a third if that is short."""
    return max(usual // 4, min(usual // 3, SHORT_WIN)) if usual >= _SHORTEST_USUAL else 0


def can_test_rival(scenario: BoardScenario) -> bool:
    """Return whether a bot could soon beat the scenario's other army, if that moved at random."""
    return len(scenario.seats) == 2 and scenario.builder.units <= MANY_UNITS


def hope_moves(scenario: BoardScenario) -> int:
    """Return how far to look for a line that wins, or is at least still going: to the end, if the game is short."""
    limits = scenario.builder.max_turns, scenario.resolved.get("goal", {}).get("within")
    return min((limit for limit in limits if limit and limit <= _MAX_HOPE_MOVES), default=_HOPE_MOVES)


def is_hopeless(solver: Solver, budget: int = LOSS_BUDGET) -> bool:
    """Return whether a search proves that every line ends without a win."""
    return solver.ask(KEEP_HOPE, hope_moves(solver.scenario), budget).succeeds is False


def line_share(solver: Solver, line: Sequence[int], games: int = _SAMPLE) -> float:
    """Return the share of a few games that the fixed line wins. It gives up on one that begins badly."""
    wins = 0
    for game in range(games):
        solver.begin(_SEED, game)
        wins += solver.play_line(line).ending == WON
        if game == _SAMPLE // 3 and wins <= 1:
            break
    return wins / games


def is_cheap_line(solver: Solver, line: Sequence[int]) -> bool:
    """Return whether it would be a flaw for the line to win most games.

    In a level without chance, every solution wins every game. There it must be short, or keep repeating its moves.
    """
    if len(line) <= SHORT_WIN or 2 * len(set(line)) <= len(line) or solver.scenario.builder.has_opponent:
        return bool(line)
    if not _has_one_start(solver):
        return True
    before = RngState(solver.world).rolls
    for action in solver.play_line(line).actions:
        solver.step(action)
    return RngState(solver.world).rolls != before and not _has_fixed_waves(solver)


def _has_fixed_waves(solver: Solver) -> bool:
    """Return whether every enemy arrives on an exact tile, and no ability could roll dice."""
    scenario = solver.scenario
    return all("tile" in table for table in scenario.resolved.get("spawn", [])) and not scenario.builder.spells


def _has_one_start(solver: Solver) -> bool:
    """Return whether a few games all start alike. The solver is left at the start of the first."""
    starts = set()
    for game in reversed(range(_SAMPLE)):
        solver.begin(_SEED, game)
        starts.add(solver.position_key())
    return len(starts) == 1


def _best_line(solver: Solver, lines: list[list[int]]) -> list[int]:
    """Return the line that wins most games, or nothing if none comes near to being a flaw."""
    distinct = sorted(dict.fromkeys(map(tuple, lines)), key=len)
    shares = {line: line_share(solver, line) for line in distinct if is_cheap_line(solver, line)}
    finalists = sorted((line for line in shares if shares[line] >= _PROMISING), key=lambda line: -shares[line])
    return list(max(finalists[:_FINALISTS], key=lambda line: line_share(solver, line, _FINAL_GAMES), default=()))


def _sample_size(solver: Solver) -> int:
    """Return how many games the bot plays for the plan."""
    return _SMALL_SAMPLE if solver.scenario.builder.units > MANY_UNITS else _SAMPLE


def _plan_level(solver: Solver, plan: Plan) -> list[list[int]]:
    """Fill in the plan for a level against enemies, and return the lines that won a few of its games."""
    scenario, lines, lengths = solver.scenario, [], []
    is_large = scenario.builder.units > MANY_UNITS
    for game in range(_sample_size(solver)):
        solver.begin(_SEED, game)
        if (played := solver.play_bot(BOT_MOVES)).ending == WON:
            lines.append(played.line)
            lengths.append(played.moves)
    plan.usual = median_low(lengths or [0])
    plan.bot_games = DEEP_GAMES if is_large or not lengths else None
    has_one_start = _has_one_start(solver)
    plan.is_often_hopeless = not lengths and is_hopeless(solver, HOPE_BUDGET)
    most = max(longest_cheap_win(plan.usual), SHORT_WIN if has_one_start or not lengths else 0)
    if _earliest_win(solver) <= most:
        plan.win_moves, plan.deep_win_moves, plan.is_known_slow = _affordable(solver, FORCE_WIN, most, has_one_start)
        plan.known_start = start_name(solver)
    return lines + _idle_wins(solver) if scenario.resolved.get("goal", {}).get("survive") else lines


def _idle_wins(solver: Solver) -> list[list[int]]:
    """Return the lines that survive a few games by idle play, from the start or after the king's walk to a refuge."""
    player, lines = IdlePlayer(solver, BOT_MOVES, WON), []
    for game in range(REFUGE_GAMES):
        solver.begin(_SEED, game)
        lines += [played.line for played in player.attempts() if played]
        if walk := player.walk_to_refuge():
            lines += [walk + played.line for played in player.attempts() if played]
    return lines


def _plan_rivals(solver: Solver, plan: Plan) -> list[list[int]]:
    """Fill in the plan for a game against an army, and return the lines that won a few of its games quickly."""
    has_one_start, scenario = _has_one_start(solver), solver.scenario
    plan.known_start = start_name(solver)
    plan.win_moves, plan.deep_win_moves, plan.is_known_slow = _affordable(solver, FORCE_WIN, SHORT_WIN, has_one_start)
    lines = []
    for game in range(0 if scenario.is_slow(scenario.seats.values()) else _sample_size(solver)):
        solver.begin(_SEED, game)
        if (played := solver.play_bot(_RIVAL_MOVES)).ending == WON:
            lines.append(played.line)
    return lines


def _earliest_win(solver: Solver) -> int:
    """Return the first move that could win a level in which only slaying every enemy does, or else 1."""
    settings = solver.scenario.resolved
    goal = settings.get("goal", {})
    if goal.get("slay", True) is not True or goal.get("survive") or goal.get("reach") or solver.scenario.mods:
        return 1
    return max([1, *(table["turn"] for table in settings["spawn"] if table["count"])])


def _affordable(solver: Solver, aim: int, most: int, has_one_start: bool) -> tuple[int, int, bool]:
    """Return how many moves can be searched in every game, and in a few games, and whether one search does for all.

    It does if they start alike, no dice are rolled, and it finds neither a loss nor a win.
    """
    every, few, is_known = 0, 0, False
    for moves in range(1, most + 1):
        answer = solver.ask(aim, moves, _ONCE if has_one_start else _EACH_DEEP_GAME)
        if answer.succeeds is None:
            break
        work, is_flaw = answer.nodes * solver.cost, answer.succeeds == (aim == FORCE_WIN)
        is_shared = has_one_start and not answer.rolled
        if is_shared or work <= _EACH_GAME:
            every, is_known = moves, is_shared and not is_flaw
        if is_shared or work <= _EACH_DEEP_GAME:
            few = moves
        if is_flaw and has_one_start:
            break
    return every, few, is_known

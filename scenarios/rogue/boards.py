"""Writes the settings of a run's boards: a generated level, or a game against a boss, with the army on it."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from random import Random
from typing import Any

from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.rogue_settings import RogueBossTable
from rogueboard.scenarios.config.scenario_base import to_dotted_keys
from rogueboard.scenarios.levels.blueprint import SURVIVE_TURNS, Blueprint, Recruit, draw_title
from rogueboard.scenarios.levels.floor_plans import Cell, FloorPlan, draw_floor_plan
from rogueboard.scenarios.levels.palette import EnemyKind, Palette
from rogueboard.systems.board.geometry import tile_name
from rogueboard.systems.cheats.start_position import BOARD_SIZE

Values = dict[str, Any]
Placement = dict[Cell, str]  # The letter of each of White's pieces

SURVIVAL_TURNS = 12
LEADER_HP = 2  # Beyond that of its type

_OPENING, _WAVE = 6, 3  # The enemies that are there from the start, and those of each wave
_WAVE_GAP = 2  # In turns
_LESS_TIME = 2  # Than `generate` allows for a level with a limit of turns
_PLANS = 20  # Those that are drawn in search of one that a large enemy can cross

_HOMES = {"K": (4,), "Q": (3,), "R": (0, 7), "B": (2, 5), "N": (6, 1)}
_CENTRE_FIRST = 4, 3, 5, 2, 6, 1, 7, 0


def draw_level(rng: Random, palette: Palette, goal: str, enemies: Sequence[EnemyKind], letters: str) -> Blueprint:
    """Return a level with those enemies, for a king and the pieces with those letters."""
    plan = _draw_plan(rng, palette, {kind.size for kind in enemies if kind.is_large})
    leader, rest = (enemies[:1], enemies[1:]) if goal == "leader" else ([], enemies)
    roster = [Recruit(kind, 1) for kind in leader]  # One that is there from the start falls to the first rush.
    roster += [Recruit(kind, max(0, 1 + (n - _OPENING) // _WAVE)) for n, kind in enumerate(rest)]
    return Blueprint(
        palette=palette,
        plan=plan,
        title=draw_title(rng, plan),
        officers=letters.replace("P", ""),
        pawns=letters.count("P"),
        has_fixed_army=True,
        roster=tuple(roster),
        enemies=len(roster),
        first_wave=_WAVE_GAP,
        wave_gap=_WAVE_GAP,
        waves_flank=rng.randrange(5) < 2,
        goal="slay" if goal == "protect" and not letters else goal,
        extra_turns=SURVIVAL_TURNS - SURVIVE_TURNS if goal == "survive" else -_LESS_TIME,
    )


def as_leader(kind: EnemyKind) -> EnemyKind:
    """Return an enemy type as it is when one of it leads a level."""
    return replace(kind, title=f"{kind.title[:30]} chief", hp=kind.hp + LEADER_HP)


def _draw_plan(rng: Random, palette: Palette, sizes: Iterable[Cell]) -> FloorPlan:
    """Return a floor plan that enemies of those sizes can cross, or else the last that was tried."""
    for _ in range(_PLANS):
        plan = draw_floor_plan(rng, palette.obstacles, palette.grounds)
        if all(map(plan.lets_through, sizes)):
            break
    return plan


def level_values(level: Blueprint, turns: int) -> Values:
    """Return a level's own settings. It ends after so many turns, unless its goal needs more."""
    values = level.values()
    goal = values.get("goal", {})
    values["max_turns"] = max(turns, goal.get("survive", 0), goal.get("within", 0))
    if "within" in goal or "protect" in goal:
        values["description"] += " If you fail, you go on without a reward."
    elif "survive" not in goal:
        values["description"] += f" After {turns} turns you go on without a reward."
    return values


def place_for_chess(letters: str, rng: Random | None = None) -> Placement:
    """Return the tiles of a king and those pieces on a chessboard: their usual ones, or with `rng` shuffled ones."""
    files = list(range(BOARD_SIZE))
    if rng:
        rng.shuffle(files)
    placed, homeless = Placement(), []
    for letter in "K" + letters.replace("P", ""):
        if homes := [x for x in _HOMES.get(letter, ()) if (files[x], 0) not in placed]:
            placed[files[homes[0]], 0] = letter
        else:
            homeless.append(letter)
    for letter in [*homeless, *"P" * letters.count("P")]:
        ranks = range(1 if letter == "P" else 0, BOARD_SIZE)
        placed[next((x, y) for y in ranks for x in _CENTRE_FIRST if (x, y) not in placed)] = letter
    return placed


def chess_fen(black: str, white: Placement) -> str:
    """Return the FEN of Black's ranks, from the top, against White's pieces. Only White may castle."""
    ranks = black.split("/")
    for y in reversed(range(BOARD_SIZE - len(ranks))):
        rank = "".join(white.get((x, y), "1") for x in range(BOARD_SIZE))
        for run in range(BOARD_SIZE, 1, -1):
            rank = rank.replace("1" * run, str(run))
        ranks.append(rank)
    rights = "".join(right for right, x in (("K", 7), ("Q", 0)) if (white.get((4, 0)), white.get((x, 0))) == ("K", "R"))
    return f"{'/'.join(ranks)} w {rights or '-'} - 0 1"


def boss_values(boss: RogueBossTable) -> Values:
    """Return the settings of a boss's scenario with the table's changes, before any army is set up."""
    assert isinstance(boss.scenario, dict)  # `validate.py` has read a named one.
    source = ScenarioSource("", deepcopy(boss.scenario))
    source.override({"goal.bare": True, "max_turns": 2 * boss.moves, "expect": []} | to_dotted_keys(boss.set))
    return source.values


def with_stakes(values: Values, moves: int, is_last: bool) -> Values:
    """Return a boss's settings with a description that also says what a win and a draw lead to."""
    draw = f"After {moves} moves it is a draw, which"
    stakes = f"{draw} ends your run." if is_last else f"Win, and your captured pieces go free. {draw} earns nothing."
    story = str(values.get("description", ""))[:300]
    return values | {"description": f"{story} {stakes}".strip()}


def with_armies(values: Values, boss: RogueBossTable, white: Placement) -> Values:
    """Return a boss's settings with both armies set up, for the second phase too if it has one."""
    values = values | {"board": {"fen": chess_fen(boss.army, white)}}
    if on_top := values.get("cheats", {}).get("on-top"):
        second = on_top | {"fen": chess_fen(boss.second_army or boss.army, white)}
        values["cheats"] = values["cheats"] | {"on-top": second}
    return values


def character_tiles(placed: Placement, characters: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Return the [characters] table, given each one's key and letter. Each takes the first free piece of her kind."""
    free, table = dict(placed), {}
    for key, letter in characters:
        cell = next(cell for cell, other in free.items() if other == letter)
        table[tile_name(*cell)] = key
        del free[cell]
    return table

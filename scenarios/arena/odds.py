"""How often each piece beats each other. It is measured from fixed seeds, and kept beside the compiled code."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import snapshots
from rogueboard.ecs.jit import cache
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.config.scenario_base import BOSS
from rogueboard.systems import duel, souls
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.components import PIECES, WHITE
from rogueboard.systems.contest.components import THOUSAND
from rogueboard.systems.duel.components import DuelState
from rogueboard.systems.souls.settings import SOULS_KEYS

DUELS = 200  # For each pairing

Shape = tuple[int, ...]
PairingSetup = Callable[..., None]  # Puts the pairing with that index on a world

_IRRELEVANT_KEYS = {"bots", "stand_in", "resolve", "persistent_wounds", "captures"}
_odds_by_path: dict[Path, NDArray[np.int16]] = {}


def odds(arena: DuelScenario, attacker: str, defender: str) -> NDArray[np.int16]:
    """In thousandths, by the attacker's kind and then the defender's, when those duelists fight."""
    seats = {"white": attacker, "black": defender}

    def stage(world: World, *kinds: int) -> None:
        arena.reset_world(world, seats, [PIECES[kind] for kind in kinds])

    return _cached_odds(arena, seats, _cache_path(arena, attacker, defender), (len(PIECES),) * 2, stage)


def boss_odds(hall: DuelScenario, boss: str, challenger: str) -> NDArray[np.int16]:
    """In thousandths, by the challenger's kind, against a champion who remembers nothing."""
    seats = {"white": challenger, "black": BOSS}

    def stage(world: World, kind: int) -> None:
        assert hall.encounter
        build = replace(hall.encounter.build, piece=PIECES[kind])
        hall.reset_world(world, seats, encounter=replace(hall.encounter, boss=boss, build=build))
        DuelState(world).judged = True
        snapshots.save_snapshot(world, snapshots.INITIAL_SNAPSHOT)

    more = boss, [hall.resolved[key] for key in sorted(SOULS_KEYS)]
    return _cached_odds(
        hall, seats, _cache_path(hall, challenger, hall.settings.souls.mirror, more=more), (len(PIECES),), stage
    )


def _cached_odds(
    arena: DuelScenario, seats: dict[str, str], path: Path, shape: Shape, stage: PairingSetup
) -> NDArray[np.int16]:
    """Interpreted rules are too slow to measure by, so odds that have not been kept are then taken to be even."""
    if path not in _odds_by_path and (content := cache.read(path)):
        _odds_by_path[path] = np.frombuffer(content, np.int16).reshape(shape)
    if path not in _odds_by_path:
        if arena.layout.interpreted:
            return np.full(shape, THOUSAND // 2, np.int16)
        _odds_by_path[path] = _measure(arena, seats, shape, stage)
        cache.write(path, _odds_by_path[path].tobytes())
    return _odds_by_path[path]


def _measure(arena: DuelScenario, seats: dict[str, str], shape: Shape, stage: PairingSetup) -> NDArray[np.int16]:
    world, wins = arena.seated_world(seats, {GameResult: DUELS, StopFlag: 1}), np.zeros(shape, np.int16)
    for kinds in np.ndindex(shape):
        stage(world, *kinds)
        play_games(world, 0, 0, DUELS)
        wins[kinds] = THOUSAND * int((world.columns[GameResult]["winner"] == WHITE).sum()) // DUELS
    return wins


def _cache_path(arena: DuelScenario, *duelists: str, more: object = None) -> Path:
    settings = arena.resolved
    terms = {key: value for key, value in settings["duel"].items() if key not in _IRRELEVANT_KEYS}
    data = terms, settings["fighter"], settings["move"], [settings["duelist"][name] for name in duelists], DUELS, more
    files = [path for rules in (duel, souls) for path in Path(rules.__file__ or "").parent.rglob("*.py")]
    rules = b"".join(path.read_bytes() for path in sorted(files))
    return cache.folder() / f"odds-{hashlib.sha256(json.dumps(data).encode() + rules).hexdigest()[:24]}.bin"

"""Measures how often each fighter wins a duel against each other. Seeds are fixed, and results are cached on disk."""

import hashlib
import json
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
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
from rogueboard.systems.board.components import WHITE
from rogueboard.systems.contest.components import THOUSAND
from rogueboard.systems.duel.components import DuelState
from rogueboard.systems.souls.settings import SOULS_KEYS

DUELS = 200  # For each pairing

Shape = tuple[int, ...]
PairingSetup = Callable[..., None]  # Puts the pairing with that index on a world

_IRRELEVANT_KEYS = {"bots", "stand_in", "resolve", "persistent_wounds", "captures"}
_odds_by_path: dict[Path, NDArray[np.int16]] = {}


def odds(scenario: DuelScenario, attacker: str, defender: str) -> NDArray[np.int16]:
    """Return the attacker's chances of winning in thousandths, by its kit and then the defender's.

    `attacker` and `defender` name the bots that fight.
    """
    seats, roster = {"white": attacker, "black": defender}, scenario.builder.roster

    def set_up(world: World, *kinds: int) -> None:
        scenario.reset_world(world, seats, [roster[kind] for kind in kinds])

    return _cached_odds(scenario, seats, _cache_path(scenario, attacker, defender), (len(roster),) * 2, set_up)


def boss_odds(scenario: DuelScenario, boss: str, challenger: str) -> NDArray[np.int16]:
    """Return the bot `challenger`'s chances in thousandths, by its kit, against a boss with no memory."""
    seats, roster = {"white": challenger, "black": BOSS}, scenario.builder.roster

    def set_up(world: World, kind: int) -> None:
        assert scenario.encounter
        build = replace(scenario.encounter.build, piece=roster[kind])
        scenario.reset_world(world, seats, encounter=replace(scenario.encounter, boss=boss, build=build))
        DuelState(world).judged = True
        snapshots.save_snapshot(world, snapshots.INITIAL_SNAPSHOT)

    extra = boss, [scenario.resolved[key] for key in sorted(SOULS_KEYS)]
    return _cached_odds(
        scenario,
        seats,
        _cache_path(scenario, challenger, scenario.settings.souls.mirror, extra=extra),
        (len(roster),),
        set_up,
    )


def _cached_odds(
    scenario: DuelScenario, seats: dict[str, str], path: Path, shape: Shape, set_up: PairingSetup
) -> NDArray[np.int16]:
    """Return the odds from memory or from `path`, or else measure and store them.

    Interpreted rules are too slow to measure with, so they get even odds instead.
    """
    if path not in _odds_by_path and (content := cache.read(path)):
        _odds_by_path[path] = np.frombuffer(content, np.int16).reshape(shape)
    if path not in _odds_by_path:
        if scenario.layout.interpreted:
            return np.full(shape, THOUSAND // 2, np.int16)
        _odds_by_path[path] = _measure(scenario, seats, shape, set_up)
        cache.write(path, _odds_by_path[path].tobytes())
    return _odds_by_path[path]


def _measure(scenario: DuelScenario, seats: dict[str, str], shape: Shape, set_up: PairingSetup) -> NDArray[np.int16]:
    """Play `DUELS` duels for each pairing, and return White's wins in thousandths."""

    def play(kinds: Shape) -> int:
        world = scenario.seated_world(seats, {GameResult: DUELS, StopFlag: 1})
        set_up(world, *kinds)
        play_games(world, 0, 0, DUELS)
        return THOUSAND * int((world.columns[GameResult]["winner"] == WHITE).sum()) // DUELS

    with ThreadPoolExecutor(os.cpu_count()) as pool:  # A first launch waits for this.
        return np.array(list(pool.map(play, np.ndindex(shape))), np.int16).reshape(shape)


def _cache_path(scenario: DuelScenario, *duelists: str, extra: object = None) -> Path:
    """Return the cache file's path, which hashes the rules' source and every setting that can change the odds."""
    settings = scenario.resolved
    terms = {key: value for key, value in settings["duel"].items() if key not in _IRRELEVANT_KEYS}
    data = terms, settings["fighter"], settings["move"], [settings["duelist"][name] for name in duelists], DUELS, extra
    files = [path for rules in (duel, souls) for path in Path(rules.__file__ or "").parent.rglob("*.py")]
    rules = b"".join(path.read_bytes() for path in sorted(files))
    return cache.folder() / f"odds-{hashlib.sha256(json.dumps(data).encode() + rules).hexdigest()[:24]}.bin"

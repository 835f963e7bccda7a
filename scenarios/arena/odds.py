"""How often each piece beats each other. It is measured from fixed seeds, and kept beside the compiled code."""

import contextlib
import hashlib
import json
from pathlib import Path

import numpy as np
import safer
from numpy.typing import NDArray

from rogueboard.ecs import cache
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.systems import duel
from rogueboard.systems.ai.components import Halt, Result
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.components import PIECES, WHITE
from rogueboard.systems.contest.components import THOUSAND

DUELS = 200  # For each pairing

_SHAPE = len(PIECES), len(PIECES)
_NO_MATTER = {"bots", "stand_in", "resolve", "persistent_wounds", "captures"}
_known: dict[Path, NDArray[np.int16]] = {}


def odds(arena: Arena, attacker: str, defender: str) -> NDArray[np.int16]:
    """In thousandths, by the attacker's kind and then the defender's, when those duelists fight.

    Interpreted rules are too slow to measure by, so unless the odds have been kept they are then taken to be even.
    """
    path = _path(arena, attacker, defender)
    with contextlib.suppress(OSError, ValueError):
        if path not in _known:
            _known[path] = _read(path)
    if path not in _known:
        if arena.layout.interpreted:
            return np.full(_SHAPE, THOUSAND // 2, np.int16)
        _known[path] = _measure(arena, {"white": attacker, "black": defender})
        with contextlib.suppress(OSError), safer.open(path, "w", temp_file=True, make_parents=True) as file:
            file.write(" ".join(map(str, _known[path].ravel())))
    return _known[path]


def _read(path: Path) -> NDArray[np.int16]:
    wins = [int(word) for word in path.read_text().split()]
    if not all(0 <= share <= THOUSAND for share in wins):
        raise ValueError("these are no odds")
    return np.array(wins, np.int16).reshape(_SHAPE)


def _measure(arena: Arena, seats: dict[str, str]) -> NDArray[np.int16]:
    world, wins = arena.seated_world(seats, {Result: DUELS, Halt: 1}), np.zeros(_SHAPE, np.int16)
    for kinds in np.ndindex(_SHAPE):
        arena.restage(world, seats, [PIECES[kind] for kind in kinds])
        play_games(world, 0, 0, DUELS)
        wins[kinds] = THOUSAND * int((world.columns[Result]["winner"] == WHITE).sum()) // DUELS
    return wins


def _path(arena: Arena, *duelists: str) -> Path:
    settings = arena.resolved
    terms = {key: value for key, value in settings["duel"].items() if key not in _NO_MATTER}
    data = terms, settings["fighter"], settings["move"], [settings["duelist"][name] for name in duelists], DUELS
    rules = b"".join(path.read_bytes() for path in sorted(Path(duel.__file__).parent.glob("*.py")))
    return cache.folder() / f"odds-{hashlib.sha256(json.dumps(data).encode() + rules).hexdigest()[:24]}.txt"

"""The things that an observation can show. A scenario's legend picks those that it has."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.rl.components import MAX_OBSERVATION, Channel, Observation

FEATURE_NAMES: list[str] = []


def _declare(*names: str) -> range:
    FEATURE_NAMES.extend(names)
    return range(len(FEATURE_NAMES) - len(names), len(FEATURE_NAMES))


YOU, TO_MOVE, TURNS_LEFT = _declare("you", "to-move", "turns-left")
WALLED, SIDE, OWN, KIND, ROYAL, CASTLING = _declare("wall", "side", "own", "kind", "royal", "castling")
EN_PASSANT, CHECK, QUIET, REPEATS = _declare("en-passant", "check", "quiet", "repeats")
HP, CORNER, WARNING, RED, AIM = _declare("hp", "corner", "warning", "red", "aim")
TO_COME, NEXT_WAVE = _declare("enemies-to-come", "next-wave")
INVULNERABLE, ASKED = _declare("invulnerable", "asked")
CHARACTER, CHARGES, HELD, ENERGY, ANGRY, DOLL = _declare("character", "charges", "held", "energy", "angry", "doll")
MARKER, GAP, AURA, RETURNING, POINTS = _declare("marker", "gap", "aura", "returning", "points")
QUESTION, PICKS_LEFT, WOUNDS = _declare("question", "picks-left", "wounds")
CLOCK, HEALTH, BOSS, FIGHTER, SHOT = _declare("clock", "health", "boss", "fighter", "shot")
FIRST_PLANE = len(FEATURE_NAMES)  # A mechanic's plane is the feature of this number plus its code.


@inline
def write_value(w: World, at: int, value: int) -> None:
    Observation(w, at).value = max(-MAX_OBSERVATION, min(MAX_OBSERVATION, value))


@inline
def write_feature(w: World, start: int, feature: int, part: int, value: int) -> None:
    """Write one part of a feature into the readings that begin at `start`."""
    if Channel(w, feature).first >= 0:
        write_value(w, start + Channel(w, feature).first + part, value)

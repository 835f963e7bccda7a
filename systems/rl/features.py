"""The features that an observation can hold. Each scenario's observation uses only those that it needs."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.rl.components import MAX_OBSERVATION, Channel, Observation

FEATURE_NAMES: list[str] = []


def _declare(*names: str) -> range:
    """Register features by name, and return their numbers."""
    FEATURE_NAMES.extend(names)
    return range(len(FEATURE_NAMES) - len(names), len(FEATURE_NAMES))


YOU, TO_MOVE, TURNS_LEFT = _declare("you", "to-move", "turns-left")
WALLED, SIDE, OWN, KIND, ROYAL, CASTLING = _declare("wall", "side", "own", "kind", "royal", "castling")
EN_PASSANT, CHECK, QUIET, REPEATS = _declare("en-passant", "check", "quiet", "repeats")
HP, CORNER, WARNING, RED, AIM = _declare("hp", "corner", "warning", "red", "aim")
INVULNERABLE, ASKED = _declare("invulnerable", "asked")
CHARACTER, CHARGES, COOLDOWN = _declare("character", "charges", "cooldown")
MARKER, GAP, AURA, RETURNING, POINTS = _declare("marker", "gap", "aura", "returning", "points")
QUESTION, PICKS_LEFT, WOUNDS = _declare("question", "picks-left", "wounds")
CLOCK, HEALTH, BOSS, FIGHTER, SHOT = _declare("clock", "health", "boss", "fighter", "shot")
FIRST_PLANE = len(FEATURE_NAMES)  # A mechanic's plane is the feature of this number plus its code.


@inline
def write_value(w: World, at: int, value: int) -> None:
    """Write one value of the observation, clamped to its range."""
    Observation(w, at).value = max(-MAX_OBSERVATION, min(MAX_OBSERVATION, value))


@inline
def write_feature(w: World, start: int, feature: int, part: int, value: int) -> None:
    """Write one channel of a feature into the values that begin at `start`, if the scenario has that feature."""
    if Channel(w, feature).first >= 0:
        write_value(w, start + Channel(w, feature).first + part, value)

"""Which features a scenario's observations have, in what order, and the name of each number."""

from collections.abc import Sequence
from dataclasses import dataclass

from rogueboard.scenarios.arena.scenario import DUEL_SIDES, DuelScenario
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.duel.buttons import BUTTONS
from rogueboard.systems.duel.components import MAX_PROJECTILES
from rogueboard.systems.duel.render_state import MARKS, STATES
from rogueboard.systems.rl import features as f
from rogueboard.systems.rl import obs_duel
from rogueboard.systems.rl.action_space import action_space_size
from rogueboard.systems.rl.obs_spells import QUESTIONS
from rogueboard.systems.rl.obs_threats import COUNTDOWNS
from rogueboard.systems.spells.components import CharacterDef

FeatureLabels = dict[int, Sequence[str]]  # For each feature, the names of its numbers


@dataclass(frozen=True)
class ObservationSpec:
    parts: FeatureLabels
    grid: tuple[int, ...]  # A board's ranks and files
    actions: int
    places: int = 0

    @classmethod
    def of(cls, scenario: BoardScenario | DuelScenario) -> "ObservationSpec":
        if isinstance(scenario, DuelScenario):
            return cls(_duel_features(scenario), (), len(BUTTONS))
        plan, board = scenario.plan, scenario.plan.geometry
        places = int(scenario.layout.tables[CharacterDef]["abilities"].max()) if plan.characters else 0
        actions = action_space_size(board.width * board.height, places, len(plan.characters))
        return cls(_board_features(scenario, places), (board.height, board.width), actions, places)

    @property
    def names(self) -> list[str]:
        return [_name(feature, part) for feature, parts in self.parts.items() for part in parts]

    @property
    def shape(self) -> tuple[int, ...]:
        return *self.grid, len(self.names)

    @property
    def channels(self) -> list[int]:
        """The rows of Channel."""
        firsts, count = [-1] * len(f.FEATURE_NAMES), 0
        for feature, parts in self.parts.items():
            firsts[feature], count = count, count + len(parts)
        return firsts


def _name(feature: int, part: str) -> str:
    return f"{f.FEATURE_NAMES[feature]}:{part}" if part else f.FEATURE_NAMES[feature]


def _single(*features: int) -> FeatureLabels:
    return dict.fromkeys(features, ("",))


def _board_features(scenario: BoardScenario, places: int) -> FeatureLabels:
    plan, sides = scenario.plan, scenario.plan.sides
    parts: FeatureLabels = {f.SIDE: sides, f.KIND: plan.kinds} | _single(f.OWN, f.ROYAL, f.WALLED, f.CASTLING)
    if plan.max_turns:
        parts |= _single(f.TURNS_LEFT)
    if plan.enemies:
        parts |= _single(f.HP, f.CORNER, f.WARNING, f.RED, f.AIM, f.TO_COME, f.NEXT_WAVE)
    if plan.has_opponent:
        parts |= {f.YOU: sides, f.TO_MOVE: sides} | _single(f.EN_PASSANT, f.CHECK, f.QUIET, f.REPEATS)
    if plan.boss:
        parts |= {f.COUNTDOWN: COUNTDOWNS} | _single(f.CHARGE_LEFT, f.LOST_TURNS, f.FIRST_PHASE)
        parts |= _single(f.SHIELDED, f.CHARGING, f.SLAM, f.INVULNERABLE, f.ASKED)
    if plan.characters:
        parts |= {f.CHARACTER: plan.characters, f.CHARGES: [str(place + 1) for place in range(places)]}
        parts |= _single(f.HELD, f.ENERGY, f.ANGRY, f.DOLL, f.INVULNERABLE, f.ASKED, f.AIM, f.PICKS_LEFT)
        parts |= dict.fromkeys((f.MARKER, f.GAP, f.AURA, f.RETURNING, f.POINTS), sides) | {f.QUESTION: QUESTIONS}
    return parts | _single(f.WOUNDS) if plan.duels else parts


def _duel_features(arena: DuelScenario) -> FeatureLabels:
    plan = arena.plan
    moves = [move or "none" for move in plan.moves]
    sets = {"state": STATES, "mark": MARKS, "button": BUTTONS, "kit": plan.kits, "move": moves}
    fighter = [*obs_duel.FIGHTER_FIELDS, *(f"{group}:{name}" for group, names in sets.items() for name in names)]
    parts: FeatureLabels = {f.YOU: DUEL_SIDES, f.CLOCK: obs_duel.CLOCK_PARTS, f.HEALTH: obs_duel.HEALTH_PARTS}
    if arena.encounter:
        parts[f.BOSS] = obs_duel.BOSS_PARTS
    parts[f.FIGHTER] = [f"{row}:{name}" for row in range(plan.fighters) for name in fighter]
    parts[f.SHOT] = [f"{row}:{name}" for row in range(MAX_PROJECTILES) for name in obs_duel.SHOT_FIELDS]
    return parts

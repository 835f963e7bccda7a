"""Which features a scenario's observations have, in what order, and the name of each number."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rogueboard.ecs.events import MAX_CODES
from rogueboard.scenarios.arena.scenario import DUEL_SIDES, DuelScenario
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.board.planes import PLANES
from rogueboard.systems.duel.buttons import BUTTONS
from rogueboard.systems.duel.components import MAX_PROJECTILES
from rogueboard.systems.duel.render_state import MARKS, STATES
from rogueboard.systems.mods.components import ModRules
from rogueboard.systems.rl import features as f
from rogueboard.systems.rl import obs_duel
from rogueboard.systems.rl.action_space import action_space_size
from rogueboard.systems.rl.obs_spells import QUESTIONS
from rogueboard.systems.spells.components import AbilityCooldown, CharacterDef, SpellRules
from rogueboard.systems.spells.owners.install import has_spell_actions

FeatureLabels = dict[int, Sequence[str]]  # For each feature, the names of its numbers

# Every boss has these planes, whichever cheats it uses, so that one agent can play them all.
_BOSS_PLANES = (
    *(f"countdown:{key}" for key in ("horses", "shake", "slack", "enchant", "slam", "mind-control", "back-off")),
    *("charge-left", "lost-turns", "first-phase", "shielded", "charging", "slam"),
)
_SPELL_PLANES = "held", "energy", "angry", "doll"  # Listed to keep their place. Any other effect's planes come last.
_ENEMY_PLANES = "enemies-to-come", "next-wave"  # Every level has these, even one without waves.


@dataclass(frozen=True)
class ObservationSpec:
    parts: FeatureLabels
    grid: tuple[int, ...]  # A board's ranks and files
    actions: int
    places: int = 0
    own_planes: dict[int, str] = field(default_factory=dict)  # The names of the scenario's own planes, by code

    @classmethod
    def of(cls, scenario: BoardScenario | DuelScenario) -> "ObservationSpec":
        """Return the spec of the scenario's observations."""
        return _SPECS_BY_MODE[scenario.mode](scenario)

    @property
    def names(self) -> list[str]:
        """The name of each entry along an observation's last axis."""
        planes = PLANES | self.own_planes
        return [_name(feature, part, planes) for feature, parts in self.parts.items() for part in parts]

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of an observation: the grid's dimensions, and then the channels."""
        return *self.grid, len(self.names)

    @property
    def channels(self) -> list[int]:
        """The rows of Channel: each feature's first place in a tile's numbers, or -1."""
        firsts, count = [-1] * (f.FIRST_PLANE + max([MAX_CODES, *self.own_planes]) + 1), 0
        for feature, parts in self.parts.items():
            firsts[feature], count = count, count + len(parts)
        names = self.names
        for plane, name in PLANES.items():
            if name in f.FEATURE_NAMES and name in names:  # It shares the place of the feature with its name.
                firsts[f.FIRST_PLANE + plane] = names.index(name)
        return firsts


def _name(feature: int, part: str, planes: dict[int, str]) -> str:
    """Return the name of one entry of an observation: "feature", or "feature:part"."""
    name = f.FEATURE_NAMES[feature] if feature < f.FIRST_PLANE else planes[feature - f.FIRST_PLANE]
    return f"{name}:{part}" if part else name


def _planes(names: Iterable[str]) -> FeatureLabels:
    """Return the features behind the mechanics' planes of those names."""
    features = {name: f.FIRST_PLANE + plane for plane, name in PLANES.items()}
    features |= {name: feature for feature, name in enumerate(f.FEATURE_NAMES)}
    return _single(*(features[name] for name in names))


def _single(*features: int) -> FeatureLabels:
    """Return the labels of features that each have one unnamed part."""
    return dict.fromkeys(features, ("",))


def _board_features(scenario: BoardScenario, places: int) -> FeatureLabels:
    """Return the features of a board scenario's observation, with their labels."""
    builder, sides = scenario.builder, scenario.builder.sides
    parts: FeatureLabels = {f.SIDE: sides, f.KIND: builder.kinds} | _single(f.OWN, f.ROYAL, f.WALLED, f.CASTLING)
    if builder.max_turns:
        parts |= _single(f.TURNS_LEFT)
    if builder.enemies:
        parts |= _single(f.HP, f.CORNER, f.WARNING, f.RED, f.AIM) | _planes(_ENEMY_PLANES)
    if builder.has_opponent:
        parts |= {f.YOU: sides, f.TO_MOVE: sides} | _single(f.EN_PASSANT, f.CHECK, f.QUIET, f.REPEATS)
    if builder.boss:
        parts |= _planes(_BOSS_PLANES) | _single(f.INVULNERABLE, f.ASKED)
    if builder.characters:
        parts |= {f.CHARACTER: builder.characters, f.CHARGES: [str(place + 1) for place in range(places)]}
        parts |= _planes(_SPELL_PLANES) | _single(f.INVULNERABLE, f.ASKED, f.AIM, f.PICKS_LEFT)
        parts |= dict.fromkeys((f.MARKER, f.GAP, f.AURA, f.RETURNING, f.POINTS), sides) | {f.QUESTION: QUESTIONS}
    parts |= _ability_features(scenario, places) if builder.spells else {}
    if builder.duels:
        parts |= _single(f.WOUNDS)
    planes = [plane for mechanic in builder.mechanics for plane in mechanic.planes]
    parts |= _planes(PLANES[plane] for plane in planes if plane in PLANES)
    return parts | _single(*(f.FIRST_PLANE + plane for plane in planes if plane not in PLANES))


def _ability_features(scenario: BoardScenario, places: int) -> FeatureLabels:
    """Return the features that abilities need, whoever owns them."""
    builder, slots = scenario.builder, [str(place + 1) for place in range(places)]
    parts: FeatureLabels = {f.CHARGES: slots} | _single(f.INVULNERABLE)
    if AbilityCooldown in builder.sizes:
        parts[f.COOLDOWN] = slots
    if scenario.layout.tables[SpellRules]["has_points"].any():
        parts[f.POINTS] = builder.sides
    if has_spell_actions(builder):
        parts |= _single(f.ASKED, f.AIM, f.PICKS_LEFT) | {f.QUESTION: QUESTIONS}
        parts |= dict.fromkeys((f.MARKER, f.GAP, f.AURA), builder.sides)
    if any(mechanic.key == "respawn" for mechanic in builder.mechanics):
        parts[f.RETURNING] = builder.sides
    return parts


def _duel_features(arena: DuelScenario) -> FeatureLabels:
    """Return the features of a duel's observation, with their labels."""
    builder = arena.builder
    moves = [move or "none" for move in builder.moves]
    sets = {"state": STATES, "mark": MARKS, "button": BUTTONS, "kit": builder.kits, "move": moves}
    fighter = [*obs_duel.FIGHTER_FIELDS, *(f"{group}:{name}" for group, names in sets.items() for name in names)]
    parts: FeatureLabels = {f.YOU: DUEL_SIDES, f.CLOCK: obs_duel.CLOCK_PARTS, f.HEALTH: obs_duel.HEALTH_PARTS}
    if arena.encounter:
        parts[f.BOSS] = obs_duel.BOSS_PARTS
    parts[f.FIGHTER] = [f"{row}:{name}" for row in range(builder.fighters) for name in fighter]
    parts[f.SHOT] = [f"{row}:{name}" for row in range(MAX_PROJECTILES) for name in obs_duel.SHOT_FIELDS]
    return parts


def _board_spec(scenario: BoardScenario) -> ObservationSpec:
    """Return the observation spec of a board scenario, with the size of its action space."""
    builder, board = scenario.builder, scenario.builder.geometry
    places = int(scenario.layout.tables[CharacterDef]["abilities"].max(initial=0)) if builder.spells else 0
    own_promotions = sum(kind.promotion for kind in builder.own_kinds)
    spell_layers = places + 1 if has_spell_actions(builder) else 0
    actions = action_space_size(board.width * board.height, spell_layers, len(builder.characters), own_promotions)
    if ModRules in scenario.layout.tables:
        actions += int(scenario.layout.tables[ModRules]["action_indices"][0])
    own_planes = {code: name for mechanic in builder.mechanics for code, name in mechanic.plane_names.items()}
    return ObservationSpec(_board_features(scenario, places), (board.height, board.width), actions, places, own_planes)


def _duel_spec(scenario: DuelScenario) -> ObservationSpec:
    """Return the observation spec of a duel, whose actions are its buttons."""
    return ObservationSpec(_duel_features(scenario), (), len(BUTTONS))


_SPECS_BY_MODE: dict[str, Callable[[Any], ObservationSpec]] = {"board": _board_spec, "duel": _duel_spec}

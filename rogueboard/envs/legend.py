"""Which features a scenario's observations have, in what order, and the name of each number."""

from collections.abc import Sequence
from dataclasses import dataclass

from rogueboard.scenarios.arena.scenario import CORNERS, Arena
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.agents import features as f
from rogueboard.systems.agents import ringside
from rogueboard.systems.agents.numbering import count_actions
from rogueboard.systems.agents.omens import COUNTDOWNS
from rogueboard.systems.agents.sorcery import QUESTIONS
from rogueboard.systems.duel.buttons import BUTTONS
from rogueboard.systems.duel.components import SHOTS
from rogueboard.systems.duel.poses import MARKS, STATES
from rogueboard.systems.spells.components import Persona

Parts = dict[int, Sequence[str]]  # For each feature, the names of its numbers


@dataclass(frozen=True)
class Legend:
    parts: Parts
    grid: tuple[int, ...]  # A board's ranks and files
    actions: int
    places: int = 0

    @classmethod
    def of(cls, scenario: Scenario | Arena) -> "Legend":
        if isinstance(scenario, Arena):
            return cls(_fight_parts(scenario), (), len(BUTTONS))
        plan, board = scenario.plan, scenario.plan.geometry
        places = int(scenario.layout.tables[Persona]["abilities"].max()) if plan.characters else 0
        actions = count_actions(board.width * board.height, places, len(plan.characters))
        return cls(_board_parts(scenario, places), (board.height, board.width), actions, places)

    @property
    def names(self) -> list[str]:
        return [_name(feature, part) for feature, parts in self.parts.items() for part in parts]

    @property
    def shape(self) -> tuple[int, ...]:
        return *self.grid, len(self.names)

    @property
    def channels(self) -> list[int]:
        """The rows of Channel."""
        firsts, count = [-1] * len(f.NAMES), 0
        for feature, parts in self.parts.items():
            firsts[feature], count = count, count + len(parts)
        return firsts


def _name(feature: int, part: str) -> str:
    return f"{f.NAMES[feature]}:{part}" if part else f.NAMES[feature]


def _single(*features: int) -> Parts:
    return dict.fromkeys(features, ("",))


def _board_parts(scenario: Scenario, places: int) -> Parts:
    plan, sides = scenario.plan, scenario.plan.sides
    parts: Parts = {f.SIDE: sides, f.KIND: plan.kinds} | _single(f.OWN, f.ROYAL, f.WALLED, f.CASTLING)
    if plan.max_turns:
        parts |= _single(f.TURNS_LEFT)
    if plan.enemies:
        parts |= _single(f.HP, f.CORNER, f.WARNING, f.RED, f.AIM, f.TO_COME, f.NEXT_WAVE)
    if plan.alternates:
        parts |= {f.YOU: sides, f.TO_MOVE: sides} | _single(f.EN_PASSANT, f.CHECK, f.QUIET, f.REPEATS)
    if plan.boss:
        parts |= {f.COUNTDOWN: COUNTDOWNS} | _single(f.CHARGE_LEFT, f.LOST_TURNS, f.FIRST_PHASE)
        parts |= _single(f.SHIELDED, f.CHARGING, f.SLAM, f.INVULNERABLE, f.ASKED)
    if plan.characters:
        parts |= {f.CHARACTER: plan.characters, f.CHARGES: [str(place + 1) for place in range(places)]}
        parts |= _single(f.HELD, f.ENERGY, f.ANGRY, f.DOLL, f.INVULNERABLE, f.ASKED, f.AIM, f.PICKS_LEFT)
        parts |= dict.fromkeys((f.MARKER, f.GAP, f.AURA, f.RETURNING, f.POINTS), sides) | {f.QUESTION: QUESTIONS}
    return parts | _single(f.WOUNDS) if plan.duels else parts


def _fight_parts(arena: Arena) -> Parts:
    plan = arena.plan
    moves = [move or "none" for move in plan.moves]
    sets = {"state": STATES, "mark": MARKS, "button": BUTTONS, "kit": plan.kits, "move": moves}
    fighter = [*ringside.FIGURES_OF_FIGHTER, *(f"{group}:{name}" for group, names in sets.items() for name in names)]
    parts: Parts = {f.YOU: CORNERS, f.CLOCK: ringside.CLOCK_PARTS, f.HEALTH: ringside.HEALTH_PARTS}
    if arena.encounter:
        parts[f.BOSS] = ringside.BOSS_PARTS
    parts[f.FIGHTER] = [f"{row}:{name}" for row in range(plan.fighters) for name in fighter]
    parts[f.SHOT] = [f"{row}:{name}" for row in range(SHOTS) for name in ringside.FIGURES_OF_SHOT]
    return parts

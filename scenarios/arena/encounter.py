"""A player and a boss on their way into the arena, and what comes out again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.loadout import BossMemory, Build, Habits
from rogueboard.systems.board.components import PIECES, WHITE
from rogueboard.systems.duel.builder import index_of_choice
from rogueboard.systems.duel.components import HabitCounts, Team
from rogueboard.systems.souls.components import NONE, BossFightState, Loadout, RememberedHabits
from rogueboard.systems.souls.settings import SoulsSettings


@dataclass(frozen=True)
class Encounter:
    boss: str
    build: Build = field(default_factory=Build)
    boss_memory: BossMemory = field(default_factory=BossMemory)

    @classmethod
    def of(cls, settings: SoulsSettings) -> "Encounter":
        """The scenario's own, against a boss who remembers nothing. Raises SettingError."""
        souls = settings.souls
        named = ("boss", [souls.boss], "arena_boss"), ("met", souls.met, "arena_boss")
        for key, names, group in (
            *named,
            ("weapon", [souls.weapon], "weapon"),
            ("passives", souls.passives, "passive"),
        ):
            for name in names:
                index_of_choice(f"souls.{key}", name, list(getattr(settings, group)), group.removeprefix("arena_"))
        gear = souls.piece, souls.weapon, dict(souls.levels), tuple(souls.passives), souls.phase_shard
        return cls(souls.boss, Build(*gear, met=tuple(souls.met), offences=souls.offences, lore=souls.lore))

    def enter(self, w: World, settings: SoulsSettings) -> None:
        build, known, loadout, memory = self.build, self.boss_memory, Loadout(w), RememberedHabits(w)
        bosses, weapons = list(settings.arena_boss), list(settings.weapon)
        Team(w, WHITE).kit = PIECES.index(build.piece)
        loadout.boss, loadout.weapon = bosses.index(self.boss), weapons.index(build.weapon)
        loadout.passives, loadout.met = _bitmask(build.passives, list(settings.passive)), _bitmask(build.met, bosses)
        loadout.unheard = _bitmask(build.unheard, list(settings.arena_boss[self.boss].riddles))
        loadout.phase_shard, loadout.offences, loadout.lore = build.phase_shard, build.offences, build.lore
        for stat, level in build.levels.items():
            setattr(loadout, f"{stat}_level", min(level, 200))
        for name in "dodge_left", "dodge_right", "attacks", "passive_frames", "items":
            setattr(memory, name, getattr(known.habits, name))
        memory.fights, memory.deaths, memory.class_uses = known.fights, known.deaths, known.class_uses
        memory.favourite_weapon = _index_or_none(known.favourite_weapon, weapons)
        memory.last_weapon, memory.last_piece = (
            _index_or_none(known.last_weapon, weapons),
            _index_or_none(known.last_piece, PIECES),
        )
        memory.last_dodge = {"left": -1, "right": 1}.get(known.last_dodge or "", 0)


@dataclass(frozen=True)
class EncounterResult:
    """`burnt` counts the lore entries that were scorched."""

    habits: Habits
    burnt: int
    shard_used: bool

    @classmethod
    def of(cls, w: World) -> "EncounterResult":
        return cls(read_habits(w, WHITE), BossFightState(w).burnt, BossFightState(w).shard_used)


def read_habits(w: World, side: int) -> Habits:
    return Habits(**{name: getattr(HabitCounts(w, side), name) for name in Habits.__dataclass_fields__})


def _bitmask(chosen: Iterable[str], names: Sequence[str]) -> int:
    return sum(1 << names.index(name) for name in set(chosen) if name in names)


def _index_or_none(name: str | None, names: Sequence[str]) -> int:
    return names.index(name) if name in names else NONE

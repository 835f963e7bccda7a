"""The inputs of a boss fight, and the results that a Souls run keeps from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.loadout import BossMemory, Build, Habits
from rogueboard.systems.board.components import PIECES, WHITE
from rogueboard.systems.duel.builder import index_of_choice
from rogueboard.systems.duel.components import HabitCounts, Team
from rogueboard.systems.duel.roster import read_fighters
from rogueboard.systems.souls.components import NONE, BossFightState, Loadout, RememberedHabits
from rogueboard.systems.souls.settings import SoulsSettings

REMEMBERED_HABITS = "dodge_left", "dodge_right", "attacks", "passive_frames", "items"


@dataclass(frozen=True)
class Encounter:
    """The setup of a boss fight: which boss, the player's build, and what the boss remembers."""

    boss: str
    build: Build = field(default_factory=Build)
    boss_memory: BossMemory = field(default_factory=BossMemory)

    @classmethod
    def of(cls, settings: SoulsSettings) -> "Encounter":
        """Return the encounter that the settings describe, with a boss who remembers nothing. Raises SettingError."""
        souls = settings.souls
        for key, names, group in (
            ("boss", [souls.boss], "arena_boss"),
            ("met", souls.met, "arena_boss"),
            ("weapon", [souls.weapon], "weapon"),
            ("passives", souls.passives, "passive"),
        ):
            for name in names:
                index_of_choice(f"souls.{key}", name, list(getattr(settings, group)), group.removeprefix("arena_"))
        build = Build(
            piece=souls.piece,
            weapon=souls.weapon,
            levels=dict(souls.levels),
            passives=tuple(souls.passives),
            phase_shard=souls.phase_shard,
            met=tuple(souls.met),
            offences=souls.offences,
            lore=souls.lore,
        )
        return cls(souls.boss, build)

    def enter(self, w: World, settings: SoulsSettings) -> None:
        """Write the encounter into the world's components, before the fight starts."""
        build, known, loadout, memory = self.build, self.boss_memory, Loadout(w), RememberedHabits(w)
        bosses, weapons = list(settings.arena_boss), list(settings.weapon)
        Team(w, WHITE).kit = read_fighters(settings).index(build.piece)
        loadout.boss, loadout.weapon = bosses.index(self.boss), weapons.index(build.weapon)
        loadout.passives, loadout.met = _bitmask(build.passives, list(settings.passive)), _bitmask(build.met, bosses)
        loadout.unheard = _bitmask(build.unheard, list(settings.arena_boss[self.boss].riddles))
        loadout.phase_shard, loadout.offences, loadout.lore = build.phase_shard, build.offences, build.lore
        for stat, level in build.levels.items():
            setattr(loadout, f"{stat}_level", min(level, 200))
        for name in REMEMBERED_HABITS:
            setattr(memory, name, getattr(known.habits, name))
        memory.fights, memory.deaths, memory.class_uses = known.fights, known.deaths, known.class_uses
        memory.offences = known.offences
        memory.favourite_weapon = _index_or_none(known.favourite_weapon, weapons)
        memory.last_weapon = _index_or_none(known.last_weapon, weapons)
        memory.last_piece = _index_or_none(known.last_piece, PIECES)
        memory.last_dodge = {"left": -1, "right": 1}.get(known.last_dodge or "", 0)


@dataclass(frozen=True)
class EncounterResult:
    """What a run keeps from a boss fight. `burnt` counts the lore entries that were scorched."""

    habits: Habits
    burnt: int
    shard_used: bool

    @classmethod
    def of(cls, w: World) -> "EncounterResult":
        """Read the result from the world of a fight."""
        return cls(read_habits(w, WHITE), BossFightState(w).burnt, BossFightState(w).shard_used)


def read_habits(w: World, side: int) -> Habits:
    """Return the counts of what a side has done in the world's fight."""
    return Habits(**{name: getattr(HabitCounts(w, side), name) for name in Habits.__dataclass_fields__})


def _bitmask(chosen: Iterable[str], names: Sequence[str]) -> int:
    """Return a mask with a bit set for the index in `names` of each chosen name."""
    return sum(1 << names.index(name) for name in set(chosen) if name in names)


def _index_or_none(name: str | None, names: Sequence[str]) -> int:
    """Return the name's index, or the constant `NONE` if it is not listed."""
    return names.index(name) if name in names else NONE

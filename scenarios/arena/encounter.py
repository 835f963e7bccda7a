"""A player and a boss on their way into the arena, and what comes out again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.build import Build, Habits, Recollection
from rogueboard.systems.board.components import PIECES, WHITE
from rogueboard.systems.duel.components import Corner, Habit
from rogueboard.systems.duel.plan import choose
from rogueboard.systems.souls.components import NONE, Loadout, Memory, Struggle
from rogueboard.systems.souls.settings import SoulsSettings


@dataclass(frozen=True)
class Encounter:
    boss: str
    build: Build = field(default_factory=Build)
    recollection: Recollection = field(default_factory=Recollection)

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
                choose(f"souls.{key}", name, list(getattr(settings, group)), group.removeprefix("arena_"))
        gear = souls.piece, souls.weapon, dict(souls.levels), tuple(souls.passives), souls.phase_shard
        return cls(souls.boss, Build(*gear, met=tuple(souls.met), offences=souls.offences, lore=souls.lore))

    def enter(self, w: World, settings: SoulsSettings) -> None:
        build, known, loadout, memory = self.build, self.recollection, Loadout(w), Memory(w)
        bosses, weapons = list(settings.arena_boss), list(settings.weapon)
        Corner(w, WHITE).kit = PIECES.index(build.piece)
        loadout.boss, loadout.weapon = bosses.index(self.boss), weapons.index(build.weapon)
        loadout.passives, loadout.met = _bits(build.passives, list(settings.passive)), _bits(build.met, bosses)
        loadout.unheard = _bits(build.unheard, list(settings.arena_boss[self.boss].riddles))
        loadout.phase_shard, loadout.offences, loadout.lore = build.phase_shard, build.offences, build.lore
        for stat, level in build.levels.items():
            setattr(loadout, f"{stat}_level", min(level, 200))
        for name in "dodge_left", "dodge_right", "attacks", "passive_frames", "items":
            setattr(memory, name, getattr(known.habits, name))
        memory.fights, memory.deaths, memory.class_uses = known.fights, known.deaths, known.class_uses
        memory.favourite_weapon = _row(known.favourite_weapon, weapons)
        memory.last_weapon, memory.last_piece = _row(known.last_weapon, weapons), _row(known.last_piece, PIECES)
        memory.last_dodge = {"left": -1, "right": 1}.get(known.last_dodge or "", 0)


@dataclass(frozen=True)
class Aftermath:
    """`burnt` counts the lore entries that were scorched."""

    habits: Habits
    burnt: int
    shard_used: bool

    @classmethod
    def of(cls, w: World) -> "Aftermath":
        return cls(read_habits(w, WHITE), Struggle(w).burnt, Struggle(w).shard_used)


def read_habits(w: World, side: int) -> Habits:
    return Habits(**{name: getattr(Habit(w, side), name) for name in Habits.__dataclass_fields__})


def _bits(chosen: Iterable[str], names: Sequence[str]) -> int:
    return sum(1 << names.index(name) for name in set(chosen) if name in names)


def _row(name: str | None, names: Sequence[str]) -> int:
    return names.index(name) if name in names else NONE

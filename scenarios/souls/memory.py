"""`Memory`, which is what the bosses know of a player across runs, and the updates that add to it."""

import difflib
import operator
import re
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from rogueboard.scenarios.arena.loadout import NO_HABITS, BossMemory, Build, Habits
from rogueboard.scenarios.souls.story import STORY
from rogueboard.systems.board.settings import LowercaseStr
from rogueboard.systems.spells.settings import join_with_or

MAX_COUNT = 1_000_000_000  # The rules keep a count in 32 bits.
TOTAL_KEY = "all"  # Where a bare number goes, if one is written in place of a table of counts
FLASK = "flask"
_MAX_WARNINGS = 5
_SIMILARITY_CUTOFF = 0.75  # How alike two names must be for one to be taken for a misspelling
_DODGES = ["left", "right"]

Count = Annotated[int, Field(ge=0), AfterValidator(lambda count: min(count, MAX_COUNT))]
Counts = Annotated[dict[str, Count], BeforeValidator(lambda found: {TOTAL_KEY: found} if type(found) is int else found)]


class LastBuild(BaseModel, defer_build=True):
    """The class, the weapon and the favourite dodge of the last finished run."""

    model_config = ConfigDict(extra="allow", serialize_by_alias=True)

    piece: LowercaseStr | None = Field(None, alias="class")
    weapon: LowercaseStr | None = None
    dodge: LowercaseStr | None = None


class Memory(BaseModel, defer_build=True):
    """The content of entity.json. Players may edit that file, so unknown keys and names are tolerated."""

    model_config = ConfigDict(extra="allow")  # Another version's keys are kept.

    dodge_left_count: Count = 0
    most_used_weapon: LowercaseStr | None = None
    class_usage: dict[str, Count] = {}
    items_used: Counts = {}
    total_deaths_to_boss: Counts = {}

    dodge_right_count: Count = 0
    attacks: Count = 0
    passive_frames: Count = 0
    heals_used: Count = 0
    boss_fights: Count = 0
    weapon_usage: dict[str, Count] = {}
    last_build: LastBuild | None = None
    dialogue_skipped: Count = 0
    npcs_killed: Count = 0
    betrayed_ash_sister: bool = False
    betrayals: Count = 0
    lore: list[str] = []
    unlocks: list[str] = []

    @property
    def habits(self) -> Habits:
        """The totals of the player's habits, each capped at `MAX_COUNT`."""
        found = self.dodge_left_count, self.dodge_right_count, self.attacks, self.passive_frames
        return Habits(*(min(MAX_COUNT, count) for count in (*found, sum(self.items_used.values()), self.heals_used)))

    @property
    def times_betrayed(self) -> int:
        """How often the player has betrayed the Ash Sister. A file may say only that they have."""
        return max(self.betrayals, int(self.betrayed_ash_sister))

    def deaths_to(self, boss: str) -> int:
        """Return how often the player has died to that boss, including any count that names no boss."""
        return min(MAX_COUNT, _count(self.total_deaths_to_boss, boss) + self.total_deaths_to_boss.get(TOTAL_KEY, 0))

    def uses_of(self, piece: str) -> int:
        """Return the number of fights that the player has fought as that class."""
        return min(MAX_COUNT, _count(self.class_usage, piece))

    def boss_memory(self, boss: str, piece: str) -> BossMemory:
        """Return what that boss knows of a player of class `piece`. Unknown classes and weapons are left out."""
        last = self.last_build or LastBuild.model_validate({})
        return BossMemory(
            habits=self.habits,
            fights=self.boss_fights,
            deaths=self.deaths_to(boss),
            class_uses=self.uses_of(piece),
            favourite_weapon=self.most_used_weapon if self.most_used_weapon in STORY.weapon else None,
            last_piece=last.piece if last.piece in STORY.piece else None,
            last_weapon=last.weapon if last.weapon in STORY.weapon else None,
            last_dodge=last.dodge if last.dodge in _DODGES else None,
            offences=min(MAX_COUNT, self.dialogue_skipped + self.npcs_killed + self.times_betrayed),
        )

    def warnings(self) -> list[str]:
        """Return a warning for each name or key that the bosses ignore and that may be a mistake."""
        last, found = self.last_build or LastBuild.model_validate({}), []
        weapons, pieces = list(STORY.weapon), list(STORY.piece)
        for key, name, known in (
            ("most_used_weapon", self.most_used_weapon, weapons),
            ("last_build.weapon", last.weapon, weapons),
            ("last_build.class", last.piece, pieces),
            ("last_build.dodge", last.dodge, _DODGES),
            *(("class_usage", " ".join(sorted(_words(name))), pieces) for name in self.class_usage),
        ):
            if name and name not in known:
                found.append(f"{key}: the bosses ignore {name[:40]!r}, which is not {join_with_or(known)}")
        for name in self.total_deaths_to_boss:
            if boss := _misspelt_boss(name):
                found.append(f"total_deaths_to_boss: {name[:40]!r} is no built-in boss, though it is close to {boss}")
        for prefix, table in ("", self), ("last_build.", last):
            keys = [field.alias or key for key, field in type(table).model_fields.items()]
            for name in table.model_extra or ():
                for key in difflib.get_close_matches(name[:100].lower(), keys, 1, _SIMILARITY_CUTOFF):
                    found.append(f"the bosses ignore the key {prefix + name[:40]!r}, which is close to {prefix}{key}")
        return found[:_MAX_WARNINGS]


# A change, rather than a new total, so that it can be made to whatever the file holds by then.
MemoryUpdate = Callable[[Memory], None]


@dataclass(frozen=True)
class HabitsUpdate:
    """Adds a fight's `habits` to a memory, less those that it has been `told` already."""

    habits: Habits
    told: Habits = NO_HABITS

    def __call__(self, memory: Memory) -> None:
        """Add to the bosses' memory the habits that it has not yet been told of."""
        new = Habits(*map(operator.sub, astuple(self.habits), astuple(self.told)))
        memory.dodge_left_count += new.dodge_left
        memory.dodge_right_count += new.dodge_right
        memory.attacks += new.attacks
        memory.passive_frames += new.passive_frames
        memory.heals_used += new.heals
        _add(memory.items_used, FLASK, new.items)


@dataclass(frozen=True)
class FightUpdate:
    """Adds one fight's habits, build and result to a memory. `boss` is None for a plain duel."""

    build: Build
    habits: Habits
    boss: str | None = None
    died: bool = False
    told: Habits = NO_HABITS

    def __call__(self, memory: Memory) -> None:
        """Add a finished fight to the bosses' memory: the habits, the build and the result."""
        HabitsUpdate(self.habits, self.told)(memory)
        _add(memory.class_usage, self.build.piece, 1)
        if self.boss:
            memory.boss_fights += 1
            _add(memory.total_deaths_to_boss, self.boss, int(self.died))
            usage = memory.weapon_usage
            _add(usage, self.build.weapon, 1)
            memory.most_used_weapon = max(usage, key=usage.__getitem__)


def increment_field(name: str) -> MemoryUpdate:
    """Return an update that adds 1 to a field of the memory."""
    return lambda memory: setattr(memory, name, getattr(memory, name) + 1)


def set_field(name: str, value: Any) -> MemoryUpdate:
    """Return an update that sets a field of the memory."""
    return lambda memory: setattr(memory, name, value)


def append_to_field(name: str, entry: str) -> MemoryUpdate:
    """Return an update that appends an entry to a list in the memory, unless it is there already."""
    return lambda memory: setattr(memory, name, list(dict.fromkeys([*getattr(memory, name), entry])))


def record_betrayal(memory: Memory) -> None:
    """Count a betrayal of the Ash Sister."""
    memory.betrayals, memory.betrayed_ash_sister = memory.times_betrayed + 1, True


def forget(memory: Memory) -> None:
    """Erase everything from the memory but the lore and the unlocks, which the player has earned."""
    blank = Memory()
    for name in Memory.model_fields.keys() - {"lore", "unlocks"}:
        setattr(memory, name, getattr(blank, name))


def favoured_side(left: int, right: int) -> str | None:
    """Return "left" or "right", whichever has more dodges, or None if they are equal."""
    if left == right:
        return None
    return "left" if left > right else "right"


def _add(table: dict[str, int], key: str, count: int) -> None:
    """Add to a key's count, without creating a key for 0."""
    if count:
        table[key] = table.get(key, 0) + count


def _count(table: dict[str, int], key: str) -> int:
    """Return the total under every spelling of the key, such as "The Ash-Soaked Knight" for ash-knight."""
    needed = _words(key)
    allowed = needed | _words(STORY.boss[key].title) if key in STORY.boss else needed
    return sum(count for name, count in table.items() if needed <= _words(name) <= allowed)


def _misspelt_boss(name: str) -> str | None:
    """Return the boss that the name comes close to without counting for it. Any other may be a scenario's own."""
    if any(_count({name: 1}, boss) for boss in STORY.boss):
        return None
    spellings = {text: boss for boss, story in STORY.boss.items() for text in (boss, story.title.lower())}
    close = difflib.get_close_matches(name[:100].lower(), spellings, 1, _SIMILARITY_CUTOFF)
    return spellings[close[0]] if close else None


@lru_cache
def _words(name: str) -> frozenset[str]:
    """Return the words of a name, in lower case."""
    return frozenset(re.findall(r"[^\W_]+", name.lower()))

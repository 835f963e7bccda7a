"""`RunState`: everything that a Souls run has changed so far."""

from dataclasses import dataclass, field

from rogueboard.scenarios.arena.loadout import NO_HABITS, Build, Habits
from rogueboard.scenarios.config.run_settings import STATS, AshlightTable
from rogueboard.scenarios.souls.memory import (
    Count,
    HabitsUpdate,
    LastBuild,
    Memory,
    MemoryUpdate,
    append_to_field,
    favoured_side,
    set_field,
)
from rogueboard.scenarios.souls.story import STORY, Floor, Passage
from rogueboard.scenarios.souls.view import CharacterSheet, Item
from rogueboard.scenarios.view import Outcome

FRAGMENT, PHASE_SHARD, REMORSE, ASH_RING = "memory-fragment", "phase-shard", "shard-of-remorse", "ash-ring"


@dataclass
class RunState:
    """The state of a run between fights, as its save holds it.

    `place` names the present menu, `subject` is the character, entry, boss or ending that it is about, and `news` says
    what has just happened. `unwritten` has the updates that the memory file has yet to get.
    """

    prices: AshlightTable
    level_bonus: int
    memory: Memory
    place: str = "class"
    subject: str = ""
    line: Count = 0
    news: list[str] = field(default_factory=list)
    floor: Count = 1
    piece: str | None = None
    weapon: str | None = None
    weapons: list[str] = field(default_factory=list)
    levels: dict[str, Count] = field(default_factory=lambda: dict.fromkeys(STATS, 0))
    ashlight: Count = 0
    passives: list[str] = field(default_factory=list)
    keepsakes: list[str] = field(default_factory=list)
    lore: list[str] = field(default_factory=list)
    burnt: list[str] = field(default_factory=list)
    met: list[str] = field(default_factory=list)
    beaten: list[str] = field(default_factory=list)
    killed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    betrayed: bool = False
    haunted: bool = False
    remorseful: bool = False
    shard_raised: bool = False  # Whether the player has chosen to spend the Phase Shard on the next copy
    retreats: Count = 0
    told: Habits = NO_HABITS  # The present fight's habits that are in the memory already
    dodges: tuple[Count, Count] = (0, 0)
    outcome: Outcome | None = None

    def __post_init__(self) -> None:
        """Set up the attributes that are not saved: the unwritten memory updates, and the checkpoint rule."""
        self.unwritten: list[MemoryUpdate] = []
        self.checkpoints = False  # Whether a campaign will undo a death. That is its rule, so no save of a run has it.

    @classmethod
    def begin(cls, prices: AshlightTable, level_bonus: int, memory: Memory) -> "RunState":
        """Return the state at the gate, with a copy of the memory and the lore that earlier runs have earned."""
        state = cls(prices, level_bonus, memory.model_copy(deep=True), ashlight=prices.start)
        has_ring = ASH_RING in memory.unlocks
        state.keepsakes = [ASH_RING] if has_ring else []
        state.lore = [key for key in STORY.lore if has_ring or key in memory.lore]
        return state

    @property
    def current_floor(self) -> Floor:
        """The floor that the player is on."""
        return STORY.floor[self.floor - 1]

    @property
    def stakes(self) -> str:
        """What a death does, as the end of a sentence that begins with "Death"."""
        return "returns you to the camp" if self.checkpoints else "ends the run"

    @property
    def readable_lore(self) -> list[str]:
        """The journal entries that are not burnt."""
        return [key for key in self.lore if key not in self.burnt]

    @property
    def level_cost(self) -> int:
        """The Ashlight that the next level costs."""
        return self.prices.level + self.prices.level_step * sum(self.levels.values())

    def is_room_haunted(self, npc: str) -> bool:
        """Return whether the hidden boss waits in that character's room."""
        return self.haunted and STORY.npc[npc].haunted_room

    def go(self, place: str, subject: str = "", *news: str) -> None:
        """Open another menu, with any sentences of news."""
        self.place, self.subject, self.line, self.news = place, subject, 0, list(news)

    def update_memory(self, update: MemoryUpdate) -> None:
        """Apply an update to the run's copy of the memory, and queue it for the memory file."""
        update(self.memory)
        self.unwritten.append(update)

    def watch(self, habits: Habits) -> None:
        """Add the habits of an unfinished fight to the memory, since a suspended fight may never be resumed."""
        self.update_memory(HabitsUpdate(habits, self.told))
        self.told = habits

    def add_lore(self, entry: str) -> None:
        """Add an entry to the journal and to the memory, unless the player has it already."""
        if entry not in self.lore:
            self.lore.append(entry)
            self.update_memory(append_to_field("lore", entry))

    def end(self, outcome: Outcome) -> None:
        """End the run, and record its build in the memory."""
        self.outcome = outcome
        build = {"class": self.piece, "weapon": self.weapon, "dodge": favoured_side(*self.dodges)}
        self.update_memory(set_field("last_build", LastBuild.model_validate(build)))

    def build(self) -> Build:
        """Return the build with which the player would enter a fight now."""
        assert self.piece and self.weapon
        heard = {riddle for key in self.readable_lore for riddle in STORY.lore[key].answers}
        return Build(
            piece=self.piece,
            weapon=self.weapon,
            levels={stat: level for stat, level in self.levels.items() if level},
            passives=tuple(self.passives),
            phase_shard=self.shard_raised and PHASE_SHARD in self.keepsakes,
            met=tuple(floor.boss for floor in STORY.floor if floor.optional and floor.boss in self.met),
            offences=len(self.skipped) + len(self.killed),
            unheard=tuple(sorted({riddle for entry in STORY.lore.values() for riddle in entry.answers} - heard)),
            lore=len(self.readable_lore),
        )

    def sheet(self) -> CharacterSheet:
        """Return the character sheet that every page shows."""
        return CharacterSheet(
            piece=self.piece,
            weapon=_item(self.weapon, STORY.weapon) if self.weapon else None,
            levels=dict(self.levels),
            ashlight=self.ashlight,
            passives=tuple(_item(key, STORY.passive) for key in self.passives),
            keepsakes=tuple(_item(key, STORY.keepsake) for key in self.keepsakes),
            floor=self.floor,
        )


def _item(key: str, kind: dict[str, Passage]) -> Item:
    """Return the character sheet's item for `key`, with its title and text from `kind`."""
    return Item(key, kind[key].title, kind[key].text)

"""The text of a Souls run and the bosses' rewards, read from data/souls_story.toml."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, Field

LOREKEEPER, SISTER = "lorekeeper", "ash-sister"  # The characters' keys, by which a renderer picks their pictures


class Passage(BaseModel, defer_build=True):
    """A title and its text."""

    title: str
    text: str

    @property
    def name(self) -> str:
        """The title as it is written in the middle of a sentence."""
        return self.title.replace("The ", "the ", 1)


class Floor(Passage):
    """A floor's camp, and the boss who guards its stair."""

    boss: str
    optional: bool = False


class Boss(Passage):
    """A boss, with the text for beating it and the rewards."""

    ashlight: bool = True  # Whether it pays the floor's Ashlight
    stash: bool = False  # Whether it pays the stash too
    weapon: str = ""  # A weapon that it drops, together with the run's passive
    keepsake: str = ""
    unlocks: str = ""  # What the memory keeps for later runs
    haunts: bool = False  # Whether it haunts the camp. Beating it restores burnt lore and leads back there.


class Npc(Passage):
    """A character at the camps, with the text for killing or betraying them."""

    kill: str
    betray: str = ""  # Only a character with this text can be betrayed.
    remorse: str  # The journal entry that the Shard of Remorse shows of them
    reads_fragment: bool = False  # Whether they take the Memory Fragment
    haunted_room: bool = False  # Whether the hidden boss waits in their room after a betrayal


class Ending(Passage):
    """An ending, with the choice that leads to it and the condition that the player is shown."""

    choice: str
    needs: str = ""
    after_boss: str = ""  # A boss who must have been beaten


class Lore(BaseModel, defer_build=True):
    """An entry of the journal, and who tells it on which floor."""

    title: str
    npc: str
    lines: list[str]
    floor: int | None = None
    answers: list[str] = []


class Story(BaseModel, defer_build=True):
    """The whole of souls_story.toml."""

    scene: dict[str, str]
    piece: dict[str, str] = Field(alias="class")
    weapon: dict[str, Passage]
    passive: dict[str, Passage]
    keepsake: dict[str, Passage]
    floor: list[Floor]
    boss: dict[str, Boss]
    npc: dict[str, Npc]
    lore: dict[str, Lore]
    ending: dict[str, Ending]

    def talk(self, npc: str, floor: int) -> str | None:
        """Return the entry that the character tells on that floor, or None if they are not there."""
        return next((key for key, entry in self.lore.items() if (entry.npc, entry.floor) == (npc, floor)), None)


_FILE = Path(__file__).parents[1] / "data" / "souls_story.toml"
STORY = Story.model_validate(tomllib.loads(_FILE.read_text("utf-8")))

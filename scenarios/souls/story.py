"""The run's words, as data/souls_story.toml has them."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, Field

LOREKEEPER = "lorekeeper"
SISTER = "ash-sister"  # The person at the camp, and the boss that she becomes


class Passage(BaseModel):
    title: str
    text: str

    @property
    def name(self) -> str:
        """The title, in the middle of a sentence."""
        return self.title.replace("The ", "the ", 1)


class Floor(Passage):
    boss: str
    optional: bool = False


class Npc(Passage):
    kill: str
    betray: str = ""


class Ending(Passage):
    choice: str
    needs: str = ""


class Lore(BaseModel):
    title: str
    npc: str
    lines: list[str]
    floor: int | None = None
    answers: list[str] = []


class Story(BaseModel):
    scene: dict[str, str]
    piece: dict[str, str] = Field(alias="class")
    weapon: dict[str, Passage]
    passive: dict[str, Passage]
    keepsake: dict[str, Passage]
    floor: list[Floor]
    boss: dict[str, Passage]
    npc: dict[str, Npc]
    lore: dict[str, Lore]
    ending: dict[str, Ending]

    def talk(self, npc: str, floor: int) -> str | None:
        """The entry that this person tells at this camp. Without one, they are not there."""
        return next((key for key, entry in self.lore.items() if (entry.npc, entry.floor) == (npc, floor)), None)


_FILE = Path(__file__).parents[1] / "data" / "souls_story.toml"
STORY = Story.model_validate(tomllib.loads(_FILE.read_text("utf-8")))

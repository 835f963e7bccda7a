"""The keys of a [relic.NAME] table, which gives a name, a picture and a sentence to some abilities and rules."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from rogueboard.systems.board.settings import (
    ABILITY_KEYS,
    AbilityKeys,
    LowercaseStr,
    PrintableStr,
    SettingsTable,
    as_list,
    look_among,
)
from rogueboard.systems.enemies.behaviours.knockback import RulesTable
from rogueboard.systems.looks import RELIC_LOOKS

Pieces = Annotated[list[LowercaseStr], BeforeValidator(as_list), Field(max_length=8)]


class RelicTable(SettingsTable):
    """A [relic.NAME] table. The keys from `weight` on matter only in a roguelike run."""

    title: PrintableStr | None = Field(None, min_length=1, max_length=40, description="its name, up to 40 characters")
    description: PrintableStr = Field("", max_length=200, description="what it does, in up to 200 characters")
    look: Annotated[str, look_among(RELIC_LOOKS)] = Field(
        "gem", description="its picture: gem, the key of a built-in relic, or a PNG or SVG file"
    )
    family: PrintableStr = Field("", max_length=24, description="a word for the relics that it works well with")
    abilities: AbilityKeys = Field([], description=ABILITY_KEYS)
    rules: RulesTable | None = Field(None, description="keys of [rules], which are added to the level's own")
    bosses: bool = Field(True, description="true if it works against a boss too, or false")
    weight: int = Field(10, ge=0, le=1000, description="how often a run offers it, from 0 for never to 1,000")
    needs: Pieces = Field([], description="a list of pieces; a run offers it only to an army that has one of them")
    revives: int = Field(0, ge=0, le=16, description="how many of a battle's lost pieces return after it, up to 16")
    recruits: Pieces = Field([], description="a list of pieces that join the army after each battle")

    def name(self, key: str) -> str:
        """Return what players call it: its title, or else one made from its key."""
        return self.title or key.replace("-", " ").title()

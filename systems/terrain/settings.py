"""The scenario keys of terrain."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rogueboard.systems.board.components import PIECE_LETTERS
from rogueboard.systems.board.settings import (
    ABILITY_KEYS,
    COLOUR_FORMS,
    AbilityKeys,
    BoardSettings,
    Colour,
    LowercaseStr,
    NfcStr,
    PrintableStr,
    SettingsTable,
    TerrainLook,
    describe_looks,
)
from rogueboard.systems.looks import TERRAIN_LOOKS

MAX_TERRAINS = 32
RULE_KEYS = ("deadly", "blocks", "slippery", "abilities")  # The keys that say what a terrain does


def _check_symbol(symbol: str) -> str:
    """Return the symbol if a layout can use it. Raises ValueError."""
    if len(symbol) != 1 or not "!" <= symbol <= "~":
        raise ValueError(f"{symbol[:20]!r} is not one ASCII letter, digit or sign")
    if symbol in ".#" or symbol.upper() in PIECE_LETTERS:
        meaning = {".": "an empty tile", "#": "a wall"}.get(symbol, "a piece")
        raise ValueError(f"{symbol!r} already stands for {meaning} in a layout")
    return symbol


class TerrainTable(SettingsTable):
    """A [terrain.NAME] table: one kind of terrain."""

    symbol: Annotated[str, AfterValidator(_check_symbol)] | None = Field(
        None, description='the character that draws it in board.layout, like "~"'
    )
    zone: LowercaseStr | Annotated[list[LowercaseStr], Field(max_length=1000)] | None = Field(
        None, description='where else it lies: a tile, a rectangle like "c4:f5", or a list of up to 1,000'
    )
    deadly: bool = Field(False, description="true if it kills any unit that stops on it, or false")
    blocks: bool = Field(False, description="true if nothing can stand on it or slide across it, or false")
    slippery: bool = Field(False, description="true if a unit that moves onto it slides on, or false")
    abilities: AbilityKeys | None = Field(None, description=ABILITY_KEYS)
    name: PrintableStr | None = Field(
        None, min_length=1, max_length=40, description="what players call it, up to 40 characters"
    )
    description: PrintableStr | None = Field(
        None, max_length=200, description="a line for its card, up to 200 characters"
    )
    look: TerrainLook | None = Field(None, description=describe_looks(TERRAIN_LOOKS))
    colour: Colour | None = Field(None, description=COLOUR_FORMS)

    @property
    def acts(self) -> bool:
        """Whether it does anything to a unit that enters it."""
        return not self.blocks and any(getattr(self, key) for key in RULE_KEYS)


class TerrainSettings(BoardSettings):
    """The top-level key of terrain."""

    terrain: dict[NfcStr, TerrainTable] = Field(
        {}, max_length=MAX_TERRAINS, description=f"up to {MAX_TERRAINS} [terrain.NAME] tables"
    )

    def terrain_symbols(self) -> str:
        """Return the characters that stand for terrain in the layout."""
        return "".join(table.symbol or "" for table in self.terrain.values())

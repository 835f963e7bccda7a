"""The scenario keys of a board on which captures are fought for."""

from pydantic import Field

from rogueboard.systems.board.settings import Word
from rogueboard.systems.souls.settings import SoulsSettings


class ChampionSettings(SoulsSettings):
    champions: dict[str, Word] = Field({}, description='a [champions] table, like e8 = "watcher"')

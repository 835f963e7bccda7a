"""The scenario keys of a board on which captures are fought for."""

from pydantic import Field

from rogueboard.systems.board.settings import LowercaseStr
from rogueboard.systems.souls.settings import SoulsSettings


class ChampionSettings(SoulsSettings):
    champions: dict[str, LowercaseStr] = Field({}, description='a [champions] table, like e8 = "watcher"')

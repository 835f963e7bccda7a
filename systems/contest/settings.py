"""The scenario keys of a board whose pieces have champions."""

from pydantic import Field

from rogueboard.systems.board.settings import LowercaseStr
from rogueboard.systems.souls.settings import SoulsSettings


class ChampionSettings(SoulsSettings):
    """A scenario's settings, with the [champions] table."""

    champions: dict[str, LowercaseStr] = Field({}, description='a [champions] table, like e8 = "watcher"')

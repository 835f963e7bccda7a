"""The scenario keys of the bots."""

from pydantic import Field

from rogueboard.systems.board.settings import BoardSettings, SettingsTable, default_table

MAX_NODES = 1_000_000
LOW_NODES = 200

_BUDGET = f"the positions that it looks at for a move, from 1 to {MAX_NODES:,}"


class BotsTable(SettingsTable):
    low: int = Field(LOW_NODES, ge=1, le=MAX_NODES, description=_BUDGET)
    medium: int = Field(2000, ge=1, le=MAX_NODES, description=_BUDGET)
    strong: int = Field(30_000, ge=1, le=MAX_NODES, description=_BUDGET)
    overlook: int = Field(
        50,
        ge=0,
        le=300,
        description="how often a rated bot overlooks marked tiles, as a percentage of how often people of its rating"
        " overlook an unmarked threat, from 0 to 300",
    )


class BotSettings(BoardSettings):
    bots: BotsTable = Field(default_factory=default_table(BotsTable), description="a [bots] table")

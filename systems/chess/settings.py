"""The scenario keys of chess."""

from typing import Annotated, Literal

from pydantic import Field

from rogueboard.systems.board.settings import BoardSettings, CaseInsensitive, SettingsTable, default_table

STANDARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


class ChessTable(SettingsTable):
    """The [chess] table."""

    draws: Annotated[Literal["automatic", "unclaimed"], CaseInsensitive] = Field(
        "automatic", description="automatic, or unclaimed to play on past every draw but stalemate"
    )
    null_moves: bool = Field(False, description="true to let a side that is not in check pass, or false")


class ChessSettings(BoardSettings):
    """The top-level keys that chess adds."""

    chess: ChessTable = Field(default_factory=default_table(ChessTable), description="a [chess] table")

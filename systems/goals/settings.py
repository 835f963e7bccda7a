"""The scenario keys of goals."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, Field

from rogueboard.systems.board.settings import BoardSettings, CaseInsensitive, LowercaseStr, NfcStr, SettingsTable

MAX_TURNS = 1_000_000

Tiles = LowercaseStr | Annotated[list[LowercaseStr], Field(max_length=100)]
# "none" takes away a goal that a file inherits, since TOML has no null.
if TYPE_CHECKING:
    Turns = int | None
else:
    Turns = Annotated[
        Annotated[int, Field(ge=1, le=MAX_TURNS)] | Annotated[Literal["none"], CaseInsensitive] | None,
        AfterValidator(lambda turns: None if turns == "none" else turns),
    ]


class GoalTable(SettingsTable):
    """The [goal] table. Meeting `slay`, `survive`, `reach` or `bare` wins. Breaking `protect` or `within` loses."""

    slay: bool | NfcStr = Field(
        True, description="true if slaying every enemy wins, false if not, or the name of the one type to slay"
    )
    survive: Turns = Field(None, description='the turns to last, from 1 to 1,000,000, or "none"')
    reach: Tiles | None = Field(None, description='a tile like "f6", a rectangle like "a8:h8", or a list of up to 100')
    piece: LowercaseStr | None = Field(
        None, description='who must reach it: a kind of piece, the tile that it starts on, or "any"; king by default'
    )
    protect: Tiles | None = Field(None, description='the tiles where the pieces to protect start, like ["c1"]')
    within: Turns = Field(None, description='the turns allowed, from 1 to 1,000,000, or "none"')
    bare: bool | None = Field(None, description="true if taking all of Black's pieces but the king wins, or false")


class GoalSettings(BoardSettings):
    """The top-level key that goals add."""

    goal: GoalTable | None = Field(None, description="a [goal] table")

    def needs_enemies(self) -> bool:
        """Return whether slaying wins. If it does not, the terrain alone may stand in the way."""
        return self.goal is None or self.goal.slay is not False


def listed(tiles: str | list[str] | None) -> list[str]:
    """Return the entries of a key that may hold one text or a list."""
    return [tiles] if isinstance(tiles, str) else tiles or []

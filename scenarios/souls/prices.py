"""The [ashlight] table: what a run pays and charges."""

from typing import Any

from pydantic import Field

from rogueboard.systems.board.settings import Table


def _amount(usual: int, meaning: str) -> Any:
    return Field(usual, ge=0, le=1_000_000, description=f"{meaning}, from 0 to 1,000,000")


class Prices(Table):
    start: int = _amount(100, "the Ashlight that a run starts with")
    level: int = _amount(100, "the cost of the first level")
    level_step: int = _amount(10, "how much more each further level costs")
    victory: int = _amount(120, "the Ashlight for beating a boss, times its floor")
    stash: int = _amount(240, "the Ashlight that the Ash-Soaked Knight guards")
    betrayal: int = _amount(200, "the Ashlight for betraying the Ash Sister")
    murder: int = _amount(100, "the Ashlight for killing someone at a camp")

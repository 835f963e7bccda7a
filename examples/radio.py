"""A renderer. It tells the game in words, for playing blindfold.

rogueboard play chess --mod examples/radio.py --renderer radio/commentary
"""

from collections.abc import Sequence

import rogueboard as rb
from rogueboard.mod import Mod

radio = Mod("radio")


@radio.renderer
class Commentary:
    """Prints each event, or the whole position when there are none."""

    def show(self, scene: rb.Scene, events: Sequence[rb.Event]) -> None:
        for event in events:
            print(f"{event}.")
        if not events:
            print(", ".join(f"{unit.side} {unit.kind} {unit.tile}" for unit in scene.units.values()))

"""Finds what a boss says as its fight begins, so that a renderer can show that before the first blow."""

from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.view import Happening


def greeting_of(duel: Duel) -> list[Happening]:
    """Return the events in which the boss speaks on the first frame, or none if that has been played."""
    if duel.pressed or duel.outcome or not duel.ring.boss:
        return []
    return [happening for happening in duel.copy().tick() if happening.words]

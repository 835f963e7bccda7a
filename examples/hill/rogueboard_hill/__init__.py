"""A package with scenario keys, a compiled system, advice for the bots, and a scenario.

A king that holds the middle of the board wins.

    pip install ./examples/hill
    rogueboard play hill/race
    rogueboard simulate bosses/jester --mod hill --set mods.hill.turns=3
"""

from rogueboard.mod import (
    NOBODY,
    Keys,
    Mod,
    Royal,
    State,
    World,
    Zone,
    announce,
    each,
    finish,
    inside,
    key,
    king_of,
    side_of,
    side_to_move,
    tile_of,
)

hill = Mod("hill", goal="Or hold the hill with your king.", scenarios="scenarios")

HOLDS = hill.event("holds", "{side}'s king holds the hill on {tile}")
CONQUEST = hill.event("conquest", "{side}'s king has conquered the hill")


class Rules(Keys, mod=hill):
    """The keys of the [mods.hill] table."""

    zone: Zone = key("d4:e5", "the hill", colour="green")
    turns: int = key(2, "the turns in a row that a king must end on the hill", 1, 99)


class Held(State, mod=hill, per="side"):
    """How many turns in a row each side's king has ended on the hill."""

    turns: int


@hill.system("after-turn")
def hold_the_hill(w: World) -> None:
    """Count the mover's turns on the hill, and end the game when there are enough."""
    side = side_to_move(w)
    king = king_of(w, side)
    if king == NOBODY or not inside(w, Rules(w).zone, tile_of(w, king)):
        Held(w, side).turns = 0
        return
    Held(w, side).turns += 1
    announce(w, king, HOLDS)
    if Held(w, side).turns == Rules(w).turns:
        finish(w, side, CONQUEST)


@hill.evaluates
def prize_the_hill(w: World, side: int) -> int:
    """Score each turn on the hill, so that bots aim for a win that is too far off for their search."""
    score = 0
    for king in each(w, Royal):
        owner = side_of(w, king)
        score += 150 * Held(w, owner).turns * (1 if owner == side else -1)
    return score

"""An enemy type with its own picture, marked tiles, and an action.

A slain grunt leaves a grave, from which a ghoul rises unless you spend a turn to bless it.

    rogueboard play enemies/level-4 --mod examples/necromancer
"""

from rogueboard.mod import (
    BLACK,
    NOBODY,
    NOWHERE,
    Keys,
    Kind,
    Mod,
    State,
    World,
    add_unit,
    announce,
    board_height,
    board_width,
    helper,
    key,
    kind_of,
    offer,
    tile_at,
    tile_of,
)

necromancer = Mod("necromancer", goal="Bless the graves before the dead rise.", units=8)
necromancer.enemy("ghoul", hp=1, move="knight", look="ghoul.svg", description="It rose from a grave.")

RISES = necromancer.event("rises", "A {piece} rises on {tile}")
BLESS = necromancer.action("bless", "bless:{target}", "A grave is blessed", text="Choose a grave, and nothing rises.")


class Rules(Keys, mod=necromancer):
    """The keys of the [mods.necromancer] table."""

    mortal: Kind = key("grunt", "who leaves a grave")
    undead: Kind = key("ghoul", "what rises from it")
    rounds: int = key(3, "the rounds until it rises", 1, 99)


class Grave(State, mod=necromancer, per="tile", look="grave.svg"):
    """Something rises here when the rounds run out."""

    rounds: int


@helper
def nth_tile(w: World, number: int) -> int:
    """Return the board's tiles by number, rank by rank from a1. A wall is NOWHERE."""
    return tile_at(w, number % board_width(w), number // board_width(w))


@necromancer.on_removal
def dig_grave(w: World, unit: int, by: int) -> None:
    """Leave a grave where a mortal has died."""
    if kind_of(w, unit) == Rules(w).mortal:
        Grave(w, tile_of(w, unit)).rounds = Rules(w).rounds


@necromancer.system("after-round")
def raise_the_dead(w: World) -> None:
    """Count each grave down. One that is due waits until its tile is empty."""
    for number in range(board_width(w) * board_height(w)):
        tile = nth_tile(w, number)
        if tile == NOWHERE or Grave(w, tile).rounds == 0:
            continue
        if Grave(w, tile).rounds > 1 or add_unit(w, Rules(w).undead, BLACK, tile, RISES) != NOBODY:
            Grave(w, tile).rounds -= 1


@necromancer.offers
def offer_blessings(w: World, side: int) -> None:
    """Offer to bless each grave."""
    for number in range(board_width(w) * board_height(w)):
        tile = nth_tile(w, number)
        if tile != NOWHERE and Grave(w, tile).rounds > 0:
            offer(w, BLESS, NOWHERE, tile, 0)


@necromancer.plays(BLESS)
def bless(w: World, source: int, target: int, kind: int) -> None:
    """Close the grave."""
    Grave(w, target).rounds = 0
    announce(w, NOBODY, BLESS)

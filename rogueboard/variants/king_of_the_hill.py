"""King of the Hill: a king that reaches the middle of the board wins."""

from rogueboard.mod import (
    KING,
    NOWHERE,
    Keys,
    Mod,
    Royal,
    World,
    Zone,
    each,
    file_of,
    finish,
    helper,
    inside,
    key,
    rank_of,
    side_of,
    tile_at,
    tile_of,
)

mod = Mod("king-of-the-hill", goal="Or bring your king to the hill.")
SUMMIT = mod.event("summit", "{side}'s king has reached the hill", mates=True)

NEARNESS = (0, 420, 170, 50)  # What a king is worth at each number of steps from the hill


class Rules(Keys, mod=mod):
    """The keys of [mods.king-of-the-hill]."""

    hill: Zone = key("d4:e5", "the hill", colour="green")


@mod.system("before-turn")
def crown_the_king(w: World) -> None:
    """End the game if a king stands on the hill."""
    for king in each(w, Royal):
        if inside(w, Rules(w).hill, tile_of(w, king)):
            finish(w, side_of(w, king), SUMMIT)


@helper
def nearness(w: World, tile: int) -> int:
    """Return what a king on the tile is worth for being near the hill."""
    file, rank, best = file_of(w, tile), rank_of(w, tile), 0
    for across in range(-3, 4):
        for up in range(-3, 4):
            other = tile_at(w, file + across, rank + up)
            if other != NOWHERE and inside(w, Rules(w).hill, other):
                best = max(best, NEARNESS[max(abs(across), abs(up))])
    return best


@mod.evaluates
def head_for_the_hill(w: World, side: int) -> int:
    """Score each king by its nearness to the hill."""
    score = 0
    for king in each(w, Royal):
        score += nearness(w, tile_of(w, king)) * (1 if side_of(w, king) == side else -1)
    return score


@mod.estimates
def step_towards_the_hill(w: World, source: int, target: int, kind: int) -> int:
    """Have bots try a king's steps towards the hill early."""
    if kind != KING or source == NOWHERE or target == NOWHERE:
        return 0
    return 2000 if inside(w, Rules(w).hill, target) else max(0, nearness(w, target) - nearness(w, source))

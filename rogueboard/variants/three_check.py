"""Three-check: the side that gives a third check wins."""

from rogueboard.mod import (
    BLACK,
    WHITE,
    Keys,
    Mod,
    Piece,
    Royal,
    State,
    World,
    each,
    finish,
    has,
    in_check,
    key,
    side_to_move,
)

mod = Mod("three-check", goal="Or be the first to give all your checks.")
LAST_CHECK = mod.event("last-check", "{side} has given the last check", mates=True)

CHECKS_VALUE = 700  # Divided by the checks that a side has yet to give


class Rules(Keys, mod=mod):
    """The keys of [mods.three-check]."""

    checks: int = key(3, "the checks that win", 1, 99)


class ChecksToGive(State, mod=mod, per="side", fen="checks"):
    """The checks that each side must still give."""

    count: int


@mod.system("start")
def set_checks(w: World) -> None:
    """Give both sides the whole number of checks."""
    for side in (WHITE, BLACK):
        ChecksToGive(w, side).count = Rules(w).checks


@mod.system("after-turn")
def count_check(w: World) -> None:
    """Count the check that the turn gave, if it gave one."""
    side = side_to_move(w)
    if side <= BLACK and in_check(w, 1 - side):
        ChecksToGive(w, side).count -= 1


@mod.system("before-turn")
def win_by_checks(w: World) -> None:
    """End the game if a side has no checks left to give."""
    for side in (WHITE, BLACK):
        if ChecksToGive(w, side).count <= 0:
            finish(w, side, LAST_CHECK)


@mod.lacks_material
def bare_kings(w: World) -> bool:
    """Return whether only kings are left, since any other piece can give check."""
    for piece in each(w, Piece):  # noqa: SIM110
        if not has(w, Royal, piece):
            return False
    return True


@mod.evaluates
def prize_checks(w: World, side: int) -> int:
    """Score each check the more, the fewer are left."""
    if side > BLACK:
        return 0
    return CHECKS_VALUE // max(1, ChecksToGive(w, side).count) - CHECKS_VALUE // max(1, ChecksToGive(w, 1 - side).count)

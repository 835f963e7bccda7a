"""What a bot knows of a foe: how it looked some frames ago, and a guess at the rest."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import (
    FLASK,
    FLIGHT,
    HISTORY_FRAMES,
    ROLL,
    Body,
    BotProfile,
    FighterHistory,
    Kit,
    MoveDef,
)
from rogueboard.systems.duel.fighters import kit_of, now


@inline
def delayed_history_row(w: World, foe: int, delay: int) -> int:
    """The row of Trace that is `delay` frames older than the coming frame."""
    return HISTORY_FRAMES * foe + (now(w) + 1 + HISTORY_FRAMES - delay) % HISTORY_FRAMES


@inline
def predicted_move_age(w: World, foe: int, delay: int) -> int:
    """How old its move will be on the coming frame. One who attacks in a rhythm is expected to go on."""
    seen = FighterHistory(w, delayed_history_row(w, foe, delay))
    age, total = seen.age + delay, MoveDef(w, seen.move).total
    return (age - 1) % total + 1 if seen.streak > 1 and age > total > 0 else age


@inline
def punish_window(w: World, foe: int, delay: int) -> int:
    """For how many more frames it looks unable to do anything."""
    seen, age = FighterHistory(w, delayed_history_row(w, foe, delay)), predicted_move_age(w, foe, delay)
    move = MoveDef(w, seen.move)
    spent = seen.move != 0 and age > move.startup + move.active and move.then == 0
    return max(seen.reeling - delay, move.total - age + 1 if spent or move.kind == FLASK else 0, 0)


@inline
def predicted_x(w: World, foe: int, temper: int, ahead: int) -> int:
    """Where it will be after so many frames. Nobody walks on for ever, so on foot only a share of its pace counts."""
    delay = BotProfile(w, temper).delay
    seen, before = (
        FighterHistory(w, delayed_history_row(w, foe, delay)),
        FighterHistory(w, delayed_history_row(w, foe, delay + 1)),
    )
    move = MoveDef(w, seen.move)
    if seen.move and move.kind != ROLL:
        left = move.active - max(0, min(move.active, seen.age - move.startup))
        done = max(0, min(left, seen.age + delay + ahead - move.startup))
        return seen.x + seen.facing * (move.travel * done // move.active if move.travel else 0)
    lead = 100 if seen.y else BotProfile(w, temper).lead
    pace = min(abs(seen.x - before.x), Kit(w, kit_of(w, foe)).speed) * (delay + ahead) * lead // 100
    return seen.x + (pace if seen.x > before.x else -pace)


@inline
def predicted_y(w: World, foe: int, delay: int, ahead: int) -> int:
    """How high it will be after so many frames. A jump's arc is plain to see."""
    seen, before, frames = (
        FighterHistory(w, delayed_history_row(w, foe, delay)),
        FighterHistory(w, delayed_history_row(w, foe, delay + 1)),
        delay + ahead,
    )
    if seen.y == 0 or MoveDef(w, seen.move).kind == FLIGHT:
        return seen.y
    rise = min(seen.y - before.y, Kit(w, kit_of(w, foe)).leap)
    return max(0, seen.y + rise * frames - Kit(w, kit_of(w, foe)).gravity * frames * (frames + 1) // 2)


@inline
def gap_to(w: World, fighter: int, foe: int, x: int) -> int:
    """Between their bodies, if the foe is at `x`."""
    return abs(x - Body(w, fighter).x) - (Body(w, fighter).width + Body(w, foe).width >> 1)

"""Counter-based random numbers, keyed by seed, game and stream, so that no result depends on who computed it."""

from rogueboard.ecs.columns import I64, State
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import mix
from rogueboard.ecs.world import World

RULES_STREAM, FIRST_BOT_STREAM, DUEL_STREAM = 0, 1, 8


class Chance(State, slot=3, rewinds=False):
    game: I64
    rules: I64
    rolls: I64


@inline
def seed_game(w: World, seed: int, game: int) -> None:
    Chance(w).game = mix(mix(0, seed), game)
    reseed_rules(w, stream(w, RULES_STREAM))


@inline
def stream(w: World, number: int) -> int:
    """The key of one of this game's streams."""
    return mix(Chance(w).game, number)


@inline
def reseed_rules(w: World, key: int) -> None:
    """A bot calls this on the copy that it thinks on, so that it cannot foresee a roll."""
    Chance(w).rules = key
    Chance(w).rolls = 0


@inline
def pick(key: int, counter: int, choices: int) -> int:
    """A number from 0 up to, but not including, `choices`, which is under 2**31."""
    return (mix(key, counter) >> 32 & 0xFFFFFFFF) * choices >> 32


@inline
def roll(w: World, choices: int) -> int:
    """The rules' next random number."""
    chance = Chance(w)
    chance.rolls += 1
    return pick(chance.rules, chance.rolls, choices)

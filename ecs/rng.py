"""Counter-based random numbers, keyed by seed, game and stream, so that no result depends on who computed it."""

from rogueboard.ecs.columns import I64, State
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import hash_mix
from rogueboard.ecs.world import World

RULES_STREAM, FIRST_BOT_STREAM, DUEL_STREAM = 0, 1, 8


class RngState(State, slot=3, rewinds=False):
    game: I64
    rules: I64
    rolls: I64


@inline
def seed_game(w: World, seed: int, game: int) -> None:
    RngState(w).game = hash_mix(hash_mix(0, seed), game)
    reseed_rules(w, stream_key(w, RULES_STREAM))


@inline
def stream_key(w: World, number: int) -> int:
    """The key of one of this game's streams."""
    return hash_mix(RngState(w).game, number)


@inline
def reseed_rules(w: World, key: int) -> None:
    """A bot calls this on the copy that it thinks on, so that it cannot foresee a roll."""
    RngState(w).rules = key
    RngState(w).rolls = 0


@inline
def random_below(key: int, counter: int, choices: int) -> int:
    """A number from 0 up to, but not including, `choices`, which is under 2**31."""
    return (hash_mix(key, counter) >> 32 & 0xFFFFFFFF) * choices >> 32


@inline
def roll(w: World, choices: int) -> int:
    """The rules' next random number."""
    chance = RngState(w)
    chance.rolls += 1
    return random_below(chance.rules, chance.rolls, choices)

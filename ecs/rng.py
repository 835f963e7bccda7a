"""A counter-based pseudorandom number generator.

It is keyed by seed, game and stream, so that no result depends on who computed it.

Its hash function is `primitives.hash_mix` (SplitMix64).
"""

from rogueboard.ecs.columns import I64, State
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import hash_mix
from rogueboard.ecs.world import World

RULES_STREAM, FIRST_BOT_STREAM, DUEL_STREAM = 0, 1, 8


class RngState(State, slot=3, rewinds=False):
    """The keys of a game's random numbers."""

    game: I64  # The key from which every stream's is derived
    rules: I64  # The key of the rules' stream
    rolls: I64  # How many numbers the rules have drawn from it


@inline
def seed_game(w: World, seed: int, game: int) -> None:
    """Derive the game's keys from the random seed and the game's number."""
    RngState(w).game = hash_mix(hash_mix(0, seed), game)
    reseed_rules(w, stream_key(w, RULES_STREAM))


@inline
def stream_key(w: World, number: int) -> int:
    """Return the key of one of this game's streams."""
    return hash_mix(RngState(w).game, number)


@inline
def reseed_rules(w: World, key: int) -> None:
    """Give the rules another stream. A bot calls this before it looks ahead, so that it cannot foresee a roll."""
    RngState(w).rules = key
    RngState(w).rolls = 0


@inline
def random_below(key: int, counter: int, choices: int) -> int:
    """Return a number from 0 up to, but not including, `choices`, which is under 2**31."""
    return (((hash_mix(key, counter) >> 32) & 0xFFFFFFFF) * choices) >> 32


@inline
def roll(w: World, choices: int) -> int:
    """Return the rules' next random number, from 0 up to, but not including, `choices`."""
    state = RngState(w)
    state.rolls += 1
    return random_below(state.rules, state.rolls, choices)

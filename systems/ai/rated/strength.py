"""Reads how a bot of each rating plays from `strength.toml`, and interpolates between its rows."""

import tomllib
from functools import cache
from importlib import resources

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.ai.rated.components import Strength
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

STEP = 200  # The rating between two rows of `strength.toml`


@cache
def load_strengths() -> dict[str, list[int]]:
    """Return each column of `strength.toml` by its name."""
    return tomllib.loads((resources.files(__package__) / "strength.toml").read_text("utf-8"))


@inline
def row_below(rating: int) -> int:
    """Return the first of the two rows of `Strength` between which the rating lies."""
    return (min(rating, MAX_RATING - 1) - MIN_RATING) // STEP


@inline
def interpolate(rating: int, below: int, above: int) -> int:
    """Return the value at the rating, given those of the rows on either side."""
    return below + (above - below) * (rating - MIN_RATING - STEP * row_below(rating)) // STEP


@inline
def sharpness_at(w: World, rating: int) -> int:
    """Return `Strength.sharpness` at the rating."""
    return interpolate(rating, Strength(w, row_below(rating)).sharpness, Strength(w, row_below(rating) + 1).sharpness)


@inline
def candidates_at(w: World, rating: int) -> int:
    """Return `Strength.candidates` at the rating."""
    return interpolate(rating, Strength(w, row_below(rating)).candidates, Strength(w, row_below(rating) + 1).candidates)


@inline
def nodes_at(w: World, rating: int) -> int:
    """Return `Strength.nodes` at the rating."""
    return interpolate(rating, Strength(w, row_below(rating)).nodes, Strength(w, row_below(rating) + 1).nodes)


@inline
def trust_at(w: World, rating: int) -> int:
    """Return `Strength.trust` at the rating."""
    return interpolate(rating, Strength(w, row_below(rating)).trust, Strength(w, row_below(rating) + 1).trust)


@inline
def overlook_at(w: World, rating: int) -> int:
    """Return `Strength.overlook` at the rating."""
    return interpolate(rating, Strength(w, row_below(rating)).overlook, Strength(w, row_below(rating) + 1).overlook)


@inline
def mating_nodes_at(w: World, rating: int) -> int:
    """Return `Strength.mating_nodes` at the rating."""
    return interpolate(
        rating, Strength(w, row_below(rating)).mating_nodes, Strength(w, row_below(rating) + 1).mating_nodes
    )


@inline
def mating_trust_at(w: World, rating: int) -> int:
    """Return `Strength.mating_trust` at the rating."""
    return interpolate(
        rating, Strength(w, row_below(rating)).mating_trust, Strength(w, row_below(rating) + 1).mating_trust
    )

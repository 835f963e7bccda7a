"""Gives the tables, the rules and the scratch columns that a world needs for rated bots."""

import numpy as np

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.kernels import AnyRule
from rogueboard.ecs.world import Rows, Tables
from rogueboard.systems.ai.components import MAX_CANDIDATES
from rogueboard.systems.ai.rated import components as c
from rogueboard.systems.ai.rated.bot import play_rated, play_rated_boss
from rogueboard.systems.ai.rated.network import ACCUMULATORS, MAX_INPUTS, load_rating_inputs, load_weights
from rogueboard.systems.ai.rated.strength import load_strengths
from rogueboard.systems.ai.ratings import rating_of
from rogueboard.systems.ai.settings import BotsTable
from rogueboard.systems.board.builder import NESTED_ACTION_LISTS, BoardBuilder
from rogueboard.systems.board.components import Danger


def boss_rating(builder: BoardBuilder) -> int | None:
    """Return the rating at which the board's boss plays, or None if it has none."""
    return rating_of(builder.boss[0]) if builder.boss else None


def rated_rules(builder: BoardBuilder) -> list[AnyRule]:
    """Return the rules that seat rated bots."""
    return [play_rated, play_rated_boss] if boss_rating(builder) else [play_rated]


def rated_tables(builder: BoardBuilder, settings: BotsTable) -> Tables:
    """Return the Static columns of the rated bots."""
    board = builder.geometry
    is_chessboard = builder.has_opponent and len(builder.sides) == 2 and board.width == board.height == 8
    strengths = load_strengths()
    return {
        c.PolicyNetwork: load_weights(),
        c.RatingInput: load_rating_inputs(),
        c.RelativeTile: _relative_tiles(builder),
        c.Strength: list(zip(*(strengths[field] for field in c.Strength.dtype_.names or ()), strict=True)),
        c.RatedRules: [(boss_rating(builder) or 0, settings.overlook, is_chessboard)],
    }


def rated_scratch_sizes(builder: BoardBuilder) -> dict[type[Scratch], int]:
    """Return the rows of each Scratch column that the rated bots need besides the search's."""
    return {
        Danger: builder.geometry.size,
        c.AttackMap: builder.geometry.size,
        c.PieceOutlook: builder.units,
        c.AttackedPiece: c.MAX_ATTACKED,
        c.Outlook: 1,
        c.MoveOutlook: 1,
        c.PolicyAccumulator: ACCUMULATORS,
        c.ListedInput: MAX_INPUTS,
        c.PolicyEntry: NESTED_ACTION_LISTS * builder.max_actions,
        c.PolicyCandidate: MAX_CANDIDATES,
    }


def _relative_tiles(builder: BoardBuilder) -> Rows:
    """Return the rows of RelativeTile."""
    board = builder.geometry
    x, y = board.xy(np.arange(board.size))
    files, ranks = (8 * x + 4) // board.width, (8 * y + 4) // board.height
    views = (files, ranks), (files, 7 - ranks), (ranks, files), (ranks, 7 - files)
    tiles = np.zeros((len(builder.sides), board.size), c.RelativeTile.dtype_)
    for side, (file, rank) in zip(tiles, views, strict=False):
        side["file"], side["rank"] = file.clip(0, 7), rank.clip(0, 7)
    return tiles.ravel()

"""Measures two habits of people and of the rated bots: overlooking a threat, and finishing a won game."""

import numpy as np

from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.rng import seed_game
from rogueboard.ecs.scheduler import SchedulerState, advance, apply_action, deciding_side
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.scenario import BoardScenario, bot_slot
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.ai.rated.components import MoveOutlook, Outlook, PieceOutlook, PolicyEntry
from rogueboard.systems.ai.rated.consequences import NO_CHECK, foresee
from rogueboard.systems.ai.rated.policy import score_moves
from rogueboard.systems.ai.ratings import DEFAULT_BOT, MAX_RATING, MIN_RATING, rated_name
from rogueboard.systems.board.actions import promotion_of, source_of, target_of
from rogueboard.systems.board.components import Army, GameState, Piece, Royal, Tile, Unit
from tools.policy.games import BANDS, HumanGame, in_band
from tools.policy.positions import Replayer

UNTHREATENED, ANSWERED, OVERLOOKED = range(3)
SERIOUS_LOSS = 2  # In pawns, as for a mistake
WINNING_WORTH = 5  # A rook, or more, mates a lone king.
PLAYOUTS = 3  # Of each won position


@kernel
def judge_answer(w: World, played: int) -> int:
    """Return whether a piece was threatened, and whether the move of that index still leaves a serious loss.

    What it captures is set against that loss. A check, a promotion or a greater threat counts as an answer.
    """
    score_moves(w, deciding_side(w), MIN_RATING)
    risk, action = 0, PolicyEntry(w, played).action
    for piece in each(w, Piece):
        if Unit(w, piece).side == Outlook(w).side:
            risk = max(risk, PieceOutlook(w, piece).risk)
    if risk < SERIOUS_LOSS or GameState(w).check:
        return UNTHREATENED
    victim, move = Tile(w, target_of(action)).unit, MoveOutlook(w)
    foresee(w, Tile(w, source_of(action)).unit, target_of(action), victim, promotion_of(action))
    prize = Unit(w, victim).worth if victim >= 0 else 0
    is_forcing = promotion_of(action) != 0 or move.check != NO_CHECK or move.threat > risk
    return OVERLOOKED if max(move.risk, move.others_after) - prize >= SERIOUS_LOSS and not is_forcing else ANSWERED


def overlook_table(games: list[HumanGame]) -> list[str]:
    """Return how often people of each 200 points of rating overlook a threat to a piece."""
    replayer, counts = Replayer(), np.zeros((MAX_RATING // 200 + 1, 3), int)
    for game in games:
        for _, rating, played in replayer.walk(game):
            counts[round(rating / 200), judge_answer(replayer.world, played)] += 1
    lines = ["| Rating | Threats | Overlooked |", "|---" * 3 + "|"]
    for row, (_, answered, overlooked) in enumerate(counts):
        if threats := answered + overlooked:
            lines.append(f"| {200 * row} | {threats:,} | {overlooked / threats:.1%} |")
    return lines


@kernel
def hunts_lone_king(w: World, side: int) -> bool:
    """Return whether the other side has only its king, and this one a rook or a queen."""
    found = False
    for piece in each(w, Piece):
        found |= Unit(w, piece).worth >= WINNING_WORTH and not has(w, Royal, piece)
    return found and Army(w, 1 - side).units == 1


@kernel
def play_out(w: World, seed: int, white: int, black: int) -> int:
    """Let two bots finish the game. Return the turns that it took them if one won, or else 0."""
    seed_game(w, seed, 0)
    start = GameState(w).turn
    while not SchedulerState(w).over:
        apply_action(w, choose_action(w, black if deciding_side(w) else white))
        advance(w)
    return GameState(w).turn - start if GameState(w).winner >= 0 else 0


def finishing_table(games: list[HumanGame]) -> list[str]:
    """Return how often and how soon a lone king is mated, by people and by the bots from the same positions.

    Only games that people played to a mate or a draw count.
    """
    replayer, world = Replayer(), BoardScenario.load("chess").world(bots=[DEFAULT_BOT])
    people: dict[int, list[int]] = {band: [] for band in BANDS}
    bots: dict[int, list[int]] = {band: [] for band in BANDS}
    for game in games:
        is_mate = game.termination == "checkmate"
        if not is_mate and game.termination != "draw":
            continue
        ply = next((ply for ply, _, _ in replayer.walk(game) if hunts_lone_king(replayer.world, ply % 2)), None)
        seats = [bot_slot(rated_name(max(MIN_RATING, min(MAX_RATING, rating)))) for rating in game.ratings]
        for band in BANDS:
            if ply is not None and in_band(game.ratings[ply % 2], band):
                people[band].append(len(game.moves) - ply if is_mate else 0)
                for seed in range(PLAYOUTS):
                    world.state[:] = replayer.world.state
                    bots[band].append(play_out(world, seed, *seats))
    lines = ["| Rating | Games | People mate | The bots mate |", "|---" * 4 + "|"]
    lines += [f"| {band} | {len(people[band])} | {_mates(people[band])} | {_mates(bots[band])} |" for band in BANDS]
    return lines


def _mates(lengths: list[int]) -> str:
    """Return the share of mates among games of those lengths in plies, where 0 is a draw, and their median moves."""
    mates = [(length + 1) // 2 for length in lengths if length]
    return f"{len(mates) / len(lengths):.0%}, in {np.median(mates):.0f} moves"

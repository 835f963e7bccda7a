"""Resets and steps any number of environments for agents, without leaving compiled code."""

from rogueboard.ecs.kernels import hot_kernel, inline, kernel
from rogueboard.ecs.primitives import copy_rows, lsb, rows
from rogueboard.ecs.scheduler import SchedulerState, advance, apply_action, deciding_side, reset_game
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.ai.selfplay import seated_bot_action
from rogueboard.systems.board.components import NO_WINNER, Army, Board, GameState
from rogueboard.systems.board.events import TIMEOUT
from rogueboard.systems.rl.action_space import action_from_index, write_action_mask
from rogueboard.systems.rl.components import MAX_SIDES, ActionMask, EmptyMask, EnvConfig, EnvStateWord, Episode, Payoff
from rogueboard.systems.rl.obs_board import observe_board
from rogueboard.systems.rl.obs_duel import observe_duel, write_button_mask

MAX_RESET_TRIES = 100


class NothingToDecide(Exception):
    """Game after game has ended before any agent was asked."""


@inline
def on_a_board(w: World) -> bool:
    """Return whether the world is a board, and not a duel."""
    return rows(w, Board) > 0


@kernel
def load_env(w: World, row: int) -> None:
    """Copy an environment's stored state into the real world."""
    copy_rows(w, StateWord, 0, EnvStateWord, row * rows(w, StateWord), rows(w, StateWord))


@inline
def is_eliminated(w: World, side: int) -> bool:
    """Return whether the side is out of a game of four, which goes on without it."""
    return rows(w, Army) > 2 and Army(w, side).royals_lost > 0


@kernel
def is_done(w: World) -> bool:
    """Return whether the game is over, or every agent has been eliminated."""
    agents_left = 0
    for side in range(rows(w, Army)):
        agents_left += EnvConfig(w).agents >> side & 1 == 1 and not is_eliminated(w, side)
    return SchedulerState(w).over or agents_left == 0


@kernel
def wait_for_agent(w: World) -> None:
    """Run the game until an agent must decide. Bots take their turns, and fight the duels of a board."""
    advance(w)
    while (
        on_a_board(w)
        and not is_done(w)
        and (GameState(w).chance_node or not EnvConfig(w).agents >> deciding_side(w) & 1)
    ):
        apply_action(w, seated_bot_action(w))
        advance(w)


@kernel
def write_observation(w: World, view: int, viewer: int, must_decide: bool) -> None:
    """Write one view: the observation of side `viewer`, and its action mask."""
    start = view * EnvConfig(w).actions
    copy_rows(w, ActionMask, start, EmptyMask, 0, EnvConfig(w).actions)
    if on_a_board(w):
        observe_board(w, view, viewer)
        if must_decide:
            write_action_mask(w, start)
    else:
        observe_duel(w, view, viewer)
        write_button_mask(w, start, viewer)


@kernel
def store_env(w: World, row: int) -> None:
    """Store the real world's state as that environment's, and write its result, rewards and observations.

    The reward function is sparse: 1 for a win, -1 for a loss or an elimination, and otherwise 0.
    """
    episode, config, ended = Episode(w, row), EnvConfig(w), is_done(w)
    episode.winner = GameState(w).winner if SchedulerState(w).over else NO_WINNER
    episode.done = ended or 0 < config.limit <= SchedulerState(w).decisions
    if ended:
        episode.reason = GameState(w).reason
    else:
        episode.reason = TIMEOUT if episode.done else 0
    episode.truncated = episode.reason == TIMEOUT and episode.winner == NO_WINNER
    for side in range(rows(w, Army)):
        payoff = Payoff(w, MAX_SIDES * row + side)
        total = 0
        if side == episode.winner:
            total = 1
        elif episode.winner != NO_WINNER or is_eliminated(w, side):
            total = -1
        payoff.total, payoff.reward = total, total - payoff.total
    if on_a_board(w) and not episode.done:
        episode.side = deciding_side(w)
    copy_rows(w, EnvStateWord, row * rows(w, StateWord), StateWord, 0, rows(w, StateWord))
    for view in range(config.views):
        write_observation(w, row * config.views + view, episode.side + view, not episode.done)


@kernel
def reset_env(w: World, row: int) -> None:
    """Start the environment's game, or the first after it in which an agent has a decision."""
    episode = Episode(w, row)
    episode.side = lsb(EnvConfig(w).agents)
    for side in range(MAX_SIDES):
        Payoff(w, MAX_SIDES * row + side).total = 0
    for _ in range(MAX_RESET_TRIES):
        reset_game(w, episode.seed, episode.game)
        wait_for_agent(w)
        if not is_done(w):
            store_env(w, row)
            return
        episode.game += episode.stride
    raise NothingToDecide("every game ends before an agent has anything to decide")


@kernel
def reset_envs(w: World, first: int, end: int) -> None:
    """Reset each environment of the range that is marked as `due`."""
    for row in range(first, end):
        if Episode(w, row).due:
            reset_env(w, row)


@kernel
def first_illegal_choice(w: World) -> int:
    """Return the first running environment on a board whose mask forbids its choice, or -1."""
    actions = EnvConfig(w).actions
    for row in range(rows(w, Episode)):
        choice = Episode(w, row).choice
        if not Episode(w, row).done and not (0 <= choice < actions and ActionMask(w, row * actions + choice).value):
            return row
    return -1


@hot_kernel
def step_envs(w: World, first: int, end: int) -> None:
    """Play the legal choice of each environment of the range. One whose episode is done starts its next instead."""
    for row in range(first, end):
        episode = Episode(w, row)
        if episode.done:
            episode.game += episode.stride
            reset_env(w, row)
        else:
            load_env(w, row)
            apply_action(
                w, action_from_index(w, episode.choice) if on_a_board(w) else seated_bot_action(w) | episode.choice
            )
            wait_for_agent(w)
            store_env(w, row)

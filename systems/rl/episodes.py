"""Deals and steps any number of games for agents, without leaving compiled code."""

from rogueboard.ecs.kernels import inline, kernel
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
    return rows(w, Board) > 0


@kernel
def load_env(w: World, row: int) -> None:
    """Copy that world's state from the shelf into the real world."""
    copy_rows(w, StateWord, 0, EnvStateWord, row * rows(w, StateWord), rows(w, StateWord))


@inline
def is_eliminated(w: World, side: int) -> bool:
    """Only among four does a game go on without a side."""
    return rows(w, Army) > 2 and Army(w, side).royals_lost > 0


@kernel
def is_done(w: World) -> bool:
    left = 0
    for side in range(rows(w, Army)):
        left += EnvConfig(w).agents >> side & 1 == 1 and not is_eliminated(w, side)
    return SchedulerState(w).over or left == 0


@kernel
def wait_for_agent(w: World) -> None:
    """Bots take their turns, and fight the duels of a board."""
    advance(w)
    while (
        on_a_board(w)
        and not is_done(w)
        and (GameState(w).chance_node or not EnvConfig(w).agents >> deciding_side(w) & 1)
    ):
        apply_action(w, seated_bot_action(w))
        advance(w)


@kernel
def write_observation(w: World, view: int, viewer: int, open_question: bool) -> None:
    start = view * EnvConfig(w).actions
    copy_rows(w, ActionMask, start, EmptyMask, 0, EnvConfig(w).actions)
    if on_a_board(w):
        observe_board(w, view, viewer)
        if open_question:
            write_action_mask(w, start)
    else:
        observe_duel(w, view, viewer)
        write_button_mask(w, start, viewer)


@kernel
def store_env(w: World, row: int) -> None:
    """Shelve the real state as that world's, with its rewards and views."""
    episode, lobby, ended = Episode(w, row), EnvConfig(w), is_done(w)
    episode.winner = GameState(w).winner if SchedulerState(w).over else NO_WINNER
    episode.done = ended or 0 < lobby.limit <= SchedulerState(w).decisions
    episode.reason = GameState(w).reason if ended else TIMEOUT * episode.done
    episode.truncated = episode.reason == TIMEOUT and episode.winner == NO_WINNER
    for side in range(rows(w, Army)):
        payoff = Payoff(w, MAX_SIDES * row + side)
        total = 1 if side == episode.winner else -1 if episode.winner != NO_WINNER or is_eliminated(w, side) else 0
        payoff.total, payoff.reward = total, total - payoff.total
    if on_a_board(w) and not episode.done:
        episode.side = deciding_side(w)
    copy_rows(w, EnvStateWord, row * rows(w, StateWord), StateWord, 0, rows(w, StateWord))
    for view in range(lobby.views):
        write_observation(w, row * lobby.views + view, episode.side + view, not episode.done)


@kernel
def reset_env(w: World, row: int) -> None:
    """Begin the world's game, or the first after it in which an agent has a say."""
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
def reset_all(w: World) -> None:
    for row in range(rows(w, Episode)):
        if Episode(w, row).due:
            reset_env(w, row)


@kernel
def step_all(w: World) -> None:
    """Play each world's choice, which must be legal. A world whose game is done gets its next one instead."""
    for row in range(rows(w, Episode)):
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

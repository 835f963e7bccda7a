"""Deals and steps any number of games for agents, without leaving compiled code."""

from rogueboard.ecs.driver import Flow, advance, begin, decide, decider
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, lowest_bit, rows
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.agents.components import MOST_SIDES, Allowed, Blank, Episode, Lobby, Payoff, Shelf
from rogueboard.systems.agents.numbering import allow_actions, find_action
from rogueboard.systems.agents.planes import draw_board
from rogueboard.systems.agents.ringside import allow_buttons, draw_fight
from rogueboard.systems.ai.selfplay import seated_choice
from rogueboard.systems.board.components import NO_WINNER, Army, Board, Match
from rogueboard.systems.board.vocabulary import TIMEOUT

MOST_DEALS = 100


class NothingToDecide(Exception):
    """Game after game has ended before any agent was asked."""


@inline
def on_a_board(w: World) -> bool:
    return rows(w, Board) > 0


@kernel
def take_down(w: World, row: int) -> None:
    """Copy that world's state from the shelf into the real world."""
    copy_rows(w, StateWord, 0, Shelf, row * rows(w, StateWord), rows(w, StateWord))


@inline
def is_out(w: World, side: int) -> bool:
    """Only among four does a game go on without a side."""
    return rows(w, Army) > 2 and Army(w, side).royals_lost > 0


@kernel
def is_done(w: World) -> bool:
    left = 0
    for side in range(rows(w, Army)):
        left += Lobby(w).agents >> side & 1 == 1 and not is_out(w, side)
    return Flow(w).over or left == 0


@kernel
def wait_for_agent(w: World) -> None:
    """Bots take their turns, and fight the duels of a board."""
    advance(w)
    while on_a_board(w) and not is_done(w) and (Match(w).gamble or not Lobby(w).agents >> decider(w) & 1):
        decide(w, seated_choice(w))
        advance(w)


@kernel
def draw_view(w: World, view: int, viewer: int, open_question: bool) -> None:
    start = view * Lobby(w).actions
    copy_rows(w, Allowed, start, Blank, 0, Lobby(w).actions)
    if on_a_board(w):
        draw_board(w, view, viewer)
        if open_question:
            allow_actions(w, start)
    else:
        draw_fight(w, view, viewer)
        allow_buttons(w, start, viewer)


@kernel
def put_back(w: World, row: int) -> None:
    """Shelve the real state as that world's, with its rewards and views."""
    episode, lobby, ended = Episode(w, row), Lobby(w), is_done(w)
    episode.winner = Match(w).winner if Flow(w).over else NO_WINNER
    episode.done = ended or 0 < lobby.limit <= Flow(w).decisions
    episode.reason = Match(w).reason if ended else TIMEOUT * episode.done
    episode.truncated = episode.reason == TIMEOUT and episode.winner == NO_WINNER
    for side in range(rows(w, Army)):
        payoff = Payoff(w, MOST_SIDES * row + side)
        total = 1 if side == episode.winner else -1 if episode.winner != NO_WINNER or is_out(w, side) else 0
        payoff.total, payoff.reward = total, total - payoff.total
    if on_a_board(w) and not episode.done:
        episode.side = decider(w)
    copy_rows(w, Shelf, row * rows(w, StateWord), StateWord, 0, rows(w, StateWord))
    for view in range(lobby.views):
        draw_view(w, row * lobby.views + view, episode.side + view, not episode.done)


@kernel
def deal(w: World, row: int) -> None:
    """Begin the world's game, or the first after it in which an agent has a say."""
    episode = Episode(w, row)
    episode.side = lowest_bit(Lobby(w).agents)
    for side in range(MOST_SIDES):
        Payoff(w, MOST_SIDES * row + side).total = 0
    for _ in range(MOST_DEALS):
        begin(w, episode.seed, episode.game)
        wait_for_agent(w)
        if not is_done(w):
            put_back(w, row)
            return
        episode.game += episode.stride
    raise NothingToDecide("every game ends before an agent has anything to decide")


@kernel
def deal_all(w: World) -> None:
    for row in range(rows(w, Episode)):
        if Episode(w, row).due:
            deal(w, row)


@kernel
def step_all(w: World) -> None:
    """Play each world's choice, which must be legal. A world whose game is done gets its next one instead."""
    for row in range(rows(w, Episode)):
        episode = Episode(w, row)
        if episode.done:
            episode.game += episode.stride
            deal(w, row)
        else:
            take_down(w, row)
            decide(w, find_action(w, episode.choice) if on_a_board(w) else seated_choice(w) | episode.choice)
            wait_for_agent(w)
            put_back(w, row)

"""Whole games between bots, without leaving compiled code."""

from rogueboard.ecs.driver import SCHEDULE, Flow, advance, begin, decide, decider, ready, run_next_system
from rogueboard.ecs.kernels import inline, kernel, workhorse
from rogueboard.ecs.primitives import count_rules, mix, rows, stopwatch
from rogueboard.ecs.snapshots import hash_words
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.ai.bots import think
from rogueboard.systems.ai.chronicle import Chronicle, chronicle
from rogueboard.systems.ai.components import Halt, Lap, Result, Seat, Spent
from rogueboard.systems.board.components import BLACK, WHITE, Army, Match
from rogueboard.systems.board.tallies import Recorder, finish_record


@inline
def seated_choice(w: World) -> int:
    return think(w, Seat(w, decider(w)).bot)


@kernel
def open_game(w: World, seed: int, game: int) -> None:
    begin(w, seed, game)
    advance(w)
    if rows(w, Recorder):
        Recorder(w).moves = Match(w).key
    if rows(w, Chronicle):
        chronicle(w, True, False)


@inline
def take_step(w: World, action: int) -> None:
    decide(w, action)
    advance(w)
    if rows(w, Recorder):
        Recorder(w).moves = mix(Recorder(w).moves, action)
    if rows(w, Chronicle):
        chronicle(w, False, Flow(w).over)


@kernel
def play_on(w: World, action: int) -> None:
    take_step(w, action)


@kernel
def close_game(w: World, row: int) -> None:
    result, match = Result(w, row), Match(w)
    # One pass over the state gives both the hash of the position and, carried on to the end, the digest.
    words = Recorder(w).position_words if rows(w, Recorder) else 0
    position = hash_words(w, 0, 0, words)
    result.digest = hash_words(w, position, words, rows(w, StateWord))
    if rows(w, Recorder):
        finish_record(w, row, mix(position, Recorder(w).moves))
    result.winner, result.reason = match.winner, match.reason
    result.turns, result.steps = match.turn, Flow(w).decisions
    result.pieces_lost, result.enemies_killed = Army(w, WHITE).lost, Army(w, BLACK).lost
    if rows(w, Chronicle):
        result.margin, result.lead_changes = Chronicle(w).margin, min(Chronicle(w).changes, 0x7FFF)


@workhorse
def play_games(w: World, seed: int, first: int, count: int) -> bool:
    """Write a `Result` for each game. Answers False if it was halted."""
    for row in range(count):
        open_game(w, seed, first + row)
        while not Flow(w).over:
            action = seated_choice(w)
            if Halt(w).now:
                return False
            take_step(w, action)
        close_game(w, row)
    return True


@workhorse
def time_ticks(w: World, seed: int, game: int, laps: int) -> int:
    """Play on for so many moves, writing a `Lap` for each. Answers with the number of the game it has reached."""
    for row in range(min(laps, rows(w, Lap))):
        if Flow(w).over:
            game += 1
            begin(w, seed, game)
            advance(w)
        start = stopwatch()
        action = seated_choice(w)
        Lap(w, row).thinking = stopwatch() - start
        decide(w, action)
        start = stopwatch()
        advance(w)
        Lap(w, row).tick = stopwatch() - start
    return game


@inline
def charge(w: World, row: int, start: int) -> None:
    counts = stopwatch() - start
    Spent(w, row).counts += counts
    Spent(w, row).runs += 1


@workhorse
def time_systems(w: World, seed: int, game: int, laps: int) -> int:
    """Like `time_ticks`, but adds each system's time to `Spent`."""
    for _ in range(laps):
        if Flow(w).over:
            game += 1
            begin(w, seed, game)
            advance(w)
        decide(w, seated_choice(w))
        while ready(w):
            index, start = Flow(w).system, stopwatch()
            run_next_system(w)
            charge(w, index, start)
        charge(w, count_rules(w, SCHEDULE), stopwatch())
    return game


@kernel
def read_stopwatch(w: World) -> int:
    return stopwatch()

"""Whole campaigns by a bot. A batch counts each as one game."""

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.sparring import Halted, Sparring
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.itinerary import Itinerary
from rogueboard.scenarios.narrator import moves_made
from rogueboard.scenarios.observer import read_outcome, read_scene
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.scene import Outcome
from rogueboard.scenarios.souls.careers import ENDS, VICTORY, spar
from rogueboard.scenarios.souls.run import Run
from rogueboard.systems.ai.components import Halt, Result
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.components import SIDES

TALLIES = "reached", "attempts", "wins", "undecided", "moves", "pieces_lost"


def play_campaigns(
    itinerary: Itinerary, bot: str, halter: World, seed: int, games: range
) -> tuple[Rows, NDArray[np.int64]]:
    """A row for each campaign, and the TALLIES of each stage. Raises Halted."""
    results, tallies = np.zeros(len(games), Result.dtype_), np.zeros((len(itinerary.route), len(TALLIES)), np.int64)
    for row, index in zip(results, games, strict=True):
        campaign = Campaign(itinerary, seed, index, bot)
        while (stage := campaign.stage) and not campaign.outcome:
            if Halt(halter).now:
                raise Halted
            first = stage not in campaign.ledger.attempts
            attempt = _descend if itinerary.is_a_descent(stage) else _play_board
            outcome, moves, lost = attempt(campaign, stage, row)
            won, undecided = outcome.winner == "white", not outcome.winner
            tallies[itinerary.route.index(stage)] += first, 1, won, undecided, moves, lost
            row["turns"] += moves
            row["pieces_lost"] = min(int(row["pieces_lost"]) + lost, 0x7FFF)
        assert campaign.outcome and campaign.outcome.winner
        row["winner"], row["enemies_killed"] = SIDES.index(campaign.outcome.winner), len(campaign.cleared)
        row["reason"] = row["reason"] if campaign.stage else ENDS[VICTORY]
        row["digest"] = int.from_bytes(bytes.fromhex(campaign.digest()), signed=True)
    return results, tallies


def _play_board(campaign: Campaign, stage: str, row: np.void) -> tuple[Outcome, int, int]:
    muster = campaign.muster(stage)
    scenario, seed = campaign.due(stage, muster)
    assert isinstance(scenario, Scenario)
    campaign.enter(stage, muster, None)
    world = scenario.seated_world(scenario.seats, {Result: 1, Halt: 1})
    play_games(world, seed, campaign.index, 1)
    result, outcome = Result(world, 0), read_outcome(world)
    assert outcome
    moves = moves_made(read_scene(world, scenario.plan, scenario.stage))
    campaign.settle(outcome, f"{result.digest % 2**64:016x}", moves, result.pieces_lost)
    row["steps"] += result.steps
    row["reason"] = result.reason
    return outcome, moves, result.pieces_lost


def _descend(campaign: Campaign, stage: str, row: np.void) -> tuple[Outcome, int, int]:
    run = campaign.current or campaign.begin(stage)
    assert isinstance(run, Run)
    spar(run, Sparring(run.scenario, run.seats))
    outcome = run.outcome
    assert outcome
    campaign.finish()
    row["reason"] = ENDS.get(outcome.reason, ENDS[VICTORY])
    return outcome, 0, 0

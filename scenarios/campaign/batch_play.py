"""Whole campaigns by a bot. A batch counts each as one game."""

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.headless import Halted, HeadlessArena
from rogueboard.scenarios.board.extract import read_outcome, read_scene
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.souls.batch_play import END_CAUSES, VICTORY, play_headless
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.text.messages import moves_made
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.components import SIDES

TALLIES = "reached", "attempts", "wins", "undecided", "moves", "pieces_lost"


def play_campaigns(
    itinerary: CampaignScenario, bot: str, halter: World, seed: int, games: range
) -> tuple[Rows, NDArray[np.int64]]:
    """A row for each campaign, and the TALLIES of each stage. Raises Halted."""
    results, tallies = np.zeros(len(games), GameResult.dtype_), np.zeros((len(itinerary.route), len(TALLIES)), np.int64)
    for row, index in zip(results, games, strict=True):
        campaign = Campaign(itinerary, seed, index, bot)
        while (stage := campaign.stage) and not campaign.outcome:
            if StopFlag(halter).now:
                raise Halted
            first = stage not in campaign.ledger.attempts
            attempt = _play_souls_run if itinerary.is_souls_run(stage) else _play_board
            outcome, moves, lost = attempt(campaign, stage, row)
            won, undecided = outcome.winner == "white", not outcome.winner
            tallies[itinerary.route.index(stage)] += first, 1, won, undecided, moves, lost
            row["turns"] += moves
            row["pieces_lost"] = min(int(row["pieces_lost"]) + lost, 0x7FFF)
        assert campaign.outcome and campaign.outcome.winner
        row["winner"], row["enemies_killed"] = SIDES.index(campaign.outcome.winner), len(campaign.cleared)
        row["reason"] = row["reason"] if campaign.stage else END_CAUSES[VICTORY]
        row["digest"] = int.from_bytes(bytes.fromhex(campaign.digest()), signed=True)
    return results, tallies


def _play_board(campaign: Campaign, stage: str, row: np.void) -> tuple[Outcome, int, int]:
    muster = campaign.stage_options(stage)
    scenario, seed = campaign.due(stage, muster)
    assert isinstance(scenario, BoardScenario)
    campaign.enter(stage, muster, None)
    world = scenario.seated_world(scenario.seats, {GameResult: 1, StopFlag: 1})
    play_games(world, seed, campaign.index, 1)
    result, outcome = GameResult(world, 0), read_outcome(world)
    assert outcome
    moves = moves_made(read_scene(world, scenario.plan, scenario.stage))
    campaign.settle(outcome, f"{result.digest % 2**64:016x}", moves, result.pieces_lost)
    row["steps"] += result.steps
    row["reason"] = result.reason
    return outcome, moves, result.pieces_lost


def _play_souls_run(campaign: Campaign, stage: str, row: np.void) -> tuple[Outcome, int, int]:
    run = campaign.current or campaign.begin(stage)
    assert isinstance(run, Run)
    play_headless(run, HeadlessArena(run.scenario, run.seats))
    outcome = run.outcome
    assert outcome
    campaign.finish()
    row["reason"] = END_CAUSES.get(outcome.reason, END_CAUSES[VICTORY])
    return outcome, 0, 0

"""Batches of whole campaigns."""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.headless import HeadlessArena
from rogueboard.scenarios.batch_player import PIECES_LOST, STEPS, BatchPlayer, Counts, Halted, ResultColumn, StageTotals
from rogueboard.scenarios.board.extract import read_scene
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.session import read_outcome
from rogueboard.scenarios.souls.batch_play import END_CAUSES, VICTORY, play_headless
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.text.messages import moves_made
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.components import SIDES

_STAGE_COUNTERS = "reached", "attempts", "wins", "undecided", "moves", "pieces_lost"
_STAGES_CLEARED = ResultColumn("stages_cleared", "enemies_killed", "Stages cleared")
_MAX_PIECES_LOST = np.iinfo(GameResult.dtype_["pieces_lost"]).max


class CampaignBatch(BatchPlayer[CampaignScenario]):
    """Plays campaigns. White wins one that the bot finishes, and `turns` counts the bot's moves in all its stages."""

    columns = ResultColumn("turns", "turns", "Moves"), STEPS, PIECES_LOST, _STAGES_CLEARED
    game_noun, step_noun = "campaign", "step"
    default_games = 20
    has_history = False
    python_bot_refusal = "a function can play one campaign.stage, but not a whole campaign"

    def play(self, world: World, seed: int, games: range) -> tuple[Rows, Counts]:
        """Play the campaigns. Return a `GameResult` for each, and the totals of each stage. Raises Halted."""
        # Each attempt has a world of its own. This one only holds the flag that stops the batch.
        route = self.scenario.route
        results, totals = np.zeros(len(games), GameResult.dtype_), self._zero_totals()
        for row, index in zip(results, games, strict=True):
            campaign = Campaign(self.scenario, seed, index, self.bots["white"])
            while (stage := campaign.stage) and not campaign.outcome:
                if StopFlag(world).now:
                    raise Halted
                is_first_attempt = stage not in campaign.ledger.attempts
                attempt = _ATTEMPT_PLAYERS[self.scenario.kind_of(stage).session.mode]
                outcome, moves, lost = attempt(campaign, stage, row)
                won, undecided = outcome.winner == "white", not outcome.winner
                totals[route.index(stage)] += is_first_attempt, 1, won, undecided, moves, lost
                row["turns"] += moves
                row["pieces_lost"] = min(int(row["pieces_lost"]) + lost, _MAX_PIECES_LOST)
            assert campaign.outcome and campaign.outcome.winner
            row["winner"] = SIDES.index(campaign.outcome.winner)
            row[_STAGES_CLEARED.field] = len(campaign.cleared)
            if not campaign.stage:
                row["reason"] = END_CAUSES[VICTORY]
            row["digest"] = int.from_bytes(bytes.fromhex(campaign.digest()), signed=True)
        return results, {"stages": totals}

    def rerun(self, seed: int, index: int) -> Campaign:
        """Play one campaign of the batch again, and return it."""
        campaign = Campaign(self.scenario, seed, index, self.bots["white"])
        campaign.play()
        return campaign

    def stage_totals(self, counts: Counts) -> list[StageTotals]:
        """Return the totals of each stage, in the order of play."""
        scenario, stages = self.scenario, []
        for key, row in zip(scenario.route, counts.get("stages", self._zero_totals()).tolist(), strict=True):
            totals = dict(zip(_STAGE_COUNTERS, row, strict=True))
            if not scenario.kind_of(key).has_board:
                totals |= {"moves": None, "pieces_lost": None}
            stages.append(StageTotals(key, scenario.settings.stage[key].title or key, scenario.world_of[key], **totals))
        return stages

    def _zero_totals(self) -> NDArray[np.int64]:
        """Return a zeroed array with a row of counters for each stage."""
        return np.zeros((len(self.scenario.route), len(_STAGE_COUNTERS)), np.int64)


def _play_board(campaign: Campaign, stage: str, row: np.void) -> tuple[Outcome, int, int]:
    """Play one attempt at a stage on a board. Return its outcome, White's moves and White's losses."""
    options = campaign.stage_options(stage)
    stage_scenario, seed = campaign.due(stage, options)
    scenario = cast(BoardScenario, stage_scenario)
    campaign.enter(stage, options, None)
    world = scenario.seated_world(scenario.seats, {GameResult: 1, StopFlag: 1})
    play_games(world, seed, campaign.index, 1)
    result, outcome = GameResult(world, 0), read_outcome(world)
    assert outcome
    moves = moves_made(read_scene(world, scenario.builder, scenario.stage))
    campaign.settle(outcome, f"{result.digest % 2**64:016x}", moves, result.pieces_lost)
    row["steps"] += result.steps
    row["reason"] = result.reason
    return outcome, moves, result.pieces_lost


def _play_souls_run(campaign: Campaign, stage: str, row: np.void) -> tuple[Outcome, int, int]:
    """Play one attempt at a stage that is a Souls run. Return its outcome, with no moves and no losses."""
    run = cast(Run, campaign.current or campaign.begin(stage))
    play_headless(run, HeadlessArena(run.scenario, run.seats))
    outcome = run.outcome
    assert outcome
    campaign.finish()
    row["reason"] = END_CAUSES.get(outcome.reason, END_CAUSES[VICTORY])
    return outcome, 0, 0


_ATTEMPT_PLAYERS = {BoardScenario.mode: _play_board, Run.mode: _play_souls_run}

"""Plays one game of a batch again, alone, so that it can be watched."""

from pathlib import Path
from typing import Any

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch.python_bot import PYTHON_BOT, make_game, play_to_end
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.modes import AnySession
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.session import FileHeader
from rogueboard.scenarios.souls import batch_play
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.systems.board.components import SIDES, GameState

GAMES_FILE, SUMMARY_FILE = "games.parquet", "summary.json"


class _StoredBatch(FileHeader):
    bots: dict[str, str]
    games: int


def rerun_stored_game(folder: Path, number: int, progress: Progress | None = None) -> tuple[AnySession, str | None]:
    """Return a game of a stored batch, played again, with a complaint unless it ended as its row says."""
    from rogueboard.lab.output.parquet_csv import read_game

    path = folder / SUMMARY_FILE
    content = files.read(path, "summary")
    with files.reading(path, "summary"):
        batch = _StoredBatch.model_validate(content)
        if not 0 <= number < batch.games:
            raise FileError(f"{folder}: there is no game {number}; its {batch.games:,} games are numbered from 0")
        if PYTHON_BOT in batch.bots.values():
            raise FileError(
                f"{folder}: a Python function played, so only the games in its replays folder can be watched"
            )
        lineup = BatchJob(modes.build_scenario(batch.source()), batch.bots, [])
        lineup.compile(progress)
        game = rerun_game(lineup, batch.seed, number)
    recorded = read_game(folder / GAMES_FILE, number)
    if recorded is None:
        return game, f"game {number} cannot be checked, because {GAMES_FILE} has no readable row for it"
    if recorded["digest"] == game.digest():
        return game, None
    cause = (
        f"the bots, the rules or a file that they use have changed since version {content.get('rogueboard')} played it"
    )
    return game, f"game {number} {_describe_difference(recorded, game)}; {cause}"


def _describe_difference(recorded: dict[str, Any], game: AnySession) -> str:
    """Say how a game differs from its row. A digest alone proves little, since it changes with the state's layout."""
    assert game.outcome
    then, now = _result(recorded["outcome"]), _result(game.outcome.winner)
    if isinstance(game, Game | Duel):  # A career's row and a campaign's count turns in their own ways.
        unit = "turn" if isinstance(game, Game) else "frame"
        then, now = f"{then} at {unit} {recorded['turns']}", f"{now} at {unit} {GameState(game.world).turn}"
    if then == now:
        return f"still has {then}, but its digest differs, so it may not be the batch's game"
    return f"ends differently, so it is not the batch's game, which had {then} where this has {now}"


def _result(winner: str | None) -> str:
    return f"a win for {winner.title()}" if winner and winner in SIDES else "no winner"


def rerun_game(lineup: BatchJob, seed: int, number: int) -> AnySession:
    scenario, bots, guest = lineup.scenario, lineup.bots, lineup.python_bot
    if isinstance(scenario, CampaignScenario):
        campaign = Campaign(scenario, seed, number, bots["white"])
        campaign.play()
        return campaign
    if isinstance(scenario, RunScenario):
        return batch_play.last_run(scenario, bots, seed, number)
    game = make_game(scenario, bots, seed, number)
    if isinstance(game, Game):
        game.tags = {side.title(): bot for side, bot in bots.items() if scenario.seats.get(side) == HUMAN}
    play_to_end(game, bots, guest)
    return game

"""Plays one game of a batch again, alone, so that it can be watched."""

from pathlib import Path
from typing import Any, cast

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch_player import PYTHON_BOT, BatchPlayer
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.modes import AnySession
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.session import FileHeader
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.board.wording import pluralize

GAMES_FILE, SUMMARY_FILE = "games.parquet", "summary.json"


class _StoredBatch(FileHeader):
    """The fields of summary.json that decide its games."""

    bots: dict[str, str]
    games: int


def rerun_stored_game(folder: Path, number: int, progress: Progress | None = None) -> tuple[AnySession, str | None]:
    """Play a game of a stored batch again. Return it, with a warning unless it ended as its row says."""
    from rogueboard.lab.execution.parquet_csv import read_game

    path = folder / SUMMARY_FILE
    content = files.read(path, "summary")
    with files.reading(path, "summary"):
        batch = _StoredBatch.model_validate(content)
        if not 0 <= number < batch.games:
            games = pluralize(batch.games, "game is", "games are")
            raise FileError(f"{folder}: there is no game {number}; its {games} numbered from 0")
        if PYTHON_BOT in batch.bots.values():
            raise FileError(
                f"{folder}: a Python function played, so only the games in its replays folder can be watched"
            )
        job = BatchJob(modes.build_scenario(batch.source()), batch.bots, [])
        job.compile(progress)
        game = rerun_game(job, batch.seed, number)
    recorded = read_game(folder / GAMES_FILE, number)
    if recorded is None:
        return game, f"game {number} cannot be checked, because {GAMES_FILE} has no readable row for it"
    if recorded["digest"] == game.digest():
        return game, None
    cause = (
        f"the bots, the rules or a file that they use have changed since version {content.get('rogueboard')} played it"
    )
    return game, f"game {number} {_describe_difference(recorded, game, job.player)}; {cause}"


def _describe_difference(recorded: dict[str, Any], game: AnySession, player: BatchPlayer[Any]) -> str:
    """Say how a game differs from its row. A digest alone proves little, since it changes with the state's layout."""
    assert game.outcome
    then, now = _result(recorded["outcome"]), _result(game.outcome.winner)
    if (turns := player.turns_played(game)) is not None:
        then, now = f"{then} at {player.turn_noun} {recorded['turns']}", f"{now} at {player.turn_noun} {turns}"
    if then == now:
        return f"still has {then}, but its digest differs, so it may not be the batch's game"
    return f"ends differently, so it is not the batch's game, which had {then} where this has {now}"


def _result(winner: str | None) -> str:
    """Return "a win for White" or the like, or "no winner"."""
    return f"a win for {winner.title()}" if winner and winner in SIDES else "no winner"


def rerun_game(job: BatchJob, seed: int, number: int) -> AnySession:
    """Play one game of the job's batch with that seed again, and return it."""
    return cast(AnySession, job.player.rerun(seed, number))

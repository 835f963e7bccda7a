"""Plays one game of a batch again, alone, so that it can be watched."""

from pathlib import Path

from rogueboard.ecs.linker import Progress
from rogueboard.scenarios import files, loading
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.itinerary import Itinerary
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.guests import GUEST, stand_in
from rogueboard.scenarios.lineup import Lineup
from rogueboard.scenarios.loading import Played
from rogueboard.scenarios.playable import HUMAN
from rogueboard.scenarios.sitting import Origin
from rogueboard.scenarios.souls import careers
from rogueboard.scenarios.souls.scenario import Course

GAMES_FILE, SUMMARY_FILE = "games.parquet", "summary.json"


class _StoredBatch(Origin):
    bots: dict[str, str]
    games: int


def play_again(folder: Path, number: int, progress: Progress | None = None) -> tuple[Played, str | None]:
    """A game of a stored batch. Also answers with a complaint, unless it ended as its row says."""
    from rogueboard.lab.table import read_digest

    path = folder / SUMMARY_FILE
    content = files.read(path, "summary")
    with files.reading(path, "summary"):
        batch = _StoredBatch.model_validate(content)
        if not 0 <= number < batch.games:
            raise FileError(f"{folder}: there is no game {number}; its {batch.games:,} games are numbered from 0")
        if GUEST in batch.bots.values():
            raise FileError(
                f"{folder}: a Python function played, so only the games in its replays folder can be watched"
            )
        lineup = Lineup(loading.checked_any(batch.source()), batch.bots, [])
        lineup.compile(progress)
        game = play_alone(lineup, batch.seed, number)
    recorded = read_digest(folder / GAMES_FILE, number)
    if recorded is None:
        return game, f"game {number} cannot be checked, because {GAMES_FILE} has no readable row for it"
    if recorded != game.digest():
        return game, f"game {number} now ends differently; the batch was played by version {content.get('rogueboard')}"
    return game, None


def play_alone(lineup: Lineup, seed: int, number: int) -> Played:
    scenario, bots, guest = lineup.scenario, lineup.bots, lineup.guest
    if isinstance(scenario, Itinerary):
        campaign = Campaign(scenario, seed, number, bots["white"])
        campaign.play()
        return campaign
    if isinstance(scenario, Course):
        return careers.last_run(scenario, bots, seed, number)
    game = stand_in(scenario, bots, seed, number)
    if isinstance(game, Duel):
        while guest and not game.outcome:
            game.tick(**{side: guest(game.copy(), side) for side, bot in bots.items() if bot == GUEST})
        game.finish()
        return game
    game.tags = {side.title(): bot for side, bot in bots.items() if scenario.seats.get(side) == HUMAN}
    while side := game.to_move:
        own = guest and bots[side] == GUEST and not game.duel
        game.step(guest(game.copy()) if guest and own else game.suggest(bots[side]))
    return game

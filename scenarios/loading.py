"""Opens a scenario, a save or a replay, whichever kind of game it is for."""

from collections.abc import Mapping
from typing import Any

from rogueboard.ecs.linker import Progress
from rogueboard.scenarios import files, saves
from rogueboard.scenarios.arena import stored
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.arena.stored import DuelReplay
from rogueboard.scenarios.campaign import saves as campaign_saves
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.itinerary import Itinerary, is_a_campaign, open_campaign
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.files import Name
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.mods import shelf
from rogueboard.scenarios.playable import Playable
from rogueboard.scenarios.replay import Replay
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.souls import saves as run_saves
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import Course, Practice
from rogueboard.scenarios.sources import Source

AnyScenario = Scenario | Arena | Itinerary
Played = Game | Duel | Run | Campaign


def load(name: Name, settings: Mapping[str, Any] | None = None, interpreted: bool = False) -> AnyScenario:
    return checked_any(Source.read(name, settings, shelf.CHOSEN), interpreted)


def checked_any(source: Source, interpreted: bool = False) -> AnyScenario:
    return (open_campaign if is_a_campaign(source) else checked)(source, interpreted)


def one_game(scenario: Playable) -> Scenario | Arena:
    """For work that cannot be done on a whole campaign."""
    if isinstance(scenario, Itinerary):
        advice = f"name one of its stages, as in campaign.stage={scenario.route[0]}"
        raise ScenarioError(f"{scenario.name}: this is a whole campaign, and one game is needed here; {advice}")
    assert isinstance(scenario, Scenario | Arena)
    return scenario


def checked(source: Source, interpreted: bool = False) -> Scenario | Arena:
    if source.is_a_fight and "souls" in source.values:
        return (Course if source.is_a_run else Practice)(source, interpreted)
    return (Arena if source.is_a_fight else Scenario)(source, interpreted)


def start(scenario: AnyScenario, seed: int | None = None, index: int = 0) -> Played:
    """Bosses are given the memory as it is now."""
    if isinstance(scenario, Itinerary):
        return Campaign(scenario, seed, index)
    if isinstance(scenario, Course):
        return Run(scenario, seed, index, scenario.recall()[0])
    if isinstance(scenario, Practice):
        return Duel(scenario, seed, index, encounter=scenario.meeting(scenario.recall()[0]))
    return Duel(scenario, seed, index) if isinstance(scenario, Arena) else Game(scenario, seed, index)


def restore(path: Name, progress: Progress | None = None) -> Played:
    """Open a saved game. Raises FileError."""
    data = files.read_save(path)
    with files.reading(path, "save"):
        if "ledger" in data:
            return campaign_saves.from_data(data, progress)
        if "journey" in data:
            return run_saves.from_data(data, progress)
        return stored.from_data(data, progress) if "buttons" in data else saves.from_data(data, progress)


def read_replay(path: Name) -> Replay | DuelReplay:
    """Raises FileError."""
    content = files.read(path, "replay")
    with files.reading(path, "replay"):
        return DuelReplay.model_validate(content) if "film" in content else Replay.model_validate(content)

"""Opens a scenario, a save or a replay, whichever kind of game it is for."""

from collections.abc import Mapping
from typing import Any

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.arena import saves as arena_saves
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board import saves
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign import saves as campaign_saves
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import CampaignScenario, build_campaign, is_campaign
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import ScenarioBase
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.souls import saves as run_saves
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import BossScenario, RunScenario

AnyScenario = BoardScenario | DuelScenario | CampaignScenario
AnySession = Game | Duel | Run | Campaign


def load(name: StrPath, settings: Mapping[str, Any] | None = None, interpreted: bool = False) -> AnyScenario:
    return build_scenario(ScenarioSource.read(name, settings, discovery.COMMAND_LINE_MODS), interpreted)


def build_scenario(source: ScenarioSource, interpreted: bool = False) -> AnyScenario:
    return (build_campaign if is_campaign(source) else build_single_scenario)(source, interpreted)


def require_single_game(scenario: ScenarioBase) -> BoardScenario | DuelScenario:
    """For work that cannot be done on a whole campaign."""
    if isinstance(scenario, CampaignScenario):
        advice = f"name one of its stages, as in campaign.stage={scenario.route[0]}"
        raise ScenarioError(f"{scenario.name}: this is a whole campaign, and one game is needed here; {advice}")
    assert isinstance(scenario, BoardScenario | DuelScenario)
    return scenario


def build_single_scenario(source: ScenarioSource, interpreted: bool = False) -> BoardScenario | DuelScenario:
    if source.is_duel and "souls" in source.values:
        return (RunScenario if source.is_run else BossScenario)(source, interpreted)
    return (DuelScenario if source.is_duel else BoardScenario)(source, interpreted)


def start(scenario: AnyScenario, seed: int | None = None, index: int = 0) -> AnySession:
    """Bosses are given the memory as it is now."""
    if isinstance(scenario, CampaignScenario):
        return Campaign(scenario, seed, index)
    if isinstance(scenario, RunScenario):
        return Run(scenario, seed, index, scenario.load_memory()[0])
    if isinstance(scenario, BossScenario):
        return Duel(scenario, seed, index, encounter=scenario.encounter_for(scenario.load_memory()[0]))
    return Duel(scenario, seed, index) if isinstance(scenario, DuelScenario) else Game(scenario, seed, index)


def restore(path: StrPath, progress: Progress | None = None) -> AnySession:
    """Open a saved game. Raises FileError."""
    data = files.read_save(path)
    with files.reading(path, "save"):
        if "ledger" in data:
            return campaign_saves.from_data(data, progress)
        if "journey" in data:
            return run_saves.from_data(data, progress)
        return arena_saves.from_data(data, progress) if "buttons" in data else saves.from_data(data, progress)


def read_replay(path: StrPath) -> Replay | DuelReplay:
    """Raises FileError."""
    content = files.read(path, "replay")
    with files.reading(path, "replay"):
        return DuelReplay.model_validate(content) if "film" in content else Replay.model_validate(content)

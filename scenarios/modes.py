"""The registry of the kinds of game, and the functions that open a scenario, a save or a replay of any kind."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.arena.batch_play import DuelBatch
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.batch_player import BatchPlayer
from rogueboard.scenarios.board.batch_play import BoardBatch
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign import saves as campaign_saves
from rogueboard.scenarios.campaign.batch_play import CampaignBatch
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import CampaignScenario, build_campaign, is_campaign
from rogueboard.scenarios.config.pack_pictures import recover_pictures
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import ScenarioBase
from rogueboard.scenarios.errors import FileError, ScenarioError
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.rogue.batch_play import RogueBatch
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.scenario import RogueScenario, is_rogue
from rogueboard.scenarios.souls.batch_play import CareerBatch
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import BossScenario, RunScenario

AnyScenario = BoardScenario | DuelScenario | CampaignScenario | RogueScenario
AnySession = Game | Duel | Run | Campaign | RogueRun
AnyReplay = Replay | DuelReplay


@dataclass(frozen=True)
class Mode:
    """One kind of game. Its scenarios, sessions, saves and replays all hold its name as their `mode`."""

    name: str
    detect: Callable[[ScenarioSource], bool]  # Whether a file is of this kind, if it is of no earlier one in MODES
    build: Callable[[ScenarioSource, bool], AnyScenario]  # Takes `interpreted`. A campaign may give one of its stages.
    start: Callable[[Any, int | None, int], AnySession]  # Takes one of its scenarios, a seed and a game's index.
    restore: Callable[[dict[str, Any], Progress | None], AnySession]
    batch: type[BatchPlayer[Any]]  # Plays many games of it, and names their result columns
    replay_type: type[AnyReplay] | None = None  # None if its replays are those of its children
    is_won: Callable[[dict[str, Any]], bool] = lambda data: False  # Asked of an autosave, which may outlast a win
    compiles_later: bool = False  # Whether its first screen runs no rules, so that a client need not wait for them


class HasMode(Protocol):
    """A scenario, a session or a replay: anything that names its kind of game."""

    @property
    def mode(self) -> str:
        """Its key in `MODES`."""


def _build_duel(source: ScenarioSource, interpreted: bool) -> DuelScenario:
    """Return the scenario of a single fight, which has a memory if it is against a Souls boss."""
    if "souls" in source.values:
        return BossScenario(source, interpreted)
    return DuelScenario(source, interpreted)


CAMPAIGN = Mode(
    name=Campaign.mode,
    detect=is_campaign,
    build=build_campaign,
    start=Campaign.start,
    restore=Campaign.from_data,
    batch=CampaignBatch,
    is_won=campaign_saves.is_won,
)
ROGUE = Mode(
    name=RogueRun.mode,
    detect=is_rogue,
    build=RogueScenario,
    start=RogueRun.start,
    restore=RogueRun.from_data,
    compiles_later=True,
    batch=RogueBatch,
)
RUN = Mode(
    name=Run.mode,
    detect=lambda source: source.is_run,
    build=RunScenario,
    start=Run.start,
    restore=Run.from_data,
    batch=CareerBatch,
)
DUEL = Mode(
    name=Duel.mode,
    detect=lambda source: source.is_duel,
    build=_build_duel,
    start=Duel.start,
    restore=Duel.from_data,
    batch=DuelBatch,
    replay_type=DuelReplay,
)
BOARD = Mode(
    name=Game.mode,
    detect=lambda source: True,
    build=BoardScenario,
    start=Game.start,
    restore=Game.from_data,
    batch=BoardBatch,
    replay_type=Replay,
)
MODES = {mode.name: mode for mode in (CAMPAIGN, ROGUE, RUN, DUEL, BOARD)}


def mode_of(thing: HasMode) -> Mode:
    """Return the mode of a scenario, a session or a replay."""
    return MODES[thing.mode]


def mode_of_source(source: ScenarioSource) -> Mode:
    """Return the mode of a scenario that has been read but not checked."""
    return next(mode for mode in MODES.values() if mode.detect(source))


def mode_of_data(data: Mapping[str, Any]) -> Mode:
    """Return the mode of a save's or a replay's content. Raises KeyError or ValueError."""
    if str(data["mode"]) not in MODES:
        raise ValueError(f"there is no kind of game called {data['mode']!r}")
    return MODES[data["mode"]]


def load(name: StrPath, settings: Mapping[str, Any] | None = None, interpreted: bool = False) -> AnyScenario:
    """Read and check a built-in scenario or a TOML file. Raises ScenarioError."""
    return build_scenario(ScenarioSource.read(name, settings, discovery.COMMAND_LINE_MODS), interpreted)


def build_scenario(source: ScenarioSource, interpreted: bool = False) -> AnyScenario:
    """Check a source, and return its scenario. Raises ScenarioError."""
    return mode_of_source(source).build(source, interpreted)


def require_single_game(scenario: ScenarioBase) -> BoardScenario | DuelScenario:
    """Return the scenario, for work that cannot be done on a whole campaign or run. Raises ScenarioError."""
    if isinstance(scenario, CampaignScenario):
        advice = f"name one of its stages, as in campaign.stage={scenario.route[0]}"
        raise ScenarioError(f"{scenario.name}: this is a whole campaign, and one game is needed here; {advice}")
    if isinstance(scenario, RogueScenario):
        raise ScenarioError(f"{scenario.name}: this is a whole run, and one game is needed here")
    assert isinstance(scenario, BoardScenario | DuelScenario)
    return scenario


def build_single_scenario(source: ScenarioSource, interpreted: bool = False) -> BoardScenario | DuelScenario:
    """Check a source that is known not to be a campaign, and return its scenario. Raises ScenarioError."""
    mode = next(mode for mode in (ROGUE, RUN, DUEL, BOARD) if mode.detect(source))
    return require_single_game(mode.build(source, interpreted))


def start(scenario: AnyScenario, seed: int | None = None, index: int = 0) -> AnySession:
    """Start a game of the scenario. Bosses are given the memory as it is now."""
    return mode_of(scenario).start(scenario, seed, index)


def restore(path: StrPath, progress: Progress | None = None) -> AnySession:
    """Open a saved game. Raises FileError."""
    data = files.read_save(path)
    with files.reading(path, "save"):
        recover_pictures(data.get("settings"))
        return mode_of_data(data).restore(data, progress)


def read_replay(path: StrPath) -> AnyReplay:
    """Open a replay. Raises FileError."""
    content = files.read(path, "replay")
    with files.reading(path, "replay"):
        mode = mode_of_data(content)
        if not mode.replay_type:
            raise ValueError(f"a {mode.name} has no replay of its own")
        recover_pictures(content.get("settings"))
        return mode.replay_type.model_validate(content)


def read_board_replay(path: StrPath) -> Replay:
    """Open the replay of a game on a board. Raises FileError."""
    if not isinstance(replay := read_replay(path), Replay):
        raise FileError(f"{path}: this is a fight, and a game on a board is needed here")
    return replay

"""Previews of saves and replays, for the screen that lists them. Nothing is compiled to make one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from PIL import Image

from rogueboard.ecs import scheduler, serialize
from rogueboard.ecs.world import World
from rogueboard.renderers.export import duel_frame, images
from rogueboard.renderers.window.arena.base_screen import TICK_RATE, duel_result_text
from rogueboard.scenarios.app import campaign_progress
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.board.extract import read_scene
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.board.saves import BoardSave
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.souls.saves import RunSave
from rogueboard.systems.board.units import index_units
from rogueboard.systems.board.wording import pluralize

_MAX_UNITS = 2000  # A board with more is too slow to draw.


@dataclass(frozen=True)
class FilePreview:
    """What is shown of a file before it is opened."""

    words: str = ""
    facts: tuple[str, ...] = ()
    picture: Image.Image | None = None  # The last position
    fault: str = ""  # Why the file cannot be opened
    boss: str = ""  # The look of a boss that is drawn in place of a picture


def _origin(data: dict[str, Any]) -> tuple[str, str]:
    """Return the file's scenario and seed, as two labels."""
    return str(data.get("scenario")), f"seed {data.get('seed')}"


def _description(data: dict[str, Any]) -> str:
    """Return the scenario's description from a file's data, or ""."""
    return str(data.get("settings", {}).get("description", ""))


def of_board_save(data: dict[str, Any]) -> FilePreview:
    """Return the saved position, drawn straight from the stored state, as opening the game would compile its rules."""
    save = BoardSave.model_validate(data)
    facts = pluralize(len(save.moves), "step"), *_origin(data)
    scenario = BoardScenario(save.source(), interpreted=True)
    if scenario.builder.units > _MAX_UNITS:
        return FilePreview(_description(data), facts)
    world = World(scenario.layout)
    scheduler.init_world(world)
    index_units(world, -1)
    serialize.load(world, save.state)
    index_units(world, 1)
    return FilePreview("", facts, images.render_scene(read_scene(world, scenario.builder, scenario.stage)))


def of_duel_save(data: dict[str, Any]) -> FilePreview:
    """Return the description of the duel's scenario."""
    return FilePreview(_description(data), _origin(data))


def of_run_save(data: dict[str, Any]) -> FilePreview:
    """Return how far the run has got, with the boss that it faces."""
    state = RunSave.model_validate(data).journey
    if state.place == "fight":
        boss, where = state.subject, "In a fight"
    else:
        boss, where = state.current_floor.boss, "Between fights"
    piece = f", as a {state.piece}" if state.piece else ""
    return FilePreview(f"{where} on floor {state.floor}{piece}.", _origin(data), boss=boss)


def of_campaign_save(data: dict[str, Any], preview_stage: Callable[[dict[str, Any]], FilePreview]) -> FilePreview:
    """Return how far the campaign has got, with the preview of its unfinished stage if it has one."""
    facts = *campaign_progress.describe_save(data), *_origin(data)
    if stage := data.get("current"):
        return replace(preview_stage(stage), facts=facts)
    return FilePreview(_description(data), facts)


def of_board_replay(replay: Replay) -> FilePreview:
    """Return the game's last position."""
    *_, (scene, events) = replay.scenes()
    facts = pluralize(replay.length, "step"), replay.scenario, f"seed {replay.seed}"
    return FilePreview("", facts, images.render_scene(scene, events))


def of_duel_replay(replay: DuelReplay) -> FilePreview:
    """Return the duel's result and last frame, or the boss that it was against."""
    frame, happenings = replay.film[-1]
    facts = pluralize(round(replay.length / TICK_RATE), "second"), replay.scenario, f"seed {replay.seed}"
    if boss := frame.ring.boss:
        return FilePreview(f"Against {boss.name}.", facts, boss=boss.look)
    result = duel_result_text(frame, None)[1] if frame.outcome else "It was left unfinished."
    return FilePreview(result, facts, duel_frame.render_frame(frame, happenings))

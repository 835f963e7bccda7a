"""A record of a game that can be watched without running any rules, and verified by running them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from pydantic import field_validator, model_validator

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.arena.recording import MAX_TICKS, Recording
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.board.saves import GameStart, rewound
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.text.death_recap import Death, deaths
from rogueboard.scenarios.view import BoardInfo, Event, Outcome, Renderer, Scene, Status, Telegraph, Unit
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.board.geometry import Geometry, tile_name
from rogueboard.systems.board.settings import MAX_SIDE, printable
from rogueboard.systems.enemies.settings import MAX_SIZE

if TYPE_CHECKING:
    from rogueboard.scenarios.board.game import Game

MAX_RECORDED_TICKS = 6 * MAX_TICKS  # Three hours, over all of a game's duels


@dataclass(frozen=True, slots=True)
class Step:
    """A decision and what it changed. The first step has no decision, and brings in every unit."""

    status: Status
    side: str | None = None
    action: str | None = None
    events: tuple[Event, ...] = ()
    changed: tuple[Unit, ...] = ()
    gone: tuple[int, ...] = ()
    telegraphs: tuple[Telegraph, ...] = ()
    san: str | None = None
    film: Recording | None = field(default=None, compare=False)  # Of the duel that this step ends

    def applied_to(self, units: dict[int, Unit]) -> dict[int, Unit]:
        """Return the units after this step, given those before it, by id."""
        gone = set(self.gone)
        return {n: unit for n, unit in units.items() if n not in gone} | {unit.id: unit for unit in self.changed}


class Replay(GameStart):
    """The record of a board game, which can be watched and verified."""

    stage: BoardInfo
    steps: list[Step]

    @classmethod
    def of(cls, game: Game, films: bool = True) -> Replay:
        """Return the replay of a game so far. With `films`, its duels are recorded too, up to `MAX_RECORDED_TICKS`."""
        clone = rewound(game)
        steps, recorded_ticks = [_first_step(clone)], 0
        for decision in game.history:
            clone.set_state(decision.before)
            step = _record_step(clone, decision.action, films)
            recorded_ticks += step.film.ticks if step.film else 0
            steps.append(replace(step, film=None) if recorded_ticks > MAX_RECORDED_TICKS else step)
        names = {side: printable(name) for side in SIDES if (name := game.tags.get(side.title(), "?")) != "?"}
        info = replace(game.scenario.stage, names=names, result=printable(game.tags.get("Result", "")).strip("*"))
        return cls.model_construct(**dict(GameStart.of(game)), stage=info, steps=steps)

    @property
    def length(self) -> int:
        """The number of decisions."""
        return len(self.steps) - 1

    @property
    def outcome(self) -> Outcome | None:
        """The result, or None if the game was left unfinished."""
        return self.steps[-1].status.outcome

    def cut(self, length: int) -> Replay:
        """Return a replay of the first `length` decisions."""
        return self.model_copy(update={"steps": self.steps[: length + 1]})

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write the replay to a file, which replaces only another replay unless `force` is set. Raises FileError."""
        files.write(path, "replay", self.model_dump(mode="json", exclude_defaults=True), force=force)

    def scenes(self) -> Iterator[tuple[Scene, tuple[Event, ...]]]:
        """Yield the scene after each step, with that step's events."""
        units: dict[int, Unit] = {}
        for step in self.steps:
            units = step.applied_to(units)
            yield Scene(self.stage, step.status, units, step.telegraphs), step.events

    def deaths(self) -> list[Death]:
        """Return each piece that was lost, with the events that led to it."""
        return deaths(self.scenes())

    def watch(self, renderer: Renderer) -> None:
        """Show the renderer each step in turn."""
        for scene, events in self.scenes():
            renderer.show(scene, events)

    def resimulate(self) -> Game:
        """Return the game, played again by today's rules. Raises IllegalAction if they refuse a step."""
        game = self.begin().copy()
        for step in self.steps[1:]:
            game.step(step.action or "")
        return game

    def verify(self, progress: Progress | None = None) -> str | None:
        """Play the decisions again, and return the first difference from the record, or None."""
        game = self.begin(progress).copy()
        if _first_step(game) != self.steps[0]:
            return "step 0 differs: the seed gives another opening"
        for number, recorded in enumerate(self.steps[1:], 1):
            try:
                played = _record_step(game, recorded.action or "", bool(recorded.film))
            except IllegalAction as error:
                return f"step {number} differs: {error}"
            if recorded.film and played.film and (tick := recorded.film.first_difference(played.film)) is not None:
                return f"step {number} differs: its duel goes another way from frame {tick}"
            for then, now in zip(recorded.events, played.events, strict=False):
                if then != now:
                    return f'step {number} ({recorded.action}) differs: it had "{then}", and now has "{now}"'
            if played != recorded:
                return f"step {number} ({recorded.action}) differs: it now leaves another position"
        return None

    @field_validator("steps", mode="before")
    @classmethod
    def _check_recording_length(cls, steps: Any) -> Any:
        """Refuse too many recorded frames before decoding any, since a small file could take hours to check."""
        films = [step.get("film") for step in steps if isinstance(step, dict)] if isinstance(steps, list) else []
        lengths = [recording.get("ticks") for recording in films if isinstance(recording, dict)]
        if sum(abs(ticks) for ticks in lengths if isinstance(ticks, int)) > MAX_RECORDED_TICKS:
            raise ValueError(f"its duels are over the limit of {MAX_RECORDED_TICKS:,} frames")
        return steps

    @model_validator(mode="after")
    def _check_drawable(self) -> Self:
        """Raise ValueError if the replay names a tile, unit or character that a renderer could not draw."""
        board = Geometry(self.stage.width, self.stage.height, 0)
        if not self.steps or not 0 < min(board.width, board.height) <= max(board.width, board.height) <= MAX_SIDE:
            raise ValueError("it has no board")
        if not all(board.contains(x, y) for x, y in self.stage.walls):
            raise ValueError("a wall is off the board")
        if not all(board.contains(x, y) for x, y in self.stage.terrain_at):
            raise ValueError("some terrain is off the board")
        for _, x, y, width, height in self.stage.zones:
            if min(width, height) < 1 or not (board.contains(x, y) and board.contains(x + width - 1, y + height - 1)):
                raise ValueError("a zone is off the board")
        if self.stage.boss and not 0 <= self.stage.boss.blast_radius <= MAX_SIZE:
            raise ValueError("a blast is larger than the board")
        counts = {key: len(character.abilities) for key, character in self.stage.characters.items()}
        if any(key not in self.stage.abilities for known in self.stage.characters.values() for key in known.abilities):
            raise ValueError("a character has an ability that is not described")
        present: set[int] = set()
        tiles: set[str | None] = set()
        for step in self.steps:
            present.difference_update(step.gone)
            present.update(unit.id for unit in step.changed)
            for unit in step.changed:
                sized = 1 <= unit.width <= MAX_SIZE and 1 <= unit.height <= MAX_SIZE
                if not (sized and board.contains(unit.x, unit.y) and board.contains(*unit.cells[-1])):
                    raise ValueError(f"unit {unit.id} is off the board")
                if unit.hp is not None and unit.kind not in self.stage.enemies:
                    raise ValueError(f"unit {unit.id} is of no known type")
                if unit.champion and unit.champion not in self.stage.champions:
                    raise ValueError(f"unit {unit.id} has no known champion")
                if not self.stage.abilities.keys() >= set(unit.abilities):
                    raise ValueError(f"unit {unit.id} has an ability that is not described")
                is_known = not unit.character or unit.character in counts
                count = len(unit.abilities) or counts.get(unit.character or "", 0)
                if len(unit.charges) != count or len(unit.cooldowns) not in (0, count) or not is_known:
                    raise ValueError(f"unit {unit.id} is of no known character")
            status = step.status
            spots = (*status.markers, *status.gaps, *status.auras, *status.returning)
            tiles.update(tile for spot in spots for tile in (spot.tile, spot.corner))
            tiles.update((status.question.tile, status.question.target) if status.question else ())
            tiles.update(
                [step.status.check, step.status.jumping],
                *step.status.slams,
                *step.status.possible_slams,
                *(mark.tiles for mark in step.status.marked),
                *(goal.tiles for goal in step.status.goals),
                step.status.banned or (),
            )
            for telegraph in step.telegraphs:
                tiles.update(telegraph.tiles, [telegraph.target])
                if telegraph.attack == "ability" and telegraph.ability not in self.stage.abilities:
                    raise ValueError(f"unit {telegraph.unit} warns of an ability that is not described")
                if telegraph.unit not in present:
                    raise ValueError(f"unit {telegraph.unit} warns, but is not on the board")
            tiles.update(t for e in step.events for t in (*e.tiles, e.source, e.target))
        for tile in tiles:
            if tile is not None and tile_name(*board.read_tile(tile)) != tile:
                raise ValueError(f"{tile!r} is not written as a tile is")
        return self


def _first_step(game: Game) -> Step:
    """Return the step that holds the game's current position whole."""
    scene = game.scene()
    return Step(scene.status, changed=tuple(scene.units.values()), telegraphs=scene.telegraphs)


def _record_step(game: Game, action: str | Action, films: bool) -> Step:
    """Play the action and return it as a step, with a recording of its duel if `films` is set."""
    before, fought = game.scene(), None
    if films and game.duel and (chosen := game.read_action(action)).ends_duel:
        fought = game.pending_duel.fought_duel(chosen)
    events = game.step(action)
    after = game.scene()
    changed = tuple(unit for unit in after.units.values() if before.units.get(unit.id) != unit)
    gone = tuple(unit for unit in before.units if unit not in after.units)
    side, san = game.history[-1].side, game.history[-1].san
    recording = Recording.of(fought) if fought else None
    return Step(after.status, side, str(action), tuple(events), changed, gone, after.telegraphs, san, recording)

"""Save games and replays of a duel. A save can be played on, and a replay can be watched and verified."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from pydantic import PrivateAttr, field_validator, model_validator

from rogueboard.ecs import scheduler, serialize
from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.arena import extract
from rogueboard.scenarios.arena.recording import Recording, check_frames, decode_buttons, delta_encode, is_too_long
from rogueboard.scenarios.arena.scenario import DUEL_SIDES, DuelScenario
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN
from rogueboard.scenarios.persist import files, untrusted_state
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.session import SessionHeader, session_type
from rogueboard.scenarios.view import Outcome

if TYPE_CHECKING:
    from rogueboard.scenarios.arena.duel import Duel


class DuelInputs(SessionHeader):
    """What is needed to fight a duel again: its first state, and both sides' buttons for each tick."""

    seats: dict[str, str]
    start: serialize.SerializedState
    buttons: str
    # A pickle holds this class too, so a replay can be verified in a process that has not imported it.
    _duel_type: Any = PrivateAttr(default_factory=lambda: session_type(DuelScenario.mode))

    @classmethod
    def of(cls, duel: Duel) -> DuelInputs:
        """Return the inputs of a duel so far."""
        start = serialize.dump(duel.rewound().world)
        return DuelInputs(**duel.origin, seats=duel.seats, start=start, buttons=delta_encode(duel.pressed))

    def begin(self, progress: Progress | None = None) -> Duel:
        """Return the duel as it was before its first frame. Raises ScenarioError."""
        with untrusted_state.translate_errors():
            scenario = DuelScenario(self.source())
        scenario.compile(progress)
        for player in sorted(set(self.seats.values()) - {HUMAN, BOSS}):
            scenario.bot(player)
        duel = self._duel_type(scenario, self.seed, self.game, self.seats)
        return set_initial_state(duel, self.start)

    @field_validator("seats")
    @classmethod
    def _has_both_sides(cls, seats: dict[str, str]) -> dict[str, str]:
        """Validate that the seats are exactly White and Black."""
        if seats.keys() != set(DUEL_SIDES):
            raise ValueError("a fight has White and Black")
        return seats


class DuelSave(DuelInputs):
    """The save of a duel: its inputs and its present state."""

    state: serialize.SerializedState


def set_initial_state(duel: Duel, start: serialize.SerializedState) -> Duel:
    """Give the duel that first state, and return the duel."""
    _set_state(duel, start)
    duel.opening = duel.world.state.copy()
    return duel


def resimulate(duel: Duel, pressed: Iterable[int]) -> Duel:
    """Play a frame for each of the buttons until the fight ends, and return the same duel."""
    for buttons in pressed:
        if duel.outcome:
            break
        duel.press(buttons)
    return duel


def to_data(duel: Duel) -> dict[str, Any]:
    """Return the content of a duel's save."""
    if is_too_long(duel):  # Its buttons could not be read back, so its replay begins again from here.
        duel = duel.copy()
        duel.restart_record()
    return dict(DuelInputs.of(duel)) | {"state": serialize.dump(duel.world)}


def from_data(data: dict[str, Any], progress: Progress | None = None) -> Duel:
    """Return the duel that a save's content holds."""
    stored = DuelSave.model_validate(data)
    duel = stored.begin(progress)
    resume(duel, stored.buttons, stored.state)
    return duel


def resume(duel: Duel, buttons: str, state: serialize.SerializedState) -> None:
    """Put the duel in a stored state. The buttons give its replay back, if they still lead to that state."""
    replayed = resimulate(duel.copy(), decode_buttons(buttons))
    _set_state(duel, state)
    if replayed.digest() == duel.digest():
        duel.pressed = replayed.pressed
    else:
        duel.opening = duel.world.state.copy()
        duel.scenario.mark_untrusted()


def _set_state(duel: Duel, state: serialize.SerializedState) -> None:
    """Load a stored state into the duel. Raises ScenarioError unless it can be drawn and played on."""
    with untrusted_state.translate_errors():
        serialize.load(duel.world, state)
        check_frames(duel.ring, *(rows[None] for rows in extract.read_frame_rows(duel.world)))
        if not (
            duel.outcome or scheduler.Continuation(duel.world, scheduler.SchedulerState(duel.world).depth - 1).menu
        ):
            raise ValueError("nobody is to move")


class DuelReplay(DuelInputs):
    """The record of a duel, which can be watched and verified."""

    film: Recording

    @classmethod
    def of(cls, duel: Duel) -> DuelReplay:
        """Return the replay of a duel so far. Raises FileError if the duel is too long."""
        return cls.model_construct(film=Recording.of(duel), **dict(DuelInputs.of(duel)))

    @property
    def length(self) -> int:
        """The number of frames that were played."""
        return self.film.ticks

    @property
    def outcome(self) -> Outcome | None:
        """The result, or None if the duel was left unfinished."""
        return self.film[-1][0].outcome

    def cut(self, length: int) -> DuelReplay:
        """Return a replay of the first `length` frames."""
        buttons = delta_encode(decode_buttons(self.buttons)[:length])
        return self.model_copy(update={"buttons": buttons, "film": self.film.cut(length)})

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write it as a file, which replaces only another replay unless `force` is set. Raises FileError."""
        files.write(path, "replay", self.model_dump(mode="json", exclude_defaults=True), force=force)

    def resimulate(self, progress: Progress | None = None) -> Duel:
        """Return the duel, fought again by today's rules."""
        duel = self.begin(progress).copy()
        with untrusted_state.translate_errors():
            return resimulate(duel, decode_buttons(self.buttons))

    def verify(self, progress: Progress | None = None) -> str | None:
        """Press the buttons again, and return the first difference from the record, or None."""
        tick = self.film.first_difference(Recording.of(self.resimulate(progress)))
        return None if tick is None else f"frame {tick} differs"

    @model_validator(mode="after")
    def _has_buttons_for_each_frame(self) -> Self:
        """Validate that there is one entry of buttons for each recorded tick."""
        if len(decode_buttons(self.buttons)) != self.film.ticks:
            raise ValueError("its buttons and its frames are not as many")
        return self

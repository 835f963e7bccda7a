"""A fight as a file: a save, which can go on, or a replay, which can be watched and verified."""

from collections.abc import Iterable
from typing import Any, Self

from pydantic import field_validator, model_validator

from rogueboard.ecs import driver, storage
from rogueboard.ecs.linker import Progress
from rogueboard.scenarios import files, suspicion
from rogueboard.scenarios.arena import observer
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.film import Film, check_frames, is_too_long, pack, unpack_buttons
from rogueboard.scenarios.arena.scenario import CORNERS, Arena
from rogueboard.scenarios.files import Name
from rogueboard.scenarios.playable import BOSS, HUMAN
from rogueboard.scenarios.scene import Outcome
from rogueboard.scenarios.sitting import Origin


class Fight(Origin):
    """Enough to fight it again: its first state, and the buttons of both sides for each tick."""

    game: int
    seats: dict[str, str]
    start: storage.Stored
    buttons: str

    @classmethod
    def of(cls, duel: Duel) -> "Fight":
        start = storage.dump(duel.rewound().world)
        return Fight(**duel.origin, seats=duel.seats, start=start, buttons=pack(duel.pressed))

    def begin(self, progress: Progress | None = None) -> Duel:
        with suspicion.trying():
            arena = Arena(self.source())
        arena.compile(progress)
        for player in sorted(set(self.seats.values()) - {HUMAN, BOSS}):
            arena.bot(player)
        duel = Duel(arena, self.seed, self.game, self.seats)
        return opened(duel, self.start)

    @field_validator("seats")
    @classmethod
    def _fills_both_corners(cls, seats: dict[str, str]) -> dict[str, str]:
        if seats.keys() != set(CORNERS):
            raise ValueError("a fight has White and Black")
        return seats


class DuelSave(Fight):
    state: storage.Stored


def opened(duel: Duel, start: storage.Stored) -> Duel:
    """Make that the duel's first state."""
    _set_state(duel, start)
    duel.opening = duel.world.state.copy()
    return duel


def retrace(duel: Duel, pressed: Iterable[int]) -> Duel:
    """Press those buttons, for as long as the fight lasts."""
    for buttons in pressed:
        if duel.outcome:
            break
        duel.press(buttons)
    return duel


def to_data(duel: Duel) -> dict[str, Any]:
    if is_too_long(duel):  # Its buttons could not be read back, so its replay begins again from here.
        duel = duel.copy()
        duel.opening, duel.pressed = duel.world.state.copy(), duel.pressed[:0]
    return dict(Fight.of(duel)) | {"state": storage.dump(duel.world)}


def from_data(data: dict[str, Any], progress: Progress | None = None) -> Duel:
    stored = DuelSave.model_validate(data)
    duel = stored.begin(progress)
    resume(duel, stored.buttons, stored.state)
    return duel


def resume(duel: Duel, buttons: str, state: storage.Stored) -> None:
    """The state is what counts. The buttons only give the replay back, and only if they still lead there."""
    retraced = retrace(duel.copy(), unpack_buttons(buttons))
    _set_state(duel, state)
    if retraced.digest() == duel.digest():
        duel.pressed = retraced.pressed
    else:
        duel.opening = duel.world.state.copy()
        duel.scenario.suspect()


def _set_state(duel: Duel, state: storage.Stored) -> None:
    with suspicion.trying():
        storage.load(duel.world, state)
        check_frames(duel.ring, *(rows[None] for rows in observer.look(duel.world)))
        if not (duel.outcome or driver.Frame(duel.world, driver.Flow(duel.world).depth - 1).menu):
            raise ValueError("nobody is to move")


class DuelReplay(Fight):
    film: Film

    @classmethod
    def of(cls, duel: Duel) -> "DuelReplay":
        return cls.model_construct(film=Film.of(duel), **dict(Fight.of(duel)))

    @property
    def length(self) -> int:
        return self.film.ticks

    @property
    def outcome(self) -> Outcome | None:
        return self.film[-1][0].outcome

    def cut(self, length: int) -> "DuelReplay":
        """Its first frames alone."""
        buttons = pack(unpack_buttons(self.buttons)[:length])
        return self.model_copy(update={"buttons": buttons, "film": self.film.cut(length)})

    def save(self, path: Name, *, force: bool = False) -> None:
        """Write it as a file, which replaces only another replay unless `force` is set. Raises FileError."""
        files.write(path, "replay", self.model_dump(mode="json", exclude_defaults=True), force=force)

    def retrace(self, progress: Progress | None = None) -> Duel:
        """The duel itself, fought again by today's rules."""
        duel = self.begin(progress).copy()
        with suspicion.trying():
            return retrace(duel, unpack_buttons(self.buttons))

    def verify(self, progress: Progress | None = None) -> str | None:
        """Press the buttons again. Answers None if all is as recorded, or else with the first difference."""
        tick = self.film.first_difference(Film.of(self.retrace(progress)))
        return None if tick is None else f"frame {tick} differs"

    @model_validator(mode="after")
    def _has_buttons_for_each_frame(self) -> Self:
        if len(unpack_buttons(self.buttons)) != self.film.ticks:
            raise ValueError("its buttons and its frames are not as many")
        return self

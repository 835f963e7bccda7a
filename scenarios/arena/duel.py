"""`Duel`: one real-time fight in progress."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

from rogueboard.ecs import scheduler, snapshots
from rogueboard.ecs.events import LOG_RECORD, EventLog, EventRecord
from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.arena import extract, saves
from rogueboard.scenarios.arena.encounter import Encounter, read_habits
from rogueboard.scenarios.arena.loadout import Habits
from rogueboard.scenarios.arena.scenario import DUEL_SIDES, DuelScenario
from rogueboard.scenarios.arena.view import DuelInfo, Fighter, Frame, Happening
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.session import WorldSession, register_session
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.board.settings import did_you_mean
from rogueboard.systems.duel.bots.policy import duel_bots_seat
from rogueboard.systems.duel.buttons import BUTTONS, PAD_BITS, pack_buttons
from rogueboard.systems.duel.components import FPS, DuelState

Buttons = Iterable[str] | None

_MAX_EVENTS = 512  # In one frame
_ALL_BUTTONS = (1 << len(BUTTONS)) - 1


@register_session
class Duel(WorldSession[DuelScenario, int]):
    """A fight in progress. Make one with `rogueboard.load`.

    Duel `index` of a seed is the same duel as in a batch with that seed.
    """

    mode = "duel"

    def __init__(
        self,
        scenario: DuelScenario,
        seed: int | None = None,
        index: int = 0,
        seats: Mapping[str, str] | None = None,
        encounter: Encounter | None = None,
    ) -> None:
        super().__init__(scenario, seed, index)
        self.seats = dict(seats or scenario.seats)
        world = scenario.seated_world(self.seats, {EventRecord: _MAX_EVENTS})
        if encounter:
            scenario.reset_world(world, self.seats, encounter=encounter)
        self.pressed = array("I")  # Both sides' buttons, for each tick so far
        self.known = ""  # What a champion on a board remembers of the player
        self.staging = scenario.staging
        self._begin(world)
        self.opening = self.world.state.copy()

    @classmethod
    def start(cls, scenario: DuelScenario, seed: int | None = None, index: int = 0) -> Self:
        """Start a duel. A Souls boss is given what the memory file holds now."""
        return cls(scenario, seed, index, encounter=scenario.next_encounter())

    # Queries

    @property
    def to_move(self) -> str | None:
        """Always "both", since the sides act at once, or None once the duel is over."""
        return None if self.outcome else "both"

    @property
    def has_human(self) -> bool:
        """Whether a human plays either side."""
        return HUMAN in self.seats.values()

    def legal_actions(self) -> range:
        """Return every way in which the humans can hold their buttons for a frame.

        An action has a bit for each of `BUTTONS` and each human side, White's lowest. Bots press their own.
        """
        if self.outcome:
            return range(0)
        return range(1 << (len(BUTTONS) * len(self._human_sides())))

    def view(self) -> Frame:
        """Return the present frame, as `frame` does."""
        return self.frame()

    @property
    def ring(self) -> DuelInfo:
        """The facts that do not change during the duel: the arena's size, the players, the moves and any boss."""
        return replace(
            self.scenario.info_of(self.world),
            players=dict(self.seats),
            attacker=DUEL_SIDES[DuelState(self.world).attacker],
            staging=self.staging,
        )

    def frame(self) -> Frame:
        """Return a frozen view of the present frame."""
        return extract.read_frame(self.ring, extract.read_frame_rows(self.world))

    def fighter(self, side: str) -> Fighter:
        """Return the side's fighter. A boss's is its first standing body, with the health of all bodies and phases."""
        frame, side = self.frame(), DUEL_SIDES[_side_index(side)]
        first = min((body for body in frame.fighters if body.side == side), key=lambda body: body.state == "down")
        return replace(first, health=frame.health[side][0], max_health=frame.health[side][1])

    def habits(self, side: str = "white") -> Habits:
        """Return the counts of how the side has fought in this duel."""
        return read_habits(self.world, _side_index(side))

    def digest(self) -> str:
        """Return a hash of the whole state. Compare digests only within one version of Rogueboard."""
        return f"{snapshots.digest(self.world) % 2**64:016x}"

    def __str__(self) -> str:
        """Return the frame number, and a line for each fighter with its health, stamina, position and state."""
        frame = self.frame()
        lines = [
            f"{body.side} {body.kind}: {body.health:g} of {body.max_health:g} health, {body.stamina:.0f} stamina, "
            f"at {body.x:.0f}, {' '.join(filter(None, (body.move, body.state)))}"
            for body in frame.fighters
        ]
        return "\n".join([f"frame {frame.number}", *lines])

    def __repr__(self) -> str:
        return f"<Duel {self.scenario.name}, seed {self.seed}, tick {len(self.pressed)}>"

    # Fighting

    def tick(self, white: Buttons = None, black: Buttons = None) -> list[Happening]:
        """Play one frame with these buttons held, and return its events. Bots press their own. Raises IllegalAction."""
        held = self.read_buttons(white, black)
        self._require_unfinished()
        return self.press(choose_action(self.world, duel_bots_seat.slot) | held)

    def apply(self, action: int) -> None:
        """Play one frame with the humans' buttons held as in one of `legal_actions`. Raises IllegalAction."""
        self._require_unfinished()
        if action not in self.legal_actions():
            raise IllegalAction(f"{action!r} is not a set of buttons that the humans in this duel can hold")
        held = 0
        for place, side in enumerate(self._human_sides()):
            held |= (action >> place * len(BUTTONS) & _ALL_BUTTONS) << side * PAD_BITS
        self.press(choose_action(self.world, duel_bots_seat.slot) | held)

    def suggest(self) -> int:
        """Return the buttons that `duel.stand_in` would hold in each human's place."""
        self._require_unfinished()
        with self._stand_ins_seated():
            held = choose_action(self.world, duel_bots_seat.slot)
        pads = (held >> side * PAD_BITS & _ALL_BUTTONS for side in self._human_sides())
        return sum(pad << place * len(BUTTONS) for place, pad in enumerate(pads))

    def read_buttons(self, white: Buttons = None, black: Buttons = None) -> int:
        """Return both sides' named buttons as the bits that `press` takes. Raises IllegalAction."""
        return pack_buttons(self._button_bits("white", white), self._button_bits("black", black))

    def press(self, buttons: int) -> list[Happening]:
        """Play one frame with both sides' buttons given as bits, as in `pressed`, and return its events."""
        EventLog(self.world).mode = LOG_RECORD
        self.pressed.append(buttons & 0xFFFFFFFF)
        scheduler.apply_action(self.world, buttons)
        self._advance()
        return list(extract.read_happenings(self.world, self.scenario.info_of(self.world)))

    def seat(self, side: str, player: str) -> None:
        """Hand a side to the bot of that name, or to "human". Raises RogueboardError."""
        side = DUEL_SIDES[_side_index(side)]
        if self.seats[side] == BOSS:
            raise IllegalAction("a boss fights for itself")
        self.seats[side] = HUMAN if player == HUMAN else self.scenario.bot(player)
        self.scenario.seat(self.world, self.seats)

    def play(self) -> list[Happening]:
        """Fight to the end if both sides are bots, and return the events."""
        return [] if self.has_human else self.finish()

    def finish(self) -> list[Happening]:
        """Let bots fight the rest, with `duel.stand_in` in each human's place, and return the events."""
        happenings = []
        through_esper, self._through_esper = self._through_esper, False
        try:
            with self._stand_ins_seated():
                for _ in range(10 * self.scenario.seconds * FPS):  # A fight that has no time limit may have no end.
                    if self.outcome:
                        break
                    happenings += self.press(choose_action(self.world, duel_bots_seat.slot))
        finally:
            self._through_esper = through_esper
        return happenings

    # Copying and saving

    def copy(self, seed: int | None = None) -> Self:
        """Return an independent duel.

        With a `seed`, its future random draws come from that seed, and its replay begins here.
        """
        clone = super().copy(seed)
        clone.seats, clone.pressed = dict(self.seats), self.pressed[:]
        clone.opening, clone.known, clone.staging = self.opening, self.known, self.staging
        self.scenario.seat(clone.world, clone.seats)
        if seed is not None:
            clone.restart_record()
        return clone

    def restart_record(self) -> None:
        """Forget the frames so far, so that its replay begins with the present one."""
        self.opening, self.pressed = self.world.state.copy(), array("I")

    def rewound(self) -> "Duel":
        """Return a copy, as it was before its first frame."""
        clone = self.copy()
        clone.world.state[:], clone.pressed = self.opening, array("I")
        return clone

    def has_begun(self, is_saved: bool) -> bool:
        """Return whether a frame has been played, or the duel has a save already."""
        return is_saved or bool(self.pressed)

    @property
    def progress(self) -> str:
        """How far the duel has got, such as "frame 120"."""
        return f"frame {self.frame().number}"

    def to_data(self) -> dict[str, Any]:
        """Return the content of its save."""
        return saves.to_data(self)

    @classmethod
    def from_data(cls, data: dict[str, Any], progress: Progress | None = None) -> "Duel":
        """Return the duel that a save's content holds."""
        return saves.from_data(data, progress)

    def replay(self) -> saves.DuelReplay:
        """Return a replay of the duel so far."""
        return saves.DuelReplay.of(self)

    def _require_unfinished(self) -> None:
        """Raise IllegalAction if the duel is over."""
        if outcome := self.outcome:
            raise IllegalAction(f"the duel is over ({outcome.reason})")

    def _human_sides(self) -> list[int]:
        """Return the indices of the sides that humans play."""
        return [number for number, side in enumerate(DUEL_SIDES) if self.seats[side] == HUMAN]

    @contextmanager
    def _stand_ins_seated(self) -> Iterator[None]:
        """Return a context in which the bot `duel.stand_in` plays the humans' sides."""
        stand_in = self.scenario.settings.duel.stand_in
        self.scenario.seat(self.world, {side: stand_in if who == HUMAN else who for side, who in self.seats.items()})
        try:
            yield
        finally:
            self.scenario.seat(self.world, self.seats)

    def _button_bits(self, side: str, buttons: Buttons) -> int:
        """Return one side's buttons as bits. They may be a string, a collection of names or a mapping to booleans."""
        if buttons is None:
            return 0
        if isinstance(buttons, str):
            buttons = buttons.replace(",", " ").split()
        elif isinstance(buttons, Mapping):
            buttons = [name for name, held in buttons.items() if held]
        elif not isinstance(buttons, Iterable):
            raise IllegalAction(f'expected the names of buttons, like {{"right", "attack"}}, not {buttons!r}')
        names = {str(name).strip().lower() for name in buttons}
        if unknown := names.difference(BUTTONS):
            name = min(unknown)
            raise IllegalAction(f"there is no button called {name!r}; {did_you_mean(name, BUTTONS)}")
        if names and self.seats[side] != HUMAN:
            raise IllegalAction(
                f'{side} is played by {self.seats[side]}; to press its buttons, set players.{side} = "human"'
            )
        return sum(1 << BUTTONS.index(name) for name in names)


def _side_index(side: str) -> int:
    """Return 0 for white and 1 for black. Raises IllegalAction for any other name."""
    if (side := str(side).strip().lower()) not in DUEL_SIDES:
        raise IllegalAction(f"a fight has no side called {side!r}; it has white and black")
    return DUEL_SIDES.index(side)

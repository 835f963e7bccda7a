"""The duel that a capture on the board waits for."""

from dataclasses import astuple, replace

from pydantic import TypeAdapter

from rogueboard.ecs.chance import Chance
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.primitives import has, inner
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.build import Recollection
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.film import pack, unpack_buttons
from rogueboard.scenarios.arena.scenario import CORNERS
from rogueboard.scenarios.arena.stored import retrace
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.notation import AUTO, FOUGHT, Action
from rogueboard.scenarios.playable import BOSS, HUMAN
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.memory import MOST
from rogueboard.systems.board.components import PIECES, SIDES, Piece, Unit
from rogueboard.systems.contest.champions import championed
from rogueboard.systems.contest.components import Challenge, Champion
from rogueboard.systems.contest.duels import kit_of, result_of, stage_boss_fight, stage_duel

_KNOWN = TypeAdapter(Recollection)
_REMEMBERING = "@"  # After a fight's buttons, and before what its boss knew


class Challenges:
    """What a champion knew of a person is a part of the fight's record, since the memory file moves on."""

    def __init__(self, w: World, scenario: Scenario, seed: int, index: int) -> None:
        self._w, self._scenario, self._dice = w, scenario, (seed, index)

    def open(self) -> Duel:
        """A person meets a champion who remembers them."""
        w, hall, (backed, foe) = self._w, self._scenario.venue.hall, self._pair()
        if not hall or backed == NOBODY or self._duelist(foe) != HUMAN:
            return self.reopen("")
        memory = hall.memory if hall.settings.souls.remembered is not None else memory_file.recall(hall.memory_path)[0]
        known = memory.recollection(self._scenario.plan.champions[Champion(w, backed).boss], PIECES[kit_of(w, foe)])
        return self.reopen(_KNOWN.dump_json(known, exclude_defaults=True).decode())

    def reopen(self, known: str) -> Duel:
        """Raises ValueError."""
        w, venue, (backed, foe) = self._w, self._scenario.venue, self._pair()
        if not venue.hall or backed == NOBODY:
            units = sorted((Challenge(w).attacker, Challenge(w).defender), key=lambda unit: Unit(w, unit).side)
            duel = Duel(venue.arena, *self._dice, dict(zip(CORNERS, map(self._duelist, units), strict=True)))
            stage_duel(w)
            duel.world.state[:] = duel.opening = inner(w).state.copy()
            return duel
        hall, world = venue.hall, inner(inner(w))
        duel = Duel(hall, *self._dice, {"white": self._duelist(foe), "black": BOSS})
        if known and hall.encounter:
            hall.restage(world, hall.seats, encounter=replace(hall.encounter, recollection=_recollection(known)))
        stage_boss_fight(w)
        duel.world.state[:] = duel.opening = world.state.copy()
        duel.known = known
        hall.restage(world, hall.seats)
        return duel

    def reseeded(self, duel: Duel) -> Duel:
        """Return a copy of the waiting duel, as far as it has been fought, with the dice that this board gives it."""
        twin = self.reopen(duel.known)
        if duel.pressed:
            dice = twin.world.columns[Chance].copy()
            twin.world.state[:], twin.pressed = duel.world.state, duel.pressed[:]
            twin.world.columns[Chance][:] = dice
        for side, player in duel.seats.items():
            if player != twin.seats[side]:
                twin.seat(side, player)
        return twin

    def read_result(self, text: str, duel: Duel) -> Action:
        """The action that ends the duel, which is left as it is. Raises IllegalAction."""
        if text.startswith(FOUGHT):
            try:
                duel = self._retrace(text.removeprefix(FOUGHT))
            except ValueError:
                raise IllegalAction(f"{text[:20]}…: those are not the buttons of a duel") from None
            if not duel.outcome:
                raise IllegalAction(f"{text[:20]}…: those buttons do not end this duel")
        elif text.strip().lower() != str(AUTO):
            raise IllegalAction(f"{text[:60]}: a duel comes first; fight it, or let bots do so with {AUTO}")
        elif not duel.pressed:
            return AUTO
        else:
            duel = duel.copy()
            duel.finish()
        record = pack(duel.pressed) + (duel.known and _REMEMBERING + duel.known)
        return Action(None, None, None, result_of(duel.world), buttons=record)

    def as_fought(self, action: Action) -> Duel | None:
        """The whole duel that the action stands for, unless a roll settles it."""
        if action.buttons:
            return self._retrace(action.buttons)
        if self._scenario.resolved["duel"]["resolve"] == "odds":
            return None
        duel = self.reopen("")
        duel.finish()
        return duel

    def _retrace(self, record: str) -> Duel:
        buttons, _, known = record.partition(_REMEMBERING)
        return retrace(self.reopen(known).copy(), unpack_buttons(buttons))

    def _pair(self) -> tuple[int, int]:
        """The piece that a champion fights for, or NOBODY, and the other one."""
        pending = Challenge(self._w)
        backed = championed(self._w, pending.attacker, pending.defender)
        return backed, pending.defender if backed == pending.attacker else pending.attacker

    def _duelist(self, unit: int) -> str:
        who = self._scenario.venue.duelists[SIDES[Unit(self._w, unit).side]]
        return self._scenario.resolved["duel"]["stand_in"] if who == HUMAN and not has(self._w, Piece, unit) else who


def _recollection(text: str) -> Recollection:
    known = _KNOWN.validate_json(text)
    if not all(0 <= count <= MOST for count in (*astuple(known.habits), known.fights, known.deaths, known.class_uses)):
        raise ValueError("a count is out of range")
    return known
